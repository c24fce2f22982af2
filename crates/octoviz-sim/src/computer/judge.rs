//! Tests a prefix of A against the target, by running the machine with the rest of A unknown.

use std::ops::ControlFlow;

use super::formula::Stride;
use super::known::{Bits, Known};
use super::machine::{End, Machine};
use super::search::{Printed, Verdict};
use super::{Computer, Register};

/// A pass of the loop is also run if it starts up to this many bits below the prefix's last digit, since its
/// output may already be partly known. This only affects how soon a prefix is pruned, and never the answer.
const LOOK_AHEAD_BITS: usize = 16;

/// A program, the output that it should print, and its loop's [`Stride`] if it has one.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub computer: &'a Computer,
    pub target: &'a [u8],
    pub stride: Option<Stride>,
}

impl<'a> Goal<'a> {
    pub fn new(computer: &'a Computer, target: &'a [u8]) -> Self {
        let stride = computer.formula().and_then(|formula| formula.stride());
        Self { computer, target, stride }
    }
}

/// Tests the prefixes of one length of A.
pub(super) struct Judge<'a, B> {
    goal: Goal<'a>,
    digits: usize,
    b_and_c: [Known<B>; 2],
}

impl<'a, B: Bits> Judge<'a, B> {
    /// The integer type `B` must be wide enough for the registers, and for an A of this many octal `digits`.
    pub fn new(goal: Goal<'a>, digits: usize) -> Self {
        let known = |register: &Register| {
            Known::new(B::try_from(register.0.clone()).ok().expect("the register fits"), 0)
        };
        Self { goal, digits, b_and_c: [&goal.computer.b, &goal.computer.c].map(known) }
    }

    /// The verdict on a `prefix` of `depth` digits, or `None` if `steps` run out. `printed` is set
    /// to the outputs that are known or wrong.
    pub fn verdict(
        &self,
        prefix: &B,
        depth: usize,
        steps: &mut u64,
        printed: &mut Vec<Printed>,
    ) -> Option<Verdict> {
        let Goal { target, stride, .. } = self.goal;
        printed.clear();
        if depth == 1 && prefix.is_zero() {
            return Some(Verdict::LeadingZero);
        }
        if let (1, Some(Stride { bits, outputs })) = (depth, stride)
            && (prefix.length() + 3 * (self.digits - 1)).div_ceil(bits) * outputs != target.len()
        {
            return Some(Verdict::WrongLength);
        }
        let mut verdict = Verdict::Match;
        let (end, printed_count) = self.run_passes(prefix, depth, steps, |position, value| {
            let output = Printed { position: position as u16, number: value.digit() };
            match target.get(position) {
                None => verdict = Verdict::WrongLength,
                Some(&wanted) if value.may_be(wanted) => {
                    printed.extend(output.number.map(|_| output));
                    return ControlFlow::Continue(());
                }
                Some(_) => {
                    printed.push(output);
                    verdict = Verdict::WrongNumber;
                }
            }
            ControlFlow::Break(())
        });
        match end {
            End::OutOfSteps => None,
            End::Halt if printed_count < target.len() => Some(Verdict::WrongLength),
            End::Invalid | End::Endless => Some(Verdict::Fault),
            End::Halt | End::Unsure | End::Stopped => Some(verdict),
        }
    }

    /// For each of the `digits` of A, the target's numbers at the output positions that the digit determines.
    pub fn must_print(&self, digits: &[u8], mut steps: u64) -> Vec<Vec<u8>> {
        let mut prefix = B::zero();
        let mut unseen = Vec::from_iter(self.goal.target.iter().copied().map(Some));
        let mut layers = Vec::new();
        for (depth, &digit) in (1..).zip(digits) {
            prefix = prefix.appended(digit);
            let mut numbers = Vec::new();
            self.run_passes(&prefix, depth, &mut steps, |position, value| {
                let Some(wanted) = unseen.get_mut(position) else { return ControlFlow::Break(()) };
                numbers.extend(wanted.take_if(|_| value.digit().is_some()));
                ControlFlow::Continue(())
            });
            layers.push(numbers);
        }
        layers
    }

    /// Runs the passes that the newest digit can affect, and calls `visit` with each output's position
    /// and value. Returns why the run ended, and the position of the next output.
    ///
    /// With a [`Stride`], the passes above that digit were checked for the parent prefix, and the passes far
    /// below it read only unknown bits. Skipping both keeps the time linear in the target's length.
    fn run_passes(
        &self,
        prefix: &B,
        depth: usize,
        steps: &mut u64,
        mut visit: impl FnMut(usize, Known<B>) -> ControlFlow<()>,
    ) -> (End, usize) {
        let mut free = 3 * (self.digits - depth);
        let mut positions = 0..usize::MAX;
        if let Some(Stride { bits, outputs }) = self.goal.stride.filter(|_| depth > 1) {
            let first = free.saturating_sub(LOOK_AHEAD_BITS) / bits;
            positions = first * outputs..(free + 3).div_ceil(bits) * outputs;
            free -= first * bits;
        }
        let [b, c] = self.b_and_c.clone();
        let mut machine = Machine::new([Known::new(prefix.clone(), free), b, c]);
        let end = machine.run(&self.goal.computer.program.0, steps, |value| {
            visit(positions.start, value)?;
            positions.start += 1;
            if positions.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (end, positions.start)
    }
}

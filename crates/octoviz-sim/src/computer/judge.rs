//! Judges a prefix of A, by running the machine with the rest of A unknown.

use std::ops::{ControlFlow, Range};

use super::Computer;
use super::formula::Stride;
use super::known::{Bits, Known};
use super::machine::{End, Machine};
use super::search::{Printed, Verdict};

/// How far below the newest digit a pass may start and still be run. Any value is sound, since each
/// pass is run again when its own digits are known. This one covers what a shift by a digit can see.
const LOOK_AHEAD_BITS: usize = 16;

/// Judges the prefixes of one length of A.
pub(super) struct Judge<'a, B> {
    program: &'a [u8],
    target: &'a [u8],
    digits: usize,
    stride: Option<Stride>,
    b_and_c: [Known<B>; 2],
}

impl<'a, B: Bits> Judge<'a, B> {
    pub fn new(
        computer: &'a Computer,
        target: &'a [u8],
        digits: usize,
        stride: Option<Stride>,
    ) -> Self {
        let b_and_c =
            [&computer.b, &computer.c].map(|register| Known::new(B::from_big(&register.0), 0));
        Self { program: computer.program.as_slice(), target, digits, stride, b_and_c }
    }

    /// The verdict on a `prefix` of `depth` digits, or `None` if `steps` run out. Each output that is
    /// known or wrong goes to `print`.
    pub fn verdict(
        &self,
        prefix: &B,
        depth: usize,
        steps: &mut u64,
        mut print: impl FnMut(Printed),
    ) -> Option<Verdict> {
        if prefix.is_zero() {
            return Some(Verdict::LeadingZero);
        } else if self.stride.is_some_and(|Stride { bits, outputs }| {
            (prefix.length() + self.free(depth)).div_ceil(bits) * outputs != self.target.len()
        }) {
            return Some(Verdict::WrongLength);
        }
        let mut verdict = Verdict::Match;
        let (end, printed) = self.outputs(prefix, depth, steps, |position, (ones, unknown)| {
            let Some(wanted) = self.target.get(position) else {
                verdict = Verdict::WrongLength;
                return ControlFlow::Break(());
            };
            let wrong = wanted & !unknown != ones;
            if wrong || unknown == 0 {
                print(Printed {
                    position: position as u16,
                    number: (unknown == 0).then_some(ones),
                });
            }
            if wrong {
                verdict = Verdict::WrongNumber;
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        match end {
            End::OutOfSteps => None,
            End::Halt if printed < self.target.len() => Some(Verdict::WrongLength),
            End::Invalid | End::Endless => Some(Verdict::Fault),
            End::Halt | End::Unsure | End::Stopped => Some(verdict),
        }
    }

    /// For each digit of `guide`, the target's numbers whose places it settles, right or wrong.
    pub fn must_print(&self, guide: &[u8], mut steps: u64) -> Vec<Vec<u8>> {
        let (mut prefix, mut settled) = (B::zero(), vec![false; self.target.len()]);
        let layer = |(depth, &digit): (usize, &u8)| {
            prefix = prefix.clone() << 3 | digit.into();
            let mut numbers = Vec::new();
            self.outputs(&prefix, depth, &mut steps, |position, (_, unknown)| {
                let Some(settled) = settled.get_mut(position) else {
                    return ControlFlow::Break(());
                };
                if unknown == 0 && !std::mem::replace(settled, true) {
                    numbers.push(self.target[position]);
                }
                ControlFlow::Continue(())
            });
            numbers
        };
        (1..).zip(guide).map(layer).collect()
    }

    /// Hands `see` the place of each output, with its known ones and unknown bits. Returns how the run
    /// ended, and the place after the last output.
    fn outputs(
        &self,
        prefix: &B,
        depth: usize,
        steps: &mut u64,
        mut see: impl FnMut(usize, (u8, u8)) -> ControlFlow<()>,
    ) -> (End, usize) {
        let (skipped_bits, places) = self.window(depth);
        let a = Known::new(prefix.clone(), self.free(depth) - skipped_bits);
        let [b, c] = self.b_and_c.clone();
        let mut position = places.start;
        let end = Machine::new([a, b, c]).run(self.program, steps, |number: Known<B>| {
            position += 1;
            see(position - 1, number.digit())?;
            if position == places.end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (end, position)
    }

    /// The low bits of A to skip, and the places of the outputs to work out.
    ///
    /// Where all passes are alike, those above the newest digit are as the parent had them, and those
    /// far below are still unknown. Running only the few between keeps long targets quick.
    fn window(&self, depth: usize) -> (usize, Range<usize>) {
        match self.stride {
            Some(Stride { bits, outputs }) if depth > 1 => {
                let (first, end) = (
                    self.free(depth).saturating_sub(LOOK_AHEAD_BITS) / bits,
                    (self.free(depth) + 3).div_ceil(bits),
                );
                (first * bits, first * outputs..end * outputs)
            }
            _ => (0, 0..usize::MAX),
        }
    }

    /// The bits of A that a prefix of `depth` digits leaves unknown.
    fn free(&self, depth: usize) -> usize {
        3 * (self.digits - depth)
    }
}

//! Judges a prefix of A, by running the machine with the rest of A unknown.

use std::ops::{ControlFlow, Range};

use super::Computer;
use super::formula::Stride;
use super::known::{Bits, Digit, Exact, Judged, Known};
use super::machine::{End, Machine, RegisterValue};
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
    looks_ahead: bool,
    b_and_c: [Known<B>; 2],
}

impl<'a, B: Bits> Judge<'a, B> {
    pub fn new(
        computer: &'a Computer,
        target: &'a [u8],
        digits: usize,
        stride: Option<Stride>,
        looks_ahead: bool,
    ) -> Self {
        let b_and_c =
            [&computer.b, &computer.c].map(|register| Known::new(B::from_big(&register.0), 0));
        Self { program: computer.program.as_slice(), target, digits, stride, looks_ahead, b_and_c }
    }

    /// The verdict on a `prefix` of `depth` digits, or `None` if `steps` run out. `printed` is left
    /// with the outputs that are known or wrong.
    #[inline]
    pub fn verdict(
        &self,
        prefix: &B,
        depth: usize,
        steps: &mut u64,
        printed: &mut Vec<Printed>,
    ) -> Option<Verdict> {
        printed.clear();
        if depth == 1 {
            if prefix.is_zero() {
                return Some(Verdict::LeadingZero);
            }
            if let Some(Stride { bits, outputs }) = self.stride
                && (prefix.length() + self.free(1)).div_ceil(bits) * outputs != self.target.len()
            {
                return Some(Verdict::WrongLength);
            }
        }
        // Most candidates fail in the passes that need no unknown bit, so those are run first.
        if let Some(passes) = self.newest_passes(prefix, depth) {
            match self.compare(passes, steps, printed)? {
                Verdict::Match if self.looks_ahead => printed.clear(),
                verdict => return Some(verdict),
            }
        }
        self.compare(self.nearby_passes(prefix, depth), steps, printed)
    }

    /// For each digit of `guide`, the target's numbers whose places it settles, right or wrong.
    pub fn must_print(&self, guide: &[u8], mut steps: u64) -> Vec<Vec<u8>> {
        let mut prefix = B::zero();
        let mut settled = vec![false; self.target.len()];
        let mut layers = Vec::new();
        for (depth, &digit) in (1..).zip(guide) {
            prefix = prefix.appended(digit);
            let mut numbers = Vec::new();
            self.nearby_passes(&prefix, depth).run(self.program, &mut steps, |position, digit| {
                let Some(settled) = settled.get_mut(position) else {
                    return ControlFlow::Break(());
                };
                if digit.exact().is_some() && !*settled {
                    *settled = true;
                    numbers.push(self.target[position]);
                }
                ControlFlow::Continue(())
            });
            layers.push(numbers);
        }
        layers
    }

    /// Runs `passes`, and compares what they print with the target.
    #[inline]
    fn compare(
        &self,
        mut passes: Passes<impl Judged>,
        steps: &mut u64,
        printed: &mut Vec<Printed>,
    ) -> Option<Verdict> {
        let mut verdict = Verdict::Match;
        let end = passes.run(self.program, steps, |position, digit| {
            let Some(&wanted) = self.target.get(position) else {
                verdict = Verdict::WrongLength;
                return ControlFlow::Break(());
            };
            let output = Printed { position: position as u16, number: digit.exact() };
            if !digit.may_be(wanted) {
                printed.push(output);
                verdict = Verdict::WrongNumber;
                return ControlFlow::Break(());
            }
            if output.number.is_some() {
                printed.push(output);
            }
            ControlFlow::Continue(())
        });
        match end {
            End::OutOfSteps => None,
            End::Halt if passes.places.start < self.target.len() => Some(Verdict::WrongLength),
            End::Invalid | End::Endless => Some(Verdict::Fault),
            End::Halt | End::Unsure | End::Stopped => Some(verdict),
        }
    }

    /// Where all passes are alike, those that start within the newest digit, if any do. They read
    /// neither B nor C, nor any bit of A below their start.
    #[inline]
    fn newest_passes(&self, prefix: &B, depth: usize) -> Option<Passes<Exact<B>>> {
        let Stride { bits, outputs } = self.stride.filter(|_| depth > 1)?;
        let free = self.free(depth);
        let (first, end) = match bits {
            // One pass to a digit is the usual case, and dividing takes as long as the pass.
            3 => (self.digits - depth, self.digits - depth + 1),
            _ => (free.div_ceil(bits), (free + 3).div_ceil(bits)),
        };
        (first < end).then(|| {
            let a = Exact(prefix.down(first * bits - free));
            let machine = Machine::new([a, Exact::literal(0), Exact::literal(0)]);
            Passes { machine, places: first * outputs..end * outputs }
        })
    }

    /// All the passes that the newest digit may tell something about.
    ///
    /// Where all passes are alike, those above that digit are as the parent had them, and those far
    /// below are still unknown. Running only the few between keeps long targets quick.
    fn nearby_passes(&self, prefix: &B, depth: usize) -> Passes<Known<B>> {
        let mut free = self.free(depth);
        let mut places = 0..usize::MAX;
        if let Some(Stride { bits, outputs }) = self.stride.filter(|_| depth > 1) {
            let ahead = if self.looks_ahead { LOOK_AHEAD_BITS } else { 0 };
            let first = free.saturating_sub(ahead) / bits;
            places = first * outputs..(free + 3).div_ceil(bits) * outputs;
            free -= first * bits;
        }
        let [b, c] = self.b_and_c.clone();
        Passes { machine: Machine::new([Known::new(prefix.clone(), free), b, c]), places }
    }

    /// The bits of A that a prefix of `depth` digits leaves unknown.
    fn free(&self, depth: usize) -> usize {
        3 * (self.digits - depth)
    }
}

/// Whether a pass can settle any of its output while its lowest bits are unknown. An official
/// program's cannot, so running such passes would be wasted. A wrong "no" only prunes later.
pub(super) fn pays_to_look_ahead(program: &[u8], stride: Stride) -> bool {
    let fewest_unknown = if stride.bits.is_multiple_of(3) { 3 } else { 1 };
    let mut settles_a_bit = false;
    for digit in 0..8u64 {
        let a = Known::new(digit * 0o111_111, fewest_unknown);
        let machine = Machine::new([a, Known::literal(0), Known::literal(0)]);
        let mut pass = Passes { machine, places: 0..stride.outputs };
        pass.run(program, &mut (program.len() as u64), |_, output| {
            settles_a_bit |= !(output.may_be(0) && output.may_be(7));
            ControlFlow::Continue(())
        });
    }
    settles_a_bit
}

/// A machine at the start of a pass, and the places in the output that it has yet to print.
struct Passes<V> {
    machine: Machine<V>,
    places: Range<usize>,
}

impl<V: Judged> Passes<V> {
    /// Hands `see` each output, with its place.
    #[inline]
    fn run(
        &mut self,
        program: &[u8],
        steps: &mut u64,
        mut see: impl FnMut(usize, Digit) -> ControlFlow<()>,
    ) -> End {
        self.machine.run(program, steps, |number| {
            see(self.places.start, number.digit())?;
            self.places.start += 1;
            if self.places.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

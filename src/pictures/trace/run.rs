//! The run that a trace shows, and the facts about it that the labels rely on.

use std::ops::Range;

use octoviz_sim::computer::{Computer, Numbers, Pass, Reading, Register, RunError, Trace};

/// How many passes are kept from the start of a long run, and from its end.
const FIRST_PASSES: usize = 20;
const LAST_PASSES: usize = 12;
/// How many of A's leading zero bits are checked for reads. A pass treats all higher bits alike.
const LEADING_ZEROS: u64 = 20;

/// Why this A is the one that is traced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChoiceOfA {
    /// It is the smallest that prints the target.
    Answer,
    /// The user chose it.
    Given,
    /// An example, because the answer is hidden.
    Example,
    /// An example, because no A prints the target.
    NoneExists,
    /// An example, because the search gave up.
    GaveUp,
}

/// The ways in which a pass reads a bit.
#[derive(Clone, Copy, PartialEq)]
pub enum Read {
    /// At a fixed position.
    Direct,
    /// At a position that other bits select.
    Selected,
    /// To decide a jump.
    Tested,
}

impl Read {
    pub const ALL: [Self; 3] = [Self::Direct, Self::Selected, Self::Tested];

    pub fn is_in(self, reading: Reading) -> bool {
        match self {
            Self::Direct => reading.direct,
            Self::Selected => reading.selected,
            Self::Tested => reading.tested,
        }
    }
}

pub struct TracedRun {
    pub(super) computer: Computer,
    pub(super) a: Register,
    pub(super) choice: ChoiceOfA,
    /// The output that was searched for.
    pub(super) target: Numbers,
    pub trace: Trace,
    /// The whole output, if the program halts.
    pub(super) output: Option<Vec<u8>>,
}

impl TracedRun {
    pub fn new(
        computer: Computer,
        a: Register,
        choice: ChoiceOfA,
        target: Option<Numbers>,
    ) -> Self {
        let trace = computer.trace(&a, FIRST_PASSES, LAST_PASSES);
        let target = target.unwrap_or_else(|| computer.program().clone());
        let run_in_full = || computer.clone().with_a(a.clone()).run(Computer::DEFAULT_STEPS).ok();
        let output = if trace.fault.is_none() { run_in_full() } else { None };
        Self { computer, a, choice, target, trace, output }
    }

    pub fn prints_target(&self) -> bool {
        self.output.as_deref() == Some(self.target.as_slice())
    }

    /// Whether the target is the program itself.
    pub(super) fn is_quine(&self) -> bool {
        self.target == *self.computer.program()
    }

    /// How many bits each pass drops, if this run shows that A can be built from the top.
    pub(super) fn staircase_stride(&self) -> Option<usize> {
        let halts_after_looping = self.trace.pass_count > 1 && self.trace.fault.is_none();
        self.trace.stride.filter(|_| halts_after_looping && self.lag().is_some())
    }

    /// The number of A's low digits that no pass reads, where a digit is as many bits as one pass drops. The
    /// result is 0 for an official program, and 1 for a program that shifts A before it prints. It is `None`
    /// if the output never depends on A, or if the trace has no `stride`.
    pub(super) fn lag(&self) -> Option<u64> {
        let lowest_read =
            |pass: &Pass| bits(pass).find(|&bit| pass.reading(bit) != Reading::default());
        let lowest = self.trace.passes.iter().filter_map(lowest_read).min()?;
        lowest.checked_div(self.trace.stride? as u64)
    }

    /// Whether the program ever jumps backwards.
    pub(super) fn loops(&self) -> bool {
        self.trace.pass_count > 1 || matches!(self.trace.fault, Some(RunError::Endless(_)))
    }

    /// Whether each pass reads A's lowest digit, perhaps reads more bits that this digit selects,
    /// and drops the digit. Official programs do.
    pub(super) fn starts_from_the_low_digit(&self) -> bool {
        let is_like_that =
            |pass: &Pass| bits(pass).all(|bit| pass.reading(bit).direct == (bit < 3));
        self.staircase_stride() == Some(3) && self.trace.passes.iter().all(is_like_that)
    }

    /// How many of A's bits earlier passes have dropped.
    pub(super) fn dropped(&self, pass: &Pass) -> u64 {
        bit_length(&self.a) - bit_length(&pass.registers[0])
    }

    pub(super) fn last_pass(&self) -> &Pass {
        self.trace.passes.last().expect("a trace has a pass")
    }
}

/// The positions of all the bits that a pass might read.
pub(super) fn bits(pass: &Pass) -> Range<u64> {
    0..bit_length(&pass.registers[0]).max(3) + LEADING_ZEROS
}

/// One bit of a number that is given as [`octal_digits`].
pub(super) fn bit(digits: &[u8], position: u64) -> u8 {
    digits.get(position as usize / 3).map_or(0, |digit| (digit >> (position % 3)) & 1)
}

/// The octal digits of a register, from the lowest.
pub(super) fn octal_digits(register: &Register) -> Vec<u8> {
    format!("{register:o}").bytes().rev().map(|digit| digit - b'0').collect()
}

/// How many bits a register has, up to its highest 1.
fn bit_length(register: &Register) -> u64 {
    let digits = octal_digits(register);
    let top = digits[digits.len() - 1];
    3 * (digits.len() as u64 - 1) + u64::from(u8::BITS - top.leading_zeros())
}

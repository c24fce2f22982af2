//! The run that a trace shows, and why it is that one.

use octoviz_sim::computer::{Computer, Method, Numbers, Pass, Reading, Register, RunError, Trace};

/// The passes that are kept from the start of a long run, and from its end.
const FIRST_PASSES: usize = 20;
const LAST_PASSES: usize = 12;
/// No pass tells apart the zeros that lie further above A than this.
pub(super) const FURTHEST_ZERO: u64 = 20;

/// Where the A of a run comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChoiceOfA {
    /// It is the smallest that prints the target.
    Answer(Method),
    /// The user chose it.
    Given,
    /// It stands in for an answer that is not to be shown.
    Example,
    /// It stands in for an answer that is proved not to exist.
    NoneExists,
    /// It stands in for an answer that the search did not find.
    GaveUp,
}

/// The ways in which a pass reads a bit.
#[derive(Clone, Copy, PartialEq)]
pub enum Read {
    Direct,
    Selected,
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
    /// All that it prints, if it halts.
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

    /// The bits that each pass drops, if this run shows that A can be built from the top.
    pub(super) fn staircase_stride(&self) -> Option<usize> {
        let shows_it = self.trace.pass_count > 1 && self.trace.fault.is_none() && !self.carries();
        self.trace.stride.filter(|_| shows_it)
    }

    /// Whether the program ever jumps backwards.
    pub(super) fn loops(&self) -> bool {
        self.trace.pass_count > 1 || matches!(self.trace.fault, Some(RunError::Endless(_)))
    }

    /// Whether a later pass reads the B or C that an earlier one left.
    pub(super) fn carries(&self) -> bool {
        self.trace.passes[1..].iter().any(|pass| pass.reads_b_and_c().contains(&true))
    }

    /// Whether, as in an official program, each pass reads its low digit, may read more bits at a
    /// place that this digit selects, and drops the digit.
    pub(super) fn starts_from_the_low_digit(&self) -> bool {
        let is_like_that = |pass: &Pass| {
            let mut bits = 0..bit_length(&pass.registers[0]).max(3) + FURTHEST_ZERO;
            bits.all(|bit| pass.reading(bit).direct == (bit < 3))
        };
        self.staircase_stride() == Some(3) && self.trace.passes.iter().all(is_like_that)
    }

    /// How many of A's bits are gone when a pass starts.
    pub(super) fn dropped(&self, pass: &Pass) -> u64 {
        bit_length(&self.a) - bit_length(&pass.registers[0])
    }

    pub(super) fn last_pass(&self) -> &Pass {
        self.trace.passes.last().expect("a trace has a pass")
    }
}

/// The octal digits of a register, from the lowest.
pub(super) fn octal_digits(register: &Register) -> Vec<u8> {
    format!("{register:o}").bytes().rev().map(|digit| digit - b'0').collect()
}

/// How many bits a register has, up to its highest 1.
pub(super) fn bit_length(register: &Register) -> u64 {
    let digits = octal_digits(register);
    let top = digits[digits.len() - 1];
    3 * (digits.len() as u64 - 1) + u64::from(u8::BITS - top.leading_zeros())
}

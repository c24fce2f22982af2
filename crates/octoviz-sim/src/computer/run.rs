//! Runs a program on whole numbers.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::machine::{End, Machine, RegisterValue};
use super::{Computer, Register};

/// Why a program could not be run to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The input was a bare program.
    #[error(
        "the program cannot run without register A: give it in a file with a line such as `Register A: 729`"
    )]
    NeedsA,
    /// The instruction at this address was executed with combo operand 7.
    #[error("the instruction at address {0} has combo operand 7, which is invalid")]
    InvalidOperand(usize),
    /// The machine came back to this address with the same registers.
    #[error("the program never halts: it comes back to address {0} with the same registers")]
    Endless(usize),
    /// This many steps were not enough.
    #[error("the program has not halted after the limit of {0} steps")]
    StepLimit(u64),
}

impl Computer {
    /// A step limit that keeps a run to a second or two.
    pub const DEFAULT_STEPS: u64 = 10_000_000;

    /// What the program prints (part 1), if it halts within `max_steps`.
    pub fn run(&self, max_steps: u64) -> Result<Vec<u8>, RunError> {
        let a = self.a.as_ref().ok_or(RunError::NeedsA)?;
        let (mut machine, mut output) = (self.machine(a), Vec::new());
        let mut steps_left = max_steps;
        let end = machine.run(&self.program.0, &mut steps_left, |number| {
            output.push(low_digit(&number));
            ControlFlow::Continue(())
        });
        match end {
            End::Halt => Ok(output),
            End::Invalid => Err(RunError::InvalidOperand(machine.address)),
            End::Endless => Err(RunError::Endless(machine.address)),
            End::OutOfSteps | End::Unsure | End::Stopped => Err(RunError::StepLimit(max_steps)),
        }
    }

    /// Whether the program, run in full from `a`, prints exactly `target`. `None` if `steps` run out.
    pub(super) fn prints(&self, a: &Register, target: &[u8], steps: &mut u64) -> Option<bool> {
        let mut wanted = target.iter();
        let end = self.machine(a).run(&self.program.0, steps, |number| match wanted.next() {
            Some(&wanted) if wanted == low_digit(&number) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        (end != End::OutOfSteps).then_some(end == End::Halt && wanted.len() == 0)
    }

    fn machine(&self, a: &Register) -> Machine<BigUint> {
        Machine::new([a, &self.b, &self.c].map(|register| register.0.clone()))
    }
}

pub(super) fn low_digit(number: &BigUint) -> u8 {
    number.iter_u32_digits().next().map_or(0, |word| (word % 8) as u8)
}

impl RegisterValue for BigUint {
    fn literal(number: u8) -> Self {
        number.into()
    }

    fn modulo_8(&self) -> Self {
        low_digit(self).into()
    }

    fn xor(&self, other: &Self) -> Self {
        self ^ other
    }

    fn shift_right(&self, amount: &Self) -> Self {
        u32::try_from(amount).map_or(Self::ZERO, |amount| self >> amount)
    }

    fn is_positive(&self) -> Option<bool> {
        Some(self.bits() > 0)
    }
}

//! The three-bit computer of Advent of Code 2024, Day 17.
//!
//! Registers A, B and C hold whole numbers of any size. A program is a list of numbers from 0 to 7,
//! read as opcode and operand. Part 1 is what it prints. Part 2 is the smallest positive A for which
//! it prints itself, which [`Computer::search`] finds.
//!
//! ```
//! use octoviz_sim::computer::{Computer, Outcome, SearchOptions};
//!
//! let computer: Computer = "Register A: 2024\n\nProgram: 0,3,5,4,3,0".parse()?;
//! assert_eq!(computer.run(Computer::DEFAULT_STEPS)?, [5, 7, 3, 0]);
//!
//! let search = computer.search(&SearchOptions::default());
//! assert_eq!(search.outcome(), &Outcome::Found(117440.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backtrack;
mod bound;
mod expr;
mod formula;
mod judge;
mod known;
mod listing;
mod machine;
mod reads;
mod run;
mod sat;
mod search;
mod strategy;
mod trace;
mod worked;

use std::fmt;

use num_bigint::BigUint;

use crate::InvalidPuzzle;
pub use formula::Formula;
pub use listing::Instruction;
use machine::{B, C, Opcode};
pub use run::RunError;
pub use search::{
    Candidate, Limit, Method, Outcome, Printed, Proof, Search, SearchOptions, Verdict,
};
pub use trace::{Pass, Reading, Step, Trace};
pub use worked::WorkedInstruction;

/// A program and its registers. Parse one with [`str::parse`], from the puzzle's input or a bare
/// list, or build one from [`Numbers`] and set its registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Computer {
    a: Option<Register>,
    b: Register,
    c: Register,
    program: Numbers,
}

impl Computer {
    /// The program.
    pub fn program(&self) -> &Numbers {
        &self.program
    }

    /// Register A, unless the input was a bare program.
    pub fn a(&self) -> Option<&Register> {
        self.a.as_ref()
    }

    /// Register B.
    pub fn b(&self) -> &Register {
        &self.b
    }

    /// Register C.
    pub fn c(&self) -> &Register {
        &self.c
    }

    /// The same computer with register A set.
    pub fn with_a(self, a: Register) -> Self {
        Self { a: Some(a), ..self }
    }

    /// The same computer with register B set.
    pub fn with_b(self, b: Register) -> Self {
        Self { b, ..self }
    }

    /// The same computer with register C set.
    pub fn with_c(self, c: Register) -> Self {
        Self { c, ..self }
    }
}

/// A program alone: A is not given, and B and C are 0.
impl From<Numbers> for Computer {
    fn from(program: Numbers) -> Self {
        Self { a: None, b: 0.into(), c: 0.into(), program }
    }
}

/// The worked example of the blog post "Reverse-engineering the Chronospatial Computer".
impl Default for Computer {
    fn default() -> Self {
        Self::from(Numbers(vec![2, 4, 1, 7, 7, 5, 0, 3, 1, 7, 4, 1, 5, 5, 3, 0]))
            .with_a(64012472.into())
    }
}

/// A program, or an output to search for: 1 to 4,096 numbers, each from 0 to 7.
///
/// It is parsed from, and displayed as, a list such as `2,4,1,7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbers(Vec<u8>);

impl Numbers {
    /// The most numbers in a list.
    pub const MAX_LENGTH: usize = 4096;

    /// A list of these numbers.
    pub fn new(numbers: impl Into<Vec<u8>>) -> Result<Self, InvalidPuzzle> {
        let numbers = numbers.into();
        let most = Self::MAX_LENGTH;
        if !(1..=most).contains(&numbers.len()) {
            return Err(InvalidPuzzle(format!("expected 1 to {most} numbers, such as 0,1,5,4")));
        }
        match numbers.iter().find(|&&number| number > 7) {
            Some(number) => Err(InvalidPuzzle(format!("found {number}, expected 0 to 7"))),
            None => Ok(Self(numbers)),
        }
    }

    /// The numbers.
    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }

    /// Whether the program may read register B (1) or C (2) before it first writes to it.
    pub(crate) fn reads_initial_value(&self, register: usize) -> bool {
        const COMBO_OPERAND_OF_A: usize = 4;
        for &[opcode, operand] in self.0.as_chunks().0 {
            let is_operand = usize::from(operand) == COMBO_OPERAND_OF_A + register;
            let (reads, writes) = match Opcode::of(opcode) {
                Opcode::Bxl => (register == B, false),
                Opcode::Bxc => (true, false),
                // A jump to anywhere but the start may skip the write.
                Opcode::Jnz => (operand != 0, false),
                Opcode::Adv | Opcode::Out => (is_operand, false),
                Opcode::Bst | Opcode::Bdv => (is_operand, register == B),
                Opcode::Cdv => (is_operand, register == C),
            };
            if reads || writes {
                return reads;
            }
        }
        false
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(u8::to_string).collect::<Vec<_>>().join(","))
    }
}

/// A whole number of any size. It is parsed from decimal digits, or from octal ones after `0o`,
/// and formats with `{}` or `{:o}`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub(crate) BigUint);

impl From<u128> for Register {
    fn from(value: u128) -> Self {
        Self(value.into())
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Octal for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Octal::fmt(&self.0, f)
    }
}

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
mod parse;
mod run;
mod search;

use std::fmt;

use num_bigint::BigUint;

pub use formula::Formula;
pub use listing::Instruction;
pub(crate) use parse::{has_labels, is_list};
pub use run::RunError;
pub use search::{Candidate, Limit, Outcome, Printed, Search, SearchOptions, Verdict};

/// A program and its registers. Parse one with [`str::parse`], from the puzzle's input or a bare list.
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

    /// The same computer with register A set.
    pub fn with_a(self, a: Register) -> Self {
        Self { a: Some(a), ..self }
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
    /// The numbers.
    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(u8::to_string).collect::<Vec<_>>().join(","))
    }
}

/// A whole number of any size. It formats with `{}` or `{:o}`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(BigUint);

impl Register {
    fn from_octal(digits: &[u8]) -> Self {
        Self(BigUint::from_radix_be(digits, 8).expect("octal digits are below 8"))
    }
}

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

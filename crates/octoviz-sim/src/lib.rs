//! The two simulations that octoviz draws. Nothing here deals with pixels, files or flags.
//!
//! - [`cavern`]: the flashing octopuses of Advent of Code 2021, Day 11.
//! - [`computer`]: the three-bit computer of 2024, Day 17, and the search for its register A.

pub mod cavern;
pub mod computer;
mod read;
mod repeat;

pub use read::{ParseError, Puzzle};

/// The error for numbers that do not form a valid cavern or program. Its message gives the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPuzzle(String);

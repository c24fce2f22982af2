//! The two simulations that octoviz draws. Nothing here knows a pixel, a file or a flag.
//!
//! - [`cavern`]: the flashing octopuses of Advent of Code 2021, Day 11.
//! - [`computer`]: the three-bit computer of 2024, Day 17, and the search for its register A.

pub mod cavern;
pub mod computer;
mod diagnosis;
mod input;
mod puzzle;
mod repeat;
mod text;

pub use input::Input;
pub use puzzle::Puzzle;
pub use text::ParseError;

//! Tells the two puzzles' inputs apart.

use std::str::FromStr;

use crate::cavern::Cavern;
use crate::computer::{self, Computer};
use crate::text::{self, ParseError, is_separator};

/// The input of either puzzle. Parse one with [`str::parse`]. No third kind will be added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// 2021, Day 11.
    Cavern(Cavern),
    /// 2024, Day 17.
    Computer(Computer),
}

impl FromStr for Puzzle {
    type Err = ParseError;

    /// A single line of separated digits could be either puzzle, and is read as a program.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text::lines(text).next().is_none() {
            return Err(ParseError::whole(
                "the input is empty: expected a grid of digits, or a program",
            ));
        }
        let mut lists = text::lines(text).filter(|line| computer::is_list(line.text));
        let lone_list = lists.next().filter(|_| lists.next().is_none());
        let separated = lone_list
            .is_some_and(|line| line.text.trim_matches(is_separator).contains(is_separator));
        let bracketed =
            text::lines(text).any(|line| computer::is_list(line.text) && line.text.contains('['));
        if separated || bracketed || computer::has_labels(text) {
            text.parse().map(Self::Computer)
        } else {
            text.parse().map(Self::Cavern)
        }
    }
}

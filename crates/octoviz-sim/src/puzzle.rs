//! Tells the two puzzles' inputs apart.

use std::str::FromStr;

use crate::cavern::{self, Cavern};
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
        if is_plain_program(text) {
            if let Ok(computer) = computer::plain(text) {
                return Ok(Self::Computer(computer));
            }
        } else if let Ok(cavern) = cavern::plain(text) {
            return Ok(Self::Cavern(cavern));
        }
        if is_wrapped_program(text) {
            text.parse().map(Self::Computer)
        } else {
            text.parse().map(Self::Cavern)
        }
    }
}

/// Whether a text with no wrapping has a program's labels or brackets, or is a single list.
fn is_plain_program(text: &str) -> bool {
    let mut lists = text::lines(text).filter(|line| computer::is_list(line.text));
    let lone_list = lists.next().filter(|_| lists.next().is_none());
    let separated =
        lone_list.is_some_and(|line| line.text.trim_matches(is_separator).contains(is_separator));
    let bracketed =
        text::lines(text).any(|line| computer::is_list(line.text) && line.text.contains('['));
    separated || bracketed || computer::has_labels(text)
}

/// Which reader is to find the input, or to say what is wrong: a program's names count for most,
/// then rows, then a bare list.
fn is_wrapped_program(text: &str) -> bool {
    if computer::has_labels(text) || computer::wrapped::find_named(text).is_some() {
        return true;
    }
    match cavern::wrapped::find(text) {
        // Two rows may be one list, with a typo, that was broken in the middle.
        Some(Ok(cavern)) if cavern.rows() == 2 => is_plain_program(text),
        Some(_) => false,
        None => is_plain_program(text) || computer::wrapped::find_bare(text).is_some(),
    }
}

//! Reads a text as a puzzle: tells the two apart, and tries the plain reader before the wrapped one.

use std::str::FromStr;

use crate::cavern::{self, Cavern};
use crate::computer::{self, Computer};
use crate::text::{self, ParseError, is_separator};
use crate::{Input, diagnosis};

/// The input of either puzzle. Parse one with [`str::parse`]. No third kind will be added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// 2021, Day 11.
    Cavern(Cavern),
    /// 2024, Day 17.
    Computer(Computer),
}

impl FromStr for Input<Puzzle> {
    type Err = ParseError;

    /// A single line of separated digits could be either puzzle, and is read as a program.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text::lines(text).next().is_none() {
            return Err(ParseError::whole(
                "the input is empty: expected a grid of digits, or a program",
            ));
        }
        if is_plain_program(text) {
            if let Ok(input) = computer::parse::plain(text) {
                return Ok(input.map(Puzzle::Computer));
            }
        } else if let Ok(input) = cavern::parse::plain(text) {
            return Ok(finish_cavern(text, Ok(input))?.map(Puzzle::Cavern));
        }
        if is_wrapped_program(text) {
            Ok(text.parse::<Input<Computer>>()?.map(Puzzle::Computer))
        } else {
            Ok(text.parse::<Input<Cavern>>()?.map(Puzzle::Cavern))
        }
    }
}

impl FromStr for Input<Cavern> {
    type Err = ParseError;

    /// Digits may be separated by spaces, commas, semicolons or tabs. Blank lines are passed over,
    /// and so is the wrapping around the grid, be it a title, source code or markup.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        finish_cavern(text, cavern::parse::plain(text))
    }
}

impl FromStr for Input<Computer> {
    type Err = ParseError;

    /// Labels may be in any letter case, among source code or markup. A bare list, bracketed or
    /// not, is a program without registers.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = computer::parse::plain(text).or_else(|error| {
            let named = computer::wrapped::find_named(text);
            named.or_else(|| computer::wrapped::find_bare(text)).unwrap_or(Err(error))
        });
        found.map_err(|error| diagnosis::of_a_program(text, error))
    }
}

/// Each puzzle is also parsed alone, without its note and warnings.
macro_rules! parse_through_input {
    ($($puzzle:ty),*) => {$(
        impl FromStr for $puzzle {
            type Err = ParseError;

            /// As for an [`Input`], which also tells how the text was read.
            fn from_str(text: &str) -> Result<Self, ParseError> {
                text.parse().map(|input: Input<Self>| input.puzzle)
            }
        }
    )*};
}
parse_through_input!(Puzzle, Cavern, Computer);

/// Goes on from what the `plain` reader made of a grid.
fn finish_cavern(
    text: &str,
    plain: Result<Input<Cavern>, ParseError>,
) -> Result<Input<Cavern>, ParseError> {
    let found = match plain {
        // Where every line but the last passed for a title, they may be rows in their wrapping.
        Ok(input) if input.puzzle.rows() == 1 && text::lines(text).nth(2).is_some() => {
            cavern::wrapped::find(text).unwrap_or(Ok(input))
        }
        Ok(input) => Ok(input),
        Err(error) => cavern::wrapped::find(text).unwrap_or(Err(error)),
    };
    let input = found.map_err(|error| diagnosis::of_a_grid(text, error))?;
    diagnosis::program_in_rows(text, input)
}

/// Whether a text with no wrapping has a program's labels or brackets, or is a single list.
fn is_plain_program(text: &str) -> bool {
    let lists = text::lines(text).filter(|line| computer::parse::is_list(line.text));
    let lone_list = lists.clone().next().filter(|_| lists.clone().nth(1).is_none());
    let separated =
        lone_list.is_some_and(|line| line.text.trim_matches(is_separator).contains(is_separator));
    let bracketed = lists.clone().any(|line| line.text.contains('['));
    separated || bracketed || computer::parse::has_labels(text)
}

/// Which reader is to find the input, or to say what is wrong: a program's names count for most,
/// then rows, then a bare list.
fn is_wrapped_program(text: &str) -> bool {
    if computer::parse::has_labels(text) || computer::wrapped::find_named(text).is_some() {
        return true;
    }
    match cavern::wrapped::find(text) {
        // Two rows may be one list, with a typo, that was broken in the middle.
        Some(Ok(input)) if input.puzzle.rows() == 2 => is_plain_program(text),
        Some(_) => false,
        None => is_plain_program(text) || computer::wrapped::find_bare(text).is_some(),
    }
}

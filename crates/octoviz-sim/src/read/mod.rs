//! Reads a text as a puzzle.
//!
//! The parser is strict: a text either has one of the forms that [`grid`] and [`program`] describe,
//! or is refused with a line number, a cause and advice. Nothing is guessed, so there are no warnings.

mod error;
mod grid;
mod line;
mod program;

use std::str::FromStr;

use crate::cavern::Cavern;
use crate::computer::Computer;
pub use error::ParseError;

/// The input of either puzzle. Parse one with [`str::parse`].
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
        // Old editors end a file with Ctrl-Z, and some downloads pad it with zero bytes.
        let text = text.trim_end_matches(['\0', '\u{1a}']);
        read(text).map_err(|error| error.with_advice_on_file(text))
    }
}

impl FromStr for Cavern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let puzzle = text.parse();
        if let Ok(Puzzle::Cavern(cavern)) = puzzle {
            return Ok(cavern);
        }
        // An unlabelled list is normally read as a program. The caller wants a grid, so try it as one row.
        if program::bare_list(text).is_some()
            && let Ok(row) = grid::read(text)
        {
            return Ok(row);
        }
        puzzle?;
        Err(ParseError::new("this is a Day 17 program, and a Day 11 grid is needed"))
    }
}

impl FromStr for Computer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse()? {
            Puzzle::Computer(computer) => Ok(computer),
            Puzzle::Cavern(_) => Err(ParseError::new(
                "this is a Day 11 grid, and a Day 17 input with a `Program:` line is needed",
            )),
        }
    }
}

fn read(text: &str) -> Result<Puzzle, ParseError> {
    if line::lines(text).next().is_none() {
        return Err(ParseError::new("the input is empty: expected a grid of digits, or a program"));
    }
    // An image's metadata can quote a program, so binary data is refused before labels are searched for.
    if let Some(line) = line::lines(text).find(|line| line.text.contains('\0')) {
        return Err(line
            .error("found binary data; save text as UTF-8, or as UTF-16 with a byte order mark"));
    }
    if program::has_label(text) {
        program::read_labelled(text).map(Puzzle::Computer)
    } else if let Some(list) = program::bare_list(text) {
        program::read_bare(text, list).map(Puzzle::Computer)
    } else {
        grid::read(text).map(Puzzle::Cavern)
    }
}

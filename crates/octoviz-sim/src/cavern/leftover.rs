//! The one rule for text beside a grid: if its digits could be one more row, the file is refused.
//!
//! A row can be cut short, have letters typed into it, or have words after it. But so can a note
//! such as `1652 flashes`. The puzzle's grids are squares, and that decides: beside a square such a
//! note gets only a warning, and where a square lacks one row, any digits in its place need a label.

use std::ops::Range;

use super::Cavern;
use crate::Input;
use crate::text::{self, ParseError, TextLine, counted, has_word, is_digit, is_separator};

/// A title may well have a number this long.
pub(super) const DIGITS_IN_A_YEAR: usize = 4;
/// After these words, a short number is no row.
const COUNTED_IN_TITLES: [&str; 9] =
    ["day", "date", "year", "step", "part", "advent", "aoc", "size", "seed"];

/// A part of a line beside the grid.
pub(super) struct Leftover<'a> {
    pub line: TextLine<'a>,
    pub bytes: Range<usize>,
    /// Whether it starts just where one more row would.
    pub is_in_place: bool,
    /// Whether it comes before the grid, or after.
    pub is_before: bool,
}

impl<'a> Leftover<'a> {
    /// Refuses it, or gives any warning. `is_apart` says that a blank line parts it from the rows.
    pub fn account(&self, cavern: &Cavern, is_apart: bool) -> Result<Option<String>, ParseError> {
        let (rows, columns) = (cavern.rows(), cavern.columns);
        let piece = self.text();
        let numbers: Vec<usize> = piece.split(|c| !is_digit(c)).flat_map(str::parse).collect();
        let mut words = piece.split(|c: char| !c.is_alphanumeric());
        let has_words = words.any(|word| has_word(word, 3) && !word.contains(is_digit));
        let is_size =
            numbers.starts_with(&[rows, columns]) || numbers.starts_with(&[columns, rows]);

        let lacks_a_row = rows + 1 == columns && columns > DIGITS_IN_A_YEAR;
        let could_complete =
            lacks_a_row && self.is_in_place && !numbers.is_empty() && !is_labelled(piece);
        let could_extend = self.could_be_a_row(columns) && !(has_words && is_apart);
        if has_words && is_size || !(could_complete || could_extend) {
            return Ok(None);
        }
        if rows == columns && (has_words || is_apart && piece.len() <= DIGITS_IN_A_YEAR) {
            return Ok(Some(format!(
                "the digits on line {} are not read as a row",
                self.line.number
            )));
        }
        let cause = if self.is_before && numbers.contains(&columns) {
            Some("if this is the grid's size, remove it")
        } else {
            let may_be_a_note = has_words || !self.is_before && rows == columns;
            may_be_a_note.then_some("if this is an answer or a note, remove it or put # before it")
        };
        Err(self.error(columns).because(cause))
    }

    /// Whether it starts as a row does, is about as long as one, or holds most of one.
    fn could_be_a_row(&self, width: usize) -> bool {
        let piece = self.text();
        let digits = text::digits(piece).count();
        let symbols = piece.chars().filter(|&c| !is_separator(c)).count();
        let is_prose = has_word(piece, 3) && (piece.contains(' ') || 2 * digits <= symbols);
        let is_as_long =
            digits > 0 && symbols.abs_diff(width) <= 1 && !is_prose && !is_marked(piece);

        let words = piece.split(|c: char| !c.is_alphanumeric());
        let in_words = words.map(|word| text::digits(word).count());
        let mut together = in_words.chain(text::runs(piece).map(|run| run.width));
        let most = DIGITS_IN_A_YEAR.max(width / 2) + 1..=width + 1;

        self.is_in_place && (piece.starts_with(is_digit) || is_as_long)
            || together.any(|digits| most.contains(&digits))
            || self.is_before && ends_with_a_row(piece, width)
    }

    /// Says what is wrong with it as a row.
    pub fn error(&self, width: usize) -> ParseError {
        let rows = if self.is_before { "below" } else { "above" };
        let row = self.line.text[self.bytes.clone()].trim_end_matches(is_separator);
        let symbols = || row.char_indices().filter(|&(_, c)| !is_separator(c));
        if let Some((offset, _)) = symbols().find(|&(_, c)| !is_digit(c)) {
            return self.line.unexpected(self.bytes.start + offset, "a digit from 0 to 9");
        }
        let problem = match symbols().count() {
            found if found == width => format!("found a row that is not spaced as the rows {rows}"),
            found => {
                format!("found a row of {found} digits, expected {width} as in the rows {rows}")
            }
        };
        let offset = symbols().nth(width).map_or(row.len(), |(offset, _)| offset);
        self.line.error(self.bytes.start + offset, problem)
    }

    /// Its text, up to a comment, or a shell prompt that was printed on the same line.
    fn text(&self) -> &'a str {
        let piece = self.line.text[self.bytes.clone()].trim();
        match [" #", " //", "@"].iter().filter_map(|sign| piece.find(sign)).min() {
            Some(end) if text::starts_with_prompt(piece) => {
                piece[..end].trim_end_matches(char::is_alphabetic)
            }
            Some(end) => &piece[..end],
            None => piece,
        }
    }
}

/// Whether a sign and a space mark it as a note, as in `>>> 209`.
fn is_marked(piece: &str) -> bool {
    let first_word = piece.split(' ').next().unwrap_or_default();
    !first_word.contains(char::is_alphanumeric) && !text::runs(piece).any(|run| run.is_list())
}

/// Whether it is plainly a title or a note, such as `Day 11`, `Answer: 209` or `$ cat 11.txt`.
fn is_labelled(piece: &str) -> bool {
    names_a_count(piece) || is_marked(piece) || piece.contains([':', '=', '$', '/', '('])
}

fn names_a_count(label: &str) -> bool {
    COUNTED_IN_TITLES.iter().any(|word| label.to_lowercase().contains(word))
}

/// Whether it is like `Input: 548`. A row too long for a year may have one digit wrong or missing.
fn ends_with_a_row(line: &str, width: usize) -> bool {
    let ends_label = |c| text::is_quote(c) || ":=".contains(c);
    let Some((label, row)) = line.trim_end_matches(is_separator).rsplit_once(ends_label) else {
        return false;
    };
    let typos = row.trim().chars().filter(|&c| !is_digit(c)).count();
    let faults = typos + row.trim().chars().count().abs_diff(width);
    faults <= usize::from(width > DIGITS_IN_A_YEAR) && !names_a_count(label)
}

pub(super) fn two_grids(first: &str, second: &str) -> String {
    format!("found two grids, on {first} and on {second}, expected one")
}

/// The cavern with its note and all its warnings. A clean file has no `lines` to tell of.
pub(super) fn input(
    cavern: Cavern,
    lines: Option<String>,
    mut warnings: Vec<String>,
) -> Input<Cavern> {
    if let Some(warning) = cavern.warning() {
        warnings.push(warning.to_string());
    } else if lines.is_some() && (cavern.rows() != cavern.columns || cavern.columns < 3) {
        warnings.push("the puzzle's grids are 10x10: check that this one was read whole".into());
    }
    let (rows, columns) = (counted(cavern.rows(), "row"), counted(cavern.columns, "column"));
    let note = lines.map(|lines| format!("read a grid of {rows} by {columns} from {lines}"));
    Input { puzzle: cavern, note, warnings }
}

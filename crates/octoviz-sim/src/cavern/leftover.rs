//! The one rule for text beside a grid: its digits must not pass for one more row.
//!
//! What is strongly like a row is refused. What is only weakly so, such as `860 and so on` or
//! `1652 flashes`, is refused too, unless the grid is a square without it, as the puzzle's grids
//! are. It then gets a warning. Where just one row is missing from a square, any digits in its
//! place need a label. A warning also goes to any grid that has wrapping and is tiny or no square.

use std::ops::Range;

use super::Cavern;
use crate::Input;
use crate::text::{self, Line, ParseError, counted, has_word, is_digit, is_separator};

/// A title may well have a number this long.
pub(super) const DIGITS_IN_A_YEAR: usize = 4;
/// After these words, a short number is no row.
const COUNTED_IN_TITLES: [&str; 9] =
    ["day", "date", "year", "step", "part", "advent", "aoc", "size", "seed"];

/// How like a damaged row some text is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    None,
    Weak,
    Strong,
}

/// A part of a line beside the grid.
pub(super) struct Leftover<'a> {
    pub line: Line<'a>,
    pub bytes: Range<usize>,
    /// Whether it starts just where one more row would.
    pub is_in_place: bool,
    /// Whether it comes before the grid, or after.
    pub is_before: bool,
}

impl<'a> Leftover<'a> {
    /// Refuses it, or gives any warning. What a blank line sets apart from the rows is less likely
    /// to be one of them.
    pub fn account(&self, cavern: &Cavern, is_apart: bool) -> Result<Option<String>, ParseError> {
        let numbers: Vec<usize> =
            self.text().split(|c| !is_digit(c)).flat_map(str::parse).collect();
        let size = [cavern.rows(), cavern.columns];
        let is_size = numbers.starts_with(&size) || numbers.starts_with(&[size[1], size[0]]);
        let is_square = cavern.rows() == cavern.columns;
        let is_short = self.text().len() <= DIGITS_IN_A_YEAR;
        let lacks_a_row = cavern.rows() + 1 == cavern.columns && cavern.columns > DIGITS_IN_A_YEAR;
        let could_complete =
            lacks_a_row && self.is_in_place && !numbers.is_empty() && !self.is_labelled();
        let is_refused = match self.likeness(cavern.columns) {
            Likeness::None | Likeness::Weak if could_complete && !is_size => true,
            Likeness::None => return Ok(None),
            Likeness::Weak if is_apart || is_size => return Ok(None),
            Likeness::Weak => !is_square,
            Likeness::Strong => !(is_square && is_apart && is_short),
        };
        if !is_refused {
            let line = self.line.number;
            return Ok(Some(format!("the digits on line {line} are not read as a row")));
        }
        let cause = if self.is_before && numbers.contains(&cavern.columns) {
            Some("if this is the grid's size, remove it")
        } else if !self.is_before && is_square || self.likeness(cavern.columns) == Likeness::Weak {
            Some("if this is an answer or a note, remove it or put a word or # before it")
        } else {
            None
        };
        Err(self.error(cavern.columns).because(cause))
    }

    pub fn likeness(&self, width: usize) -> Likeness {
        let piece = self.text();
        let digits = piece.matches(is_digit).count();
        let symbols = piece.chars().filter(|&c| !is_separator(c)).count();
        let first_word = piece.split(char::is_whitespace).next().unwrap_or_default();
        let starts_as_row = self.is_in_place && piece.starts_with(is_digit);
        let is_row_long = self.is_in_place && digits > 0 && symbols.abs_diff(width) <= 1;

        let is_most =
            |digits: usize| digits > DIGITS_IN_A_YEAR.max(width / 2) && digits <= width + 1;
        let words = piece.split(|c: char| !c.is_alphanumeric());
        let mixed = words.filter(|word| has_word(word, 1)).map(|word| text::digits(word).count());
        let most_among_letters = mixed.filter(|&digits| is_most(digits)).max();
        let has_most =
            most_among_letters.is_some() || text::runs(piece).any(|run| is_most(run.width));

        let is_strong = if has_word(piece, 3) {
            is_row_long && first_word == piece && 2 * digits > symbols
                || most_among_letters == Some(width) && starts_as_row
        } else {
            // A sign and a space, as in `>>> 209`, mark a note.
            let is_marked = !first_word.contains(char::is_alphanumeric)
                && !text::runs(piece).any(|run| run.is_list());
            starts_as_row || has_most || is_row_long && !is_marked
        };
        if is_strong {
            Likeness::Strong
        } else if starts_as_row || has_most || self.is_before && holds_row(piece, width) {
            Likeness::Weak
        } else {
            Likeness::None
        }
    }

    /// Whether it is plainly a title or a note: `Day 11`, `Answer: 209` or `>>> 209`.
    fn is_labelled(&self) -> bool {
        let piece = self.text().to_lowercase();
        let is_titled = COUNTED_IN_TITLES.iter().any(|word| piece.contains(word));
        let is_marked =
            !piece.split(' ').next().is_some_and(|word| word.contains(char::is_alphanumeric));
        is_titled || is_marked || piece.contains([':', '=', '$', '/', '('])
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

/// Whether a line has a whole row in it, or ends like `Input: 548`, with a row that is no date or
/// count. A row too long for a year may have a typo there, or a digit too many or too few.
pub(super) fn holds_row(line: &str, width: usize) -> bool {
    let is_wide = width > DIGITS_IN_A_YEAR;
    if is_wide && text::runs(line).any(|run| run.width == width) {
        return true;
    }
    let ends_label = |c| text::is_quote(c) || ":=".contains(c);
    let Some((label, row)) = line.trim_end_matches(is_separator).rsplit_once(ends_label) else {
        return false;
    };
    let (label, row) = (label.to_lowercase(), row.trim());
    let typos = row.chars().filter(|&c| !is_digit(c)).count();
    let is_count = COUNTED_IN_TITLES.iter().any(|word| label.contains(word));
    typos + row.chars().count().abs_diff(width) <= usize::from(is_wide) && !is_count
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

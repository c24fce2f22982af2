//! Reads a grid of digits, a row to a line. Any other text is handed to [`wrapped`].

use std::str::FromStr;

use super::{Cavern, wrapped};
use crate::text::{self, Line, ParseError, is_separator};

/// A title may well have a number this long.
pub(super) const DIGITS_IN_A_YEAR: usize = 4;
/// After these words, a number in a title is no row.
const COUNTED_IN_TITLES: [&str; 9] =
    ["day", "date", "year", "step", "part", "advent", "aoc", "size", "seed"];

impl FromStr for Cavern {
    type Err = ParseError;

    /// Digits may be separated by spaces, commas, semicolons or tabs. Blank lines are passed over,
    /// and so is the wrapping around the grid, be it a title, source code or markup.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = plain(text).or_else(|error| wrapped::find(text).unwrap_or(Err(error)));
        found.map_err(|error| {
            let other_day = "this looks like a Day 17 program, and a Day 11 grid is needed";
            error
                .because(crate::computer::has_labels(text).then_some(other_day))
                .because(text::stray_file(text))
        })
    }
}

/// Reads a text that has nothing but a title besides the grid.
pub(crate) fn plain(text: &str) -> Result<Cavern, ParseError> {
    let last = text::lines(text)
        .last()
        .ok_or_else(|| ParseError::whole("the input is empty: expected a grid of digits"))?;
    let width = symbols(last).count();
    let rows = text::lines(text).skip_while(|&line| is_title(line, width));

    let mut energies = Vec::new();
    let mut columns = 0;
    for line in rows.clone() {
        let before = energies.len();
        read_row(line, &mut energies)?;
        let found = energies.len() - before;
        if before == 0 {
            columns = found;
        } else if found != columns {
            let first_is_odd = before == columns && found == width && line.number != last.number;
            return Err(match rows.clone().next() {
                Some(first) if first_is_odd => ragged(first, width, "below"),
                _ => ragged(line, columns, "above"),
            });
        }
    }
    if let Some(line) = second_grid(rows, columns, energies.len() / columns.max(1)) {
        let problem = "found more rows after a blank line, expected the end of the grid";
        return Err(line
            .error(line.start(), problem)
            .because(Some("are there two grids in this file? if not, remove the blank line")));
    }
    // Where every line but the last passed for a title, they may be rows in their wrapping.
    if energies.len() == columns
        && text::lines(text).nth(2).is_some()
        && let Some(found) = wrapped::find(text)
    {
        return found;
    }
    match text::lines(text).next() {
        Some(first) if energies.is_empty() => {
            Err(first.unexpected(first_fault(first), "a grid of digits"))
        }
        _ => Ok(Cavern { columns, energies }),
    }
}

fn read_row(line: Line, energies: &mut Vec<u8>) -> Result<(), ParseError> {
    let before = energies.len();
    for (offset, symbol) in symbols(line) {
        if energies.len() == Cavern::MAX_CELLS {
            return Err(line.error(
                offset,
                format!("the grid is past the limit of {} cells", Cavern::MAX_CELLS),
            ));
        }
        let energy =
            symbol.to_digit(10).ok_or_else(|| line.unexpected(offset, "a digit from 0 to 9"))?;
        energies.push(energy as u8);
    }
    // In `1,12,3` the 12 is one number, so it must not pass for two cells.
    let row = line.text.trim_matches(is_separator);
    if row.len() > energies.len() - before && row.contains(is_separator) {
        let pair =
            line.text.as_bytes().windows(2).position(|pair| pair.iter().all(u8::is_ascii_digit));
        if let Some(offset) = pair {
            return Err(line.error(
                offset,
                "found a number above 9 in a row of separated digits, expected 0 to 9",
            ));
        }
    }
    Ok(())
}

fn ragged(line: Line, columns: usize, place: &str) -> ParseError {
    let offset = symbols(line).nth(columns).map_or(line.text.trim_end().len(), |(at, _)| at);
    let found = symbols(line).count();
    line.error(
        offset,
        format!("found a row of {found} digits, expected {columns} as in the rows {place}"),
    )
}

fn symbols(line: Line<'_>) -> impl Iterator<Item = (usize, char)> {
    line.text.char_indices().filter(|&(_, c)| !is_separator(c))
}

fn first_fault(line: Line) -> usize {
    symbols(line).find(|(_, c)| !c.is_ascii_digit()).map_or(0, |(offset, _)| offset)
}

fn has_word(line: Line) -> bool {
    line.text
        .split(|c: char| c.is_ascii_digit() || is_separator(c))
        .any(|word| word.chars().nth(1).is_some())
}

/// Words above the grid. A row must never pass for them, whether it has a typo or two, or text before it.
fn is_title(line: Line, width: usize) -> bool {
    let letters = symbols(line).filter(|(_, c)| !c.is_ascii_digit()).count();
    let digits = symbols(line).count() - letters;
    let damaged_row =
        (digits > letters || !has_word(line)) && (digits + letters).abs_diff(width) <= 1;
    let numbers = line.text.split(|c: char| !c.is_ascii_digit()).map(str::len);
    let holds_row = width > DIGITS_IN_A_YEAR
        && (numbers.clone().any(|length| length == width)
            || numbers.filter(|&length| length == 1).count() >= width);
    letters >= 2
        && letters * 3 > digits
        && !damaged_row
        && !holds_row
        && !labels_row(line.text, width)
}

/// Whether a line ends like `Input: 548`, with a row that is no date or count. A row too long for a
/// year may have a typo, or a digit too many or too few.
pub(super) fn labels_row(line: &str, width: usize) -> bool {
    let ends_label = |c| text::is_quote(c) || ":=".contains(c);
    let Some((label, row)) = line.trim_end_matches(is_separator).rsplit_once(ends_label) else {
        return false;
    };
    let row = row.trim();
    let typos = row.chars().filter(|c| !c.is_ascii_digit()).count();
    let slack = usize::from(width > DIGITS_IN_A_YEAR);
    let label = label.to_lowercase();
    let is_count = COUNTED_IN_TITLES.iter().any(|word| label.contains(word));
    typos + row.chars().count().abs_diff(width) <= slack && !is_count
}

/// A blank line after every row is harmless, and so is a stray one. But when the first comes after
/// a square, or parts the rows evenly and they are no square together, there may be several grids.
fn second_grid<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    columns: usize,
    all: usize,
) -> Option<Line<'a>> {
    let first = rows.clone().next()?.number;
    let (above, next) = rows.enumerate().find(|(index, line)| line.number != first + index)?;
    (above > 1 && (above == columns || all != columns && all.is_multiple_of(above))).then_some(next)
}

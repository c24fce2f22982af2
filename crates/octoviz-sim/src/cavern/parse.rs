//! Reads a grid of digits, however it was saved.

use std::str::FromStr;

use super::Cavern;
use crate::text::{self, Line, ParseError, is_separator};

/// A title may well have a number this long.
const DIGITS_IN_A_YEAR: usize = 4;

impl FromStr for Cavern {
    type Err = ParseError;

    /// Digits may be separated by spaces, commas, semicolons or tabs. Blank lines are passed over,
    /// and so are titles above the grid.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        grid(text).map_err(|error| {
            let other_day = "this looks like a Day 17 program, and a Day 11 grid is needed";
            error
                .because(crate::computer::has_labels(text).then_some(other_day))
                .because(text::stray_file(text))
        })
    }
}

fn grid(text: &str) -> Result<Cavern, ParseError> {
    let last = text::lines(text)
        .last()
        .ok_or_else(|| ParseError::whole("the input is empty: expected a grid of digits"))?;
    let width = symbols(last).count();
    let rows = text::lines(text).skip_while(|&line| is_title(line, width));

    let mut energies = Vec::new();
    let mut columns = 0;
    for line in rows.clone() {
        let before = energies.len();
        read_row(line, &mut energies).map_err(|error| {
            error.because(has_word(line).then_some(match before {
                0 => "a title needs a line of its own",
                _ if line.number == last.number => "text may only stand above the grid",
                _ => "text may only stand above the grid; are there two grids in this file?",
            }))
        })?;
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
    letters >= 2 && letters * 3 > digits && !damaged_row && !holds_row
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

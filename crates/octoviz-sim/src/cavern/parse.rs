//! Reads a grid of digits, a row to a line, with nothing else but a title.

use super::Cavern;
use super::leftover::{self, DIGITS_IN_A_YEAR, Leftover};
use crate::Input;
use crate::text::{self, DigitRun, ParseError, TextLine, is_separator};

pub(crate) fn plain(text: &str) -> Result<Input<Cavern>, ParseError> {
    let (Some(top), Some(last)) = (text::lines(text).next(), text::lines(text).last()) else {
        return Err(ParseError::whole("the input is empty: expected a grid of digits"));
    };
    let width = symbols(last).count();
    let title = text::lines(text).take_while(|&line| is_title(line, width)).last();
    let rows = text::lines(text).skip_while(|line| title.is_some_and(|t| line.number <= t.number));
    let Some(first) = rows.clone().next() else {
        return Err(top.unexpected(first_fault(top), "a grid of digits"));
    };

    let mut energies = Vec::new();
    read_row(first, &mut energies)?;
    let columns = energies.len();
    for line in rows.clone().skip(1) {
        let before = energies.len();
        read_row(line, &mut energies)?;
        let found = energies.len() - before;
        if found != columns {
            let first_is_odd = before == columns && found == width && line.number != last.number;
            return Err(if first_is_odd {
                ragged(first, width, "below")
            } else {
                ragged(line, columns, "above")
            });
        }
    }
    let cavern = Cavern { columns, energies };
    check_blank_lines(rows, &cavern)?;

    let Some(title) = title else { return Ok(leftover::input(cavern, None, Vec::new())) };
    let is_apart = first.number > title.number + 1 && last.number - first.number < cavern.rows();
    let title =
        Leftover { line: title, bytes: 0..title.text.len(), is_in_place: true, is_before: true };
    let warnings = Vec::from_iter(title.account(&cavern, is_apart)?);
    Ok(leftover::input(cavern, Some(text::name_lines(first.number, last.number)), warnings))
}

fn read_row(line: TextLine, energies: &mut Vec<u8>) -> Result<(), ParseError> {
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

fn ragged(line: TextLine, columns: usize, place: &str) -> ParseError {
    let offset = symbols(line).nth(columns).map_or(line.text.trim_end().len(), |(at, _)| at);
    let found = symbols(line).count();
    line.error(
        offset,
        format!("found a row of {found} digits, expected {columns} as in the rows {place}"),
    )
}

fn symbols(line: TextLine<'_>) -> impl Iterator<Item = (usize, char)> {
    line.text.char_indices().filter(|&(_, c)| !is_separator(c))
}

fn first_fault(line: TextLine) -> usize {
    symbols(line).find(|(_, c)| !c.is_ascii_digit()).map_or(0, |(offset, _)| offset)
}

/// Words above the grid, with no whole row among them.
fn is_title(line: TextLine, width: usize) -> bool {
    let digits = text::digits(line.text).count();
    let letters = symbols(line).count() - digits;
    let is_row = |run: DigitRun| run.width == width && width > DIGITS_IN_A_YEAR;
    letters >= 2 && letters * 3 > digits && !text::runs(line.text).any(is_row)
}

/// A blank line after every row is harmless, and so is a stray one. But when the first comes after
/// a square, or parts the rows evenly and they are no square together, there may be several grids.
fn check_blank_lines<'a>(
    rows: impl Iterator<Item = TextLine<'a>> + Clone,
    cavern: &Cavern,
) -> Result<(), ParseError> {
    let first = rows.clone().next().map_or(0, |line| line.number);
    let after_blank = rows.clone().enumerate().find(|(index, line)| line.number != first + index);
    let Some((above, next)) = after_blank else { return Ok(()) };
    let parts_evenly = cavern.rows() != cavern.columns && cavern.rows().is_multiple_of(above);
    if above == 1 || above != cavern.columns && !parts_evenly {
        return Ok(());
    }
    let below = rows.skip(above).zip(next.number..).take_while(|(line, at)| line.number == *at);
    let problem = leftover::two_grids(
        &text::name_lines(first, first + above - 1),
        &text::name_lines(next.number, next.number + below.count() - 1),
    );
    Err(next.error(next.start(), problem).because(Some("if they are one, remove the blank line")))
}

//! Reads a grid: one block of rows, with any titles and notes above and below it.
//!
//! A row is a run of digits, or a list of single digits, once punctuation is removed. The puzzle's
//! grids are square, and a typo or a cut that loses a row leaves one that is not. So wherever a
//! row could have been lost, the grid must be a square.

use std::collections::HashMap;

use super::ParseError;
use super::line::{Line, digits, is_digit, is_enclosure, is_number, is_punctuation, lines, words};
use crate::cavern::Cavern;

const SAVE_PLAINLY: &str = "save a grid as plain rows of digits, without row numbers, HTML or code";
const LABEL_THE_PROGRAM: &str = "source code is not read: save a program as the lines \
    `Register A: 729` and `Program: 0,1,5,4`, or a grid as plain rows of digits";
/// Squares smaller than this arise too easily by chance to show that nothing was lost.
const MIN_SIDE: usize = 3;
/// The number of cells in the puzzle's grid.
const PUZZLE_CELLS: usize = 100;

/// The rows of a text, and where they were found.
struct Block<'a> {
    columns: usize,
    energies: Vec<u8>,
    first: Line<'a>,
    last: Line<'a>,
    /// Whether any row is in brackets or quotes, or shares its line with another.
    is_enclosed: bool,
    widest_gap: Option<Gap<'a>>,
}

/// Lines without digits between two rows.
#[derive(Clone, Copy)]
struct Gap<'a> {
    length: usize,
    rows_above: usize,
    next: Line<'a>,
}

pub fn read(text: &str) -> Result<Cavern, ParseError> {
    let block = Block::collect(text)?;
    block.check_counting_edges()?;
    block.check_other_lines(text)?;
    block.check_shape(text)?;
    Ok(Cavern::new(block.columns, block.energies).expect("the rows are whole and within the limit"))
}

/// Whether a single row or column of this many digits is probably a square that lost its shape.
pub fn is_flat_square(cells: usize) -> bool {
    cells >= PUZZLE_CELLS && cells.isqrt().pow(2) == cells
}

/// The rows on a line, if it holds nothing else: numbers of one length, or lists of single digits.
fn rows_in(line: Line<'_>) -> Option<impl Iterator<Item = &str>> {
    let text = without_array_name(line.content).unwrap_or(line.content);
    let length = words(text).next()?.len();
    if !words(text).all(|word| word.len() == length && is_number(word)) {
        return None;
    }
    let ends_row = move |c| if length == 1 { ")]}".contains(c) } else { is_punctuation(c) };
    Some(text.split(ends_row).filter(|row| row.contains(is_digit)))
}

/// The line from its bracket or quote on, after a start such as `cave = `, `"rows": ` or `array`.
fn without_array_name(text: &str) -> Option<&str> {
    let assigned = text.rsplit_once('=').map(|(_, value)| value);
    let value = assigned.unwrap_or(text);
    let name = value[..value.find(is_digit)?].trim_end_matches(is_punctuation);
    let array = &value[name.len()..];
    let opening = &array[..array.find(is_digit)?];
    let is_string = assigned.is_some() && name.is_empty() && opening.contains(['"', '\'', '`']);
    ((opening.contains(['[', '{']) || is_string) && digits(array).count() >= MIN_SIDE)
        .then_some(array)
}

impl<'a> Block<'a> {
    fn collect(text: &'a str) -> Result<Self, ParseError> {
        let mut row_lines = lines(text).filter_map(|line| Some((line, rows_in(line)?))).peekable();
        let Some(&(first, _)) = row_lines.peek() else { return Err(no_rows(text)) };
        let (mut columns, mut energies) = (0, Vec::new());
        let (mut last, mut is_enclosed, mut widest_gap) = (first, false, None::<Gap>);
        for (line, rows) in row_lines {
            let length = line.number.saturating_sub(last.number + 1);
            if length > widest_gap.map_or(0, |gap| gap.length) {
                widest_gap = Some(Gap { length, rows_above: energies.len() / columns, next: line });
            }
            for (index, row) in rows.enumerate() {
                let before = energies.len();
                energies.extend(digits(row));
                if energies.len() > Cavern::MAX_CELLS {
                    let limit = Cavern::MAX_CELLS;
                    return Err(line.error(format!("the grid is past the limit of {limit} cells")));
                } else if before == 0 {
                    columns = energies.len();
                } else if energies.len() - before != columns {
                    return Err(uneven_rows(text));
                }
                is_enclosed |= index > 0;
            }
            is_enclosed |= line.content.contains(is_enclosure);
            last = line;
        }
        let above = lines(text).take_while(|line| line.number < first.number).last();
        is_enclosed |= above.is_some_and(|line| {
            line.content.ends_with(['[', '{', '(']) || line.content.contains("\"\"\"")
        });
        Ok(Self { columns, energies, first, last, is_enclosed, widest_gap })
    }

    fn rows(&self) -> usize {
        self.energies.len() / self.columns
    }

    fn is_square(&self) -> bool {
        self.rows() == self.columns && self.columns >= MIN_SIDE
    }

    fn is_separated(&self) -> bool {
        words(self.first.content).nth(1).is_some()
    }

    fn row(&self, index: usize) -> Vec<u8> {
        self.energies[index * self.columns..][..self.columns].to_vec()
    }

    fn column(&self, index: usize) -> Vec<u8> {
        self.energies[index..].iter().step_by(self.columns).copied().collect()
    }

    /// Refuses a ruler, a CSV header or an index.
    fn check_counting_edges(&self) -> Result<(), ParseError> {
        let (rows, columns) = (self.rows(), self.columns);
        if rows.min(columns) < MIN_SIDE {
            return Ok(());
        }
        // A short edge can count by chance, so it only matters if removing it leaves a square.
        let min_length = if rows.abs_diff(columns) == 1 { 4 } else { 5 };
        let is_ruler =
            |edge: &[u8], inner: &[u8]| edge.len() >= min_length && numbers_cells(edge, inner);
        let [top, second_row, bottom, above_bottom] =
            [0, 1, rows - 1, rows - 2].map(|at| self.row(at));
        let [left, second_column, right, beside_right] =
            [0, 1, columns - 1, columns - 2].map(|at| self.column(at));
        let (line, edge) =
            if is_ruler(&top[1..], &second_row[1..]) && is_ruler(&left[1..], &second_column[1..]) {
                (self.first, "first row and column count")
            } else if self.is_square() && !self.is_separated() {
                // This is the puzzle's own format, so any digits are valid.
                return Ok(());
            } else if is_ruler(&top, &second_row) {
                (self.first, "first row counts")
            } else if is_ruler(&bottom, &above_bottom) {
                (self.last, "last row counts")
            } else if is_ruler(&left, &second_column) {
                (self.first, "first column counts")
            } else if is_ruler(&right, &beside_right) {
                (self.first, "last column counts")
            } else {
                return Ok(());
            };
        let problem = format!("the {edge} like a ruler, a header or an index");
        Err(line.error(problem).with_advice("remove it, so that only the grid is left"))
    }

    /// Refuses a line that may be a damaged row, or that stands between two grids.
    fn check_other_lines(&self, text: &str) -> Result<(), ParseError> {
        for line in lines(text).filter(|&line| rows_in(line).is_none()) {
            let is_inside = (self.first.number..self.last.number).contains(&line.number);
            let has_words = line.content.contains(char::is_alphanumeric);
            let is_title = line.is_title(self.columns);
            if is_inside && has_words && is_title {
                return Err(line.error("found words between rows").with_advice(
                    "if there are two grids, keep one; otherwise move the words above the grid",
                ));
            }
            let may_be_lost_row = !is_title && (!self.is_square() || is_inside && has_words);
            if may_be_lost_row || is_row_with_typo(line, self.columns) {
                return Err(self.unless_source_code(not_a_row(line)));
            }
            // Most texts have a number alone on some line, which does not make them a grid.
            if self.rows() == 1 && has_words {
                return Err(self.unless_source_code(self.first.error("found one row among text")));
            }
        }
        Ok(())
    }

    /// Refuses a block of valid rows that is probably not the whole grid, or not a grid at all.
    fn check_shape(&self, text: &str) -> Result<(), ParseError> {
        let (rows, columns, cells) = (self.rows(), self.columns, self.energies.len());
        let refuse = |problem: &str, advice| Err(self.first.error(problem).with_advice(advice));
        let is_line = rows == 1 || columns == 1;
        if is_line && is_flat_square(cells) {
            let side = cells.isqrt();
            let problem = format!("found {cells} digits in one run, which may be {side}x{side}");
            return refuse(&problem, "put each row on a line of its own");
        }
        let is_list = is_line || self.is_separated();
        if is_list && is_like_a_program(&self.energies) {
            let advice = "if this is a Day 17 program, write it as `Program: 0,1,5,4`";
            return refuse("found rows that read as instructions", advice);
        }
        if self.is_square() {
            let last = columns - 1;
            let border = [self.row(0), self.row(last), self.column(0), self.column(last)].concat();
            if self.is_enclosed && border.iter().all(|&energy| energy == 0) {
                let advice = "remove it if it is padding, or else save the rows as plain digits";
                return refuse("found an array with a ring of zeros", advice);
            }
            return Ok(());
        }
        let fences = lines(text).filter(|line| line.content.starts_with("```")).count();
        if self.is_enclosed || fences % 2 == 1 {
            let problem = format!(
                "found {rows} by {columns} digits in brackets or quotes, where a grid must be a square"
            );
            let advice = "restore any row that was lost, or save the rows as plain digits";
            return Err(self.unless_source_code(self.first.error(problem).with_advice(advice)));
        }
        if let Some(Gap { rows_above: above, next, .. }) = self.widest_gap
            && above > 1
            && (rows.is_multiple_of(above) || [above, rows - above].contains(&columns))
        {
            let advice = "keep one of the two grids, or remove the gap if they are one";
            return Err(next.error("a second grid seems to start here").with_advice(advice));
        }
        Ok(())
    }

    /// Changes the advice if the block is one list or a list of pairs, as a program in code is.
    fn unless_source_code(&self, error: ParseError) -> ParseError {
        let is_list = self.rows() == 1 || self.columns < MIN_SIDE;
        if is_list && self.is_enclosed {
            return self.first.error("found a list, but no label").with_advice(LABEL_THE_PROGRAM);
        }
        error
    }
}

/// Whether `edge` counts from 0 or 1 in either direction, and is not part of a deliberate gradient
/// that goes on in the `inner` line beside it.
fn numbers_cells(edge: &[u8], inner: &[u8]) -> bool {
    let steps_by = |line: &[u8], step| line.windows(2).all(|pair| (pair[0] + step) % 10 == pair[1]);
    let counts = |step, start| start <= 1 && steps_by(edge, step) && !steps_by(inner, step);
    counts(1, edge[0]) || counts(9, edge[edge.len() - 1])
}

/// Whether the digits are a few whole instructions that print, and end in `jnz 0`.
fn is_like_a_program(digits: &[u8]) -> bool {
    const MAX_LENGTH: usize = 24;
    const OUT: u8 = 5;
    let (instructions, []) = digits.as_chunks::<2>() else { return false };
    digits.len() <= MAX_LENGTH
        && digits.iter().all(|&digit| digit <= 7)
        && instructions.last() == Some(&[3, 0])
        && instructions.iter().any(|&[opcode, _]| opcode == OUT)
}

/// Whether a line is a row of `width` digits but for one wrong character. Even beside a square,
/// that is no title.
fn is_row_with_typo(line: Line, width: usize) -> bool {
    let digits = digits(line.content).count();
    let others = line.content.chars().filter(|&c| !is_digit(c) && !is_punctuation(c)).count();
    others == 1 && digits >= MIN_SIDE && (digits == width || digits + 1 == width)
}

/// Says what stops a line from being a row.
fn not_a_row(line: Line) -> ParseError {
    if line.is_comment {
        let advice = "remove the comment sign if it is a row, or else the whole line";
        return line.error("found a comment that may be a row").with_advice(advice);
    }
    let wrong = line.content.char_indices().find(|&(_, c)| !is_digit(c) && !is_punctuation(c));
    match wrong {
        Some((at, c)) => line
            .error_at(&line.content[at..], format!("found {c:?}, expected a digit"))
            .with_advice("correct the row, or remove the line if it is not one"),
        None => line
            .error("found numbers of different lengths, expected a row")
            .with_advice(SAVE_PLAINLY),
    }
}

/// Blames the first row that does not have the most common width.
fn uneven_rows(text: &str) -> ParseError {
    let rows = || {
        let rows_on = |line| rows_in(line).into_iter().flatten().map(move |row| (line, row));
        lines(text).flat_map(rows_on).map(|(line, row)| (line, row, digits(row).count()))
    };
    let mut counts = HashMap::new();
    for (_, _, width) in rows() {
        *counts.entry(width).or_insert(0) += 1;
    }
    let (_, width) =
        counts.into_iter().map(|(width, count)| (count, width)).max().unwrap_or((0, 0));
    let (index, (line, row, found)) =
        rows().enumerate().find(|(_, row)| row.2 != width).expect("the rows have two widths");
    let advice = match index {
        0 => "correct it, or remove it if it is a size, a header or another grid",
        _ => "correct it, or remove it if it is an answer or another grid",
    };
    line.error_at(row, format!("found a row of length {found}, expected {width}"))
        .with_advice(advice)
}

/// Points at the first line that starts like a row, or else names what was looked for.
fn no_rows(text: &str) -> ParseError {
    let is_like_a_row = |line: &Line| {
        line.content.starts_with(is_digit) && digits(line.content).count() >= MIN_SIDE
    };
    match lines(text).find(is_like_a_row) {
        Some(line) => not_a_row(line).with_advice(SAVE_PLAINLY),
        None => ParseError::new("found no row of digits, and no `Program:` line")
            .with_advice(LABEL_THE_PROGRAM),
    }
}

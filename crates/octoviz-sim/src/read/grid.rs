//! Reads a grid: one block of rows, with any titles and notes above and below it.
//!
//! A row is a run of digits, or a list of single digits, once punctuation is removed. The puzzle's grids are
//! square. Another shape is refused if there is a sign of a lost row: a line that may be a damaged row,
//! brackets or quotes, or an unclosed code fence.

use super::ParseError;
use super::line::{Line, digits, is_digit, is_enclosure, is_number, is_punctuation, lines, words};
use crate::cavern::Cavern;

const SAVE_PLAINLY: &str = "save a grid as plain rows of digits, without row numbers, HTML or code";
const LABEL_THE_PROGRAM: &str = "source code is not read: save a program as the lines \
    `Register A: 729` and `Program: 0,1,5,4`, or a grid as plain rows of digits";
/// The smallest side at which a square shape is evidence that a grid is complete. A smaller block is often
/// square by chance.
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
    /// The line after the widest gap between rows, and the number of rows above the gap (0 if there is none).
    after_widest_gap: (Line<'a>, usize),
}

pub fn read(text: &str) -> Result<Cavern, ParseError> {
    let block = Block::collect(text)?;
    block.check_is_not_a_list()?;
    block.check_counting_edges()?;
    block.check_other_lines(text)?;
    block.check_shape(text)?;
    Ok(Cavern::new(block.columns, block.energies).expect("the rows are whole and within the limit"))
}

/// Whether a single row or column of this many digits is probably a flattened square.
pub fn is_flat_square(cells: usize) -> bool {
    cells >= PUZZLE_CELLS && cells.isqrt().pow(2) == cells
}

/// The rows on a line, if it holds nothing else: numbers of one length, or lists of single digits.
fn rows_in(line: Line<'_>) -> Option<impl Iterator<Item = &str>> {
    let text = without_array_name(line.content).unwrap_or(line.content);
    let mut words = words(text);
    let first = words.next().filter(|first| is_number(first))?;
    let length = first.len();
    if !words.all(|word| word.len() == length && is_number(word)) {
        return None;
    }
    let ends_row = move |c| if length == 1 { ")]}".contains(c) } else { is_punctuation(c) };
    Some(text.split(ends_row).filter(|row| row.contains(is_digit)))
}

/// Strips a prefix such as `cave = `, `"rows": ` or `array` before `[` or `{`, or `cave = ` before a quote.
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
        let rows_on = |line| rows_in(line).into_iter().flatten().map(move |row| (line, row));
        let rows = || lines(text).flat_map(rows_on);
        let (first, _) = rows().next().ok_or_else(|| no_rows(text))?;
        // Take the median width of the first three rows, so that a wrong first row is the one reported.
        let mut widths = Vec::from_iter(rows().take(3).map(|(_, row)| digits(row).count()));
        widths.sort_unstable();
        let columns = widths[widths.len() / 2];

        let above = lines(text).take_while(|line| line.number < first.number).last();
        let above = above.map_or("", |line| line.content);
        let mut is_enclosed = above.ends_with(['[', '{', '(']) || above.contains("\"\"\"");
        let (mut energies, mut last) = (Vec::new(), first);
        let (mut widest_gap, mut after_widest_gap) = (1, (first, 0));
        for (index, (line, row)) in rows().enumerate() {
            energies.extend(digits(row));
            let (found, limit) = (energies.len() - index * columns, Cavern::MAX_CELLS);
            let has_blank_corner = index == 0 && line.text.starts_with([',', ';', '\t']);
            if energies.len() > limit {
                return Err(line.error(&format!("the grid is past the limit of {limit} cells")));
            } else if has_blank_corner && found + 1 == columns {
                return Err(line.error(
                    "the first cell is blank; fill it in, or remove the header row and the index column",
                ));
            } else if found != columns {
                let advice =
                    "correct it, or remove it if it is a header, a size, an answer or another grid";
                let message =
                    format!("found a row of length {found}, expected {columns}; {advice}");
                return Err(line.error_at(row, &message));
            }
            let gap = line.number - last.number;
            if gap > widest_gap {
                (widest_gap, after_widest_gap) = (gap, (line, index));
            }
            is_enclosed =
                is_enclosed || index > 0 && gap == 0 || line.content.contains(is_enclosure);
            last = line;
        }
        Ok(Self { columns, energies, first, last, is_enclosed, after_widest_gap })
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

    /// Refuses a flattened grid, and a program that has no label.
    fn check_is_not_a_list(&self) -> Result<(), ParseError> {
        let cells = self.energies.len();
        let is_line = self.rows() == 1 || self.columns == 1;
        let message = if is_line && is_flat_square(cells) {
            let (side, advice) = (cells.isqrt(), "put each row on a line of its own");
            format!("found {cells} digits in one run, which may be {side}x{side}; {advice}")
        } else if self.is_enclosed && (is_line || self.columns < MIN_SIDE) {
            format!("found a list, but no label; {LABEL_THE_PROGRAM}")
        } else if (is_line || self.is_separated()) && is_like_a_program(&self.energies) {
            "these rows look like a Day 17 program; if so, write it as `Program: 0,1,5,4`".into()
        } else {
            return Ok(());
        };
        Err(self.first.error(&message))
    }

    /// Refuses a grid with consecutive digits along an edge, as in a ruler, a CSV header or an index column.
    fn check_counting_edges(&self) -> Result<(), ParseError> {
        let (rows, columns) = (self.rows(), self.columns);
        if rows.min(columns) < MIN_SIDE {
            return Ok(());
        }
        let edges = [
            ("first row", self.first, self.row(0), self.row(1)),
            ("last row", self.last, self.row(rows - 1), self.row(rows - 2)),
            ("first column", self.first, self.column(0), self.column(1)),
            ("last column", self.first, self.column(columns - 1), self.column(columns - 2)),
        ];
        // Four digits can count up by chance, so five are needed, unless the grid is one line away from a square.
        let min_length = if rows.abs_diff(columns) == 1 { 4 } else { 5 };
        let is_ruler = |edge: &[u8], inner: &[u8]| edge.len() >= min_length && counts(edge, inner);
        let has_header_and_index = [&edges[0], &edges[2]]
            .iter()
            .all(|(.., edge, inner)| is_ruler(&edge[1..], &inner[1..]));
        // A square with no separators is the puzzle's own format, so it is accepted even if an edge counts up.
        let is_plain = self.is_square() && !self.is_separated();
        let (name, line) = match edges.iter().find(|(.., edge, inner)| is_ruler(edge, inner)) {
            _ if has_header_and_index => ("first row, and the first column too,", self.first),
            Some(&(name, line, ..)) if !is_plain => (name, line),
            _ => return Ok(()),
        };
        Err(line.error(&format!("the {name} counts like a ruler, a header or an index; remove it")))
    }

    /// Refuses a line that may be a damaged row, or that stands between two grids.
    fn check_other_lines(&self, text: &str) -> Result<(), ParseError> {
        for line in lines(text).filter(|&line| rows_in(line).is_none()) {
            let has_words = line.content.contains(char::is_alphanumeric);
            let interrupts =
                has_words && (self.first.number..self.last.number).contains(&line.number);
            let may_be_lost_row = !line.is_title(self.columns) && (interrupts || !self.is_square());
            if may_be_lost_row || is_row_with_typo(line, self.columns) {
                return Err(not_a_row(
                    line,
                    "correct the row, or remove the line if it is not one",
                ));
            } else if interrupts {
                let message = "found words between rows; move them, or keep one of the two grids";
                return Err(line.error(message));
            } else if self.rows() == 1 && has_words {
                // Many texts have a number alone on some line, which does not make them a grid.
                return Err(self.first.error("found one row among text"));
            }
        }
        Ok(())
    }

    /// Refuses a block of valid rows that is probably padded, truncated, or two grids.
    fn check_shape(&self, text: &str) -> Result<(), ParseError> {
        let (rows, columns) = (self.rows(), self.columns);
        let border = [self.row(0), self.row(rows - 1), self.column(0), self.column(columns - 1)];
        let fences = lines(text).filter(|line| line.content.starts_with("```")).count();
        let (next, above) = self.after_widest_gap;
        let may_be_two = rows.is_multiple_of(above) || [above, rows - above].contains(&columns);
        let advice = "or else save the rows as plain digits";
        if self.is_enclosed && border.iter().flatten().all(|&energy| energy == 0) {
            Err(self
                .first
                .error(&format!("found a ring of zeros; remove it if it is padding, {advice}")))
        } else if !self.is_square() && (self.is_enclosed || fences % 2 == 1) {
            Err(self.first.error(&format!(
                "found {rows} by {columns} digits in brackets or quotes, where a grid must be a square; \
                 restore any lost row, {advice}"
            )))
        } else if !self.is_square() && above > 1 && may_be_two {
            Err(next.error("a second grid seems to start here; keep one, or remove the gap"))
        } else {
            Ok(())
        }
    }
}

/// Whether the digits of `edge` count up from 0 or 1, read in either direction. If the `inner` line beside it
/// also counts up, the grid is a deliberate gradient, and the result is false.
fn counts(edge: &[u8], inner: &[u8]) -> bool {
    let steps_by = |line: &[u8], step| line.windows(2).all(|pair| (pair[0] + step) % 10 == pair[1]);
    let counts_by = |step, start| start <= 1 && steps_by(edge, step) && !steps_by(inner, step);
    counts_by(1, edge[0]) || counts_by(9, edge[edge.len() - 1])
}

/// Whether the digits form a short Day 17 program that has an `out` instruction and ends in `jnz 0`.
fn is_like_a_program(digits: &[u8]) -> bool {
    const MAX_LENGTH: usize = 24;
    const OUT: u8 = 5;
    let (instructions, []) = digits.as_chunks::<2>() else { return false };
    digits.len() <= MAX_LENGTH
        && digits.iter().all(|&digit| digit <= 7)
        && instructions.last() == Some(&[3, 0])
        && instructions.iter().any(|&[opcode, _]| opcode == OUT)
}

/// Whether a line would be a row of `width` digits, except for one wrong character.
fn is_row_with_typo(line: Line, width: usize) -> bool {
    let digits = digits(line.content).count();
    let others = line.content.chars().filter(|&c| !is_digit(c) && !is_punctuation(c)).count();
    others == 1 && digits >= MIN_SIDE && (digits == width || digits + 1 == width)
}

/// The error that says why a line is not a row.
fn not_a_row(line: Line, advice: &str) -> ParseError {
    match line.content.matches(|c| !is_digit(c) && !is_punctuation(c)).next() {
        Some(wrong) => line.error_at(
            wrong,
            &format!("found '{}', expected a digit; {advice}", wrong.escape_debug()),
        ),
        None if line.is_comment => {
            line.error("found a comment that may be a row; uncomment or remove it")
        }
        None => line.error(&format!("found numbers of different lengths; {SAVE_PLAINLY}")),
    }
}

/// The error for a text with no rows. It points at the first line that starts like a row, if there is one.
fn no_rows(text: &str) -> ParseError {
    let mut numeric = lines(text).filter(|line| line.content.starts_with(is_digit));
    match numeric.find(|line| digits(line.content).count() >= MIN_SIDE) {
        Some(line) => not_a_row(line, SAVE_PLAINLY),
        None => ParseError::new(format!(
            "found no row of digits, and no `Program:` line; {LABEL_THE_PROGRAM}"
        )),
    }
}

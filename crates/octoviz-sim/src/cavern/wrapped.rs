//! Finds a grid among its wrapping: source code, markup, notes.
//!
//! The reader knows no language. The rows are the runs of digits of the commonest width, with the
//! same *delimiter* between each and the next: `","` in an array of strings, `\n` in a literal, `>`
//! in a quotation. What stands beside them is then accounted for, as a [`Leftover`].

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::leftover::{self, DIGITS_IN_A_YEAR, Leftover};
use super::{Cavern, ShapeWarning, counts_up};
use crate::Input;
use crate::text::{self, ParseError, has_word, is_digit, is_enclosure, is_line_end, span_around};

/// The side of the puzzle's smallest example. Less than this is found by chance in many files.
const SMALLEST_SIDE: usize = 5;
/// A grid that may be there by chance is read only from a file with at most this many other lines.
const MOST_OTHER_LINES: usize = 8;
/// How far before the first row another is looked for.
const LOOK_BACK_BYTES: usize = 500;
/// At how many other widths a second grid is looked for.
const OTHER_WIDTHS: usize = 4;

/// The grid, or what is wrong with it. `None` if nothing in the text looks like one.
pub(crate) fn find(text: &str) -> Option<Result<Input<Cavern>, ParseError>> {
    if text.len() > text::MAX_WRAPPED_BYTES {
        return None;
    }
    let mut by_width: BTreeMap<usize, Vec<Range<usize>>> = BTreeMap::new();
    for run in text::runs(text).filter(|run| run.width > 1) {
        by_width.entry(run.width).or_default().push(run.bytes);
    }
    by_width.retain(|&width, rows| rows.len() > 1 || width >= SMALLEST_SIDE * SMALLEST_SIDE);
    let mut commonest = Vec::from_iter(by_width.iter().map(|(&width, rows)| (width, rows)));
    commonest.sort_by_key(|(width, rows)| width * rows.len());
    let (width, rows) = commonest.pop()?;
    // Short numbers are everywhere, so they must make up most of the text's digits.
    if width <= DIGITS_IN_A_YEAR && 2 * width * rows.len() <= text::digits(text).count() {
        return None;
    }
    let grids = RowBlock::split(text, width, rows);
    grids.iter().max_by_key(|grid| grid.rows.len()).filter(|grid| grid.has_likely_delimiter())?;
    let grid = &grids[0];
    // A second grid may have a delimiter of its own.
    let rest = &rows[rows.partition_point(|row| row.start < grid.bytes().end)..];
    let others = commonest.into_iter().rev().take(OTHER_WIDTHS);
    let others = others.flat_map(|(width, rows)| RowBlock::split(text, width, rows));
    Some(grid.read(RowBlock::split(text, width, rest).first(), others))
}

/// Rows that follow each other in the same way.
struct RowBlock<'a> {
    text: &'a str,
    width: usize,
    rows: &'a [Range<usize>],
    delimiter: Rc<[char]>,
}

impl<'a> RowBlock<'a> {
    /// Splits runs of one width wherever their commonest delimiter is missing. A blank line splits
    /// them too, unless they make a square or all have one between them.
    fn split(text: &'a str, width: usize, rows: &'a [Range<usize>]) -> Vec<Self> {
        let sample: Vec<Vec<char>> =
            gaps(rows).take(8).map(|gap| signs(text, gap).collect()).collect();
        let count = |one: &Vec<char>| sample.iter().filter(|&other| other == one).count();
        let commonest = sample.iter().max_by_key(|one| (count(one), usize::MAX - one.len()));
        let delimiter: Rc<[char]> = commonest.cloned().unwrap_or_default().into();
        let allows_blank = rows.len() == width || gaps(rows).all(|gap| has_blank_line(&text[gap]));
        let follows = |above: &Range<usize>, below: &Range<usize>| {
            signs(text, above.end..below.start).eq(delimiter.iter().copied())
                && (allows_blank || !has_blank_line(&text[above.end..below.start]))
        };
        // Beside a narrow grid, the number in `Day 11` or `Part 1: 204` may be as wide as a row.
        let is_prose = |rows: &[Range<usize>]| {
            width <= DIGITS_IN_A_YEAR && rows.len() == 1 && follows_words(text, rows[0].start)
        };
        let parts = rows.chunk_by(follows).filter(|rows| !is_prose(rows));
        parts.map(|rows| Self { text, width, rows, delimiter: delimiter.clone() }).collect()
    }

    /// Whether the delimiter separates rows, and not the numbers of a date, a sentence or a table.
    fn has_likely_delimiter(&self) -> bool {
        if self.rows.len() == 1 {
            return self.rows[0].len() == self.width && self.width > DIGITS_IN_A_YEAR;
        }
        let delimiter = String::from_iter(self.delimiter.iter());
        let is_enclosed = delimiter.contains(is_enclosure);
        let breaks = gaps(self.rows).filter(|gap| self.text[gap.clone()].contains(is_line_end));
        let separates_rows = match breaks.count() {
            0 => self.width > 2 && (is_enclosed || delimiter.chars().all(|c| ",;/|".contains(c))),
            breaks => is_enclosed || breaks == self.rows.len() - 1,
        };
        // Such as three phone numbers.
        let is_short_list =
            self.rows.len() == 2 || !is_enclosed && 2 * self.rows.len() < self.width;
        let has_words = has_word(&delimiter, 2)
            || self.rows.len() > 2 && follows_words(self.text, self.rows[0].start);
        separates_rows && !(is_short_list && has_words)
    }

    /// Reads it, given the `next` rows of its width and the grids of `other` widths.
    fn read(
        &self,
        next: Option<&Self>,
        others: impl Iterator<Item = Self>,
    ) -> Result<Input<Cavern>, ParseError> {
        let energies = self.rows.iter().flat_map(|row| text::digits(&self.text[row.clone()]));
        let cavern = Cavern { columns: self.width, energies: energies.collect() };
        let mut warnings = Vec::from_iter(self.check_other_grids(others)?);
        self.check_row_numbers()?;
        self.check_ends()?;
        let limit = next.map_or(self.text.len(), |next| next.bytes().start);
        for (bytes, is_in_place) in self.above().into_iter().chain(self.below(limit)) {
            let leftover = self.leftover(bytes.clone(), is_in_place);
            // With a digit to a line, a piece is one cell, and a letter may be a damaged one.
            let piece = &self.text[bytes.clone()];
            let is_cell = piece.contains(char::is_alphanumeric) && !has_word(piece, 3);
            if is_in_place && is_cell && self.text[self.rows[0].clone()].contains(is_line_end) {
                return Err(leftover.error(self.width));
            }
            let between = bytes.start.min(self.bytes().end)..bytes.start.max(self.bytes().start);
            let is_apart = has_blank_line(&self.text[between])
                && !gaps(self.rows).any(|gap| has_blank_line(&self.text[gap]));
            warnings.extend(leftover.account(&cavern, is_apart)?);
        }
        warnings.dedup();
        if let Some(next) = next {
            return Err(self.second_grid(next));
        }
        self.check_first_row(&cavern)?;
        self.check_not_by_chance(&cavern)?;
        Ok(leftover::input(cavern, Some(self.lines()), warnings))
    }

    /// A number between rows must be short, like a line number, and not a row that was cut.
    fn check_row_numbers(&self) -> Result<(), ParseError> {
        let longest = if self.rows.len() > 3 { (self.width - 2).min(3) } else { 0 };
        for (at, _) in gaps(self.rows).flat_map(|gap| marks(self.text, gap)) {
            if self.text[at..].bytes().take_while(u8::is_ascii_digit).count() > longest {
                return Err(self.leftover(piece_around(self.text, at), true).error(self.width));
            }
        }
        Ok(())
    }

    /// No letter may touch the grid, and no digit stand next to it on its lines.
    fn check_ends(&self) -> Result<(), ParseError> {
        let (before, after) = (&self.text[..self.bytes().start], &self.text[self.bytes().end..]);
        let before = before.trim_end_matches("\\n");
        let digit_before = before.trim_end_matches([' ', ',']).ends_with(is_digit);
        if before.ends_with(char::is_alphabetic) || digit_before && !self.delimiter.contains(&'0') {
            let last = before.floor_char_boundary(before.len() - 1);
            return Err(self.leftover(piece_around(self.text, last), true).error(self.width));
        }
        let next = after.trim_start_matches([' ', ',', '.']);
        let has_letter = after.starts_with(char::is_alphabetic) && !text::starts_with_prompt(after);
        if has_letter || next.starts_with(is_digit) {
            let (line, offset) = text::line_at(self.text, self.text.len() - next.len());
            return Err(line.unexpected(offset, "the end of the row"));
        }
        Ok(())
    }

    /// The pieces of text before the grid, and whether each is in the place of one more row.
    fn above(&self) -> Vec<(Range<usize>, bool)> {
        let (text, first) = (self.text, self.bytes().start);
        let own_line = span_around(text, first, is_line_end).start;
        let line = span_around(text, text[..own_line].trim_end().len(), is_line_end);
        let indent: Vec<char> = signs(text, own_line..first).collect();
        let mut pieces = Vec::new();
        let from = text.floor_char_boundary(first.saturating_sub(LOOK_BACK_BYTES));
        let marks: Vec<_> = marks(text, from..first).collect();
        if let Some(kept) = marks.len().checked_sub(self.delimiter.len()).filter(|&kept| kept > 0)
            && marks[kept..].iter().map(|(_, sign)| sign).eq(self.delimiter.iter())
        {
            let piece = piece_around(text, marks[kept - 1].0);
            let end = piece.end.min(marks.get(kept).map_or(first, |&(at, _)| at));
            let start = skip_signs(text, piece.start..end, &indent).unwrap_or(piece.start);
            pieces.push((start..end, true));
        }
        if line.end < own_line {
            // A row that has lost its end has lost a part of the delimiter too, but starts as rows do.
            let start = skip_signs(text, line.clone(), &indent);
            pieces.extend(start.map(|start| (start..piece_around(text, start).end, true)));
            pieces.push((line, false));
        }
        pieces
    }

    /// The same, from the grid's end up to byte `limit`.
    fn below(&self, limit: usize) -> Vec<(Range<usize>, bool)> {
        let (text, end) = (&self.text[..limit], self.bytes().end);
        let start = skip_signs(text, end..limit, &self.delimiter);
        let mut pieces = Vec::from_iter(start.map(|at| (at..piece_around(text, at).end, true)));
        let own_line = span_around(text, end, is_line_end).end;
        let line = span_around(text, limit - text[own_line..].trim_start().len(), is_line_end);
        if line.start > own_line {
            pieces.push((line, false));
        }
        pieces
    }

    /// Refuses a first row that alone follows words or a comment sign, unless it completes a square,
    /// and one that counts up above a square.
    fn check_first_row(&self, cavern: &Cavern) -> Result<(), ParseError> {
        let [first, second, ..] = self.rows else { return Ok(()) };
        let follows_label = |row: &Range<usize>| {
            follows_words(self.text, row.start) || text::ends_in_comment(&self.text[..row.start])
        };
        let is_odd = follows_label(first) && !follows_label(second);
        let is_ruler = counts_up(cavern.energies[..self.width].iter().copied());
        if is_odd && cavern.rows() != self.width
            || is_ruler && (is_odd || cavern.rows() == self.width + 1)
        {
            let problem = "found what may be the first row, or else a ruler or a title's number";
            let cause = "remove a ruler; a title needs a line of its own, with no number this long";
            return Err(text::error_at(self.text, first.start, problem).because(Some(cause)));
        }
        Ok(())
    }

    /// Refuses a second grid of another width, unless that is in a comment or called an example.
    fn check_other_grids(
        &self,
        others: impl Iterator<Item = Self>,
    ) -> Result<Option<String>, ParseError> {
        let Range { start, end } = self.bytes();
        // Code has small tables of its own, so beside a grid that is in use, only a larger one counts.
        let least = if text::ends_in_comment(&self.text[..start]) { 2 } else { 4 };
        let mut others = others.filter(|other| {
            let is_outside = other.bytes().end < start || other.bytes().start > end;
            let is_mask = text::digits(&self.text[other.bytes()]).all(|digit| digit <= 1);
            other.width.min(other.rows.len()) >= least && is_outside && !is_mask
        });
        let Some(other) = others.find(Self::has_likely_delimiter) else { return Ok(None) };
        let from = if other.bytes().start > end { end } else { 0 };
        if !text::sets_aside(&self.text[from..other.bytes().start]) {
            return Err(if from == 0 { other.second_grid(self) } else { self.second_grid(&other) });
        }
        Ok(Some(format!("another grid, on {}, is not read", other.lines())))
    }

    /// Refuses a few numbers in a long file, as most source code has.
    fn check_not_by_chance(&self, cavern: &Cavern) -> Result<(), ParseError> {
        let is_most = 3 * cavern.energies.len() > 2 * text::digits(self.text).count();
        let is_block = cavern.rows() == self.width || self.delimiter.is_empty() || is_most;
        let is_large = is_block && self.width >= SMALLEST_SIDE && cavern.rows() > 2;
        let is_flat = matches!(cavern.warning(), Some(ShapeWarning::FlatSquare(_)));
        let other_lines =
            text::lines(self.text).count() - text::lines(&self.text[self.bytes()]).count();
        if is_large || is_flat || other_lines <= MOST_OTHER_LINES {
            return Ok(());
        }
        let problem = "found no grid for certain: these numbers may be anything, in so long a file";
        let cause = "if they are the grid, put them in a file of their own";
        Err(text::error_at(self.text, self.bytes().start, problem).because(Some(cause)))
    }

    fn leftover(&self, bytes: Range<usize>, is_in_place: bool) -> Leftover<'a> {
        let (line, start) = text::line_at(self.text, bytes.start);
        let is_before = bytes.start < self.bytes().start;
        Leftover { line, bytes: start..start + bytes.len(), is_in_place, is_before }
    }

    fn second_grid(&self, next: &Self) -> ParseError {
        let problem = if self.rows.len() > 1 && next.rows.len() > 1 {
            leftover::two_grids(&self.lines(), &next.lines())
        } else {
            "found a row that does not follow the one before as the others do".into()
        };
        let cause = "if they are one grid, separate all its rows in the same way";
        let is_like = next.width == self.width && next.rows.len() > 1;
        text::error_at(self.text, next.bytes().start, problem).because(is_like.then_some(cause))
    }

    fn bytes(&self) -> Range<usize> {
        self.rows[0].start..self.rows[self.rows.len() - 1].end
    }

    fn lines(&self) -> String {
        text::lines_of(self.text, self.bytes())
    }
}

/// What lies between each row and the next.
fn gaps(rows: &[Range<usize>]) -> impl Iterator<Item = Range<usize>> {
    rows.windows(2).map(|pair| pair[0].end..pair[1].start)
}

/// The characters that count in a delimiter, with their offsets. Spacing does not, nor does a
/// comment after a row, and any number is a single `0`.
fn marks(text: &str, bytes: Range<usize>) -> impl Iterator<Item = (usize, char)> {
    let mut previous = text[..bytes.start].chars().next_back().unwrap_or('\n');
    let (mut is_after_digit, mut is_comment) = (is_digit(previous), false);
    text[bytes.clone()].char_indices().filter_map(move |(offset, c)| {
        let at = bytes.start + offset;
        let opens_comment = previous.is_whitespace() && (c == '#' || text[at..].starts_with("//"));
        is_comment = !is_line_end(c) && (is_comment || opens_comment && is_after_digit);
        is_after_digit = !is_line_end(c) && (is_after_digit || is_digit(c));
        let counts = !(is_comment || c.is_whitespace() || is_digit(c) && is_digit(previous));
        previous = c;
        counts.then_some((at, if is_digit(c) { '0' } else { c }))
    })
}

/// The [`marks`] without their offsets.
fn signs(text: &str, bytes: Range<usize>) -> impl Iterator<Item = char> {
    marks(text, bytes).map(|(_, sign)| sign)
}

/// Where these bytes go on, if they start with the `expected` signs.
fn skip_signs(text: &str, bytes: Range<usize>, expected: &[char]) -> Option<usize> {
    let mut marks = marks(text, bytes);
    let starts_so =
        marks.by_ref().take(expected.len()).map(|(_, c)| c).eq(expected.iter().copied());
    marks.next().filter(|_| starts_so).map(|(at, _)| at)
}

/// The bytes that a row could fill: they end at a line's end, a quote, a bracket or `\n`.
fn piece_around(text: &str, at: usize) -> Range<usize> {
    let mut piece = span_around(text, at, |c| is_line_end(c) || is_enclosure(c));
    if text[..piece.start].ends_with('\\') && text[piece.clone()].starts_with('n') {
        piece.start = at.min(piece.start + 1);
    }
    piece
}

/// Whether words lead up to a row, as in `Input: 548`, with no quote or bracket to open it.
fn follows_words(text: &str, row: usize) -> bool {
    let from = text.floor_char_boundary(row.saturating_sub(LOOK_BACK_BYTES));
    has_word(&text[from..row][piece_around(&text[from..row], row - from)], 2)
}

/// The first and the last line of a gap are parts of the rows' own.
fn has_blank_line(gap: &str) -> bool {
    let inner = gap.split_once('\n').and_then(|(_, rest)| rest.rsplit_once('\n'));
    inner.is_some_and(|(lines, _)| lines.split('\n').any(|line| line.trim().is_empty()))
}

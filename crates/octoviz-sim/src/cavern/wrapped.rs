//! Finds a grid among its wrapping: source code, markup, notes.
//!
//! The rule knows no language. The rows are the runs of digits of the commonest width, and the same
//! text, their *joint*, must stand between each row and the next: `","` in an array of strings, `\n`
//! in a literal, `>` in a quotation. All else is wrapping, unless it stands where one more row would
//! and looks like one. So a row with a typo or a missing end is refused, and never dropped.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Cavern;
use super::parse::{DIGITS_IN_A_YEAR, labels_row};
use crate::text::{self, MAX_WRAPPED_BYTES, ParseError, Run, has_word, is_separator};

/// A lone run of digits passes for a grid only if it is as long as the puzzle's smallest example.
const DIGITS_IN_A_LONE_ROW: usize = 25;
/// A joint may hold a line number or an index, of up to this many digits.
const DIGITS_IN_A_COUNTER: usize = 3;
const TWO_GRIDS: &str = "are there two grids in this file?";

/// The grid, or what is wrong with it. `None` if nothing in the text looks like one.
pub(crate) fn find(text: &str) -> Option<Result<Cavern, ParseError>> {
    let grid = Grid::locate(text)?;
    let checked =
        grid.check_joints().and_then(|()| grid.check_above()).and_then(|()| grid.check_below());
    Some(checked.map(|()| grid.cavern()))
}

struct Grid<'a> {
    text: &'a str,
    width: usize,
    rows: Vec<Range<usize>>,
    joint: Vec<char>,
}

impl<'a> Grid<'a> {
    fn locate(text: &'a str) -> Option<Self> {
        if text.len() > MAX_WRAPPED_BYTES {
            return None;
        }
        let mut digits_by_width = BTreeMap::new();
        for Run { width, .. } in text::runs(text) {
            *digits_by_width.entry(width).or_insert(0) += width;
        }
        let all_digits: usize = digits_by_width.values().sum();
        let (width, digits) = digits_by_width
            .into_iter()
            .filter(|&(width, digits)| {
                width > 1 && (digits > width || digits >= DIGITS_IN_A_LONE_ROW)
            })
            .max_by_key(|&(_, digits)| digits)?;
        // Short numbers are everywhere, so they must make up most of the text's digits.
        if width <= DIGITS_IN_A_YEAR && 2 * digits <= all_digits {
            return None;
        }

        let rows = text::runs(text).filter(|run| run.width == width).map(|run| run.bytes).collect();
        let mut grid = Self { text, width, rows, joint: Vec::new() };
        let joints: Vec<_> = grid.gaps().take(8).map(|gap| grid.joint_in(gap)).collect();
        let count = |joint: &&Vec<char>| joints.iter().filter(|other| other == joint).count();
        let commonest = joints.iter().max_by_key(|joint| (count(joint), usize::MAX - joint.len()));
        grid.joint = commonest.cloned().unwrap_or_default();
        grid.drop_numbers_in_prose();
        grid.has_likely_joint().then_some(grid)
    }

    /// Beside a narrow grid, the number in `Day 11` or `Part 1: 204` may be as wide as a row.
    fn drop_numbers_in_prose(&mut self) {
        if self.width > DIGITS_IN_A_YEAR {
            return;
        }
        if self.rows.len() > 2 && self.is_prose(0, 0) {
            self.rows.remove(0);
        }
        for _ in ["part 1", "part 2"] {
            let last = self.rows.len() - 1;
            if last > 1 && self.is_prose(last, last - 1) {
                self.rows.pop();
            }
        }
    }

    /// Whether a row follows words, and the gap after row `above` is no joint.
    fn is_prose(&self, row: usize, above: usize) -> bool {
        self.follows_words(row) && self.joint_in(self.gap(above)) != self.joint
    }

    /// Whether the joint parts rows, and not the numbers of a date, a sentence or a table.
    fn has_likely_joint(&self) -> bool {
        if self.rows.len() == 1 {
            return self.rows[0].len() == self.width;
        }
        let joint: String = self.joint.iter().collect();
        let breaks = self.gaps().filter(|gap| self.text[gap.clone()].contains(is_line_end)).count();
        let is_enclosed = joint.contains(is_enclosure);
        let parts_rows = match breaks {
            0 => self.width > 2 && (is_enclosed || joint.chars().all(|c| ",;/|".contains(c))),
            _ => is_enclosed || breaks == self.rows.len() - 1,
        };
        parts_rows && (self.rows.len() > 2 || !has_word(&joint, 2))
    }

    fn check_joints(&self) -> Result<(), ParseError> {
        let may_count = self.rows.len() > 3 && self.joint.contains(&'0');
        let longest_number = if may_count { DIGITS_IN_A_COUNTER.min(self.width - 2) } else { 0 };
        let is_square = self.rows.len() == self.width;
        let is_double_spaced = self.gaps().all(|gap| self.has_blank_line(gap));
        for gap in self.gaps() {
            let marks = marks(self.text, gap.clone());
            let is_stray = |&&(at, mark): &&(usize, char)| {
                let digits = self.text[at..].bytes().take_while(u8::is_ascii_digit).count();
                mark == '0' && digits > longest_number
            };
            let stray = marks.iter().find(is_stray).map(|&(at, _)| at);
            let is_joint = marks.iter().map(|&(_, mark)| mark).eq(self.joint.iter().copied());
            if let Some(at) = stray {
                let piece = self.piece_around(at);
                if is_joint || !has_word(&self.text[piece.clone()], 3) {
                    return Err(self.damaged(piece, "above"));
                }
            }
            if let Some(fault) = self.letter_after(gap.start).filter(|_| !is_joint) {
                return Err(fault);
            }
            if !is_joint || !is_square && !is_double_spaced && self.has_blank_line(gap.clone()) {
                let problem = "found a row that does not follow the one before as the others do";
                return Err(text::error_at(self.text, gap.end, problem).because(Some(TWO_GRIDS)));
            }
        }
        Ok(())
    }

    fn check_above(&self) -> Result<(), ParseError> {
        let first = self.rows[0].start;
        let line_start = self.line_around(first).start;
        let before = self.text[line_start..first].trim_end_matches("\\n");
        let has_number_before = before.trim_end_matches([' ', ',']).ends_with(is_digit);
        if before.ends_with(char::is_alphabetic) || has_number_before && !self.joint.contains(&'0')
        {
            return Err(self.damaged(
                self.piece_around(line_start + before.len() - last_len(before)),
                "below",
            ));
        }
        if self.follows_words(0)
            && self.rows.len() != self.width
            && self.rows.len() > 1
            && !self.follows_words(1)
        {
            let problem = "found words before what may be the first row";
            let cause = "a title needs a line of its own, without a number as long as a row";
            return Err(text::error_at(self.text, line_start, problem).because(Some(cause)));
        }

        let line_above = self.line_around(self.text[..line_start].trim_end().len());
        let marks = marks(self.text, self.line_around(self.reach_above(first)).start..first);
        let mut suspects = Vec::new();
        if let Some(kept) = marks.len().checked_sub(self.joint.len())
            && marks[kept..].iter().map(|(_, mark)| mark).eq(&self.joint)
        {
            let joint_start = marks.get(kept).map_or(first, |&(at, _)| at);
            if let Some(&(at, _)) = marks[..kept].last() {
                let piece = self.piece_around(at);
                suspects.push(piece.start..piece.end.min(joint_start));
            }
        }
        if line_above.end < line_start {
            // A row that has lost its end has lost a part of the joint too, but it starts as they do.
            let above = self.text[line_above.clone()].trim_start();
            if let Some(rest) =
                above.strip_prefix(before.trim_start()).filter(|_| !before.trim().is_empty())
            {
                suspects.push(self.piece_from(line_above.end - rest.len()));
            }
            if labels_row(above, self.width) {
                let row = above
                    .trim_end_matches(is_separator)
                    .trim_end_matches(|c: char| !is_separator(c));
                let start = line_above.end - above.len() + row.len();
                return Err(self.damaged(start..line_above.end, "below"));
            }
            if let Some(run) = self.long_run_in(line_above) {
                return Err(self.damaged(self.piece_around(run), "below"));
            }
        }
        match suspects.into_iter().find(|piece| self.is_like_a_row(piece.clone())) {
            Some(piece) => {
                let numbers = self.text[piece.clone()].split(|c| !is_digit(c));
                let is_size = numbers.flat_map(str::parse).any(|side: usize| side == self.width);
                let cause = is_size.then_some("if this is the grid's size, remove it");
                Err(self.damaged(piece, "below").because(cause))
            }
            None => Ok(()),
        }
    }

    fn check_below(&self) -> Result<(), ParseError> {
        let end = self.rows[self.rows.len() - 1].end;
        if let Some(fault) = self.letter_after(end) {
            return Err(fault);
        }
        if self.text[end..].trim_start_matches([' ', ',', '.']).starts_with(is_digit) {
            let next = end + self.text[end..].find(is_digit).unwrap_or(0);
            return Err(self.damaged(self.piece_from(next), "above"));
        }

        let line_end = self.line_around(end).end;
        let line_below =
            self.line_around(self.text.len() - self.text[line_end..].trim_start().len());
        let marks = marks(self.text, end..self.line_around(self.reach_below(end)).end);
        let mut suspect = None;
        if let Some((joint, [(next, _), ..])) = marks.split_at_checked(self.joint.len())
            && joint.iter().map(|(_, mark)| mark).eq(&self.joint)
        {
            suspect =
                Some(self.piece_from(*next)).filter(|piece| self.is_like_a_row(piece.clone()));
        }
        if line_below.start > line_end && !has_word(&self.text[line_below.clone()], 3) {
            suspect = suspect.or(self.long_run_in(line_below).map(|run| self.piece_around(run)));
        }
        let Some(piece) = suspect else { return Ok(()) };
        let is_square = self.rows.len() == self.width;
        let is_set_apart = self.has_blank_line(end..piece.start)
            && !self.gaps().any(|gap| self.has_blank_line(gap));
        if is_square && is_set_apart && piece.len() <= DIGITS_IN_A_YEAR {
            return Ok(());
        }
        let cause = "if this is an answer, remove it or put a word or # before it";
        Err(self.damaged(piece, "above").because(is_square.then_some(cause)))
    }

    /// How many lines further down each row starts than the one before it ends, and at least 1.
    fn lines_in_a_joint(&self) -> usize {
        self.gaps().next().map_or(0, |gap| self.text[gap].matches('\n').count()).max(1)
    }

    /// A place far enough up to take in the end of a row above the one that starts `at`.
    fn reach_above(&self, mut at: usize) -> usize {
        for _ in 0..self.lines_in_a_joint() {
            at = self.text[..self.line_around(at).start].trim_end().len();
        }
        at
    }

    /// A place far enough down to take in the start of a row below the one that ends `at`.
    fn reach_below(&self, mut at: usize) -> usize {
        for _ in 0..self.lines_in_a_joint() {
            at = self.text.len() - self.text[self.line_around(at).end..].trim_start().len();
        }
        at
    }

    fn cavern(&self) -> Cavern {
        let bytes = self.rows.iter().flat_map(|row| self.text[row.clone()].bytes());
        let energies = bytes.filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        Cavern { columns: self.width, energies }
    }

    /// Whether some text is a row cut short, or one of about the right length with a typo.
    fn is_like_a_row(&self, piece: Range<usize>) -> bool {
        if self.text[self.rows[0].clone()].contains(is_line_end) {
            // With a digit to a line, a piece is a single cell, and anything may be a damaged one.
            return true;
        }
        let piece = without_remarks(self.text[piece].trim());
        let symbols = piece.chars().filter(|&c| !is_separator(c)).count();
        let digits = piece.matches(is_digit).count();
        let is_right_length = symbols.abs_diff(self.width) <= 1;
        let first_word = piece.split(char::is_whitespace).next().unwrap_or_default();
        if has_word(piece, 3) {
            let starts_as_row =
                piece.chars().take_while(|&c| is_digit(c)).count() > DIGITS_IN_A_YEAR;
            return starts_as_row || is_right_length && first_word == piece && 2 * digits > symbols;
        }
        let is_compact = self.rows[0].len() == self.width;
        let is_marked_as_note = is_compact && !first_word.contains(char::is_alphanumeric);
        piece.starts_with(is_digit) || is_right_length && digits > 0 && !is_marked_as_note
    }

    /// The start of a run that is most of a row, and too long for a year.
    fn long_run_in(&self, line: Range<usize>) -> Option<usize> {
        let shortest = DIGITS_IN_A_YEAR.max(self.width / 2) + 1;
        let mut runs = text::runs(&self.text[line.clone()]);
        runs.find(|run| (shortest..=self.width + 1).contains(&run.width))
            .map(|run| line.start + run.bytes.start)
    }

    /// Says what is wrong with a piece that should have been a row, like those `beside` it.
    fn damaged(&self, piece: Range<usize>, beside: &str) -> ParseError {
        let (line, start) = text::line_at(self.text, piece.start);
        let row = self.text[piece].trim_end_matches(is_separator);
        let symbols: Vec<_> = row.char_indices().filter(|&(_, c)| !is_separator(c)).collect();
        if let Some((offset, _)) = symbols.iter().find(|(_, c)| !is_digit(*c)) {
            return line.unexpected(start + offset, "a digit from 0 to 9");
        }
        let (found, width) = (symbols.len(), self.width);
        if found == width {
            return line
                .error(start, format!("found a row that is not spaced as the rows {beside}"));
        }
        let offset = symbols.get(width).map_or(row.len(), |&(offset, _)| offset);
        let problem =
            format!("found a row of {found} digits, expected {width} as in the rows {beside}");
        line.error(start + offset, problem)
    }

    fn letter_after(&self, row_end: usize) -> Option<ParseError> {
        let after = &self.text[row_end..];
        (after.starts_with(char::is_alphabetic) && !text::starts_with_prompt(after)).then(|| {
            let (line, offset) = text::line_at(self.text, row_end);
            line.unexpected(offset, "the end of the row")
        })
    }

    /// Whether words lead up to a row, as in `Input: 548`, with no quote or bracket to open it.
    fn follows_words(&self, row: usize) -> bool {
        let start = self.rows[row].start;
        has_word(&self.text[self.piece_around(start).start..start], 2)
    }

    fn has_blank_line(&self, gap: Range<usize>) -> bool {
        let mut lines = self.text[gap].split('\n');
        // The first and the last are parts of the rows' own lines.
        lines.next();
        lines.next_back();
        lines.any(|line| line.trim().is_empty())
    }

    /// What lies between a row and the next.
    fn gap(&self, row: usize) -> Range<usize> {
        self.rows[row].end..self.rows[row + 1].start
    }

    fn gaps(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.rows.len() - 1).map(|row| self.gap(row))
    }

    fn joint_in(&self, gap: Range<usize>) -> Vec<char> {
        marks(self.text, gap).into_iter().map(|(_, mark)| mark).collect()
    }

    fn line_around(&self, at: usize) -> Range<usize> {
        self.stretch_around(at, is_line_end)
    }

    /// The stretch that a row could fill: it ends at a line's end, a quote or a bracket.
    fn piece_around(&self, at: usize) -> Range<usize> {
        let mut piece = self.stretch_around(at, |c| is_line_end(c) || is_enclosure(c));
        if self.text[..piece.start].ends_with('\\') && self.text[piece.clone()].starts_with('n') {
            piece.start = at.min(piece.start + 1);
        }
        piece
    }

    fn piece_from(&self, start: usize) -> Range<usize> {
        start..self.piece_around(start).end
    }

    fn stretch_around(&self, at: usize, is_edge: fn(char) -> bool) -> Range<usize> {
        let start = self.text[..at].trim_end_matches(|c| !is_edge(c)).len();
        start..self.text[at..].find(is_edge).map_or(self.text.len(), |length| at + length)
    }
}

/// The characters that count in a joint, with their offsets. Spacing does not, nor does a comment
/// after a row, and any number is a single `0`.
fn marks(text: &str, bytes: Range<usize>) -> Vec<(usize, char)> {
    let mut marks = Vec::new();
    let mut previous = text[..bytes.start].chars().next_back().unwrap_or('\n');
    let mut line_has_digit = is_digit(previous);
    let mut is_comment = false;
    for (offset, c) in text[bytes.clone()].char_indices() {
        let at = bytes.start + offset;
        let opens_comment = c == '#' || text[at..].starts_with("//");
        is_comment |= opens_comment && line_has_digit && previous.is_whitespace();
        if is_line_end(c) {
            is_comment = false;
            line_has_digit = false;
        } else if is_digit(c) {
            line_has_digit = true;
            if !is_comment && !is_digit(previous) {
                marks.push((at, '0'));
            }
        } else if !is_comment && !c.is_whitespace() {
            marks.push((at, c));
        }
        previous = c;
    }
    marks
}

/// What comes before a comment, or before a shell prompt that was printed on the same line.
fn without_remarks(piece: &str) -> &str {
    let end = [" #", " //", "@"].iter().filter_map(|sign| piece.find(sign)).min();
    match end {
        Some(end) if text::starts_with_prompt(piece) => {
            piece[..end].trim_end_matches(char::is_alphabetic)
        }
        Some(end) => &piece[..end],
        None => piece,
    }
}

fn last_len(text: &str) -> usize {
    text.chars().next_back().map_or(0, char::len_utf8)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// What opens or closes a row in code or markup.
fn is_enclosure(c: char) -> bool {
    text::is_quote(c) || "()[]{}<>\\&".contains(c)
}

//! Finds a program among its wrapping: source code, markup, notes.
//!
//! The reader knows no language. The program is the list after its name, or else the only list.
//! Digits after it must not pass for more of it. A list that ends with a jump, as the puzzle's do,
//! is refused only where they join on to it. Any other is refused unless they have a label.

use std::ops::Range;

use super::parse::{non_empty, read_list};
use super::registers::{self, is_decoration, twice, words};
use super::shape::{self, Found};
use super::{Computer, Numbers};
use crate::Input;
use crate::text::{self, MAX_WRAPPED_BYTES, ParseError, TextLine, has_word, is_digit, is_quote};

/// How far after a name its list may start, past a type such as `: Vec<u8> = vec![`.
const CHARACTERS_BEFORE_A_LIST: usize = 48;
/// A list with no name passes for a program only if it has this many numbers.
const NUMBERS_IN_A_BARE_LIST: usize = 4;
/// In a longer file, it also needs register A or a last jump.
const LINES_IN_A_SHORT_FILE: usize = 4;
const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

/// The computer, or what is wrong with it. `None` if no list in the text is named as a program.
pub(crate) fn find_named(text: &str) -> Option<Result<Input<Computer>, ParseError>> {
    if text.len() > MAX_WRAPPED_BYTES {
        return None;
    }
    let is_name = |word: &Range<usize>| {
        let word = text[word.clone()].to_lowercase();
        word.ends_with("program") || ["prog", "instructions"].contains(&word.as_str())
    };
    let mut lists = words(text).filter(is_name).filter_map(|name| list_after(text, name.end));
    let start = lists.next()?;
    Some(match lists.find(|&other| other != start).or_else(|| program_in_use(text, start)) {
        Some(second) => Err(twice(text, second, "a program")),
        None => read(text, start),
    })
}

/// The same, where the text has one list of digits with commas, and that has no name.
pub(crate) fn find_bare(text: &str) -> Option<Result<Input<Computer>, ParseError>> {
    if text.len() > MAX_WRAPPED_BYTES {
        return None;
    }
    let mut lists = text::runs(text).filter(|run| text[run.bytes.clone()].contains(','));
    let list = lists.next().filter(|list| list.width >= NUMBERS_IN_A_BARE_LIST)?;
    let before = text[..list.bytes.start].trim_end_matches([' ', '\t']);
    let starts_cleanly =
        before.chars().next_back().is_none_or(|c| is_quote(c) || "\n\r([{:=>".contains(c));
    if !starts_cleanly || lists.next().is_some() {
        return None;
    }
    Some(read(text, list.bytes.start).and_then(|input| {
        let Computer { a, program, .. } = &input.puzzle;
        let is_short_file = text::lines(text).nth(LINES_IN_A_SHORT_FILE).is_none();
        let is_expected = a.is_some() || is_short_file || shape::ends_with_jump(program.as_slice());
        if is_expected && shape::is_plausible(program.as_slice()) {
            return Ok(input);
        }
        let problem = "found no program for certain: this list may be anything";
        let cause = "if it is the program, put `Program:` before it";
        Err(text::error_at(text, list.bytes.start, problem).because(Some(cause)))
    }))
}

/// Whether the text gives any register a value.
pub(crate) fn has_registers(text: &str) -> bool {
    registers::assignments(text).is_ok_and(|found| !found.is_empty())
}

fn read(text: &str, start: usize) -> Result<Input<Computer>, ParseError> {
    let (program, end) = list_at(text, start)?;
    check_not_joined(text, start..end)?;
    let mut warnings = Vec::new();
    let registers = registers::find(text, program.as_slice(), start, &mut warnings)?;
    check_after(text, end, shape::ends_with_jump(program.as_slice()))?;
    let lines = text::lines_of(text, start..text[..end].trim_end().len());
    Ok(Found { program, lines, registers, is_wrapped: true }.into_input(warnings))
}

/// Where another program starts, with no name, if the one at `start` is a comment or an example.
fn program_in_use(text: &str, start: usize) -> Option<usize> {
    let named = text::runs(&text[start..]).next().filter(|_| text::sets_aside(&text[..start]))?;
    let end = start + named.bytes.end;
    let other = text::runs(text).find(|run| {
        let numbers = Vec::from_iter(text::digits(&text[run.bytes.clone()]));
        let is_program = shape::is_plausible(&numbers) && shape::ends_with_jump(&numbers);
        let is_long = run.is_list() && run.width > NUMBERS_IN_A_BARE_LIST;
        is_program && is_long && !text::digits(&text[start..end]).eq(numbers)
    })?;
    let from = if other.bytes.start > end { end } else { 0 };
    (!text::sets_aside(&text[from..other.bytes.start])).then_some(other.bytes.start)
}

/// Where the list starts that follows a name, if one does.
fn list_after(text: &str, from: usize) -> Option<usize> {
    let mut places = text[from..].char_indices().take(CHARACTERS_BEFORE_A_LIST);
    let (offset, _) = places.find(|&(offset, c)| {
        let (before, number) = text.split_at(from + offset);
        is_digit(c)
            && !before.ends_with(char::is_alphanumeric)
            // In `[u8; 6]` and `program[6]` the number is a size.
            && !(before.ends_with(['[', ' ']) && number.trim_start_matches(is_digit).starts_with(']'))
    })?;
    let (between, list) = text[from..].split_at(offset);
    let opening = between.trim_end().trim_end_matches(is_quote);
    let is_direct = between.chars().all(|c| is_decoration(c) || ":=,\n\r".contains(c));
    let is_literal = opening.ends_with(OPENING) && !opening.contains(['\n', '\r']);
    let after_first = list.trim_start_matches(is_digit).trim_start_matches(is_quote);
    let goes_on = after_first.starts_with(',')
        || after_first.trim_start_matches([' ', ';']).starts_with(is_digit);
    ((is_direct || is_literal) && goes_on).then_some(from + offset)
}

/// Reads a list, which may go on over lines inside brackets, and gives the byte at which it ends.
fn list_at(text: &str, start: usize) -> Result<(Numbers, usize), ParseError> {
    let is_bracketed = text[..start].trim_end().trim_end_matches(is_quote).ends_with(OPENING);
    let is_in_list = |c: char| is_digit(c) || " \t,".contains(c) || is_bracketed && c == '"';
    let mut numbers = Vec::new();
    let mut at = start;
    let (rest, ends_with_comma) = loop {
        let rest = text[at..].trim_start_matches(is_in_list);
        let part = &text[at..text.len() - rest.len()];
        read_list(TextLine { number: 1, text: part }, 0, &mut numbers)
            .map_err(|error| error.within(text, at))?;
        let ends_with_comma = part.trim_end().ends_with(',');
        let next = rest.trim_start();
        if !(is_bracketed || ends_with_comma) || !next.starts_with(is_digit) {
            break (rest, ends_with_comma);
        }
        at = text.len() - next.len();
    };

    let end = text.len() - rest.len();
    let is_closed = is_bracketed && rest.trim_start().starts_with(CLOSING);
    let is_left_open = is_bracketed && !text[..start].ends_with(is_quote) || ends_with_comma;
    if !is_closed && (is_left_open || breaks_off(text, end, shape::ends_with_jump(&numbers))) {
        let (line, offset) = text::line_at(text, end);
        return Err(line.unexpected(offset, "a number from 0 to 7, or the end of the list"));
    }
    Ok((non_empty(numbers)?, end))
}

/// Whether a list stops at a typo, or, unless it `is_whole`, at words or an ellipsis.
fn breaks_off(text: &str, end: usize, is_whole: bool) -> bool {
    let rest = &text[end..];
    let after_sign = rest.strip_prefix(|c| !text::is_line_end(c)).unwrap_or_default();
    let is_wrong_sign = after_sign.starts_with(is_digit)
        || after_sign.starts_with(',') && !rest.starts_with(is_quote);
    let is_letter = rest.starts_with(char::is_alphabetic) && !text::starts_with_prompt(rest);
    let is_ellipsis = rest.starts_with('…') || rest.starts_with("..");
    let is_remark = is_whole && text[..end].ends_with(' ');
    is_wrong_sign || is_letter && !is_remark || is_ellipsis && !is_whole
}

/// Refuses `head + [5, 4]`, `[0, 3] + tail` and `[0, 3] * 2`.
fn check_not_joined(text: &str, list: Range<usize>) -> Result<(), ParseError> {
    let before = text[..list.start].trim_end().strip_suffix(OPENING).unwrap_or_default().trim_end();
    let after =
        text[list.end..].trim_start().strip_prefix(']').unwrap_or_default().trim_start_matches(' ');
    if before.ends_with('+') || after.starts_with('+') || after.starts_with("* ") {
        let problem = "found a list that is joined to more, expected one list";
        return Err(text::error_at(text, list.start, problem));
    }
    Ok(())
}

/// Accounts for the digits on the rest of the list's line, and on the next line that is not blank.
fn check_after(text: &str, end: usize, is_whole: bool) -> Result<(), ParseError> {
    let is_closed = text[end..].trim_start().trim_start_matches(is_quote).starts_with(CLOSING);
    let own_line = text::span_around(text, end, text::is_line_end).end;
    // After a list that may be cut short, comments are looked past.
    let next_line = text::lines(&text[own_line..])
        .find(|line| is_whole || !text::without_comment(line.text).trim().is_empty());
    let rest_of_line = TextLine { number: 1, text: &text[end..own_line] };

    for line in [Some(rest_of_line), next_line].into_iter().flatten() {
        let code = text::without_comment(line.text);
        let Some(run) = text::runs(code).find(|run| {
            (run.width == 1 || run.is_list())
                && !code[..run.bytes.start].ends_with(char::is_alphabetic)
        }) else {
            continue;
        };
        let (before, digits) = (&code[..run.bytes.start], &code[run.bytes.clone()]);
        let is_adjacent = before.chars().all(|c| text::is_separator(c) || "'.\\[".contains(c));
        let joins_on = is_adjacent && !is_closed || before.contains('+') && run.is_list();
        let is_labelled =
            has_word(before, 1) && before.contains([':', '=']) || before.ends_with("> ");
        let is_code = line.number > 1 && has_word(before, 2) && !run.is_list();
        let completes = shape::ends_with_jump(&Vec::from_iter(text::digits(digits)));
        if joins_on || !is_whole && (completes || !(is_labelled || is_code)) {
            let error = line.error(before.len(), "found more numbers after the program");
            let cause = "write it as one list; if this is an answer, put a label or # before it";
            return Err(error.within(text, end).because(Some(cause)));
        }
    }
    Ok(())
}

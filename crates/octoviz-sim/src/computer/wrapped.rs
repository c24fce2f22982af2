//! Finds registers and a program among their wrapping: source code, markup, notes.
//!
//! The rule knows no language. A value is what follows its name, such as `Register A`, `a` or
//! `program`, and it must end cleanly. All else is wrapping, unless it looks like a mistyped
//! register or like more of the list. So a typo is refused, and never read as a shorter program.

use std::ops::Range;

use super::machine::{A, B, C};
use super::parse::{LINE_KINDS, non_empty, read_list, read_register};
use super::{Computer, Numbers, Register};
use crate::text::{self, Line, MAX_WRAPPED_BYTES, ParseError, is_quote};

/// How far after a name its value may start, past a type such as `: Vec<u8> = vec![`.
const REACH: usize = 48;
/// A list with no name passes for a program only if it has this many numbers.
const NUMBERS_IN_A_BARE_LIST: usize = 4;
/// What code writes after a long integer.
const INTEGER_SUFFIXES: [&str; 9] = ["ULL", "UL", "LL", "L", "n", "u64", "i64", "u128", "usize"];

/// The computer, or what is wrong with it. `None` if no list in the text is named as a program.
pub(crate) fn find_named(text: &str) -> Option<Result<Computer, ParseError>> {
    if text.len() > MAX_WRAPPED_BYTES {
        return None;
    }
    let is_name = |word: &Range<usize>| {
        let word = text[word.clone()].to_lowercase();
        word.ends_with("program") || ["prog", "instructions"].contains(&word.as_str())
    };
    let mut lists = words(text).filter(is_name).filter_map(|name| list_after(text, name.end));
    let start = lists.next()?;
    Some(match lists.find(|&other| other != start) {
        Some(second) => Err(twice(text, second, "a program")),
        None => computer(text, start),
    })
}

/// The same, where the text has one list of digits with commas, and that has no name.
pub(crate) fn find_bare(text: &str) -> Option<Result<Computer, ParseError>> {
    if text.len() > MAX_WRAPPED_BYTES {
        return None;
    }
    let mut lists = text::runs(text).filter(|run| text[run.bytes.clone()].contains(','));
    let list = lists.next().filter(|list| list.width >= NUMBERS_IN_A_BARE_LIST)?;
    let before = text[..list.bytes.start].trim_end_matches([' ', '\t']);
    let starts_cleanly =
        before.chars().next_back().is_none_or(|c| is_quote(c) || "\n\r([{:=>".contains(c));
    (starts_cleanly && lists.next().is_none()).then(|| computer(text, list.bytes.start))
}

fn computer(text: &str, program_start: usize) -> Result<Computer, ParseError> {
    let [a, b, c] = registers(text, program_start)?;
    let program = list_at(text, program_start)?;
    Ok(Computer { a, b: b.unwrap_or(0.into()), c: c.unwrap_or(0.into()), program })
}

fn registers(text: &str, program_start: usize) -> Result<[Option<Register>; 3], ParseError> {
    // Where the values start of those named in full, and of those named by a letter alone.
    let mut in_full = [const { Vec::new() }; 3];
    let mut by_letter = [const { Vec::new() }; 3];
    let mut words = words(text).peekable();
    while let Some(mut name) = words.next() {
        let word = text[name.clone()].to_lowercase();
        let is_register = word.starts_with("reg") || word.ends_with("ister");
        let is_letter_after = |next: &Range<usize>| {
            next.len() == 1 && text[name.end..next.start].chars().all(|c| " \t\u{a0}_".contains(c))
        };
        let mut spelling = word;
        if is_register && let Some(letter) = words.next_if(is_letter_after) {
            spelling += &text[letter.clone()].to_lowercase();
            name.end = letter.end;
        }
        let letter = spelling.strip_prefix("register").or(spelling.strip_prefix("reg"));
        let which = ["a", "b", "c"].iter().position(|&name| name == letter.unwrap_or(&spelling));
        let after = &text[name.end..];
        let is_assigned = after.trim_start_matches(is_decoration).starts_with([':', '=']);
        let sign_and_number = after.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '\n');
        let has_number = sign_and_number.starts_with(|c: char| c.is_ascii_digit());
        match which {
            Some(which) if is_register && (is_assigned || has_number) => {
                in_full[which].push(number_after(text, name.end));
            }
            Some(which) if is_assigned => {
                let start = number_after(text, name.end);
                if text[start..].starts_with(|c: char| c.is_ascii_digit() || c == '-') {
                    by_letter[which].push(start);
                }
            }
            None if is_register && has_number => {
                let found: String =
                    text[name.start..].lines().take(1).flat_map(str::chars).take(20).collect();
                let problem = format!("found {found:?}, expected {LINE_KINDS}");
                return Err(text::error_at(text, name.start, problem));
            }
            _ => {}
        }
    }
    if by_letter[B].is_empty() {
        // Under a program, a lone `A = 117440` is somebody's answer.
        by_letter[A].retain(|&start| start < program_start);
    }

    let mut registers = [None, None, None];
    for which in [A, B, C] {
        let starts = if in_full[which].is_empty() { &by_letter[which] } else { &in_full[which] };
        registers[which] = match starts[..] {
            [] => None,
            [start] => Some(register_at(text, start)?),
            [_, second, ..] => return Err(twice(text, second, "this register")),
        };
    }
    Ok(registers)
}

/// Where a register's value should start, after a name that ends at `from`.
fn number_after(text: &str, from: usize) -> usize {
    let skip = |from: usize| {
        let rest = text[from..].trim_start_matches(|c| is_decoration(c) || ":=,".contains(c));
        text.len() - rest.len()
    };
    let start = skip(from);
    let type_name = text[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == ' ');
    if text[start..].starts_with(char::is_alphabetic) && type_name.starts_with('=') {
        return skip(text.len() - type_name.len());
    }
    start
}

fn register_at(text: &str, start: usize) -> Result<Register, ParseError> {
    // A typo is taken in with the digits, so that it is reported: `7z9`, `1,234`, `72 9`.
    let mut end = start;
    let mut rest = text[start..].chars().peekable();
    while let Some(c) = rest.next() {
        let is_inside = !"\n\r".contains(c) && rest.peek().is_some_and(char::is_ascii_digit);
        if !c.is_alphanumeric() && !is_inside {
            break;
        }
        end += c.len_utf8();
    }
    if end == start {
        let (line, offset) = text::line_at(text, start);
        return Err(line.unexpected(offset, "a whole number in plain decimal digits"));
    }
    let literal = &text[start..end];
    let number = INTEGER_SUFFIXES.iter().find_map(|suffix| literal.strip_suffix(suffix));
    let digits = number.unwrap_or(literal).replace('_', "");
    if let Ok(register) = read_register(Line { number: 1, text: &digits }, 0) {
        return Ok(register);
    }
    read_register(Line { number: 1, text: &text[start..end] }, 0)
        .map_err(|error| error.within(text, start))
}

/// Where the list starts that follows a name, if one does.
fn list_after(text: &str, from: usize) -> Option<usize> {
    let mut lists = text[from..].char_indices().take(REACH).filter(|&(offset, c)| {
        c.is_ascii_digit() && !text[..from + offset].ends_with(char::is_alphanumeric)
    });
    let (offset, _) = lists.find(|&(offset, _)| {
        let after = text[from + offset..].trim_start_matches(|c: char| c.is_ascii_digit());
        let is_size = after.starts_with(']') && text[..from + offset].ends_with(['[', ' ']);
        !is_size
    })?;
    let (between, list) = text[from..].split_at(offset);
    let opening = between.trim_end().trim_end_matches(is_quote);
    let is_direct = between.chars().all(|c| is_decoration(c) || ":=,\n\r".contains(c));
    let is_literal = opening.ends_with(is_opening) && !opening.contains(['\n', '\r']);
    let after_first =
        list.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(is_quote);
    let goes_on = after_first.starts_with(',')
        || after_first
            .trim_start_matches([' ', ',', ';'])
            .starts_with(|c: char| c.is_ascii_digit());
    ((is_direct || is_literal) && goes_on).then_some(from + offset)
}

/// Reads a list, which may go on over lines inside brackets, and sees that it ends cleanly.
fn list_at(text: &str, start: usize) -> Result<Numbers, ParseError> {
    let is_bracketed = text[..start].trim_end().trim_end_matches(is_quote).ends_with(is_opening);
    let is_in_list = |c: char| c.is_ascii_digit() || " \t,".contains(c) || is_bracketed && c == '"';
    let mut numbers = Vec::new();
    let mut at = start;
    let (rest, ends_with_comma) = loop {
        let rest = text[at..].trim_start_matches(is_in_list);
        let part = &text[at..text.len() - rest.len()];
        read_list(Line { number: 1, text: part }, 0, &mut numbers)
            .map_err(|error| error.within(text, at))?;
        let ends_with_comma = part.trim_end().ends_with(',');
        let next = rest.trim_start();
        if !(is_bracketed || ends_with_comma) || !next.starts_with(|c: char| c.is_ascii_digit()) {
            break (rest, ends_with_comma);
        }
        at = text.len() - next.len();
    };

    let end = text.len() - rest.len();
    let (line, offset) = text::line_at(text, end);
    if is_bracketed && rest.trim_start().starts_with([']', '}', ')']) {
        return non_empty(numbers);
    }
    let is_string = text[..start].ends_with(is_quote);
    let after_mark = rest.strip_prefix(|c: char| !"\n\r".contains(c)).unwrap_or_default();
    let has_typo = rest.starts_with(char::is_alphabetic)
        && !text[..end].ends_with(' ')
        && !text::starts_with_prompt(rest)
        || after_mark
            .starts_with(|c: char| c.is_ascii_digit() || c == ',' && !rest.starts_with(is_quote));
    if is_bracketed && !is_string || ends_with_comma || has_typo {
        return Err(line.unexpected(offset, "a number from 0 to 7, or the end of the list"));
    }
    let next = rest.trim_start_matches(|c: char| {
        c.is_whitespace() || is_quote(c) && c != '`' || ",+\\".contains(c)
    });
    if next.bytes().take_while(u8::is_ascii_digit).count() == 1 {
        let problem = "found more numbers after the program";
        let cause = "if this is an answer, remove it or put a word or # before it";
        return Err(text::error_at(text, text.len() - next.len(), problem).because(Some(cause)));
    }
    non_empty(numbers)
}

fn twice(text: &str, at: usize, what: &str) -> ParseError {
    text::error_at(text, at, format!("found {what} again, expected it once"))
        .because(Some("are there two inputs in this file?"))
}

/// The runs of letters. The letter of an escape such as `\n` is no part of one.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut start = end + text[end..].find(|c: char| c.is_ascii_alphabetic())?;
        end =
            text.len() - text[start..].trim_start_matches(|c: char| c.is_ascii_alphabetic()).len();
        if text[..start].ends_with('\\') && text[start..].starts_with(['n', 'r', 't']) {
            start += 1;
        }
        Some(start..end)
    })
}

/// What may stand around a name or a value on its line: spaces, quotes, emphasis, a table's rules.
fn is_decoration(c: char) -> bool {
    is_quote(c) || " \t\u{a0}*|".contains(c)
}

fn is_opening(c: char) -> bool {
    "([{".contains(c)
}

//! Finds the registers among wrapping. A value follows its name, such as `Register A`, `reg_a` or
//! `a`, and it is one whole literal or it is refused.

use std::ops::Range;

use super::Register;
use super::machine::{A, B, C};
use super::parse::{LINE_KINDS, WHOLE_NUMBER, read_register};
use super::shape;
use crate::text::{self, ParseError, TextLine, is_digit, is_line_end, is_quote};

/// What code writes after a long integer.
const INTEGER_SUFFIXES: [&str; 9] = ["ULL", "UL", "LL", "L", "n", "u64", "i64", "u128", "usize"];
const LETTERS: [&str; 3] = ["a", "b", "c"];
/// How much of a line is searched for more of a value.
const BYTES_AFTER_A_VALUE: usize = 200;

/// A place where the text gives a register a value.
pub(super) struct Assignment {
    register: usize,
    /// `Register A` or `reg_a`, and not a letter alone.
    is_named_in_full: bool,
    /// Where the value starts.
    start: usize,
}

/// Each register that is given, with its line, for the `program` that starts at byte `at`.
pub(super) fn find(
    text: &str,
    program: &[u8],
    at: usize,
    warnings: &mut Vec<String>,
) -> Result<[Option<(Register, usize)>; 3], ParseError> {
    let (mut literals, others): (Vec<_>, Vec<_>) =
        assignments(text)?.into_iter().partition(|one| {
            one.is_named_in_full || text[one.start..].starts_with(|c| is_digit(c) || c == '-')
        });
    if !literals.iter().any(|one| one.register == B && !one.is_named_in_full) {
        // Under a program, a lone `A = 117440` is somebody's answer.
        literals.retain(|one| one.is_named_in_full || one.register != A || one.start < at);
    }

    let mut registers = [None, None, None];
    for register in [A, B, C] {
        let mut given = Vec::from_iter(literals.iter().filter(|one| one.register == register));
        if given.iter().any(|one| one.is_named_in_full) {
            given.retain(|one| one.is_named_in_full);
        }
        if let [_, second, ..] = given[..] {
            return Err(twice(text, second.start, "this register"));
        }
        let matters = register != A && shape::uses_start_of(register, program);
        let hidden = others.iter().find(|one| {
            one.register == register && (one.start < at || matters) && hides_number(text, one.start)
        });
        if let Some(one) = given.first().copied().or(hidden) {
            let (value, has_words_after) = literal_at(text, one.start, at)?;
            let line = text::line_at(text, one.start).0.number;
            if has_words_after {
                warnings.push(format!("the words after the register on line {line} are not read"));
            }
            if text::ends_in_comment(&text[..one.start]) && !text::ends_in_comment(&text[..at]) {
                warnings.push(format!("the register on line {line} is read from a comment"));
            }
            registers[register] = Some((value, line));
        }
    }
    Ok(registers)
}

/// Every place that assigns to a register. A name like `Register D` before a number is refused.
pub(super) fn assignments(text: &str) -> Result<Vec<Assignment>, ParseError> {
    let mut found = Vec::new();
    let mut words = words(text).peekable();
    while let Some(mut name) = words.next() {
        let mut spelling = text[name.clone()].to_lowercase();
        let is_named_in_full = spelling.starts_with("reg") || spelling.ends_with("ister");
        let is_letter_after = |next: &Range<usize>| {
            next.len() == 1 && text[name.end..next.start].chars().all(|c| " \t\u{a0}_".contains(c))
        };
        if is_named_in_full && let Some(letter) = words.next_if(is_letter_after) {
            spelling += &text[letter.clone()].to_lowercase();
            name.end = letter.end;
        }
        let letter = spelling.strip_prefix("register").or(spelling.strip_prefix("reg"));
        let sign = text[name.end..].trim_start_matches(is_decoration);
        let is_assigned = sign.starts_with([':', '=']) && !sign.starts_with("==");
        let value = sign.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '\n');
        let has_number = is_named_in_full && value.starts_with(is_digit);
        match LETTERS.iter().position(|&one| one == letter.unwrap_or(&spelling)) {
            Some(register) if is_assigned || has_number => {
                found.push(Assignment {
                    register,
                    is_named_in_full,
                    start: value_after(text, name.end),
                });
            }
            None if has_number => {
                let found: String =
                    text[name.start..].chars().take_while(|&c| !is_line_end(c)).take(20).collect();
                let problem = format!("found {found:?}, expected {LINE_KINDS}");
                return Err(text::error_at(text, name.start, problem));
            }
            _ => {}
        }
    }
    Ok(found)
}

/// Where a value starts, past any sign and type, after a name that ends at `from`.
fn value_after(text: &str, from: usize) -> usize {
    let skip = |from: usize| {
        let rest = text[from..].trim_start_matches(|c| is_decoration(c) || ":=,".contains(c));
        text.len() - rest.len()
    };
    let start = skip(from);
    let after_type = text[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == ' ');
    if text[start..].starts_with(char::is_alphabetic) && after_type.starts_with('=') {
        return skip(text.len() - after_type.len());
    }
    start
}

/// Whether a value is like `BigInt(5)`. A formula such as `a % 8` or `registers[1]` is the code
/// of a solution, and words after a colon are prose.
fn hides_number(text: &str, start: usize) -> bool {
    let value = rest_of_line(text, start).split([',', ';']).next().unwrap_or_default();
    let mut tokens = value.split(|c: char| !c.is_alphanumeric());
    let is_formula = tokens.clone().any(|token| LETTERS.contains(&token.to_lowercase().as_str()));
    let is_code =
        value.contains('(') || text[..start].trim_end().ends_with('=') || value.starts_with('>');
    let is_number = |token: &str| token.starts_with(is_digit) && text::digits(token).any(|d| d > 0);
    is_code && !is_formula && !value.contains('[') && tokens.any(is_number)
}

/// Reads the literal at `start`, and says whether words follow it. It is refused if it seems to go
/// on, as in `7,290`, `8 ** 15` or `8.pow(n)`, or with digits on the next line.
fn literal_at(text: &str, start: usize, program: usize) -> Result<(Register, bool), ParseError> {
    let rest = text[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let end = text.len() - rest.len();
    let literal = &text[start..end];
    let (tail, ends_in_name) = tail(if end <= program { &text[..program] } else { text }, end);
    // Markdown closes bold text with stars.
    let operand = tail.strip_prefix("** ").unwrap_or(tail).trim_start();
    let has_words = operand.contains(char::is_alphabetic) && !ends_in_name;
    let is_arithmetic =
        operand.starts_with(|c| "+-*/%^<>&×".contains(c)) && (has_words || operand.contains('('));
    let is_call = tail.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic));

    let below = text.len() - rest.trim_start().len();
    let has_line_numbers = text::line_at(text, end).0.text.trim_start().starts_with(is_digit);
    let goes_on_below =
        text[below..].starts_with(is_digit) && below != program && !has_line_numbers;

    if literal.is_empty() || tail.contains(is_digit) || is_arithmetic || is_call || goes_on_below {
        let (line, offset) = text::line_at(text, if literal.is_empty() { start } else { below });
        let is_worked = operand.starts_with(|c| "+*^<(".contains(c)) || is_call;
        let cause = is_worked.then_some("work the value out, and write it as one number");
        return Err(line.unexpected(offset, WHOLE_NUMBER).because(cause));
    }
    let number = INTEGER_SUFFIXES.iter().find_map(|suffix| literal.strip_suffix(suffix));
    let read = |text: &str| read_register(TextLine { number: 1, text }, 0);
    let value = read(&number.unwrap_or(literal).replace('_', ""))
        .or_else(|_| read(literal).map_err(|error| error.within(text, start)))?;
    Ok((value, has_words))
}

/// What follows a literal that ends at `end`, up to a comment, punctuation, a tag or the next name.
/// Also whether its last word is a name, as `b` is in `a=1 b=2`.
fn tail(text: &str, end: usize) -> (&str, bool) {
    let line = rest_of_line(text, end);
    for (offset, c) in line.char_indices() {
        let (before, from) = line.split_at(offset);
        let after = &from[c.len_utf8()..];
        let starts_with = |signs: &[&str]| signs.iter().any(|s| from.to_lowercase().starts_with(s));
        let is_end = match c {
            ',' => !after.trim_start().starts_with(is_digit),
            '(' => before == " ",
            // In Python, `729 // 8` divides.
            '/' if after.starts_with('/') => after[1..].trim().parse::<u64>().is_err(),
            '<' if after.starts_with(char::is_alphabetic) => !before.ends_with('<'),
            _ if is_quote(c) || ";)]}\\:=".contains(c) => {
                offset > 0 || !after.starts_with(is_digit)
            }
            _ => starts_with(&["/*", "--", " #", "</", "&#", "^m", "reg", "prog"]),
        };
        if is_end {
            return (before, ":=".contains(c));
        }
    }
    (line, false)
}

fn rest_of_line(text: &str, from: usize) -> &str {
    let rest = &text[from..text.floor_char_boundary(from + BYTES_AFTER_A_VALUE)];
    rest.split(is_line_end).next().unwrap_or_default()
}

pub(super) fn twice(text: &str, at: usize, what: &str) -> ParseError {
    text::error_at(text, at, format!("found {what} again, expected it once"))
        .because(Some("are there two inputs in this file?"))
}

/// The runs of letters. The letter of an escape such as `\n` is no part of one.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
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
pub(super) fn is_decoration(c: char) -> bool {
    is_quote(c) || " \t\u{a0}*|".contains(c)
}

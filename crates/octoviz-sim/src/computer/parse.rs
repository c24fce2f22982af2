//! Reads registers and a program, each on its line, with nothing else but a title.

use std::str::FromStr;

use num_bigint::BigUint;

use super::shape::{self, Found};
use super::{Computer, Numbers, Register};
use crate::Input;
use crate::text::{self, ParseError, TextLine, is_separator};

/// The most decimal digits in a register.
const MAX_DIGITS: usize = 10_000;
const MAX_NUMBERS: usize = Numbers::MAX_LENGTH;
pub(super) const LINE_KINDS: &str = "a line such as `Register A: 729` or `Program: 0,1,5,4`";
pub(super) const WHOLE_NUMBER: &str =
    "a whole number in plain decimal digits, or in octal after 0o";

#[derive(Clone, Copy, PartialEq)]
enum LineLabel {
    Register(usize),
    Program,
}

impl FromStr for Numbers {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut numbers = Vec::new();
        for line in text::lines(text) {
            let label = label(line).filter(|&(label, _)| label == LineLabel::Program);
            read_list(line, label.map_or(0, |(_, offset)| offset), &mut numbers)?;
        }
        non_empty(numbers)
    }
}

impl FromStr for Register {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let (digits, radix) = match text.strip_prefix("0o") {
            Some(digits) => (digits, 8),
            None => (text, 10),
        };
        if digits.len() > MAX_DIGITS {
            let problem = format!("the register is past the limit of {MAX_DIGITS} digits");
            return Err(ParseError::whole(problem));
        }
        match BigUint::parse_bytes(digits.as_bytes(), radix) {
            Some(value) => Ok(Self(value)),
            None => Err(ParseError::whole(
                "expected a whole number, in decimal such as 729 or in octal such as 0o1331",
            )),
        }
    }
}

/// Whether the text has the `Program:` or `Register A:` lines of this puzzle.
pub(crate) fn has_labels(text: &str) -> bool {
    text::lines(text).any(|line| label(line).is_some())
}

/// Whether a line holds only digits, separators and brackets.
pub(crate) fn is_list(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || is_list_separator(c))
}

fn is_list_separator(c: char) -> bool {
    is_separator(c) || matches!(c, '[' | ']')
}

pub(crate) fn plain(text: &str) -> Result<Input<Computer>, ParseError> {
    let mut registers = [None, None, None];
    let mut program: Option<Vec<u8>> = None;
    // A list goes on in the next line after its label, a bracket or a comma.
    let mut goes_on = false;
    let mut program_lines = (0, 0);
    for line in text::lines(text).skip_while(|&line| is_title(line)) {
        let twice = |what| {
            line.error(line.start(), format!("found {what} again, expected it once"))
                .because(has_labels(text).then_some("are there two inputs in this file?"))
        };
        match label(line) {
            Some((LineLabel::Register(which), _)) if registers[which].is_some() => {
                return Err(twice("this register"));
            }
            Some((LineLabel::Register(which), offset)) => {
                registers[which] = Some((read_register(line, offset)?, line.number))
            }
            None if line.text[line.start()..].starts_with(char::is_alphabetic) => {
                let found: String = line.text[line.start()..].trim_end().chars().take(20).collect();
                return Err(
                    line.error(line.start(), format!("found {found:?}, expected {LINE_KINDS}"))
                );
            }
            None if goes_on || line.text.trim() == "]" => {
                program_lines.1 = line.number;
                read_list(line, 0, program.get_or_insert_default())?
            }
            _ if program.is_some() => return Err(twice("a program")),
            found => {
                program_lines = (line.number, line.number);
                read_list(line, found.map_or(0, |(_, offset)| offset), program.insert(Vec::new()))?
            }
        }
        goes_on = program
            .as_ref()
            .is_some_and(|numbers| numbers.is_empty() || line.text.trim_end().ends_with(','));
    }
    let problem = match text::lines(text).next() {
        Some(_) => "found no program, expected a line such as `Program: 0,1,5,4`",
        None => "the input is empty: expected registers and a program",
    };
    let program = non_empty(program.ok_or_else(|| ParseError::whole(problem))?)?;
    let lines = text::name_lines(program_lines.0, program_lines.1);
    let trails_off = goes_on && !shape::ends_with_jump(program.as_slice());
    let is_wrapped = trails_off || text::lines(text).next().is_some_and(is_title);
    Ok(Found { program, lines, registers, is_wrapped }.into_input(Vec::new()))
}

/// Words above the input. A line like `B: 5` or `regB = f(5)` may be a register, and one with a list
/// or with mostly digits may be more of the program: neither is passed over here.
fn is_title(line: TextLine) -> bool {
    let digits = text::digits(line.text).count();
    let letters = line.text.chars().filter(|&c| !is_list_separator(c)).count() - digits;
    let lower = line.text.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    let names_register =
        words.any(|word| matches!(word, "a" | "b" | "c") || word.starts_with("reg"));
    let has_value = digits > 0 && names_register || text::runs(line.text).any(|run| run.is_list());
    label(line).is_none() && !has_value && letters >= 2 && letters * 3 > digits
}

/// A line's label, and the offset of what follows it.
fn label(line: TextLine) -> Option<(LineLabel, usize)> {
    fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let text = text.trim_start_matches(is_separator);
        text.get(..word.len())?.eq_ignore_ascii_case(word).then(|| &text[word.len()..])
    }
    let register = |(which, name)| {
        Some((LineLabel::Register(which), after(after(line.text, "register")?, name)?))
    };
    let program = after(line.text, "program").map(|rest| (LineLabel::Program, rest));
    let (label, rest) =
        program.or_else(|| ["a", "b", "c"].into_iter().enumerate().find_map(register))?;
    let value = after(rest, ":").or(after(rest, "=")).or(is_list(rest).then_some(rest))?;
    Some((label, line.text.len() - value.len()))
}

pub(super) fn read_register(line: TextLine, offset: usize) -> Result<Register, ParseError> {
    let value = line.text[offset..].trim_start_matches(is_separator);
    let start = line.text.len() - value.len();
    let value = value.trim_end_matches(is_separator);
    let (digits, radix) = value.strip_prefix("0o").map_or((value, 10), |digits| (digits, 8));
    if let Some(fault) =
        digits.find(|c: char| !c.is_digit(radix)).or(digits.is_empty().then_some(0))
    {
        return Err(line.unexpected(start + value.len() - digits.len() + fault, WHOLE_NUMBER));
    }
    value.parse().map_err(|error: ParseError| line.error(start, error.to_string()))
}

pub(super) fn read_list(
    line: TextLine,
    offset: usize,
    numbers: &mut Vec<u8>,
) -> Result<(), ParseError> {
    let mut rest = &line.text[offset..];
    loop {
        let next = rest.trim_start_matches(is_list_separator);
        let (gap, at) = (&rest[..rest.len() - next.len()], line.text.len() - next.len());
        if next.is_empty() {
            return Ok(());
        }
        let (number, after) =
            next.split_at(next.find(|c: char| !c.is_ascii_digit()).unwrap_or(next.len()));
        match number.parse() {
            _ if number.is_empty() => return Err(line.unexpected(at, "a number from 0 to 7")),
            _ if !numbers.is_empty() && gap.matches(',').count() > 1 => {
                return Err(line.error(
                    at,
                    "found two commas before this number, expected a number between them",
                ));
            }
            _ if numbers.len() == MAX_NUMBERS => {
                return Err(
                    line.error(at, format!("the list is past the limit of {MAX_NUMBERS} numbers"))
                );
            }
            Ok(value @ 0..=7) if number.len() == 1 => numbers.push(value),
            _ => {
                return Err(
                    line.error(at, format!("found {number:.20}, expected a number from 0 to 7"))
                );
            }
        }
        rest = after;
    }
}

pub(super) fn non_empty(numbers: Vec<u8>) -> Result<Numbers, ParseError> {
    if numbers.is_empty() {
        return Err(ParseError::whole(
            "the list is empty: expected numbers from 0 to 7, such as 0,1,5,4",
        ));
    }
    Ok(Numbers(numbers))
}

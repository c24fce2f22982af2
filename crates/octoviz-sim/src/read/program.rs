//! Reads a program, from the labels `Register A:` (or B, or C) and `Program:`, or from a *bare* (unlabelled) list.
//!
//! A label may be anywhere outside a comment, and must be followed by its value alone. Other lines are notes.

use std::iter::{self, Peekable};
use std::str::FromStr;

use num_bigint::BigUint;

use super::line::{Line, alphanumeric_words, digits, is_digit, is_number, is_space, lines, words};
use super::{ParseError, grid};
use crate::computer::{Computer, Numbers, Register};

const REGISTER_NAMES: [&str; 3] = ["A", "B", "C"];
const MAX_REGISTER_DIGITS: usize = 10_000;
const ONLY_THE_VALUE: &str = "write only the value after a label, as in `Register A: 729` and \
    `Program: 0,1,5,4`: source code and HTML are not read";

#[derive(Clone, Copy, PartialEq)]
enum Label {
    /// An index into [`REGISTER_NAMES`].
    Register(usize),
    Program,
}

pub fn has_label(text: &str) -> bool {
    lines(text).any(|line| !fields(line).is_empty())
}

pub fn read_labelled(text: &str) -> Result<Computer, ParseError> {
    let mut registers = [None, None, None];
    let mut program = None;
    let mut rest =
        lines(text).filter(|line| line.content.contains(char::is_alphanumeric)).peekable();
    while let Some(line) = rest.next() {
        for (label, value) in fields(line) {
            // `Program:` is only a heading, unless a list follows on this line or the next.
            let is_heading = words(value).count() == 0 && !rest.peek().is_some_and(is_list);
            let is_repeated = match label {
                Label::Register(index) => {
                    registers[index].replace(read_register(line, value, rest.peek())?).is_some()
                }
                Label::Program if is_heading => false,
                Label::Program => program.replace(read_list(line, value, &mut rest)?).is_some(),
            };
            if is_repeated {
                let message =
                    "found this label a second time; keep one, or put `#` before the other";
                return Err(line.error(message));
            }
        }
    }
    let missing = ParseError::new("found no program; add a line such as `Program: 0,1,5,4`");
    assemble(text, program.ok_or(missing)?, registers)
}

/// The list, if the text is one line of separated digits with only titles around it.
pub fn bare_list(text: &str) -> Option<Line<'_>> {
    let mut others = lines(text).filter(|line| !line.is_title(usize::MAX));
    let (line, None) = (others.next()?, others.next()) else { return None };
    let is_separated = words(line.content).nth(1).is_some();
    let is_nested = text.matches(['[', '{']).count() > 1;
    let is_grid = is_nested || grid::is_flat_square(digits(line.content).count());
    (is_list(&line) && is_separated && !is_grid).then_some(line)
}

pub fn read_bare(text: &str, list: Line) -> Result<Computer, ParseError> {
    assemble(
        text,
        read_list(list, list.content, &mut iter::empty().peekable())?,
        [None, None, None],
    )
}

/// Builds the computer. A missing B or C is 0, unless another line may hold it under a wrong label.
fn assemble(
    text: &str,
    program: Numbers,
    registers: [Option<Register>; 3],
) -> Result<Computer, ParseError> {
    let is_note = |line: &Line| {
        let is_part_of_list = is_list(line) && words(line.content).all(is_number);
        line.text.contains(is_digit) && !is_part_of_list && fields(*line).is_empty()
    };
    let mut computer = Computer::from(program);
    for (index, register) in registers.into_iter().enumerate() {
        let name = REGISTER_NAMES[index];
        let is_needed = name != "A" && computer.program().reads_initial_value(index);
        let may_give_it = |line: &Line| is_needed || gives_number_for(line.content, name);
        if let Some(value) = register {
            let set = [Computer::with_a, Computer::with_b, Computer::with_c][index];
            computer = set(computer, value);
        } else if let Some(line) = lines(text).filter(is_note).find(may_give_it) {
            return Err(line.error(&format!(
                "found no `Register {name}:` label, and this line may hold its value; \
                 give each register a line such as `Register B: 0`"
            )));
        }
    }
    Ok(computer)
}

/// Whether a number follows the register's name, as in `b = 5`, `regB(5)` or `Regster B: 5`.
fn gives_number_for(text: &str, register: &str) -> bool {
    let words = alphanumeric_words(text);
    words.clone().zip(words.skip(1)).any(|(word, next)| {
        let prefix = strip_word(word, register).map(str::to_lowercase);
        matches!(prefix.as_deref(), Some("" | "reg" | "register")) && next.starts_with(is_digit)
    })
}

/// The labels on a line, each with the text from its colon to the next label. There are several
/// if a chat or an email has joined the lines.
fn fields(line: Line<'_>) -> Vec<(Label, &str)> {
    // The `**` that closes Markdown's bold may be on either side of the colon.
    let is_padding = |c| is_space(c) || c == '*';
    let mut fields = Vec::new();
    let mut end = line.content.len();
    for (colon, _) in line.content.rmatch_indices(':') {
        let start = line.content[..colon].trim_end_matches(is_padding);
        let Some((label, before)) = label_ending(start) else { continue };
        let value = line.content[colon + 1..end].trim_matches(is_padding);
        // "Here is my program:" is prose. `Program:` with no value is a label only if alone on its line.
        let is_alone = words(value).count() == 0 && !before.contains(char::is_alphanumeric);
        if label != Label::Program || value.contains(is_digit) || is_alone {
            fields.push((label, value));
            end = before.len();
        }
    }
    fields.reverse();
    fields
}

/// If a text ends in a label, returns the label and the text before it.
fn label_ending(text: &str) -> Option<(Label, &str)> {
    let register = |(index, name)| {
        let before = strip_word(strip_word(text, name)?.trim_end_matches(is_space), "register")?;
        Some((Label::Register(index), before))
    };
    let program = strip_word(text, "program").map(|before| (Label::Program, before));
    let found = program.or_else(|| REGISTER_NAMES.into_iter().enumerate().find_map(register));
    found.filter(|(_, before)| !before.ends_with(|c: char| c.is_alphabetic() || c == '_'))
}

/// Like `strip_suffix`, in any letter case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (before, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
    end.eq_ignore_ascii_case(word).then_some(before)
}

fn read_register(line: Line, value: &str, next: Option<&Line>) -> Result<Register, ParseError> {
    let number = words(value).next().unwrap_or(value);
    let refuse = |part, cause: String| line.error_at(part, &format!("{cause}; {ONLY_THE_VALUE}"));
    let register = Register::from_str(number).map_err(|error| refuse(number, error.to_string()))?;
    if let Some(extra) = words(value).nth(1) {
        return Err(refuse(extra, format!("found `{extra:.20}` after the register's number")));
    }
    if let Some(next) = next.filter(|next| words(next.content).all(is_number)) {
        return Err(
            next.error("found a bare number under a register; join the lines, or remove it")
        );
    }
    Ok(register)
}

/// Whether a line starts with a single digit, as a list or its continuation does.
fn is_list(line: &Line) -> bool {
    words(line.content).next().is_some_and(|word| word.len() == 1 && is_number(word))
}

/// Reads a program that starts in `part` of `line`, and may continue in the `rest` of the lines.
fn read_list<'a>(
    mut line: Line<'a>,
    mut part: &'a str,
    rest: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<Numbers, ParseError> {
    let mut numbers = Vec::new();
    let is_open = loop {
        read_numbers(line, part, &mut numbers)?;
        let has_comma = part.strip_suffix(',').is_some_and(|it| it.trim_end().ends_with(is_digit));
        let is_open = has_comma || part.rfind(['[', '(', '{']) > part.rfind([']', ')', '}']);
        // Numbers that follow `jnz 0` and a blank line are a note, not more of the program.
        let has_ended = numbers.ends_with(&[3, 0]) && !is_open;
        let is_note = |next: &Line| !is_list(next) || has_ended && next.number > line.number + 1;
        let Some(next) = rest.next_if(|next| !is_note(next)) else { break is_open };
        if !numbers.is_empty() && !is_open {
            return Err(next.error(
                "found numbers under the program; end the line above with a comma if they are more \
                 of it, or put `#` before an answer",
            ));
        }
        (line, part) = (next, next.content);
    };
    let cause = match numbers[..] {
        _ if numbers.len() % 2 == 1 => "the last opcode has no operand",
        // Every puzzle input ends in a jump, so a comma after a jump is no sign of truncation.
        [.., opcode, _] if is_open && opcode != 3 => "the list ends in a comma or an open bracket",
        _ => return Numbers::new(numbers).map_err(ParseError::new),
    };
    let message = format!("{cause}; the program seems to be cut short: copy it again");
    Err(line.error_at(&part[part.len()..], &message))
}

/// Appends the numbers in `part`, which is a slice of `line`.
fn read_numbers(line: Line, part: &str, numbers: &mut Vec<u8>) -> Result<(), ParseError> {
    // Empty cells at either end are a spreadsheet's padding.
    let part = part.trim_matches(|c| is_space(c) || c == ',');
    for cell in part.split(',') {
        if cell.chars().all(is_space) && !part.is_empty() {
            return Err(line.error_at(cell, "found two commas with no number between them"));
        }
        for word in words(cell) {
            let &[digit @ b'0'..=b'7'] = word.as_bytes() else {
                let cause = format!("found `{word:.20}`, expected a number from 0 to 7");
                let advice = if is_number(word) { "correct it" } else { ONLY_THE_VALUE };
                return Err(line.error_at(word, &format!("{cause}; {advice}")));
            };
            if numbers.len() == Numbers::MAX_LENGTH {
                let problem = format!("the list is past the limit of {} numbers", numbers.len());
                return Err(line.error_at(word, &problem));
            }
            numbers.push(digit - b'0');
        }
    }
    Ok(())
}

impl FromStr for Numbers {
    type Err = ParseError;

    /// The label `Program:` may be pasted along with the list.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut numbers = Vec::new();
        for line in lines(text) {
            let list = match fields(line)[..] {
                [(Label::Program, value)] => value,
                _ => line.content,
            };
            read_numbers(line, list, &mut numbers)?;
        }
        Self::new(numbers).map_err(ParseError::new)
    }
}

impl FromStr for Register {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let (digits, radix) = text.strip_prefix("0o").map_or((text, 10), |digits| (digits, 8));
        if digits.len() > MAX_REGISTER_DIGITS {
            let problem = format!("the register is past the limit of {MAX_REGISTER_DIGITS} digits");
            return Err(ParseError::new(problem));
        }
        let expected = "expected a whole number, in decimal such as 729 or in octal such as 0o1331";
        BigUint::parse_bytes(digits.as_bytes(), radix).map(Self).ok_or(ParseError::new(expected))
    }
}

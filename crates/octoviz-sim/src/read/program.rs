//! Reads a program: the puzzle's own labels, wherever they stand outside a comment, or one bare list.
//!
//! After a label comes its value and nothing else. Other lines are notes.

use std::str::FromStr;

use num_bigint::BigUint;

use super::line::{Line, digits, is_digit, is_number, is_space, lines, words};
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

/// A label's value: the text from its colon to the next label or the end of the line.
struct Field<'a> {
    label: Label,
    value: &'a str,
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
        for Field { label, value } in fields(line) {
            let is_repeated = match label {
                Label::Register(index) => {
                    registers[index].replace(read_register(line, value, rest.peek())?).is_some()
                }
                // With no list on the next line either, this is a heading.
                Label::Program
                    if words(value).count() == 0 && !rest.peek().is_some_and(is_list) =>
                {
                    false
                }
                Label::Program => {
                    let mut list = List::new(line, value)?;
                    while let Some(next) = rest.next_if(|next| list.may_go_on_in(next)) {
                        list.continue_on(next)?;
                    }
                    program.replace(list.into_program()?).is_some()
                }
            };
            if is_repeated {
                let advice =
                    "if the file has two inputs, keep one, or put `#` before the other's lines";
                return Err(line.error("found this label a second time").with_advice(advice));
            }
        }
    }
    let program = program.ok_or_else(|| {
        ParseError::new("found no program").with_advice("add a line such as `Program: 0,1,5,4`")
    })?;
    assemble(text, program, registers)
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
    assemble(text, List::new(list, list.content)?.into_program()?, [None, None, None])
}

/// Takes a missing B or C as 0, unless a note in the text may be giving it under a wrong label.
fn assemble(
    text: &str,
    program: Numbers,
    registers: [Option<Register>; 3],
) -> Result<Computer, ParseError> {
    let is_note = |line: &Line| {
        let is_part_of_list = is_list(line) && words(line.content).all(is_number);
        line.text.contains(is_digit) && !is_part_of_list && fields(*line).is_empty()
    };
    for (index, name) in REGISTER_NAMES.into_iter().enumerate() {
        if registers[index].is_some() {
            continue;
        }
        let matters = name != "A" && program.reads_initial_value(index);
        let may_give_it = |line: &Line| matters || gives_number_for(line.content, name);
        if let Some(line) = lines(text).filter(is_note).find(may_give_it) {
            let problem =
                format!("found no `Register {name}:` label, and this line may hold its value");
            return Err(line
                .error(problem)
                .with_advice("give each register a line such as `Register B: 0`"));
        }
    }
    let [a, b, c] = registers;
    let computer =
        Computer::from(program).with_b(b.unwrap_or(0.into())).with_c(c.unwrap_or(0.into()));
    Ok(match a {
        Some(a) => computer.with_a(a),
        None => computer,
    })
}

/// Whether a number follows the register's name, as in `b = 5`, `regB(5)` or `Regster B: 5`.
fn gives_number_for(text: &str, register: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.clone().zip(words.skip(1)).any(|(word, next)| {
        let prefix = strip_word(word, register).map(str::to_lowercase);
        matches!(prefix.as_deref(), Some("" | "reg" | "register")) && next.starts_with(is_digit)
    })
}

/// The labels on a line. There are several where a chat or an email has joined the lines.
fn fields(line: Line<'_>) -> Vec<Field<'_>> {
    // Markdown's bold may end on either side of the colon.
    let is_padding = |c| is_space(c) || c == '*';
    let mut fields = Vec::new();
    let mut end = line.content.len();
    for (colon, _) in line.content.rmatch_indices(':') {
        let Some((label, before)) =
            label_ending(line.content[..colon].trim_end_matches(is_padding))
        else {
            continue;
        };
        let value = line.content[colon + 1..end].trim_matches(is_padding);
        // "Here is my program:" is prose. Only at the start of a line may its list come on the next.
        let is_alone = words(value).count() == 0 && !before.contains(char::is_alphanumeric);
        if label != Label::Program || value.contains(is_digit) || is_alone {
            fields.push(Field { label, value });
            end = before.len();
        }
    }
    fields.reverse();
    fields
}

/// The label with which a text ends, and what comes before it.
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
    let register = number.parse().map_err(|error: ParseError| {
        line.error_at(number, error.to_string()).with_advice(ONLY_THE_VALUE)
    })?;
    if let Some(extra) = words(value).nth(1) {
        let problem = format!("found `{extra:.20}` after the register's number");
        return Err(line.error_at(extra, problem).with_advice(ONLY_THE_VALUE));
    }
    match next {
        Some(next) if words(next.content).all(is_number) => Err(next
            .error("found a bare number under a register")
            .with_advice("join it to the line above, or remove it")),
        _ => Ok(register),
    }
}

/// Whether a line starts with a single digit, as a list or its continuation does.
fn is_list(line: &Line) -> bool {
    words(line.content).next().is_some_and(|word| word.len() == 1 && is_number(word))
}

/// A list of numbers that is being read, and may go on in the next line.
struct List<'a> {
    numbers: Vec<u8>,
    /// The latest line, and the part of it that was read.
    line: Line<'a>,
    part: &'a str,
}

impl<'a> List<'a> {
    fn new(line: Line<'a>, part: &'a str) -> Result<Self, ParseError> {
        let mut numbers = Vec::new();
        read_numbers(line, part, &mut numbers)?;
        Ok(Self { numbers, line, part })
    }

    /// Whether it ends in a comma, or in a bracket that is still open.
    fn is_unfinished(&self) -> bool {
        let ends_in_comma =
            self.part.strip_suffix(',').is_some_and(|p| p.trim_end().ends_with(is_digit));
        ends_in_comma || self.part.rfind(['[', '(', '{']) > self.part.rfind([']', ')', '}'])
    }

    /// Whether a line may be more of the list. After `jnz 0` and a blank line, it is only a note.
    fn may_go_on_in(&self, next: &Line) -> bool {
        let has_ended = self.numbers.ends_with(&[3, 0]) && !self.is_unfinished();
        is_list(next) && !(has_ended && next.number > self.line.number + 1)
    }

    fn continue_on(&mut self, line: Line<'a>) -> Result<(), ParseError> {
        if !self.numbers.is_empty() && !self.is_unfinished() {
            return Err(line.error("found numbers under the program").with_advice(
                "end the line above with a comma if they are more of it, or put `#` before an answer",
            ));
        }
        (self.line, self.part) = (line, line.content);
        read_numbers(line, line.content, &mut self.numbers)
    }

    fn into_program(self) -> Result<Numbers, ParseError> {
        // Every input of the puzzle ends in a jump, so a trailing comma after one is harmless.
        let ends_in_jump = matches!(self.numbers[..], [.., 3, _]);
        let problem = if self.numbers.len() % 2 == 1 {
            "the last opcode has no operand"
        } else if self.is_unfinished() && !ends_in_jump {
            "the list ends in a comma or an open bracket"
        } else {
            return Ok(Numbers::new(self.numbers).expect("each number was checked"));
        };
        let error = self.line.error_at(&self.part[self.part.len()..], problem);
        Err(error.with_advice("the program seems to be cut short: copy it again"))
    }
}

/// Appends the numbers in `part`, which is a slice of `line`.
fn read_numbers(line: Line, part: &str, numbers: &mut Vec<u8>) -> Result<(), ParseError> {
    // Empty cells at either end are a spreadsheet's padding.
    let part = part.trim_matches(|c| is_space(c) || c == ',');
    for cell in part.split(',') {
        if cell.chars().all(is_space) && !part.is_empty() {
            let problem = "found two commas with no number between them";
            return Err(line.error_at(cell, problem).with_advice("restore it, or remove a comma"));
        }
        for word in words(cell) {
            let &[digit @ b'0'..=b'7'] = word.as_bytes() else {
                let problem = format!("found `{word:.20}`, expected a number from 0 to 7");
                let error = line.error_at(word, problem);
                return Err(if is_number(word) {
                    error
                } else {
                    error.with_advice(ONLY_THE_VALUE)
                });
            };
            if numbers.len() == Numbers::MAX_LENGTH {
                let problem = format!("the list is past the limit of {} numbers", numbers.len());
                return Err(line.error_at(word, problem));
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
                [Field { label: Label::Program, value }] => value,
                _ => line.content,
            };
            read_numbers(line, list, &mut numbers)?;
        }
        Self::new(numbers).map_err(|error| ParseError::new(error.to_string()))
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
        BigUint::parse_bytes(digits.as_bytes(), radix).map(Self).ok_or_else(|| {
            ParseError::new(
                "expected a whole number, in decimal such as 729 or in octal such as 0o1331",
            )
        })
    }
}

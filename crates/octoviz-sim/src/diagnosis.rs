//! Names the likely cause when a text is not the puzzle that it was read as.

use crate::Input;
use crate::cavern::Cavern;
use crate::computer::{parse, shape, wrapped};
use crate::text::{self, DigitRun, MAX_WRAPPED_BYTES, ParseError, is_digit};

const MNEMONICS: [&str; 8] = ["adv", "bxl", "bst", "jnz", "bxc", "out", "bdv", "cdv"];
/// The side of the puzzle's smallest example.
const SMALLEST_SIDE: usize = 5;
/// The longest stretch of tags that is recognised inside a row.
const BYTES_OF_TAGS: usize = 100;

/// The best account of why a text is no grid.
pub(crate) fn of_a_grid(text: &str, error: ParseError) -> ParseError {
    let other_day = "this looks like a Day 17 program, and a Day 11 grid is needed";
    let error = error.because(parse::has_labels(text).then_some(other_day));
    unsupported_form(text).unwrap_or_else(|| error.because(stray_file(text)))
}

/// The best account of why a text is no program.
pub(crate) fn of_a_program(text: &str, error: ParseError) -> ParseError {
    let lists = text::lines(text).filter(|line| parse::is_list(line.text));
    let is_grid = !parse::has_labels(text) && lists.count() > 1;
    let other_day = "this looks like a Day 11 grid, and a Day 17 program is needed";
    let error = error.because(is_grid.then_some(other_day));
    unsupported_form(text).unwrap_or_else(|| error.because(stray_file(text)))
}

/// A program with an instruction or two to a line is also a grid. Alone in its file it is read as
/// one, with a warning. Among wrapping, with registers or a last jump, it is refused.
pub(crate) fn program_in_rows(
    text: &str,
    mut input: Input<Cavern>,
) -> Result<Input<Cavern>, ParseError> {
    let (numbers, columns) = (input.puzzle.energies(), input.puzzle.columns());
    let has_jump = shape::ends_with_jump(numbers);
    if input.puzzle.rows() < 2 || !shape::is_plausible(numbers) || !(has_jump || columns == 2) {
        return Ok(input);
    }
    let Some(row) = text::runs(text).find(|run| run.width == columns && run.is_list()) else {
        return Ok(input);
    };
    let advice = "if this is a Day 17 program, write it as one list, such as `Program: 0,1,5,4`";
    if input.note.is_some() && (has_jump || wrapped::has_registers(text)) {
        let problem = "found rows that read as instructions";
        return Err(text::error_at(text, row.bytes.start, problem).because(Some(advice)));
    }
    input.warnings.push(format!("this is read as a grid; {advice}"));
    Ok(input)
}

/// Recognises a puzzle that is written in a form that no reader takes.
fn unsupported_form(text: &str) -> Option<ParseError> {
    if text.len() > MAX_WRAPPED_BYTES {
        return None;
    }
    flat_grid(text).or_else(|| mnemonics(text)).or_else(|| tag_in_a_row(text))
}

fn flat_grid(text: &str) -> Option<ParseError> {
    let DigitRun { bytes, width } =
        text::runs(text).filter(DigitRun::is_list).max_by_key(|run| run.width)?;
    let side = width.isqrt();
    let is_alone = text::runs(text).filter(|run| 2 * run.width > width).count() == 1;
    if side < SMALLEST_SIDE || side * side != width || !is_alone || parse::has_labels(text) {
        return None;
    }
    let problem = format!(
        "found one list of {width} digits; if it is a {side}x{side} grid, put each row on a line \
         of its own"
    );
    Some(text::error_at(text, bytes.start, problem))
}

fn mnemonics(text: &str) -> Option<ParseError> {
    let lower = text.to_ascii_lowercase();
    let first_use = |mnemonic: &&str| {
        lower.match_indices(mnemonic).map(|(at, _)| at).find(|&at| {
            let operand =
                lower[at + mnemonic.len()..].strip_prefix([' ', '\t']).unwrap_or_default();
            let operand = operand.trim_start().split(|c: char| !c.is_alphanumeric()).next();
            !lower[..at].ends_with(char::is_alphabetic)
                && operand.is_some_and(|word| word.len() == 1)
        })
    };
    let uses = Vec::from_iter(MNEMONICS.iter().filter_map(first_use));
    let has_numbers = text::runs(text).any(|run| run.is_list() && text[run.bytes].contains(','));
    let first = uses.iter().min().filter(|_| uses.len() > 1 && !has_numbers)?;
    let problem = "found a program in mnemonics, expected its numbers, such as `Program: 0,1,5,4`";
    Some(text::error_at(text, *first, problem))
}

/// As where the puzzle's page sets each 0 in bold. Other tags part rows, or lie around them.
fn tag_in_a_row(text: &str) -> Option<ParseError> {
    let is_inline = |tag: &str| {
        let name = tag.trim_start_matches('/').split(' ').next().unwrap_or_default();
        ["em", "b", "i", "strong", "span", "mark", "td"].contains(&name)
    };
    let lies_between_digits = |&at: &usize| {
        let mut rest = &text[at..text.floor_char_boundary(at + BYTES_OF_TAGS)];
        while let Some((tag, after)) = rest.strip_prefix('<').and_then(|rest| rest.split_once('>'))
            && is_inline(tag)
        {
            rest = after;
        }
        text[..at].ends_with(is_digit) && rest.starts_with(is_digit)
    };
    let at = text.match_indices('<').map(|(at, _)| at).find(lies_between_digits)?;
    let cause = "copy the grid as the page shows it, without its HTML";
    Some(text::error_at(text, at, "found a tag inside a row").because(Some(cause)))
}

/// Signs of the files that are often saved in place of a puzzle input, and what to say of each.
const STRAY_FILES: &[(&[&str], &str)] = &[
    (&["\0gitcrypt"], "this file is locked by git-crypt: run `git-crypt unlock`"),
    (
        &["git-lfs.github.com/spec"],
        "this is a Git LFS pointer: run `git lfs pull` to fetch the file",
    ),
    (
        &["begin pgp message", "age-encryption.org", "begin age encrypted", "$ansible_vault"],
        "this file is encrypted: decrypt it first",
    ),
    (&["<<<<<<< "], "this file has a merge conflict: keep one side of it"),
    (&["before it unlocks"], "this was downloaded before the puzzle unlocked: download it again"),
    (
        &["404 not found", "404: not found", "400 bad request", "internal server error"],
        "this looks like an error page: download the input again",
    ),
    (
        &["<html", "<!doctype", "log in"],
        "this looks like a saved web or login page: log in and download the input again",
    ),
    (&["{\\rtf"], "this is rich text: save it as plain text"),
    (&["\0", "\u{1a}"], "this looks like a binary file, or UTF-16 without a byte order mark"),
];

/// Recognises files that are often saved in place of a puzzle input.
fn stray_file(text: &str) -> Option<&'static str> {
    let head = text.chars().take(2000).collect::<String>().to_lowercase();
    let found = STRAY_FILES.iter().find(|(signs, _)| signs.iter().any(|sign| head.contains(sign)));
    found.map(|&(_, cause)| cause)
}

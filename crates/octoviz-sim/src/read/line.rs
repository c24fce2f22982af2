//! Splits a text into lines and words. Both puzzles share these rules.

use super::ParseError;

const LINE_PREFIXES: [&str; 4] = [">", "- ", "* ", "• "];
const COMMENT_SIGNS: [&str; 6] = ["#", "//", "-- ", "%", "/*", "<!--"];
/// A title may hold a number as long as a year.
const MAX_DIGITS_IN_TITLE: usize = 4;
/// [`Line::is_title`] looks for a list of numbers in only this many words, which bounds its memory.
const MAX_WORDS_CHECKED: usize = 1000;

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// The part of `text` after any quotation or list prefix, and before any comment.
    pub content: &'a str,
    pub is_comment: bool,
}

/// The lines that hold more than separators, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .filter(|(_, text)| !text.chars().all(is_separator))
        .map(|(number, text)| Line::new(number, text))
}

impl<'a> Line<'a> {
    fn new(number: usize, text: &'a str) -> Self {
        let mut rest = text.trim_matches(is_space);
        // `>>> 209` is an interpreter's prompt and an answer, not a row after `>` quotation marks.
        while !rest.starts_with(">>")
            && let Some(after) = LINE_PREFIXES.iter().find_map(|prefix| rest.strip_prefix(prefix))
        {
            rest = after.trim_start_matches(is_space);
        }
        let is_comment = COMMENT_SIGNS.iter().any(|sign| rest.starts_with(sign));
        let content = if is_comment { &rest[..0] } else { without_trailing_comment(rest) };
        Self { number, text, content, is_comment }
    }

    /// Whether this is certainly prose, and cannot be a damaged row of `width` digits.
    pub fn is_title(self, width: usize) -> bool {
        let words = Vec::from_iter(alphanumeric_words(self.text).take(MAX_WORDS_CHECKED));
        let has_digit = |word: &str| word.contains(char::is_numeric);
        // One letter alone may be a mistyped digit, such as O for 0.
        let letters =
            words.iter().take_while(|it| !has_digit(it)).flat_map(|it| it.chars()).count();
        let starts_as_prose = letters > 1 || self.is_comment || !has_digit(self.text);
        let has_list = words.windows(3).any(|three| three.iter().all(|word| is_number(word)));
        let mut numbers = self.text.split(|c: char| !c.is_numeric());
        let has_long_number = numbers.any(|it| it.len() >= width.min(MAX_DIGITS_IN_TITLE + 1));
        let has_ellipsis = self.text.contains("...") || self.text.contains('…');
        starts_as_prose && !has_list && !has_long_number && !has_ellipsis
    }

    /// An error at the start of the line's content.
    pub fn error(self, message: &str) -> ParseError {
        self.error_at(self.content, message)
    }

    /// An error at the start of `part`, which must be a slice of this line.
    pub fn error_at(self, part: &str, message: &str) -> ParseError {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        ParseError::at(self.number, self.text[..offset].chars().count() + 1, message)
    }
}

/// Removes a trailing comment, unless the comment's text starts with a digit: `729 // 8` may be a division.
fn without_trailing_comment(text: &str) -> &str {
    // A fast path for the usual row of a large grid.
    if is_number(text) {
        return text;
    }
    let starts_comment = |&at: &usize| {
        let comment = text[at..].strip_prefix('#').or_else(|| text[at..].strip_prefix("//"));
        text[..at].ends_with(is_space)
            && comment.is_some_and(|comment| !comment.trim_start().starts_with(is_digit))
    };
    let start = text.match_indices(['#', '/']).map(|(at, _)| at).find(starts_comment);
    text[..start.unwrap_or(text.len())].trim_end_matches(is_space)
}

/// Splits a text at separators, brackets and quotes.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_punctuation).filter(|word| !word.is_empty())
}

pub fn alphanumeric_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn is_number(word: &str) -> bool {
    // Unlike `all`, this has no early exit, so it checks many bytes at once.
    word.bytes().fold(true, |all, byte| all & byte.is_ascii_digit())
}

/// The values of the digits in a text.
pub fn digits(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0')
}

pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// White space, including the invisible characters that copied text often has.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';')
}

/// A bracket, a quote or a table's border.
pub fn is_enclosure(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '“' | '”' | '‘' | '’' | '|')
}

/// Any character that may stand between numbers, including Markdown's backticks.
pub fn is_punctuation(c: char) -> bool {
    !is_digit(c) && (is_separator(c) || is_enclosure(c) || c == '`')
}

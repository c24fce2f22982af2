//! What both parsers share: lines as people save them, and errors that point into them.

use std::fmt;

/// Why a text is not a puzzle input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    position: Option<(usize, usize)>,
    problem: String,
    cause: Option<&'static str>,
}

impl ParseError {
    /// The line and column of the fault, both from 1, unless it lies in the text as a whole.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    pub(crate) fn whole(problem: impl Into<String>) -> Self {
        Self { position: None, problem: problem.into(), cause: None }
    }

    /// Names the likely cause, in place of any that a narrower look at the text suggested.
    pub(crate) fn because(mut self, cause: Option<&'static str>) -> Self {
        self.cause = cause.or(self.cause);
        self
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.problem)?;
        self.cause.map_or(Ok(()), |cause| write!(f, " ({cause})"))
    }
}

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at byte `offset` of this line.
    pub fn error(self, offset: usize, problem: impl Into<String>) -> ParseError {
        let column = self.text[..offset].chars().count() + 1;
        ParseError { position: Some((self.number, column)), ..ParseError::whole(problem) }
    }

    /// An error that shows the character at `offset` beside what should stand there.
    pub fn unexpected(self, offset: usize, expected: &str) -> ParseError {
        let found = self.text[offset..].chars().next();
        let found = found.map_or("the end of the line".into(), |found| format!("{found:?}"));
        self.error(offset, format!("found {found}, expected {expected}"))
    }

    /// The byte offset of the first character that is not a separator.
    pub fn start(self) -> usize {
        self.text.len() - self.text.trim_start_matches(is_separator).len()
    }
}

/// What may stand between numbers. Spreadsheets add the quotes.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{200b}')
}

/// The lines that hold more than separators, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.text.chars().all(is_separator))
}

/// Recognises files that are often saved in place of a puzzle input.
pub(crate) fn stray_file(text: &str) -> Option<&'static str> {
    let head = text.chars().take(2000).collect::<String>().to_lowercase();
    if ["<html", "<!doctype", "log in"].iter().any(|sign| head.contains(sign)) {
        Some("this looks like a saved web or login page: log in and download the input again")
    } else if head.starts_with("{\\rtf") {
        Some("this is rich text: save it as plain text")
    } else if head.contains(['\0', '\u{1a}']) {
        Some("this looks like a binary file, or UTF-16 without a byte order mark")
    } else {
        None
    }
}

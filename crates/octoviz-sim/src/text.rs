//! What all readers share: lines and comments as people write them, and errors that point into them.

use std::fmt;
use std::ops::Range;

/// The longest text in which an input is looked for among wrapping.
pub(crate) const MAX_WRAPPED_BYTES: usize = 16 << 20;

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

    /// Moves an error in a part of `text` to its place in the whole, where that part starts `at`.
    pub(crate) fn within(mut self, text: &str, at: usize) -> Self {
        let (line, offset) = line_at(text, at);
        let columns_before = line.text[..offset].chars().count();
        self.position = self.position.map(|position| match position {
            (1, column) => (line.number, columns_before + column),
            (number, column) => (line.number + number - 1, column),
        });
        self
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
        if let Some(cause) = self.cause {
            write!(f, " ({cause})")?;
        }
        Ok(())
    }
}

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(crate) struct TextLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl TextLine<'_> {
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
pub(crate) fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .map(|(number, text)| TextLine { number, text })
        .filter(|line| !line.text.chars().all(is_separator))
}

/// The line that holds byte `at` of the text, and the offset of that byte in it.
pub(crate) fn line_at(text: &str, at: usize) -> (TextLine<'_>, usize) {
    let start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let end = text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
    let above = &text[..start];
    let number = 1 + above.matches(['\n', '\r']).count() - above.matches("\r\n").count();
    (TextLine { number, text: &text[start..end] }, at - start)
}

/// An error at byte `at` of the text.
pub(crate) fn error_at(text: &str, at: usize, problem: impl Into<String>) -> ParseError {
    let (line, offset) = line_at(text, at);
    line.error(offset, problem)
}

/// `line 3` or `lines 3 to 12`.
pub(crate) fn name_lines(first: usize, last: usize) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}

/// The same, for the lines that these bytes are on.
pub(crate) fn lines_of(text: &str, bytes: Range<usize>) -> String {
    name_lines(line_at(text, bytes.start).0.number, line_at(text, bytes.end).0.number)
}

/// `1 row` or `10 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The bytes around `at`, up to the nearest edge on each side.
pub(crate) fn span_around(text: &str, at: usize, is_edge: fn(char) -> bool) -> Range<usize> {
    let start = text[..at].trim_end_matches(|c| !is_edge(c)).len();
    start..text[at..].find(is_edge).map_or(text.len(), |length| at + length)
}

pub(crate) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// What opens or closes a value in code or markup.
pub(crate) fn is_enclosure(c: char) -> bool {
    is_quote(c) || "()[]{}<>\\&".contains(c)
}

/// What comes before a `#` or `//` comment.
pub(crate) fn without_comment(line: &str) -> &str {
    let end = ["#", "//"].iter().filter_map(|sign| line.find(sign)).min();
    &line[..end.unwrap_or(line.len())]
}

/// Whether what follows this text is in a comment, in any common language.
pub(crate) fn ends_in_comment(before: &str) -> bool {
    let line = before.rsplit(is_line_end).next().unwrap_or_default().trim_start();
    let blocks = [("/*", "*/"), ("<!--", "-->"), ("{-", "-}"), ("=begin", "=end")];
    let last_words = before.trim_end().rsplit(is_line_end).next().unwrap_or_default().trim();
    line.starts_with(['#', '%', ';'])
        || ["--", "//"].iter().any(|sign| line.starts_with(sign))
        || [" # ", " // "].iter().any(|sign| line.contains(sign))
        || blocks.iter().any(|(open, close)| before.rfind(open) > before.rfind(close))
        || ["\"\"\"", "'''"].contains(&last_words)
}

/// Whether what follows this text is set aside: in a comment, or just after a word like "example".
pub(crate) fn sets_aside(before: &str) -> bool {
    const BYTES_IN_A_LABEL: usize = 100;
    let start = before.floor_char_boundary(before.len().saturating_sub(BYTES_IN_A_LABEL));
    let label = before[start..].to_lowercase();
    ends_in_comment(before) || ["example", "sample", "test"].iter().any(|word| label.contains(word))
}

/// Quotes, as code and word processors write them.
pub(crate) fn is_quote(c: char) -> bool {
    "\"'`“”‘’".contains(c)
}

/// Whether the text has at least so many `letters` in a row.
pub(crate) fn has_word(text: &str, letters: usize) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= letters)
}

/// Whether the text starts like `me@laptop:~$`, which follows a file that has no final line end.
pub(crate) fn starts_with_prompt(text: &str) -> bool {
    let first_word = text.split(char::is_whitespace).next().unwrap_or_default();
    first_word.split_once('@').is_some_and(|(user, _)| has_word(user, 2))
}

/// Digits that belong together: `548`, or `5, 4, 8`.
pub(crate) struct DigitRun {
    pub bytes: Range<usize>,
    /// How many digits it has.
    pub width: usize,
}

impl DigitRun {
    /// Whether it is a list of single digits, and not one number.
    pub fn is_list(&self) -> bool {
        self.bytes.len() > self.width
    }
}

/// The values of a text's digits.
pub(crate) fn digits(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0')
}

/// The runs of a text. Single digits form one while the same separator stands between them,
/// which may be a comma and a new line, as where JSON is printed with a number to a line.
pub(crate) fn runs(text: &str) -> impl Iterator<Item = DigitRun> {
    let digits_at = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let is_spacing = |c: char| c.is_whitespace() || ",;|'\"".contains(c);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|c: char| c.is_ascii_digit())?;
        let mut width = digits_at(start);
        end = start + width;
        if width == 1 {
            let mut separator = None;
            loop {
                let next = text.len() - text[end..].trim_start_matches(is_spacing).len();
                let mark = text[end..next].trim();
                let breaks_line = text[end..next].contains(['\n', '\r']);
                let is_same = *separator.get_or_insert((mark, breaks_line)) == (mark, breaks_line);
                if digits_at(next) != 1 || !is_same || breaks_line && mark != "," {
                    break;
                }
                width += 1;
                end = next + 1;
            }
        }
        Some(DigitRun { bytes: start..end, width })
    })
}

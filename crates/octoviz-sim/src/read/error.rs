//! The parse error, with advice for the kinds of file that people save by mistake in place of an input.

/// For each kind of file that is saved by mistake: the lower-case strings that identify it, and the advice.
const STRAY_FILES: &[(&[&str], &str)] = &[
    (&["\0gitcrypt"], "this file is locked by git-crypt: run `git-crypt unlock`"),
    (&["git-lfs.github.com/spec"], "this is a Git LFS pointer: run `git lfs pull`"),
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
        &["<html", "<!doctype html", "please log in"],
        "this looks like a saved web or login page: log in and save the input as plain text",
    ),
    (&["{\\rtf"], "this is rich text: save it as plain text"),
    (&["png\r\n\u{1a}", "gif89a", "webpvp8", "<svg"], "this is a picture: give the puzzle's input"),
];
/// How many characters at the start of a file are searched for the strings in [`STRAY_FILES`].
const HEAD_LENGTH: usize = 2000;

/// Why a text is not a puzzle input, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    position: Option<(usize, usize)>,
    /// The position, the cause and then, after a semicolon, any advice.
    message: String,
}

impl ParseError {
    /// The line and column of the fault, both from 1, or `None` if the fault is in the text as a whole.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    pub(super) fn new(message: impl ToString) -> Self {
        Self { position: None, message: message.to_string() }
    }

    pub(super) fn at(line: usize, column: usize, message: &str) -> Self {
        let message = format!("line {line}, column {column}: {message}");
        Self { position: Some((line, column)), message }
    }

    /// Replaces the advice if `text` is one of the [`STRAY_FILES`].
    pub(super) fn with_advice_on_file(mut self, text: &str) -> Self {
        let head = text.chars().take(HEAD_LENGTH).collect::<String>().to_lowercase();
        let is_found = |signs: &[&str]| signs.iter().any(|sign| head.contains(sign));
        if let Some((_, advice)) = STRAY_FILES.iter().find(|(signs, _)| is_found(signs)) {
            let cause = self.message.split("; ").next().unwrap_or_default();
            self.message = format!("{cause}; {advice}");
        }
        self
    }
}

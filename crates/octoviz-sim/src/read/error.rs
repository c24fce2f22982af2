//! The reader's error, and the files that people save by mistake in place of an input.

use std::fmt;

/// Text that identifies such a file, in lower case, and the advice to give.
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
/// How many characters at the start of a file are searched for those.
const HEAD_LENGTH: usize = 2000;

/// Why a text is not a puzzle input, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    pub(super) position: Option<(usize, usize)>,
    problem: String,
    advice: Option<&'static str>,
}

impl ParseError {
    /// The line and column of the fault, both from 1, unless it lies in the text as a whole.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    pub(super) fn new(problem: impl Into<String>) -> Self {
        Self { position: None, problem: problem.into(), advice: None }
    }

    pub(super) fn with_advice(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// Replaces the advice if `text` is one of the [`STRAY_FILES`].
    pub(super) fn with_advice_on_file(self, text: &str) -> Self {
        let head = text.chars().take(HEAD_LENGTH).collect::<String>().to_lowercase();
        match STRAY_FILES.iter().find(|(signs, _)| signs.iter().any(|sign| head.contains(sign))) {
            Some((_, advice)) => self.with_advice(advice),
            None => self,
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.problem)?;
        if let Some(advice) = self.advice {
            write!(f, "; {advice}")?;
        }
        Ok(())
    }
}

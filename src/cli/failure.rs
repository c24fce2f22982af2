//! Turns an error into a message and an exit code.

use std::io;
use std::process::ExitCode;

use anyhow::Error;
use octoviz::{Cause, Refusal};

use super::console::say;

const FAILED: u8 = 1;
const USAGE: u8 = 2;
const NO_ANSWER: u8 = 3;

/// The command line's errors that have an exit code of their own.
#[derive(Debug, thiserror::Error)]
pub enum ExitError {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    NoAnswer(String),
}

pub fn usage(message: impl Into<String>) -> Error {
    ExitError::Usage(message.into()).into()
}

pub fn is_broken_pipe(error: &Error) -> bool {
    error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}

/// Prints the error, unless it is a broken pipe, which only means that the reader has closed it.
pub fn report(error: &Error) -> ExitCode {
    if is_broken_pipe(error) {
        return ExitCode::SUCCESS;
    }
    for line in format!("error: {error:#}").lines() {
        say(line);
    }
    exit_code(error).into()
}

/// Prints clap's help or error. An error quotes the user's words, so its control characters are escaped.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        error.exit();
    }
    for line in error.to_string().lines() {
        say(line);
    }
    USAGE.into()
}

fn exit_code(error: &Error) -> u8 {
    match error.downcast_ref() {
        Some(ExitError::Usage(_)) => return USAGE,
        Some(ExitError::NoAnswer(_)) => return NO_ANSWER,
        None => {}
    }
    match error.downcast_ref::<Refusal>().map(|refusal| refusal.cause) {
        Some(Cause::BadValue | Cause::Contradiction | Cause::MissingGlyphs) => USAGE,
        Some(Cause::NoAnswer) => NO_ANSWER,
        _ => FAILED,
    }
}

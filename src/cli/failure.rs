//! Turns an error into a message, the flag that helps, and an exit code.

use std::io;
use std::process::ExitCode;

use anyhow::Error;
use octoviz::sim::cavern::Undecided;
use octoviz::sim::computer::{Limit, RunError};

use super::console::say;

const FAILED: u8 = 1;
const USAGE: u8 = 2;
const NO_ANSWER: u8 = 3;

/// The errors of the command line's own that have their own exit code.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    NoAnswer(String),
}

pub fn usage(message: impl Into<String>) -> Error {
    Failure::Usage(message.into()).into()
}

/// Prints the error, unless it is only that the reader of a pipe has had enough.
pub fn report(error: &Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    say(format!("error: {}", advice(error)));
    exit_code(error).into()
}

/// The error with its causes, and what would help.
pub fn advice(error: &Error) -> String {
    help(error).map_or_else(|| format!("{error:#}"), |help| format!("{error:#}; {help}"))
}

fn exit_code(error: &Error) -> u8 {
    use octoviz::Error::{BadValue, Contradiction, DelayNotHeld, DelayTooShort, NeverSynchronises};
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Failure::Usage(_)), _)
        | (_, Some(BadValue(_) | Contradiction(_) | DelayNotHeld { .. } | DelayTooShort { .. })) => {
            USAGE
        }
        (Some(Failure::NoAnswer(_)), _) | (_, Some(NeverSynchronises(_))) => NO_ANSWER,
        _ => FAILED,
    }
}

fn help(error: &Error) -> Option<&'static str> {
    use octoviz::Error as Picture;
    const SEARCH_LONGER: &str = "a larger --max-generations searches further";
    if error.is::<Undecided>() {
        return Some(SEARCH_LONGER);
    } else if let Some(Limit::Candidates(_)) = error.downcast_ref() {
        return Some("a larger --max-candidates searches further");
    } else if let Some(RunError::StepLimit(_)) = error.downcast_ref() {
        return Some("a larger --max-steps lets it run on");
    }
    Some(match error.downcast_ref()? {
        Picture::DelayNotHeld { .. } => {
            "change --delay, --fps or --hold, or write .webp or .apng, which hold any whole number"
        }
        Picture::DelayTooShort { .. } => {
            "change --delay, --fps or --hold; --every speeds a cavern up instead"
        }
        Picture::SideTooLong { .. } | Picture::TooManyPixels { .. } => "use a smaller --scale",
        Picture::TooLong { .. } => "use fewer --generations",
        Picture::NoScaleFits { .. } => {
            "fewer --generations, --every, --optimize or .webp would help"
        }
        Picture::NeverSynchronises(_) => "--generations cycle renders that loop",
        Picture::Undecided(_) => SEARCH_LONGER,
        _ => return None,
    })
}

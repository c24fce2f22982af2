//! The library's error type.

use std::{fmt, io};

use octoviz_sim::cavern::{Cycle, Undecided};
use octoviz_sim::computer::{Limit, RunError};

/// Why a picture cannot be made. It displays as the command line prints it, advice included.
/// A failure to write a planned picture is an [`io::Error`] instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The kind of problem.
    pub cause: Cause,
    /// The name of the setting at fault, such as `max-bytes`, if one is.
    pub setting: Option<String>,
    message: String,
}

/// The kind of problem behind a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A setting has a value that it cannot take.
    BadValue,
    /// A setting cannot be used with the others.
    Contradiction,
    /// The picture, or the search that it needs, would pass a limit.
    Limit,
    /// The picture needs an answer that is proved not to exist.
    NoAnswer,
    /// No font has some of the characters to be drawn.
    MissingGlyphs,
    /// A font or a program cannot be used, or a trial encoding failed.
    Failed,
}

impl Refusal {
    /// A refusal that names no setting.
    pub fn new(cause: Cause, message: impl ToString) -> Self {
        Self { cause, setting: None, message: message.to_string() }
    }

    /// Text that cannot be parsed. The caller knows which setting it was for.
    pub(crate) fn unreadable(message: impl ToString) -> Self {
        Self::new(Cause::BadValue, message)
    }

    pub(crate) fn bad_value(setting: &str, message: impl ToString) -> Self {
        Self::new(Cause::BadValue, message).blame(setting)
    }

    pub(crate) fn contradiction(setting: &str, message: impl ToString) -> Self {
        Self::new(Cause::Contradiction, message).blame(setting)
    }

    pub(crate) fn limit(setting: &str, message: impl ToString) -> Self {
        Self::new(Cause::Limit, message).blame(setting)
    }

    /// The refusal for a cavern that was expected to synchronise, but enters this `cycle` instead.
    pub fn never_synchronises(cycle: Cycle) -> Self {
        let Cycle { start, period, .. } = cycle;
        let message = format!(
            "this cavern never synchronises: from generation {start} it repeats every {period} generations"
        );
        Self::new(Cause::NoAnswer, message)
    }

    /// Names the setting at fault.
    pub(crate) fn blame(self, setting: &str) -> Self {
        Self { setting: Some(setting.into()), ..self }
    }

    /// Appends advice to the message.
    pub fn advise(self, advice: impl fmt::Display) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }
}

impl From<Undecided> for Refusal {
    fn from(undecided: Undecided) -> Self {
        Self::limit("max-generations", undecided)
            .advise("a larger --max-generations searches further")
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Candidates(_) => Self::limit("max-candidates", limit)
                .advise("a larger --max-candidates searches further"),
            _ => Self::new(Cause::Limit, limit),
        }
    }
}

impl From<RunError> for Refusal {
    fn from(error: RunError) -> Self {
        match error {
            RunError::StepLimit(_) => {
                Self::limit("max-steps", error).advise("a larger --max-steps lets it run on")
            }
            _ => Self::new(Cause::Failed, error),
        }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::new(Cause::Failed, error)
    }
}

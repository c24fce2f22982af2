//! Says why settings were refused: the cause, the setting at fault, and what would help.

use std::error::Error as StdError;
use std::fmt;

use octoviz_sim::cavern::Undecided;
use octoviz_sim::computer::{Limit, RunError};

use super::Kind;
use crate::Error;

const SEARCH_LONGER: &str = "a larger --max-generations searches further";

/// Why some settings make no picture. It displays as the command line prints it, advice included.
#[derive(Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// What went wrong.
    pub cause: Error,
    /// The name of the setting at fault, if one is.
    pub setting: Option<String>,
    /// What would help.
    pub advice: Option<String>,
}

impl Refusal {
    /// As [`From`], but in the terms of a filmstrip's own settings where those differ.
    pub(super) fn of_kind(kind: Kind, cause: Error) -> Self {
        if kind == Kind::Filmstrip && matches!(cause, Error::NeverSynchronises(_)) {
            let advice = "cycle in place of sync shows where that loop starts";
            return Self { cause, setting: Some("at".into()), advice: Some(advice.into()) };
        }
        cause.into()
    }

    /// A wrong use of `setting`.
    pub(super) fn misuse(setting: &str, message: String) -> Self {
        Self { cause: Error::BadValue(message), setting: Some(setting.into()), advice: None }
    }
}

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        let setting = match cause {
            Error::SideTooLong { .. } | Error::TooManyPixels { .. } => Some("scale"),
            Error::TooLong { .. } | Error::NeverSynchronises(_) => Some("generations"),
            Error::NoScaleFits { .. } | Error::TooManyBytes { .. } => Some("max-bytes"),
            Error::Undecided(_) => Some("max-generations"),
            Error::NoSuchPrefix { .. } => Some("from"),
            _ => None,
        };
        Self { setting: setting.map(String::from), advice: advice(&cause).map(String::from), cause }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.advice {
            Some(advice) => write!(f, "{}; {advice}", self.cause),
            None => write!(f, "{}", self.cause),
        }
    }
}

impl StdError for Refusal {}

/// The flag that helps with an error of this library or of its simulations, if one does.
pub fn advice(error: &(dyn StdError + 'static)) -> Option<&'static str> {
    if error.is::<Undecided>() {
        return Some(SEARCH_LONGER);
    }
    if let Some(Limit::Candidates(_)) = error.downcast_ref() {
        return Some("a larger --max-candidates searches further");
    }
    if let Some(RunError::StepLimit(_)) = error.downcast_ref() {
        return Some("a larger --max-steps lets it run on");
    }
    Some(match error.downcast_ref()? {
        Error::DelayNotHeld { .. } => {
            "change --delay, --fps or --hold, or write .webp or .apng, which hold any whole number"
        }
        Error::DelayTooShort { .. } => {
            "change --delay, --fps or --hold; --every speeds a cavern up instead"
        }
        Error::SideTooLong { .. } | Error::TooManyPixels { .. } => "use a smaller --scale",
        Error::TooLong { .. } => "use fewer --generations",
        Error::NoScaleFits { .. } => "fewer --generations, --every, --optimize or .webp would help",
        Error::NeverSynchronises(_) => "--generations cycle renders that loop",
        Error::Undecided(_) => SEARCH_LONGER,
        _ => return None,
    })
}

pub(super) fn with_advice(error: &(dyn StdError + 'static)) -> String {
    match advice(error) {
        Some(advice) => format!("{error}; {advice}"),
        None => error.to_string(),
    }
}

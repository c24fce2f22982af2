//! Says why settings were refused: the cause, the setting at fault, and what would help.

use std::fmt;

use crate::Error;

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
    /// A wrong use of `setting`.
    pub(super) fn misuse(setting: &str, message: String) -> Self {
        Self { cause: Error::BadValue(message), setting: Some(setting.into()), advice: None }
    }
}

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        Self { cause, setting: None, advice: None }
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

impl std::error::Error for Refusal {}

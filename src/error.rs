//! Why a picture cannot be planned.

use std::fmt;

use octoviz_sim::cavern::{Cavern, Cycle, Undecided};

use crate::Format;
use crate::words::grouped;

/// Why a picture cannot be made as asked. Failures to write one are [`std::io::Error`]s.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// An option has a value that it cannot take.
    #[error("{0}")]
    BadValue(String),

    /// Two options exclude each other.
    #[error("{0}")]
    Contradiction(&'static str),

    /// Browsers would replace this delay with a longer one.
    #[error(
        "browsers slow a {format} frame of {ms} ms down to 100 ms; the shortest that they honour is {least} ms"
    )]
    #[non_exhaustive]
    DelayTooShort { format: Format, ms: u16, least: u16 },

    /// The format cannot store this delay.
    #[error("{format} counts time in steps of {unit} ms, so it cannot hold {ms} ms; the nearest are {} and {} ms", .ms - .ms % .unit, u32::from(.ms - .ms % .unit) + u32::from(*.unit))]
    #[non_exhaustive]
    DelayNotHeld { format: Format, ms: u16, unit: u16 },

    /// A side of the picture is longer than the format allows.
    #[error("the picture would be {width}x{height} pixels, and {format} is limited to {} a side", grouped(*.limit))]
    #[non_exhaustive]
    SideTooLong { format: Format, width: u64, height: u64, limit: u64 },

    /// A frame has too many pixels.
    #[error("the picture would be {width}x{height} pixels, past the limit of {} a frame with these options", grouped(*.limit))]
    #[non_exhaustive]
    TooManyPixels { width: u64, height: u64, limit: u64 },

    /// The animation or the chart is too long.
    #[error("the picture would run past the limit of {} generations or frames", grouped(*.limit))]
    #[non_exhaustive]
    TooLong { limit: u64 },

    /// Even the smallest scale gives too large a file.
    #[error("no scale fits in {} bytes: even at scale 1 the file is larger", grouped(*.max_bytes))]
    #[non_exhaustive]
    NoScaleFits { max_bytes: u64 },

    /// The animation should run until the cavern synchronises, which it is proved never to do.
    #[error("this cavern never synchronises: from generation {} it repeats every {} generations", .0.start, .0.period)]
    NeverSynchronises(Cycle),

    /// The search for synchronisation or a cycle reached its limit.
    #[error(transparent)]
    Undecided(#[from] Undecided),

    /// The tree has no such branch to zoom into.
    #[error(
        "the octal prefix {prefix} is not among the matches; those beside it, in octal, are: {choices}"
    )]
    #[non_exhaustive]
    NoSuchPrefix { prefix: String, choices: String },

    /// A trial encoding failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),

    /// A random grid would have too many cells.
    #[error("a grid of {width}x{height} is past the limit of {} cells", Cavern::MAX_CELLS)]
    #[non_exhaustive]
    TooManyCells { width: usize, height: usize },

    /// A font cannot be used.
    #[error("the font cannot be read: {0}")]
    BadFont(&'static str),

    /// A figure is too large a file even at its smallest.
    #[error("the file does not fit in {} bytes: at its smallest it has {}", grouped(*.max_bytes), grouped(*.bytes))]
    #[non_exhaustive]
    TooManyBytes { bytes: u64, max_bytes: u64 },

    /// The picture would show a generation too late to be counted.
    #[error("the run would pass generation {}, the last that can be counted", grouped(u64::MAX))]
    PastLastGeneration,
}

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
    /// `cause`, with `setting` at fault. Its name is the flag's, such as `max-bytes`.
    pub(crate) fn new(setting: &str, cause: Error) -> Self {
        Self { cause, setting: Some(setting.into()), advice: None }
    }

    /// `setting` cannot take the value that it has.
    pub(crate) fn bad_value(setting: &str, message: impl Into<String>) -> Self {
        Self::new(setting, Error::BadValue(message.into()))
    }

    /// `setting` cannot be used with the others.
    pub(crate) fn contradiction(setting: &str, why: &'static str) -> Self {
        Self::new(setting, Error::Contradiction(why))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.cause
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

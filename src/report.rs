//! What was written.

use std::fmt;

use crate::{Format, SiteLimit};

/// Describes a picture that has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The format. It is [`Format::Apng`] for any PNG that moves.
    pub format: Format,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The number of frames: 1 for a still.
    pub frames: u64,
    /// The size of the file.
    pub bytes: u64,
    /// A description for readers who cannot see the picture. The file holds it too.
    pub alt: String,
    /// What to know before publishing it.
    pub warnings: Vec<Warning>,
}

/// Something to know before publishing a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Much of the picture flashes over three times in a second, which can cause seizures.
    RapidFlashing,
    /// The embedded font lacks these characters, so boxes are drawn for them.
    MissingGlyphs(String),
    /// The user's font lacks these characters, so the embedded one draws them.
    FontLacksGlyphs(String),
    /// Some places will not show this moving picture.
    PastSiteLimit(SiteLimit),
    /// Follows [`RapidFlashing`](Self::RapidFlashing), to say what would be safe.
    #[non_exhaustive]
    SafeDelay {
        /// A delay at which the same frames pass the check.
        delay_ms: u16,
    },
    /// A [`Mark`](crate::Mark) is not drawn.
    #[non_exhaustive]
    MarkNotPlaced {
        /// The mark, as it was given.
        mark: String,
        /// The reason.
        why: String,
    },
    /// A transparent SVG follows the reader's system, which the page behind it may not.
    SchemeMayDiffer,
}

/// The verdict of the seizure check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flashing {
    Safe,
    Unsafe { safe_delay_ms: u16 },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RapidFlashing => f.write_str("much of the picture flashes more than three times a second, which can cause seizures (WCAG 2.3.1)"),
            Self::MissingGlyphs(missing) => write!(f, "the embedded font lacks {missing:?}, so boxes are drawn instead"),
            Self::FontLacksGlyphs(missing) => write!(f, "the font lacks {missing:?}, so they are set in the embedded fonts"),
            Self::SafeDelay { delay_ms } => write!(f, "a delay of {delay_ms} ms is slow enough to be safe"),
            Self::MarkNotPlaced { mark, why } => write!(f, "the mark {mark:?} is not drawn: {why}"),
            Self::SchemeMayDiffer => f.write_str("the theme auto follows the reader's system and not the page, so a transparent figure is unreadable where they differ, and on dark pages in Safari; give --background 'light-dark(A, B)' instead, or write .html"),
            Self::PastSiteLimit(limit) => limit.fmt(f),
        }
    }
}

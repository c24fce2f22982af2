//! What can be asked of an animation.

use std::num::{NonZeroU32, NonZeroU64};

use super::{Colors, Theme};
use crate::named::named_enum;
use crate::{Encoding, Error};

/// The most generations that an animation spans, and the most frames that it has.
pub(super) const MAX_LENGTH: u64 = 10_000_000;

/// How long an animation runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// The start state, and this many generations after it.
    Generations(u64),
    /// To the first full flash, and 20 generations past it.
    Sync,
    /// Exactly one period of the cycle, so that the loop has no seam.
    Cycle,
    /// As [`Sync`](Self::Sync) if the cavern synchronises within 1,000 generations, and otherwise 300.
    Auto,
}

/// How large the cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// This many pixels a side.
    Cell(NonZeroU32),
    /// As large as keeps the cavern within this many pixels a side, and at least one pixel.
    Within(u32),
}

named_enum! {
    /// How an octopus is drawn.
    pub enum Style {
        /// A square that fills its cell.
        Square = "square",
        /// A disc on the theme's background.
        Round = "round",
        /// A disc that swells with energy, and lights its surroundings when it flashes.
        Glow = "glow",
    }
}

/// What to animate, and how. The default equals the PIL version, pixel for pixel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How long it runs.
    pub length: Length,
    /// The generation of the first frame.
    pub start: u64,
    /// Show only every so many generations.
    pub every: NonZeroU64,
    /// Give each wave of a generation its own frame.
    pub waves: bool,
    /// The size of the cells. With `max_bytes`, the largest size to try.
    pub scale: Scale,
    /// Lower the scale until the file is no larger than this.
    pub max_bytes: Option<u64>,
    /// Draw text lines as rows. The PIL version draws them as columns.
    pub upright: bool,
    /// The colours, unless `colors` is given.
    pub theme: Theme,
    /// Colours of one's own.
    pub colors: Option<Colors>,
    /// How an octopus is drawn.
    pub style: Style,
    /// Add a strip with the generation, its flashes and a chart of them.
    pub caption: bool,
    /// How many generations to search for synchronisation or a cycle, or `None` for a few seconds' worth.
    pub max_generations: Option<u64>,
    /// The format and timing.
    pub encoding: Encoding,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            length: Length::Generations(600),
            start: 0,
            every: NonZeroU64::MIN,
            waves: false,
            scale: Scale::Cell(const { NonZeroU32::new(8).unwrap() }),
            max_bytes: None,
            upright: false,
            theme: Theme::Pil,
            colors: None,
            style: Style::Square,
            caption: false,
            max_generations: None,
            encoding: Encoding::default(),
        }
    }
}

impl Options {
    /// A captioned deep-sea glow that fits a blog column, at a pace that is safe to watch.
    pub fn blog() -> Self {
        Self {
            length: Length::Auto,
            scale: Scale::Within(400),
            upright: true,
            theme: Theme::DeepSea,
            style: Style::Glow,
            caption: true,
            encoding: Encoding { delay_ms: 80, ..Encoding::default() },
            ..Self::default()
        }
    }

    /// Refuses options that are wrong whatever the cavern. [`Animation::new`](super::Animation::new) does too.
    pub fn check(&self) -> Result<(), Error> {
        if self.waves && self.every.get() > 1 {
            return Err(Error::Contradiction(
                "waves are shown for every generation, so none can be skipped",
            ));
        } else if matches!(self.length, Length::Generations(length) if length > MAX_LENGTH) {
            return Err(Error::TooLong { limit: MAX_LENGTH });
        }
        self.encoding.check_animated()
    }
}

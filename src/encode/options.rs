//! The file formats, and what each can hold.

use std::num::{NonZeroU16, NonZeroUsize};

use crate::Error;
use crate::named::named_enum;

named_enum! {
    /// A file format.
    pub enum Format {
        /// Animated GIF.
        Gif = "gif",
        /// A still PNG. An animation of several frames becomes an APNG.
        Png = "png",
        /// Animated PNG.
        Apng = "apng",
        /// Lossless animated WebP. Needs the `webp` feature.
        Webp = "webp",
        /// A still SVG, for trees only.
        Svg = "svg",
    }
}

impl Format {
    /// The most pixels a side. PNG allows more, but its readers do not.
    fn max_side(self) -> u64 {
        match self {
            Self::Webp => 16_383,
            _ => 65_535,
        }
    }

    /// The shortest delay that browsers play as it is, and the unit that the format counts in.
    fn delay_rule(self) -> (u16, u16) {
        match self {
            Self::Gif => (20, 10),
            _ => (11, 1),
        }
    }
}

/// How a picture becomes a file. A still picture uses only `format` and `optimize`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoding {
    /// The file format.
    pub format: Format,
    /// How long each frame shows, in milliseconds.
    pub delay_ms: u16,
    /// How long the last frame shows instead.
    pub hold_ms: Option<u16>,
    /// How many times the animation plays in all, or `None` for ever.
    pub plays: Option<NonZeroU16>,
    /// Spend time on a smaller file with the same pixels.
    pub optimize: bool,
    /// How many threads compress frames, or `None` for one a core. The bytes do not depend on it.
    pub threads: Option<NonZeroUsize>,
}

/// As the PIL version: a GIF of 40 ms a frame, looping for ever.
impl Default for Encoding {
    fn default() -> Self {
        Self {
            format: Format::Gif,
            delay_ms: 40,
            hold_ms: None,
            plays: None,
            optimize: false,
            threads: None,
        }
    }
}

impl Encoding {
    /// The most pixels in a frame that is compressed from its cells: 4,000 cells a side at scale 8.
    const MAX_PIXELS_BY_CELLS: u64 = 1_100_000_000;
    /// The most pixels in a frame that must be built in memory.
    const MAX_PIXELS: u64 = 40_000_000;

    /// Refuses an animation that the format cannot hold or that browsers would play at another speed.
    pub(crate) fn check_animated(&self) -> Result<(), Error> {
        let format = self.format;
        match format {
            Format::Svg => return Err(Error::Contradiction("SVG holds no animation")),
            Format::Webp if !cfg!(feature = "webp") => {
                return Err(Error::Contradiction(
                    "this build has no WebP: it needs the `webp` feature",
                ));
            }
            _ => {}
        }
        let (least, unit) = format.delay_rule();
        for ms in [Some(self.delay_ms), self.hold_ms].into_iter().flatten() {
            if ms < least {
                return Err(Error::DelayTooShort { format, ms, least });
            } else if ms % unit != 0 {
                return Err(Error::DelayNotHeld { format, ms, unit });
            }
        }
        Ok(())
    }

    /// Whether the compressor needs every pixel, even of frames that are plain squares.
    pub(super) fn builds_pixels(&self) -> bool {
        self.format == Format::Webp || (self.format == Format::Gif && self.optimize)
    }

    /// Refuses a size past the limits. `by_cells` says that the frames are plain squares.
    pub(crate) fn check_size(
        &self,
        width: u64,
        height: u64,
        by_cells: bool,
    ) -> Result<(u32, u32), Error> {
        let format = self.format;
        let by_cells = by_cells && !self.builds_pixels();
        let limit = if by_cells { Self::MAX_PIXELS_BY_CELLS } else { Self::MAX_PIXELS };
        if width.max(height) > format.max_side() {
            Err(Error::SideTooLong { format, width, height, limit: format.max_side() })
        } else if width * height > limit {
            Err(Error::TooManyPixels { width, height, limit })
        } else {
            Ok((width as u32, height as u32))
        }
    }
}

//! How a picture becomes a file, and the checks that its format can hold it.

use std::num::{NonZeroU16, NonZeroUsize};

use super::format::DelayRule;
use super::{Effort, Format};
use crate::Error;

/// How a picture becomes a file. A still picture uses only `format`, `optimize` and `threads`.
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
    /// Write a GIF that even strict decoders read, at some cost in size. Only large grids need it.
    pub careful: bool,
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
            careful: false,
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
        let Some(DelayRule { shortest_ms: least, step_ms: unit, .. }) = format.abilities().delays
        else {
            return Err(Error::Contradiction("SVG holds no animation"));
        };
        for ms in [Some(self.delay_ms), self.hold_ms].into_iter().flatten() {
            if ms < least {
                return Err(Error::DelayTooShort { format, ms, least });
            } else if ms % unit != 0 {
                return Err(Error::DelayNotHeld { format, ms, unit });
            }
        }
        Ok(())
    }

    pub(super) fn thread_count(&self) -> usize {
        let count = self.threads.or_else(|| std::thread::available_parallelism().ok());
        count.map_or(1, NonZeroUsize::get)
    }

    pub(super) fn effort(&self) -> Effort {
        if self.optimize { Effort::Thorough } else { Effort::Quick }
    }

    /// Whether the compressor needs every pixel, even of frames that are plain squares.
    pub(super) fn builds_pixels(&self) -> bool {
        !self.format.abilities().by_cells || (self.format == Format::Gif && self.optimize)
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
        let max_side = format.abilities().max_side.unwrap_or(u32::MAX.into());
        if width.max(height) > max_side {
            Err(Error::SideTooLong { format, width, height, limit: max_side })
        } else if width * height > limit {
            Err(Error::TooManyPixels { width, height, limit })
        } else {
            Ok((width as u32, height as u32))
        }
    }
}

//! The options for encoding a picture as a file, and the limits on its size in pixels.

use std::num::{NonZeroU16, NonZeroUsize};

use super::{Effort, Format};
use crate::error::Refusal;
use crate::words::grouped;

/// The most pixels in a frame that is compressed from its cells: 4,000 cells a side at scale 8.
const MAX_PIXELS_BY_CELLS: u64 = 1_100_000_000;
/// The most pixels in a frame that must be built in memory.
const MAX_PIXELS: u64 = 40_000_000;

/// The options for encoding a picture as a file. A still uses only `format`, `optimize` and `threads`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoding {
    /// The file format.
    pub format: Format,
    /// How long each frame shows, in milliseconds.
    pub delay_ms: u16,
    /// Whether the user chose the delay or duration. If not, the seizure check may slow the picture down.
    pub is_timing_given: bool,
    /// How long the last frame shows, in milliseconds, or `None` for its normal delay.
    pub hold_ms: Option<u16>,
    /// How many times the animation plays in all, or `None` for ever.
    pub plays: Option<NonZeroU16>,
    /// Spend time on a smaller file with the same pixels.
    pub optimize: bool,
    /// How many threads compress frames, or `None` for one per core. The output is the same for any number.
    pub threads: Option<NonZeroUsize>,
}

/// Matches the Python PIL version of the animation: a GIF at 40 ms a frame, looping for ever.
impl Default for Encoding {
    fn default() -> Self {
        Self {
            format: Format::Gif,
            delay_ms: 40,
            is_timing_given: false,
            hold_ms: None,
            plays: None,
            optimize: false,
            threads: None,
        }
    }
}

impl Encoding {
    pub(super) fn thread_count(&self) -> usize {
        let count = self.threads.or_else(|| std::thread::available_parallelism().ok());
        count.map_or(1, NonZeroUsize::get)
    }

    pub(super) fn effort(&self) -> Effort {
        if self.optimize { Effort::Thorough } else { Effort::Quick }
    }

    /// Refuses a size that exceeds the limits. `by_cells` is true if the frames are grids of single-colour cells.
    pub(crate) fn check_size(
        &self,
        width: u64,
        height: u64,
        by_cells: bool,
    ) -> Result<(), Refusal> {
        let format = self.format;
        let most = if by_cells && !self.builds_pixels() { MAX_PIXELS_BY_CELLS } else { MAX_PIXELS };
        let max_side = format.abilities().max_side.unwrap_or(u32::MAX.into());
        let limit = if width.max(height) > max_side {
            format!("and {format} is limited to {} a side", grouped(max_side))
        } else if width * height > most {
            format!("past the limit of {} a frame with these options", grouped(most))
        } else {
            return Ok(());
        };
        let message = format!("the picture would be {width}x{height} pixels, {limit}");
        Err(Refusal::limit("scale", message).advise("use a smaller --scale"))
    }

    /// Whether the compressor expands even a grid of single-colour cells into pixels.
    pub(crate) fn builds_pixels(&self) -> bool {
        !self.format.abilities().by_cells || (self.format == Format::Gif && self.optimize)
    }
}

//! Refuses a size or a delay that a format cannot hold.

use crate::Error;
use crate::encode::{DelayRule, Encoding};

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
            return Err(Error::Contradiction("this format holds no animation"));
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

//! What upload sites and site builders accept of a moving picture.
//!
//! | Limit | Known from |
//! |---|---|
//! | 5 MB | GitHub's image proxy |
//! | 921,600 pixels a frame | Mastodon's rule for GIFs |
//! | 268,402,689 pixels in all | sharp, which many site builders resize with |
//! | 60 seconds | The advice of r/adventofcode |

use std::fmt;

use crate::Warning;
use crate::words::grouped;

pub(crate) const MAX_BYTES: u64 = 5_000_000;
pub(crate) const MAX_FRAME_PIXELS: u64 = 1280 * 720;
pub(crate) const MAX_PIXELS_IN_ALL: u64 = 16_383 * 16_383;
pub(crate) const MAX_MS: u64 = 60_000;

/// A limit of the places where moving pictures are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SiteLimit {
    /// The size of the file.
    Bytes,
    /// The pixels of one frame.
    FramePixels,
    /// The pixels of all frames together.
    PixelsInAll,
    /// The time that it plays for.
    Duration,
}

impl fmt::Display for SiteLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes => write!(
                f,
                "the file is over {} MB, which GitHub's image proxy refuses",
                MAX_BYTES / 1_000_000
            ),
            Self::FramePixels => write!(
                f,
                "a frame has over {} pixels, which Mastodon refuses in a GIF",
                grouped(MAX_FRAME_PIXELS)
            ),
            Self::PixelsInAll => write!(
                f,
                "the frames have over {} pixels in all, which site builders that use sharp refuse",
                grouped(MAX_PIXELS_IN_ALL)
            ),
            Self::Duration => write!(
                f,
                "it plays for over {} seconds, the most that is advised on Reddit",
                MAX_MS / 1000
            ),
        }
    }
}

/// The most pixels that each of so many frames may have.
pub(crate) fn frame_pixels(frames: u64) -> u64 {
    MAX_FRAME_PIXELS.min(MAX_PIXELS_IN_ALL / frames)
}

/// The warnings that are known before a moving picture is written.
pub(crate) fn passed((width, height): (u32, u32), frames: u64, duration_ms: u64) -> Vec<Warning> {
    let pixels = u64::from(width) * u64::from(height);
    let mut warnings = Vec::new();
    if pixels > MAX_FRAME_PIXELS {
        warnings.push(Warning::PastSiteLimit(SiteLimit::FramePixels));
    }
    if pixels.saturating_mul(frames) > MAX_PIXELS_IN_ALL {
        warnings.push(Warning::PastSiteLimit(SiteLimit::PixelsInAll));
    }
    if duration_ms > MAX_MS {
        warnings.push(Warning::PastSiteLimit(SiteLimit::Duration));
    }
    warnings
}

/// The warning for a moving picture of this size, if it needs one.
pub(crate) fn passed_by_bytes(bytes: u64) -> Option<Warning> {
    (bytes > MAX_BYTES).then_some(Warning::PastSiteLimit(SiteLimit::Bytes))
}

//! The limits that upload sites and site builders put on moving pictures.
//!
//! Default sizes and lengths aim to satisfy both the hard limits and the sites' advice. A warning is given
//! only when a picture exceeds a hard limit.

use super::Format;
use crate::words::grouped;

/// The largest file that GitHub's image proxy serves.
pub const MAX_BYTES: u64 = 5 << 20;
/// Mastodon's limit for a GIF.
pub const MAX_FRAME_PIXELS: u64 = 1280 * 720;
/// The limit on the pixels of all frames in sharp, a library that many site builders use to resize images.
pub const MAX_PIXELS_IN_ALL: u64 = 16_383 * 16_383;
/// The longest duration that r/adventofcode advises.
pub const MAX_MS: u64 = 60_000;
/// X's advice for a GIF.
const MAX_GIF_SIZE: (u32, u32) = (1280, 1080);
/// GitHub's limit for a video on the free plan. Mastodon's is 99 MB.
const MAX_VIDEO_BYTES: u64 = 10_000_000;
/// Mastodon's limit for a video.
const MAX_VIDEO_PIXELS: u64 = 3840 * 2160;

/// The properties of a moving picture that sites check.
#[derive(Clone, Copy, Debug)]
pub struct Upload {
    pub width: u32,
    pub height: u32,
    pub frames: u64,
    pub delay_ms: u16,
    pub duration_ms: u64,
}

impl Upload {
    /// A warning for each reason that a site would refuse this picture, as a file of `bytes`.
    pub fn warnings(self, format: Format, bytes: u64) -> Vec<String> {
        let Self { width, height, frames, delay_ms, duration_ms } = self;
        let pixels = u64::from(width) * u64::from(height);
        let too_many_pixels = |most| format!("a frame has over {} pixels", grouped(most));
        let mut warnings = Vec::new();
        let mut check = |is_refused: bool, reason: &str, site: &str| {
            if is_refused {
                warnings.push(format!("{reason}, so {site} will refuse this {format}"));
            }
        };
        if format.is_video() {
            check(bytes > MAX_VIDEO_BYTES, "the file is over 10 MB", "GitHub's free plan");
            check(pixels > MAX_VIDEO_PIXELS, &too_many_pixels(MAX_VIDEO_PIXELS), "Mastodon");
            check(u32::from(delay_ms) * 120 < 1000, "it has over 120 frames a second", "Mastodon");
            check(u32::from(delay_ms) * 60 < 1000, "it has over 60 frames a second", "X");
            check(
                width.max(height) > 3 * width.min(height),
                "one side is over 3 times the other",
                "X",
            );
            check(width.min(height) < 32, "a side is under 32 pixels", "X");
            check(duration_ms < 500, "it lasts under half a second", "X");
        } else if format.has_pixels() {
            check(bytes > MAX_BYTES, "the file is over 5 MiB", "GitHub's image proxy");
            let is_large_gif = format.abilities().needs_small_frames && pixels > MAX_FRAME_PIXELS;
            check(is_large_gif, &too_many_pixels(MAX_FRAME_PIXELS), "Mastodon");
            let reason =
                format!("the frames have over {} pixels in all", grouped(MAX_PIXELS_IN_ALL));
            let is_too_long = pixels.saturating_mul(frames) > MAX_PIXELS_IN_ALL;
            check(is_too_long, &reason, "site builders that use sharp");
        }
        warnings
    }
}

/// The most pixels per frame for an animation of this length. Default sizes stay within this limit in every
/// format, so that all formats show the same picture.
pub fn frame_pixels(frames: u64) -> u64 {
    MAX_FRAME_PIXELS.min(MAX_PIXELS_IN_ALL / frames)
}

/// Whether a GIF of this size follows X's advice.
pub fn has_accepted_sides((width, height): (u32, u32)) -> bool {
    width <= MAX_GIF_SIZE.0 && height <= MAX_GIF_SIZE.1
}

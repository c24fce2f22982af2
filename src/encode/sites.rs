//! What upload sites and site builders accept of a moving picture. Each format lists those that apply to it.

use std::fmt;

use crate::words::grouped;

/// GitHub's image proxy.
pub(crate) const MAX_BYTES: u64 = 5_000_000;
/// Mastodon's rule for a GIF.
pub(crate) const MAX_FRAME_PIXELS: u64 = 1280 * 720;
/// sharp, which many site builders resize with.
pub(crate) const MAX_PIXELS_IN_ALL: u64 = 16_383 * 16_383;
/// The advice of r/adventofcode.
pub(crate) const MAX_MS: u64 = 60_000;
/// X's rule for a GIF.
const MAX_GIF_SIZE: (u32, u32) = (1280, 1080);
/// Mastodon's rule for video.
const MAX_VIDEO_PIXELS: u64 = 3840 * 2160;
/// X's rules for video. Mastodon takes 120 frames a second.
const MAX_FRAME_RATE: u64 = 60;
const MAX_ASPECT_RATIO: u32 = 3;
const LEAST_VIDEO_MS: u64 = 500;

/// A limit of the places where moving pictures are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SiteLimit {
    /// The size of the file.
    Bytes,
    /// The pixels of one frame of a GIF.
    FramePixels,
    /// The pixels of all frames together.
    PixelsInAll,
    /// The time that it plays for.
    Duration,
    /// The width or the height of a GIF.
    Sides,
    /// The pixels of one frame of a video.
    VideoPixels,
    /// The frames of a video in a second.
    FrameRate,
    /// The ratio of a video's sides.
    AspectRatio,
    /// The least time that a video may last.
    ShortestDuration,
}

/// What sites judge a moving picture by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Upload {
    pub width: u32,
    pub height: u32,
    pub frames: u64,
    pub delay_ms: u16,
    pub duration_ms: u64,
    /// 0 until the file is written.
    pub bytes: u64,
}

impl SiteLimit {
    pub(crate) fn is_passed_by(self, upload: &Upload) -> bool {
        let Upload { width, height, frames, delay_ms, duration_ms, bytes } = *upload;
        let pixels = u64::from(width) * u64::from(height);
        match self {
            Self::Bytes => bytes > MAX_BYTES,
            Self::FramePixels => pixels > MAX_FRAME_PIXELS,
            Self::PixelsInAll => pixels.saturating_mul(frames) > MAX_PIXELS_IN_ALL,
            Self::Duration => duration_ms > MAX_MS,
            Self::Sides => !has_accepted_sides((width, height)),
            Self::VideoPixels => pixels > MAX_VIDEO_PIXELS,
            Self::FrameRate => u64::from(delay_ms) * MAX_FRAME_RATE < 1000,
            Self::AspectRatio => width.max(height) > MAX_ASPECT_RATIO * width.min(height),
            Self::ShortestDuration => duration_ms < LEAST_VIDEO_MS,
        }
    }
}

impl fmt::Display for SiteLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match self {
            Self::Bytes => format!(
                "the file is over {} MB, which GitHub's image proxy refuses",
                MAX_BYTES / 1_000_000
            ),
            Self::FramePixels => format!(
                "a frame has over {} pixels, which Mastodon refuses in a GIF",
                grouped(MAX_FRAME_PIXELS)
            ),
            Self::PixelsInAll => format!(
                "the frames have over {} pixels in all, which site builders that use sharp refuse",
                grouped(MAX_PIXELS_IN_ALL)
            ),
            Self::Duration => format!(
                "it plays for over {} seconds, the most that is advised on Reddit",
                MAX_MS / 1000
            ),
            Self::Sides => format!(
                "it is wider or taller than {}x{} pixels, which X refuses in a GIF",
                MAX_GIF_SIZE.0, MAX_GIF_SIZE.1
            ),
            Self::VideoPixels => format!(
                "a frame has over {} pixels, which Mastodon refuses in a video",
                grouped(MAX_VIDEO_PIXELS)
            ),
            Self::FrameRate => format!(
                "it has over {MAX_FRAME_RATE} frames a second, which X refuses in a video, as Mastodon does over 120"
            ),
            Self::AspectRatio => format!(
                "one side is over {MAX_ASPECT_RATIO} times the other, which X refuses in a video"
            ),
            Self::ShortestDuration => {
                "it lasts under half a second, which X refuses in a video".into()
            }
        };
        f.write_str(&sentence)
    }
}

/// The most pixels that each of so many frames may have. By default a picture keeps to this in every
/// format, so that it is the same picture in all.
pub(crate) fn frame_pixels(frames: u64) -> u64 {
    MAX_FRAME_PIXELS.min(MAX_PIXELS_IN_ALL / frames)
}

pub(crate) fn has_accepted_sides((width, height): (u32, u32)) -> bool {
    width <= MAX_GIF_SIZE.0 && height <= MAX_GIF_SIZE.1
}

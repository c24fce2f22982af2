//! How a picture becomes a file.

use std::num::{NonZeroU16, NonZeroUsize};

use super::{Effort, Format};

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
    pub(super) fn thread_count(&self) -> usize {
        let count = self.threads.or_else(|| std::thread::available_parallelism().ok());
        count.map_or(1, NonZeroUsize::get)
    }

    pub(super) fn effort(&self) -> Effort {
        if self.optimize { Effort::Thorough } else { Effort::Quick }
    }

    /// Whether the compressor needs every pixel, even of frames that are plain squares.
    pub(crate) fn builds_pixels(&self) -> bool {
        !self.format.abilities().by_cells || (self.format == Format::Gif && self.optimize)
    }
}

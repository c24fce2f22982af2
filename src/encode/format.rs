//! The file formats, and one table of what each can hold.

use super::sites::SiteLimit::{
    self, AspectRatio, Bytes, Duration, FramePixels, FrameRate, PixelsInAll, ShortestDuration,
    Sides, VideoPixels,
};
use crate::named::named_enum;

named_enum! {
    /// A file format. Its name is also its usual extension.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Format {
        /// Animated GIF.
        Gif = "gif",
        /// A still PNG. An animation of several frames becomes an APNG.
        Png = "png",
        /// Animated PNG.
        Apng = "apng",
        /// Lossless animated WebP.
        Webp = "webp",
        /// A still SVG, for figures only.
        Svg = "svg",
        /// H.264 video. The library plans it but does not write it: hand
        /// [`Picture::frames`](crate::Picture::frames) to the `ffmpeg` program.
        Mp4 = "mp4",
        /// One `<figure>` for a web page, which its reader can pause, step and point at.
        Html = "html",
    }
}

/// A frame's left and top are multiples of this, so that it suits every format. WebP stores them halved.
pub(crate) const ORIGIN_STEP: u32 = 2;

/// How much of the page behind a picture a format can let through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transparency {
    None,
    /// A pixel is either clear or solid.
    OnOrOff,
    Partial,
}

/// The delays that a format can store and that browsers play as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DelayRule {
    pub shortest_ms: u16,
    pub step_ms: u16,
    /// A delay that browsers built on WebKit slow down, though others honour it.
    pub slowed_by_webkit_ms: Option<u16>,
}

const BROWSER_DELAYS: DelayRule =
    DelayRule { shortest_ms: 11, step_ms: 1, slowed_by_webkit_ms: Some(11) };

impl DelayRule {
    /// The allowed delay that is nearest to `ms`.
    pub fn nearest(self, ms: u16) -> u16 {
        let rounded = ms.saturating_add(self.step_ms / 2) / self.step_ms * self.step_ms;
        rounded.max(self.shortest_ms)
    }
}

/// What a format can hold. There are no defaults, so a new format must answer every question.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub media_type: &'static str,
    pub moves: bool,
    /// The format that it becomes if it is given several frames.
    pub when_moving: Format,
    /// Whether it can follow the reader's light or dark scheme.
    pub follows_scheme: bool,
    /// Whether some decoders refuse what its specification allows, which `--careful` then avoids.
    pub has_strict_decoders: bool,
    /// Whether the same frames would make a smaller WebP.
    pub is_larger_than_webp: bool,
    /// The limits of sites that apply to it when it moves.
    pub site_limits: &'static [SiteLimit],
    /// Whether the file says how often it plays.
    pub counts_plays: bool,
    /// `None` if it cannot store the delays of frames.
    pub delays: Option<DelayRule>,
    /// The most pixels a side. `None` if it has no pixels.
    pub max_side: Option<u64>,
    pub max_file_bytes: Option<u64>,
    pub transparency: Transparency,
    /// Whether plain squares are compressed from their cells, with no pixel ever built.
    pub by_cells: bool,
    /// The program that writes it, if the library does not.
    pub outside_program: Option<&'static str>,
}

impl Format {
    pub(crate) const fn abilities(self) -> Abilities {
        match self {
            Self::Gif => Abilities {
                media_type: "image/gif",
                moves: true,
                when_moving: self,
                follows_scheme: false,
                has_strict_decoders: true,
                is_larger_than_webp: true,
                site_limits: &[FramePixels, Sides, PixelsInAll, Duration, Bytes],
                counts_plays: true,
                delays: Some(DelayRule { shortest_ms: 20, step_ms: 10, slowed_by_webkit_ms: None }),
                max_side: Some(65_535),
                max_file_bytes: None,
                transparency: Transparency::OnOrOff,
                by_cells: true,
                outside_program: None,
            },
            Self::Png => Abilities {
                media_type: "image/png",
                moves: false,
                when_moving: Self::Apng,
                follows_scheme: false,
                has_strict_decoders: false,
                is_larger_than_webp: false,
                site_limits: &[],
                counts_plays: false,
                // Those of the APNG that it becomes if it is given several frames.
                delays: Some(BROWSER_DELAYS),
                // PNG allows more, but its readers do not.
                max_side: Some(65_535),
                max_file_bytes: None,
                transparency: Transparency::Partial,
                by_cells: true,
                outside_program: None,
            },
            Self::Apng => Abilities {
                media_type: "image/apng",
                moves: true,
                when_moving: self,
                follows_scheme: false,
                has_strict_decoders: false,
                is_larger_than_webp: true,
                site_limits: &[PixelsInAll, Duration, Bytes],
                counts_plays: true,
                delays: Some(BROWSER_DELAYS),
                max_side: Some(65_535),
                max_file_bytes: None,
                transparency: Transparency::Partial,
                by_cells: true,
                outside_program: None,
            },
            Self::Webp => Abilities {
                media_type: "image/webp",
                moves: true,
                when_moving: self,
                follows_scheme: false,
                has_strict_decoders: false,
                is_larger_than_webp: false,
                site_limits: &[PixelsInAll, Duration, Bytes],
                counts_plays: true,
                delays: Some(BROWSER_DELAYS),
                max_side: Some(16_383),
                max_file_bytes: Some((1 << 32) - 2),
                transparency: Transparency::Partial,
                by_cells: true,
                outside_program: None,
            },
            Self::Svg => Abilities {
                media_type: "image/svg+xml",
                moves: false,
                when_moving: self,
                follows_scheme: true,
                has_strict_decoders: false,
                is_larger_than_webp: false,
                site_limits: &[],
                counts_plays: false,
                delays: None,
                max_side: None,
                max_file_bytes: None,
                transparency: Transparency::Partial,
                by_cells: false,
                outside_program: None,
            },
            Self::Mp4 => Abilities {
                media_type: "video/mp4",
                moves: true,
                when_moving: self,
                follows_scheme: false,
                has_strict_decoders: false,
                is_larger_than_webp: false,
                site_limits: &[VideoPixels, FrameRate, AspectRatio, ShortestDuration, Duration],
                counts_plays: false,
                delays: Some(DelayRule { shortest_ms: 1, step_ms: 1, slowed_by_webkit_ms: None }),
                // The width of 8K video, where H.264's levels end.
                max_side: Some(8192),
                max_file_bytes: None,
                transparency: Transparency::None,
                by_cells: false,
                outside_program: Some("ffmpeg"),
            },
            Self::Html => Abilities {
                media_type: "text/html",
                moves: true,
                when_moving: self,
                follows_scheme: true,
                has_strict_decoders: false,
                is_larger_than_webp: false,
                site_limits: &[],
                counts_plays: false,
                delays: Some(DelayRule { shortest_ms: 1, step_ms: 1, slowed_by_webkit_ms: None }),
                max_side: None,
                max_file_bytes: None,
                transparency: Transparency::Partial,
                by_cells: false,
                outside_program: None,
            },
        }
    }

    /// Whether a figure in this format moves. If not, it is a still.
    pub const fn moves(self) -> bool {
        self.abilities().moves
    }

    /// Whether a page shows it with `<video>`, and its encoder meets a size by lowering its quality.
    pub fn is_video(self) -> bool {
        self.media_type().starts_with("video/")
    }

    /// The format that it becomes if it is given several frames: APNG for PNG, and otherwise itself.
    pub const fn when_moving(self) -> Self {
        self.abilities().when_moving
    }

    /// Whether it is part of a web page, with controls of its own.
    pub fn is_live(self) -> bool {
        self.media_type() == "text/html"
    }

    /// Whether it is made of pixels. If not, it is markup, and its size is in points.
    pub const fn has_pixels(self) -> bool {
        self.abilities().max_side.is_some()
    }

    /// Whether the file says how often it plays. A video leaves that to its player.
    pub const fn counts_plays(self) -> bool {
        self.abilities().counts_plays
    }

    /// Whether the page can show through a picture in this format.
    pub const fn holds_transparency(self) -> bool {
        !matches!(self.abilities().transparency, Transparency::None)
    }

    /// The size of the largest file that the format can describe, if it has a limit.
    pub const fn max_file_bytes(self) -> Option<u64> {
        self.abilities().max_file_bytes
    }

    /// The program that must write this format, if the library cannot.
    pub const fn outside_program(self) -> Option<&'static str> {
        self.abilities().outside_program
    }

    /// The media type, such as `image/gif`.
    pub const fn media_type(self) -> &'static str {
        self.abilities().media_type
    }
}

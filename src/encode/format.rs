//! The file formats, and one table of what each can hold.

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
        /// H.264 video. The library can lay out the picture, but cannot write the file: pass
        /// [`Picture::frames`](crate::Picture::frames) to the `ffmpeg` program.
        Mp4 = "mp4",
        /// A live figure: one HTML element for a web page, which the reader can pause, step and point at.
        Html = "html",
    }
}

/// A frame's left and top must be multiples of this, because WebP stores them divided by two.
pub(crate) const ORIGIN_STEP: u32 = 2;
/// Every format can store a delay that is a multiple of this.
pub(crate) const DELAY_STEP_MS: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transparency {
    None,
    /// A pixel is either fully transparent or opaque.
    OnOrOff,
    Partial,
}

/// The delays that a format can store and that browsers honour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DelayRule {
    pub shortest_ms: u16,
    pub step_ms: u16,
    /// A delay that browsers built on WebKit slow down, though others honour it.
    pub slowed_by_webkit_ms: Option<u16>,
}

impl DelayRule {
    /// The allowed delay that is nearest to `ms`.
    pub fn nearest(self, ms: u16) -> u16 {
        let rounded = ms.saturating_add(self.step_ms / 2) / self.step_ms * self.step_ms;
        rounded.max(self.shortest_ms)
    }
}

/// What a format can hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub media_type: &'static str,
    pub moves: bool,
    /// Whether the picture can follow the reader's light or dark colour scheme.
    pub follows_scheme: bool,
    /// Whether the same frames would make a smaller WebP.
    pub is_larger_than_webp: bool,
    /// Whether a site refuses frames of over [`MAX_FRAME_PIXELS`](super::sites::MAX_FRAME_PIXELS).
    pub needs_small_frames: bool,
    /// Whether the file stores a loop count.
    pub counts_plays: bool,
    /// `None` if it cannot store the delays of frames.
    pub delays: Option<DelayRule>,
    /// The maximum width and height in pixels. `None` for markup.
    pub max_side: Option<u64>,
    pub max_file_bytes: Option<u64>,
    pub transparency: Transparency,
    /// Whether a grid of single-colour cells is compressed directly, without first building its pixels.
    pub by_cells: bool,
    /// The program that writes it, if the library does not.
    pub outside_program: Option<&'static str>,
}

impl Format {
    pub(crate) const fn abilities(self) -> Abilities {
        match self {
            Self::Gif => Abilities {
                media_type: "image/gif",
                needs_small_frames: true,
                delays: Some(DelayRule { shortest_ms: 20, step_ms: 10, slowed_by_webkit_ms: None }),
                max_side: Some(65_535),
                transparency: Transparency::OnOrOff,
                ..Self::Apng.abilities()
            },
            // A PNG with several frames becomes an APNG, so it has APNG's rule for delays.
            Self::Png => Abilities {
                media_type: "image/png",
                moves: false,
                is_larger_than_webp: false,
                counts_plays: false,
                ..Self::Apng.abilities()
            },
            Self::Apng => Abilities {
                media_type: "image/apng",
                moves: true,
                follows_scheme: false,
                is_larger_than_webp: true,
                needs_small_frames: false,
                counts_plays: true,
                delays: Some(DelayRule {
                    shortest_ms: 11,
                    step_ms: 1,
                    slowed_by_webkit_ms: Some(11),
                }),
                // PNG allows more, but its decoders do not.
                max_side: Some(65_535),
                max_file_bytes: None,
                transparency: Transparency::Partial,
                by_cells: true,
                outside_program: None,
            },
            Self::Webp => Abilities {
                media_type: "image/webp",
                is_larger_than_webp: false,
                max_side: Some(16_383),
                max_file_bytes: Some((1 << 32) - 2),
                ..Self::Apng.abilities()
            },
            Self::Svg => Abilities {
                media_type: "image/svg+xml",
                moves: false,
                follows_scheme: true,
                is_larger_than_webp: false,
                needs_small_frames: false,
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
                follows_scheme: false,
                is_larger_than_webp: false,
                needs_small_frames: false,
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
                delays: Some(DelayRule { shortest_ms: 1, step_ms: 1, slowed_by_webkit_ms: None }),
                ..Self::Svg.abilities()
            },
        }
    }

    /// Whether a figure in this format moves. If not, it is a still.
    pub const fn moves(self) -> bool {
        self.abilities().moves
    }

    /// Whether this is a video format, which needs `<video>` and meets a size limit by lowering its quality.
    pub fn is_video(self) -> bool {
        self.media_type().starts_with("video/")
    }

    /// The format to use for several frames: APNG in place of PNG, and otherwise this format.
    pub const fn when_moving(self) -> Self {
        if matches!(self, Self::Png) { Self::Apng } else { self }
    }

    /// Whether this format is an interactive HTML element, with playback controls of its own.
    pub fn is_live(self) -> bool {
        self.media_type() == "text/html"
    }

    /// Whether this is a raster format. The others are markup (SVG and HTML), and are measured in points.
    pub const fn has_pixels(self) -> bool {
        self.abilities().max_side.is_some()
    }

    /// Whether the file stores a loop count. A video leaves that to its player.
    pub const fn counts_plays(self) -> bool {
        self.abilities().counts_plays
    }

    /// Whether a picture in this format can have transparent pixels.
    pub const fn holds_transparency(self) -> bool {
        !matches!(self.abilities().transparency, Transparency::None)
    }

    /// This format's limit on the size of a file, if it has one.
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

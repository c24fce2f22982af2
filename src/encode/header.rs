//! What an encoder must know before the first frame.

use palette::Srgb;

use super::format::Transparency;
use super::{Encoding, Format};

/// Everything about an animation except its frames. Build it as `Header { scale, ..Header::new(...) }`.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub width: u32,
    pub height: u32,
    /// The side of a cell, in pixels.
    pub scale: usize,
    /// Whether the frames are a grid of *flat* (single-colour) cells at any scale, rather than a drawing.
    pub plain_squares: bool,
    pub frames: u64,
    pub palette: &'a [Srgb<u8>],
    /// If frames hold only their changes: the palette index that keeps the previous frame's pixel.
    /// With `None` the frames are whole, and the encoder finds the changes itself.
    pub unchanged: Option<u8>,
    /// The opacity of the first palette colours (not premultiplied). The rest are opaque.
    /// If this is not empty, each frame must be whole, and `unchanged` must be `None`.
    pub alpha: &'a [u8],
    pub alt: &'a str,
    pub encoding: &'a Encoding,
}

impl<'a> Header<'a> {
    /// A header for whole, opaque frames with one cell per pixel.
    pub fn new(
        (width, height): (u32, u32),
        frames: u64,
        palette: &'a [Srgb<u8>],
        alt: &'a str,
        encoding: &'a Encoding,
    ) -> Self {
        Self {
            width,
            height,
            scale: 1,
            plain_squares: false,
            frames,
            palette,
            unchanged: None,
            alpha: &[],
            alt,
            encoding,
        }
    }

    /// How long a frame shows, counting frames from 0. The final hold overrides the frame's `own` delay.
    pub fn delay_ms(&self, frame: u64, own: Option<u16>) -> u16 {
        match (self.encoding.hold_ms, own, self.encoding.format.abilities().delays) {
            (Some(hold), ..) if frame + 1 == self.frames => hold,
            (_, Some(own), Some(rule)) => rule.nearest(own),
            _ => self.encoding.delay_ms,
        }
    }

    /// An unused palette index to mean "unchanged", if the frames are whole and worth reducing to changes.
    pub(super) fn spare_index(&self) -> Option<u8> {
        let may_keep_pixels = self.frames > 1 && self.unchanged.is_none() && !self.is_see_through();
        // A grid of flat cells changes almost everywhere, so comparing frames costs more time than it saves.
        // In an APNG, the "unchanged" index would also need 8 bits per pixel instead of 4.
        let pays =
            !self.plain_squares || (self.encoding.optimize && self.encoding.format != Format::Apng);
        u8::try_from(self.palette.len()).ok().filter(|_| may_keep_pixels && pays)
    }

    /// Whether the animation has a transparent background.
    pub(super) fn is_see_through(&self) -> bool {
        !self.alpha.is_empty()
    }

    /// Each colour as red, green, blue and the alpha that the format stores.
    pub(super) fn rgba_palette(&self) -> Vec<[u8; 4]> {
        let mut colours = Vec::with_capacity(self.palette.len());
        for (index, colour) in self.palette.iter().enumerate() {
            let wanted = self.alpha.get(index).copied().unwrap_or(u8::MAX);
            let alpha = match self.encoding.format.abilities().transparency {
                Transparency::Partial => wanted,
                Transparency::OnOrOff if wanted < 128 => 0,
                Transparency::OnOrOff | Transparency::None => u8::MAX,
            };
            colours.push([colour.red, colour.green, colour.blue, alpha]);
        }
        if let Some(unchanged) = self.unchanged {
            colours[usize::from(unchanged)][3] = 0;
        }
        colours
    }

    pub(super) fn rgb_bytes(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|colour| [colour.red, colour.green, colour.blue]).collect()
    }
}

//! Text as outlines. No picture depends on the fonts of a machine.

mod glyph;
mod wrap;

use std::sync::{Arc, LazyLock};

use glyph::Outlines;
pub use glyph::{Glyph, place};
pub use wrap::wrap;

/// The height of a digit, in ems.
pub const DIGIT_HEIGHT: f32 = 0.73;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Sans,
    SansBold,
    Mono,
    MonoBold,
}

/// A face at a size, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub face: Face,
    pub size: f32,
}

impl Face {
    pub fn glyph(self, character: char) -> Arc<Glyph> {
        static SANS: LazyLock<Outlines> =
            LazyLock::new(|| Outlines::new(0, dejavu::sans::regular()));
        static SANS_BOLD: LazyLock<Outlines> =
            LazyLock::new(|| Outlines::new(1, dejavu::sans::bold()));
        static MONO: LazyLock<Outlines> =
            LazyLock::new(|| Outlines::new(2, dejavu::sans_mono::regular()));
        static MONO_BOLD: LazyLock<Outlines> =
            LazyLock::new(|| Outlines::new(3, dejavu::sans_mono::bold()));
        match self {
            Self::Sans => SANS.glyph(character),
            Self::SansBold => SANS_BOLD.glyph(character),
            Self::Mono => MONO.glyph(character),
            Self::MonoBold => MONO_BOLD.glyph(character),
        }
    }
}

impl Font {
    pub const fn new(face: Face, size: f32) -> Self {
        Self { face, size }
    }

    pub fn glyphs(self, text: &str) -> Vec<Arc<Glyph>> {
        text.chars().map(|character| self.face.glyph(character)).collect()
    }

    pub fn width(self, text: &str) -> f32 {
        glyph::width(&self.glyphs(text), self.size)
    }
}

//! Text as outlines. No picture depends on the fonts of a machine.

mod glyph;
mod typeface;
mod wrap;

use std::sync::{Arc, LazyLock};

use glyph::Outlines;
pub use glyph::{Glyph, place};
pub use typeface::Typeface;
pub use wrap::wrap;

use crate::Warning;

/// The height of a digit, in ems.
pub const DIGIT_HEIGHT: f32 = 0.73;

// Only the bold sans sets users' text, so only it is whole. `fonts/subset.py` makes the others.
static SANS: LazyLock<Outlines> =
    LazyLock::new(|| Outlines::embedded(0, include_bytes!("fonts/DejaVuSans.ttf")));
static SANS_BOLD: LazyLock<Outlines> =
    LazyLock::new(|| Outlines::embedded(1, dejavu::sans::bold()));
static MONO: LazyLock<Outlines> =
    LazyLock::new(|| Outlines::embedded(2, include_bytes!("fonts/DejaVuSansMono.ttf")));
static MONO_BOLD: LazyLock<Outlines> =
    LazyLock::new(|| Outlines::embedded(3, include_bytes!("fonts/DejaVuSansMono-Bold.ttf")));

/// Words take their face from a [`Look`](crate::look::Look), which knows whether the user has a font.
#[derive(Clone, Copy, Debug)]
pub enum Face<'a> {
    Sans,
    SansBold,
    Mono,
    MonoBold,
    Own(&'a Typeface),
    OwnBold(&'a Typeface),
}

/// A face at a size, in points.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    pub face: Face<'a>,
    pub size: f32,
}

impl Face<'_> {
    pub fn glyph(self, character: char) -> Arc<Glyph> {
        match self {
            Self::Sans => SANS.glyph(character, None),
            Self::SansBold => SANS_BOLD.glyph(character, None),
            Self::Mono => MONO.glyph(character, None),
            Self::MonoBold => MONO_BOLD.glyph(character, None),
            Self::Own(typeface) => typeface.regular.glyph(character, Some(&SANS)),
            Self::OwnBold(typeface) => typeface.bold.glyph(character, Some(&SANS_BOLD)),
        }
    }
}

impl<'a> Font<'a> {
    pub const fn new(face: Face<'a>, size: f32) -> Self {
        Self { face, size }
    }

    pub const fn mono(size: f32) -> Self {
        Self::new(Face::Mono, size)
    }

    pub const fn mono_bold(size: f32) -> Self {
        Self::new(Face::MonoBold, size)
    }

    pub fn glyphs(self, text: &str) -> Vec<Arc<Glyph>> {
        text.chars().map(|character| self.face.glyph(character)).collect()
    }

    pub fn width(self, text: &str) -> f32 {
        glyph::width(&self.glyphs(text), self.size)
    }
}

/// Names the characters that a font lacked, among the `glyphs` of a picture.
pub fn warnings<'a>(glyphs: impl IntoIterator<Item = &'a Arc<Glyph>>) -> Vec<Warning> {
    let mut missing = String::new();
    let mut borrowed = String::new();
    for glyph in glyphs {
        let list = match glyph.origin {
            glyph::Origin::Font => continue,
            glyph::Origin::Fallback => &mut borrowed,
            glyph::Origin::Missing => &mut missing,
        };
        if !list.contains(glyph.character) {
            list.push(glyph.character);
        }
    }
    let mut warnings = Vec::new();
    if !borrowed.is_empty() {
        warnings.push(Warning::FontLacksGlyphs(borrowed));
    }
    if !missing.is_empty() {
        warnings.push(Warning::MissingGlyphs(missing));
    }
    warnings
}

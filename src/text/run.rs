//! A line of text that has been shaped.

use std::sync::Arc;

use tiny_skia::{Rect, Transform};

use super::outline::{EM, Outline};

/// The weight and spacing of text, which select the font stack and the form of its digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextStyle {
    pub bold: bool,
    pub mono: bool,
    /// All digits are equally wide.
    pub tabular: bool,
}

/// A line of text and its glyphs, at no particular size.
#[derive(Debug)]
pub struct TextRun {
    /// In reading order, as it was given.
    pub text: String,
    pub style: TextStyle,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    /// In ems.
    pub width: f32,
    /// A box around the baseline and all the outlines, in ems.
    pub ink: Rect,
}

/// A glyph at its place in a line.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// The byte offset, in the line, of the first character that the glyph shows.
    pub cluster: usize,
    pub origin: Origin,
    pub outline: Option<Arc<Outline>>,
    /// Its offset from the start of the baseline, in the outline's units.
    pub position: (f32, f32),
    /// In the outline's units.
    pub advance: f32,
}

/// Which font a glyph is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Expected,
    /// An embedded font, because the user's fonts lack the character.
    Fallback,
    /// No font has the character, so the glyph is a placeholder box.
    Missing,
}

/// The characters that the fonts lack, collected from text runs. Each is listed once.
#[derive(Debug, Default, PartialEq)]
pub struct Coverage {
    /// The characters that no font has.
    pub missing: String,
    /// The letters and digits that the user's fonts lack. Punctuation and symbols are not worth a warning.
    pub borrowed: String,
}

impl Coverage {
    pub fn add(&mut self, run: &TextRun) {
        for glyph in run.glyphs.iter().filter(|glyph| glyph.origin != Origin::Expected) {
            let later = run.glyphs.iter().map(|it| it.cluster).filter(|&it| it > glyph.cluster);
            let characters = &run.text[glyph.cluster..later.min().unwrap_or(run.text.len())];
            let list = match glyph.origin {
                Origin::Missing => &mut self.missing,
                _ if characters.starts_with(char::is_alphanumeric) => &mut self.borrowed,
                _ => continue,
            };
            if !list.contains(characters) {
                list.push_str(characters);
            }
        }
    }
}

impl PartialEq for TextRun {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.style == other.style
    }
}

impl TextRun {
    pub(super) fn new(text: &str, style: TextStyle, glyphs: Vec<Glyph>, width: f32) -> Self {
        let [mut left, mut top, mut right, mut bottom] = [0.0, 0.0, width * EM, 0.0f32];
        for Glyph { outline, position: (x, y), .. } in &glyphs {
            let Some(outline) = outline else { continue };
            let ink = outline.path.bounds();
            (left, right) = (left.min(x + ink.left()), right.max(x + ink.right()));
            (top, bottom) = (top.min(y + ink.top()), bottom.max(y + ink.bottom()));
        }
        let ink = Rect::from_ltrb(left / EM, top / EM, right / EM, bottom / EM);
        Self { text: text.into(), style, glyphs, width, ink: ink.expect("outlines are finite") }
    }

    /// Each outline, with the transform that places it in a line of this `size` starting at `(x, baseline)`.
    pub fn outlines(
        &self,
        size: f32,
        (x, baseline): (f32, f32),
    ) -> impl Iterator<Item = (&Outline, Transform)> {
        let scale = size / EM;
        self.glyphs.iter().filter_map(move |glyph| {
            let (x, y) = (x + glyph.position.0 * scale, baseline + glyph.position.1 * scale);
            let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
            Some((glyph.outline.as_deref()?, transform))
        })
    }
}

//! Reads the outlines of a font, each once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

/// The units in an em of every [`Glyph`], which are DejaVu's own.
const EM: f32 = 2048.0;

/// One character of a face, with y running down from the baseline.
#[derive(Debug)]
pub struct Glyph {
    /// Tells the faces of one picture apart.
    pub face: u8,
    pub character: char,
    pub outline: Option<Path>,
    /// Whether the outline is only the box that stands for a character that the font lacks.
    pub is_missing: bool,
    advance: f32,
}

impl PartialEq for Glyph {
    fn eq(&self, other: &Self) -> bool {
        self.face == other.face && self.character == other.character
    }
}

/// The width of a line of glyphs at a font size.
pub fn width(glyphs: &[Arc<Glyph>], size: f32) -> f32 {
    glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * size / EM
}

/// Each glyph, with the transform that sets it on a line from `(x, baseline)`.
pub fn place(
    glyphs: &[Arc<Glyph>],
    size: f32,
    (mut x, baseline): (f32, f32),
) -> impl Iterator<Item = (&Glyph, Transform)> {
    let scale = size / EM;
    glyphs.iter().map(move |glyph| {
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, baseline);
        x += glyph.advance * scale;
        (&**glyph, transform)
    })
}

/// A font file, and the glyphs that have been read from it.
pub struct Outlines {
    face: u8,
    bytes: &'static [u8],
    read: Mutex<BTreeMap<char, Arc<Glyph>>>,
}

impl Outlines {
    pub fn new(face: u8, bytes: &'static [u8]) -> Self {
        Self { face, bytes, read: Mutex::default() }
    }

    pub fn glyph(&self, character: char) -> Arc<Glyph> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.entry(character).or_insert_with(|| Arc::new(self.load(character))).clone()
    }

    fn load(&self, character: char) -> Glyph {
        let font = FontRef::new(self.bytes).expect("the embedded font is well formed");
        let found = font.charmap().map(character);
        let id = found.unwrap_or_default();
        let mut tracer = Tracer(PathBuilder::new());
        let is_traced = match font.outline_glyphs().get(id) {
            Some(outline) => outline.draw(Size::unscaled(), &mut tracer).is_ok(),
            None => false,
        };
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        Glyph {
            face: self.face,
            character,
            outline: if is_traced { tracer.0.finish() } else { None },
            is_missing: found.is_none(),
            advance: metrics.advance_width(id).unwrap_or(0.0),
        }
    }
}

/// Traces an outline upside down, since fonts have y running up.
struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

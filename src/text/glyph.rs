//! Reads the outlines of a font, each once.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

/// The units in an em of every [`Glyph`], which are DejaVu's own.
const EM: f32 = 2048.0;

/// One character of a face, with y running down from the baseline.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// Tells the faces of one picture apart.
    pub face: u8,
    pub character: char,
    pub outline: Option<Path>,
    pub origin: Origin,
    advance: f32,
}

/// Where a glyph's outline is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Font,
    /// The embedded font, since the user's lacks the character.
    Fallback,
    /// Nowhere: it is the box that stands for a missing character.
    Missing,
}

/// Which instance of a variable font is used. Any other font has only one.
#[derive(Clone, Copy)]
pub enum Weight {
    Regular = 400,
    Bold = 700,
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

/// A font file that is known to open, and the glyphs that have been read from it.
pub struct Outlines {
    face: u8,
    pub file: Arc<Cow<'static, [u8]>>,
    weight: Weight,
    read: Mutex<BTreeMap<char, Arc<Glyph>>>,
}

impl Outlines {
    pub fn new(face: u8, file: Arc<Cow<'static, [u8]>>, weight: Weight) -> Self {
        Self { face, file, weight, read: Mutex::default() }
    }

    pub fn embedded(face: u8, file: &'static [u8]) -> Self {
        Self::new(face, Arc::new(file.into()), Weight::Regular)
    }

    /// The glyph of a character, from the `fallback` if this font lacks it.
    pub fn glyph(&self, character: char, fallback: Option<&Self>) -> Arc<Glyph> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let glyph = read.entry(character).or_insert_with(|| {
            let mut glyph = self.load(character);
            if glyph.origin == Origin::Missing
                && let Some(fallback) = fallback
            {
                glyph = fallback.load(character);
                if glyph.origin == Origin::Font {
                    glyph.origin = Origin::Fallback;
                }
            }
            Arc::new(glyph)
        });
        glyph.clone()
    }

    fn load(&self, character: char) -> Glyph {
        let font = FontRef::from_index(&self.file, 0).expect("the font is known to open");
        let size = Size::new(EM);
        let location = font.axes().location([("wght", f32::from(self.weight as u16))]);
        let found = font.charmap().map(character);
        let id = found.unwrap_or_default();
        let mut tracer = Tracer(PathBuilder::new());
        let is_traced = match font.outline_glyphs().get(id) {
            Some(outline) => {
                outline.draw(DrawSettings::unhinted(size, &location), &mut tracer).is_ok()
            }
            None => false,
        };
        let advance = font.glyph_metrics(size, &location).advance_width(id);
        Glyph {
            face: self.face,
            character,
            outline: if is_traced { tracer.0.finish() } else { None },
            origin: if found.is_some() && is_traced { Origin::Font } else { Origin::Missing },
            // A damaged font must not turn a line inside out, or make it miles long.
            advance: advance.unwrap_or(0.0).clamp(0.0, 8.0 * EM),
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

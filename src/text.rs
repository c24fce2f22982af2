//! The embedded fonts, as outlines. No picture depends on the fonts of a machine.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

/// Font units in an em, in every DejaVu face.
const EM: f32 = 2048.0;
/// The height of a digit, in ems.
pub const DIGIT_HEIGHT: f32 = 0.73;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Sans,
    SansBold,
    Mono,
    MonoBold,
}

/// One character of a face, in font units, with y running down from the baseline.
pub struct Glyph {
    pub outline: Option<Path>,
    advance: f32,
    missing: bool,
}

impl Face {
    pub fn glyph(self, character: char) -> Arc<Glyph> {
        static LOADED: Mutex<BTreeMap<(Face, char), Arc<Glyph>>> = Mutex::new(BTreeMap::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.entry((self, character)).or_insert_with(|| Arc::new(self.load(character))).clone()
    }

    pub fn has(self, character: char) -> bool {
        !self.glyph(character).missing
    }

    /// The width of `text` at a font size.
    pub fn width(self, text: &str, size: f32) -> f32 {
        text.chars().map(|character| self.glyph(character).advance).sum::<f32>() * size / EM
    }

    /// Each character of `text`, with the transform that sets its glyph on a line from `(x, baseline)`.
    pub fn set(
        self,
        text: &str,
        size: f32,
        mut x: f32,
        baseline: f32,
    ) -> impl Iterator<Item = (char, Arc<Glyph>, Transform)> {
        text.chars().map(move |character| {
            let (glyph, scale) = (self.glyph(character), size / EM);
            let place = Transform::from_row(scale, 0.0, 0.0, scale, x, baseline);
            x += glyph.advance * scale;
            (character, glyph, place)
        })
    }

    fn load(self, character: char) -> Glyph {
        let bytes = match self {
            Self::Sans => dejavu::sans::regular(),
            Self::SansBold => dejavu::sans::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
            Self::MonoBold => dejavu::sans_mono::bold(),
        };
        let font = FontRef::new(bytes).expect("the embedded font is well formed");
        let found = font.charmap().map(character);
        let id = found.unwrap_or_default();
        let mut pen = Pen(PathBuilder::new());
        let drawn = font
            .outline_glyphs()
            .get(id)
            .and_then(|glyph| glyph.draw(Size::unscaled(), &mut pen).ok());
        let advance =
            font.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(id);
        Glyph {
            outline: drawn.and(pen.0.finish()),
            advance: advance.unwrap_or(0.0),
            missing: found.is_none(),
        }
    }
}

/// Traces an outline upside down, since fonts have y running up.
struct Pen(PathBuilder);

impl OutlinePen for Pen {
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

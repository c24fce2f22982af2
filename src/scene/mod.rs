//! A resolved drawing, in points, and two painters for it. Nothing here knows a puzzle.

mod raster;
mod reel;
mod svg;

pub use raster::paint_png;
pub use reel::Changes;
pub use svg::write_svg;
use tiny_skia::{Path, Rect};

use crate::color::Rgb;
use crate::text::{DIGIT_HEIGHT, Face};

/// Items on a page, painted in order.
pub struct Scene {
    pub width: f32,
    pub height: f32,
    /// `None` leaves the page transparent.
    pub background: Option<Rgb>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub shape: Shape,
    pub colour: Rgb,
    /// The line along the shape's edge, or `None` to fill it.
    pub line: Option<Line>,
    /// A box that holds all its ink.
    pub bounds: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A box with rounded corners: with the largest radius, a disc or a pill.
    Box(Rect, f32),
    Path(Path),
    Text {
        text: String,
        font: Font,
        x: f32,
        baseline: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub width: f32,
    pub dotted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font(pub Face, pub f32);

impl Scene {
    /// The size in pixels, at `scale` pixels a point.
    pub fn pixels(&self, scale: f32) -> (u32, u32) {
        ((self.width * scale).round() as u32, (self.height * scale).round() as u32)
    }
}

impl Line {
    pub const fn solid(width: f32) -> Self {
        Self { width, dotted: false }
    }

    pub const fn dotted(width: f32) -> Self {
        Self { width, dotted: true }
    }

    /// The lengths of ink and gap. Round caps make the ink a dot.
    fn dashes(self) -> Option<[f32; 2]> {
        self.dotted.then_some([0.5, 1.5 + 1.5 * self.width])
    }
}

impl Font {
    pub fn width(self, text: &str) -> f32 {
        self.0.width(text, self.1)
    }
}

impl Item {
    /// A box around `(x, y)`. The radius is cut down to what the box allows.
    pub fn rounded(
        (x, y): (f32, f32),
        (width, height): (f32, f32),
        radius: f32,
        colour: Rgb,
    ) -> Self {
        let bounds = rect(x - width / 2.0, y - height / 2.0, width, height);
        Self {
            shape: Shape::Box(bounds, radius.min(width / 2.0).min(height / 2.0)),
            colour,
            line: None,
            bounds,
        }
    }

    pub fn path(path: Path, colour: Rgb) -> Self {
        Self { bounds: path.bounds(), shape: Shape::Path(path), colour, line: None }
    }

    /// Text that starts at `x`, with its digits centred on `y`.
    pub fn text(text: &str, font: Font, (x, y): (f32, f32), colour: Rgb) -> Self {
        let baseline = y + font.1 * DIGIT_HEIGHT / 2.0;
        let bounds = rect(x, baseline - font.1 * 0.8, font.width(text), font.1);
        Self {
            shape: Shape::Text { text: text.into(), font, x, baseline },
            colour,
            line: None,
            bounds,
        }
    }

    /// Text centred on a point.
    pub fn label(text: &str, font: Font, (x, y): (f32, f32), colour: Rgb) -> Self {
        Self::text(text, font, (x - font.width(text) / 2.0, y), colour)
    }

    /// The same shape, outlined instead of filled.
    pub fn outlined(self, line: Line) -> Self {
        let (bounds, grow) = (self.bounds, line.width / 2.0);
        let bounds = rect(
            bounds.x() - grow,
            bounds.y() - grow,
            bounds.width() + line.width,
            bounds.height() + line.width,
        );
        Self { line: Some(line), bounds, ..self }
    }
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(x, y, width, height).expect("sizes are finite and not negative")
}

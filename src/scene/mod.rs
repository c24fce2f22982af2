//! A drawing as a list of shapes, measured in points, and its two painters: to pixels and to SVG.

mod block;
mod raster;
mod stamp;
mod svg;

use std::sync::Arc;

pub use block::TextBlock;
pub use raster::{Painter, covered};
pub use svg::Svg;
use tiny_skia::{Path, PathBuilder, Rect, Transform};

use crate::color::Rgb;
use crate::text::{DIGIT_HEIGHT, Font, TextRun};

/// `(x, y)`, from the top left of the page.
pub type Point = (f32, f32);

/// How far text reaches above its baseline, in ems.
const ASCENT: f32 = 0.8;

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
    /// The stroke of the shape's outline, or `None` to fill the shape.
    pub line: Option<Line>,
    /// Its bounding box. For a text, this is the em box, which accents may exceed.
    pub bounds: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A box with rounded corners: with the largest radius, a disc or a pill.
    Box {
        rect: Rect,
        radius: f32,
    },
    Path(Path),
    Text {
        run: Arc<TextRun>,
        size: f32,
        x: f32,
        baseline: f32,
        anchor: Anchor,
    },
}

/// The point of a text that stays fixed if a browser sets it in a wider or narrower font.
/// A text's `x` is its left end whatever its anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The fraction of the text's width that lies to the left of the anchor.
    pub fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub width: f32,
    pub dotted: bool,
    /// Whether this is a leader line, which joins a label to the thing that the label names.
    pub is_leader: bool,
}

/// A scaling about the page's top left, followed by a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub scale: f32,
    pub x: f32,
    pub y: f32,
}

impl Placement {
    pub const IDENTITY: Self = Self { scale: 1.0, x: 0.0, y: 0.0 };

    pub fn of(self, (x, y): Point) -> Point {
        (self.x + x * self.scale, self.y + y * self.scale)
    }

    pub fn items(self, items: Vec<Item>) -> Vec<Item> {
        items.into_iter().map(|item| item.placed(self)).collect()
    }

    fn of_rect(self, old: Rect) -> Rect {
        let (x, y) = self.of((old.x(), old.y()));
        rect(x, y, old.width() * self.scale, old.height() * self.scale)
    }
}

impl Scene {
    /// The size in pixels, at `scale` pixels per point.
    pub fn pixels(&self, scale: f32) -> (u32, u32) {
        ((self.width * scale).round() as u32, (self.height * scale).round() as u32)
    }
}

impl Line {
    pub const fn solid(width: f32) -> Self {
        Self { width, dotted: false, is_leader: false }
    }

    pub const fn dotted(width: f32) -> Self {
        Self { width, dotted: true, is_leader: false }
    }

    /// A line from a label to the thing that it names. Tests check that each is short and crosses nothing.
    pub const fn leader(width: f32) -> Self {
        Self { width, dotted: false, is_leader: true }
    }

    /// The dash and gap lengths of a dotted line. Round caps turn each dash into a dot.
    pub fn dashes(self) -> Option<[f32; 2]> {
        self.dotted.then_some([0.5, 1.5 + 1.5 * self.width])
    }
}

impl Item {
    /// A box centred on `(x, y)`. The radius is limited to half its shorter side.
    pub fn rounded((x, y): Point, (width, height): (f32, f32), radius: f32, colour: Rgb) -> Self {
        let rect = rect(x - width / 2.0, y - height / 2.0, width, height);
        let radius = radius.min(width / 2.0).min(height / 2.0);
        Self { shape: Shape::Box { rect, radius }, colour, line: None, bounds: rect }
    }

    pub fn path(path: Path, colour: Rgb) -> Self {
        Self { bounds: path.bounds(), shape: Shape::Path(path), colour, line: None }
    }

    /// A line through two points or more.
    pub fn polyline(points: &[Point], line: Line, colour: Rgb) -> Self {
        Self::path(through(points).finish().expect("a line has two ends"), colour).outlined(line)
    }

    /// A filled shape with three corners or more.
    pub fn polygon(corners: &[Point], colour: Rgb) -> Self {
        let mut path = through(corners);
        path.close();
        Self::path(path.finish().expect("a polygon has corners"), colour)
    }

    /// Text that starts at `x`, with its digits centred on `y`.
    pub fn text(text: &str, font: Font, (x, y): Point, colour: Rgb) -> Self {
        Self::aligned(text, font, (x, y), Anchor::Start, colour)
    }

    /// Text centred on a point.
    pub fn label(text: &str, font: Font, (x, y): Point, colour: Rgb) -> Self {
        Self::aligned(text, font, (x, y), Anchor::Middle, colour)
    }

    /// Text that ends at `x`, with its digits centred on `y`.
    pub fn text_to(text: &str, font: Font, (x, y): Point, colour: Rgb) -> Self {
        Self::aligned(text, font, (x, y), Anchor::End, colour)
    }

    pub fn aligned(text: &str, font: Font, (x, y): Point, anchor: Anchor, colour: Rgb) -> Self {
        let (run, size) = (font.shape(text), font.size);
        let width = run.width * size;
        let (x, baseline) = (x - width * anchor.share(), y + size * DIGIT_HEIGHT / 2.0);
        let bounds = rect(x, baseline - size * ASCENT, width, size);
        Self { shape: Shape::Text { run, size, x, baseline, anchor }, colour, line: None, bounds }
    }

    /// The same item, resized and moved.
    pub fn placed(self, placement: Placement) -> Self {
        let Placement { scale, x, y } = placement;
        let shape = match self.shape {
            Shape::Box { rect, radius } => {
                Shape::Box { rect: placement.of_rect(rect), radius: radius * scale }
            }
            Shape::Path(path) => {
                let moved = path.transform(Transform::from_row(scale, 0.0, 0.0, scale, x, y));
                Shape::Path(moved.expect("a placement is finite"))
            }
            Shape::Text { run, size, x, baseline, anchor } => {
                let (x, baseline) = placement.of((x, baseline));
                Shape::Text { run, size: size * scale, x, baseline, anchor }
            }
        };
        let line = self.line.map(|line| Line { width: line.width * scale, ..line });
        Self { shape, colour: self.colour, line, bounds: placement.of_rect(self.bounds) }
    }

    /// The same shape, outlined instead of filled.
    pub fn outlined(self, line: Line) -> Self {
        let half = line.width / 2.0;
        let bounds = self.bounds.outset(half, half).expect("a line has a width");
        Self { line: Some(line), bounds, ..self }
    }

    /// The shaped text, if the item is one.
    pub fn run(&self) -> Option<&TextRun> {
        if let Shape::Text { run, .. } = &self.shape { Some(run) } else { None }
    }
}

pub const ARROW_LINE: Line = Line::solid(1.3);

/// The shaft and the head of an arrow through `points`. Its last segment must be horizontal or vertical.
pub fn arrow(points: &[Point], colour: Rgb) -> [Item; 2] {
    const HEAD_LENGTH: f32 = 6.0;
    const BARB: f32 = 3.6;
    let (shaft, &[before, (x, y)]) = points.split_last_chunk().expect("an arrow has two ends");
    let length = (x - before.0).abs() + (y - before.1).abs();
    let (dx, dy) = ((x - before.0) / length, (y - before.1) / length);
    let neck = (x - dx * HEAD_LENGTH, y - dy * HEAD_LENGTH);
    let barb = |side: f32| (neck.0 + side * dy * BARB, neck.1 + side * dx * BARB);
    let shaft = Item::polyline(&[shaft, &[before, neck]].concat(), ARROW_LINE, colour);
    [shaft, Item::polygon(&[(x, y), barb(1.0), barb(-1.0)], colour)]
}

pub fn centre_of(rect: Rect) -> Point {
    (rect.left().midpoint(rect.right()), rect.top().midpoint(rect.bottom()))
}

/// Whether two boxes share more than an edge.
pub fn overlap(one: Rect, other: Rect) -> bool {
    one.left() < other.right()
        && other.left() < one.right()
        && one.top() < other.bottom()
        && other.top() < one.bottom()
}

fn through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() {
            path.move_to(x, y);
        } else {
            path.line_to(x, y);
        }
    }
    path
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(x, y, width, height).expect("sizes are finite and not negative")
}

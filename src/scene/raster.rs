//! Paints a scene into pixels, with tiny-skia.

use std::collections::HashMap;

use tiny_skia::{
    FillRule, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point, Rect, Stroke,
    StrokeDash, Transform,
};

use super::stamp::Stamp;
use super::{Item, Line, Shape};
use crate::color::Rgb;

/// How far anti-aliasing, and the rounding of a stamp's position, may reach outside a shape, in pixels.
const OVERHANG: f32 = 2.0;
/// The largest disc diameter or font size that is cached as a stamp, in pixels.
const LARGEST_STAMP: f32 = 128.0;
/// The tolerance for deciding that a rounded box is a disc, in points.
const ROUNDING: f32 = 0.001;

/// Paints at one scale. Small glyphs and discs are rasterised once, and cached as [`Stamp`]s.
pub struct Painter {
    scale: f32,
    /// The number of subpixel positions for a stamp, on each axis. Fewer positions mean fewer stamps and
    /// better compression. At a scale of 1 or more, a stamp is misplaced by at most an eighth of a point.
    phases: i32,
    stamps: HashMap<(StampKey, (i32, i32)), Option<Stamp>>,
}

/// A stamp's cache key. Lengths are stored as `f32::to_bits`.
#[derive(PartialEq, Eq, Hash)]
enum StampKey {
    Disc { diameter: u32, line_width: Option<u32>, dotted: bool },
    Glyph { outline: u64, size: u32 },
}

/// The pixmap being painted, and the region of the whole picture that it covers.
struct Sheet {
    pixmap: Pixmap,
    region: IntRect,
}

impl Painter {
    pub fn new(scale: f32) -> Self {
        let phases = if scale < 2.0 { 4 } else { 2 };
        Self { scale, phases, stamps: HashMap::new() }
    }

    /// Paints the part of the items that falls in `region`, which is in pixels.
    pub fn paint<'a>(
        &mut self,
        items: impl IntoIterator<Item = &'a Item>,
        background: Option<Rgb>,
        region: IntRect,
    ) -> Pixmap {
        let paper = background.map_or([0; 4], |page| [page.red, page.green, page.blue, u8::MAX]);
        let pixels = paper.repeat(region.width() as usize * region.height() as usize);
        let pixmap = Pixmap::from_vec(pixels, region.size()).expect("the pixels fill the region");
        let mut sheet = Sheet { pixmap, region };
        for item in items {
            if covered(item, self.scale).intersect(&region).is_some() {
                self.draw(item, &mut sheet);
            }
        }
        sheet.pixmap
    }

    fn draw(&mut self, item: &Item, sheet: &mut Sheet) {
        match &item.shape {
            Shape::Box { rect, radius } => {
                let is_disc = rect.width().max(rect.height()) <= 2.0 * radius + ROUNDING;
                if is_disc && rect.width() * self.scale <= LARGEST_STAMP {
                    self.disc(item, *rect, *radius, sheet);
                } else if let Some(path) = rounded(*rect, *radius) {
                    self.fill(item, &path, Transform::identity(), sheet);
                }
            }
            Shape::Path(path) => self.fill(item, path, Transform::identity(), sheet),
            Shape::Text { run, size, x, baseline, .. } => {
                for (glyph, set) in run.outlines(*size, (*x, *baseline)) {
                    if size * self.scale > LARGEST_STAMP {
                        self.fill(item, &glyph.path, set, sheet);
                        continue;
                    }
                    let key = StampKey::Glyph { outline: glyph.id, size: size.to_bits() };
                    self.stamp(key, (set.tx, set.ty), item.colour, sheet, |view| {
                        Stamp::new(&glyph.path, view.pre_scale(set.sx, set.sy))
                    });
                }
            }
        }
    }

    fn disc(&mut self, item: &Item, rect: Rect, radius: f32, sheet: &mut Sheet) {
        let scale = self.scale;
        let key = StampKey::Disc {
            diameter: (2.0 * radius).to_bits(),
            line_width: item.line.map(|line| line.width.to_bits()),
            dotted: item.line.is_some_and(|line| line.dotted),
        };
        let centre = (rect.x() + radius, rect.y() + radius);
        self.stamp(key, centre, item.colour, sheet, |view| {
            let path = rounded(Rect::from_ltrb(-radius, -radius, radius, radius)?, radius)?;
            match item.line {
                Some(line) => Stamp::new(&outline(&path, line, scale)?, view),
                None => Stamp::new(&path, view),
            }
        });
    }

    /// Draws a cached stamp at a point. On a miss, `make` builds it, given the points-to-pixels transform.
    fn stamp(
        &mut self,
        key: StampKey,
        (x, y): super::Point,
        colour: Rgb,
        sheet: &mut Sheet,
        make: impl FnOnce(Transform) -> Option<Stamp>,
    ) {
        let Self { scale, phases, .. } = *self;
        let [x, y] = [x, y].map(|points| (points * scale * phases as f32).round() as i32);
        let phase = (x.rem_euclid(phases), y.rem_euclid(phases));
        let stamp = self.stamps.entry((key, phase)).or_insert_with(|| {
            let [across, down] = [phase.0, phase.1].map(|steps| steps as f32 / phases as f32);
            make(Transform::from_row(scale, 0.0, 0.0, scale, across, down))
        });
        if let Some(stamp) = stamp {
            let pixel =
                (x.div_euclid(phases) - sheet.region.x(), y.div_euclid(phases) - sheet.region.y());
            stamp.press(&mut sheet.pixmap.as_mut(), pixel, colour);
        }
    }

    fn fill(&self, item: &Item, path: &Path, transform: Transform, sheet: &mut Sheet) {
        let (left, top) = (sheet.region.x() as f32, sheet.region.y() as f32);
        let view = Transform::from_row(self.scale, 0.0, 0.0, self.scale, -left, -top);
        let mut paint = Paint::default();
        paint.set_color_rgba8(item.colour.red, item.colour.green, item.colour.blue, u8::MAX);
        let outline = item.line.and_then(|line| outline(path, line, self.scale));
        let area = outline.as_ref().unwrap_or(path);
        sheet.pixmap.fill_path(area, &paint, FillRule::Winding, view.pre_concat(transform), None);
    }
}

/// Converts a stroke to a path to fill. tiny-skia draws strokes poorly once they are under a pixel wide.
fn outline(path: &Path, line: Line, scale: f32) -> Option<Path> {
    let dashed =
        line.dashes().and_then(|dashes| path.dash(&StrokeDash::new(dashes.into(), 0.0)?, scale));
    let stroke = Stroke {
        width: line.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    dashed.as_ref().unwrap_or(path).stroke(&stroke, scale.max(2.0))
}

/// The pixels that an item may touch.
pub fn covered(item: &Item, scale: f32) -> IntRect {
    let ink = match &item.shape {
        // Accents, descenders and emoji reach outside a text's bounds.
        Shape::Text { run, size, x, baseline, .. } => {
            run.ink.transform(Transform::from_row(*size, 0.0, 0.0, *size, *x, *baseline))
        }
        Shape::Box { .. } | Shape::Path(_) => Some(item.bounds),
    };
    let pixels = || {
        ink?.transform(Transform::from_scale(scale, scale))?.outset(OVERHANG, OVERHANG)?.round_out()
    };
    pixels().expect("items are of a modest size")
}

/// A rounded rectangle. It starts where SVG starts a `<rect>`, so dotted outlines match.
///
/// The corners are quadratic curves, because tiny-skia strokes and clips a cubic with the platform's own
/// trigonometry. With cubics, a browser and the native binary would paint different pixels.
fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    const COS_30: f32 = 0.866_025_4;
    const TAN_15: f32 = 0.267_949_2;
    /// The control point and the end of each third of a quarter circle from (0, 1) to (1, 0).
    const THIRDS: [[(f32, f32); 2]; 3] = [
        [(TAN_15, 1.0), (0.5, COS_30)],
        [(1.0 - TAN_15, 1.0 - TAN_15), (COS_30, 0.5)],
        [(1.0, TAN_15), (1.0, 0.0)],
    ];
    let (left, right) = (rect.left() + radius, rect.right() - radius);
    let (top, bottom) = (rect.top() + radius, rect.bottom() - radius);
    let mut path = PathBuilder::new();
    path.move_to(left, rect.top());
    // Each corner's centre, and the direction of the side before it.
    for (x, y, dx, dy) in [
        (right, top, radius, 0.0),
        (right, bottom, 0.0, radius),
        (left, bottom, -radius, 0.0),
        (left, top, 0.0, -radius),
    ] {
        let point = |(along, out): (f32, f32)| {
            Point::from_xy(x + along * dx + out * dy, y + along * dy - out * dx)
        };
        let start = point((0.0, 1.0));
        path.line_to(start.x, start.y);
        for third in THIRDS {
            let [control, end] = third.map(point);
            path.quad_to(control.x, control.y, end.x, end.y);
        }
    }
    path.close();
    path.finish()
}

//! Paints a scene into pixels, with tiny-skia.

use tiny_skia::{
    Color, FillRule, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point, Rect,
    Stroke, StrokeDash, Transform,
};

use super::{Item, Line, Shape};
use crate::color::Rgb;
use crate::text::place;

/// How far a glyph or anti-aliasing may reach outside an item's bounds, in points.
const OVERHANG: f32 = 6.0;

/// Paints the part of the items that falls in `region`, which is in pixels.
pub fn paint<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    background: Option<Rgb>,
    scale: f32,
    region: IntRect,
) -> Pixmap {
    let mut pixmap = Pixmap::new(region.width(), region.height()).expect("a region is not empty");
    pixmap.fill(background.map_or(Color::TRANSPARENT, opaque));
    let view = Transform::from_row(scale, 0.0, 0.0, scale, -region.x() as f32, -region.y() as f32);
    for item in items.into_iter().filter(|item| covered(item, scale).intersect(&region).is_some()) {
        let mut paint = Paint::default();
        paint.set_color(opaque(item.colour));
        let mut draw = |path: &Path, transform: Transform| {
            let outline = item.line.and_then(|line| outline(path, line, scale));
            pixmap.fill_path(
                outline.as_ref().unwrap_or(path),
                &paint,
                FillRule::Winding,
                transform,
                None,
            );
        };
        match &item.shape {
            Shape::Box { rect, radius } => {
                if let Some(path) = rounded(*rect, *radius) {
                    draw(&path, view);
                }
            }
            Shape::Path(path) => draw(path, view),
            Shape::Text { glyphs, size, x, baseline } => {
                for (glyph, transform) in place(glyphs, *size, (*x, *baseline)) {
                    if let Some(outline) = &glyph.outline {
                        draw(outline, view.pre_concat(transform));
                    }
                }
            }
        }
    }
    pixmap
}

/// The area that a line covers. tiny-skia's own stroking is rough once a line is under a pixel wide.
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
    let grown = item
        .bounds
        .outset(OVERHANG, OVERHANG)
        .and_then(|bounds| bounds.transform(Transform::from_scale(scale, scale)));
    grown.and_then(|bounds| bounds.round_out()).expect("items are of a modest size")
}

fn opaque(colour: Rgb) -> Color {
    Color::from_rgba8(colour.red, colour.green, colour.blue, 255)
}

/// Starts where SVG starts a `<rect>`, so that dots fall in the same places.
///
/// The corners are quadratic curves. tiny-skia strokes and clips a cubic with the platform's own
/// trigonometry, which would give a browser other pixels than the binary.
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
    // Each corner's centre, and the way that the side before it runs.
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

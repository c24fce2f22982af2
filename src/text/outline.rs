//! The outline of a glyph, read from a font and thickened if the font has no bold.

use std::sync::atomic::{AtomicU64, Ordering};

use harfrust::GlyphId;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use tiny_skia::{Path, PathBuilder, Point};

/// Every outline is scaled to this many units per em.
pub const EM: f32 = 2048.0;
/// The farthest that an outline may reach from its origin. A glyph that reaches farther is damaged.
pub const FARTHEST: f32 = 12.0 * EM;
/// How far a sharp corner may move when it is thickened, as a multiple of how far a side does.
const MITER_LIMIT: f32 = 2.0;

/// A glyph's shape, in units of [`EM`], with y running down from the baseline.
#[derive(Debug)]
pub struct Outline {
    /// Unique within the process, for use as a cache key.
    pub id: u64,
    pub path: Path,
}

/// The font's data for a glyph is damaged.
#[derive(Clone, Copy, Debug)]
pub struct Unreadable;

impl Outline {
    /// Reads a glyph, and moves every edge outwards by `thicken`. Returns `None` for a glyph that draws
    /// nothing, such as a space.
    pub fn read(
        font: &harfrust::Font,
        glyph: u32,
        thicken: f32,
    ) -> Result<Option<Self>, Unreadable> {
        static COUNT: AtomicU64 = AtomicU64::new(0);

        let mut elements: Vec<PathElement> = Vec::new();
        let source = font.outline_glyphs().get(GlyphId::new(glyph)).ok_or(Unreadable)?;
        let options = DrawOptions::new().with_ppem(Some(EM));
        source.draw(&options, DrawMemory::default(), &mut elements).map_err(|_| Unreadable)?;

        let mut contours = contours(&elements);
        if thicken > 0.0 {
            contours = thickened(&contours, thicken);
        }
        let Some(path) = path(&elements, &contours.concat()) else { return Ok(None) };
        let ink = path.bounds();
        if [ink.left(), ink.top(), ink.right(), ink.bottom()].iter().any(|at| at.abs() > FARTHEST) {
            return Err(Unreadable);
        }
        Ok(Some(Self { id: COUNT.fetch_add(1, Ordering::Relaxed), path }))
    }
}

/// The points of each contour, control points included. They are flipped, since a font's y runs up.
fn contours(elements: &[PathElement]) -> Vec<Vec<Point>> {
    let mut contours: Vec<Vec<Point>> = Vec::new();
    for &element in elements {
        let points: &[(f32, f32)] = match element {
            PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => &[(x, y)],
            PathElement::QuadTo { cx0, cy0, x, y } => &[(cx0, cy0), (x, y)],
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => &[(cx0, cy0), (cx1, cy1), (x, y)],
            PathElement::Close => continue,
        };
        let points = points.iter().map(|&(x, y)| Point::from_xy(x, -y));
        match contours.last_mut() {
            Some(contour) if !matches!(element, PathElement::MoveTo { .. }) => {
                contour.extend(points)
            }
            _ => contours.push(points.collect()),
        }
    }
    contours
}

/// Builds the path of `elements`, taking its coordinates from `points`.
fn path(elements: &[PathElement], mut points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let mut next = || points.split_off_first().copied();
    for element in elements {
        match element {
            PathElement::MoveTo { .. } => next().map(|to| path.move_to(to.x, to.y))?,
            PathElement::LineTo { .. } => next().map(|to| path.line_to(to.x, to.y))?,
            PathElement::QuadTo { .. } => {
                let (control, to) = (next()?, next()?);
                path.quad_to(control.x, control.y, to.x, to.y);
            }
            PathElement::CurveTo { .. } => {
                let (first, second, to) = (next()?, next()?, next()?);
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathElement::Close => path.close(),
        }
    }
    path.finish()
}

/// Synthetic bold: moves each point outwards along the bisector of its two sides.
fn thickened(contours: &[Vec<Point>], distance: f32) -> Vec<Vec<Point>> {
    // TrueType and PostScript outlines wind in opposite directions. The area's sign gives the direction.
    let mut area = 0.0;
    for contour in contours {
        for (index, point) in contour.iter().enumerate() {
            area += point.cross(contour[(index + 1) % contour.len()]);
        }
    }
    let outwards = distance.copysign(area);

    let moved = |contour: &[Point], index: usize| {
        let here = contour[index];
        let others =
            || contour[index..].iter().chain(&contour[..index]).filter(|&&other| other != here);
        let (Some(&after), Some(&before)) = (others().next(), others().next_back()) else {
            return here;
        };
        let [into, out_of] = [here - before, after - here].map(|mut side| {
            side.normalize();
            side
        });
        let stretch = outwards / (1.0 + into.dot(out_of)).max(2.0 / MITER_LIMIT.powi(2));
        let along = into + out_of;
        Point::from_xy((here.x + along.y * stretch).round(), (here.y - along.x * stretch).round())
    };
    contours
        .iter()
        .map(|contour| (0..contour.len()).map(|index| moved(contour, index)).collect())
        .collect()
}

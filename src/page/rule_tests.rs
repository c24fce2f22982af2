//! Assertions of the layout rules, shared by every picture's tests.

use tiny_skia::{Path, Point, Rect, StrokeDash};

use super::Drawn;
use crate::color::{Rgb, TEXT_CONTRAST, contrast};
use crate::look::Inks;
use crate::scene::{Item, Scene, Shape};

/// The smallest text that can be read on a phone, in points.
const SMALLEST_TEXT: f32 = 11.0;
/// The longest that a label's line may be, in points.
const LONGEST_LEADER: f32 = 48.0;
/// A label's line may touch things within this distance of its ends.
const LEADER_END: f32 = 3.0;
/// A shape with less contrast than this against the page is background, such as a band or a grid line.
const BACKGROUND_CONTRAST: f32 = 1.6;

pub fn overlap(one: Rect, other: Rect) -> bool {
    one.bottom().min(other.bottom()) - one.top().max(other.top()) > 0.01
        && one.right().min(other.right()) - one.left().max(other.left()) > 0.01
}

impl Item {
    /// The item's text, or an empty string for a shape.
    pub fn words(&self) -> &str {
        self.run().map_or("", |run| &run.text)
    }
}

/// An item's text as a `String`.
pub fn words(item: &Item) -> String {
    item.words().into()
}

/// Nothing is clipped. No text is too small or touches other text, and all of it meets WCAG AA on the
/// box under it, or else on the `page`. `name` says which figure failed.
#[track_caller]
pub fn check(scene: &Scene, page: Rgb, name: &str) {
    let whole = Rect::from_xywh(0.0, 0.0, scene.width, scene.height).unwrap();
    for (index, item) in scene.items.iter().enumerate() {
        let text = item.words();
        assert!(
            item.bounds.join(&whole) == Some(whole),
            "{text:?} at {:?} is clipped: {name}",
            item.bounds
        );
        let Shape::Text { size, .. } = item.shape else { continue };
        assert!(size >= SMALLEST_TEXT, "{text:?} is {size} points: {name}");

        let mut paper = page;
        for under in scene.items[..index].iter().filter(|under| overlap(item.bounds, under.bounds))
        {
            match under.shape {
                Shape::Text { .. } => panic!("{text:?} overlaps {:?}: {name}", words(under)),
                Shape::Box { .. } if under.line.is_none() => paper = under.colour,
                Shape::Box { .. } | Shape::Path(_) => {}
            }
        }
        assert!(contrast(item.colour, paper) >= TEXT_CONTRAST, "{text:?} is faint: {name}");
    }
}

/// The page is no taller than the limit for its width.
#[track_caller]
pub fn check_height(scene: &Scene, name: &str) {
    assert!(scene.height <= super::max_height(scene.width), "{} tall: {name}", scene.height);
}

/// Every label's line (`Line::leader`) is short, and crosses no text, line or box but the background.
#[track_caller]
pub fn check_leaders(scene: &Scene, page: Rgb, name: &str) {
    for leader in scene.items.iter().filter(|item| item.line.is_some_and(|line| line.is_leader)) {
        let Shape::Path(path) = &leader.shape else { continue };
        let points = points_along(path);
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let (start, end) = (points[0], points[points.len() - 1]);
        assert!(length <= LONGEST_LEADER, "a label's line at {end:?} is {length} long: {name}");

        let mut middle = points;
        middle.retain(|point| point.distance(start).min(point.distance(end)) > LEADER_END);
        for other in &scene.items {
            let is_background = contrast(other.colour, page) < BACKGROUND_CONTRAST;
            if std::ptr::eq(other, leader) || is_background || !overlap(leader.bounds, other.bounds)
            {
                continue;
            }
            let holds = |point: &Point| {
                let (left, right) = (other.bounds.left(), other.bounds.right());
                let (top, bottom) = (other.bounds.top(), other.bounds.bottom());
                (left..right).contains(&point.x) && (top..bottom).contains(&point.y)
            };
            let crosses = match &other.shape {
                Shape::Text { .. } => middle.iter().any(holds),
                // A line may end inside the box that it points at.
                Shape::Box { .. } => !holds(&start) && !holds(&end) && middle.iter().any(holds),
                Shape::Path(path) => points_along(path)
                    .iter()
                    .any(|point| middle.iter().any(|mine| mine.distance(*point) < 1.0)),
            };
            assert!(!crosses, "a label's line at {end:?} crosses {:?}: {name}", other.bounds);
        }
    }
}

/// Points about half a point apart along a path: the ends of very short dashes.
fn points_along(path: &Path) -> Vec<Point> {
    let dashed = path.dash(&StrokeDash::new(vec![0.5, 0.5], 0.0).unwrap(), 1.0);
    dashed.as_ref().unwrap_or(path).points().to_vec()
}

/// The legend matches the drawing. Each sample's colour and stroke is drawn, in the still or in the
/// last frame. Each colour of a drawn shape is in the legend, except for the neutral inks, the marks'
/// ink and the colours that are `labelled` on the drawing itself.
#[track_caller]
pub fn check_legend(drawn: &Drawn, inks: &Inks, labelled: &[Rgb], name: &str) {
    let mut drawing = drawn.scene.items.clone();
    let mut samples: Vec<_> = drawing.drain(drawn.legend.clone()).collect();
    if let Some(motion) = &drawn.motion {
        drawing.extend(motion.groups(motion.frames() - 1).into_iter().flatten());
    }
    for items in [&mut samples, &mut drawing] {
        items.retain(|item| !matches!(item.shape, Shape::Text { .. }) && item.colour != inks.page);
    }
    let style = |item: &Item| (item.colour, item.line.map(|line| line.dotted));
    for sample in &samples {
        let is_drawn = drawing.iter().any(|item| style(item) == style(sample));
        assert!(is_drawn, "the legend's {:?} is not drawn: {name}", style(sample));
    }
    let neutral = [inks.text, inks.muted, inks.line, inks.faint, inks.band, inks.active];
    for item in &drawing {
        let is_explained = neutral.contains(&item.colour)
            || labelled.contains(&item.colour)
            || samples.iter().any(|sample| sample.colour == item.colour);
        assert!(is_explained, "{:?} is not in the legend: {name}", item.colour);
    }
}

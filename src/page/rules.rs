//! The rules that every figure's page keeps, for the tests of each.

use tiny_skia::{Path, PathSegment, Point, Rect};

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
    one.intersect(&other).is_some_and(|both| both.width() > 0.01 && both.height() > 0.01)
}

/// What an item says, which is nothing unless it is a text.
pub fn words(item: &Item) -> String {
    item.words().into()
}

/// Nothing is clipped. No text is too small or touches other text, and all of it meets WCAG AA on the
/// box under it, or else on the `page`. `name` says which figure failed.
#[track_caller]
pub fn check(scene: &Scene, page: Rgb, name: &str) {
    let whole = Rect::from_xywh(0.0, 0.0, scene.width, scene.height).unwrap();
    for (index, item) in scene.items.iter().enumerate() {
        let text = words(item);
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

/// Points at most half a point apart along a path's lines and curves.
fn points_along(path: &Path) -> Vec<Point> {
    let mut points = Vec::new();
    let (mut first, mut last) = (Point::zero(), Point::zero());
    for segment in path.segments() {
        let controls = match segment {
            PathSegment::MoveTo(to) => {
                (first, last) = (to, to);
                continue;
            }
            PathSegment::LineTo(to) => vec![last, to],
            PathSegment::QuadTo(control, to) => vec![last, control, to],
            PathSegment::CubicTo(one, other, to) => vec![last, one, other, to],
            PathSegment::Close => vec![last, first],
        };
        last = controls[controls.len() - 1];
        let length: f32 = controls.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let steps = (2.0 * length).ceil().max(1.0);
        for step in 0..=steps as usize {
            // De Casteljau's algorithm.
            let t = step as f32 / steps;
            let between =
                |a: Point, b: Point| Point::from_xy(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y));
            let mut level = controls.clone();
            while level.len() > 1 {
                level = level.windows(2).map(|pair| between(pair[0], pair[1])).collect();
            }
            points.push(level[0]);
        }
    }
    points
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

mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::Theme;
    use crate::page::{CardWords, Entry, PageBuilder, PageOptions};
    use crate::scene::Line;

    #[test]
    fn each_rule_fails_on_a_page_that_breaks_it() {
        let options = PageOptions::default();
        let look = options.look(Theme::Light);
        let inks = look.inks;
        let dot = |centre, colour| Item::rounded(centre, (8.0, 8.0), 4.0, colour);
        let passes = |extra: Vec<Item>, colour: Rgb, too_tall: f32| {
            let mut page = PageBuilder::new(&look, &options, CardWords::Above);
            page.heading("A heading");
            page.reserve_legend(1);
            let items = [vec![dot((100.0, 100.0), colour)], extra].concat();
            page.draw(items, page.room().max_height() + too_tall);
            page.legend(vec![Entry::new("a dot", 8.0, |centre| vec![dot(centre, inks.accent)])]);
            let drawn = page.finish(String::new());
            let check = || {
                check_height(&drawn.scene, "");
                check_leaders(&drawn.scene, inks.page, "");
                check_legend(&drawn, &inks, &[], "");
            };
            catch_unwind(AssertUnwindSafe(check)).is_ok()
        };
        let leader =
            |x| Item::polyline(&[(x, 100.0), (104.0, 100.0)], Line::leader(1.0), inks.text);
        let edge = Item::polyline(&[(120.0, 80.0), (120.0, 130.0)], Line::solid(1.0), inks.text);

        assert!(passes(vec![leader(140.0)], inks.accent, 0.0));
        assert!(!passes(vec![], inks.accent, 20.0));
        assert!(!passes(vec![leader(200.0)], inks.accent, 0.0));
        assert!(!passes(vec![leader(140.0), edge], inks.accent, 0.0));
        assert!(!passes(vec![], inks.text, 0.0));
        assert!(!passes(vec![dot((200.0, 100.0), inks.second)], inks.accent, 0.0));
    }
}

//! The rules that every figure's page keeps, for the tests of each.

use tiny_skia::Rect;

use crate::color::{Rgb, TEXT_CONTRAST, contrast};
use crate::scene::{Item, Scene, Shape};

/// The smallest text that can be read on a phone, in points.
const SMALLEST_TEXT: f32 = 11.0;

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

//! Finds each of the writer's marks the place where it hides least of the chart.

use tiny_skia::Rect;

use super::Bars;
use crate::look::ResolvedLook;
use crate::page::{Callout, Mark, sizes};
use crate::scene::{Item, Point};

/// In points: the clear space around a callout, the distance between the places that are tried, and
/// how far they go to each side.
const CLEARANCE: f32 = 7.0;
const STEP: usize = 6;
const FURTHEST: i32 = 240;
/// What it costs to hide the top of a bar, which loses its value, or only its middle, as a distance.
const HIDING_A_TOP: f32 = 120.0;
const HIDING_A_MIDDLE: f32 = 90.0;

impl Bars {
    /// The callouts, which all lie `within` a box, and the marks that have none, with the reason.
    /// That is `outside` for a generation that is not charted.
    pub fn callouts<'a>(
        &self,
        marks: &'a [Mark],
        look: &ResolvedLook,
        within: Rect,
        outside: &str,
    ) -> (Vec<Item>, Vec<(&'a Mark, String)>) {
        let (mut items, mut unplaced) = (Vec::new(), Vec::new());
        let mut taken = Vec::new();
        for (x, y) in marks.iter().filter_map(|mark| self.top(mark.number())) {
            taken.extend(Rect::from_xywh(x - 4.0, y - 4.0, 8.0, 8.0));
        }
        taken.extend(self.counts(look, sizes::SMALL).iter().map(|count| count.bounds));
        for mark in marks {
            let Some(target) = self.top(mark.number()) else {
                unplaced.push((mark, outside.into()));
                continue;
            };
            let callout = Callout::new(mark, look, within.width() - 4.0);
            let Some(centre) = self.best_place(&callout, target, within, &taken) else {
                unplaced.push((mark, "the chart has no room left for it".into()));
                continue;
            };
            let drawn = callout.items(centre, target);
            taken.extend(drawn.iter().map(|item| item.bounds));
            // If its line must cross an earlier callout, it runs behind.
            items.splice(0..0, drawn);
        }
        (items, unplaced)
    }

    /// The free centre that is nearest to `target`, where each bar that it hides counts as a distance.
    fn best_place(
        &self,
        callout: &Callout,
        target: Point,
        within: Rect,
        taken: &[Rect],
    ) -> Option<Point> {
        let tops: Vec<_> = self.parts.iter().flat_map(|part| self.outline(part)).collect();
        let centres = within.inset(callout.width / 2.0 + 1.0, callout.height / 2.0 + 1.0)?;
        let mut best: Option<(f32, Point)> = None;
        for down in (0..=centres.height() as usize).step_by(STEP) {
            for aside in (-FURTHEST..=FURTHEST).step_by(STEP) {
                let x = (target.0 + aside as f32).clamp(centres.left(), centres.right());
                let y = centres.top() + down as f32;
                let bounds = callout.bounds((x, y)).outset(CLEARANCE, CLEARANCE)?;
                if taken.iter().any(|other| other.intersect(&bounds).is_some()) {
                    continue;
                }
                let mut cost = (x - target.0).hypot(y - target.1);
                let half_way =
                    Rect::from_xywh(x.midpoint(target.0), y.midpoint(target.1), 1.0, 1.0)?;
                if taken.iter().any(|other| other.intersect(&half_way).is_some()) {
                    cost += HIDING_A_TOP;
                }
                for top in &tops {
                    if bounds.left() < top.0 && top.0 < bounds.right() && top.1 < bounds.bottom() {
                        cost += if top.1 > bounds.top() { HIDING_A_TOP } else { HIDING_A_MIDDLE };
                    }
                }
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, (x, y)));
                }
            }
        }
        best.map(|(_, centre)| centre)
    }
}

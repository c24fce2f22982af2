//! Writes all frames as one drawing, in which each item lists the steps at which it appears and disappears.

use super::markup::{Markup, spaced};
use crate::scene::Item;

struct TimedItem {
    item: Item,
    /// The item appears at the first of these steps, disappears at the second, and so on.
    changes: Vec<usize>,
}

/// Writes each item once, however many frames show it. Items not shown at `opening` start hidden.
pub fn markup(
    frames: impl Iterator<Item = Vec<Vec<Item>>>,
    opening: usize,
    markup: &mut Markup,
) -> String {
    let mut timed: Vec<Vec<TimedItem>> = Vec::new();
    for (step, groups) in frames.enumerate() {
        timed.resize_with(groups.len(), Vec::new);
        for (known, shown) in timed.iter_mut().zip(groups) {
            record(known, shown, step);
        }
    }
    let timed: Vec<_> = timed.into_iter().flatten().collect();
    let mut svg = String::new();
    for run in timed.chunk_by(|one, next| one.changes == next.changes) {
        let items: Vec<_> = run.iter().map(|timed| timed.item.clone()).collect();
        let in_still = run[0].is_shown(opening);
        let hidden = if in_still { "" } else { " display='none'" };
        let shapes = markup.batched(&items, in_still);
        svg += &format!("<g data-steps='{}'{hidden}>{shapes}</g>", spaced(&run[0].changes));
    }
    svg
}

/// Records which of a group's `known` items a step shows. New items are inserted in painting order.
fn record(known: &mut Vec<TimedItem>, shown: Vec<Item>, step: usize) {
    let mut next = 0;
    for item in shown {
        let place = match known[next..].iter().position(|timed| timed.item == item) {
            Some(passed) => next + passed,
            None => {
                known.insert(next, TimedItem { item, changes: Vec::new() });
                next
            }
        };
        for passed in &mut known[next..place] {
            passed.set_shown(false, step);
        }
        known[place].set_shown(true, step);
        next = place + 1;
    }
    for passed in &mut known[next..] {
        passed.set_shown(false, step);
    }
}

impl TimedItem {
    fn is_shown(&self, step: usize) -> bool {
        self.changes.partition_point(|&change| change <= step) % 2 == 1
    }

    fn set_shown(&mut self, is_shown: bool, step: usize) {
        if is_shown != self.is_shown(step) {
            self.changes.push(step);
        }
    }
}

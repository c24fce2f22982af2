//! A motion as one drawing, in which each item lists the steps at which it comes and goes.

use super::colours::Colours;
use super::markup;
use crate::scene::Item;

struct TimedItem {
    item: Item,
    /// It comes at the first of these steps, goes at the second, comes at the third, and so on.
    changes: Vec<usize>,
}

/// Every item of every frame, once. A frame is groups of items. Those that step `opening` lacks are hidden.
pub fn markup(
    frames: impl Iterator<Item = Vec<Vec<Item>>>,
    opening: usize,
    colours: &mut Colours,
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
        let steps: Vec<_> = run[0].changes.iter().map(usize::to_string).collect();
        let hidden = if run[0].is_shown(opening) { "" } else { " display='none'" };
        let shapes = markup::batched(&items, colours);
        svg += &format!("<g data-steps='{}'{hidden}>{}</g>\n", steps.join(" "), shapes.trim_end());
    }
    svg
}

/// Finds each of a group's `shown` items among those `known`, or inserts it, so that painting order is kept.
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

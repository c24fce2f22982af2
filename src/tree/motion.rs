//! Plays the search in the order it happened, in the same time however long it is.
//!
//! It starts slowly, so that the first moves can be read, and speeds up. It rests on the answer,
//! runs through what is left, and ends on the finished picture.

use super::draw::Diagram;
use super::table::MARGIN;
use super::view::{NEVER, View};
use crate::figure::Motion;
use crate::scene::Item;

/// The time before the last frame, which is held.
const RUNNING_MS: u32 = 17_000;
/// The share of it spent resting on the answer, and the least share spent on the way there.
const REST: f64 = 0.07;
const LEAST_TO_ANSWER: f64 = 0.6;
/// The steps that would fill the whole time at the opening pace: about three a second.
const OPENING_STEPS: f64 = 50.0;

impl Motion for Diagram {
    fn frames(&self) -> u64 {
        u64::from(RUNNING_MS / u32::from(self.options.encoding.delay_ms)).max(1) + 1
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        if frame + 1 == self.frames() {
            return [self.after(NEVER), vec![Vec::new()]].concat();
        }
        let done = (frame + 1) as f64 / self.frames() as f64;
        let length = done as f32 * (self.table.width - 2.0 * MARGIN);
        let centre = (MARGIN + length / 2.0, self.table.status_y + 16.0);
        let mut groups = self.after(step_at(&self.view, done));
        groups.push(vec![Item::rounded(centre, (length, 2.0), 0.0, self.inks.active)]);
        groups
    }
}

/// The step to show when the share `done` of the time has passed.
fn step_at(view: &View, done: f64) -> u32 {
    let last = view.steps.len().saturating_sub(1) as f64;
    let (answer, arrival) = match view.nodes[0].solved_at {
        NEVER => (last, 1.0 - REST),
        answer => (
            f64::from(answer),
            (f64::from(answer) / last.max(1.0)).clamp(LEAST_TO_ANSWER, 0.9) * (1.0 - REST),
        ),
    };
    let step = if done < arrival {
        let (share, steady) = (done / arrival, answer.min(OPENING_STEPS * arrival));
        steady * share + (answer - steady) * share.powi(3)
    } else {
        answer
            + (last + 1.0 - answer)
                * ((done - arrival - REST) / (1.0 - arrival - REST).max(f64::EPSILON)).max(0.0)
    };
    step.min(last) as u32
}

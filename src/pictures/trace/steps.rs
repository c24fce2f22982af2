//! The staircase in motion: each step adds one pass, and the last step adds the remarks.

use super::options::TraceOptions;
use super::prose;
use super::staircase::Staircase;
use crate::page::{Hotspot, Motion, TimedStep};
use crate::scene::{Item, Placement};

const STEP_MS: u32 = 900;

pub struct SteppedStaircase {
    steps: Vec<Step>,
    frames: Vec<TimedStep>,
}

struct Step {
    /// Drawn from this step on.
    added: Vec<Item>,
    /// The outline of the current row, drawn in this step only.
    outline: Option<Item>,
    label: String,
}

impl SteppedStaircase {
    /// Also sets the frame in which each row's hotspot first appears.
    pub fn new(
        staircase: &Staircase,
        options: &TraceOptions,
        placement: Placement,
        hotspots: &mut [Hotspot],
    ) -> Self {
        let rows = &staircase.table.rows;
        let mut steps = Vec::new();
        for row in rows {
            steps.push(Step {
                added: placement.items(staircase.row(row)),
                outline: Some(staircase.outline(row).placed(placement)),
                label: prose::step_label(staircase.run, row.pass),
            });
        }
        let added = placement.items(staircase.remarks());
        steps.push(Step { added, outline: None, label: prose::final_status(staircase.run) });
        let frames = options.schedule(&vec![STEP_MS; rows.len()]);
        for (step, hotspot) in hotspots.iter_mut().enumerate() {
            hotspot.first_frame = frames.partition_point(|frame| frame.step < step) as u64;
        }
        Self { steps, frames }
    }
}

impl Motion for SteppedStaircase {
    fn frames(&self) -> u64 {
        self.frames.len() as u64
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        let current = self.frames[frame as usize].step;
        let mut groups = Vec::from_iter(self.steps[..=current].iter().map(|it| it.added.clone()));
        groups.resize(self.steps.len(), Vec::new());
        groups.push(Vec::from_iter(self.steps[current].outline.clone()));
        groups
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        Some(self.frames[frame as usize].delay_ms)
    }

    fn label(&self, frame: u64) -> Option<String> {
        Some(self.steps[self.frames[frame as usize].step].label.clone())
    }
}

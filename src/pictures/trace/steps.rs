//! The animated staircase: each step adds one pass's row, and the last step adds the explanatory labels.

use super::options::TraceOptions;
use super::prose;
use super::staircase::Staircase;
use crate::page::{Motion, TimedStep};
use crate::scene::{Item, Placement};

const STEP_MS: u32 = 900;

pub struct SteppedStaircase {
    steps: Vec<Step>,
    pub frames: Vec<TimedStep>,
}

struct Step {
    /// Drawn from this step on.
    added: Vec<Item>,
    /// The outline of the current row, drawn in this step only.
    outline: Option<Item>,
    label: String,
}

impl SteppedStaircase {
    pub fn new(staircase: &Staircase, options: &TraceOptions, placement: Placement) -> Self {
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
        Self { steps, frames: options.schedule(&vec![STEP_MS; rows.len()]) }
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

//! A live trace: the staircase, and under it the machine, whose pass is outlined as it runs.

use super::machine::RunningMachine;
use super::options::TraceOptions;
use super::run::TracedRun;
use super::script::Script;
use crate::page::{Hotspot, Motion, PageBuilder, PageOptions};
use crate::scene::{Item, Line};

struct SteppedTrace {
    machine: RunningMachine,
    /// For each frame, if the staircase has a row for its pass.
    outlines: Vec<Option<Item>>,
}

/// Draws the machine on a `page` that has the staircase, whose passes are these `rows`.
pub(super) fn add_machine(
    run: &TracedRun,
    options: &TraceOptions,
    page: &mut PageBuilder,
    rows: &[Hotspot],
) -> Box<dyn Motion> {
    let script = Script::new(run, options.pace, &options.page);
    let outline = |pass: u64| {
        let Hotspot { x, y, width, height, .. } =
            *rows.iter().find(|row| row.name == pass.to_string())?;
        let centre = (x + width / 2.0, y + height / 2.0);
        let row = Item::rounded(centre, (width + 4.0, height), 4.0, page.look.inks.active);
        Some(row.outlined(Line::solid(1.5)))
    };
    let outlines =
        script.frames.iter().map(|frame| outline(script.states[frame.state].pass?)).collect();
    // The staircase has the marks.
    let unmarked = PageOptions { marks: Vec::new(), ..options.page.clone() };
    let machine = RunningMachine::new(run, script, page.room(), page.look, &unmarked);
    page.draw(machine.labels(), machine.height());
    Box::new(SteppedTrace { machine, outlines })
}

impl Motion for SteppedTrace {
    fn frames(&self) -> u64 {
        self.machine.frames()
    }

    fn groups(&self, frame: u64) -> Vec<Vec<Item>> {
        let mut groups = self.machine.groups(frame);
        groups.push(Vec::from_iter(self.outlines[frame as usize].clone()));
        groups
    }

    fn delay_ms(&self, frame: u64) -> Option<u16> {
        self.machine.delay_ms(frame)
    }

    fn label(&self, frame: u64) -> Option<String> {
        self.machine.label(frame)
    }
}

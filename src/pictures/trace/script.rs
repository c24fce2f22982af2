//! The states that the running machine shows, and their timing.
//!
//! The first pass is slow enough to follow, and later ones are quick. A long run shows only its
//! start and its end, with a pause between them.

use std::collections::VecDeque;

use octoviz_sim::computer::{Register, Step};

use super::options::TraceOptions;
use super::prose;
use super::run::{TracedRun, octal_digits};
use crate::page::TimedStep;
use crate::words::grouped;

/// How many steps are shown from the start of a long run, and from its end.
const FIRST_STEPS: usize = 180;
const LAST_STEPS: usize = 80;
/// The default time for a step in the first pass, in the second, and in the rest.
const STEP_MS: [u32; 3] = [900, 450, 130];
const PAUSE_MS: u32 = 1400;

/// The machine after one instruction, or in a pause.
#[derive(Default)]
pub struct MachineState {
    pub status: String,
    /// The pass and the address of the instruction that has just run.
    pub pass: Option<u64>,
    pub address: Option<usize>,
    /// The octal digits of A, B and C, from the lowest.
    pub registers: [Vec<u8>; 3],
    /// Which registers the instruction changed.
    pub changed: [bool; 3],
    /// How many entries of [`Script::output`] have been printed.
    pub printed: usize,
    pub has_just_printed: bool,
    default_ms: u32,
}

pub struct Script {
    pub states: Vec<MachineState>,
    /// The numbers that are printed. A `None` stands for whatever a run of skipped steps prints.
    pub output: Vec<Option<u8>>,
    pub frames: Vec<TimedStep>,
}

impl Script {
    pub fn new(run: &TracedRun, options: &TraceOptions) -> Self {
        let mut script = Self { states: Vec::new(), output: Vec::new(), frames: Vec::new() };
        script.pause("Ready".into(), digits_of(&run.trace.passes[0].registers));
        let (mut next_index, mut latest_pass) = (0, 1);
        for (index, (pass, step)) in shown_steps(run) {
            let skips = index > next_index || pass > latest_pass + 1;
            if skips {
                script.output.push(None);
                script.pause(format!("Skipping to pass {}", grouped(pass)), script.registers());
            }
            next_index = index + 1;
            latest_pass = pass;
            // A marked pass is slow enough for its mark to be read.
            let is_marked = options.page.marks.iter().any(|mark| mark.number() == pass);
            script.output.extend(step.printed.map(Some));
            let (before, registers) = (script.registers(), digits_of(&step.registers));
            script.states.push(MachineState {
                status: prose::pass_status(run, pass),
                address: Some(step.instruction.address),
                changed: [0, 1, 2].map(|which| !skips && before[which] != registers[which]),
                registers,
                printed: script.output.len(),
                has_just_printed: step.printed.is_some(),
                pass: Some(pass),
                default_ms: STEP_MS[(pass as usize - 1).min(if is_marked { 1 } else { 2 })],
            });
        }
        let times: Vec<_> = script.states.iter().map(|state| state.default_ms).collect();
        script.frames = options.schedule(&times);
        script.pause(prose::final_status(run), script.registers());
        script
    }

    /// Adds a state in which no instruction runs.
    fn pause(&mut self, status: String, registers: [Vec<u8>; 3]) {
        let idle = MachineState { status, registers, ..MachineState::default() };
        self.states.push(MachineState { printed: self.output.len(), default_ms: PAUSE_MS, ..idle });
    }

    /// The registers of the latest state.
    fn registers(&self) -> [Vec<u8>; 3] {
        self.states.last().expect("a script starts with a pause").registers.clone()
    }
}

/// The first and the last steps of the recorded passes, each with its index and its pass's number.
fn shown_steps(run: &TracedRun) -> impl Iterator<Item = (usize, (u64, Step))> {
    let mut steps = (run.trace.passes.iter())
        .flat_map(|pass| pass.steps(run.computer.program()).map(|step| (pass.number, step)))
        .enumerate();
    let first: Vec<_> = steps.by_ref().take(FIRST_STEPS).collect();
    let mut last = VecDeque::new();
    for step in steps {
        last.push_back(step);
        if last.len() > LAST_STEPS {
            last.pop_front();
        }
    }
    first.into_iter().chain(last)
}

fn digits_of(registers: &[Register; 3]) -> [Vec<u8>; 3] {
    registers.each_ref().map(octal_digits)
}

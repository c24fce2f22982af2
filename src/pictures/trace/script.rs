//! What the running machine shows at each moment, and for how long.
//!
//! The first pass is slow enough to follow, and the later ones are quick. A long run shows its start
//! and its end, with a pause that says what was skipped.

use std::collections::VecDeque;

use octoviz_sim::computer::{Register, Step};

use super::prose;
use super::run::{TracedRun, octal_digits};
use crate::Encoding;
use crate::error::Refusal;
use crate::page::PageOptions;
use crate::words::grouped;

/// The steps that are shown from the start of a long run, and from its end.
const FIRST_STEPS: usize = 180;
const LAST_STEPS: usize = 80;
/// The time for a step in the first pass, the second, and the rest; and for a pause.
const STEP_MS: [u32; 3] = [900, 450, 130];
const PAUSE_MS: u32 = 1400;
/// The longest that it runs unless asked, which leaves time for a hold within a minute.
const USUAL_LONGEST_MS: u64 = 45_000;
/// Delays are multiples of this, which every format holds and every browser honours.
const TICK_MS: u64 = 20;
const LONGEST_DELAY_MS: u64 = 60_000;

/// How quickly the machine runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MachinePace {
    /// Slowly at first.
    Usual,
    /// As usual, but stretched or squeezed to this many milliseconds in all.
    Lasting(u64),
    /// Every step for the encoding's delay.
    Even,
}

/// The machine after one step, or at rest.
pub struct MachineState {
    pub status: String,
    /// The pass and the address of the instruction that has just run.
    pub pass: Option<u64>,
    pub address: Option<usize>,
    /// The octal digits of A, B and C, from the lowest.
    pub registers: [Vec<u8>; 3],
    /// Which of them that instruction changed.
    pub changed: [bool; 3],
    /// How much of the script's output is there, and whether the last of that is new.
    pub printed: usize,
    pub has_just_printed: bool,
    usual_ms: u32,
}

pub struct ScriptFrame {
    pub state: usize,
    pub delay_ms: u16,
}

pub struct Script {
    pub states: Vec<MachineState>,
    /// What is printed. `None` stands for all that the skipped steps print.
    pub output: Vec<Option<u8>>,
    pub frames: Vec<ScriptFrame>,
}

/// A step, and its place in the run.
struct Taken {
    pass: u64,
    /// Its place among the steps of the passes that were kept.
    index: usize,
    step: Step,
}

impl MachinePace {
    pub(super) fn check(self, encoding: &Encoding) -> Result<(), Refusal> {
        match self {
            Self::Lasting(ms) if ms < fixed_ms(encoding) + TICK_MS => Err(Refusal::contradiction(
                "duration",
                "the duration includes the last frame's hold, so it must be longer than that",
            )),
            _ => Ok(()),
        }
    }
}

impl Script {
    pub fn new(run: &TracedRun, pace: MachinePace, options: &PageOptions) -> Self {
        let mut script = Self { states: Vec::new(), output: Vec::new(), frames: Vec::new() };
        script.rest("Ready".into(), digits_of(&run.trace.passes[0].registers));
        let pass_count = run.trace.pass_count;
        let (mut next_index, mut latest_pass) = (0, 1);
        for Taken { pass, index, step } in shown_steps(run) {
            let skips = index > next_index || pass > latest_pass + 1;
            if skips {
                script.output.push(None);
                script.rest(format!("Skipping on to pass {}", grouped(pass)), script.registers());
            }
            next_index = index + 1;
            latest_pass = pass;
            // A marked pass is slow enough for its mark to be read.
            let is_marked = options.marks.iter().any(|mark| mark.number() == pass);
            script.output.extend(step.printed.map(Some));
            let (before, registers) = (script.registers(), digits_of(&step.registers));
            script.states.push(MachineState {
                status: match run.trace.fault {
                    None => format!("Pass {} of {}", grouped(pass), grouped(pass_count)),
                    Some(_) => format!("Pass {}", grouped(pass)),
                },
                address: Some(step.instruction.address),
                changed: [0, 1, 2].map(|which| !skips && before[which] != registers[which]),
                registers,
                printed: script.output.len(),
                has_just_printed: step.printed.is_some(),
                pass: Some(pass),
                usual_ms: STEP_MS[(pass as usize - 1).min(if is_marked { 1 } else { 2 })],
            });
        }
        let ending = match &run.trace.fault {
            None => "Halted".into(),
            Some(fault) => format!("Stopped: {}", prose::ending(fault)),
        };
        script.rest(ending, script.registers());
        script.schedule(pace, &options.encoding);
        script
    }

    /// Adds a state in which no instruction runs.
    fn rest(&mut self, status: String, registers: [Vec<u8>; 3]) {
        self.states.push(MachineState {
            status,
            pass: None,
            address: None,
            registers,
            changed: [false; 3],
            printed: self.output.len(),
            has_just_printed: false,
            usual_ms: PAUSE_MS,
        });
    }

    /// The registers as the latest state has them.
    fn registers(&self) -> [Vec<u8>; 3] {
        self.states.last().expect("a script opens at rest").registers.clone()
    }

    /// Shares out the time. A state that gets none is passed over, and a long one takes many frames.
    fn schedule(&mut self, pace: MachinePace, encoding: &Encoding) {
        let last = self.states.len() - 1;
        let usual_ms: u64 = self.states[..last].iter().map(|state| u64::from(state.usual_ms)).sum();
        let running_ms = match pace {
            MachinePace::Usual => usual_ms.min(USUAL_LONGEST_MS),
            MachinePace::Lasting(ms) => ms.saturating_sub(fixed_ms(encoding)),
            MachinePace::Even => {
                let delay_ms = encoding.delay_ms;
                self.frames = (0..=last).map(|state| ScriptFrame { state, delay_ms }).collect();
                return;
            }
        };
        let (mut usual_so_far, mut clock) = (0, 0);
        for (index, state) in self.states[..last].iter().enumerate() {
            usual_so_far += u64::from(state.usual_ms);
            let until = running_ms * usual_so_far / usual_ms / TICK_MS * TICK_MS;
            while clock < until {
                let delay_ms = (until - clock).min(LONGEST_DELAY_MS);
                self.frames.push(ScriptFrame { state: index, delay_ms: delay_ms as u16 });
                clock += delay_ms;
            }
        }
        self.frames.push(ScriptFrame { state: last, delay_ms: encoding.delay_ms });
    }
}

/// The time that the steps do not get: the thumbnail that opens the file, and the last frame.
fn fixed_ms(encoding: &Encoding) -> u64 {
    u64::from(encoding.delay_ms) + u64::from(encoding.hold_ms.unwrap_or(encoding.delay_ms))
}

/// The first steps of the passes that were kept, and the last.
fn shown_steps(run: &TracedRun) -> impl Iterator<Item = Taken> {
    let mut steps = (run.trace.passes.iter())
        .flat_map(|pass| pass.steps(run.computer.program()).map(|step| (pass.number, step)))
        .enumerate()
        .map(|(index, (pass, step))| Taken { pass, index, step });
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

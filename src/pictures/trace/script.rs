//! What the running machine shows at each moment, and for how long.
//!
//! The first pass is slow enough to follow, and the later ones are quick. A long run shows its start
//! and its end, with a pause that says what was skipped.

use std::collections::VecDeque;

use octoviz_sim::computer::{Register, Step};

use super::prose;
use super::run::{Run, octal_digits};
use crate::words::grouped;
use crate::{Encoding, Error};

/// The steps that are shown from the start of a long run, and from its end.
const FIRST_STEPS: usize = 180;
const LAST_STEPS: usize = 80;
/// The time for a step in the first pass, the second, and the rest; and for a moment with no step.
const STEP_MS: [u32; 3] = [900, 450, 130];
const PAUSE_MS: u32 = 1400;
/// The longest that it runs unless asked, which leaves time for a hold within a minute.
const USUAL_LONGEST_MS: u64 = 45_000;
/// Delays are multiples of this, which every format holds and every browser honours.
const TICK_MS: u64 = 20;
const LONGEST_DELAY_MS: u64 = 60_000;

/// How quickly the machine runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Slowly at first.
    Usual,
    /// As usual, but stretched or squeezed to this many milliseconds in all.
    Lasting(u64),
    /// Every step for the encoding's delay.
    Even,
}

/// The machine after one step, or at rest.
pub struct Moment {
    pub status: String,
    /// The instruction that has just run.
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

pub struct Frame {
    pub moment: usize,
    pub delay_ms: u16,
}

pub struct Script {
    pub moments: Vec<Moment>,
    /// What is printed. `None` stands for all that the skipped steps print.
    pub output: Vec<Option<u8>>,
    pub frames: Vec<Frame>,
}

/// A step, and its place in the run.
struct Taken {
    pass: u64,
    /// Its place among the steps of the passes that were kept.
    index: usize,
    step: Step,
}

impl Pace {
    pub(super) fn check(self, encoding: &Encoding) -> Result<(), Error> {
        match self {
            Self::Lasting(ms) if ms < last_ms(encoding) + TICK_MS => Err(Error::Contradiction(
                "the duration includes the last frame's hold, so it must be longer than that",
            )),
            _ => Ok(()),
        }
    }
}

impl Script {
    pub fn new(run: &Run, pace: Pace, encoding: &Encoding) -> Self {
        let mut script = Self { moments: Vec::new(), output: Vec::new(), frames: Vec::new() };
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
            script.output.extend(step.printed.map(Some));
            let (before, registers) = (script.registers(), digits_of(&step.registers));
            script.moments.push(Moment {
                status: match run.trace.fault {
                    None => format!("Pass {} of {}", grouped(pass), grouped(pass_count)),
                    Some(_) => format!("Pass {}", grouped(pass)),
                },
                address: Some(step.instruction.address),
                changed: [0, 1, 2].map(|which| !skips && before[which] != registers[which]),
                registers,
                printed: script.output.len(),
                has_just_printed: step.printed.is_some(),
                usual_ms: STEP_MS[(pass as usize - 1).min(STEP_MS.len() - 1)],
            });
        }
        let ending = match &run.trace.fault {
            None => "Halted".into(),
            Some(fault) => format!("Stopped: {}", prose::ending(fault)),
        };
        script.rest(ending, script.registers());
        script.schedule(pace, encoding);
        script
    }

    /// Adds a moment in which no instruction runs.
    fn rest(&mut self, status: String, registers: [Vec<u8>; 3]) {
        self.moments.push(Moment {
            status,
            address: None,
            registers,
            changed: [false; 3],
            printed: self.output.len(),
            has_just_printed: false,
            usual_ms: PAUSE_MS,
        });
    }

    /// The registers as the latest moment has them.
    fn registers(&self) -> [Vec<u8>; 3] {
        self.moments.last().expect("a script opens at rest").registers.clone()
    }

    /// Shares out the time. A moment that gets none is passed over, and a long one takes many frames.
    fn schedule(&mut self, pace: Pace, encoding: &Encoding) {
        let last = self.moments.len() - 1;
        let usual_ms: u64 =
            self.moments[..last].iter().map(|moment| u64::from(moment.usual_ms)).sum();
        let running_ms = match pace {
            Pace::Usual => usual_ms.min(USUAL_LONGEST_MS),
            Pace::Lasting(ms) => ms - last_ms(encoding),
            Pace::Even => {
                let delay_ms = encoding.delay_ms;
                self.frames = (0..=last).map(|moment| Frame { moment, delay_ms }).collect();
                return;
            }
        };
        let (mut usual_so_far, mut clock) = (0, 0);
        for (index, moment) in self.moments[..last].iter().enumerate() {
            usual_so_far += u64::from(moment.usual_ms);
            let until = running_ms * usual_so_far / usual_ms / TICK_MS * TICK_MS;
            while clock < until {
                let delay_ms = (until - clock).min(LONGEST_DELAY_MS);
                self.frames.push(Frame { moment: index, delay_ms: delay_ms as u16 });
                clock += delay_ms;
            }
        }
        self.frames.push(Frame { moment: last, delay_ms: encoding.delay_ms });
    }
}

/// How long the last frame shows.
fn last_ms(encoding: &Encoding) -> u64 {
    encoding.hold_ms.unwrap_or(encoding.delay_ms).into()
}

/// The first steps of the passes that were kept, and the last.
fn shown_steps(run: &Run) -> impl Iterator<Item = Taken> {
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

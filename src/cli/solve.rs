//! `part1` and `part2`: the bare answers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use octoviz::Refusal;
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::{Computer, Outcome};

use super::console::{Console, ProgressDisplay, print};
use super::failure::{ExitError, usage};
use super::flags::{CycleFlags, SearchFlags};
use super::input;

/// Part 1 counts the flashes in this many generations.
pub const PART1_GENERATIONS: u64 = 100;

#[derive(clap::Args)]
pub struct StepFlags {
    /// How many instructions a program may run
    #[arg(long, value_name = "N", default_value_t = Computer::DEFAULT_STEPS, help_heading = "Limits", hide_short_help = true)]
    pub max_steps: u64,
}

#[derive(clap::Args)]
pub struct Part1 {
    /// A grid or a program, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    steps: StepFlags,
}

impl Part1 {
    pub fn run(self) -> Result<()> {
        match input::load(&self.file, None)? {
            Puzzle::Cavern(cavern) => print(cavern.flashes(PART1_GENERATIONS)),
            Puzzle::Computer(computer) => {
                print(commas(&computer.run(self.steps.max_steps).map_err(Refusal::from)?))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Part2 {
    /// A grid or a program, or - for stdin
    #[arg(required_unless_present = "program", conflicts_with = "program")]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: Part2Flags,
}

impl Part2 {
    pub fn run(self) -> Result<()> {
        let puzzle = self.flags.read(self.file.as_deref())?;
        print(self.answer(&puzzle)?)
    }

    fn answer(&self, puzzle: &Puzzle) -> Result<String> {
        let _spinner = spinner();
        match puzzle {
            Puzzle::Cavern(cavern) => {
                let fate =
                    cavern.fate(self.flags.max_generations(cavern)).map_err(Refusal::from)?;
                let sync = fate.sync.ok_or_else(|| {
                    Refusal::never_synchronises(fate.cycle)
                        .advise("--generations cycle renders that loop")
                })?;
                Ok(sync.to_string())
            }
            Puzzle::Computer(computer) => match computer.smallest_a(&self.flags.search.options()) {
                Outcome::Found(a) => Ok(a.to_string()),
                Outcome::NoneExists => {
                    let message =
                        "no answer exists: every positive A is proved to print something else";
                    Err(ExitError::NoAnswer(message.into()).into())
                }
                Outcome::GaveUp(limit) => Err(Refusal::from(limit).into()),
            },
        }
    }
}

/// What to search for in either puzzle, and how far.
#[derive(clap::Args)]
pub struct Part2Flags {
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    limits: CycleFlags,
}

impl Part2Flags {
    /// The puzzle in `file`, or else the one that --program gives.
    pub fn read(&self, file: Option<&Path>) -> Result<Puzzle> {
        let Some(file) = file else {
            let program = self.search.program.clone().expect("clap requires one of the two");
            return Ok(Puzzle::Computer(program.into()));
        };
        let puzzle = input::load(file, None)?;
        if matches!(puzzle, Puzzle::Cavern(_)) && self.search.target.is_some() {
            let name = input::name(file);
            return Err(usage(format!("--target is for programs, and {name} is a grid")));
        }
        Ok(puzzle)
    }

    pub fn max_generations(&self, cavern: &Cavern) -> u64 {
        self.limits.max_generations.unwrap_or_else(|| cavern.default_limit())
    }
}

/// Shows that work goes on, until it is dropped.
pub fn spinner() -> ProgressDisplay {
    let spinner = Console::default().progress("");
    spinner.start();
    spinner
}

pub fn commas<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(",")
}

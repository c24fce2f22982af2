//! `part1` and `part2`: the bare answers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::{Computer, Outcome};

use super::console::{Console, Progress, print, say};
use super::failure::{Failure, usage};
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
        match read_puzzle(&self.file)? {
            Puzzle::Cavern(cavern) => print(cavern.flashes(PART1_GENERATIONS)),
            Puzzle::Computer(computer) => print(commas(&computer.run(self.steps.max_steps)?)),
        }
    }
}

/// Either puzzle, and how far to search it.
#[derive(clap::Args)]
pub struct Question {
    /// A grid or a program, or - for stdin
    #[arg(required_unless_present = "program", conflicts_with = "program")]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    limits: CycleFlags,
}

impl Question {
    /// The puzzle, and a spinner that runs until it is dropped.
    pub fn read(&self) -> Result<(Puzzle, Progress)> {
        let puzzle = match &self.search.program {
            Some(program) => Puzzle::Computer(program.clone().into()),
            None => read_puzzle(self.file.as_ref().expect("clap requires one of the two"))?,
        };
        if matches!(puzzle, Puzzle::Cavern(_)) && self.search.target.is_some() {
            return Err(usage("--target is for programs, and this input is a grid"));
        }
        let spinner = Console::default().progress("");
        spinner.start();
        Ok((puzzle, spinner))
    }

    pub fn generations(&self, cavern: &Cavern) -> u64 {
        self.limits.max_generations.unwrap_or_else(|| cavern.default_limit())
    }

    pub fn part2(self) -> Result<()> {
        print(self.answer()?)
    }

    fn answer(&self) -> Result<String> {
        let (puzzle, _spinner) = self.read()?;
        match puzzle {
            Puzzle::Cavern(cavern) => {
                let fate = cavern.fate(self.generations(&cavern))?;
                Ok(fate.sync.ok_or(octoviz::Error::NeverSynchronises(fate.cycle))?.to_string())
            }
            Puzzle::Computer(computer) => match computer.smallest_a(&self.search.options()) {
                Outcome::Found(a) => Ok(a.to_string()),
                Outcome::NoneExists => Err(Failure::NoAnswer(
                    "no answer exists: every A is proved to print something else".into(),
                )
                .into()),
                Outcome::GaveUp(limit) => Err(limit.into()),
            },
        }
    }
}

/// Reads either puzzle, and says if a grid looks wrongly saved.
fn read_puzzle(path: &Path) -> Result<Puzzle> {
    let puzzle = input::parse(path)?;
    if let Puzzle::Cavern(cavern) = &puzzle
        && let Some(warning) = input::warning(path, cavern)
    {
        say(format!("warning: {warning}"));
    }
    Ok(puzzle)
}

pub fn commas<T: ToString>(items: &[T]) -> String {
    let mut text = String::new();
    items.iter().for_each(|item| text.extend([item.to_string().as_str(), ","]));
    text.pop();
    text
}

//! `part1` and `part2`: the bare answers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{ArgGroup, ArgMatches, Args, Command, FromArgMatches};
use octoviz::settings::{Cause, Grid, Kind, Program, Refusal, Settings};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::{Cavern, Fate};
use octoviz::sim::computer::{Computer, Outcome};

use super::console::{Console, print};
use super::failure::usage;
use super::{arguments, input};

/// Part 1 counts the flashes in this many generations.
pub const PART1_GENERATIONS: u64 = 100;
const NO_A_EXISTS: &str = "no answer exists: every positive A is proved to print something else";

#[derive(Args)]
pub struct StepFlags {
    /// How many instructions a program may run
    #[arg(long, value_name = "N", default_value_t = Computer::DEFAULT_STEPS)]
    #[arg(help_heading = "Limits", hide_short_help = true)]
    pub max_steps: u64,
}

#[derive(Args)]
pub struct Part1 {
    /// A grid or a program, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    steps: StepFlags,
}

impl Part1 {
    pub fn run(self) -> Result<()> {
        print(part1(&input::load(&self.file, None)?, self.steps.max_steps)?)
    }
}

pub fn part1(puzzle: &Puzzle, max_steps: u64) -> Result<String, Refusal> {
    Ok(match puzzle {
        Puzzle::Cavern(cavern) => cavern.flashes(PART1_GENERATIONS).to_string(),
        Puzzle::Computer(computer) => commas(&computer.run(max_steps)?),
    })
}

#[derive(Args)]
pub struct Part2 {
    /// A grid or a program, or - for stdin
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: PuzzleFlags,
}

impl Part2 {
    pub fn run(self) -> Result<()> {
        let puzzle = self.flags.read(self.file.as_deref())?;
        let answer = spin(|| self.flags.part2(&puzzle))?;
        print(answer)
    }
}

/// The flags that choose a puzzle and limit its search. The picture commands have them too. A command
/// that flattens these must have an argument called `file`.
#[derive(Default)]
pub struct PuzzleFlags {
    pub grid: Grid,
    pub program: Program,
}

impl PuzzleFlags {
    /// The answer to part 2. If none exists, the cause of the refusal is [`Cause::NoAnswer`].
    pub fn part2(&self, puzzle: &Puzzle) -> Result<String, Refusal> {
        match puzzle {
            Puzzle::Cavern(cavern) => {
                let Fate { sync, cycle, .. } = cavern.fate(self.max_generations(cavern))?;
                Ok(sync.ok_or_else(|| Refusal::never_synchronises(cycle))?.to_string())
            }
            Puzzle::Computer(computer) => match computer.smallest_a(&self.program.search_options())
            {
                Outcome::Found(a) => Ok(a.to_string()),
                Outcome::NoneExists => Err(Refusal::new(Cause::NoAnswer, NO_A_EXISTS)),
                Outcome::GaveUp(limit) => Err(limit.into()),
            },
        }
    }

    /// The puzzle in `file`, or else the one that --program or --random gives.
    pub fn read(&self, file: Option<&Path>) -> Result<Puzzle> {
        let puzzle = match file {
            Some(file) => input::load(file, None)?,
            None if self.grid.random.is_some() => {
                Puzzle::Cavern(self.grid.cavern(None)?.into_owned())
            }
            None => Puzzle::Computer(self.program.computer(None)?),
        };
        if matches!(puzzle, Puzzle::Cavern(_)) && self.program.target.is_some() {
            let name = file.map_or("--random".into(), input::name);
            return Err(usage(format!("--target is for programs, and {name} is a grid")));
        }
        Ok(puzzle)
    }

    pub fn max_generations(&self, cavern: &Cavern) -> u64 {
        self.grid.max_generations.unwrap_or_else(|| cavern.default_limit())
    }
}

impl Args for PuzzleFlags {
    fn augment_args(mut command: Command) -> Command {
        let names = ["program", "target", "random", "seed", "max-candidates", "max-generations"];
        let keys = [Kind::Tree.keys(), Kind::Chart.keys()].concat();
        for name in names {
            let mut key = keys.iter().find(|key| key.name == name).expect("it exists").clone();
            key.is_common = key.heading.is_none();
            command = command.arg(arguments::flag(key));
        }
        command
            .group(ArgGroup::new("puzzle").args(["file", "program", "random"]).required(true))
            .mut_arg("seed", |seed| seed.conflicts_with_all(["file", "program"]))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for PuzzleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let invalid = |refusal| clap::Error::raw(ErrorKind::ValueValidation, refusal);
        let settings = |kind| arguments::settings(kind, matches).map_err(invalid);
        match (settings(Kind::Chart)?, settings(Kind::Tree)?) {
            (Settings::Chart(chart), Settings::Tree(tree)) => {
                Ok(Self { grid: chart.grid, program: tree.program })
            }
            _ => unreachable!("settings are of the kind that was asked for"),
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Shows a spinner while `work` runs.
pub fn spin<T>(work: impl FnOnce() -> T) -> T {
    let spinner = Console::default().progress("");
    spinner.start();
    work()
}

pub fn commas<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(",")
}

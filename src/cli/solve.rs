//! `part1` and `part2`: the bare answers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::ValueParser;
use clap::{ArgGroup, ArgMatches, Args, Command, FromArgMatches, value_parser};
use octoviz::Refusal;
use octoviz::settings::{Cells, Grid, Kind, Program};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::{Computer, Numbers, Outcome};

use super::console::{Console, ProgressDisplay, print};
use super::failure::{ExitError, usage};
use super::{arguments, input};

/// Part 1 counts the flashes in this many generations.
pub const PART1_GENERATIONS: u64 = 100;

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
        match input::load(&self.file, None)? {
            Puzzle::Cavern(cavern) => print(cavern.flashes(PART1_GENERATIONS)),
            Puzzle::Computer(computer) => {
                print(commas(&computer.run(self.steps.max_steps).map_err(Refusal::from)?))
            }
        }
    }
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
        print(self.answer(&puzzle)?)
    }

    fn answer(&self, puzzle: &Puzzle) -> Result<String> {
        let _spinner = spinner();
        match puzzle {
            Puzzle::Cavern(cavern) => {
                let fate =
                    cavern.fate(self.flags.max_generations(cavern)).map_err(Refusal::from)?;
                let sync = fate.sync.ok_or_else(|| Refusal::never_synchronises(fate.cycle))?;
                Ok(sync.to_string())
            }
            Puzzle::Computer(computer) => {
                match computer.smallest_a(&self.flags.program.search_options()) {
                    Outcome::Found(a) => Ok(a.to_string()),
                    Outcome::NoneExists => {
                        let message =
                            "no answer exists: every positive A is proved to print something else";
                        Err(ExitError::NoAnswer(message.into()).into())
                    }
                    Outcome::GaveUp(limit) => Err(Refusal::from(limit).into()),
                }
            }
        }
    }
}

/// The pictures' own flags that choose a puzzle and limit its search. The command that flattens
/// these must have an argument called `file`.
pub struct PuzzleFlags {
    pub grid: Grid,
    pub program: Program,
}

impl PuzzleFlags {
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
        let flags: [(Kind, &str, ValueParser); 6] = [
            (Kind::Tree, "program", value_parser!(Numbers).into()),
            (Kind::Tree, "target", value_parser!(Numbers).into()),
            (Kind::Chart, "random", value_parser!(Cells).into()),
            (Kind::Chart, "seed", value_parser!(u64).into()),
            (Kind::Tree, "max-candidates", value_parser!(u32).into()),
            (Kind::Chart, "max-generations", value_parser!(u64).into()),
        ];
        for (kind, name, parser) in flags {
            let mut key = kind.keys().into_iter().find(|key| key.name == name).expect("it exists");
            key.is_common = key.heading.is_none();
            command = command.arg(arguments::flag(key).value_parser(parser));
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
        let (mut grid, mut program) = (Grid::default(), Program::default());
        program.program = matches.get_one("program").cloned();
        program.target = matches.get_one("target").cloned();
        program.max_candidates = matches.get_one("max-candidates").copied();
        grid.random = matches.get_one("random").copied();
        grid.seed = matches.get_one("seed").copied();
        grid.max_generations = matches.get_one("max-generations").copied();
        Ok(Self { grid, program })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Shows that work is in progress, until it is dropped.
pub fn spinner() -> ProgressDisplay {
    let spinner = Console::default().progress("");
    spinner.start();
    spinner
}

pub fn commas<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(",")
}

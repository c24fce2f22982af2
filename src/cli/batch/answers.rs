//! A job's answers, for `{part1}` and `{part2}` in its title.

use anyhow::{Result, bail, ensure};
use octoviz::settings::{Animate, Cause, Chart, Filmstrip, Settings, Trace, Tree};
use octoviz::sim::Puzzle;
use octoviz::sim::computer::Computer;

use crate::cli::request::Files;
use crate::cli::solve::{PuzzleFlags, part1};

/// What the command `part1` or `part2` prints for the job's puzzle, or "never" or "none" if no answer exists.
pub fn answer(command: &str, settings: &Settings, files: &Files) -> Result<String> {
    ensure!(!files.reads_a_pipe(), "an answer in a title needs an input that is a plain file");
    let has_own_puzzle = files.input.is_some() || settings.has_source();
    ensure!(has_own_puzzle || files.compared.is_empty(), "an answer in a title needs an `input`");
    let input = files.read_input(settings.kind())?;
    let mut flags = PuzzleFlags::default();
    let (puzzle, no_answer) = match settings {
        Settings::Animate(Animate { grid, .. })
        | Settings::Filmstrip(Filmstrip { grid, .. })
        | Settings::Chart(Chart { grid, .. }) => {
            flags.grid = grid.clone();
            (Puzzle::Cavern(grid.cavern(input.as_ref())?.into_owned()), "never")
        }
        Settings::Tree(Tree { program, .. }) | Settings::Trace(Trace { program, .. }) => {
            flags.program = program.clone();
            (Puzzle::Computer(program.computer(input.as_ref())?), "none")
        }
        _ => bail!("{} has no answers", settings.kind()),
    };
    let answer = match command {
        "part1" => part1(&puzzle, Computer::DEFAULT_STEPS),
        _ => flags.part2(&puzzle),
    };
    match answer {
        Ok(answer) if !answer.is_empty() => Ok(answer),
        Err(refusal) if refusal.cause != Cause::NoAnswer => Err(refusal.into()),
        _ => Ok(no_answer.into()),
    }
}

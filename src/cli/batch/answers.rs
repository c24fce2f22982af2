//! A job's answers, for `{part1}` and `{part2}` in its title.

use anyhow::{Result, bail, ensure};
use octoviz::Refusal;
use octoviz::settings::{Animate, Chart, Filmstrip, Settings, Trace, Tree};
use octoviz::sim::computer::{Computer, Outcome};

use crate::cli::request::Files;
use crate::cli::solve::{PART1_GENERATIONS, commas};

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    One,
    Two,
}

/// What `octoviz part1` or `part2` prints for the job's puzzle, or a word if no answer exists.
pub fn answer(part: Part, settings: &Settings, files: &Files) -> Result<String> {
    ensure!(!files.reads_a_pipe(), "an answer in a title needs an input that is a plain file");
    let has_own_puzzle = files.input.is_some() || settings.has_source();
    ensure!(has_own_puzzle || files.compared.is_empty(), "an answer in a title needs an `input`");
    let input = files.read_input(settings.kind())?;
    match settings {
        Settings::Animate(Animate { grid, .. })
        | Settings::Filmstrip(Filmstrip { grid, .. })
        | Settings::Chart(Chart { grid, .. }) => {
            let cavern = grid.cavern(input.as_ref())?;
            if part == Part::One {
                return Ok(cavern.flashes(PART1_GENERATIONS).to_string());
            }
            let limit = grid.max_generations.unwrap_or_else(|| cavern.default_limit());
            let sync = cavern.fate(limit).map_err(Refusal::from)?.sync;
            Ok(sync.map_or("never".into(), |generation| generation.to_string()))
        }
        Settings::Tree(Tree { program, .. }) | Settings::Trace(Trace { program, .. }) => {
            let computer = program.computer(input.as_ref())?;
            if part == Part::One {
                let output = computer.run(Computer::DEFAULT_STEPS).map_err(Refusal::from)?;
                return Ok(if output.is_empty() { "none".into() } else { commas(&output) });
            }
            match computer.smallest_a(&program.search_options()) {
                Outcome::Found(a) => Ok(a.to_string()),
                Outcome::NoneExists => Ok("none".into()),
                Outcome::GaveUp(limit) => Err(Refusal::from(limit).into()),
            }
        }
        _ => bail!("{} has no answers", settings.kind()),
    }
}

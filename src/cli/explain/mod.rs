//! `explain`: all that is known about either puzzle, as text or JSON, for one file or many.

mod cavern;
mod facts;
mod program;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use octoviz::sim::Puzzle;
use serde_json::json;

use super::console::{print, say};
use super::failure::usage;
use super::input;
use super::shell::visible;
use super::solve::{Part2Flags, StepFlags, spinner};
use cavern::CavernFacts;
use facts::{COLUMNS, Facts};
use program::ProgramFacts;

#[derive(clap::Args)]
pub struct Explain {
    /// Grids or programs, or - for stdin. Several make a table
    #[arg(value_name = "FILE", required_unless_present = "program", conflicts_with = "program")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each input
    #[arg(long)]
    json: bool,
    /// Give a grid's flashes in each of its first N generations, as CSV or in the JSON
    #[arg(long, value_name = "N")]
    flashes: Option<u64>,
    #[command(flatten)]
    part2: Part2Flags,
    #[command(flatten)]
    steps: StepFlags,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        match &self.files[..] {
            [] => self.explain(None, &self.read(None)?),
            [file] => self.explain(Some(file), &self.read(Some(file))?),
            _ => self.explain_each(),
        }
    }

    fn explain(&self, file: Option<&Path>, puzzle: &Puzzle) -> Result<()> {
        let flashes = match (puzzle, self.flashes) {
            (Puzzle::Cavern(cavern), Some(generations)) => {
                Some(cavern::flashes(cavern, generations))
            }
            _ => None,
        };
        if !self.json {
            return match flashes {
                Some(flashes) => cavern::print_csv(flashes),
                None => print(self.facts(puzzle).text()),
            };
        }
        let mut line = self.facts(puzzle).json();
        // These are always empty, but scripts may read them.
        line["note"] = json!(null);
        line["warnings"] = json!([]);
        if let Some(file) = file {
            line["path"] = json!(file.to_string_lossy());
        }
        match flashes {
            Some(flashes) => cavern::print_json(&line, flashes),
            None => print(line),
        }
    }

    /// A row or a line of JSON for each file. One that cannot be read fails alone.
    fn explain_each(&self) -> Result<()> {
        if self.flashes.is_some() && !self.json {
            return Err(usage("--flashes gives the CSV of one grid; add --json for several"));
        }
        let names: Vec<_> = self.files.iter().map(|file| visible(&input::name(file))).collect();
        let name_width =
            names.iter().map(|name| name.chars().count()).fold("File".len(), usize::max);
        if !self.json {
            print(table_row("File", name_width, COLUMNS.map(|(heading, _)| heading.into())))?;
        }
        let mut failed = 0;
        for (file, name) in self.files.iter().zip(&names) {
            match self.read(Some(file)) {
                Ok(puzzle) if self.json => self.explain(Some(file), &puzzle)?,
                Ok(puzzle) => print(table_row(name, name_width, self.facts(&puzzle).row()))?,
                Err(error) => {
                    failed += 1;
                    let error = format!("{error:#}");
                    say(format!("error: {error}"));
                    if self.json {
                        print(json!({"path": file.to_string_lossy(), "error": error}))?;
                    } else {
                        print(table_row(
                            name,
                            name_width,
                            ["failed", "", "", ""].map(String::from),
                        ))?;
                    }
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} files could not be explained", self.files.len());
        Ok(())
    }

    /// The puzzle, if the flags can apply to it.
    fn read(&self, file: Option<&Path>) -> Result<Puzzle> {
        let puzzle = self.part2.read(file)?;
        let Some(generations) = self.flashes else { return Ok(puzzle) };
        let name = || file.map_or("--program".into(), input::name);
        let Puzzle::Cavern(cavern) = &puzzle else {
            return Err(usage("--flashes is for grids, and this input is a program"))
                .with_context(name);
        };
        let limit = self.part2.max_generations(cavern);
        ensure!(
            generations <= limit,
            "{}: --flashes {generations} is past the limit of {limit} generations for this grid; \
             a larger --max-generations allows it",
            name()
        );
        Ok(puzzle)
    }

    fn facts(&self, puzzle: &Puzzle) -> Box<dyn Facts> {
        let _spinner = spinner();
        match puzzle {
            Puzzle::Cavern(cavern) => {
                Box::new(CavernFacts::new(cavern, self.part2.max_generations(cavern)))
            }
            Puzzle::Computer(computer) => Box::new(ProgramFacts::new(
                computer,
                self.steps.max_steps,
                &self.part2.search.options(),
            )),
        }
    }
}

/// Each row is printed as soon as it is known, so a cell that is too long pushes the rest along.
fn table_row(name: &str, name_width: usize, cells: [String; 4]) -> String {
    let mut row = format!("{name:name_width$}");
    for (cell, (_, width)) in cells.iter().zip(COLUMNS) {
        row += &format!("  {cell:width$}");
    }
    row.trim_end().into()
}

//! `explain`: all that is known about either puzzle, as text or JSON, for one input or many.

mod cavern;
mod program;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use octoviz::sim::Puzzle;
use serde_json::{Value, json};

use super::console::{json_failure, print, say};
use super::failure::usage;
use super::input;
use super::shell::visible;
use super::solve::{PuzzleFlags, StepFlags, spin};
use cavern::CavernFacts;
use program::ProgramFacts;

/// Stands for an answer, in JSON and in the table, if the search gave up at a limit.
const UNDECIDED: &str = "undecided";
/// The table's headings after the input's name, each with its column's minimum width.
const COLUMNS: [(&str, usize); 4] = [("Puzzle", 21), ("Part 1", 17), ("Part 2", 15), ("Notes", 0)];

/// What is known about one input.
trait Facts {
    fn text(&self) -> String;
    fn json(&self) -> Value;
    /// The input's row of the table: one cell for each of [`COLUMNS`].
    fn row(&self) -> [String; 4];
}

#[derive(clap::Args)]
pub struct Explain {
    /// Grids or programs, or - for stdin. Several make a table
    #[arg(id = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each input
    #[arg(long)]
    json: bool,
    /// Give a grid's flashes in each of its first N generations, as CSV or in the JSON
    #[arg(long, value_name = "N")]
    flashes: Option<u64>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    /// Make a table of this many random grids, from the seed upwards
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "program"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    steps: StepFlags,
}

impl Explain {
    pub fn run(mut self) -> Result<()> {
        if self.files.len() <= 1 && self.count.is_none() {
            let file = self.files.first().map(PathBuf::as_path);
            return self.explain(file, &self.read(file)?, None);
        }
        ensure!(
            self.flashes.is_none() || self.json,
            usage("--flashes gives the CSV of one grid; add --json for several")
        );
        let Some(count) = self.count else { return self.explain_files() };
        let first = self.puzzle.grid.seed.unwrap_or_default();
        let last = first.saturating_add(count - 1);
        let width = last.to_string().len().max("Seed".len());
        for seed in first..=last {
            self.puzzle.grid.seed = Some(seed);
            let puzzle = self.read(None)?;
            if seed == first {
                self.print_row("Seed", width, COLUMNS.map(|(heading, _)| heading.into()))?;
            }
            self.explain(None, &puzzle, Some((&seed.to_string(), width)))?;
        }
        Ok(())
    }

    /// A file that cannot be read does not stop the others.
    fn explain_files(&self) -> Result<()> {
        let names = Vec::from_iter(self.files.iter().map(|file| visible(&input::name(file))));
        let width = names.iter().map(|name| name.chars().count()).fold("File".len(), usize::max);
        self.print_row("File", width, COLUMNS.map(|(heading, _)| heading.into()))?;
        let mut failed = 0;
        for (file, name) in self.files.iter().zip(&names) {
            match self.read(Some(file)) {
                Ok(puzzle) => self.explain(Some(file), &puzzle, Some((name, width)))?,
                Err(error) => {
                    failed += 1;
                    say(format!("error: {error:#}"));
                    if self.json {
                        print(json_failure(file, &error))?;
                    }
                    self.print_row(name, width, ["failed", "", "", ""].map(String::from))?;
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} files could not be explained", self.files.len());
        Ok(())
    }

    /// Prints the facts about one input. For a table, `row` holds the input's name and that column's width.
    fn explain(
        &self,
        file: Option<&Path>,
        puzzle: &Puzzle,
        row: Option<(&str, usize)>,
    ) -> Result<()> {
        let flashes = match puzzle {
            Puzzle::Cavern(cavern) => self.flashes.map(|count| cavern::flashes(cavern, count)),
            Puzzle::Computer(_) => None,
        };
        if !self.json {
            return match (flashes, row) {
                (Some(flashes), _) => cavern::print_csv(flashes),
                (None, Some((name, width))) => {
                    self.print_row(name, width, self.facts(puzzle).row())
                }
                (None, None) => print(self.facts(puzzle).text()),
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

    /// Reads the puzzle, and checks that `--flashes` can apply to it.
    fn read(&self, file: Option<&Path>) -> Result<Puzzle> {
        let puzzle = self.puzzle.read(file)?;
        let Some(generations) = self.flashes else { return Ok(puzzle) };
        let name = file.map_or("the input".into(), input::name);
        let Puzzle::Cavern(cavern) = &puzzle else {
            return Err(usage(format!("--flashes is for grids, and {name} is a program")));
        };
        let limit = self.puzzle.max_generations(cavern);
        ensure!(
            generations <= limit,
            "--flashes {generations} is past the limit of {limit} generations for {name}; \
             a larger --max-generations allows it"
        );
        Ok(puzzle)
    }

    fn facts<'a>(&self, puzzle: &'a Puzzle) -> Box<dyn Facts + 'a> {
        spin(|| match puzzle {
            Puzzle::Cavern(cavern) => {
                Box::new(CavernFacts::new(cavern, &self.puzzle)) as Box<dyn Facts>
            }
            Puzzle::Computer(computer) => Box::new(ProgramFacts {
                output: computer.run(self.steps.max_steps),
                search: computer.search(&self.puzzle.program.search_options()),
            }),
        })
    }

    /// Prints a row, unless the output is JSON. Rows are streamed, so a long cell cannot widen its column.
    fn print_row(&self, name: &str, name_width: usize, cells: [String; 4]) -> Result<()> {
        let mut row = format!("{name:name_width$}");
        for (cell, (_, width)) in cells.iter().zip(COLUMNS) {
            row += &format!("  {cell:width$}");
        }
        if self.json { Ok(()) } else { print(row.trim_end()) }
    }
}

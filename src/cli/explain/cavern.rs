//! What `explain` says about a grid, and its flashes as data.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use octoviz::Refusal;
use octoviz::sim::cavern::{Cavern, Cycle, Fate, Simulation, Undecided};
use serde_json::{Value, json};

use super::{Facts, UNDECIDED};
use crate::cli::solve::{PART1_GENERATIONS, PuzzleFlags};

pub struct CavernFacts<'a> {
    cavern: &'a Cavern,
    /// The seed of a random grid. Only such a grid is printed, since the user has no file of it.
    seed: Option<u64>,
    flashes: u64,
    fate: Result<Fate, Undecided>,
}

impl<'a> CavernFacts<'a> {
    pub fn new(cavern: &'a Cavern, flags: &PuzzleFlags) -> Self {
        let seed = flags.grid.random.map(|_| flags.grid.seed.unwrap_or_default());
        let fate = cavern.fate(flags.max_generations(cavern));
        Self { cavern, seed, flashes: cavern.flashes(PART1_GENERATIONS), fate }
    }

    fn size(&self) -> String {
        let plural = |count| if count == 1 { "" } else { "s" };
        let (rows, columns) = (self.cavern.rows(), self.cavern.columns());
        format!("{rows} row{} by {columns} column{}", plural(rows), plural(columns))
    }
}

impl Facts for CavernFacts<'_> {
    fn text(&self) -> String {
        let mut text = match self.seed {
            Some(seed) => {
                format!("{}\nA cavern of {}, from seed {seed}.", self.cavern, self.size())
            }
            None => format!("A cavern of {}.", self.size()),
        };
        text += &format!("\n\nPart 1: {} flashes in {PART1_GENERATIONS} generations", self.flashes);
        text += &match self.fate.map(|fate| fate.sync) {
            Ok(Some(sync)) => format!("\nPart 2: all flash together in generation {sync}"),
            Ok(None) => "\nPart 2: they never all flash together".into(),
            Err(limit) => format!("\nPart 2: {}", Refusal::from(limit)),
        };
        if let Ok(Cycle { start, period, .. }) = self.fate.map(|fate| fate.cycle) {
            text += &format!(
                "\nCycle:  from generation {start}, it repeats every {period} generations"
            );
        }
        text
    }

    fn json(&self) -> Value {
        let (sync, cycle) = match self.fate {
            Ok(Fate { sync, cycle, .. }) => {
                (json!(sync), json!({"start": cycle.start, "period": cycle.period}))
            }
            Err(_) => (json!(UNDECIDED), json!(UNDECIDED)),
        };
        let mut facts = json!({
            "kind": "cavern",
            "rows": self.cavern.rows(),
            "columns": self.cavern.columns(),
            "flashes_100": self.flashes,
            "sync": sync,
            "cycle": cycle,
            "limit": self.fate.err().map(|limit| limit.to_string()),
        });
        if let Some(seed) = self.seed {
            facts["seed"] = json!(seed);
            facts["grid"] = json!(self.cavern.to_string());
        }
        facts
    }

    fn row(&self) -> [String; 4] {
        let (part2, notes) = match self.fate {
            Ok(Fate { sync: Some(sync), .. }) => (sync.to_string(), String::new()),
            Ok(Fate { cycle, .. }) => {
                ("none".into(), format!("period {} from generation {}", cycle.period, cycle.start))
            }
            Err(limit) => (UNDECIDED.into(), format!("after {} generations", limit.generations)),
        };
        [self.size(), self.flashes.to_string(), part2, notes]
    }
}

/// The flashes in each generation. There can be millions, so they are streamed and never stored.
pub fn flashes(cavern: &Cavern, generations: u64) -> impl Iterator<Item = usize> {
    let mut simulation = Simulation::new(cavern);
    (0..generations).map(move |_| simulation.advance())
}

pub fn print_csv(flashes: impl Iterator<Item = usize>) -> Result<()> {
    let rows = (1u64..).zip(flashes).map(|(generation, count)| format!("{generation},{count}\n"));
    print_streamed("generation,flashes\n", rows, "")
}

/// Prints the object `facts`, with `flashes` as its last key.
pub fn print_json(facts: &Value, flashes: impl Iterator<Item = usize>) -> Result<()> {
    let mut start = facts.to_string();
    start.replace_range(start.len() - 1.., ",\"flashes\":[");
    let item = |(index, count)| if index == 0 { format!("{count}") } else { format!(",{count}") };
    print_streamed(&start, flashes.enumerate().map(item), "]}\n")
}

fn print_streamed(start: &str, items: impl Iterator<Item = String>, end: &str) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut parts = [start.into()].into_iter().chain(items).chain([end.into()]);
    let written = parts.try_for_each(|part| out.write_all(part.as_bytes()));
    written.and_then(|()| out.flush()).context("cannot write to stdout")
}

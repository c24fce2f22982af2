//! What `explain` says about a grid, and its flashes as data.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use octoviz::Refusal;
use octoviz::sim::cavern::{Cavern, Fate, Simulation, Undecided};
use serde_json::{Value, json};

use super::facts::{Facts, UNDECIDED};
use crate::cli::solve::PART1_GENERATIONS;

pub struct CavernFacts {
    rows: usize,
    columns: usize,
    flashes: u64,
    fate: Result<Fate, Undecided>,
}

impl CavernFacts {
    pub fn new(cavern: &Cavern, max_generations: u64) -> Self {
        Self {
            rows: cavern.rows(),
            columns: cavern.columns(),
            flashes: cavern.flashes(PART1_GENERATIONS),
            fate: cavern.fate(max_generations),
        }
    }

    fn size(&self) -> String {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Self { rows, columns, .. } = *self;
        format!("{rows} row{} by {columns} column{}", plural(rows), plural(columns))
    }
}

impl Facts for CavernFacts {
    fn text(&self) -> String {
        let Self { flashes, fate, .. } = self;
        let size = self.size();
        let part2 = match fate {
            Ok(Fate { sync: Some(sync), .. }) => format!("all flash together in generation {sync}"),
            Ok(_) => "they never all flash together".into(),
            Err(limit) => Refusal::from(*limit).to_string(),
        };
        let mut text = format!(
            "A cavern of {size}.\n\n\
             Part 1: {flashes} flashes in {PART1_GENERATIONS} generations\n\
             Part 2: {part2}"
        );
        if let Ok(Fate { cycle, .. }) = fate {
            text += &format!(
                "\nCycle:  from generation {}, it repeats every {} generations",
                cycle.start, cycle.period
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
        json!({
            "kind": "cavern",
            "rows": self.rows,
            "columns": self.columns,
            "flashes_100": self.flashes,
            "sync": sync,
            "cycle": cycle,
            "limit": self.fate.err().map(|limit| limit.to_string()),
        })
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

/// The flashes of each generation from the first. They are printed as they come, and never stored.
pub fn flashes(cavern: &Cavern, generations: u64) -> impl Iterator<Item = usize> {
    let mut simulation = Simulation::new(cavern);
    (0..generations).map(move |_| simulation.advance())
}

pub fn print_csv(flashes: impl Iterator<Item = usize>) -> Result<()> {
    print_with(|out| {
        writeln!(out, "generation,flashes")?;
        for (generation, count) in (1u64..).zip(flashes) {
            writeln!(out, "{generation},{count}")?;
        }
        Ok(())
    })
}

/// Prints the object `facts`, with `flashes` as its last key.
pub fn print_json(facts: &Value, flashes: impl Iterator<Item = usize>) -> Result<()> {
    print_with(|out| {
        write!(out, "{{")?;
        for (key, value) in facts.as_object().expect("facts are an object") {
            write!(out, "{}:{value},", json!(key))?;
        }
        write!(out, "\"flashes\":[")?;
        for (index, count) in flashes.enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(out, "{comma}{count}")?;
        }
        writeln!(out, "]}}")
    })
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).context("cannot write to stdout")
}

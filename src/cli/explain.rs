//! `explain`: all that is known about either puzzle, as text or JSON.

use anyhow::Result;
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::{Cavern, Fate, Undecided};
use octoviz::sim::computer::{Computer, Outcome, RunError, Search};
use serde_json::{Value, json};

use super::console::print;
use super::failure::advice;
use super::solve::{PART1_GENERATIONS, Question, StepFlags, commas};

/// Stands in JSON for what a limit left open. `null` means that none exists.
const UNDECIDED: &str = "undecided";
/// Longer lists are cut short in text. JSON has them whole.
const MOST_NUMBERS: usize = 200;
const MOST_SOLUTIONS: usize = 10;

#[derive(clap::Args)]
#[group(id = "explain")]
pub struct Flags {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    steps: StepFlags,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Flags {
    pub fn run(self) -> Result<()> {
        let (puzzle, spinner) = self.question.read()?;
        let explanation = match &puzzle {
            Puzzle::Cavern(cavern) => {
                let facts = CavernFacts {
                    cavern,
                    flashes: cavern.flashes(PART1_GENERATIONS),
                    fate: cavern.fate(self.question.generations(cavern)),
                };
                if self.json { facts.json().to_string() } else { facts.text() }
            }
            Puzzle::Computer(computer) => {
                let facts = ProgramFacts {
                    computer,
                    output: computer.run(self.steps.max_steps),
                    search: computer.search(&self.question.search.options()),
                };
                if self.json { facts.json().to_string() } else { facts.text() }
            }
        };
        drop(spinner);
        print(explanation)
    }
}

struct CavernFacts<'a> {
    cavern: &'a Cavern,
    flashes: u64,
    fate: Result<Fate, Undecided>,
}

impl CavernFacts<'_> {
    fn json(&self) -> Value {
        json!({
            "kind": "cavern",
            "rows": self.cavern.rows(),
            "columns": self.cavern.columns(),
            "flashes_100": self.flashes,
            "sync": self.fate.map_or(json!(UNDECIDED), |fate| json!(fate.sync)),
            "cycle": self.fate.map_or(json!(UNDECIDED), |Fate { cycle, .. }| json!({"start": cycle.start, "period": cycle.period})),
            "limit": self.fate.err().map(|limit| limit.to_string()),
        })
    }

    fn text(&self) -> String {
        let part2 = match self.fate {
            Ok(Fate { sync, cycle, .. }) => {
                let sync = sync.map_or("they never all flash together".into(), |sync| {
                    format!("all flash together in generation {sync}")
                });
                format!(
                    "{sync}\nCycle:  from generation {}, it repeats every {} generations",
                    cycle.start, cycle.period
                )
            }
            Err(limit) => advice(&limit.into()),
        };
        let (rows, columns, flashes) = (self.cavern.rows(), self.cavern.columns(), self.flashes);
        format!(
            "A cavern of {rows} by {columns} octopuses (rows by columns).\n\nPart 1: {flashes} flashes in {PART1_GENERATIONS} generations\nPart 2: {part2}"
        )
    }
}

struct ProgramFacts<'a> {
    computer: &'a Computer,
    output: Result<Vec<u8>, RunError>,
    search: Search,
}

impl ProgramFacts<'_> {
    fn json(&self) -> Value {
        let Self { computer, output, search } = self;
        let (smallest, limit) = match search.outcome() {
            Outcome::Found(a) => (Some(a.to_string()), None),
            Outcome::NoneExists => (None, None),
            Outcome::GaveUp(limit) => (Some(UNDECIDED.into()), Some(limit.to_string())),
        };
        let listing = computer
            .listing()
            .into_iter()
            .map(|line| json!({"address": line.address, "text": line.text, "effect": line.effect}));
        json!({
            "kind": "program",
            "program": computer.program().as_slice(),
            "output": output.as_ref().ok(),
            "output_error": output.as_ref().err().map(ToString::to_string),
            "target": search.target().as_slice(),
            "smallest": smallest,
            "solutions": Vec::from_iter(search.solutions().map(|a| a.to_string())),
            "complete": search.is_complete(),
            "limit": limit,
            "tried": search.candidates().len(),
            "tried_at_other_lengths": search.tried_at_other_lengths(),
            "matched_per_layer": search.matched_per_layer(),
            "listing": Vec::from_iter(listing),
            "formula": computer.formula().map(|formula| formula.lines()),
        })
    }

    fn text(&self) -> String {
        let mut lines = vec![
            format!("The program {}", shortened(self.computer.program().as_slice())),
            String::new(),
        ];
        lines.extend(
            self.computer
                .listing()
                .iter()
                .map(|line| format!("{:>4}  {:<6} {}", line.address, line.text, line.effect)),
        );
        if let (pairs, [odd]) = self.computer.program().as_slice().as_chunks::<2>() {
            lines.push(format!("{:>4}  {odd:<6} no operand, so it halts here", 2 * pairs.len()));
        }
        if let Some(formula) = self.computer.formula() {
            let heading = formula.loop_start().map_or("In all:".into(), |start| {
                format!("One pass, from address {start}, repeated until A is 0:")
            });
            lines.extend([String::new(), heading]);
            lines.extend(formula.lines().iter().map(|line| format!("  {line}")));
        }
        let part1 = match &self.output {
            Ok(output) if output.is_empty() => "it prints nothing".into(),
            Ok(output) => shortened(output),
            Err(error) => advice(&error.clone().into()),
        };
        lines.extend([String::new(), format!("Part 1: {part1}")]);
        lines.extend(self.part2());
        lines.join("\n")
    }

    fn part2(&self) -> Vec<String> {
        let search = &self.search;
        let (layers, others) = (search.matched_per_layer(), search.tried_at_other_lengths());
        let target = if search.target() == search.program() {
            "itself".into()
        } else {
            shortened(search.target().as_slice())
        };
        let (answer, proof) = match search.outcome() {
            Outcome::Found(a) => (
                format!("{a} (octal {a:o}) is the smallest A for which it prints {target}"),
                Some(match others {
                    0 => "A was tried in ascending order from 1".into(),
                    _ => format!(
                        "{others} candidates rule out every shorter A, and this length was tried in ascending order"
                    ),
                }),
            ),
            Outcome::NoneExists => (
                format!("no answer exists: no A makes it print {target}"),
                Some(match others {
                    0 => "every branch ends, and a longer A cannot help".into(),
                    _ => format!(
                        "every branch ends, {others} more candidates rule out the other lengths, and a longer A cannot help"
                    ),
                }),
            ),
            Outcome::GaveUp(limit) => (advice(&(*limit).into()), None),
        };
        let cut = if search.is_complete() { "" } else { ", then it was cut short" };
        let mut lines = vec![format!("Part 2: {answer}")];
        lines.extend(proof.map(|proof| format!("Proof:  {proof}")));
        lines.push(format!(
            "Search: {} candidates tried for an A of octal length {}, {} matched{cut}",
            search.candidates().len(),
            layers.len(),
            layers.iter().sum::<u64>()
        ));
        lines.push(format!("Matched per layer: {}", shortened(&layers)));
        if let Outcome::Found(_) = search.outcome() {
            lines.push(format!("Solutions of that length: {}", layers[layers.len() - 1]));
            lines.extend(search.solutions().take(MOST_SOLUTIONS).map(|a| format!("  {a}")));
            lines.extend(
                (layers[layers.len() - 1] > MOST_SOLUTIONS as u64)
                    .then(|| "  ... (--json lists them all)".into()),
            );
        }
        lines
    }
}

fn shortened<T: ToString>(numbers: &[T]) -> String {
    match numbers.split_at_checked(MOST_NUMBERS) {
        Some((first, [_, ..])) => format!("{},... ({} in all)", commas(first), numbers.len()),
        _ => commas(numbers),
    }
}

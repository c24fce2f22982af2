//! The answers to both parts of a puzzle, each as a value and a few words on it.

use octoviz::sim::Puzzle;
use octoviz::sim::cavern::{Cavern, Fate};
use octoviz::sim::computer::{Computer, Outcome, SearchOptions};
use octoviz::{Cause, Refusal};
use serde_json::{Value, json};

const PART1_GENERATIONS: u64 = 100;
/// A longer output is cut short.
const MOST_NUMBERS: usize = 200;

/// `number` is 1 or 2.
pub fn answer(puzzle: &Puzzle, number: u64) -> Value {
    match (puzzle, number) {
        (Puzzle::Cavern(cavern), 1) => flashes(cavern),
        (Puzzle::Cavern(cavern), _) => fate(cavern),
        (Puzzle::Computer(computer), 1) => output(computer),
        (Puzzle::Computer(computer), _) => smallest(computer),
    }
}

fn part(value: impl ToString, note: impl ToString) -> Value {
    json!({"value": value.to_string(), "note": note.to_string()})
}

fn undecided(refusal: impl Into<Refusal>) -> Value {
    let refusal = refusal.into();
    part(if refusal.cause == Cause::Limit { "Undecided" } else { "None" }, refusal)
}

fn flashes(cavern: &Cavern) -> Value {
    part(cavern.flashes(PART1_GENERATIONS), format!("flashes in {PART1_GENERATIONS} generations"))
}

fn fate(cavern: &Cavern) -> Value {
    match cavern.fate(cavern.default_limit()) {
        Ok(Fate { sync: Some(sync), .. }) => {
            part(sync, "is the first generation in which all flash together")
        }
        Ok(Fate { cycle, .. }) => part(
            "Never",
            format!(
                "do all flash together: from generation {}, the cavern repeats every {}",
                cycle.start, cycle.period
            ),
        ),
        Err(limit) => undecided(limit),
    }
}

fn output(computer: &Computer) -> Value {
    let output = match computer.run(Computer::DEFAULT_STEPS) {
        Ok(output) if output.is_empty() => return part("Nothing", "is printed"),
        Ok(output) => output,
        Err(error) => return undecided(error),
    };
    let shown = Vec::from_iter(output.iter().take(MOST_NUMBERS).map(u8::to_string)).join(",");
    if output.len() > MOST_NUMBERS {
        return part(shown + ",…", format!("begins the {} numbers that it prints", output.len()));
    }
    part(shown, "is what the program prints")
}

fn smallest(computer: &Computer) -> Value {
    match &computer.smallest_a(&SearchOptions::default()) {
        Outcome::Found(a) => part(a, "is the smallest A for which it prints itself"),
        Outcome::NoneExists => {
            part("None", "exists: every positive A is proved to print something else")
        }
        Outcome::GaveUp(limit) => undecided(*limit),
    }
}

//! The answers to both parts of a puzzle, each as a value and a short note that explains it.

use octoviz::sim::Puzzle;
use octoviz::sim::cavern::{Cavern, Cycle};
use octoviz::sim::computer::{Computer, Outcome, RunError, SearchOptions};
use serde_json::{Value, json};

const PART1_GENERATIONS: u64 = 100;
/// The most numbers of a program's output that are shown.
const MOST_NUMBERS: usize = 200;

/// The answer to part `number`, which is 1 or 2. It is "None" or "Never" only where that is proved.
pub fn answer(puzzle: &Puzzle, number: u64) -> Value {
    match (puzzle, number) {
        (Puzzle::Cavern(cavern), 1) => {
            part(cavern.flashes(PART1_GENERATIONS), "flashes in 100 generations")
        }
        (Puzzle::Cavern(cavern), _) => first_sync(cavern),
        (Puzzle::Computer(computer), 1) => output(computer),
        (Puzzle::Computer(computer), _) => match computer.smallest_a(&SearchOptions::default()) {
            Outcome::Found(a) => part(a, "is the smallest A for which it prints itself"),
            Outcome::NoneExists => {
                part("None", "every positive A is proved to print something else")
            }
            Outcome::GaveUp(limit) => part("Undecided", limit),
        },
    }
}

fn part(value: impl ToString, note: impl ToString) -> Value {
    json!({"value": value.to_string(), "note": note.to_string()})
}

fn first_sync(cavern: &Cavern) -> Value {
    match cavern.fate(cavern.default_limit()).map(|fate| (fate.sync, fate.cycle)) {
        Ok((Some(sync), _)) => part(sync, "is the first generation in which all flash together"),
        Ok((None, Cycle { start, period, .. })) => {
            part("Never", format!("from generation {start}, it repeats every {period} generations"))
        }
        Err(limit) => part("Undecided", limit),
    }
}

fn output(computer: &Computer) -> Value {
    let output = match computer.run(Computer::DEFAULT_STEPS) {
        Ok(output) if output.is_empty() => return part("Nothing", "is printed"),
        Ok(output) => output,
        Err(RunError::NeedsA) => return part("Unknown", "add a line such as “Register A: 729”"),
        Err(limit @ RunError::StepLimit(_)) => return part("Undecided", limit),
        Err(error) => return part("Error", error),
    };
    let shown = Vec::from_iter(output.iter().take(MOST_NUMBERS).map(u8::to_string)).join(",");
    if output.len() > MOST_NUMBERS {
        return part(shown + ",…", format!("begins the {} numbers that it prints", output.len()));
    }
    part(shown, "is what the program prints")
}

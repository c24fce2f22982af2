//! What `explain` says about a program: its listing, both answers, and the proof of the answer to part 2.

use octoviz::Refusal;
use octoviz::sim::computer::{Method, Outcome, Proof, RunError, Search};
use serde_json::{Value, json};

use super::{Facts, UNDECIDED};
use crate::cli::solve::commas;

/// Longer lists are cut short in text and in the table. JSON has them whole.
const MOST_NUMBERS: usize = 200;
const MOST_NUMBERS_IN_A_ROW: usize = 16;
const MOST_SOLUTIONS: usize = 10;

pub struct ProgramFacts {
    pub output: Result<Vec<u8>, RunError>,
    pub search: Search,
}

impl Facts for ProgramFacts {
    fn text(&self) -> String {
        let part1 = match &self.output {
            Ok(output) if output.is_empty() => "it prints nothing".into(),
            Ok(output) => shortened(output, MOST_NUMBERS),
            Err(error) => Refusal::from(error.clone()).to_string(),
        };
        let mut lines = self.listing();
        lines.push(String::new());
        lines.push(format!("Part 1: {part1}"));
        lines.push(format!("Part 2: {}", self.part2()));
        lines.push(labelled("Method:", &self.method()));
        if let Some(proof) = self.search.proof() {
            lines.push(labelled("Proof:", &self.proof(proof)));
        }
        if self.search.method() == Method::Backtracking {
            lines.extend(self.tree());
        }
        lines.join("\n")
    }

    fn json(&self) -> Value {
        let Self { output, search } = self;
        let computer = search.computer();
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
            "method": if search.method() == Method::Sat { "sat" } else { "backtracking" },
            "proof": search.proof().map(|proof| self.proof(proof).replace('\n', " ")),
            "tried": search.candidates().len(),
            "tried_to_first_answer": search.tried_to_first_answer(),
            "tried_at_other_lengths": search.tried_at_other_lengths(),
            "tried_in_all": search.tried_in_all(),
            "matched_per_layer": search.matched_per_layer(),
            "listing": Vec::from_iter(listing),
            "formula": computer.formula().map(|formula| formula.lines()),
        })
    }

    fn row(&self) -> [String; 4] {
        let search = &self.search;
        let part1 = match &self.output {
            Ok(output) if output.is_empty() => "no output".into(),
            Ok(output) => shortened(output, MOST_NUMBERS_IN_A_ROW),
            Err(RunError::NeedsA) => "no register A".into(),
            Err(RunError::Endless(_)) => "never halts".into(),
            Err(RunError::InvalidOperand(_)) => "invalid operand".into(),
            Err(_) => UNDECIDED.into(),
        };
        let part2 = match search.outcome() {
            Outcome::Found(a) => a.to_string(),
            Outcome::NoneExists => "none".into(),
            Outcome::GaveUp(_) => UNDECIDED.into(),
        };
        let whole = search.candidates().len();
        let notes = match (search.method(), search.tried_to_first_answer()) {
            _ if search.proof().is_none() => "gave up".into(),
            (Method::Sat, _) => "by the SAT solver".into(),
            (_, Some(first)) => format!("found at try {first} of {whole}"),
            (_, None) => format!("after {} tries", search.tried_in_all()),
        };
        ["program".into(), part1, part2, notes]
    }
}

impl ProgramFacts {
    fn listing(&self) -> Vec<String> {
        let computer = self.search.computer();
        let program = computer.program().as_slice();
        let mut lines = vec![format!("The program {}", shortened(program, MOST_NUMBERS))];
        lines.push(String::new());
        for line in computer.listing() {
            lines.push(format!("{:>4}  {:<6} {}", line.address, line.text, line.effect));
        }
        if let Some(formula) = computer.formula() {
            lines.push(String::new());
            lines.push(match formula.loop_start() {
                Some(start) => format!("One pass, from address {start}, repeated until A is 0:"),
                None => "In all:".into(),
            });
            lines.extend(formula.lines().iter().map(|line| format!("  {line}")));
        }
        lines
    }

    fn part2(&self) -> String {
        let search = &self.search;
        let target = if search.target() == search.program() {
            "itself".into()
        } else {
            shortened(search.target().as_slice(), MOST_NUMBERS)
        };
        match search.outcome() {
            Outcome::Found(a) => {
                format!("{a} (octal {a:o}) is the smallest positive A for which it prints {target}")
            }
            Outcome::NoneExists => {
                format!("no answer exists: no positive A makes it print {target}")
            }
            Outcome::GaveUp(limit) => Refusal::from(*limit).to_string(),
        }
    }

    fn method(&self) -> String {
        let tried = self.search.tried_in_all();
        match (self.search.method(), self.search.proof()) {
            (Method::Sat, Some(_)) => format!(
                "a SAT solver. Building A digit by digit had found nothing after {tried} tries,\n\
                 so the program was rewritten as logic gates on the bits of A, for the solver to set."
            ),
            (Method::Sat, None) => {
                format!("backtracking, for {tried} tries, and a SAT solver. Neither could tell.")
            }
            _ => "backtracking. A is built from its top octal digit down, trying 0 to 7 in each place,\n\
                  and a digit is dropped as soon as it is sure to spoil the output."
                .into(),
        }
    }

    fn proof(&self, proof: Proof) -> String {
        match proof {
            Proof::SmallerPrefixesFail => {
                "shorter and smaller positive values of A came first, and each starts with digits that were dropped.\n\
                 So this is the first that works. It was then run in full."
                    .into()
            }
            Proof::SmallerUnsatisfiable => {
                "for each 1 among the bits of A, the solver showed that no answer has the same bits above it\n\
                 and a 0 in its place. So nothing smaller works. The answer was then run in full."
                    .into()
            }
            Proof::NeverPrints => "the program has no instruction that prints.".into(),
            Proof::AllPrefixesFail(digits) => format!(
                "every positive A of octal length up to {digits} starts with digits that were dropped. A longer A\n\
                 prints too much or too little, never ends, or has upper digits that make no difference."
            ),
            _ => "the solver showed that no positive A gives this output,\n\
                  and that a longer A cannot change that."
                .into(),
        }
    }

    /// Lines that report how many candidates the backtracking search tried, and the solutions that it found.
    fn tree(&self) -> Vec<String> {
        let search = &self.search;
        let layers = search.matched_per_layer();
        let first = match search.tried_to_first_answer() {
            Some(tries) => format!("{tries} tries to the answer, and "),
            None => String::new(),
        };
        let extent = if search.tree_is_complete() {
            "for the whole search"
        } else {
            "until it was cut short"
        };
        let cost = format!(
            "{first}{} {extent}, at octal length {};\n{} tries at other lengths.",
            search.candidates().len(),
            layers.len(),
            search.tried_at_other_lengths(),
        );
        let mut lines = vec![labelled("Cost:", &cost)];
        lines.push(format!("Matched per layer: {}", shortened(&layers, MOST_NUMBERS)));
        if let (Outcome::Found(_), Some(&solutions)) = (search.outcome(), layers.last()) {
            lines.push(format!("Solutions of that length: {solutions}"));
            lines.extend(search.solutions().take(MOST_SOLUTIONS).map(|a| format!("  {a}")));
            if solutions > MOST_SOLUTIONS as u64 {
                lines.push("  ... (--json lists them all)".into());
            }
        }
        lines
    }
}

/// Lines of text, in a column to the right of their label.
fn labelled(label: &str, text: &str) -> String {
    format!("{label:8}{}", text.replace('\n', "\n        "))
}

fn shortened<T: ToString>(numbers: &[T], most: usize) -> String {
    match numbers.split_at_checked(most) {
        Some((first, [_, ..])) => format!("{},... ({} in all)", commas(first), numbers.len()),
        _ => commas(numbers),
    }
}

//! The sentences and labels that depend on the search.

use octoviz_sim::computer::{Numbers, Outcome, Search, Verdict};

use super::Labels;
use super::view::{Node, Role, Step, View, ran_out};
use crate::words::{counted, grouped};

/// The most characters in a node's label, and numbers in a list within a sentence.
const MAX_LABEL: usize = 16;
const MAX_LISTED: usize = 48;

pub(super) const HOW_TO_READ: &str = "Each row adds an octal digit to A, which settles more of the output, from its end backwards. \
    All eight digits are tried, and only those that print the row's number go on. When none does, the search backs up.";

/// The last `most` characters of a number, marked if there are more.
pub(super) fn tail(digits: &str, most: usize) -> String {
    if digits.len() <= most {
        digits.into()
    } else {
        format!("…{}", &digits[digits.len() + 1 - most..])
    }
}

/// A count in at most four characters.
pub(super) fn compact(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// Numbers with commas between, cut off after `most`.
pub(super) fn list<T: ToString>(
    numbers: impl IntoIterator<Item = T>,
    most: usize,
    more: &str,
) -> String {
    let mut numbers: Vec<_> =
        numbers.into_iter().take(most + 1).map(|number| number.to_string()).collect();
    if numbers.len() > most {
        numbers.truncate(most - 1);
        numbers.push(more.into());
    }
    numbers.join(",")
}

pub(super) fn label(search: &Search, node: &Node, labels: Labels) -> String {
    match (node.candidate, labels) {
        (None, _) => "A".into(),
        (Some(_), Labels::Digit) if node.layer > 0 => node.digit.to_string(),
        (Some(index), Labels::Decimal) => tail(&search.prefix(index).to_string(), MAX_LABEL),
        (Some(index), _) => tail(&format!("{:o}", search.prefix(index)), MAX_LABEL),
    }
}

/// What a node printed, with a tick or a cross.
pub(super) fn printed(search: &Search, node: &Node) -> String {
    let Some(index) = node.candidate else { return String::new() };
    format!("{}{}", outputs(search, index), if node.role == Role::Rejected { '✗' } else { '✓' })
}

fn outputs(search: &Search, index: usize) -> String {
    let numbers = search
        .printed(index)
        .iter()
        .map(|printed| printed.number.map_or("?".into(), |number| number.to_string()));
    list(numbers, 3, "…")
}

pub(super) fn headline(search: &Search) -> String {
    match search.outcome() {
        Outcome::Found(a) => format!("A = {a}"),
        Outcome::NoneExists => "No answer exists".into(),
        Outcome::GaveUp(_) => "No answer was found".into(),
    }
}

/// What the search was for, and how it ended.
pub(super) fn question(search: &Search) -> String {
    let listed = |numbers: &Numbers| list(numbers.as_slice(), MAX_LISTED, "...");
    let target =
        if search.target() == search.program() { "itself".into() } else { listed(search.target()) };
    let program = listed(search.program());
    match search.outcome() {
        Outcome::Found(_) => {
            format!("The smallest register A for which the program {program} prints {target}.")
        }
        Outcome::NoneExists => {
            format!("No register A makes the program {program} print {target}: every branch ends.")
        }
        Outcome::GaveUp(limit) => format!(
            "The search for a register A that makes the program {program} print {target} {limit}."
        ),
    }
}

pub(super) fn counts(search: &Search) -> String {
    let matched = search.matched_per_layer().iter().sum();
    let solutions = search
        .candidates()
        .iter()
        .filter(|candidate| candidate.verdict() == Verdict::Solution)
        .count();
    let cut = if ran_out(search) { ", before the search was cut short" } else { "" };
    format!(
        "{} tried, {} matched, {}{cut}.",
        counted(search.candidates().len() as u64, "candidate"),
        grouped(matched),
        counted(solutions as u64, "solution")
    )
}

/// Says what the picture leaves out, if anything.
pub(super) fn omission(search: &Search, view: &View) -> Option<String> {
    let (shown, digits) = (view.offset + view.layers, search.must_print().len());
    let above = view.nodes[0].candidate.map(|top| {
        format!(
            "Only the branch under octal {} is drawn.",
            tail(&format!("{:o}", search.prefix(top)), MAX_LISTED)
        )
    });
    let below = (shown < digits).then(|| {
        if view.nodes[0].role == Role::DeadEnd && view.matched_at.last().is_some_and(Vec::is_empty)
        {
            format!("Nothing matches at digit {shown} of {digits}, so the tree ends there.")
        } else {
            format!("The tree is cut after digit {shown} of {digits}.")
        }
    });
    let others = search.tried_at_other_lengths();
    let lengths = (others > 0 && !matches!(search.outcome(), Outcome::Found(_))).then(|| {
        format!(
            "Other lengths of A took {}, and got no further.",
            counted(others, "more candidate")
        )
    });
    let answer = match search.outcome() {
        Outcome::Found(a) if shown < digits && view.nodes[0].role == Role::Answer => {
            Some(format!("The answer goes on: {}", &format!("{a:o}")[shown..]))
        }
        _ => None,
    };
    let unfinished = ran_out(search).then(|| {
        "The search stopped at its limit: dots stand for the digits that were not tried.".into()
    });
    let parts: Vec<_> = [unfinished, above, below, answer, lengths].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// Explains the rarer signs under rejected nodes, where there are any.
pub(super) fn signs(search: &Search, view: &View) -> impl Iterator<Item = &'static str> {
    let shown = || view.nodes.iter().filter_map(|node| node.candidate);
    let unsettled =
        shown().flat_map(|index| search.printed(index)).any(|printed| printed.number.is_none());
    let wrong_length =
        shown().any(|index| search.candidates()[index].verdict() == Verdict::WrongLength);
    [
        unsettled
            .then_some("A ? is a number that is not settled yet, but has a wrong bit already."),
        wrong_length
            .then_some("A digit is also rejected if it makes the output too short or too long."),
    ]
    .into_iter()
    .flatten()
}

pub(super) fn alt(search: &Search, view: &View) -> String {
    let outcome = match search.outcome() {
        Outcome::Found(a) if view.nodes[0].role == Role::Answer => {
            format!(" It is {a}, or {a:o} in octal, and its path is highlighted.")
        }
        Outcome::Found(a) => format!(" It is {a}."),
        _ => String::new(),
    };
    let layers = counted(view.layers as u64, "layer");
    let omission = omission(search, view)
        .map_or(String::new(), |omission| format!(" {}", omission.replace('…', "...")));
    format!(
        "A backtracking search drawn as a tree of {layers}, one for each octal digit. {}{outcome} {}{omission}",
        question(search),
        counts(search)
    )
}

/// What the search does at one step of an animation.
pub(super) fn status(search: &Search, view: &View, step: Step) -> String {
    let octal = |index: usize| tail(&format!("{:o}", search.prefix(index)), MAX_LABEL + 1);
    let Some(index) = step.tries else {
        let node = &view.nodes[step.node];
        return match node.candidate {
            Some(index) if node.role == Role::DeadEnd => {
                format!("{} is a dead end: back up", octal(index))
            }
            Some(index) => format!("{} is done: back up", octal(index)),
            None => "every branch has been tried".into(),
        };
    };
    let outputs = outputs(search, index);
    let prints = if outputs.is_empty() { String::new() } else { format!("prints {outputs}, ") };
    let verdict = match search.candidates()[index].verdict() {
        Verdict::Match => "a match",
        Verdict::Solution
            if view.nodes[0].role == Role::Answer
                && view.steps[view.nodes[0].solved_at as usize].tries == Some(index) =>
        {
            "the answer!"
        }
        Verdict::Solution => "a solution",
        Verdict::LeadingZero => "A cannot start with 0",
        Verdict::WrongLength => "the wrong length",
        _ => "wrong",
    };
    format!("try {}: {prints}{verdict}", octal(index))
}

//! A tree's heading, caption and alt text.

use octoviz_sim::computer::{Method, Outcome, Proof, Verdict};

use super::diagram::Diagram;
use super::labels::{self, list, nth_digit};
use super::options::{Labels, Show};
use super::symbols::Symbol;
use super::view::TreeView;
use crate::words::{counted, grouped};

/// The main point of a tree, which decides its heading.
#[derive(Clone, Copy, PartialEq)]
enum TreeSubject {
    /// An answer that the SAT solver found, instead of backtracking.
    SolverPath,
    /// One branch of the search.
    Branch,
    /// How digits are tried and rejected, in a few layers.
    Step,
    /// A search that found nothing.
    Failure,
    /// The way to the smallest answer.
    FirstAnswer,
    WholeSearch,
}

fn subject(view: &TreeView) -> TreeSubject {
    match view.record.search.outcome() {
        _ if view.record.is_solver_path() => TreeSubject::SolverPath,
        _ if view.top.is_some() => TreeSubject::Branch,
        _ if view.options.is_teaching() && view.layers > 0 => TreeSubject::Step,
        Outcome::NoneExists | Outcome::GaveUp(_) => TreeSubject::Failure,
        Outcome::Found(_) if view.options.first => TreeSubject::FirstAnswer,
        Outcome::Found(_) => TreeSubject::WholeSearch,
    }
}

/// States what the tree shows. A GIF or a video gets a neutral heading if that would reveal how the search ends.
pub(super) fn heading(view: &TreeView) -> String {
    match subject(view) {
        TreeSubject::Failure | TreeSubject::FirstAnswer | TreeSubject::WholeSearch
            if view.is_film =>
        {
            "Searching for A, digit by digit".into()
        }
        _ => finding(view),
    }
}

fn finding(view: &TreeView) -> String {
    let (record, search) = (&view.record, view.record.search);
    let solutions = counted(record.solutions(None).into(), "solution");
    match subject(view) {
        TreeSubject::SolverPath => "A solver fixed A digit by digit".into(),
        TreeSubject::Branch if view.hides(view.top) => "One branch of the search".into(),
        TreeSubject::Branch => format!("The branch under octal {}", labels::name(view, view.top)),
        TreeSubject::Step => "Try eight digits, keep those that fit".into(),

        TreeSubject::Failure if search.outcome() == &Outcome::NoneExists => {
            format!("No positive A makes the program print {}", short_target(view))
        }
        TreeSubject::Failure => "The search gave up".into(),
        TreeSubject::FirstAnswer if view.node_of(record.greedy_mistake()).is_some() => {
            let place = record.depth(record.greedy_mistake());
            format!("Greed goes wrong at A’s {}", nth_digit(place))
        }
        _ if view.is_cut => format!("The search for A, down to its {}", nth_digit(view.layers)),
        TreeSubject::FirstAnswer if record.greedy_mistake().is_none() => {
            "Here, greed is enough to find A".into()
        }
        TreeSubject::FirstAnswer => "The path to the smallest A".into(),
        TreeSubject::WholeSearch if view.is_pruned => "Part of the search for A".into(),
        TreeSubject::WholeSearch if view.options.show == Show::All => {
            "Every try of the search".into()
        }
        TreeSubject::WholeSearch if !search.tree_is_complete() => {
            format!("The search finds at least {solutions}")
        }
        TreeSubject::WholeSearch if view.options.show == Show::Solutions => {
            format!("The search without its dead ends: {solutions}")
        }
        TreeSubject::WholeSearch => format!("The whole search: {solutions}"),
    }
}

/// Why building A digit by digit works.
fn method(view: &TreeView) -> &'static str {
    if view.prints_backwards {
        "The last number printed depends only on A’s first octal digit, the one before on its \
         first two, and so on. So the rows take the output from its end: each tries 0 to 7, left to \
         right, and keeps the digits that print its number."
    } else {
        "A’s first octal digits can settle part of the output, whatever follows them. So each row \
         tries 0 to 7, left to right, and keeps the digits that print nothing wrong."
    }
}

/// Sentences on the search's goal, outcome and cost. A tree that is cut off at some depth gets only the goal.
fn results(view: &TreeView) -> Vec<String> {
    let record = &view.record;
    let mut sentences = vec![format!(
        "The search looks for the smallest A that makes the program print {}.",
        short_target(view)
    )];
    match subject(view) {
        _ if view.is_cut => {}
        TreeSubject::SolverPath => sentences.push(
            "A’s first octal digits rule out too little for backtracking, so a SAT solver found, \
             for each digit, the smallest that still allows an answer."
                .into(),
        ),
        TreeSubject::Branch => sentences.extend(branch_results(view)),
        _ if record.solutions(None) == 0 => sentences.extend(failure(view)),
        _ => {
            if !view.options.first && record.search.tree_is_complete() {
                let found = counted(record.solutions(None).into(), "solution");
                sentences.push(format!("Building A one octal digit at a time, it finds {found}."));
            }
            match record.depth(record.greedy_mistake()) {
                0 if !view.hides_answer => {
                    sentences.push("The lowest digit that fits is right every time.".into())
                }
                place @ 1.. if view.stuck.is_some() => sentences.push(format!(
                    "Always taking the lowest digit that fits goes wrong at the {}, and gets no \
                     further than the {}, where the search first backs up.",
                    nth_digit(place),
                    nth_digit(record.depth(view.stuck))
                )),
                _ => {}
            }
            sentences.extend(costs(view));
        }
    }
    sentences
}

/// A sentence on how many tries a successful search took. The total for a complete search reveals
/// no digit, so `--no-answer` allows it.
fn costs(view: &TreeView) -> Option<String> {
    let search = view.record.search;
    let (first, all) = (tries(search.tried_to_first_answer()?), search.candidates().len());
    if !view.counts_tries() {
        return search
            .tree_is_complete()
            .then(|| format!("The whole search takes {}.", tries(all)));
    }
    let whole =
        if search.tree_is_complete() { "whole search takes" } else { "search was cut short at" };
    Some(format!("The answer takes {first}; the {whole} {}.", grouped(all as u64)))
}

fn branch_results(view: &TreeView) -> Vec<String> {
    let record = &view.record;
    let solutions = counted(record.solutions(view.top).into(), "solution");
    let fate = match record.solutions(view.top) {
        1 if record.leads_to_answer(view.top) => "The branch holds the smallest answer.".into(),
        _ if record.leads_to_answer(view.top) => {
            format!("The branch holds {solutions}, the smallest answer among them.")
        }
        0 if record.is_cut_short(view.top) => "The search was cut short in this branch.".into(),
        0 => format!(
            "It leads nowhere: in this branch, nothing fits at the {} of {}.",
            nth_digit(record.depth(record.deepest(view.top)) + 1),
            record.search.must_print().len()
        ),
        _ => format!("The branch holds {solutions}, but not the smallest."),
    };
    let mut sentences = Vec::from_iter((!view.hides_answer).then_some(fate));
    if view.layers > 0 && view.counts_tries() {
        sentences.push(format!("It takes {}.", tries(record.below(view.top).len())));
    }
    if view.options.first && view.stuck.is_some() {
        let stuck = nth_digit(record.depth(view.stuck));
        sentences.push(match view.top.is_some_and(|top| record.passes_through(view.stuck, top)) {
            true => format!("The greedy path runs through it, and is stuck at the {stuck}."),
            false => "The greedy path does not run through it.".into(),
        });
    }
    sentences
}

fn failure(view: &TreeView) -> Vec<String> {
    let (record, search) = (&view.record, view.record.search);
    if search.proof() == Some(Proof::NeverPrints) {
        return vec!["The program has no instruction that prints.".into()];
    }
    let cost = tries(search.candidates().len());
    let mut sentences = Vec::new();
    if search.tree_is_complete() && view.layers > 0 {
        let (end, digits) = (record.depth(record.deepest(None)) + 1, search.must_print().len());
        sentences.push(format!(
            "In an A of octal length {digits}, nothing fits at the {}, after {cost}.",
            nth_digit(end)
        ));
    } else if view.layers > 0 && view.counts_tries() {
        sentences.push(format!("This tree was cut short after {cost}."));
    }
    if let others @ 1.. = search.tried_at_other_lengths() {
        sentences.push(format!("Other lengths of A took {}.", tries(others as usize)));
    }
    match search.outcome() {
        Outcome::GaveUp(limit) => sentences.push(format!("The search {limit}.")),
        _ if search.method() == Method::Sat => {
            sentences
                .push("A SAT solver then proved that no positive A of any length works.".into());
        }
        _ => {}
    }
    sentences
}

/// The status line of a moving tree's last frame, from the longest wording to the shortest. In a GIF or a
/// video with a neutral heading, the first wording is the heading that a still would have.
pub(super) fn closing(view: &TreeView) -> Vec<String> {
    let ended = match view.counts_tries() {
        true => format!("Finished after {}", tries(view.record.below(view.top).len())),
        false => "Finished".into(),
    };
    let withheld = Some(finding(view)).filter(|finding| *finding != heading(view));
    withheld.into_iter().chain([ended]).collect()
}

/// The caption's paragraphs: the search's outcome, then why it works and what the legend does not explain.
pub(super) fn caption(view: &TreeView, diagram: &Diagram) -> Vec<String> {
    let mut paragraphs = vec![results(view).join(" ")];
    let mut remarks = Vec::new();
    if view.nodes.len() > 1 && !view.record.is_solver_path() {
        remarks.push(method(view));
        if view.options.show != Show::All {
            remarks.push("A try tests one digit; rejected ones are not drawn.");
        }
    }
    remarks.extend(signs(view, diagram));
    let cut = cut(view);
    remarks.extend(cut.as_deref());
    paragraphs.extend((!remarks.is_empty()).then(|| remarks.join(" ")));
    paragraphs
}

/// A sentence for each symbol or omission that the legend does not explain.
fn signs(view: &TreeView, diagram: &Diagram) -> Vec<&'static str> {
    let search = view.record.search;
    let mut signs = Vec::new();
    if diagram.pen.sizes.has_boxes() && !view.record.is_solver_path() {
        let shown = || view.nodes.iter().filter_map(|node| node.prefix);
        let has = |verdict| shown().any(|index| search.candidates()[index].verdict() == verdict);
        signs.push("Each box is a try, with the number that it prints.");
        if has(Verdict::LeadingZero) {
            signs.push("A first digit of 0 would make A too short.");
        }
        if has(Verdict::WrongLength) {
            signs.push("A digit is also rejected if it makes the output too short or too long.");
        }
        if shown().flat_map(|index| search.printed(index)).any(|it| it.number.is_none()) {
            signs.push(
                "A printed ? is a number that is not settled yet, but has a wrong bit already.",
            );
        }
    }
    if view.nodes.iter().any(|node| view.hides(node.prefix)) {
        signs.push("Digits that would give the answer away are replaced by question marks.");
    }
    if view.options.label_kind() == Labels::Decimal {
        signs.push("Nodes show A so far, in decimal.");
    }
    if diagram.symbols.iter().any(Symbol::is_reference) {
        signs.push("Repeated branches are drawn once; the counts include every copy.");
    }
    if view.is_pruned {
        signs.push("The search is too large to draw, so many branches are left out.");
    }
    signs
}

fn cut(view: &TreeView) -> Option<String> {
    let (shown, digits) = (view.offset + view.layers, view.record.search.must_print().len());
    view.is_cut.then(|| format!("The tree is cut after the {} of {digits}.", nth_digit(shown)))
}

pub(super) fn alt(view: &TreeView) -> String {
    let search = view.record.search;
    let drawing = match view.layers {
        0 => "The tree is its top node alone.".into(),
        1 => format!("The tree has 1 layer, for the {} of A in octal.", nth_digit(view.offset + 1)),
        layers => format!(
            "The tree has {layers} layers, for the {} to the {} of A in octal.",
            labels::ordinal(view.offset + 1),
            nth_digit(view.offset + layers)
        ),
    };
    let mut sentences = vec![format!("{}.", finding(view)), drawing];
    sentences.extend(results(view));
    if let Outcome::Found(a) = search.outcome()
        && view.shows_answer()
        && !view.is_cut
    {
        sentences
            .push(format!("The answer is {a}, or {a:o} in octal, and its path is highlighted."));
    }
    sentences.extend(cut(view));
    sentences.join(" ").replace('…', "...")
}

fn short_target(view: &TreeView) -> String {
    const MAX_IN_HEADING: usize = 10;
    let search = view.record.search;
    match search.target() == search.program() {
        true => "itself".into(),
        false => list(search.target().as_slice(), MAX_IN_HEADING),
    }
}

fn tries(count: usize) -> String {
    counted(count as u64, "try")
}

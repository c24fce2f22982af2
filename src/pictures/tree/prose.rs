//! The sentences around a tree. Each kind of tree opens with its own point.

use octoviz_sim::computer::{Method, Outcome, Proof, Verdict};

use super::labels::{self, list};
use super::view::View;
use super::{Labels, Show};
use crate::words::{counted, grouped};

/// What a tree is there to show.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// An answer that backtracking did not find.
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

fn subject(view: &View) -> Subject {
    match view.record.search.outcome() {
        _ if view.record.is_solver_path() => Subject::SolverPath,
        _ if view.top.is_some() => Subject::Branch,
        _ if view.options.is_teaching() && view.layers > 0 => Subject::Step,
        Outcome::NoneExists | Outcome::GaveUp(_) => Subject::Failure,
        Outcome::Found(_) if view.options.first => Subject::FirstAnswer,
        Outcome::Found(_) => Subject::WholeSearch,
    }
}

/// A moving tree's heading tells nothing of how the search will end.
pub(super) fn heading(view: &View) -> String {
    match subject(view) {
        Subject::Failure | Subject::FirstAnswer | Subject::WholeSearch if view.moves => {
            "Searching for A, digit by digit".into()
        }
        _ => point(view),
    }
}

fn point(view: &View) -> String {
    let search = view.record.search;
    match subject(view) {
        Subject::SolverPath => "A solver fixed A digit by digit".into(),
        Subject::Branch if labels::is_secret(view, view.top) => "One branch of the search".into(),
        Subject::Branch => format!("The branch under octal {}", labels::name(view, view.top)),
        Subject::Step => "Try eight digits, keep those that fit".into(),

        Subject::Failure if search.outcome() == &Outcome::NoneExists => {
            format!("No A makes the program print {}", short_target(view))
        }
        Subject::Failure => "The search gave up".into(),
        Subject::FirstAnswer if view.stuck.is_none() => "Here, greed is enough".into(),
        Subject::FirstAnswer => "Greed gets stuck; backing up works".into(),
        Subject::WholeSearch if is_cut(view) => {
            format!("The search for A, down to its {}", nth_digit(view.layers))
        }
        Subject::WholeSearch if view.options.show == Show::All => "Every try of the search".into(),
        Subject::WholeSearch
            if view.options.show == Show::Solutions && search.tree_is_complete() =>
        {
            format!("The way to {}", counted(view.record.solutions(None).into(), "solution"))
        }
        Subject::WholeSearch => {
            let solutions = counted(view.record.solutions(None).into(), "solution");
            match search.tree_is_complete() {
                true => format!("The whole search finds {solutions}"),
                false => format!("The search finds at least {solutions}"),
            }
        }
    }
}

/// The paragraph above the tree.
pub(super) fn opening(view: &View) -> String {
    let question = format!("Which is the smallest A that {}?", goal(view));
    match subject(view) {
        Subject::Step => format!("{question} {}", method(view)),
        Subject::SolverPath => format!("{question} {}", findings(view)),
        _ if view.moves => question,
        _ => findings(view),
    }
}

/// Why building A digit by digit works.
fn method(view: &View) -> &'static str {
    if prints_backwards(view) {
        "The last number printed depends only on A's first octal digit, the one before on its \
         first two, and so on. So the rows take the output from its end: each tries 0 to 7, left to \
         right, and keeps the digits that print its number."
    } else {
        "A's first octal digits can settle part of the output, whatever follows them. So each row \
         tries 0 to 7, left to right, and keeps the digits that print nothing wrong."
    }
}

/// Whether each digit settles one number, from the last to the first, as in an official program.
fn prints_backwards(view: &View) -> bool {
    let search = view.record.search;
    let length = search.target().as_slice().len();
    let mut matches =
        view.record.candidates.iter().enumerate().filter(|(_, it)| it.matched()).peekable();
    search.must_print().len() == length
        && matches.peek().is_some()
        && matches.all(|(index, candidate)| match search.printed(index) {
            [only] => usize::from(only.position) + candidate.depth() == length,
            _ => false,
        })
}

/// What came of the search, and what that cost.
fn findings(view: &View) -> String {
    let record = &view.record;
    let goal = format!("The smallest A that {}", goal(view));
    let greedy_end = record.greedy_end(None);
    let stuck_at = record.is_dead_end(greedy_end).then(|| record.depth(greedy_end));
    match (subject(view), stuck_at) {
        (Subject::SolverPath, _) => "Here A's first octal digits rule out too little for \
            backtracking. So a SAT solver found, for each digit, the smallest that still allows an answer."
            .into(),
        (Subject::Branch, _) => branch_findings(view),
        _ if record.solutions(None) == 0 => failure(view),
        (Subject::FirstAnswer, Some(digit)) => format!(
            "Always taking the smallest digit that fits gets no further than the {}, where the \
             search first backs up. {}", nth_digit(digit), costs(view, &goal)
        ),
        (Subject::FirstAnswer, None) => {
            format!("The smallest digit that fits is right every time. {}", costs(view, &goal))
        }
        (_, Some(digit)) => format!("{} It first backs up at the {}.", costs(view, &goal), nth_digit(digit)),
        (_, None) => costs(view, &goal),
    }
}

/// Both costs of a search that found the `answer`.
fn costs(view: &View, answer: &str) -> String {
    let search = view.record.search;
    let first = tries(search.tried_to_first_answer().unwrap_or(0));
    let all = grouped(search.candidates().len() as u64);
    match search.tree_is_complete() {
        true => format!("{answer} takes {first}; the whole search takes {all}."),
        false => format!("{answer} takes {first}; the search was cut short at {all}."),
    }
}

fn branch_findings(view: &View) -> String {
    let record = &view.record;
    let cost = match record.below(view.top).len() {
        0 => String::new(),
        count => format!(" The branch takes {}.", tries(count)),
    };
    let solutions = counted(record.solutions(view.top).into(), "solution");
    match record.solutions(view.top) {
        _ if view.hides_answer => cost.trim_start().into(),
        1 if record.leads_to_answer(view.top) => format!("It holds the smallest answer.{cost}"),
        _ if record.leads_to_answer(view.top) => {
            format!("It holds {solutions}, the smallest answer among them.{cost}")
        }
        0 if record.is_cut_short(view.top) => format!("The search was cut short in it.{cost}"),
        0 => format!(
            "It leads nowhere: in this branch, nothing fits at the {} of {}.{cost}",
            nth_digit(record.depth(record.deepest(view.top)) + 1),
            record.search.must_print().len()
        ),
        _ => format!("It holds {solutions}, but not the smallest.{cost}"),
    }
}

fn failure(view: &View) -> String {
    let (record, search) = (&view.record, view.record.search);
    let cost = tries(search.candidates().len());
    let mut sentences = Vec::new();
    if search.proof() == Some(Proof::NeverPrints) {
        return "It has no instruction that prints.".into();
    } else if search.tree_is_complete() && view.layers > 0 {
        let (end, digits) = (record.depth(record.deepest(None)) + 1, search.must_print().len());
        sentences.push(format!(
            "In an A of octal length {digits}, nothing fits at the {}, after {cost}.",
            nth_digit(end)
        ));
    } else if view.layers > 0 {
        sentences.push(format!("This tree was cut short after {cost}."));
    }
    if let others @ 1.. = search.tried_at_other_lengths() {
        sentences.push(format!("Other lengths of A took {}.", tries(others as usize)));
    }
    match search.outcome() {
        Outcome::GaveUp(limit) => sentences.push(format!("The search {limit}.")),
        _ if search.method() == Method::Sat => {
            sentences.push("A SAT solver then proved that no A of any length works.".into());
        }
        _ => {}
    }
    sentences.join(" ")
}

/// The line that states the answer, in ways that get shorter. It is empty if none may.
pub(super) fn result(view: &View) -> Vec<String> {
    let Outcome::Found(a) = view.record.search.outcome() else { return Vec::new() };
    if !view.shows_answer() || is_cut(view) {
        return Vec::new();
    }
    let decimal = a.to_string();
    let short = match decimal.len() {
        ..=24 => format!("A = {decimal}"),
        digits => format!("A = {}… ({digits} digits)", &decimal[..12]),
    };
    vec![format!("A = octal {a:o} = {decimal}"), format!("A = {decimal} in decimal"), short]
}

/// What a moving tree says when it has ended, in ways that get shorter.
pub(super) fn closing(view: &View) -> Vec<String> {
    let search = view.record.search;
    let all = grouped(search.candidates().len() as u64);
    let short = match (subject(view), search.tried_to_first_answer(), search.outcome()) {
        (Subject::SolverPath, ..) => "No smaller A works".into(),
        (Subject::Branch, ..) => tries(view.record.below(view.top).len()) + " in this branch",
        (_, Some(first), _) => format!("Answer: {}. In all: {all}.", tries(first)),
        (.., Outcome::NoneExists) => "No answer exists".into(),
        _ => "The search gave up".into(),
    };
    let long = search
        .tried_to_first_answer()
        .filter(|_| view.top.is_none())
        .map(|_| costs(view, "The smallest answer"));
    long.into_iter().chain([short]).collect()
}

/// The paragraphs under the tree: the rarer signs, what is left out, and why the method works.
pub(super) fn notes(view: &View, has_references: bool) -> Vec<String> {
    let mut remarks = signs(view);
    if has_references {
        remarks.push("Repeated branches are drawn once; the counts include every copy.");
    }
    let cut = cut(view);
    remarks.extend(cut.as_deref());
    let mut notes = Vec::new();
    if !remarks.is_empty() {
        notes.push(remarks.join(" "));
    }
    let is_general =
        matches!(subject(view), Subject::Failure | Subject::FirstAnswer | Subject::WholeSearch);
    if is_general && view.nodes.len() > 1 {
        let shows_all = view.options.show == Show::All;
        let unseen =
            if shows_all { "" } else { " A try tests one digit; rejected ones are not drawn." };
        notes.push(format!("{}{unseen}", method(view)));
    }
    notes
}

fn signs(view: &View) -> Vec<&'static str> {
    let search = view.record.search;
    let mut signs = Vec::new();
    if view.options.show == Show::All && !view.record.is_solver_path() {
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
            signs.push("A ? is a number that is not settled yet, but has a wrong bit already.");
        }
    }
    if view.nodes.iter().any(|node| labels::is_secret(view, node.prefix)) {
        signs.push("Digits that would give the answer away are left blank.");
    }
    if view.options.label_kind() == Labels::Decimal {
        signs.push("Nodes show A so far, in decimal.");
    }
    signs
}

fn cut(view: &View) -> Option<String> {
    let (shown, digits) = (view.offset + view.layers, view.record.search.must_print().len());
    is_cut(view).then(|| format!("The tree is cut after the {} of {digits}.", nth_digit(shown)))
}

pub(super) fn alt(view: &View) -> String {
    let search = view.record.search;
    let layers = counted(view.layers as u64, "layer");
    let mut sentences = vec![
        format!("{}.", point(view)),
        format!("The search for register A, as a tree of {layers}, one for each octal digit."),
    ];
    let names_goal = view.top.is_none() && search.tried_to_first_answer().is_some();
    if !names_goal {
        sentences.push(format!("It looks for the smallest A that {}.", goal(view)));
    }
    sentences.push(findings(view));
    if let Outcome::Found(a) = search.outcome()
        && view.shows_answer()
    {
        sentences
            .push(format!("The answer is {a}, or {a:o} in octal, and its path is highlighted."));
    }
    sentences.extend(cut(view));
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ").replace('…', "...")
}

fn is_cut(view: &View) -> bool {
    view.nodes.iter().any(|node| node.is_cut)
}

fn short_target(view: &View) -> String {
    const MAX_IN_HEADING: usize = 10;
    let search = view.record.search;
    match search.target() == search.program() {
        true => "its own numbers".into(),
        false => list(search.target().as_slice(), MAX_IN_HEADING),
    }
}

/// What A must do, with the program spelt out so that "its own numbers" means something.
fn goal(view: &View) -> String {
    const MAX_IN_SENTENCE: usize = 16;
    let program = list(view.record.search.program().as_slice(), MAX_IN_SENTENCE);
    format!("makes the program {program} print {}", short_target(view))
}

/// A digit's place, in words that cannot be taken for its value.
fn nth_digit(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending} digit")
}

fn tries(count: usize) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { "try" } else { "tries" })
}

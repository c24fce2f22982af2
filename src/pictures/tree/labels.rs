//! The text inside a node, and short phrases about one candidate.

use octoviz_sim::computer::Verdict;

use super::options::Labels;
use super::record::Prefix;
use super::sizes::{NodeLabel, PrintedLine, SymbolSizes};
use super::view::{Node, TreeView};

/// The most characters of a prefix in a node, and in a sentence.
const MAX_LABEL: usize = 16;
const MAX_NAME: usize = 18;
/// The most outputs that are listed for one digit.
pub(super) const MAX_PRINTED: usize = 3;

pub(super) fn label(view: &TreeView, node: &Node, sizes: &SymbolSizes) -> NodeLabel {
    let Some(index) = node.prefix else { return NodeLabel { name: "A".into(), printed: None } };
    let name = match (node.digit, view.options.label_kind()) {
        _ if node.row > 0 && view.rows[node.row].len() > 1 => {
            let octal = view.record.octal(node.prefix);
            let digit = |at: usize| if view.hides_place(at + 1) { "?" } else { &octal[at..=at] };
            Vec::from_iter(view.rows[node.row].clone().map(digit)).join(",")
        }
        (None, _) => "?".into(),
        (Some(digit), Labels::Digit) if node.row > 0 || sizes.is_sideways => digit.to_string(),
        (_, Labels::Decimal) => tail(&view.record.search.prefix(index).to_string(), MAX_LABEL),
        (_, Labels::Digit | Labels::Octal) => tail(&view.record.octal(node.prefix), MAX_LABEL),
    };
    let has_words = sizes.printed == PrintedLine::Words;
    let printed = sizes.has_boxes().then(|| printed_line(view, index, has_words));
    NodeLabel { name, printed }
}

fn printed_line(view: &TreeView, index: usize, has_words: bool) -> String {
    let numbers = printed(view, index);
    match (view.record.candidates[index].verdict(), has_words) {
        (Verdict::LeadingZero, true) => "too short".into(),
        _ if numbers.is_empty() => "–".into(),
        (Verdict::LeadingZero, false) => "–".into(),
        (_, true) => format!("prints {numbers}"),
        (_, false) => format!("→{numbers}"),
    }
}

/// A prefix in octal, for a sentence.
pub(super) fn name(view: &TreeView, prefix: Prefix) -> String {
    match prefix {
        None => "A".into(),
        Some(_) if view.hides(prefix) => format!("the {}", nth_digit(view.record.depth(prefix))),
        Some(_) => tail(&view.record.octal(prefix), MAX_NAME),
    }
}

/// The rest of a sentence that starts with a candidate's name, such as "prints 3: a match".
pub(super) fn result(view: &TreeView, index: usize) -> String {
    let verdict = match view.record.candidates[index].verdict() {
        Verdict::LeadingZero => return "is skipped: A cannot start with 0".into(),
        Verdict::Match => "a match",
        Verdict::Solution if view.record.leads_to_answer(Some(index)) && !view.hides_answer => {
            "the answer"
        }
        Verdict::Solution => "a solution",
        Verdict::WrongLength => "the wrong length",
        Verdict::Fault => "a fault",
        _ => "wrong",
    };
    match printed(view, index) {
        numbers if numbers.is_empty() => format!("is {verdict}"),
        numbers => format!("prints {numbers}: {verdict}"),
    }
}

/// What the digit after a prefix must print, if it determines any output.
pub(super) fn next_to_print(view: &TreeView, prefix: Prefix) -> Option<String> {
    let numbers = view.record.search.must_print().get(view.record.depth(prefix))?;
    (!numbers.is_empty()).then(|| list(numbers, MAX_PRINTED))
}

/// Why a prefix is a dead end.
pub(super) fn why_stuck(view: &TreeView, prefix: Prefix) -> String {
    match next_to_print(view, prefix) {
        Some(numbers) if view.prints_backwards => format!("no next digit prints {numbers}"),
        _ => "no next digit fits".into(),
    }
}

/// A phrase such as "3rd digit". It uses an ordinal so that the place is not mistaken for the digit's value.
pub(super) fn nth_digit(place: usize) -> String {
    format!("{} digit", ordinal(place))
}

pub(super) fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

fn printed(view: &TreeView, index: usize) -> String {
    let numbers = view.record.search.printed(index).iter().map(|printed| match printed.number {
        Some(number) => number.to_string(),
        None => "?".into(),
    });
    list(numbers, MAX_PRINTED)
}

/// The name of a repeated branch, by its place among them: `a` to `z`, and then `aa` on.
pub(super) fn tag(place: usize) -> String {
    // Letters that look like a digit or a cross are left out.
    const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwyz";
    let last = char::from(LETTERS[place % LETTERS.len()]);
    match place / LETTERS.len() {
        0 => last.into(),
        rounds => format!("{}{last}", tag(rounds - 1)),
    }
}

/// The last digits of a number, in at most `most` characters including a leading ellipsis.
pub(super) fn tail(digits: &str, most: usize) -> String {
    if digits.len() <= most {
        return digits.into();
    }
    format!("…{}", &digits[digits.len() + 1 - most..])
}

/// Joins numbers with commas, into at most `most` entries. If some are left out, the last is an ellipsis.
pub(super) fn list<T: ToString>(numbers: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut numbers: Vec<_> =
        numbers.into_iter().take(most + 1).map(|number| number.to_string()).collect();
    if numbers.len() > most {
        numbers.truncate(most - 1);
        numbers.push("…".into());
    }
    numbers.join(",")
}

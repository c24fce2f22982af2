//! What is written in a node, and what is said of one candidate.

use octoviz_sim::computer::Verdict;

use super::record::Prefix;
use super::view::{Node, View};
use super::{Labels, Show};

/// The most characters of a prefix in a node, and in a sentence.
const MAX_LABEL: usize = 16;
const MAX_NAME: usize = 18;
/// The most numbers that are listed of what one digit prints.
pub(super) const MAX_PRINTED: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub name: String,
    /// A second line, with what it printed.
    pub printed: Option<String>,
}

pub(super) fn label(view: &View, node: &Node, is_wordy: bool) -> Label {
    let Some(index) = node.prefix else { return Label { name: "A".into(), printed: None } };
    let name = match view.options.label_kind() {
        _ if is_secret(view, node.prefix) => String::new(),
        Labels::Digit if node.layer > 0 => node.digit.to_string(),
        Labels::Decimal => tail(&view.record.search.prefix(index).to_string(), MAX_LABEL),
        Labels::Digit | Labels::Octal => tail(&view.record.octal(node.prefix), MAX_LABEL),
    };
    let printed = (view.options.show == Show::All).then(|| printed_line(view, index, is_wordy));
    Label { name, printed }
}

fn printed_line(view: &View, index: usize, is_wordy: bool) -> String {
    let numbers = printed(view, index);
    match (view.record.candidates[index].verdict(), is_wordy) {
        (Verdict::LeadingZero, true) => "too short".into(),
        _ if numbers.is_empty() => "–".into(),
        (Verdict::LeadingZero, false) => "–".into(),
        (_, true) => format!("prints {numbers}"),
        (_, false) => format!("→{numbers}"),
    }
}

/// Whether a prefix is so long that to spell it out might give away an answer that must be hidden.
pub(super) fn is_secret(view: &View, prefix: Prefix) -> bool {
    let record = &view.record;
    let is_long = 2 * record.depth(prefix) > record.search.must_print().len();
    view.hides_answer
        && prefix.is_some()
        && (record.is_solver_path() || is_long && record.solutions(None) > 0)
}

/// A prefix in octal, for a sentence.
pub(super) fn name(view: &View, prefix: Prefix) -> String {
    match prefix {
        None => "A".into(),
        Some(_) if is_secret(view, prefix) => format!("digit {}", view.record.depth(prefix)),
        Some(_) => tail(&view.record.octal(prefix), MAX_NAME),
    }
}

/// What a candidate printed and what came of that, to follow its name.
pub(super) fn result(view: &View, index: usize) -> String {
    let verdict = match view.record.candidates[index].verdict() {
        Verdict::LeadingZero => return "is no start for A: it would be shorter".into(),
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

fn printed(view: &View, index: usize) -> String {
    let numbers = view.record.search.printed(index).iter().map(|printed| match printed.number {
        Some(number) => number.to_string(),
        None => "?".into(),
    });
    list(numbers, MAX_PRINTED)
}

/// The name of a repeated branch, by its place among them: `a` to `z`, and then `aa` on.
pub(super) fn tag(place: usize) -> String {
    // Without those that could be read as a digit or a cross.
    const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwyz";
    let last = char::from(LETTERS[place % LETTERS.len()]);
    match place / LETTERS.len() {
        0 => last.into(),
        rounds => format!("{}{last}", tag(rounds - 1)),
    }
}

/// The end of a number in at most `most` characters, marked if it has more.
pub(super) fn tail(digits: &str, most: usize) -> String {
    if digits.len() <= most {
        return digits.into();
    }
    format!("…{}", &digits[digits.len() + 1 - most..])
}

/// A count in at most four characters.
pub(super) fn compact(count: usize) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// Numbers with commas between, cut off after `most`.
pub(super) fn list<T: ToString>(numbers: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut numbers: Vec<_> =
        numbers.into_iter().take(most + 1).map(|number| number.to_string()).collect();
    if numbers.len() > most {
        numbers.truncate(most - 1);
        numbers.push("…".into());
    }
    numbers.join(",")
}

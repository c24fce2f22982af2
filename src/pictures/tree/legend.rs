//! The legend, which explains only the marks that this picture uses.

use super::Show;
use super::diagram::{Diagram, Ending};
use super::glyph::{self, Metrics, Pen};

use super::marks::Form;
use super::view::{Role, View};
use crate::page::Entry;

const ROLES: [(Role, &str); 6] = [
    (Role::Answer, "smallest answer"),
    (Role::Greedy, "greedy path"),
    (Role::Solution, "larger solution"),
    (Role::CutShort, "left unfinished"),
    (Role::Match, "fits"),
    (Role::Barren, "fits, but leads nowhere"),
];
/// The width of a sample that is no node.
const SIGN_WIDTH: f32 = 16.0;

pub(super) fn entries(view: &View, diagram: &Diagram) -> Vec<Entry<'static>> {
    let [_, metrics, _] = Metrics::choices(diagram.pen.metrics.two_lines);
    let pen = Pen { metrics, ..diagram.pen };
    let mut entries = Vec::new();
    for (role, meaning) in ROLES {
        // The start is no digit, and needs no explaining.
        let digits = &diagram.placed[usize::from(view.top.is_none())..];
        let is_used = digits.iter().any(|one| one.mark.role == role);
        if is_used && !(role == Role::Match && view.record.is_solver_path()) {
            entries.push(node(pen, role, meaning));
        }
    }
    if view.moves {
        entries.push(node(pen, Role::Active, "being tried"));
    }
    entries.extend(endings(view, diagram, pen));
    entries.extend(abridgements(diagram, pen));
    entries
}

fn node(pen: Pen, role: Role, meaning: &str) -> Entry<'static> {
    Entry::new(meaning, glyph::SWATCH, move |at| pen.swatch(role, at))
}

/// The signs of where a branch ends.
fn endings(view: &View, diagram: &Diagram, pen: Pen) -> Vec<Entry<'static>> {
    let placed = &diagram.placed;
    let mut entries = Vec::new();
    let is_crossed = placed.iter().any(|one| one.ending == Some(Ending::Cross));
    if is_crossed || placed.iter().any(|one| one.mark.role == Role::Rejected) {
        let meaning = match view.options.show {
            Show::All => "rejected",
            Show::Matches | Show::Solutions => "dead end: no next digit fits",
        };
        let sample = move |(x, y)| vec![pen.cross((x, y - glyph::CROSS_HEIGHT * 0.6))];
        entries.push(Entry::new(meaning, SIGN_WIDTH, sample));
    }
    if !diagram.backtrack.is_empty() && !diagram.pen.metrics.is_wordy {
        let (right, rise) = (SIGN_WIDTH / 2.0, 6.0);
        let sample = move |(x, y): (f32, f32)| {
            pen.backtrack((x + right, y + rise), x - right, (x + right, y - rise))
        };
        entries.push(Entry::new("the first backtrack", SIGN_WIDTH, sample));
    }
    if placed.iter().any(|one| one.ending == Some(Ending::Cut)) {
        let sample = move |(x, y)| pen.cut((x, y - glyph::CUT_HEIGHT * 0.6), Role::Match);
        entries.push(Entry::new("goes on below", SIGN_WIDTH / 2.0, sample));
    }
    if placed.iter().any(|one| !one.ruled_out.is_empty()) {
        entries.push(Entry::new("proved impossible", SIGN_WIDTH, move |at| pen.ruled_out(3, at)));
    }
    entries
}

/// The signs of what is left out for want of room.
fn abridgements(diagram: &Diagram, pen: Pen) -> Vec<Entry<'static>> {
    let marks = || diagram.placed.iter().map(|one| &one.mark);
    let mut entries = Vec::new();
    if marks().any(|mark| mark.is_named) {
        let name = move |(x, y)| pen.name("a", (x - glyph::NAME_WIDTH / 2.0, y));
        entries.push(Entry::new("branch a", glyph::NAME_WIDTH, name));
        let reference =
            move |(x, y)| pen.reference("a", (x, y - glyph::REFERENCE_HEIGHT * 0.55), Role::Match);
        entries.push(Entry::new("goes on just like branch a", glyph::TAG_WIDTH, reference));
    }
    if marks().any(|mark| matches!(mark.form, Form::Dot) && mark.role != Role::Rejected) {
        let dot = move |at| pen.mark(&Form::Dot, Role::Match, at);
        entries.push(Entry::new("a digit with no room for a label", SIGN_WIDTH / 2.0, dot));
    }
    if marks().any(|mark| matches!(mark.form, Form::Fold(_))) {
        let uncounted = Pen { metrics: Metrics { is_silhouette: true, ..pen.metrics }, ..pen };
        let fold = move |at| uncounted.mark(&Form::Fold(0..0), Role::Match, at);
        entries.push(Entry::new("so many more nodes, folded away", SIGN_WIDTH, fold));
    }
    entries
}

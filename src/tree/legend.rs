//! The legend, which explains only the marks that this picture uses.

use std::collections::BTreeSet;

use super::detail::{Form, Mark};
use super::glyph::{self, Pen, Size};
use super::view::{NEVER, Role, View};
use super::{Options, Show};
use crate::figure::Entry;
use crate::scene::Point;

pub(super) fn entries<'a>(
    pen: &'a Pen,
    view: &View,
    marks: &[Mark],
    options: &Options,
) -> Vec<Entry<'a>> {
    let uses = |role: Role, dots: bool| {
        let is_dot = |mark: &Mark| matches!(mark.form, Form::Node(Size::Dot));
        marks.iter().any(|mark| view.nodes[mark.node].role == role && (!dots || is_dot(mark)))
    };
    let roles = [
        (Role::Answer, "smallest answer"),
        (Role::Solution, "leads to another solution"),
        (Role::Open, "cut short"),
        (Role::DeadEnd, "matched, but a dead end"),
        (Role::Rejected, "rejected"),
    ];
    let mut entries: Vec<Entry> = Vec::new();
    for (role, meaning) in roles.into_iter().filter(|&(role, _)| uses(role, false)) {
        let dot_width = if uses(role, true) { 14.0 } else { 0.0 };
        let sample = move |(x, y): Point| {
            let dot =
                (dot_width > 0.0).then(|| pen.node((x + 15.0, y), Size::Dot, role, "", false));
            [
                pen.node((x - dot_width / 2.0, y), Size::Large, role, "7", false),
                dot.unwrap_or_default(),
            ]
            .concat()
        };
        entries.push(Entry::new(meaning, 26.0 + dot_width, sample));
    }

    if options.page().moves() {
        let live = Pen { inks: pen.inks, live: true };
        entries.push(Entry::new("being tried", 26.0, move |at| {
            live.node(at, Size::Large, Role::Open, "7", false)
        }));
    }
    if options.show == Show::All {
        let sample = |(x, y): Point| {
            vec![
                pen.printed((x - 11.0, y - 26.0), "3✓", Role::Answer),
                pen.printed((x + 11.0, y - 26.0), "5✗", Role::Rejected),
            ]
        };
        entries.push(Entry::new(
            "what it printed, right or wrong; a leading 0 is always rejected",
            40.0,
            sample,
        ));
    } else {
        let role = |digit| if digit == 2 || digit == 4 { Role::DeadEnd } else { Role::Rejected };
        let sample = move |(x, y): Point| {
            (0..8).map(|digit| pen.slot((x, y - 18.5), digit, role(digit))).collect()
        };
        entries.push(Entry::new(
            "next digits 0 to 7: tall ones matched, short ones were rejected",
            30.0,
            sample,
        ));
    }

    let folds = marks.iter().filter_map(|mark| match &mark.form {
        Form::Fold { nodes, .. } => Some(view.tally(nodes.clone(), NEVER).1 > 0),
        Form::Node(_) => None,
    });
    for with_solutions in BTreeSet::from_iter(folds) {
        let (role, counts, rise, meaning) = match with_solutions {
            true => (Role::Solution, (57, 4), 6.5, "57 nodes folded away, with 4 solutions"),
            false => (Role::DeadEnd, (6, 0), 0.0, "6 nodes folded away"),
        };
        let width = glyph::fold_width(counts);
        entries.push(Entry::new(meaning, width, move |(x, y)| {
            pen.fold(None, (x, y - rise), width, role, counts)
        }));
    }
    entries
}

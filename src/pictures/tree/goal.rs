//! The labels above and below a tree: what the search is for, and what it found.

use octoviz_sim::computer::Outcome;

use super::diagram::{Diagram, lies_sideways};
use super::draw::TreePart;
use super::labels;
use super::pen::arrow;
use super::view::{Role, TreeView};
use crate::look::ResolvedLook;
use crate::page::Room;
use crate::page::sizes::{EMPHASIS, LABEL};
use crate::scene::Item;
use crate::text::wrap;
use crate::words::grouped;

/// From one line to the next, in ems.
const LEADING: f32 = 1.45;
const WORD_GAP: f32 = 8.0;
/// The most characters of the output that are shown: sixteen numbers and their commas.
const MAX_OUTPUT: usize = 31;
const LEAST_ARROW: f32 = 24.0;

/// What A must do, and the order that the rows take its output in. It stands at the top of the
/// room, which is made smaller by it.
pub(super) fn goal(view: &TreeView, look: &ResolvedLook, room: &mut Room, size: f32) -> Vec<Item> {
    let (search, inks) = (view.record.search, &look.inks);
    // Over a sideways tree, the output is already there to be read.
    let is_spelt_out = view.prints_backwards && lies_sideways(view);
    let words = match (is_spelt_out, search.target() == search.program()) {
        (true, true) => "Each digit of A must print one of the program’s own numbers, last first",
        (true, false) => "Each digit of A must print one number of the output, last first",
        (false, true) => "Goal: the smallest A that makes the program print itself:",
        (false, false) => "Goal: the smallest A that makes the program print",
    };
    let (font, line) = (look.sans(size), (size * LEADING).round());
    let (mut x, mut y) = (room.left, room.top - line / 2.0 - size / 3.0);
    let mut items = Vec::new();
    for text in wrap(words, font, room.width) {
        y += line;
        items.push(Item::text(&text, font, (room.left, y), inks.text));
        x = room.left + font.width(&text) + WORD_GAP;
    }
    if !is_spelt_out {
        let output = labels::tail(&search.target().to_string(), MAX_OUTPUT);
        let (mono, right) = (look.mono_bold(size), room.left + room.width);
        if x + mono.width(&output) > right {
            (x, y) = (room.left, y + line);
        }
        items.push(Item::text(&output, mono, (x, y), inks.text));
        if view.prints_backwards {
            y += line;
            let order = "rows start from the last number";
            let words_width = font.width(order) + WORD_GAP;
            let end = (x + mono.width(&output).max(LEAST_ARROW + words_width)).min(right);
            let start = end - words_width;
            items.push(Item::text_to(order, font, (end, y), inks.muted));
            items.extend(arrow(&[(start, y), (x.min(start - LEAST_ARROW), y)], inks.muted));
        }
    }
    *room = below(*room, y + line * 0.75 - room.top);
    items
}

/// The lines that state the answer and its cost, if the tree shows the end of its path.
pub(super) struct AnswerLabel {
    lines: Vec<String>,
    size: f32,
}

impl AnswerLabel {
    /// `size` is that of the other labels.
    pub fn new(view: &TreeView, look: &ResolvedLook, room: Room, size: f32) -> Self {
        let (search, size) = (view.record.search, size * EMPHASIS / LABEL);
        let is_shown = view.shows_answer() && !view.is_cut() && !view.options.page.bare;
        let (Outcome::Found(a), true) = (search.outcome(), is_shown) else {
            return Self { lines: Vec::new(), size };
        };
        let decimal = a.to_string();
        let short = match decimal.len() {
            ..=24 => format!("A = {decimal}"),
            digits => format!("A = {}… ({digits} digits)", &decimal[..12]),
        };
        let tries = search.tried_to_first_answer();
        let cost = tries.map(|tries| format!("found on try {}", grouped(tries as u64)));
        let mut wordings = match (&cost, room.height) {
            (Some(cost), Some(_)) => vec![format!("{short}, {cost}")],
            _ => vec![format!("A = octal {a:o} = {decimal}"), format!("A = {decimal} in decimal")],
        };
        wordings.retain(|text| look.sans_bold(size).width(text) <= room.width);
        let cost = cost.filter(|_| room.height.is_none());
        let mut lines = Vec::from_iter(cost.map(|cost| cost + " (one digit a try)"));
        lines.push(wordings.into_iter().next().unwrap_or(short));
        Self { lines, size }
    }

    pub fn height(&self) -> f32 {
        (self.lines.len() as f32 * self.size * LEADING).ceil()
            + self.lines.len().min(1) as f32 * 4.0
    }

    /// The lines under the tree, as nearly under the end of the answer's path as they can be.
    pub fn part(&self, diagram: &Diagram) -> TreePart {
        let Diagram { pen, room, placed, .. } = diagram;
        let font = pen.look.sans_bold(self.size);
        let end = placed.iter().rposition(|one| one.symbol.role == Role::Answer).unwrap_or(0);
        let (middle, _) = pen.sizes.transposed(placed[end].at);
        let mut items = Vec::new();
        let mut y = diagram.area().bottom() + self.height()
            - (self.lines.len() as f32 - 0.4) * self.size * LEADING;
        for text in &self.lines {
            let width = font.width(text);
            let x = (middle - width / 2.0).min(room.left + room.width - width).max(room.left);
            items.push(Item::text(text, font, (x, y), pen.inks.accent));
            y += self.size * LEADING;
        }
        TreePart::after(0, items)
    }
}

/// What is left of a room under so much of its `height`.
pub(super) fn below(room: Room, height: f32) -> Room {
    Room {
        top: room.top + height.round(),
        height: room.height.map(|it| it - height.round()),
        ..room
    }
}

//! The labels above and below a tree: what the search is for, and what it found.

use octoviz_sim::computer::Outcome;

use super::diagram::Diagram;
use super::draw::TreePart;
use super::labels;
use super::view::{Role, TreeView};
use crate::page::PageBuilder;
use crate::page::sizes::{EMPHASIS, LABEL};
use crate::scene::{Anchor, Item, arrow};
use crate::text::wrap;
use crate::words::{counted, grouped};

/// The line spacing, in ems.
const LEADING: f32 = 1.45;
const WORD_GAP: f32 = 8.0;
/// The most characters of the output that are shown: sixteen numbers and their commas.
const MAX_OUTPUT: usize = 31;
const LEAST_ARROW: f32 = 24.0;

/// The lines above the tree that say what A must print, and in which order the rows match it.
/// Also returns their height.
pub(super) fn goal(view: &TreeView, page: &PageBuilder, size: f32) -> (Vec<Item>, f32) {
    let (search, look, room) = (view.record.search, page.look, page.room());
    let inks = &look.inks;
    // A sideways tree already lists the output along its top.
    let is_spelt_out = view.prints_backwards && view.is_sideways();
    let is_quine = search.target() == search.program();
    let whole = if is_quine { "program" } else { "output" };
    let words = match is_spelt_out {
        true => {
            &format!("Each octal digit of A prints one number of the {whole}, from last to first")
        }
        false if is_quine => "Goal: the smallest A that makes the program print itself:",
        false => "Goal: the smallest A that makes the program print",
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
        let (mono, right) = (look.mono_bold(size), room.right());
        if x + mono.width(&output) > right {
            (x, y) = (room.left, y + line);
        }
        items.push(Item::text(&output, mono, (x, y), inks.text));
        if view.prints_backwards {
            y += line;
            let order = "outputs are matched from last to first";
            let words_width = font.width(order) + WORD_GAP;
            let end = (x + mono.width(&output)).max(room.left + LEAST_ARROW + words_width);
            let start = end - words_width;
            items.push(Item::text(order, font, (start + WORD_GAP, y), inks.muted));
            items.extend(arrow(&[(start, y), (x.min(start - LEAST_ARROW), y)], inks.muted));
        }
    }
    let gap = if view.prints_backwards && !is_spelt_out { 0.6 } else { 0.9 };
    (items, (y + line * gap - room.top).round())
}

/// The lines under the tree that state the answer and how many tries it took. There are none unless the tree
/// shows the whole of the answer's path.
pub(super) struct AnswerLabel {
    /// The answer, and then the number of tries.
    lines: Vec<String>,
    size: f32,
}

impl AnswerLabel {
    /// `size` is the type size of the tree's other labels. The answer is a little larger.
    pub fn new(view: &TreeView, page: &PageBuilder, size: f32) -> Self {
        let (search, room, size) = (view.record.search, page.room(), size * EMPHASIS / LABEL);
        let is_shown = view.shows_answer() && !view.is_cut && !view.options.page.bare;
        let (Outcome::Found(a), true) = (search.outcome(), is_shown) else {
            return Self { lines: Vec::new(), size };
        };
        let decimal = a.to_string();
        let short = match decimal.len() {
            ..=24 => format!("A = {decimal}"),
            digits => format!("A = {}… ({digits} digits)", &decimal[..12]),
        };
        let cost = search.tried_to_first_answer().map(|tries| counted(tries as u64, "try"));
        let mut wordings = match (&cost, room.height) {
            (Some(cost), Some(_)) => vec![format!("{short}, found after {cost}")],
            _ => vec![format!("A = {decimal} (octal {a:o})"), format!("A = {decimal} in decimal")],
        };
        wordings.retain(|text| page.look.sans_bold(size).width(text) <= room.width);
        let mut lines = vec![wordings.into_iter().next().unwrap_or(short)];
        if let Some(cost) = cost.filter(|_| room.height.is_none()) {
            lines.push(cost_line(view, &cost));
        }
        Self { lines, size }
    }

    pub fn height(&self) -> f32 {
        (self.lines.len() as f32 * self.size * LEADING).ceil()
    }

    /// The lines are centred under the end of the answer's path, or else flush with the nearer margin.
    pub fn part(&self, diagram: &Diagram) -> TreePart {
        let Diagram { pen, room, symbols, .. } = diagram;
        let fonts = [pen.look.sans_bold(self.size), pen.look.sans(LABEL)];
        let lines = || self.lines.iter().zip(fonts);
        let half = lines().map(|(text, font)| font.width(text) / 2.0).fold(0.0, f32::max);
        let end = symbols.iter().rfind(|symbol| symbol.role == Role::Answer).unwrap_or(&symbols[0]);
        let middle = pen.sizes.transposed(end.at).0;
        let (x, anchor) = match middle {
            _ if middle - half < room.left => (room.left, Anchor::Start),
            _ if middle + half > room.right() => (room.right(), Anchor::End),
            _ => (middle, Anchor::Middle),
        };
        let mut items = Vec::new();
        let mut y = diagram.bottom() + self.size * LEADING * 0.65;
        for (text, font) in lines() {
            items.push(Item::aligned(text, font, (x, y), anchor, pen.inks.accent));
            y += LABEL * LEADING;
        }
        TreePart::after(0, items)
    }
}

/// The line that gives the number of tries. `first` is the number up to the answer, such as "9 tries". A GIF
/// or a video shows this line before its search has ended, so there the total is left out.
fn cost_line(view: &TreeView, first: &str) -> String {
    let search = view.record.search;
    let is_whole = !view.options.first && view.top.is_none() && search.tree_is_complete();
    if view.record.solutions(None) == 1 || !is_whole || view.is_film {
        return format!("found after {first}");
    }
    let all = grouped(search.candidates().len() as u64);
    format!("found after {first}; the whole search takes {all}")
}

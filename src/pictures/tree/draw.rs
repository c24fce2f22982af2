//! Draws a tree as a list of parts. In an animation, each part appears when the search reaches its symbol.

use std::cmp::Reverse;

use super::annotations::{Annotations, LABEL_GAP, LEADER, LEADING, NodeMark};
use super::diagram::Diagram;
use super::fit::digit_offset;
use super::sizes::{ARROW_WIDTH, NAME_WIDTH};
use super::symbols::{Ending, Symbol};
use super::view::{Role, TreeView};
use crate::color::Rgb;
use crate::scene::{Anchor, Item, Point, TextBlock, arrow};

/// The space between the backtrack arrow's ends and their nodes.
const ARROW_GAP: f32 = 2.0;
/// The radius of the dot at the end of a mark's leader line.
const LEADER_DOT: f32 = 2.5;
const METHOD: &str = "each row tries the octal\u{a0}digits 0\u{a0}to\u{a0}7";

/// Shapes that appear together. A still shows every part in its `settled` form.
pub(super) struct TreePart {
    pub symbol: usize,
    /// What is shown while the search is exploring the symbol's subtree.
    pub entered: Vec<Item>,
    /// What is shown once the search knows what the symbol leads to.
    pub settled: Vec<Item>,
}

impl TreePart {
    /// A part that appears only when `symbol` is settled.
    pub fn after(symbol: usize, settled: Vec<Item>) -> Self {
        Self { symbol, entered: Vec::new(), settled }
    }
}

impl Diagram<'_> {
    /// The edge into each symbol but the top one, from the least prominent to the most.
    pub fn edges(&self, moves: bool) -> Vec<TreePart> {
        let mut order: Vec<_> = (1..self.symbols.len()).collect();
        order.sort_by_key(|&index| Reverse(self.symbols[index].role));
        let part = |index: usize| {
            let symbol = &self.symbols[index];
            let ends = [self.rim(&self.symbols[symbol.parent], 1.0), self.rim(symbol, -1.0)];
            let edge =
                |role| vec![self.pen.edge(ends, self.rows.bend(symbol.row), &symbol.form, role)];
            let entered = if moves { edge(Role::Active) } else { Vec::new() };
            TreePart { symbol: index, entered, settled: edge(symbol.role) }
        };
        order.into_iter().map(part).collect()
    }

    pub fn nodes(&self, view: &TreeView) -> Vec<TreePart> {
        let mut parts = Vec::new();
        for (index, symbol) in self.symbols.iter().enumerate() {
            let mut part = TreePart::after(index, self.settled(view, symbol));
            let ruled_out = self.ruled_out(view, symbol).into_iter();
            let struck =
                Vec::from_iter(ruled_out.flat_map(|(digit, at)| self.pen.ruled_out(digit, at)));
            if view.moves && !symbol.is_crowded() {
                part.entered = self.pen.symbol(&symbol.form, Role::Active, symbol.at);
                part.entered.extend(struck.clone());
            }
            part.settled.extend(struck);
            parts.push(part);
        }
        parts
    }

    /// The backtrack arrow, the greedy path's labels and the marks, in the room reserved for them.
    pub fn annotations(&self, annotations: &Annotations) -> Vec<TreePart> {
        let (sizes, ink) = (&self.pen.sizes, self.pen.inks.text);
        let beside = |node: usize, side: f32, gap: f32| {
            let symbol = &self.symbols[self.symbol_of(node)];
            let tag = if side > 0.0 && symbol.name.is_some() { NAME_WIDTH } else { 0.0 };
            let half = sizes.size(&symbol.form, symbol.role).0 / 2.0 + tag;
            (symbol.at.0 + side * (half + gap), symbol.at.1)
        };
        let mut parts = Vec::new();
        let passed = annotations.backtrack.iter().map(|&node| beside(node, -1.0, ARROW_WIDTH).0);
        let arrow_x = passed.fold(f32::MAX, f32::min);
        if let [fork, .., dead_end] = annotations.backtrack[..] {
            let [from, to] = [dead_end, fork].map(|node| beside(node, -1.0, ARROW_GAP));
            let corners = [from, (arrow_x, from.1), (arrow_x, to.1), to];
            let items = arrow(&corners.map(|it| sizes.transposed(it)), ink);
            parts.push(TreePart::after(self.symbol_of(dead_end), items.into()));
        }
        for (node, label) in &annotations.labels {
            let (mut x, y) = beside(*node, -1.0, 0.0);
            if annotations.backtrack.contains(node) {
                x = arrow_x;
            }
            let centre = (x - LABEL_GAP - sizes.transposed((label.width, label.height)).0 / 2.0, y);
            let items = facing(label, sizes.transposed(centre), sizes.transposed((x, y)).0, ink);
            parts.push(TreePart::after(self.symbol_of(*node), items));
        }
        for &NodeMark { node, ref callout, side } in &annotations.marks {
            let half = sizes.transposed((callout.width, callout.height)).0 / 2.0;
            let [centre, target] =
                [LEADER + half, LEADER_DOT].map(|gap| sizes.transposed(beside(node, side, gap)));
            parts.push(TreePart::after(self.symbol_of(node), callout.items(centre, target)));
        }
        parts
    }

    /// The `METHOD` note, on whichever side of the top node has more room. `None` if it needs over two lines.
    pub fn method(&self, size: f32) -> Option<TreePart> {
        let (top, across) = (self.bounds(&self.symbols[0]), &self.columns.across);
        let (left, right) = (top.left() - across.start, across.end - top.right());
        let room = left.max(right) - 2.0 * LABEL_GAP;
        let label = TextBlock::new(METHOD, self.pen.look.sans(size), room, size * LEADING);
        let distance = LABEL_GAP + label.width / 2.0;
        let x = if left > right + 1.0 { top.left() - distance } else { top.right() + distance };
        let items = facing(&label, (x, self.symbols[0].at.1), top.left(), self.pen.inks.muted);
        (label.lines.len() <= 2).then(|| TreePart {
            symbol: 0,
            entered: items.clone(),
            settled: items,
        })
    }

    /// If the tree is a single path, returns each digit smaller than the node's own, and where it is drawn.
    pub fn ruled_out(&self, view: &TreeView, symbol: &Symbol) -> Vec<(u8, Point)> {
        let digit = view.nodes[symbol.node].digit.filter(|_| view.is_lone_path && symbol.row > 0);
        let width = self.columns.across.end - self.columns.across.start;
        let place = |digit| (self.symbols[0].at.0 + digit_offset(digit, width), symbol.at.1);
        (0..digit.unwrap_or(0)).map(|smaller| (smaller, place(smaller))).collect()
    }

    fn settled(&self, view: &TreeView, symbol: &Symbol) -> Vec<Item> {
        let (pen, &Symbol { ref form, role, at, .. }) = (&self.pen, symbol);
        let (width, height) = pen.sizes.size(form, role);
        if symbol.is_crowded() && !view.nodes[symbol.node].is_solution {
            return Vec::new();
        } else if symbol.is_dot() && symbol.ending == Some(Ending::Cross) {
            return vec![pen.cross(at, width)];
        }
        let mut items = pen.symbol(form, role, at);
        if let Some(ending) = symbol.ending {
            items.extend(pen.ending(ending, (at.0, at.1 + height / 2.0), role));
        }
        if let Some(name) = &symbol.name {
            items.extend(pen.name(name, (at.0 + width / 2.0, at.1)));
        }
        items
    }

    /// Where an edge meets the top (`side` is -1) or the bottom (`side` is 1) of a symbol. The extra size of
    /// the answer's nodes is ignored, so that edges stay the same throughout an animation.
    fn rim(&self, symbol: &Symbol, side: f32) -> Point {
        let (_, height) = self.pen.sizes.size(&symbol.form, Role::Active);
        let half = if symbol.is_crowded() { 0.0 } else { height / 2.0 };
        (symbol.at.0, symbol.at.1 + side * half)
    }
}

/// A label centred on a point, with its lines aligned towards its node at `node_x`.
fn facing(label: &TextBlock, (x, y): Point, node_x: f32, ink: Rgb) -> Vec<Item> {
    let anchor = match node_x - x {
        1.0.. => Anchor::End,
        ..-1.0 => Anchor::Start,
        _ => Anchor::Middle,
    };
    label.items((x + (anchor.share() - 0.5) * label.width, y - label.height / 2.0), anchor, ink)
}

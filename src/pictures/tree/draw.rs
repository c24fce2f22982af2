//! Draws a tree in parts, each of which appears when the search gets to one symbol.

use std::cmp::Reverse;

use super::diagram::{BranchEnd, Diagram, PlacedSymbol};
use super::pen::arrow;
use super::sizes::{ARROW_WIDTH, SymbolForm};
use super::view::Role;
use crate::scene::{Item, Point};

/// Between the arrow of the first backtrack and the nodes beside it.
const ARROW_GAP: f32 = 2.0;

/// Shapes that appear together. A still has all of them, settled.
pub(super) struct TreePart {
    pub symbol: usize,
    /// While the search is under the symbol, and does not yet know what it leads to.
    pub entered: Vec<Item>,
    pub settled: Vec<Item>,
}

impl TreePart {
    /// A part that appears once the search knows what `symbol` leads to.
    pub fn after(symbol: usize, settled: Vec<Item>) -> Self {
        Self { symbol, entered: Vec::new(), settled }
    }
}

impl Diagram<'_> {
    /// The edge into each symbol but the top one. Those that share a start are painted from the
    /// least prominent up.
    pub fn edges(&self, moves: bool) -> Vec<TreePart> {
        let mut order: Vec<_> = (1..self.placed.len()).collect();
        order.sort_by_key(|&index| Reverse(self.placed[index].symbol.role));
        let edge = |index: usize, role| {
            let symbol = &self.placed[index].symbol;
            let (from, to) = (self.rim(symbol.parent, 1.0), self.rim(index, -1.0));
            vec![self.pen.edge(from, to, self.rows.bend(symbol.layer), role)]
        };
        let part = |index: usize| TreePart {
            symbol: index,
            entered: if moves { edge(index, Role::Active) } else { Vec::new() },
            settled: edge(index, self.placed[index].symbol.role),
        };
        order.into_iter().map(part).collect()
    }

    /// Each symbol, and then the tags that name branches. A tag appears when it is first referred to.
    pub fn nodes(&self, moves: bool) -> Vec<TreePart> {
        let mut parts = Vec::new();
        for (index, PlacedSymbol { symbol, at, .. }) in self.placed.iter().enumerate() {
            let mut part = TreePart::after(index, self.settled(index));
            if moves {
                part.entered = self.pen.symbol(&symbol.form, Role::Active, *at);
            }
            parts.push(part);
        }
        for (index, one) in self.placed.iter().enumerate() {
            if let Some(name) = &one.name
                && let Some(user) =
                    self.placed.iter().position(|it| it.symbol.repeats == Some(index))
            {
                let right = (self.bounds(index).right(), one.at.1);
                parts.push(TreePart::after(user, self.pen.name(name, right)));
            }
        }
        parts
    }

    /// The arrow from the first dead end up to the fork where the search goes on.
    pub fn backtrack_arrow(&self) -> Option<TreePart> {
        let [fork, .., dead_end] = self.backtrack[..] else { return None };
        let left_of = |index: usize| {
            let PlacedSymbol { symbol, at, .. } = &self.placed[index];
            (at.0 - self.pen.sizes.size(&symbol.form, symbol.role).0 / 2.0 - ARROW_GAP, at.1)
        };
        let leftmost = self.backtrack.iter().map(|&it| left_of(it).0).fold(f32::MAX, f32::min);
        let x = leftmost + ARROW_GAP - ARROW_WIDTH + 1.0;
        let (from, to) = (left_of(dead_end), left_of(fork));
        let corners = [from, (x, from.1), (x, to.1), to].map(|it| self.pen.sizes.transposed(it));
        Some(TreePart::after(dead_end, arrow(&corners, self.pen.inks.text)))
    }

    fn settled(&self, index: usize) -> Vec<Item> {
        let (pen, PlacedSymbol { symbol, at, ending, ruled_out, .. }) =
            (&self.pen, &self.placed[index]);
        if matches!((&symbol.form, ending), (SymbolForm::Dot, Some(BranchEnd::Cross))) {
            return vec![pen.cross(*at, pen.sizes.dot)];
        }
        let mut items = pen.symbol(&symbol.form, symbol.role, *at);
        let foot = (at.0, self.bounds(index).bottom());
        match ending {
            _ if pen.sizes.is_compact => {}
            Some(BranchEnd::Cross) => items.push(pen.cross_under(foot)),
            Some(BranchEnd::Cut) => items.extend(pen.cut(foot, symbol.role)),
            Some(BranchEnd::Reference(tag)) => items.extend(pen.reference(tag, foot, symbol.role)),
            None => {}
        }
        for &(digit, x) in ruled_out {
            items.extend(pen.ruled_out(digit, (x, at.1)));
        }
        items
    }

    /// The top (`side` -1) or the bottom (1) of a symbol, as it is before the answer's nodes grow.
    fn rim(&self, index: usize, side: f32) -> Point {
        let PlacedSymbol { symbol, at, .. } = &self.placed[index];
        let (_, height) = self.pen.sizes.size(&symbol.form, Role::Active);
        (at.0, at.1 + side * height / 2.0)
    }
}

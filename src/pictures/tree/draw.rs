//! Draws a tree as it stands at one moment of the search. A still is the tree after the last move.

use std::cmp::Reverse;

use super::diagram::{Diagram, Ending, Placed, RESULT_HEIGHT};
use super::glyph::{self, SMALL_TEXT};
use super::labels;
use super::table::NUMBER;
use super::view::Role;
use crate::scene::{Item, Point};

const CALLOUT: [&str; 3] = ["greedy path", "fails: first", "backtrack"];
const CALLOUT_LINE: f32 = 13.5;
/// Between the arrow of the first backtrack and the nodes or words beside it.
const ARROW_GAP: f32 = 2.0;
const RESULT_TEXT: f32 = 14.0;

/// How far the search has got with one mark.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Untried,
    /// The search is under it, and does not yet know what it leads to.
    Entered,
    Settled,
}

pub(super) struct Moment<'a> {
    pub diagram: &'a Diagram,
    /// For each mark.
    pub stages: Vec<Stage>,
    /// How many candidates have been tried.
    pub tries: usize,
}

impl<'a> Moment<'a> {
    pub fn finished(diagram: &'a Diagram) -> Self {
        Self { diagram, stages: vec![Stage::Settled; diagram.placed.len()], tries: usize::MAX }
    }

    /// All that goes over the backdrop, in groups whose number and order never change: an edge for
    /// each mark but the top one, then each mark, and then the rest.
    pub fn groups(&self) -> Vec<Vec<Item>> {
        let placed = &self.diagram.placed;
        // Edges that share a start are painted from the least prominent up.
        let mut edges: Vec<_> = (1..placed.len()).collect();
        edges.sort_by_key(|&mark| Reverse(placed[mark].mark.role));
        let mut groups: Vec<_> =
            edges.into_iter().map(|it| Vec::from_iter(self.edge(it))).collect();
        groups.extend((0..placed.len()).map(|mark| self.body(mark)));
        groups.extend([self.names(), self.backtrack(), self.matches(), self.result()]);
        groups
    }

    fn role(&self, mark: usize) -> Option<Role> {
        match self.stages[mark] {
            Stage::Untried => None,
            Stage::Entered => Some(Role::Active),
            Stage::Settled => Some(self.diagram.placed[mark].mark.role),
        }
    }

    /// Half the width and half the height of a mark, as it now is.
    fn half_size(&self, mark: usize) -> (f32, f32) {
        let Diagram { pen, placed, .. } = self.diagram;
        let role = self.role(mark).unwrap_or(Role::Active);
        let (width, height) = pen.metrics.size(&placed[mark].mark.form, role);
        (width / 2.0, height / 2.0)
    }

    /// A point on a mark's rim: `across` and `down` are -1, 0 or 1.
    fn rim(&self, mark: usize, across: f32, down: f32) -> Point {
        let (x, y) = self.diagram.placed[mark].at;
        let (half_width, half_height) = self.half_size(mark);
        (x + across * half_width, y + down * half_height)
    }

    fn edge(&self, index: usize) -> Option<Item> {
        let Diagram { pen, rows, placed, .. } = self.diagram;
        let mark = &placed[index].mark;
        let (from, to) = (self.rim(mark.parent, 0.0, 1.0), self.rim(index, 0.0, -1.0));
        Some(pen.edge(from, to, rows.bend(mark.layer), self.role(index)?))
    }

    fn body(&self, index: usize) -> Vec<Item> {
        let Some(role) = self.role(index) else { return Vec::new() };
        let pen = &self.diagram.pen;
        let Placed { mark, at, ending, ruled_out, .. } = &self.diagram.placed[index];
        let mut items = pen.mark(&mark.form, role, *at);
        let foot = self.rim(index, 0.0, 1.0);
        match ending {
            _ if self.stages[index] != Stage::Settled => {}
            Some(Ending::Cross) => items.push(pen.cross(foot)),
            Some(Ending::Cut) => items.extend(pen.cut(foot, role)),
            Some(Ending::Reference(tag)) => items.extend(pen.reference(tag, foot, role)),
            None => {}
        }
        for &(digit, x) in ruled_out {
            items.extend(pen.ruled_out(digit, (x, at.1)));
        }
        items
    }

    /// A branch gets its name when it is first referred to.
    fn names(&self) -> Vec<Item> {
        let Diagram { pen, placed, .. } = self.diagram;
        let mut is_named = vec![false; placed.len()];
        let mut items = Vec::new();
        for (one, &stage) in placed.iter().zip(&self.stages) {
            if stage == Stage::Settled
                && let Some(first) = one.mark.repeats
                && let Some(name) = &placed[first].name
                && !is_named[first]
            {
                is_named[first] = true;
                items.extend(pen.name(name, self.rim(first, 1.0, 0.0)));
            }
        }
        items
    }

    /// The arrow from the first dead end up to where the search goes on, and the words beside it.
    fn backtrack(&self) -> Vec<Item> {
        let Diagram { pen, look, placed, backtrack, .. } = self.diagram;
        let [fork, .., dead_end] = backtrack[..] else { return Vec::new() };
        if self.stages[dead_end] != Stage::Settled {
            return Vec::new();
        }
        let left_of = |mark: usize| {
            let (x, y) = placed[mark].at;
            (x - placed[mark].size(pen).0 / 2.0 - ARROW_GAP, y)
        };
        let leftmost = backtrack.iter().map(|&mark| left_of(mark).0).fold(f32::MAX, f32::min);
        let x = leftmost + ARROW_GAP - glyph::ARROW_WIDTH;
        let (from, to) = (left_of(dead_end), left_of(fork));
        let mut items = pen.backtrack(from, x, to);
        if pen.metrics.is_wordy {
            let first_line = (from.1 + to.1) / 2.0 - CALLOUT_LINE;
            for (number, line) in CALLOUT.iter().enumerate() {
                let end = (x - 2.0 * ARROW_GAP, first_line + number as f32 * CALLOUT_LINE);
                items.push(Item::text_to(line, look.sans_bold(SMALL_TEXT), end, pen.inks.text));
            }
        }
        items
    }

    /// How many candidates have matched in each row.
    fn matches(&self) -> Vec<Item> {
        let Diagram { pen, columns, rows, matches, .. } = self.diagram;
        let Some(x) = columns.matched_x() else { return Vec::new() };
        let mut items = Vec::new();
        for (layer, matches) in (1..).zip(matches) {
            let count = matches.partition_point(|&index| (index as usize) < self.tries);
            let at = (x, rows.y(layer));
            items.push(Item::label(&labels::compact(count), NUMBER, at, pen.inks.muted));
        }
        items
    }

    /// The answer, once it is found, as nearly under the end of its path as it can be.
    fn result(&self) -> Vec<Item> {
        let Diagram { pen, look, room, rows, placed, result, .. } = self.diagram;
        let font = look.sans_bold(RESULT_TEXT);
        let fitting = result.iter().find(|text| font.width(text) <= room.width);
        let (Some(text), Some(Role::Answer)) = (fitting, self.role(0)) else { return Vec::new() };
        let end = placed.iter().rfind(|one| one.mark.role == Role::Answer).unwrap_or(&placed[0]);
        let width = font.width(text);
        let x = (end.at.0 - width / 2.0).min(room.left + room.width - width).max(room.left);
        vec![Item::text(text, font, (x, rows.bottom() + RESULT_HEIGHT / 2.0), pen.inks.accent)]
    }
}

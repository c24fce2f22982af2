//! The text beside individual nodes: the greedy path's labels, and the marks that `--mark` adds.
//!
//! Each annotation is measured before the tree is laid out, and the layout reserves room for it in its node's
//! row. The annotation is therefore next to its node, and covers nothing.

use super::labels;
use super::layout::Extent;
use super::options::Show;
use super::rows::Reach;
use super::sizes::ARROW_WIDTH;
use super::view::{Role, TreeView};
use crate::Mark;
use crate::page::{Callout, PageBuilder};
use crate::scene::TextBlock;
use crate::text::Font;

/// The space between a node and its label, and the length of a mark's leader line.
pub(super) const LABEL_GAP: f32 = 6.0;
pub(super) const LEADER: f32 = 12.0;
/// The space between a mark and whatever is next to it.
const CLEARANCE: f32 = 4.0;
pub(super) const LEADING: f32 = 1.2;
/// The widths to which labels are wrapped, in ems.
const WIDE_LABEL: f32 = 11.6;
const NARROW_LABEL: f32 = 7.8;
/// The share of a row's width that its marks divide between them, and a mark's least wrap width, in points.
const MARKS_SHARE: f32 = 0.5;
const NARROWEST_MARK: f32 = 70.0;
/// A mark's greatest width in a sideways tree. In a crowded row, only a long mark may be wider.
const COMPACT_MARK: f32 = 115.0;
/// A mark's row is crowded if it has more nodes than this, counting from the marked node rightwards.
const CROWDED_ROW: usize = 12;

pub(super) struct NodeMark<'a> {
    pub node: usize,
    pub callout: Callout<'a>,
    /// -1 if it is on the left of its node, and 1 if it is on the right.
    pub side: f32,
}

pub(super) struct Annotations<'a> {
    /// The greedy path's labels, each on the left of its node.
    pub labels: Vec<(usize, TextBlock<'a>)>,
    pub marks: Vec<NodeMark<'a>>,
    /// The nodes that the backtrack arrow passes on their left, from its head to its tail.
    pub backtrack: Vec<usize>,
}

impl<'a> Annotations<'a> {
    /// `size` is the labels' type size. Marks that have no node are reported to the page.
    pub fn new(view: &TreeView, page: &mut PageBuilder<'a>, size: f32) -> Self {
        let font = page.look.sans_bold(size);
        let (labels, backtrack) =
            (greed_labels(view, font, page.is_narrow()), view.first_backtrack());
        let marked = marked_nodes(view, page);
        let mut annotations = Self { labels, marks: Vec::new(), backtrack };
        for (node, mark) in &marked {
            let in_row = |other: &usize| view.nodes[*other].row == view.nodes[*node].row;
            let marks_in_row = marked.iter().filter(|(other, _)| in_row(other)).count();
            let is_crowded = (*node..view.nodes.len()).filter(in_row).count() > CROWDED_ROW;
            let share = page.room().width * MARKS_SHARE / marks_in_row as f32;
            let two_lines = COMPACT_MARK.max(font.width(&mark.text) * 0.65);
            let widest = match (view.is_sideways(), is_crowded) {
                (true, _) => COMPACT_MARK,
                (false, true) => two_lines,
                (false, false) => f32::MAX,
            };
            let callout = Callout::new(mark, page.look, share.clamp(NARROWEST_MARK, widest));
            // A `--first` tree has its free space on the left of the trunk. A tree of the whole search
            // usually has free space on the right, unless the row is full of later branches.
            let prefers_left =
                view.options.first || (is_crowded && view.nodes[*node].role == Role::Answer);
            let side = if prefers_left && !annotations.is_beside(*node) { -1.0 } else { 1.0 };
            annotations.marks.push(NodeMark { node: *node, callout, side });
        }
        annotations
    }

    /// Whether any label, mark or arrow is next to a node.
    pub fn is_beside(&self, node: usize) -> bool {
        self.backtrack.contains(&node)
            || self.labels.iter().any(|(labelled, _)| *labelled == node)
            || self.marks.iter().any(|mark| mark.node == node)
    }

    /// The room to reserve beside each node, and above and below the centre line of each row.
    pub fn room_needed(&self, view: &TreeView) -> (Vec<Extent>, Vec<Reach>) {
        let mut margins = vec![Extent::default(); view.nodes.len()];
        let mut reaches = vec![Reach::default(); view.rows.len()];
        // Makes the node's row tall enough for a box, and returns the box's width along the row.
        let mut reserve = |node: usize, (width, height): (f32, f32)| {
            let (along, down) = if view.is_sideways() { (height, width) } else { (width, height) };
            reaches[view.nodes[node].row].include(down / 2.0 + 1.0, down / 2.0 + 1.0);
            along
        };
        for (node, label) in &self.labels {
            margins[*node].left =
                reserve(*node, (label.width, label.height)) + LABEL_GAP + CLEARANCE;
        }
        // The arrow runs to the left of all its nodes, and their labels go to the left of the arrow.
        let widest = Extent::around_all(self.backtrack.iter().map(|&node| margins[node]));
        for &node in &self.backtrack {
            margins[node].left = widest.left + reserve(node, (ARROW_WIDTH, ARROW_WIDTH));
        }
        for NodeMark { node, callout, side } in &self.marks {
            let width = reserve(*node, (callout.width, callout.height)) + LEADER + CLEARANCE;
            if *side < 0.0 {
                margins[*node].left = width;
            } else {
                margins[*node].right = width;
            }
        }
        (margins, reaches)
    }
}

/// The greedy path's labels, "greed goes wrong here" and "stuck". Only an upright `--first` tree has "stuck".
/// Without `--first`, a tree that is short of room has neither, since its legend names the path.
fn greed_labels<'a>(
    view: &TreeView,
    font: Font<'a>,
    is_narrow: bool,
) -> Vec<(usize, TextBlock<'a>)> {
    let (first, is_sideways) = (view.options.first, view.is_sideways());
    let is_short_of_room = is_narrow || view.options.show == Show::All;
    if view.options.page.bare || view.stuck.is_none() || (is_short_of_room && !first) {
        return Vec::new();
    }
    let mistake = view.node_of(view.record.greedy_mistake());
    let stuck = view.node_of(view.stuck).filter(|_| first && !is_sideways);
    let why = labels::why_stuck(view, view.stuck).replace("prints ", "prints\u{a0}");
    let label =
        |text: &str, ems: f32| TextBlock::new(text, font, ems * font.size, font.size * LEADING);
    let mut labels = Vec::new();
    if let Some(node) = mistake {
        let is_wide = stuck == mistake || (first && !is_narrow && !is_sideways);
        let ems = if is_wide { WIDE_LABEL } else { NARROW_LABEL };
        let reason = if stuck == mistake { format!(": {why}") } else { String::new() };
        labels.push((node, label(&format!("greed goes wrong\u{a0}here{reason}"), ems)));
    }
    if let Some(node) = stuck.filter(|_| stuck != mistake) {
        labels.push((node, label(&format!("stuck: {why}"), NARROW_LABEL)));
    }
    labels
}

/// Each node that has a mark. Several marks on one node are joined into one.
fn marked_nodes(view: &TreeView, page: &mut PageBuilder) -> Vec<(usize, Mark)> {
    let mut marked: Vec<(usize, Mark)> = Vec::new();
    for mark in &view.options.page.marks {
        match view.locate(mark) {
            Ok(candidate) => {
                let node = view.node_of(Some(candidate)).expect("marked nodes are always drawn");
                match marked.iter_mut().find(|(other, _)| *other == node) {
                    Some((_, earlier)) => earlier.text += &format!("; {}", mark.text),
                    None => marked.push((node, mark.clone())),
                }
            }
            Err(why) => page.unplaced(mark, why),
        }
    }
    marked
}

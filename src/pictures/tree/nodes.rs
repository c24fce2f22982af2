//! Builds a view's nodes and rows. A huge search is pruned, and layers that do not branch are merged.

use std::ops::Range;

use octoviz_sim::computer::Verdict;

use super::options::{Labels, Show};
use super::record::Prefix;
use super::view::{Node, TreeView};

/// A tree with more nodes than this is pruned. The largest official search has 2,026.
const MAX_NODES: usize = 2500;
/// The nodes that a pruned tree keeps in each row, roughly.
const PRUNED_ROW: usize = 64;
/// The most digits in a merged node. Its row lists an output for each digit, and must fit on a phone.
const MAX_MERGED: usize = 6;
/// A merged row's outputs take width from the tree. A tree of the whole search therefore merges rows only if
/// no layer has more nodes than this, or if so many layers have one node that the page would look empty.
const MAX_WIDTH_TO_MERGE: usize = 12;
const MANY_SINGLE_LAYERS: usize = 4;

impl TreeView<'_> {
    pub fn add_nodes(&mut self) {
        let is_node = |&index: &usize| {
            self.record.depth(Some(index)) <= self.offset + self.layers && self.is_shown(index)
        };
        self.is_pruned = self.record.below(self.top).filter(is_node).nth(MAX_NODES).is_some();
        let levels = self.levels();
        self.is_lone_path = self.has_plain_digits()
            && self.marked.is_empty()
            && self.record.leads_to_answer(self.top)
            && levels.iter().all(|level| level.len() == 1);
        self.rows = self.merged_rows(&levels);
        self.nodes = self.nodes_in(&levels);
    }

    /// Whether each node is labelled with its own digit and nothing else.
    fn has_plain_digits(&self) -> bool {
        self.options.label_kind() == Labels::Digit && self.options.show != Show::All
    }

    fn shown_children(&self, prefix: Prefix) -> impl Iterator<Item = usize> {
        self.record.children(prefix).filter(|&child| self.is_shown(child))
    }

    /// The prefixes of each layer, from the top node down. A pruned tree expands an evenly spaced
    /// sample of each layer, as well as the paths that must be kept.
    fn levels(&self) -> Vec<Vec<Prefix>> {
        let budget = if self.is_pruned { PRUNED_ROW } else { MAX_NODES };
        let mut levels = vec![vec![self.top]];
        for layer in 0..self.layers {
            let parents = &levels[layer];
            let total: usize = parents.iter().map(|&it| self.shown_children(it).count()).sum();
            let (mut level, mut seen) = (Vec::new(), 0);
            for &parent in parents {
                let children: Vec<_> = self.shown_children(parent).map(Some).collect();
                seen += children.len();
                let below = self.record.below(parent);
                let leads_to_mark = self.marked.iter().any(|marked| below.contains(marked));
                let is_due = (level.len() + children.len()) * total <= seen * budget;
                if is_due || leads_to_mark || self.is_kept(parent) {
                    level.extend(children);
                }
            }
            levels.push(level);
        }
        levels
    }

    fn merged_rows(&self, levels: &[Vec<Prefix>]) -> Vec<Range<usize>> {
        let is_narrow = levels.iter().all(|level| level.len() <= MAX_WIDTH_TO_MERGE);
        let single_layers = levels[1..].iter().filter(|level| level.len() == 1).count();
        let may_merge = (self.options.first || is_narrow || single_layers >= MANY_SINGLE_LAYERS)
            && self.has_plain_digits()
            && self.prints_backwards
            && !self.is_lone_path
            && !self.is_sideways();
        // A node with a mark or a label stays on its own, so that it is clear which digit is meant.
        let mistake = self.stuck.and(self.record.greedy_mistake());
        let is_plain = |level: &Vec<Prefix>| match level[..] {
            [Some(index)] => may_merge && Some(index) != mistake && !self.marked.contains(&index),
            _ => false,
        };
        let mut rows = Vec::from_iter(std::iter::once(0..self.offset));
        let mut start = self.offset;
        for run in levels[1..].chunk_by(|above, below| is_plain(above) && is_plain(below)) {
            let pieces = run.len().div_ceil(MAX_MERGED);
            for piece in run.chunks(run.len().div_ceil(pieces)) {
                rows.push(start..start + piece.len());
                start += piece.len();
            }
        }
        rows
    }

    /// The nodes in depth-first order. In a merged row, the node is the deepest of the merged candidates.
    fn nodes_in(&self, levels: &[Vec<Prefix>]) -> Vec<Node> {
        let mut visits = Vec::new();
        for (row, places) in self.rows.iter().enumerate() {
            visits.extend(levels[places.end - self.offset].iter().map(|&prefix| (prefix, row)));
        }
        visits.sort_unstable();
        let mut latest_in_row = vec![0; self.rows.len()];
        let mut nodes = Vec::new();
        for (index, &(prefix, row)) in visits.iter().enumerate() {
            latest_in_row[row] = index;
            let candidate = prefix.map(|index| &self.record.candidates[index]);
            let is_leaf = visits.get(index + 1).is_none_or(|&(_, next_row)| next_row <= row);
            nodes.push(Node {
                prefix,
                parent: latest_in_row[row.saturating_sub(1)],
                row,
                digit: candidate.filter(|_| !self.hides(prefix)).map(|it| it.digit()),
                role: self.role(prefix),
                is_solution: candidate.is_some_and(|it| it.verdict() == Verdict::Solution),
                is_cut: is_leaf && self.shown_children(prefix).next().is_some(),
                is_kept: self.is_kept(prefix),
            });
        }
        nodes
    }
}

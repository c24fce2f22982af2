//! Finds the branches that repeat, for `--repeats once`.
//!
//! A pass of an official program reads only ten bits of A, so prefixes that end alike grow the same
//! branch. Two nodes have the same *shape* if everything drawn below them is the same.

use std::collections::HashMap;

use super::options::Show;
use super::view::{Node, Role, TreeView};

#[derive(Clone, Copy, Default)]
pub(super) struct BranchShape {
    /// Equal for nodes of one row that have the same shape.
    pub id: usize,
    pub descendants: usize,
}

/// The shape of each node.
pub(super) fn shapes(view: &TreeView) -> Vec<BranchShape> {
    let mut shapes = vec![BranchShape::default(); view.nodes.len()];
    let mut children = vec![Vec::new(); view.nodes.len()];
    let mut ids = HashMap::new();
    for (index, node) in view.nodes.iter().enumerate().skip(1).rev() {
        let next_id = ids.len();
        let key = (node.row, std::mem::take(&mut children[index]));
        shapes[index].id = *ids.entry(key).or_insert(next_id);
        shapes[node.parent].descendants += 1 + shapes[index].descendants;
        children[node.parent].push((Appearance::of(view, node), shapes[index].id));
    }
    shapes
}

/// What is drawn of a node, ignoring the highlights of the answer and the greedy path.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Appearance {
    digit: Option<u8>,
    role: Role,
    is_cut: bool,
    printed: Vec<Option<u8>>,
}

impl Appearance {
    fn of(view: &TreeView, node: &Node) -> Self {
        let role = match node.role {
            Role::Answer => Role::Solution,
            Role::Greedy if view.hides_answer => Role::Match,
            Role::Greedy => Role::Fruitless,
            role => role,
        };
        let candidate = node.prefix.filter(|_| view.options.show == Show::All);
        let printed = candidate.iter().flat_map(|&index| view.record.search.printed(index));
        let printed = printed.map(|printed| printed.number).collect();
        Self { digit: node.digit, role, is_cut: node.is_cut, printed }
    }
}

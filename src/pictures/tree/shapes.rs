//! Finds the branches that repeat.
//!
//! A pass of an official program reads only ten bits of A, so prefixes that end alike grow the same
//! branch. Two nodes have the same *shape* if all that would be drawn under them is the same.

use std::collections::HashMap;

use super::options::Show;
use super::view::{Role, TreeView};

pub(super) struct BranchShapes {
    /// For each node, the number of its shape.
    of_node: Vec<u32>,
    /// For each shape, how many nodes it has under its top.
    pub sizes: Vec<usize>,
}

impl BranchShapes {
    /// The shape of all leaves, which nothing is gained by referring to.
    pub const LEAF: usize = 0;

    pub fn new(view: &TreeView) -> Self {
        let mut shapes = Self { of_node: vec![0; view.nodes.len()], sizes: vec![0] };
        let mut numbers: HashMap<Vec<u32>, u32> = HashMap::new();
        let mut key = Vec::new();
        for (index, node) in view.nodes.iter().enumerate().rev() {
            if node.end == index + 1 {
                continue;
            }
            key.clear();
            key.push(node.layer as u32);
            for child in view.children(index) {
                shapes.describe(view, child, &mut key);
            }
            shapes.of_node[index] = match numbers.get(&key) {
                Some(&number) => number,
                None => {
                    let number = shapes.sizes.len() as u32;
                    numbers.insert(key.clone(), number);
                    shapes.sizes.push(node.end - index - 1);
                    number
                }
            };
        }
        shapes
    }

    pub fn of(&self, node: usize) -> usize {
        self.of_node[node] as usize
    }

    /// Appends all that is drawn of a node and under it, but for which path is the answer's.
    fn describe(&self, view: &TreeView, index: usize, key: &mut Vec<u32>) {
        let node = &view.nodes[index];
        let role = match node.role {
            Role::Answer => Role::Solution,
            Role::Greedy if view.hides_answer => Role::Match,
            Role::Greedy => Role::Fruitless,
            role => role,
        };
        let digit = node.digit.unwrap_or(u8::MAX);
        let signs = [digit, role as u8, node.is_solution.into(), node.is_cut.into()];
        key.extend([u32::from_le_bytes(signs), self.of_node[index]]);
        if view.options.show == Show::All
            && let Some(candidate) = node.prefix
        {
            let printed = view.record.search.printed(candidate);
            key.push(printed.len() as u32);
            key.extend(printed.iter().map(|printed| printed.number.map_or(u32::MAX, u32::from)));
        }
    }
}

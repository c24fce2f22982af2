//! Turns nodes into the symbols that are drawn. With `--repeats once`, references replace repeated branches.
//!
//! A pass of an official program reads only ten bits of A, so prefixes that end in the same digits have
//! identical branches. Two nodes have the same *shape* if everything drawn below them is the same.

use std::collections::HashMap;
use std::hash::Hash;

use super::labels;
use super::options::Show;
use super::sizes::{LEAST_DOT_PITCH, SymbolForm, SymbolSizes};
use super::view::{Node, Role, TreeView};
use crate::scene::Point;

/// The sign on a node that has no children in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    /// A dead end, or a rejected digit.
    Cross,
    /// The search goes on below it.
    Cut,
}

/// A node, or a reference to a repeated branch.
#[derive(Clone, Debug)]
pub(super) struct Symbol {
    /// Its node. For a reference, this is the node above it.
    pub node: usize,
    /// The index of the symbol above. The top one is its own parent.
    pub parent: usize,
    pub row: usize,
    pub form: SymbolForm,
    pub role: Role,
    pub ending: Option<Ending>,
    /// The tag by which references name its branch.
    pub name: Option<String>,
    /// Its centre in layout coordinates, once it has been placed.
    pub at: Point,
}

impl Symbol {
    pub fn is_dot(&self) -> bool {
        matches!(self.form, SymbolForm::Dot { .. })
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.form, SymbolForm::Reference(_))
    }

    /// Whether its row is so crowded that only the edge into it is drawn.
    pub fn is_crowded(&self) -> bool {
        matches!(self.form, SymbolForm::Dot { pitch } if pitch < LEAST_DOT_PITCH)
    }

    /// Whether a cross or an ellipsis is drawn below the symbol. A dot's cross is drawn in place of the dot.
    pub fn has_sign_below(&self) -> bool {
        self.ending.is_some_and(|ending| ending == Ending::Cut || !self.is_dot())
    }
}

/// Which repeated branches are replaced by references.
#[derive(Clone, Copy)]
pub(super) struct Sharing<'a> {
    pub shapes: &'a [BranchShape],
    /// Branches with fewer nodes than this are drawn each time.
    pub least_size: usize,
}

/// A labelled symbol for each node that is drawn, in depth-first order.
pub(super) fn symbols(
    view: &TreeView,
    sizes: &SymbolSizes,
    sharing: Option<Sharing>,
) -> Vec<Symbol> {
    let mut has_kept_below = vec![false; view.nodes.len()];
    for (index, node) in view.nodes.iter().enumerate().rev() {
        has_kept_below[node.parent] |= node.is_kept || has_kept_below[index];
    }
    let mut symbols: Vec<Symbol> = Vec::new();
    let mut latest_in_row = vec![0; view.rows.len()];
    let mut first_of_shape = HashMap::new();
    let (mut index, mut names) = (0, 0);
    while let Some(node) = view.nodes.get(index) {
        let this = symbols.len();
        latest_in_row[node.row] = this;
        symbols.push(Symbol {
            node: index,
            parent: latest_in_row[node.row.saturating_sub(1)],
            row: node.row,
            form: SymbolForm::Labelled(labels::label(view, node, sizes)),
            role: node.role,
            ending: ending(view, node),
            name: None,
            at: (0.0, 0.0),
        });
        if let Some(Sharing { shapes, least_size }) = sharing
            && shapes[index].descendants >= least_size
            && index > 0
        {
            let first = *first_of_shape.entry(shapes[index].id).or_insert(this);
            if first != this && !has_kept_below[index] {
                let tag = symbols[first].name.get_or_insert_with(|| {
                    names += 1;
                    labels::tag(names - 1)
                });
                let form = SymbolForm::Reference(tag.clone());
                let above = symbols[this].clone();
                symbols.push(Symbol { parent: this, row: node.row + 1, form, ..above });
                index += shapes[index].descendants;
            }
        }
        index += 1;
    }
    symbols
}

fn ending(view: &TreeView, node: &Node) -> Option<Ending> {
    if node.role == Role::Rejected || view.is_crossed(node) {
        return Some(Ending::Cross);
    }
    node.is_cut.then_some(Ending::Cut)
}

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
        children[node.parent].push((appearance(view, node), shapes[index].id));
    }
    shapes
}

/// What is drawn of a node, ignoring the highlights of the answer and the greedy path.
fn appearance(view: &TreeView, node: &Node) -> impl Hash + Eq + Clone + use<> {
    let role = match node.role {
        Role::Answer => Role::Solution,
        Role::Greedy if view.hides_answer => Role::Match,
        Role::Greedy => Role::Fruitless,
        role => role,
    };
    let candidate = node.prefix.filter(|_| view.options.show == Show::All);
    let printed = candidate.iter().flat_map(|&index| view.record.search.printed(index));
    (node.digit, role, node.is_cut, Vec::from_iter(printed.map(|printed| printed.number)))
}

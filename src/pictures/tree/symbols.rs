//! Turns nodes into the symbols that are drawn, at one level of detail.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::labels;
use super::layout::Extent;
use super::shapes::BranchShapes;
use super::sizes::{ARROW_WIDTH, NAME_WIDTH, SymbolForm, SymbolSizes, TAG_WIDTH};
use super::view::{Role, TreeView};

/// A fold of fewer leaves than this would be no narrower than they are.
pub(super) const LEAST_FOLDED: usize = 3;

/// A node or a fold. Each is followed by those under it.
#[derive(Clone, Debug)]
pub(super) struct Symbol {
    /// The node, or a fold's first.
    pub node: usize,
    /// The symbol above. The top one is its own parent.
    pub parent: usize,
    pub layer: usize,
    pub form: SymbolForm,
    /// A fold takes the most prominent role in it.
    pub role: Role,
    pub extent: Extent,
    /// The earlier symbol under which its branch is drawn.
    pub repeats: Option<usize>,
    /// Whether a later symbol repeats this one.
    pub is_named: bool,
}

/// How much of a tree is drawn.
#[derive(Clone)]
pub(super) struct Detail {
    pub sizes: SymbolSizes,
    /// The room that is kept for labels on the left of some nodes.
    pub margins: Vec<(usize, f32)>,
    /// For each layer, the role from which on its nodes shrink to dots.
    pub dots_from: Vec<Option<Role>>,
    /// Branches with up to this many leaves are folded, unless they are `opened`.
    pub folded_leaves: usize,
    pub opened: BTreeSet<usize>,
    /// The shapes that are drawn each time that they occur.
    pub copied: BTreeSet<usize>,
    /// The last resort: the main path, with one fold on either side of each node.
    pub main_path_only: bool,
}

impl Detail {
    /// Every node with its label.
    pub fn full(view: &TreeView, sizes: SymbolSizes) -> Self {
        Self {
            sizes,
            margins: Vec::new(),
            dots_from: vec![None; view.layers + 1],
            folded_leaves: 0,
            opened: BTreeSet::new(),
            copied: BTreeSet::new(),
            main_path_only: false,
        }
    }

    /// Every node as a dot, but those that are kept.
    pub fn dots(view: &TreeView, sizes: SymbolSizes) -> Self {
        Self { dots_from: vec![Some(Role::Answer); view.layers + 1], ..Self::full(view, sizes) }
    }
}

/// The symbols, or `None` as soon as one layer alone is wider than `room`. So the time depends on the
/// room, and not on the size of the search. Without `shapes`, nothing is referred to.
pub(super) fn symbols(
    view: &TreeView,
    shapes: Option<&BranchShapes>,
    detail: &Detail,
    room: f32,
) -> Option<Vec<Symbol>> {
    let mut builder = SymbolBuilder {
        view,
        shapes,
        detail,
        backtrack: view.first_backtrack(),
        free: vec![room; view.layers + 1],
        first_of_shape: HashMap::new(),
        symbols: Vec::new(),
    };
    builder.branch(0, 0)?;
    Some(builder.symbols)
}

struct SymbolBuilder<'a> {
    view: &'a TreeView<'a>,
    shapes: Option<&'a BranchShapes>,
    detail: &'a Detail,
    backtrack: Vec<usize>,
    /// The width that is left in each layer.
    free: Vec<f32>,
    first_of_shape: HashMap<usize, usize>,
    symbols: Vec<Symbol>,
}

impl SymbolBuilder<'_> {
    /// Adds a node and what is drawn under it.
    fn branch(&mut self, index: usize, parent: usize) -> Option<()> {
        let (view, detail) = (self.view, self.detail);
        let node = &view.nodes[index];
        let is_kept = node.is_kept;
        // With no room under it, a dead end is drawn as its cross.
        let is_dot = detail.dots_from[node.layer].is_some_and(|from| node.role >= from)
            || (detail.sizes.is_compact && view.is_crossed(node));
        let form = match is_dot && !is_kept {
            true => SymbolForm::Dot,
            false => SymbolForm::Labelled(labels::label(view, node, &detail.sizes)),
        };
        let symbol = self.push(index, parent, form, node.role)?;

        if detail.main_path_only {
            let Some(next) = view.children(index).find(|&child| view.nodes[child].on_main_path)
            else {
                return self.fold(index + 1..node.end, symbol);
            };
            self.fold(index + 1..next, symbol)?;
            self.branch(next, symbol)?;
            return self.fold(view.nodes[next].end..node.end, symbol);
        }
        if let Some(shape) = self.shared_shape(index) {
            let first = *self.first_of_shape.entry(shape).or_insert(symbol);
            if first != symbol && !is_kept {
                return self.refer(symbol, first);
            }
        }
        let is_small = (LEAST_FOLDED..=detail.folded_leaves).contains(&node.leaves);
        if is_small && !is_kept && !detail.opened.contains(&index) {
            return self.fold(index + 1..node.end, symbol);
        }
        for child in view.children(index) {
            self.branch(child, symbol)?;
        }
        Some(())
    }

    fn shared_shape(&self, node: usize) -> Option<usize> {
        let shape = self.shapes?.of(node);
        (shape != BranchShapes::LEAF && !self.detail.copied.contains(&shape)).then_some(shape)
    }

    fn refer(&mut self, symbol: usize, first: usize) -> Option<()> {
        let tag = TAG_WIDTH + self.detail.sizes.gap;
        self.symbols[symbol].repeats = Some(first);
        self.widen(symbol, Extent::around(tag.max(self.symbols[symbol].extent.width())))?;
        if self.symbols[first].is_named {
            return Some(());
        }
        self.symbols[first].is_named = true;
        let extent = self.symbols[first].extent;
        self.widen(first, Extent { right: extent.right + NAME_WIDTH, ..extent })
    }

    fn fold(&mut self, nodes: Range<usize>, parent: usize) -> Option<()> {
        let tops = self.view.children(self.symbols[parent].node).filter(|top| nodes.contains(top));
        if let Some(role) = tops.map(|top| self.view.nodes[top].role).min() {
            self.push(nodes.start, parent, SymbolForm::Fold(nodes), role)?;
        }
        Some(())
    }

    fn push(&mut self, node: usize, parent: usize, form: SymbolForm, role: Role) -> Option<usize> {
        let sizes = &self.detail.sizes;
        let mut extent = Extent::around(sizes.width_taken(&form, role));
        if self.backtrack.contains(&node) && !self.detail.main_path_only {
            extent.left += ARROW_WIDTH;
        }
        if let Some((_, margin)) = self.detail.margins.iter().find(|(beside, _)| *beside == node) {
            extent.left += margin;
        }
        let symbol = self.symbols.len();
        self.symbols.push(Symbol {
            node,
            parent,
            layer: self.view.nodes[node].layer,
            form,
            role,
            extent: Extent::around(0.0),
            repeats: None,
            is_named: false,
        });
        self.widen(symbol, extent)?;
        Some(symbol)
    }

    fn widen(&mut self, symbol: usize, extent: Extent) -> Option<()> {
        let symbol = &mut self.symbols[symbol];
        self.free[symbol.layer] -= extent.width() - symbol.extent.width();
        symbol.extent = extent;
        (self.free[symbol.layer] >= 0.0).then_some(())
    }
}

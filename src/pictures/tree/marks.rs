//! Turns nodes into the marks that are drawn, at one level of detail.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::glyph::{self, Metrics};
use super::labels::{self, Label};
use super::layout::{Block, Reach};
use super::repeats::Shapes;
use super::view::{Role, View};

/// A fold of fewer leaves than this would be no narrower than they are.
pub(super) const LEAST_FOLDED: usize = 3;

#[derive(Clone, Debug)]
pub(super) enum Form {
    Labelled(Label),
    Dot,
    /// Whole subtrees that stand side by side, drawn as one triangle and their count.
    Fold(Range<usize>),
}

/// A node or a fold. Each is followed by those under it.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// The node, or a fold's first.
    pub node: usize,
    /// The mark above. The top one is its own parent.
    pub parent: usize,
    pub layer: usize,
    pub form: Form,
    /// A fold takes the most prominent role in it.
    pub role: Role,
    pub reach: Reach,
    /// The earlier mark under which its branch is drawn.
    pub repeats: Option<usize>,
    /// Whether a later mark repeats this one.
    pub is_named: bool,
}

/// How much of a tree is drawn.
#[derive(Clone)]
pub(super) struct Detail {
    pub metrics: Metrics,
    /// For each layer, the role from which on its nodes shrink to dots.
    pub dots_from: Vec<Option<Role>>,
    /// Branches with up to this many leaves are folded, unless they are `opened`.
    pub folded_leaves: usize,
    pub opened: BTreeSet<usize>,
    /// The shapes that are drawn each time that they occur.
    pub copied: BTreeSet<usize>,
    /// The last resort: the spine, with one fold on either side of each node.
    pub spine_only: bool,
}

impl Detail {
    /// Every node with its label.
    pub fn full(view: &View, metrics: Metrics) -> Self {
        Self {
            metrics,
            dots_from: vec![None; view.layers + 1],
            folded_leaves: 0,
            opened: BTreeSet::new(),
            copied: BTreeSet::new(),
            spine_only: false,
        }
    }

    /// Every node but the spine's as a dot.
    pub fn dots(view: &View, metrics: Metrics) -> Self {
        Self { dots_from: vec![Some(Role::Answer); view.layers + 1], ..Self::full(view, metrics) }
    }
}

impl Mark {
    pub fn block(&self, anchors: bool) -> Block {
        Block { parent: self.parent, layer: self.layer, reach: self.reach, anchors }
    }
}

/// The marks, or `None` as soon as one layer alone is wider than `room`. So the time depends on the
/// room, and not on the size of the search. Without `shapes`, nothing is referred to.
pub(super) fn marks(
    view: &View,
    shapes: Option<&Shapes>,
    detail: &Detail,
    room: f32,
) -> Option<Vec<Mark>> {
    let mut builder = Builder {
        view,
        shapes,
        detail,
        backtrack: view.first_backtrack(),
        free: vec![room; view.layers + 1],
        first_of_shape: HashMap::new(),
        marks: Vec::new(),
    };
    builder.branch(0, 0)?;
    Some(builder.marks)
}

struct Builder<'a> {
    view: &'a View<'a>,
    shapes: Option<&'a Shapes>,
    detail: &'a Detail,
    backtrack: Vec<usize>,
    /// The width that is left in each layer.
    free: Vec<f32>,
    first_of_shape: HashMap<usize, usize>,
    marks: Vec<Mark>,
}

impl Builder<'_> {
    /// Adds a node and what is drawn under it.
    fn branch(&mut self, index: usize, parent: usize) -> Option<()> {
        let (view, detail) = (self.view, self.detail);
        let node = &view.nodes[index];
        let is_kept = node.on_spine || node.role == Role::Greedy;
        let is_dot = !is_kept && detail.dots_from[node.layer].is_some_and(|from| node.role >= from);
        let form = match is_dot {
            true => Form::Dot,
            false => Form::Labelled(labels::label(view, node, detail.metrics.is_wordy)),
        };
        let mark = self.push(index, parent, form, node.role)?;

        if detail.spine_only {
            let Some(next) = view.children(index).find(|&child| view.nodes[child].on_spine) else {
                return self.fold(index + 1..node.end, mark);
            };
            self.fold(index + 1..next, mark)?;
            self.branch(next, mark)?;
            return self.fold(view.nodes[next].end..node.end, mark);
        }
        if let Some(shape) = self.shared_shape(index) {
            let first = *self.first_of_shape.entry(shape).or_insert(mark);
            if first != mark && !is_kept {
                return self.refer(mark, first);
            }
        }
        let is_small = (LEAST_FOLDED..=detail.folded_leaves).contains(&node.leaves);
        if is_small && !is_kept && !detail.opened.contains(&index) {
            return self.fold(index + 1..node.end, mark);
        }
        for child in view.children(index) {
            self.branch(child, mark)?;
        }
        Some(())
    }

    fn shared_shape(&self, node: usize) -> Option<usize> {
        let shape = self.shapes?.of(node);
        (shape != Shapes::LEAF && !self.detail.copied.contains(&shape)).then_some(shape)
    }

    fn refer(&mut self, mark: usize, first: usize) -> Option<()> {
        let tag = glyph::TAG_WIDTH + self.detail.metrics.gap;
        self.marks[mark].repeats = Some(first);
        self.widen(mark, Reach::around(tag.max(self.marks[mark].reach.width())))?;
        if self.marks[first].is_named {
            return Some(());
        }
        self.marks[first].is_named = true;
        let reach = self.marks[first].reach;
        self.widen(first, Reach { right: reach.right + glyph::NAME_WIDTH, ..reach })
    }

    fn fold(&mut self, nodes: Range<usize>, parent: usize) -> Option<()> {
        let tops = self.view.children(self.marks[parent].node).filter(|top| nodes.contains(top));
        if let Some(role) = tops.map(|top| self.view.nodes[top].role).min() {
            self.push(nodes.start, parent, Form::Fold(nodes), role)?;
        }
        Some(())
    }

    fn push(&mut self, node: usize, parent: usize, form: Form, role: Role) -> Option<usize> {
        let metrics = &self.detail.metrics;
        let mut width = metrics.width_taken(&form, role);
        if matches!(form, Form::Dot) && self.view.is_crossed(&self.view.nodes[node]) {
            width = width.max(glyph::CROSS_WIDTH);
        }
        let mut reach = Reach::around(width);
        if self.backtrack.contains(&node) && !self.detail.spine_only {
            reach.left += metrics.backtrack_width();
        }
        let mark = self.marks.len();
        self.marks.push(Mark {
            node,
            parent,
            layer: self.view.nodes[node].layer,
            form,
            role,
            reach: Reach::around(0.0),
            repeats: None,
            is_named: false,
        });
        self.widen(mark, reach)?;
        Some(mark)
    }

    fn widen(&mut self, mark: usize, reach: Reach) -> Option<()> {
        let mark = &mut self.marks[mark];
        self.free[mark.layer] -= reach.width() - mark.reach.width();
        mark.reach = reach;
        (self.free[mark.layer] >= 0.0).then_some(())
    }
}

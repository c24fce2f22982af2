//! Chooses how much of each node to draw, so that the tree fits its width.
//!
//! Start from the least: the spine in full, and all else as dots. If that is too wide, fold the
//! smallest branches that make it fit, then open again each fold that there is room for. Last, spend
//! what room is left on larger nodes, a layer at a time from the top.

use std::collections::BTreeSet;
use std::ops::Range;

use octoviz_sim::computer::Search;

use super::glyph::{self, Size};
use super::layout::{Block, tidy};
use super::view::{NEVER, Role, View};
use super::{Options, Show, prose};

/// A branch with fewer leaves than this is narrower than its count would be.
const LEAST_FOLDED: usize = 4;

#[derive(Clone, Debug)]
pub(super) enum Form {
    Node(Size),
    /// Whole subtrees that stand side by side, drawn as their count this many layers down.
    Fold {
        nodes: Range<usize>,
        layers: usize,
    },
}

/// A node or a fold, in its place.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// The node, or a fold's first.
    pub node: usize,
    /// The mark above.
    pub parent: usize,
    pub form: Form,
    /// Its width, with the space that it keeps clear.
    pub width: f32,
    pub x: f32,
}

/// The marks from the top down, and how wide they are together.
pub(super) struct Arrangement {
    pub marks: Vec<Mark>,
    pub width: f32,
}

#[derive(Clone)]
struct Detail {
    /// The size of the nodes off the spine, by layer, and of those that hang from it.
    layers: Vec<Size>,
    near: Size,
    /// Branches with up to this many leaves are folded, unless they are `opened`.
    fold: usize,
    opened: BTreeSet<usize>,
    /// The last resort, which always fits: a straight spine, with one count on either side.
    spine_only: bool,
}

struct Fitter<'a> {
    search: &'a Search,
    view: &'a View,
    options: &'a Options,
    room: f32,
}

/// The richest arrangement that is no wider than `room`.
pub(super) fn fit(search: &Search, view: &View, options: &Options, room: f32) -> Arrangement {
    let fitter = Fitter { search, view, options, room };
    let every = |size| Detail {
        layers: vec![size; view.layers + 1],
        near: size,
        fold: 0,
        opened: BTreeSet::new(),
        spine_only: false,
    };
    if let Some(richest) = fitter.fitting(&every(Size::Large)) {
        return richest;
    }
    let folds = std::iter::successors(Some(0), |&fold| {
        (fold < view.nodes[0].leaves).then_some((fold * 9 / 8 + 1).max(LEAST_FOLDED))
    });
    let mut least = folds.map(|fold| Detail { fold, ..every(Size::Dot) });
    let Some(mut best) =
        least.find_map(|detail| fitter.fitting(&detail).map(|arranged| (detail, arranged)))
    else {
        let marks = fitter
            .marks(&Detail { spine_only: true, ..every(Size::Dot) })
            .expect("a spine and its counts fit the least width");
        return fitter.arrange(marks, true);
    };

    let improve = |best: &mut (Detail, Arrangement), change: &dyn Fn(&mut Detail)| {
        let mut detail = best.0.clone();
        change(&mut detail);
        fitter.fitting(&detail).map(|arranged| *best = (detail, arranged)).is_some()
    };
    let mut tried = BTreeSet::new();
    while let Some(folded) = fitter.next_to_open(&best.1, &tried) {
        tried.insert(folded);
        improve(&mut best, &|detail| _ = detail.opened.insert(folded));
    }
    for size in [Size::Small, Size::Large] {
        improve(&mut best, &|detail| detail.near = size);
        for layer in 1..=view.layers {
            improve(&mut best, &|detail| detail.layers[layer] = size);
        }
    }
    best.1
}

impl Fitter<'_> {
    fn fitting(&self, detail: &Detail) -> Option<Arrangement> {
        Some(self.arrange(self.marks(detail)?, false))
            .filter(|arranged| arranged.width <= self.room)
    }

    fn arrange(&self, mut marks: Vec<Mark>, straight: bool) -> Arrangement {
        let block = |mark: &Mark| {
            let (layers, anchors) = match mark.form {
                Form::Node(_) => (1, straight),
                Form::Fold { layers, .. } => (layers, false),
            };
            Block { parent: mark.parent, width: mark.width, layers, anchors }
        };
        let (centres, width) = tidy(&marks.iter().map(block).collect::<Vec<_>>());
        marks.iter_mut().zip(centres).for_each(|(mark, x)| mark.x = x);
        Arrangement { marks, width }
    }

    /// The folded node highest up that has not been `tried`.
    fn next_to_open(&self, arranged: &Arrangement, tried: &BTreeSet<usize>) -> Option<usize> {
        let folds = arranged.marks.iter().filter(|mark| matches!(mark.form, Form::Fold { .. }));
        let folded = folds
            .map(|mark| self.view.nodes[mark.node].parent)
            .filter(|node| !tried.contains(node));
        folded.min_by_key(|&node| self.view.nodes[node].layer)
    }

    /// The marks, not yet placed. It gives up as soon as one layer alone is too wide, so its time
    /// depends on the room and not on the size of the search.
    fn marks(&self, detail: &Detail) -> Option<Vec<Mark>> {
        let mut marks = vec![self.mark(0, 0, Form::Node(Size::Large))];
        let mut used = vec![0.0; self.view.layers + 1];
        let mut next = 0;
        while let Some(Mark { node, form, .. }) = marks.get(next) {
            let below = if matches!(form, Form::Node(_)) {
                self.forms_below(*node, detail)
            } else {
                Vec::new()
            };
            for (node, form) in below {
                let (mark, used) =
                    (self.mark(node, next, form), &mut used[self.view.nodes[node].layer]);
                *used += mark.width;
                if matches!(mark.form, Form::Fold { .. }) && !detail.spine_only {
                    // The wedge widens from just under its node, where neighbours must keep clear too.
                    marks[next].width = marks[next].width.max(mark.width);
                }
                (*used <= self.room || detail.spine_only).then(|| marks.push(mark))?;
            }
            next += 1;
        }
        Some(marks)
    }

    fn forms_below(&self, index: usize, detail: &Detail) -> Vec<(usize, Form)> {
        let (view, node) = (self.view, &self.view.nodes[index]);
        let fold = |nodes: Range<usize>, layers| {
            (!nodes.is_empty()).then_some((nodes.start, Form::Fold { nodes, layers }))
        };
        let on_spine = view.is_on_spine(index);
        if detail.spine_only {
            let Some(&next) = view.spine.get(node.layer + 1) else {
                return Vec::from_iter(fold(index + 1..node.end, 1));
            };
            let forms = [
                fold(index + 1..next, 1),
                Some((next, Form::Node(Size::Large))),
                fold(view.nodes[next].end..node.end, 1),
            ];
            return forms.into_iter().flatten().collect();
        }
        // Dead branches tell less than those with solutions, so they fold sooner.
        let weight = if node.role == Role::Solution { 2 * node.leaves } else { node.leaves };
        let folds = !on_spine
            && node.leaves >= LEAST_FOLDED
            && weight <= 2 * detail.fold
            && !detail.opened.contains(&index);
        if folds {
            return Vec::from_iter(fold(index + 1..node.end, node.deepest - node.layer));
        }
        let size = |child: usize| match detail.layers[node.layer + 1] {
            _ if view.is_on_spine(child) => Size::Large,
            size if on_spine => size.max(detail.near),
            size => size,
        };
        view.children(index).map(|child| (child, Form::Node(size(child)))).collect()
    }

    fn mark(&self, node: usize, parent: usize, form: Form) -> Mark {
        let width = match &form {
            Form::Node(Size::Large) => {
                let shown = &self.view.nodes[node];
                let printed =
                    (self.options.show == Show::All).then(|| prose::printed(self.search, shown));
                glyph::large_width(
                    &prose::label(self.search, shown, self.options.label_kind()),
                    printed.as_deref(),
                )
            }
            Form::Node(Size::Small) => glyph::SMALL_WIDTH,
            Form::Node(Size::Dot) => glyph::DOT_WIDTH,
            Form::Fold { nodes, .. } => glyph::fold_width(self.view.tally(nodes.clone(), NEVER)),
        };
        Mark { node, parent, form, width, x: 0.0 }
    }
}

//! Chooses how much of a tree to draw, so that it fits its width.
//!
//! Each of these is tried only if those before it fail, and is then undone wherever there is room:
//!
//! 1. Smaller discs and no room kept for words.
//! 2. Repeated branches drawn once.
//! 3. Dots in place of discs.
//! 4. Small branches folded.
//! 5. All but the main path folded.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::layout::{self, LayoutNode, TreeLayout};
use super::options::{Repeats, Show};
use super::shapes::BranchShapes;
use super::sizes::{SymbolForm, SymbolSizes};
use super::symbols::{self, Detail, LEAST_FOLDED, Symbol};
use super::view::{Role, TreeView};

/// How many times wider than its room a tidy layout may be. Squeezing it by the first is hardly seen.
/// The last slants its edges, which is still better than to lose labels.
const SLIGHT_SQUEEZE: f32 = 1.12;
const FAIR_SQUEEZE: f32 = 1.35;
const HARD_SQUEEZE: f32 = 1.7;
/// A narrow tree is spread by up to this much, and one that lies sideways by twice that.
const MOST_SPREAD: f32 = 1.6;
/// Bounds the time spent restoring detail once a layout fits: the symbols laid out in all attempts.
const TRIAL_SYMBOLS: usize = 40_000;

/// The symbols, and their centres from the left of the room.
pub(super) struct Arrangement {
    pub sizes: SymbolSizes,
    pub symbols: Vec<Symbol>,
    pub centres: Vec<f32>,
}

/// A level of detail that fits, once it is squeezed.
struct FittingLayout {
    detail: Detail,
    symbols: Vec<Symbol>,
    layout: TreeLayout,
}

struct Fitter<'a> {
    view: &'a TreeView<'a>,
    shapes: Option<BranchShapes>,
    room: f32,
    symbols_tried: Cell<usize>,
}

/// The most detailed arrangement that is no wider than `room`. It has `compact` sizes if they are given,
/// and else one of `choices`. The `margins` are kept beside their nodes if that loses no label.
pub(super) fn fit(
    view: &TreeView,
    room: f32,
    choices: [SymbolSizes; 3],
    compact: Option<SymbolSizes>,
    margins: &[(usize, f32)],
) -> Arrangement {
    let mut fitter = Fitter { view, shapes: None, room, symbols_tried: Cell::new(0) };
    let trial = match compact {
        Some(sizes) => fitter.shrunk(sizes),
        None => fitter.most_detailed(choices, margins),
    };
    fitter.arrange(trial)
}

impl Fitter<'_> {
    fn most_detailed(
        &mut self,
        choices: [SymbolSizes; 3],
        margins: &[(usize, f32)],
    ) -> FittingLayout {
        let (view, [roomy, tight, terse]) = (self.view, choices);
        let full = |sizes: SymbolSizes| {
            let margins = if sizes.has_words { margins.into() } else { Vec::new() };
            Detail { margins, ..Detail::full(view, sizes) }
        };
        let whole = self.trial(full(roomy), 1.0);
        if let Some(whole) = whole.or_else(|| self.trial(full(tight), SLIGHT_SQUEEZE)) {
            return whole;
        }
        if let Some(whole) = self.trial(full(terse), SLIGHT_SQUEEZE) {
            // Words widen only a few layers, so squeezing them in does little harm.
            return self.trial(full(tight), HARD_SQUEEZE).unwrap_or(whole);
        }
        if view.options.repeats == Repeats::Once {
            self.shapes = Some(BranchShapes::new(view));
        }
        let labelled = self.trial(full(tight), HARD_SQUEEZE);
        let labelled = labelled.or_else(|| self.trial(full(terse), HARD_SQUEEZE));
        let mut best = labelled.unwrap_or_else(|| self.abridged(terse));
        self.copy_repeats(&mut best);
        best
    }

    /// Dots keep the shape of a tree, so they are tried first. But a tree that must be folded anyway is
    /// easier to read with labels, unless its size is what the user asked to see.
    fn abridged(&self, sizes: SymbolSizes) -> FittingLayout {
        let wants_size = self.shapes.is_none() || self.view.options.show == Show::All;
        if !wants_size
            && self.trial(Detail::dots(self.view, sizes), SLIGHT_SQUEEZE).is_none()
            && let Some(labelled) = self.folded(Detail::full(self.view, sizes))
        {
            return labelled;
        }
        self.shrunk(sizes)
    }

    /// Dots, and then labels in each layer that has room for them.
    fn shrunk(&self, sizes: SymbolSizes) -> FittingLayout {
        let dots = Detail::dots(self.view, sizes);
        let Some(mut best) = self.folded(dots.clone()) else { return self.main_path_only(dots) };
        if sizes.is_compact && !sizes.is_sideways {
            return best;
        }
        // Rejected digits are the last to get their labels back.
        let has_rejected = self.view.options.show == Show::All;
        let steps: &[_] = if has_rejected { &[Some(Role::Rejected), None] } else { &[None] };
        for &dots_from in steps {
            for layer in 1..=self.view.layers {
                self.improve(&mut best, FAIR_SQUEEZE, |it| it.dots_from[layer] = dots_from);
            }
        }
        best
    }

    /// The fewest folds that make it fit, if any do.
    fn folded(&self, mut detail: Detail) -> Option<FittingLayout> {
        loop {
            if let Some(mut best) = self.trial(detail.clone(), SLIGHT_SQUEEZE) {
                self.open_folds(&mut best);
                return Some(best);
            }
            if detail.folded_leaves >= self.view.nodes[0].leaves {
                return None;
            }
            detail.folded_leaves = (detail.folded_leaves * 3 / 2).max(LEAST_FOLDED);
        }
    }

    fn main_path_only(&self, detail: Detail) -> FittingLayout {
        let detail = Detail { main_path_only: true, ..detail };
        let symbols =
            symbols::symbols(self.view, None, &detail, f32::INFINITY).expect("there is room");
        let layout = layout::tidy(&self.layout_nodes(&symbols, &detail));
        FittingLayout { detail, symbols, layout }
    }

    /// Opens each fold that there is room for, from the top.
    fn open_folds(&self, best: &mut FittingLayout) {
        let mut tried = BTreeSet::new();
        while self.symbols_tried.get() < TRIAL_SYMBOLS / 2 {
            let folds =
                best.symbols.iter().filter(|symbol| matches!(symbol.form, SymbolForm::Fold(_)));
            let folded = folds.map(|fold| &best.symbols[fold.parent]);
            let next =
                folded.filter(|symbol| !tried.contains(&symbol.node)).min_by_key(|it| it.layer);
            let Some(&Symbol { node, .. }) = next else { return };
            tried.insert(node);
            self.improve(best, SLIGHT_SQUEEZE, |detail| {
                detail.opened.insert(node);
            });
        }
    }

    /// Draws each repeated branch in full again if there is room, from the smallest. One that holds
    /// references of its own stays as it is, since copying it would make more tags and not fewer.
    fn copy_repeats(&self, best: &mut FittingLayout) {
        let Some(shapes) = &self.shapes else { return };
        let references = |trial: &FittingLayout| {
            trial.symbols.iter().filter_map(|symbol| symbol.repeats).count()
        };
        let squeeze = (best.layout.width / self.room).max(1.0) * SLIGHT_SQUEEZE;
        let mut tried = BTreeSet::new();
        while self.symbols_tried.get() < 2 * TRIAL_SYMBOLS {
            let named = best.symbols.iter().filter(|symbol| symbol.is_named);
            let untried =
                named.map(|symbol| shapes.of(symbol.node)).filter(|it| !tried.contains(it));
            let Some(shape) = untried.min_by_key(|&shape| shapes.sizes[shape]) else { return };
            tried.insert(shape);
            let mut detail = best.detail.clone();
            detail.copied.insert(shape);
            if let Some(trial) = self.trial(detail, squeeze)
                && references(&trial) < references(best)
            {
                *best = trial;
            }
        }
    }

    /// Keeps a change of detail if the result fits.
    fn improve(&self, best: &mut FittingLayout, squeeze: f32, change: impl Fn(&mut Detail)) {
        if self.symbols_tried.get() >= TRIAL_SYMBOLS {
            return;
        }
        let mut detail = best.detail.clone();
        change(&mut detail);
        if let Some(trial) = self.trial(detail, squeeze) {
            *best = trial;
        }
    }

    fn trial(&self, detail: Detail, squeeze: f32) -> Option<FittingLayout> {
        let symbols = symbols::symbols(self.view, self.shapes.as_ref(), &detail, self.room);
        // A trial that overflows has laid out a symbol for about every point of its room.
        let work = symbols.as_ref().map_or(self.room as usize, Vec::len);
        self.symbols_tried.set(self.symbols_tried.get() + work);
        let symbols = symbols?;
        let nodes = self.layout_nodes(&symbols, &detail);
        if detail.sizes.is_sideways && layout::around_trunk(&nodes).width() > self.room {
            return None;
        }
        let layout = layout::tidy(&nodes);
        (layout.width <= self.room * squeeze).then_some(FittingLayout { detail, symbols, layout })
    }

    /// The answer's path is a straight trunk, unless that would give it away before it is found.
    fn layout_nodes(&self, symbols: &[Symbol], detail: &Detail) -> Vec<LayoutNode> {
        let view = self.view;
        let has_trunk = detail.main_path_only
            || (view.shows_answer() && !view.is_film && !view.options.is_teaching());
        let node = |&Symbol { node, parent, layer, extent, .. }: &Symbol| {
            let is_trunk = has_trunk && view.nodes[node].on_main_path;
            LayoutNode { parent, layer, extent, is_trunk }
        };
        symbols.iter().map(node).collect()
    }

    /// Squeezes or spreads a trial to suit the room, and centres it there.
    fn arrange(&self, FittingLayout { detail, symbols, mut layout }: FittingLayout) -> Arrangement {
        if layout.width > self.room {
            layout::squeeze(&self.layout_nodes(&symbols, &detail), &mut layout, self.room);
        }
        let most_spread = if detail.sizes.is_sideways { 2.0 * MOST_SPREAD } else { MOST_SPREAD };
        let spread = (self.room / layout.width).min(most_spread);
        let place = |centre: &f32| self.room / 2.0 + (centre - layout.width / 2.0) * spread;
        let centres = layout.centres.iter().map(place).collect();
        Arrangement { sizes: detail.sizes, symbols, centres }
    }
}

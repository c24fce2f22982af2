//! Chooses how much of a tree to draw, so that it fits its width.
//!
//! Each of these is tried only if those before it fail, and is then undone wherever there is room:
//!
//! 1. Smaller discs and fewer words.
//! 2. Repeated branches drawn once.
//! 3. Dots in place of discs.
//! 4. Small branches folded.
//! 5. All but the spine folded.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::glyph::Metrics;
use super::layout::{self, Block, Layout};
use super::marks::{self, Detail, Form, LEAST_FOLDED, Mark};
use super::repeats::Shapes;
use super::view::{Role, View};
use super::{Repeats, Show};

/// How many times wider than its room a tidy layout may be. Squeezing it by the first is hardly seen.
/// The last slants its edges, which is still better than to lose labels.
const SLIGHT_SQUEEZE: f32 = 1.12;
const FAIR_SQUEEZE: f32 = 1.35;
const HARD_SQUEEZE: f32 = 1.7;
/// A narrow tree is spread by up to this much, for air.
const MOST_SPREAD: f32 = 1.6;
/// How many marks may be laid out in trials that only win back detail.
const TRIAL_MARKS: usize = 40_000;

/// The marks, and their centres from the left of the room.
pub(super) struct Arrangement {
    pub metrics: Metrics,
    pub marks: Vec<Mark>,
    pub centres: Vec<f32>,
}

/// A level of detail that fits, once it is squeezed.
struct Trial {
    detail: Detail,
    marks: Vec<Mark>,
    layout: Layout,
}

struct Fitter<'a> {
    view: &'a View<'a>,
    shapes: Option<Shapes>,
    room: f32,
    marks_tried: Cell<usize>,
}

/// The richest arrangement that is no wider than `room`, and no taller than `height` if it can be.
pub(super) fn fit(view: &View, room: f32, height: Option<f32>) -> Arrangement {
    let mut fitter = Fitter { view, shapes: None, room, marks_tried: Cell::new(0) };
    let two_lines = view.options.show == Show::All;
    let [roomy, tight, terse] = Metrics::choices(two_lines);
    let pitch = height.map(|height| height / (view.layers + 1) as f32);
    let trial = match pitch {
        Some(pitch) if pitch < tight.least_pitch() => fitter.shrunk(Metrics::silhouette(pitch)),
        _ => fitter.richest(roomy, tight, terse),
    };
    fitter.arrange(trial)
}

impl Fitter<'_> {
    fn richest(&mut self, roomy: Metrics, tight: Metrics, terse: Metrics) -> Trial {
        let view = self.view;
        let full = |metrics| Detail::full(view, metrics);
        let whole = self.trial(full(roomy), 1.0);
        if let Some(whole) = whole.or_else(|| self.trial(full(tight), SLIGHT_SQUEEZE)) {
            return whole;
        }
        if let Some(whole) = self.trial(full(terse), SLIGHT_SQUEEZE) {
            // Words widen only a few layers, so squeezing them in does little harm.
            return self.trial(full(tight), HARD_SQUEEZE).unwrap_or(whole);
        }
        if view.options.repeats == Repeats::Once {
            self.shapes = Some(Shapes::new(view));
        }
        let labelled = self.trial(full(tight), HARD_SQUEEZE);
        let labelled = labelled.or_else(|| self.trial(full(terse), HARD_SQUEEZE));
        let mut best = labelled.unwrap_or_else(|| self.abridged(terse));
        self.copy_repeats(&mut best);
        best
    }

    /// Dots keep the shape of a tree, so they are tried first. But a tree that must be folded anyway is
    /// easier to read with labels, unless its size is what the user asked to see.
    fn abridged(&self, metrics: Metrics) -> Trial {
        let wants_size = self.shapes.is_none() || self.view.options.show == Show::All;
        if !wants_size
            && self.trial(Detail::dots(self.view, metrics), SLIGHT_SQUEEZE).is_none()
            && let Some(labelled) = self.folded(Detail::full(self.view, metrics))
        {
            return labelled;
        }
        self.shrunk(metrics)
    }

    /// Dots, and then labels in each layer that has room for them.
    fn shrunk(&self, metrics: Metrics) -> Trial {
        let dots = Detail::dots(self.view, metrics);
        let Some(mut best) = self.folded(dots.clone()) else { return self.spine_only(dots) };
        if metrics.is_silhouette {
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
    fn folded(&self, mut detail: Detail) -> Option<Trial> {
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

    fn spine_only(&self, detail: Detail) -> Trial {
        let detail = Detail { spine_only: true, ..detail };
        let marks = marks::marks(self.view, None, &detail, f32::INFINITY).expect("there is room");
        let layout = layout::tidy(&self.blocks(&marks, &detail));
        Trial { detail, marks, layout }
    }

    /// Opens each fold that there is room for, from the top.
    fn open_folds(&self, best: &mut Trial) {
        let mut tried = BTreeSet::new();
        while self.marks_tried.get() < TRIAL_MARKS / 2 {
            let folds = best.marks.iter().filter(|mark| matches!(mark.form, Form::Fold(_)));
            let folded = folds.map(|fold| &best.marks[fold.parent]);
            let next = folded.filter(|mark| !tried.contains(&mark.node)).min_by_key(|it| it.layer);
            let Some(&Mark { node, .. }) = next else { return };
            tried.insert(node);
            self.improve(best, SLIGHT_SQUEEZE, |detail| {
                detail.opened.insert(node);
            });
        }
    }

    /// Draws each repeated branch in full again if there is room, from the smallest. One that holds
    /// references of its own stays as it is, since copying it would make more tags and not fewer.
    fn copy_repeats(&self, best: &mut Trial) {
        let Some(shapes) = &self.shapes else { return };
        let references = |trial: &Trial| trial.marks.iter().filter_map(|mark| mark.repeats).count();
        let squeeze = (best.layout.width / self.room).max(1.0) * SLIGHT_SQUEEZE;
        let mut tried = BTreeSet::new();
        while self.marks_tried.get() < 2 * TRIAL_MARKS {
            let named = best.marks.iter().filter(|mark| mark.is_named);
            let untried = named.map(|mark| shapes.of(mark.node)).filter(|it| !tried.contains(it));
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
    fn improve(&self, best: &mut Trial, squeeze: f32, change: impl Fn(&mut Detail)) {
        if self.marks_tried.get() >= TRIAL_MARKS {
            return;
        }
        let mut detail = best.detail.clone();
        change(&mut detail);
        if let Some(trial) = self.trial(detail, squeeze) {
            *best = trial;
        }
    }

    fn trial(&self, detail: Detail, squeeze: f32) -> Option<Trial> {
        let marks = marks::marks(self.view, self.shapes.as_ref(), &detail, self.room);
        // A trial that overflows has laid out a mark for about every point of its room.
        let work = marks.as_ref().map_or(self.room as usize, Vec::len);
        self.marks_tried.set(self.marks_tried.get() + work);
        let marks = marks?;
        let layout = layout::tidy(&self.blocks(&marks, &detail));
        (layout.width <= self.room * squeeze).then_some(Trial { detail, marks, layout })
    }

    /// The answer's path is a straight trunk, unless that would give it away before it is found.
    fn blocks(&self, marks: &[Mark], detail: &Detail) -> Vec<Block> {
        let view = self.view;
        let has_trunk =
            detail.spine_only || view.shows_answer() && !view.moves && !view.options.is_teaching();
        let on_spine = |mark: &Mark| self.view.nodes[mark.node].on_spine;
        marks.iter().map(|mark| mark.block(has_trunk && on_spine(mark))).collect()
    }

    /// Squeezes or spreads a trial to suit the room, and centres it there.
    fn arrange(&self, Trial { detail, marks, mut layout }: Trial) -> Arrangement {
        if layout.width > self.room {
            layout::squeeze(&self.blocks(&marks, &detail), &mut layout, self.room);
        }
        let spread = (self.room / layout.width).min(MOST_SPREAD);
        let place = |centre: &f32| self.room / 2.0 + (centre - layout.width / 2.0) * spread;
        let centres = layout.centres.iter().map(place).collect();
        Arrangement { metrics: detail.metrics, marks, centres }
    }
}

//! Places labels above the bars: the marks that `--mark` adds, and the *finding*, which states the cavern's fate.
//!
//! Each label stands on a vertical leader line. Labels are placed one at a time, each between the lines of
//! those not yet placed, and above any label that it would overlap. This keeps lines from crossing labels.

use std::ops::Range;

use tiny_skia::Rect;

use super::Bars;
use crate::Refusal;
use crate::color::Rgb;
use crate::look::{Inks, ResolvedLook};
use crate::page::sizes::SMALL;
use crate::page::{Callout, Mark};
use crate::scene::{Item, Line, centre_of};

/// In points: the gap under a label, the gap beside it, and the narrowest space that can hold one.
const GAP_BELOW: f32 = 7.0;
const GAP_BESIDE: f32 = 5.0;
const MIN_WIDTH: f32 = 64.0;

/// The generation in which the synchronisation or the cycle begins, and its label.
pub type Finding = (u64, String);

pub struct Callouts {
    pub items: Vec<Item>,
    /// The y of the top of the highest label. With no labels, it is the top of the bars and their values.
    pub top: f32,
    /// The error for the first mark that could not be placed.
    pub refusal: Option<Refusal>,
}

impl Bars {
    /// Lays out the labels between the top of `within` and the top of the bars. `outside` is the
    /// reason to give for a mark whose generation is not on the chart.
    pub fn callouts(
        &self,
        marks: &[Mark],
        finding: Option<&Finding>,
        look: &ResolvedLook,
        within: Rect,
        outside: &str,
    ) -> Callouts {
        let lift = if self.counts(look).is_empty() { 0.0 } else { SMALL + 5.0 };
        let floor = self.area.top() - lift;
        let mut callouts = Callouts { items: Vec::new(), top: floor, refusal: None };
        let mut waiting = Vec::new();
        for mark in marks {
            let (generation, words) = (mark.number(), &mark.text);
            match self.middle(generation) {
                Some(x) => waiting.push(Label { x, generation, words, mark: Some(mark), look }),
                None => _ = callouts.refusal.get_or_insert(mark.refusal(outside)),
            }
        }
        if let Some(&(generation, ref words)) = finding
            && let Some(x) = self.middle(generation)
        {
            waiting.push(Label { x, generation, words, mark: None, look });
        }
        waiting.sort_by_key(|label| label.generation);

        let mut placed: Vec<Rect> = Vec::new();
        while !waiting.is_empty() {
            let (index, space) = next_label(&waiting, within, floor, &placed);
            let label = waiting.remove(index);
            let (bounds, width) =
                (label.lowest_box(&space, floor, &placed), space.end - space.start);
            if let Some(mark) = label.mark
                && (width < MIN_WIDTH || bounds.top() < within.top())
            {
                callouts.refusal.get_or_insert(mark.refusal("the chart has no room left for it"));
                continue;
            }
            let callout = label.wrapped(width);
            let line = [(label.x, bounds.bottom()), (label.x, floor)];
            callouts.items.extend(callout.items(centre_of(bounds), centre_of(bounds)));
            callouts.items.extend(self.highlight(label.generation, lift, callout.ink, &look.inks));
            callouts.items.push(Item::polyline(&line, Line::leader(1.25), callout.ink));
            callouts.top = callouts.top.min(bounds.top());
            placed.push(bounds);
        }
        callouts
    }

    /// Highlights a generation with a dot on its bar and a pale band above the dot, both raised by `lift`.
    pub fn highlight(&self, generation: u64, lift: f32, ink: Rgb, inks: &Inks) -> Vec<Item> {
        let Some((x, y)) = self.top(generation) else { return Vec::new() };
        let y = if lift > 0.0 { y.min(self.area.bottom() - super::LOWEST_COUNT) } else { y };
        let (top, y) = (self.area.top() - lift, y - lift);
        let (band, pale) = ((3.0, (y - top).max(0.5)), inks.tint(ink));
        let dot = Item::rounded((x, y), (5.0, 5.0), 2.5, ink);
        vec![Item::rounded((x, top.midpoint(y)), band, 0.0, pale), dot]
    }
}

struct Label<'a> {
    x: f32,
    generation: u64,
    words: &'a str,
    /// `None` for the finding.
    mark: Option<&'a Mark>,
    look: &'a ResolvedLook,
}

impl Label<'_> {
    fn wrapped(&self, width: f32) -> Callout<'_> {
        match self.mark {
            Some(mark) => Callout::new(mark, self.look, width.max(MIN_WIDTH)),
            None => Callout::unboxed(self.words, self.look, width.max(MIN_WIDTH)),
        }
    }

    /// The label's box within `space`, above the `floor` and the `placed` boxes. The box is centred on its
    /// leader line, unless it can sit lower by moving to one side.
    fn lowest_box(&self, space: &Range<f32>, floor: f32, placed: &[Rect]) -> Rect {
        let Callout { width, height, .. } = self.wrapped(space.end - space.start);
        let boxes = [width / 2.0, GAP_BESIDE, width - GAP_BESIDE].map(|offset| {
            let left = (self.x - offset).min(space.end - width).max(space.start);
            let is_under = |other: &&Rect| {
                other.left() < left + width + GAP_BESIDE && left < other.right() + GAP_BESIDE
            };
            let base = placed.iter().filter(is_under).map(Rect::top).fold(floor, f32::min);
            Rect::from_xywh(left, base - GAP_BELOW - height, width, height)
                .expect("a label has a size")
        });
        boxes.into_iter().min_by(|a, b| b.top().total_cmp(&a.top())).expect("there are three")
    }
}

/// The label to place next, and the space between its neighbours' lines. This is the label that can sit
/// lowest among those that need no extra wrapping. If all need it, this is the label with the most space.
fn next_label(waiting: &[Label], within: Rect, floor: f32, placed: &[Rect]) -> (usize, Range<f32>) {
    let candidates = waiting.iter().enumerate().map(|(index, label)| {
        let left = if index == 0 { within.left() } else { waiting[index - 1].x + GAP_BESIDE };
        let right = waiting.get(index + 1).map_or(within.right(), |next| next.x - GAP_BESIDE);
        let space = left.min(label.x)..right.max(label.x);
        let width = space.end - space.start;
        let fits = label.wrapped(within.width()).width.max(MIN_WIDTH) <= width;
        let score = if fits { label.lowest_box(&space, floor, placed).top() } else { width };
        ((fits, score.round() as i32), index, space)
    });
    let (_, index, space) = candidates.max_by_key(|(rank, ..)| *rank).expect("a label is waiting");
    (index, space)
}

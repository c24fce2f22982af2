//! Places the labels of single generations above the bars: the writer's marks, and the finding.
//!
//! Each label stands on a vertical line. A label is placed only between the lines of the labels that
//! are still waiting, and above any label that it would overlap. So no line crosses a label.

use std::ops::Range;

use tiny_skia::Rect;

use super::Bars;
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::{LABEL, SMALL};
use crate::page::{Callout, Mark};
use crate::scene::{Item, Line};
use crate::text::wrap;

/// In points: the gap under a label, the gap beside it, and the narrowest space that can hold one.
const GAP_BELOW: f32 = 7.0;
const GAP_BESIDE: f32 = 5.0;
const MIN_WIDTH: f32 = 64.0;
const LINE_HEIGHT: f32 = 16.0;

/// The generation in which the synchronisation or the cycle begins, and its label.
pub type Finding<'a> = Option<(u64, &'a str)>;

pub struct Callouts<'a> {
    pub items: Vec<Item>,
    /// The y of the top of the highest label, or of the bars' counts if there is no label.
    pub top: f32,
    pub unplaced: Vec<(&'a Mark, Unplaced)>,
}

pub enum Unplaced {
    /// Its generation is not on the chart.
    Outside,
    NoRoom,
}

impl Bars {
    /// Lays out the labels between the top of `within` and the top of the bars.
    pub fn callouts<'a>(
        &self,
        marks: &'a [Mark],
        finding: Finding,
        look: &ResolvedLook,
        within: Rect,
    ) -> Callouts<'a> {
        let lift = if self.counts(look, SMALL).is_empty() { 0.0 } else { SMALL + 5.0 };
        let floor = self.area.top() - lift;
        let mut callouts = Callouts { items: Vec::new(), top: floor, unplaced: Vec::new() };
        let mut waiting = Vec::new();
        for mark in marks {
            match self.middle(mark.number()) {
                Some(x) => {
                    waiting.push(Label { x, generation: mark.number(), words: Words::Mark(mark) })
                }
                None => callouts.unplaced.push((mark, Unplaced::Outside)),
            }
        }
        if let Some((generation, words)) = finding
            && let Some(x) = self.middle(generation)
        {
            waiting.push(Label { x, generation, words: Words::Finding(words) });
        }
        waiting.sort_by_key(|label| label.generation);

        let mut placed: Vec<Rect> = Vec::new();
        while !waiting.is_empty() {
            let (index, space) = next_label(&waiting, look, within, floor, &placed);
            let label = waiting.remove(index);
            let bounds = label.lowest_box(look, &space, floor, &placed);
            let centre =
                (bounds.left().midpoint(bounds.right()), bounds.top().midpoint(bounds.bottom()));
            let width = space.end - space.start;
            let ink = match label.words {
                Words::Mark(mark) if width < MIN_WIDTH || bounds.top() < within.top() => {
                    callouts.unplaced.push((mark, Unplaced::NoRoom));
                    continue;
                }
                Words::Mark(mark) => {
                    callouts.items.extend(Callout::new(mark, look, width).items(centre, centre));
                    look.inks.active
                }
                Words::Finding(words) => {
                    let font = look.sans_bold(LABEL);
                    for (row, line) in wrap(words, font, width.max(MIN_WIDTH)).iter().enumerate() {
                        let y = bounds.top() + (row as f32 + 0.5) * LINE_HEIGHT;
                        callouts.items.push(Item::label(
                            line,
                            font,
                            (centre.0, y),
                            look.inks.accent,
                        ));
                    }
                    look.inks.accent
                }
            };
            let line = [(label.x, bounds.bottom()), (label.x, floor)];
            callouts.items.extend(self.highlight(label.generation, lift, ink, look));
            callouts.items.push(Item::polyline(&line, Line::leader(1.25), ink));
            callouts.top = callouts.top.min(bounds.top());
            placed.push(bounds);
        }
        callouts
    }

    /// Picks out a generation with a pale band down to its bar, and a dot there. Both move up by `lift`.
    pub fn highlight(
        &self,
        generation: u64,
        lift: f32,
        ink: Rgb,
        look: &ResolvedLook,
    ) -> Vec<Item> {
        let Some((x, y)) = self.top(generation) else { return Vec::new() };
        let (top, y) = (self.area.top() - lift, y - lift);
        vec![
            Item::rounded(
                (x, top.midpoint(y)),
                (3.0, (y - top).max(0.5)),
                0.0,
                look.inks.tint(ink),
            ),
            Item::rounded((x, y), (5.0, 5.0), 2.5, ink),
        ]
    }
}

struct Label<'a, 'b> {
    x: f32,
    generation: u64,
    words: Words<'a, 'b>,
}

enum Words<'a, 'b> {
    Mark(&'a Mark),
    Finding(&'b str),
}

impl Label<'_, '_> {
    /// Its width and height when wrapped to `width`.
    fn size(&self, look: &ResolvedLook, width: f32) -> (f32, f32) {
        let (font, width) = (look.sans_bold(LABEL), width.max(MIN_WIDTH));
        match self.words {
            Words::Mark(mark) => {
                let callout = Callout::new(mark, look, width);
                (callout.width, callout.height)
            }
            Words::Finding(words) => {
                let lines = wrap(words, font, width);
                let widest = lines.iter().map(|line| font.width(line)).fold(0.0, f32::max);
                (widest, lines.len() as f32 * LINE_HEIGHT)
            }
        }
    }

    /// Its box within `space`, above the `floor` and the `placed` boxes. It is centred on its line,
    /// unless it can sit lower by moving to one side.
    fn lowest_box(
        &self,
        look: &ResolvedLook,
        space: &Range<f32>,
        floor: f32,
        placed: &[Rect],
    ) -> Rect {
        let (width, height) = self.size(look, space.end - space.start);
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

/// The label to place next, and the space between its neighbours' lines. Of those that fit their
/// space without extra wrapping, it is the one that can sit lowest. If none fits, it has the most space.
fn next_label(
    waiting: &[Label],
    look: &ResolvedLook,
    within: Rect,
    floor: f32,
    placed: &[Rect],
) -> (usize, Range<f32>) {
    let candidates = waiting.iter().enumerate().map(|(index, label)| {
        let left = if index == 0 { within.left() } else { waiting[index - 1].x + GAP_BESIDE };
        let right = waiting.get(index + 1).map_or(within.right(), |next| next.x - GAP_BESIDE);
        let space = left.min(label.x)..right.max(label.x);
        let width = space.end - space.start;
        let fits = label.size(look, within.width()).0.max(MIN_WIDTH) <= width;
        let score = if fits { label.lowest_box(look, &space, floor, placed).top() } else { width };
        ((fits, score.round() as i32), index, space)
    });
    let (_, index, space) = candidates.max_by_key(|(rank, ..)| *rank).expect("a label is waiting");
    (index, space)
}

//! Places the labels of single generations above the bars: the writer's marks, and the finding.
//!
//! Each label stands on a vertical line. A label is placed only between the lines of the labels that
//! are still waiting, and above any label that it would overlap. So no line crosses a label.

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
        // The x, generation and mark of each label, from left to right. The finding has no mark.
        let mut waiting = Vec::new();
        let labels = marks.iter().map(|mark| (mark.number(), Some(mark)));
        for (generation, mark) in labels.chain(finding.map(|(generation, _)| (generation, None))) {
            match self.middle(generation) {
                Some(x) => waiting.push((x, generation, mark)),
                None => callouts.unplaced.extend(mark.map(|mark| (mark, Unplaced::Outside))),
            }
        }
        waiting.sort_by_key(|&(_, generation, _)| generation);

        let mut placed: Vec<Rect> = Vec::new();
        while !waiting.is_empty() {
            let lines = Vec::from_iter(waiting.iter().map(|&(x, ..)| x));
            let (index, left, right) = widest_space(&lines, within);
            let (x, generation, mark) = waiting.remove(index);
            let space = (right - left).max(MIN_WIDTH);
            let (font, ink) = (look.sans_bold(LABEL), look.inks.accent);
            let callout = mark.map(|mark| Callout::new(mark, look, space));
            let words = wrap(finding.map_or("", |(_, words)| words), font, space);
            let (width, height) = match &callout {
                Some(callout) => (callout.width, callout.height),
                None => (
                    words.iter().map(|line| font.width(line)).fold(0.0, f32::max),
                    words.len() as f32 * LINE_HEIGHT,
                ),
            };
            // Centre the label on its line, unless it can sit lower by moving to one side.
            let starts = [x - width / 2.0, x - GAP_BESIDE, x + GAP_BESIDE - width];
            let bounds = (starts.into_iter())
                .map(|start| {
                    stacked(start.min(right - width).max(left), width, height, floor, &placed)
                })
                .min_by(|one, other| other.top().total_cmp(&one.top()))
                .expect("there are three positions");
            if let Some(mark) = mark
                && (right - left < MIN_WIDTH || bounds.top() < within.top())
            {
                callouts.unplaced.push((mark, Unplaced::NoRoom));
                continue;
            }

            let ink = if mark.is_some() { look.inks.active } else { ink };
            let line = [(x, bounds.bottom()), (x, floor)];
            callouts.items.extend(self.highlight(generation, lift, ink, look));
            callouts.items.push(Item::polyline(&line, Line::leader(1.25), ink));
            let centre = (bounds.left() + width / 2.0, bounds.top() + height / 2.0);
            if let Some(callout) = callout {
                callouts.items.extend(callout.items(centre, centre));
                placed.push(callout.bounds(centre));
            } else {
                placed.push(bounds);
                for (row, line) in words.iter().enumerate() {
                    let y = bounds.top() + (row as f32 + 0.5) * LINE_HEIGHT;
                    callouts.items.push(Item::label(line, font, (centre.0, y), ink));
                }
            }
            callouts.top = callouts.top.min(bounds.top());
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

/// The index of the line with the most space between its neighbours, and that space's left and right.
fn widest_space(lines: &[f32], within: Rect) -> (usize, f32, f32) {
    let spaces = lines.iter().enumerate().map(|(index, &x)| {
        let left = if index == 0 { within.left() } else { lines[index - 1] + GAP_BESIDE };
        let right = lines.get(index + 1).map_or(within.right(), |next| next - GAP_BESIDE);
        (index, left.min(x), right.max(x))
    });
    spaces.max_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1))).expect("a label is waiting")
}

/// The lowest box at this horizontal position that is above the `floor` and the `placed` boxes.
fn stacked(left: f32, width: f32, height: f32, floor: f32, placed: &[Rect]) -> Rect {
    let is_under = |other: &&Rect| {
        other.left() < left + width + GAP_BESIDE && left < other.right() + GAP_BESIDE
    };
    let bottom = placed.iter().filter(is_under).map(Rect::top).fold(floor, f32::min) - GAP_BELOW;
    Rect::from_xywh(left, bottom - height, width, height).expect("a label has a size")
}

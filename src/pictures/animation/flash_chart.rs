//! The chart of flashes under the cavern, with its labels and the user's `--mark` notes. Lengths are in points.

use octoviz_sim::cavern::Simulation;
use tiny_skia::Rect;

use super::plan::{PREVIEW_WORK, Plan};
use super::words;
use crate::Refusal;
use crate::look::ResolvedLook;
use crate::page::{Room, sizes};
use crate::pictures::bars::{BarColours, Bars, Form, Stretch};
use crate::pictures::fate::turning_point;
use crate::scene::Item;

/// Fewer generations than this get no chart, unless they are a cycle or have a mark.
const FEWEST_CHARTED: u64 = 8;
/// The usual height of the bars, and their height in the card and square presets.
const BARS_HEIGHT: f32 = 50.0;
const LOW_BARS_HEIGHT: f32 = 34.0;
/// The height of the row for the chart's title, and the maximum height of the stacked marks.
const NAME_ROW: f32 = 24.0;
const MOST_LABEL_HEIGHT: f32 = 150.0;
/// A chart of up to this many generations has the number of flashes written over each bar.
const MOST_COUNTED: u64 = 24;
/// Half the width of the cursor, and its height.
const CURSOR: (f32, f32) = (4.0, 7.0);

/// The flashes of each chapter, or nothing if the plan gets no chart.
pub(super) fn count(plan: &Plan) -> Result<Vec<Stretch>, Refusal> {
    let (options, page) = (&plan.options, &plan.options.page);
    let generations: u64 = plan.chapters.iter().map(|chapter| chapter.end - chapter.start).sum();
    let is_long_enough = generations >= FEWEST_CHARTED || (plan.seamless && generations > 1);
    // A card gets a chart only if its heading states the fate, which the chart then shows.
    let is_useful = !options.shows_rule() && (!page.is_card() || plan.states_fate());
    let is_wanted = (options.caption && is_long_enough && is_useful) || !page.marks.is_empty();
    if generations.saturating_mul(plan.cells() as u64) > PREVIEW_WORK && !page.marks.is_empty() {
        let message = "marks are drawn on the chart, and this run is too long to have one";
        return Err(Refusal::limit("mark", message).advise("use fewer --generations"));
    }
    let mut stretches = Vec::new();
    if is_wanted && generations.saturating_mul(plan.cells() as u64) <= PREVIEW_WORK {
        for chapter in &plan.chapters {
            let mut simulation = Simulation::new(&chapter.first);
            // A loop's chart ends with its first generation again, to show that it repeats.
            let later = (chapter.start..chapter.end).map(|_| simulation.advance());
            let flashes = std::iter::once(chapter.first_flashes()).chain(later);
            stretches.push(Stretch::new(chapter.start, flashes));
        }
    }
    Ok(stretches)
}

pub(super) struct FlashChart {
    pub bars: Bars,
    /// The axis, the labels and the marks.
    pub fixed: Vec<Item>,
    /// From the highest label to the bottom of the axis.
    pub height: f32,
    /// The error for the first mark that could not be placed.
    pub refusal: Option<Refusal>,
    /// The first generation in the accent colour: the first full flash or the start of the cycle, if shown.
    accent_from: Option<u64>,
}

impl FlashChart {
    /// The plan's chart, if it has one. It spans the `room`, and ends at `bottom`.
    pub fn new(plan: &Plan, look: &ResolvedLook, room: Room, bottom: f32) -> Option<Self> {
        let page = &plan.options.page;
        let ceiling = plan.charted.iter().map(Stretch::most).max()?;
        let floor = bottom - Bars::FOOT;
        let bars_top = floor - if room.height.is_some() { LOW_BARS_HEIGHT } else { BARS_HEIGHT };
        let down_from = |top| Rect::from_ltrb(room.left, top, room.right(), floor);
        // With the answer hidden, draw a line, since counting the bars would reveal it.
        let form = if plan.counts_generations { Form::Bars } else { Form::Line };
        let bars = Bars::new(form, &plan.charted, down_from(bars_top)?, ceiling);

        let mut fixed = bars.axis(look, plan.counts_generations);
        if plan.frames > 1 && plan.end() - plan.start() <= MOST_COUNTED {
            fixed.extend(bars.counts(look));
        }
        let (finding, outside) = (words::turn_label(plan), words::not_shown(plan));
        let within = down_from(bars_top - MOST_LABEL_HEIGHT)?;
        let callouts = bars.callouts(&page.marks, finding.as_ref(), look, within, &outside);
        fixed.extend(callouts.items);

        // The title goes just above the bars if that space is free, and otherwise above all the labels.
        let name_over = |top: f32| {
            let at = (room.left, top - NAME_ROW + 9.0);
            Item::text(&bars.meaning(&page.unit), look.sans(sizes::SMALL), at, look.inks.muted)
        };
        let beside = name_over(bars_top).bounds.outset(6.0, 0.0)?;
        let is_free = fixed.iter().all(|item| item.bounds.intersect(&beside).is_none());
        let under_name = if is_free { bars_top } else { callouts.top + 4.0 };
        fixed.push(name_over(under_name));
        let height = (bottom - callouts.top.min(under_name - NAME_ROW)).ceil();
        let accent_from = plan.fate.as_ref().map(turning_point);
        Some(Self { bars, fixed, height, refusal: callouts.refusal, accent_from })
    }

    pub fn items(&self, colours: BarColours) -> Vec<Item> {
        self.bars.items(colours, self.accent_from)
    }

    /// A pointer under a generation.
    pub fn cursor(&self, generation: u64, look: &ResolvedLook) -> Option<Item> {
        let ((x, _), y) = (self.bars.top(generation)?, self.bars.area.bottom());
        let corners = [(x, y), (x + CURSOR.0, y + CURSOR.1), (x - CURSOR.0, y + CURSOR.1)];
        Some(Item::polygon(&corners, look.inks.text))
    }
}

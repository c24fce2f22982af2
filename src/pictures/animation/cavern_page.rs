//! The cavern on the shared page, with its status line, the rule's steps and the chart. In points.

use tiny_skia::Rect;

use super::body::Bodies;
use super::flash_chart::FlashChart;
use super::plan::{Pace, Plan, Shot};
use super::rule::RuleSteps;
use super::tones::Tones;
use super::words;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions, Room, sizes};
use crate::scene::Item;

/// A narrower page has no room for a heading of our own, or for a legend.
const NARROWEST_EXPLAINED: f32 = 320.0;
const STATUS_HEIGHT: f32 = 26.0;
const NARROWEST_STATUS: f32 = 236.0;
/// The rule's steps stand beside a cavern if its cells can then still be this large.
const SMALLEST_CELL_BESIDE: f32 = 34.0;
const STEPS_WIDTH: f32 = 238.0;
const STEPS_GAP: f32 = 22.0;

/// Limits on the size of the cavern, beyond the room that the page has.
#[derive(Clone, Copy)]
pub(super) struct CavernLimits {
    pub cell: f32,
    pub height: f32,
}

pub(super) struct CavernPage {
    /// All that never changes, but for the bars.
    pub drawn: Drawn,
    pub bodies: Bodies,
    /// The cells, with half a cell all round if they glow.
    pub cavern: Rect,
    pub cell: f32,
    pub chart: Option<FlashChart>,
    /// The status line's place, and its font size.
    status: Option<(Room, f32)>,
    steps: Option<RuleSteps>,
}

impl CavernPage {
    /// `options` may differ from the plan's in the size of the page.
    pub fn new(plan: &Plan, tones: &Tones, options: &PageOptions, limits: CavernLimits) -> Self {
        let (look, page_width) = (&tones.look, options.size().0);
        let bare = !plan.options.caption || page_width < NARROWEST_EXPLAINED;
        let options = &PageOptions { bare, ..options.clone() };
        let mut page = PageBuilder::new(look, options, CardWords::Beside);
        page.heading(&words::heading(plan));
        if options.fixed_scale().is_some() {
            page.reserve_legend(if plan.pace == Pace::Stages { 2 } else { 1 });
        }
        let room = page.room();

        let (columns, rows) = (plan.first().columns() as f32, plan.first().rows() as f32);
        // On a square, the heading and the legend state the rule, and leave the cells their room.
        let has_steps = plan.options.shows_rule() && !bare && room.height.is_none();
        let narrowed = room.width - STEPS_WIDTH - STEPS_GAP;
        let is_beside =
            has_steps && narrowed >= NARROWEST_STATUS.max(columns * SMALLEST_CELL_BESIDE);
        let width = if is_beside { narrowed } else { room.width };
        // A live figure has its status among its controls.
        let has_status = plan.options.caption && !options.is_live();
        let status_height = if has_status { STATUS_HEIGHT } else { 0.0 };
        let under = status_height + FlashChart::height(plan);

        let tallest =
            room.height.map_or(limits.height, |height| (height - under).max(height / 8.0));
        let largest = limits.cell.min(width / columns).min(tallest / rows);
        let bodies = Bodies::new(tones, &plan.options, largest);
        let margin = f32::from(bodies.glows());
        // Light may fall on the page's margins, unless words are beside it.
        let lit_width = if is_beside || options.is_card() { width } else { page_width };
        let cell = largest.min(lit_width / (columns + margin)).min(tallest / (rows + margin));
        let size = ((columns + margin) * cell, (rows + margin) * cell);
        let spare = room.height.map_or(0.0, |height| (height - size.1 - under).max(0.0));
        let (left, top) = (room.left + (width - size.0) / 2.0, (room.top + spare / 2.0).floor());
        let cavern = Rect::from_xywh(left, top, size.0, size.1).expect("a cavern has a size");

        let mut status = Room { top: cavern.bottom(), width, ..room };
        if room.height.is_some() && plan.charted.is_empty() {
            // With nothing under it to line up with, it keeps to the cells.
            status.width = width.min(NARROWEST_STATUS.max(columns * cell));
            status.left += (width - status.width) / 2.0;
        }
        let font = look.sans_bold(sizes::EMPHASIS).tabular();
        let status_size = words::fitted(font, &words::longest_status(plan), status.width).size;

        let mut y = cavern.bottom() + status_height;
        let steps = has_steps.then(|| match is_beside {
            true => RuleSteps::new(look, (room.left + width + STEPS_GAP, top), STEPS_WIDTH),
            false => RuleSteps::new(look, (room.left, y + 4.0), width),
        });
        y = steps.as_ref().map_or(y, |steps| steps.bottom.max(y)).ceil();
        let chart = FlashChart::new(plan, &mut page, Room { top: y, ..room });
        for mark in options.marks.iter().filter(|_| chart.is_none()) {
            page.unplaced(mark, words::no_chart(plan));
        }

        let mut items = steps.as_ref().map_or(Vec::new(), |steps| steps.items.clone());
        items.extend(chart.iter().flat_map(|chart| chart.fixed.clone()));
        page.draw(items, room.height.unwrap_or(y + FlashChart::height(plan) - room.top));
        page.legend(bodies.legend(plan, room.width));
        page.caption(&words::caption(plan));
        let drawn = page.finish(words::alt(plan));
        let status = has_status.then_some((status, status_size));
        Self { drawn, bodies, cavern, cell, chart, status, steps }
    }

    /// What belongs to one frame: the status line, the chart's cursor and the rule's current step.
    pub fn frame_items(&self, plan: &Plan, shot: &Shot) -> Vec<Item> {
        let look = &self.bodies.tones.look;
        let mut items = Vec::from_iter(self.rule_outline(plan, shot));
        items.extend(self.chart.as_ref().and_then(|chart| chart.cursor(shot.generation, look)));
        if let Some((Room { left, top, width, .. }, size)) = self.status {
            let [generation, happening] =
                words::status(plan, shot.generation, shot.stage, shot.flashes);
            let (plain, bold) = (look.sans(size).tabular(), look.sans_bold(size).tabular());
            let y = top + STATUS_HEIGHT - 0.75 * size;
            let is_full = shot.flashes == plan.cells() && plan.told.is_some();
            let ink = if is_full { look.inks.accent } else { look.inks.muted };
            items.push(Item::text(&generation, bold, (left, y), look.inks.text));
            items.push(Item::text_to(&happening, plain, (left + width, y), ink));
        }
        items
    }

    pub fn rule_outline(&self, plan: &Plan, shot: &Shot) -> Option<Item> {
        self.steps.as_ref()?.outline(plan, shot)
    }
}

//! Lays out the cavern's page, with its status line, the rule's steps and the chart. Lengths are in points.

use tiny_skia::Rect;

use super::body::Bodies;
use super::flash_chart::FlashChart;
use super::plan::{Plan, Shot};
use super::rule::RuleSteps;
use super::tones::Tones;
use super::words;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions, Room, sizes};
use crate::scene::Item;

/// A page narrower than this has no room for the default heading or a legend.
const NARROWEST_EXPLAINED: f32 = 320.0;
const STATUS_HEIGHT: f32 = 26.0;
const NARROWEST_STATUS: f32 = 236.0;
const CHART_GAP: f32 = 4.0;
/// The rule's steps go beside the cavern if its cells can then still be this large.
const SMALLEST_CELL_BESIDE: f32 = 34.0;
const STEPS_WIDTH: f32 = 238.0;
const STEPS_GAP: f32 = 22.0;

/// Limits on the size of the cavern, in addition to the width of the page.
#[derive(Clone, Copy)]
pub(super) struct CavernLimits {
    pub cell: f32,
    /// The maximum height of the grid. With `None`, the page grows as tall as the requested scale needs.
    pub height: Option<f32>,
}

pub(super) struct CavernPage {
    /// Everything that never changes, except the bars.
    pub drawn: Drawn,
    pub bodies: Bodies,
    /// The area of the cells, with a margin of half a cell if they glow.
    pub cavern: Rect,
    pub cell: f32,
    pub chart: Option<FlashChart>,
    /// The status line's area, and its font size.
    status: Option<(Room, f32)>,
    steps: Option<RuleSteps>,
}

impl CavernPage {
    /// Lays out the page. `options` may give a different page size from the plan's own options.
    pub fn new(plan: &Plan, tones: &Tones, options: &PageOptions, limits: CavernLimits) -> Self {
        let (look, page_width) = (&tones.look, options.size().0);
        let bare = !plan.options.caption || page_width < NARROWEST_EXPLAINED;
        let options = &PageOptions { bare, ..options.clone() };
        let mut page = PageBuilder::new(look, options, CardWords::Beside);
        page.heading(&words::heading(plan));
        let any_size = Bodies::new(tones, &plan.options, f32::MAX);
        page.reserve_legend(page.legend_rows(&any_size.legend(plan, page.room().width)));
        let room = page.room();

        // Measure everything that goes under the cavern. The cavern gets the height that is left.
        let (columns, rows) = (plan.first().columns() as f32, plan.first().rows() as f32);
        // The square preset has no room for the steps, so its heading and legend state the rule instead.
        let has_steps = plan.options.shows_rule() && !bare && room.height.is_none();
        let narrowed = room.width - STEPS_WIDTH - STEPS_GAP;
        let is_beside =
            has_steps && narrowed >= NARROWEST_STATUS.max(columns * SMALLEST_CELL_BESIDE);
        let width = if is_beside { narrowed } else { room.width };
        let steps_under = |top| RuleSteps::new(look, (room.left, top + 4.0), width);
        let steps_height =
            if has_steps && !is_beside { steps_under(0.0).bottom.ceil() } else { 0.0 };
        // A live figure shows its status among its controls, and a card needs none.
        let has_status = plan.options.caption && !options.is_live() && !options.is_card();
        let status_height = if has_status { STATUS_HEIGHT } else { 0.0 };
        let chart_height =
            FlashChart::new(plan, look, room, 0.0).map_or(0.0, |chart| CHART_GAP + chart.height);
        let under = status_height + steps_height + chart_height;
        let left_over = (room.max_height() - under).floor().max(room.max_height() / 8.0);
        let tallest = limits.height.or(room.height).map_or(f32::MAX, |most| most.min(left_over));

        let largest = limits.cell.min(width / columns).min(tallest / rows);
        let bodies = Bodies::new(tones, &plan.options, largest);
        let margin = f32::from(bodies.glows());
        // The glow may spill into the page's margins, unless there are words beside it.
        let lit_width = if is_beside || options.is_card() { width } else { page_width };
        let cell = largest.min(lit_width / (columns + margin)).min(tallest / (rows + margin));
        let size = ((columns + margin) * cell, (rows + margin) * cell);
        let spare = room.height.map_or(0.0, |height| (height - size.1 - under).max(0.0));
        let (left, top) = (room.left + (width - size.0) / 2.0, (room.top + spare / 2.0).floor());
        let cavern = Rect::from_xywh(left, top, size.0, size.1).expect("a cavern has a size");

        let mut status = Room { top: cavern.bottom(), width, ..room };
        if plan.charted.is_empty() && steps_height == 0.0 {
            // With nothing under it, the status line is aligned with the cells.
            status.width = width.min(NARROWEST_STATUS.max(columns * cell));
            status.left += (width - status.width) / 2.0;
        }
        let font = look.sans_bold(sizes::EMPHASIS).tabular();
        let status_size = words::fitted(font, &words::longest_status(plan), status.width).size;

        let mut bottom = cavern.bottom() + status_height;
        let steps = has_steps.then(|| match is_beside {
            true => RuleSteps::new(look, (room.left + width + STEPS_GAP, top), STEPS_WIDTH),
            false => steps_under(bottom),
        });
        bottom = steps.as_ref().map_or(bottom, |steps| steps.bottom.max(bottom));
        bottom = (bottom + chart_height).floor();
        let chart = FlashChart::new(plan, look, room, bottom);
        page.refusal = chart.as_ref().and_then(|chart| chart.refusal.clone());

        let mut items = steps.as_ref().map_or(Vec::new(), |steps| steps.items.clone());
        items.extend(chart.iter().flat_map(|chart| chart.fixed.clone()));
        page.draw(items, room.height.unwrap_or(bottom - room.top));
        page.legend(bodies.legend(plan, room.width));
        page.caption(&words::caption(plan));
        let drawn = page.finish(words::alt(plan));
        let status = has_status.then_some((status, status_size));
        Self { drawn, bodies, cavern, cell, chart, status, steps }
    }

    /// The items that change between frames: the status line, the chart's cursor and the rule's current step.
    pub fn frame_items(&self, plan: &Plan, shot: &Shot) -> Vec<Item> {
        let look = &self.bodies.tones.look;
        let mut items = Vec::from_iter(self.rule_outline(plan, shot));
        items.extend(self.chart.as_ref().and_then(|chart| chart.cursor(shot.generation, look)));
        if let Some((Room { left, top, width, .. }, size)) = self.status {
            let [generation, happening] =
                words::status(plan, shot.generation, shot.stage, shot.flashes);
            let (plain, bold) = (look.sans(size).tabular(), look.sans_bold(size).tabular());
            let y = top + STATUS_HEIGHT - 0.75 * size;
            let is_full = shot.flashes == plan.cells() && plan.states_fate();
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

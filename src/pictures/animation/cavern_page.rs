//! The cavern on the shared page, with its status line, the rule's steps and the chart. In points.

use tiny_skia::Rect;

use super::body::Bodies;
use super::plan::{Pace, Plan, Shot, Stage};
use super::tones::Tones;
use super::words;
use crate::look::Look;
use crate::page::{CardWords, Drawn, Page, PageOptions, sizes};
use crate::pictures::bars::{BarColours, Bars, Form, Stretch};
use crate::pictures::fate::turning_point;
use crate::scene::{Item, Line};
use crate::text::{Font, wrap};

/// A narrower page has no room for a heading of our own, or for a legend.
const NARROWEST_EXPLAINED: f32 = 320.0;
const STATUS_HEIGHT: f32 = 28.0;
/// The chart: a row for labels over the bars, a further one for each mark, and the bars.
const LABEL_ROW: f32 = 20.0;
const MARK_ROW: f32 = 36.0;
const MOST_MARK_ROWS: usize = 3;
const BARS_HEIGHT: f32 = 42.0;
const CURSOR: f32 = 7.0;
/// The rule's steps stand beside a cavern if its cells can then still be this large.
const STEPS_WIDTH: f32 = 236.0;
const STEPS_GAP: f32 = 22.0;
const SMALLEST_CELL_BESIDE: f32 = 34.0;
/// Within a step: the room around its words, their indent after its number, and their line height.
const STEP_PADDING: f32 = 8.0;
const STEP_INDENT: f32 = 20.0;
const STEP_LINE: f32 = 20.0;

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
    status: Option<Rect>,
    /// The box around each step of the rule, if they are shown.
    steps: Vec<Rect>,
}

pub(super) struct FlashChart {
    pub bars: Bars,
    pub area: Rect,
    /// The generation at which the cavern's end begins, if that is told.
    accent_from: Option<u64>,
}

impl FlashChart {
    pub fn items(&self, colours: BarColours) -> Vec<Item> {
        self.bars.items(colours, self.accent_from)
    }
}

impl CavernPage {
    /// `options` may differ from the plan's in the size of the page.
    pub fn new(plan: &Plan, tones: &Tones, options: &PageOptions, limits: CavernLimits) -> Self {
        let (look, has_status) = (&tones.look, plan.options.caption);
        let bare = !has_status || options.size().0 < NARROWEST_EXPLAINED;
        let options = &PageOptions { bare, ..options.clone() };
        let mut page = Page::new(look, options, CardWords::Beside);
        page.heading(&words::heading(plan));
        if options.fixed_scale().is_some() {
            page.reserve_legend(if plan.pace == Pace::Stages { 2 } else { 1 });
        }
        let room = page.room();

        let (columns, rows) = (plan.first().columns() as f32, plan.first().rows() as f32);
        let has_steps = plan.options.shows_rule() && !bare;
        let width_beside = room.width - STEPS_WIDTH - STEPS_GAP;
        let is_beside =
            has_steps && width_beside >= (columns * SMALLEST_CELL_BESIDE).max(STEPS_WIDTH);
        let width = if is_beside { width_beside } else { room.width };
        // A live figure has its status among its controls.
        let status_height = if has_status && !options.is_live() { STATUS_HEIGHT } else { 0.0 };
        let steps_under = if has_steps && !is_beside {
            steps(look, 0.0, 0.0, width).1[2].bottom() + STEP_PADDING
        } else {
            0.0
        };
        let chart_height = chart_height(plan);
        let under = status_height + steps_under + chart_height;

        let tallest =
            room.height.map_or(limits.height, |height| (height - under).max(height / 4.0));
        let mut cell = limits.cell.min(width / columns).min(tallest / rows);
        let bodies = Bodies::new(tones, &plan.options, cell);
        let margin = f32::from(bodies.glows());
        // Light may fall on the page's margins, unless words are beside it.
        let lit_width = if is_beside || options.is_card() { width } else { options.size().0 };
        cell = cell.min(lit_width / (columns + margin)).min(tallest / (rows + margin));
        let size = ((columns + margin) * cell, (rows + margin) * cell);
        let top =
            room.top + room.height.map_or(0.0, |height| (height - size.1 - under).max(0.0) / 2.0);
        let cavern = rect(room.left + (width - size.0) / 2.0, top.round(), size.0, size.1);

        let mut y = cavern.bottom().ceil();
        // With nothing under it to line up with, the status line keeps to the cells.
        let inset = if room.height.is_some() && chart_height == 0.0 {
            (width - (columns * cell).max(STEPS_WIDTH)).max(0.0) / 2.0
        } else {
            0.0
        };
        let status =
            has_status.then(|| rect(room.left + inset, y, width - 2.0 * inset, STATUS_HEIGHT));
        y += status_height;
        let (mut items, mut boxes) = (Vec::new(), Vec::new());
        if is_beside {
            (items, boxes) =
                steps(look, room.left + width + STEPS_GAP, cavern.top() + 1.0, STEPS_WIDTH);
            y = y.max(boxes[2].bottom());
        } else if has_steps {
            (items, boxes) = steps(look, room.left, y + STEP_PADDING / 2.0, width);
            y += steps_under;
        }
        let chart = (chart_height > 0.0).then(|| {
            chart(plan, &mut page, rect(room.left, y, room.width, chart_height), &mut items)
        });
        for mark in options.marks.iter().filter(|_| chart.is_none()) {
            let why = if has_status { "this run is too long to chart" } else { NEEDS_CAPTION };
            page.unplaced(mark, why);
        }
        page.draw(items, room.height.unwrap_or(0.0).max(y + chart_height - room.top));
        page.legend(bodies.legend(plan.pace == Pace::Stages));
        page.caption(&words::caption(plan));
        let drawn = page.finish(words::alt(plan));
        Self { drawn, bodies, cavern, cell, chart, status, steps: boxes }
    }

    /// What belongs to one frame: the status line, the chart's cursor and the rule's current step.
    pub fn frame_items(&self, plan: &Plan, shot: &Shot) -> Vec<Item> {
        let look = &self.bodies.tones.look;
        let inks = &look.inks;
        let mut items = Vec::new();
        if let Some(row) = self.status {
            let [generation, happening] =
                words::status(plan, shot.generation, shot.stage, shot.flashes);
            let size =
                fitted(look.sans_bold(sizes::EMPHASIS), &words::longest_status(plan), row.width())
                    .size;
            let y = row.bottom() - size * 0.75;
            let is_full = shot.flashes == plan.cells() && plan.told.is_some();
            let ink = if is_full { inks.accent } else { inks.muted };
            items.push(Item::text(
                &generation,
                look.sans_bold(size).tabular(),
                (row.left(), y),
                inks.text,
            ));
            items.push(Item::text_to(&happening, look.sans(size).tabular(), (row.right(), y), ink));
        }
        if let Some(FlashChart { bars, area, .. }) = &self.chart
            && let Some(span) = bars.span(shot.generation)
        {
            let (x, y) = (span.start.midpoint(span.end), area.bottom());
            let corners = [(x, y), (x + CURSOR * 0.6, y + CURSOR), (x - CURSOR * 0.6, y + CURSOR)];
            items.push(Item::polygon(&corners, inks.text));
        }
        items.extend(self.rule_outline(plan, shot));
        items
    }

    /// The box around the step of the rule that a frame shows.
    pub fn rule_outline(&self, plan: &Plan, shot: &Shot) -> Option<Item> {
        let step = match shot.stage {
            Stage::Gain => Some(0),
            Stage::Wave { .. } => Some(1),
            Stage::Settled if shot.flashes > 0 => Some(2),
            // Where none flashes, the gain is all that happens.
            Stage::Settled if shot.generation > plan.start() => Some(0),
            Stage::Settled | Stage::Skip { .. } => None,
        };
        let step = self.steps.get(step?)?;
        let centre = (step.left().midpoint(step.right()), step.top().midpoint(step.bottom()));
        let accent = self.bodies.tones.look.inks.accent;
        let outline = Item::rounded(centre, (step.width() - 2.0, step.height()), 6.0, accent);
        Some(outline.outlined(Line::solid(2.0)))
    }
}

pub(super) const NEEDS_CAPTION: &str =
    "marks go on the chart, which only a captioned animation has";

/// `font`, made smaller if `text` would be wider than `room`.
pub(super) fn fitted<'a>(mut font: Font<'a>, text: &str, room: f32) -> Font<'a> {
    font.size *= (room / font.width(text)).min(1.0);
    font
}

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(left, top, width, height).expect("sizes are finite and not negative")
}

/// The steps of the rule, one under the other, and the box around each.
fn steps(look: &Look, left: f32, mut top: f32, width: f32) -> (Vec<Item>, Vec<Rect>) {
    let (font, bold) = (look.sans(sizes::EMPHASIS), look.sans_bold(sizes::EMPHASIS));
    let x = left + STEP_PADDING + 2.0;
    let (mut items, mut boxes) = (Vec::new(), Vec::new());
    for (number, step) in ["1", "2", "3"].into_iter().zip(words::RULE) {
        let mut y = top + STEP_PADDING + STEP_LINE / 2.0;
        items.push(Item::text(number, bold, (x, y), look.inks.accent));
        let lines = wrap(step, font, width - STEP_INDENT - 2.0 * STEP_PADDING - 2.0);
        for line in &lines {
            items.push(Item::text(line, font, (x + STEP_INDENT, y), look.inks.text));
            y += STEP_LINE;
        }
        let height = lines.len() as f32 * STEP_LINE + 2.0 * STEP_PADDING;
        boxes.push(rect(left, top, width, height));
        top += height;
    }
    (items, boxes)
}

fn chart_height(plan: &Plan) -> f32 {
    if plan.charted.is_empty() {
        return 0.0;
    }
    let mark_rows = plan.options.page.marks.len().min(MOST_MARK_ROWS);
    LABEL_ROW + mark_rows as f32 * MARK_ROW + BARS_HEIGHT + Bars::FOOT
}

/// Lays the chart out in `whole`, and adds its axis, labels and marks to `items`.
fn chart(plan: &Plan, page: &mut Page, whole: Rect, items: &mut Vec<Item>) -> FlashChart {
    let (look, floor) = (page.look, whole.bottom() - Bars::FOOT);
    let PageOptions { marks, unit, .. } = &plan.options.page;
    let counts_room = if plan.seamless { sizes::SMALL + 3.0 } else { 0.0 };
    let area = rect(
        whole.left(),
        floor - BARS_HEIGHT + counts_room,
        whole.width(),
        BARS_HEIGHT - counts_room,
    );
    let ceiling = plan.charted.iter().map(Stretch::most).max().unwrap_or(0);
    // Bars could be counted, up to the answer.
    let form = if plan.counts_generations { Form::Bars } else { Form::Line };
    let bars = Bars::in_form(form, &plan.charted, area, ceiling);
    items.extend(bars.axis(look, sizes::SMALL, plan.counts_generations));

    let mut free = rect(whole.left(), whole.top(), whole.width(), floor - whole.top());
    let turn = words::turn_label(plan).and_then(|(at, label)| Some((bars.span(at)?, label)));
    if let Some((span, label)) = &turn {
        let font = fitted(look.sans_bold(sizes::LABEL), label, whole.width());
        let half = font.width(label) / 2.0;
        let x = span.start.midpoint(span.end).min(whole.right() - half).max(whole.left() + half);
        items.push(Item::label(label, font, (x, whole.top() + LABEL_ROW / 2.0), look.inks.accent));
        if !marks.is_empty() && !plan.seamless {
            let middle = span.start.midpoint(span.end);
            let leader = [(middle, whole.top() + LABEL_ROW), (middle, area.top() - 3.0)];
            items.push(Item::polyline(&leader, Line::dotted(1.0), look.inks.accent));
        }
        free = rect(free.left(), free.top() + LABEL_ROW, free.width(), free.height() - LABEL_ROW);
    }
    if plan.seamless || turn.is_none() {
        items.extend(bars.counts(look, sizes::SMALL));
    }

    let spans: Vec<_> = plan
        .charted
        .iter()
        .map(|part| unit.span(*part.generations.start(), *part.generations.end()))
        .collect();
    let outside = match plan.counts_generations {
        true => format!("the animation shows only {}", spans.join(" and ")),
        false => format!("the animation does not show that {unit}"),
    };
    let (callouts, unplaced) = bars.callouts(marks, look, free, &outside);
    items.extend(callouts);
    for (mark, why) in unplaced {
        page.unplaced(mark, &why);
    }
    FlashChart { bars, area, accent_from: plan.told.as_ref().map(turning_point) }
}

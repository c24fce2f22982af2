//! The strip under the cavern that charts its flashes, with its labels and the writer's marks. In points.

use tiny_skia::Rect;

use super::plan::Plan;
use super::words;
use crate::look::ResolvedLook;
use crate::page::{PageBuilder, Room, sizes};
use crate::pictures::bars::{BarColours, Bars, Form, Stretch, Unplaced};
use crate::pictures::fate::turning_point;
use crate::scene::{Item, Line};

/// From the top: a row for labels, one for each mark, and the bars.
const LABEL_ROW: f32 = 20.0;
const MARK_ROW: f32 = 36.0;
const MOST_MARK_ROWS: usize = 3;
const BARS_HEIGHT: f32 = 38.0;
/// A chart of no more generations than this keeps room for the count over each bar.
const MOST_COUNTED: u64 = 24;
const COUNT_ROW: f32 = 14.0;
/// Half the width of the cursor, and its height.
const CURSOR: (f32, f32) = (4.0, 7.0);

pub(super) struct FlashChart {
    pub bars: Bars,
    pub area: Rect,
    /// The axis, the labels and the marks.
    pub fixed: Vec<Item>,
    /// The generation at which the cavern's end begins, if that is told.
    accent_from: Option<u64>,
}

impl FlashChart {
    /// 0 if the plan has no chart.
    pub fn height(plan: &Plan) -> f32 {
        let marks = plan.options.page.marks.len().min(MOST_MARK_ROWS) as f32 * MARK_ROW;
        if plan.charted.is_empty() { 0.0 } else { LABEL_ROW + marks + BARS_HEIGHT + Bars::FOOT }
    }

    /// The plan's chart, if it has one, across the `room` from its top. The page is told of marks that
    /// have no place.
    pub fn new(plan: &Plan, page: &mut PageBuilder, room: Room) -> Option<Self> {
        let (look, marks) = (page.look, &plan.options.page.marks);
        let ceiling = plan.charted.iter().map(Stretch::most).max()?;
        let floor = room.top + Self::height(plan) - Bars::FOOT;
        let down_from = |top| Rect::from_ltrb(room.left, top, room.left + room.width, floor);
        let has_counts = plan.frames > 1 && plan.end() - plan.start() <= MOST_COUNTED;
        let area = down_from(floor - BARS_HEIGHT + if has_counts { COUNT_ROW } else { 0.0 })?;
        // Bars could be counted, up to the answer.
        let form = if plan.counts_generations { Form::Bars } else { Form::Line };
        let bars = Bars::in_form(form, &plan.charted, area, ceiling);

        let mut fixed = bars.axis(look, sizes::SMALL, plan.counts_generations);
        fixed.extend(labels(plan, &bars, look, room));
        if has_counts {
            fixed.extend(bars.counts(look, sizes::SMALL));
        }
        let under_labels = down_from(room.top + LABEL_ROW)?;
        let callouts = bars.callouts(marks, None, look, under_labels);
        fixed.extend(callouts.items);
        for (mark, why) in callouts.unplaced {
            match why {
                Unplaced::Outside => page.unplaced(mark, &words::not_shown(plan)),
                Unplaced::NoRoom => page.unplaced(mark, "the chart has no room left for it"),
            }
        }
        Some(Self { bars, area, fixed, accent_from: plan.told.as_ref().map(turning_point) })
    }

    pub fn items(&self, colours: BarColours) -> Vec<Item> {
        self.bars.items(colours, self.accent_from)
    }

    /// A pointer under a generation.
    pub fn cursor(&self, generation: u64, look: &ResolvedLook) -> Option<Item> {
        let ((x, _), y) = (self.bars.top(generation)?, self.area.bottom());
        let corners = [(x, y), (x + CURSOR.0, y + CURSOR.1), (x - CURSOR.0, y + CURSOR.1)];
        Some(Item::polygon(&corners, look.inks.text))
    }
}

/// Where the cavern's end begins, and what the bars count if there is room for that too.
fn labels(plan: &Plan, bars: &Bars, look: &ResolvedLook, room: Room) -> Vec<Item> {
    let y = room.top + LABEL_ROW / 2.0;
    let name = format!("flashes in each {}", plan.options.page.unit);
    let name = Item::text(&name, look.sans(sizes::SMALL), (room.left, y), look.inks.muted);
    let mut items = Vec::new();
    let mut free_to = room.left + room.width;
    if let Some((generation, label)) = words::turn_label(plan)
        && let Some((x, top)) = bars.top(generation)
    {
        let font = words::fitted(look.sans_bold(sizes::LABEL), &label, room.width);
        let width = font.width(&label);
        let left = (x - width / 2.0).min(free_to - width).max(room.left);
        items.push(Item::text(&label, font, (left, y), look.inks.accent));
        // Marks come between the label and its bar.
        if !plan.options.page.marks.is_empty() && !plan.seamless {
            let leader = [(x, room.top + LABEL_ROW), (x, top - 3.0)];
            items.push(Item::polyline(&leader, Line::dotted(1.0), look.inks.accent));
        }
        free_to = left - sizes::SMALL;
    }
    items.extend(Some(name).filter(|name| name.bounds.right() <= free_to));
    items
}

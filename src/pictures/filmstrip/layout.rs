//! Wraps a filmstrip's panels to the width, with cells large enough for numbers where that can be.

use super::panel::{Panel, Strip};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Mark, Room};
use crate::pictures::cells::{GAIN_CELL, NUMBERED_CELL, TWO_DIGIT_CELL};
use crate::scene::Point;

const LARGEST_CELL: f32 = 46.0;
/// One pixel at the usual scale. Cells and corners lie on whole pixels, so that gaps look even.
pub(super) const PIXEL: f32 = 0.5;
const COLUMN_GAP: f32 = 14.0;
const ROW_GAP: f32 = 16.0;
/// A panel with numbers may be up to this wide. A larger grid goes without.
const WIDEST_NUMBERED: f32 = 340.0;
/// The least width of a panel without numbers. Up to `FEW_PANELS` get more, to give each cell this much.
const PLAIN_PANEL: f32 = 150.0;
const FEW_PANELS: usize = 8;
const PLAIN_CELL: f32 = 3.0;
const TALLEST_PANEL: f32 = 720.0;
/// A cascade has cells with room for `+1`, unless the strip would then be taller than this.
const TALLEST_WITH_GAINS: f32 = 1700.0;
const ROOMY_GAIN_CELL: f32 = 32.5;
/// From a panel's name to its detail, in ems, and from that to its cells, in points.
const LABEL_LEADING: f32 = 1.3;
const UNDER_LABEL: f32 = 5.0;
/// Above each of the writer's marks, and the least width of a panel's place if it has any.
pub(super) const ABOVE_MARK: f32 = 9.0;
const MARKED_SLOT: f32 = 130.0;

pub(super) struct PanelLayout {
    /// The side of a cell.
    pub cell: f32,
    /// The size of a panel's cells together.
    pub panel: (f32, f32),
    /// The width that a panel takes with its labels.
    pub slot: f32,
    /// The width that its marks may take.
    pub mark_width: f32,
    pub name_size: f32,
    pub detail_size: f32,
    /// The panels in a row.
    pub across: usize,
    /// For each row, the height of the marks under it.
    under_rows: Vec<f32>,
    room: Room,
}

impl PanelLayout {
    /// `marks` has those of each panel.
    pub fn new(strip: &Strip, marks: &[Vec<&Mark>], look: &ResolvedLook, room: Room) -> Self {
        let count = strip.panels.len();
        // Rows are as even as they can be, so that no panel stands alone in the last.
        let with = |most_across: usize| {
            Self::with(count.div_ceil(count.div_ceil(most_across)), strip, marks, look, room)
        };
        if room.height.is_some() {
            let layouts =
                (1..=count).map(with).filter(|layout| layout.width() <= room.width + 0.01);
            let largest = layouts.max_by(|one, other| one.cell.total_cmp(&other.cell));
            return largest.unwrap_or_else(|| with(1));
        }
        let labels = label_width(&strip.panels, look, LABEL, SMALL);
        let at_least = |panel: f32| {
            let marked = if marks.iter().all(Vec::is_empty) { 0.0 } else { MARKED_SLOT };
            let slot = panel.max(labels).max(marked);
            with((((room.width + COLUMN_GAP) / (slot + COLUMN_GAP)) as usize).max(1))
        };
        let columns = strip.panels[0].squares.columns as f32;
        let mut with_gains =
            [ROOMY_GAIN_CELL, GAIN_CELL].map(|cell| at_least(cell * columns)).into_iter();
        let fits =
            |layout: &Self| layout.cell >= GAIN_CELL && layout.height() <= TALLEST_WITH_GAINS;
        if strip.is_cascade
            && let Some(layout) = with_gains.find(fits)
        {
            return layout;
        }
        let numbered = columns * if strip.is_cascade { TWO_DIGIT_CELL } else { NUMBERED_CELL };
        at_least(match numbered {
            ..=WIDEST_NUMBERED => numbered,
            _ if count <= FEW_PANELS => {
                (PLAIN_CELL * columns).clamp(PLAIN_PANEL, 2.0 * PLAIN_PANEL)
            }
            _ => PLAIN_PANEL,
        })
    }

    fn with(
        across: usize,
        strip: &Strip,
        marks: &[Vec<&Mark>],
        look: &ResolvedLook,
        room: Room,
    ) -> Self {
        let squares = &strip.panels[0].squares;
        let (columns, rows) = (squares.columns as f32, squares.rows() as f32);
        let share = ((room.width + COLUMN_GAP) / across as f32 - COLUMN_GAP).max(1.0);
        let fits = label_width(&strip.panels, look, EMPHASIS, LABEL) <= share;
        let (name_size, detail_size) = if fits { (EMPHASIS, LABEL) } else { (LABEL, SMALL) };
        let mut slot = label_width(&strip.panels, look, name_size, detail_size);
        let mark_width = share.max(MARKED_SLOT);
        let mut under_rows = vec![0.0f32; strip.panels.len().div_ceil(across)];
        for (index, marks) in marks.iter().enumerate() {
            let mut height = 0.0;
            for callout in marks.iter().map(|mark| Callout::new(mark, look, mark_width)) {
                height += ABOVE_MARK + callout.height;
                slot = slot.max(callout.width);
            }
            under_rows[index / across] = under_rows[index / across].max(height);
        }
        let mut layout = Self {
            cell: 0.0,
            panel: (0.0, 0.0),
            slot,
            mark_width,
            name_size,
            detail_size,
            across,
            under_rows,
            room,
        };

        let tallest = match room.height {
            Some(height) => (height - layout.height()) / layout.under_rows.len() as f32,
            None => TALLEST_PANEL,
        };
        let cell = (share / columns).min(tallest.max(12.0) / rows).min(LARGEST_CELL);
        // Bare squares may differ by a pixel, which lets them fill the width.
        layout.cell = if cell < NUMBERED_CELL { cell } else { snapped(cell) };
        layout.panel =
            (snapped(layout.cell * columns).max(PIXEL), snapped(layout.cell * rows).max(PIXEL));
        layout.slot = slot.max(layout.panel.0);
        layout
    }

    fn width(&self) -> f32 {
        self.across as f32 * (self.slot + COLUMN_GAP) - COLUMN_GAP
    }

    pub fn height(&self) -> f32 {
        self.top_of_row(self.under_rows.len()) - ROW_GAP
    }

    /// The centre lines of the name and the detail of a panel whose cells start at `top`.
    pub fn label_lines(&self, top: f32) -> (f32, f32) {
        let detail = top - UNDER_LABEL - self.detail_size * LABEL_LEADING / 2.0;
        (detail - self.name_size.midpoint(self.detail_size) * LABEL_LEADING, detail)
    }

    /// The top left of a panel's cells. Spare width goes into the gaps, up to four times their own size.
    /// A page of fixed height centres what is left.
    pub fn corner(&self, index: usize) -> Point {
        let spare = (self.room.width - self.width()).max(0.0);
        let gaps = (self.across - 1) as f32;
        let widening = (spare / gaps.max(1.0)).min(4.0 * COLUMN_GAP);
        let indent = if self.room.height.is_some() { (spare - widening * gaps) / 2.0 } else { 0.0 };
        let x = self.room.left
            + indent
            + (index % self.across) as f32 * (self.slot + COLUMN_GAP + widening);
        let y = self.room.top + self.top_of_row(index / self.across) + self.label_height();
        (snapped(x), snapped(y))
    }

    fn label_height(&self) -> f32 {
        ((self.name_size + self.detail_size) * LABEL_LEADING + UNDER_LABEL).round()
    }

    /// From the top of the room.
    fn top_of_row(&self, row: usize) -> f32 {
        let marks: f32 = self.under_rows[..row].iter().sum();
        marks + row as f32 * (self.label_height() + self.panel.1 + ROW_GAP)
    }
}

pub(super) fn snapped(length: f32) -> f32 {
    (length / PIXEL + 0.01).floor() * PIXEL
}

/// The width of the longest label.
fn label_width(panels: &[Panel], look: &ResolvedLook, name_size: f32, detail_size: f32) -> f32 {
    let mut widest: f32 = 0.0;
    for panel in panels {
        widest = widest.max(look.sans_bold(name_size).width(&panel.name));
        widest = widest.max(look.sans(detail_size).width(&panel.detail));
    }
    widest
}

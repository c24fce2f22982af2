//! Wraps a filmstrip's panels to the width, with cells large enough for numbers where that can be.

use super::cells::{NUMBERED_CELL, TWO_DIGIT_CELL};
use super::panel::Strip;
use crate::look::Look;
use crate::page::Room;
use crate::scene::Point;

const LARGEST_CELL: f32 = 36.0;
/// Cells and corners lie on whole pixels at the usual scale, so that gaps look even.
const SNAP: f32 = 0.5;
const COLUMN_GAP: f32 = 14.0;
const ROW_GAP: f32 = 16.0;
/// A panel with numbers may be up to this wide. A larger grid goes without, in panels of `PLAIN_PANEL`.
const WIDEST_NUMBERED: f32 = 340.0;
const PLAIN_PANEL: f32 = 170.0;
const TALLEST_PANEL: f32 = 480.0;
const LABEL_SIZE: f32 = 13.0;
const SMALLEST_LABEL: f32 = 11.0;
/// From a panel's name to its detail, in ems, and from that to its cells, in points.
const LABEL_LEADING: f32 = 1.3;
const UNDER_LABEL: f32 = 5.0;

pub(super) struct Layout {
    /// The side of a cell.
    pub cell: f32,
    pub label_size: f32,
    /// The panels in a row, and the rows.
    across: usize,
    down: usize,
    /// The size of a panel's cells together, and the width that it takes with its label.
    panel_height: f32,
    slot_width: f32,
    room: Room,
}

impl Layout {
    pub fn new(strip: &Strip, look: &Look, room: Room) -> Self {
        let count = strip.panels.len();
        let with = |across: usize| Self::with(across, strip, look, room);
        if room.height.is_some() {
            let layouts = (1..=count).map(with).filter(|layout| layout.width() <= room.width);
            let largest = layouts.max_by(|one, other| one.cell.total_cmp(&other.cell));
            return largest.unwrap_or_else(|| with(1));
        }
        let least_cell = if strip.is_cascade { TWO_DIGIT_CELL } else { NUMBERED_CELL };
        let numbered = least_cell * strip.panels[0].columns as f32;
        let wanted = if numbered <= WIDEST_NUMBERED { numbered } else { PLAIN_PANEL };
        let slot = wanted.max(label_width(strip, look, LABEL_SIZE));
        let most_across = (((room.width + COLUMN_GAP) / (slot + COLUMN_GAP)) as usize).max(1);
        // Rows are as even as they can be, so that no panel stands alone in the last.
        with(count.div_ceil(count.div_ceil(most_across)))
    }

    fn with(across: usize, strip: &Strip, look: &Look, room: Room) -> Self {
        let down = strip.panels.len().div_ceil(across);
        let (columns, rows) = (strip.panels[0].columns as f32, strip.panels[0].rows() as f32);
        let share = (room.width + COLUMN_GAP) / across as f32 - COLUMN_GAP;
        let label_size = (LABEL_SIZE * share / label_width(strip, look, LABEL_SIZE))
            .clamp(SMALLEST_LABEL, LABEL_SIZE);
        let tallest = match room.height {
            Some(height) => (height + ROW_GAP) / down as f32 - ROW_GAP - label_height(label_size),
            None => TALLEST_PANEL,
        };
        let fitting = (share / columns).min(tallest / rows).min(LARGEST_CELL);
        let cell = ((fitting / SNAP).floor() * SNAP).max(SNAP);
        let slot_width = (cell * columns).max(label_width(strip, look, label_size));
        Self { cell, label_size, across, down, panel_height: cell * rows, slot_width, room }
    }

    fn width(&self) -> f32 {
        self.across as f32 * (self.slot_width + COLUMN_GAP) - COLUMN_GAP
    }

    pub fn height(&self) -> f32 {
        self.down as f32 * self.row_pitch() - ROW_GAP
    }

    pub fn label_height(&self) -> f32 {
        label_height(self.label_size)
    }

    /// The centre lines of the name and the detail of a panel that starts at `top`.
    pub fn label_lines(&self, top: f32) -> (f32, f32) {
        let line = self.label_size * LABEL_LEADING;
        (top + 0.5 * line, top + 1.5 * line)
    }

    /// The top left of a panel's label. Spare width goes into the gaps, up to their own size again.
    pub fn corner(&self, index: usize) -> Point {
        let spare = (self.room.width - self.width()).max(0.0);
        let gaps = (self.across - 1) as f32;
        let widening = (spare / gaps.max(1.0)).min(COLUMN_GAP);
        let indent = if self.room.height.is_some() { (spare - widening * gaps) / 2.0 } else { 0.0 };
        let x = self.room.left
            + indent
            + (index % self.across) as f32 * (self.slot_width + COLUMN_GAP + widening);
        let y = self.room.top + (index / self.across) as f32 * self.row_pitch();
        ((x / SNAP).floor() * SNAP, (y / SNAP).floor() * SNAP)
    }

    fn row_pitch(&self) -> f32 {
        self.label_height() + self.panel_height + ROW_GAP
    }
}

fn label_height(size: f32) -> f32 {
    (2.0 * size * LABEL_LEADING + UNDER_LABEL).round()
}

/// The width of the longest label.
fn label_width(strip: &Strip, look: &Look, size: f32) -> f32 {
    let mut widest: f32 = 0.0;
    for panel in &strip.panels {
        widest = widest.max(look.sans_bold(size).width(&panel.name));
        widest = widest.max(look.sans(size).width(&panel.detail));
    }
    widest
}

//! Chooses how many panels go in a row and how large their cells are.

use std::cmp::Reverse;

use super::panel::{Panel, Strip};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Mark, PIXEL, Room};
use crate::pictures::cells::{GAIN_CELL, Tiles};
use crate::scene::Point;

const COLUMN_GAP: f32 = 14.0;
const ROW_GAP: f32 = 16.0;
const MAX_CELL: f32 = 46.0;
const MAX_PANEL: f32 = 720.0;
/// Numbers in cells raise a layout's `Detail` only if they are legible in a panel of this size.
const MAX_NUMBERED_PANEL: f32 = 340.0;
/// A panel is cramped if its longer side is under `CLEAR_PANEL`, and is rejected if under `MIN_PANEL`.
const CLEAR_PANEL: f32 = 90.0;
const MIN_PANEL: f32 = 30.0;
/// The line height of a panel's labels, in ems, and the gap between them and its cells.
const LABEL_LEADING: f32 = 1.3;
const UNDER_LABEL: f32 = 5.0;
/// The gap above each mark (a note that the user adds with `--mark`), and a mark's minimum width.
pub(super) const ABOVE_MARK: f32 = 9.0;
const MIN_MARK_WIDTH: f32 = 100.0;

/// How much a reader can make out in a panel, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Cramped,
    Colours,
    Numbers,
    /// Numbers, and the `+1` from each wave.
    Gains,
}

pub(super) struct PanelLayout {
    /// The side of a cell.
    pub cell: f32,
    /// The size of a panel's grid of cells.
    pub panel: (f32, f32),
    /// The width of a panel, or of its labels or marks if they are wider.
    pub slot: f32,
    /// The width at which marks wrap.
    pub mark_width: f32,
    /// The font sizes of a panel's two labels.
    pub name_size: f32,
    pub detail_size: f32,
    /// The number of panels in a row.
    pub across: usize,
    /// The height of the marks under each row.
    under_rows: Vec<f32>,
    detail: Detail,
    room: Room,
}

/// Tries each number of panels per row, to fit a strip into the available area.
pub(super) struct Fitter<'a> {
    pub strip: &'a Strip,
    /// The marks of each panel.
    pub marks: &'a [Vec<&'a Mark>],
    pub look: &'a ResolvedLook,
    pub room: Room,
}

impl Fitter<'_> {
    /// The best layout that is at most `max_height` tall, or `None` if a page of fixed height (the card or square
    /// preset) cannot hold the panels. Other pages grow taller rather than show less than the `needed` detail.
    pub fn best(&self, max_height: f32, needed: Detail) -> Option<PanelLayout> {
        let (count, room) = (self.strip.panels.len(), self.room);
        let best = |max_height: f32, enough: Detail| {
            let layouts = (1..=count).filter_map(|n| self.with(n, max_height));
            layouts.max_by_key(|layout| {
                let empty_places = count.next_multiple_of(layout.across) - count;
                // Prefer detail, then full rows. Next prefer larger cells, but only on a card or a square, or
                // if cells have no numbers. Last, prefer more panels in a row, which are easier to compare.
                let wants_size = room.height.is_some()
                    || (layout.detail < Detail::Numbers && max_height.is_finite());
                let size = if wants_size { (100.0 * layout.cell) as usize } else { 0 };
                (layout.detail.min(enough), Reverse(empty_places), size, layout.across)
            })
        };
        let fitted = best(max_height, Detail::Gains);
        let Some(tall) = best(f32::INFINITY, needed).filter(|_| room.height.is_none()) else {
            return fitted;
        };
        Some(fitted.filter(|fitted| fitted.detail >= tall.detail.min(needed)).unwrap_or(tall))
    }

    /// The layout with `across` panels in a row, if they fit.
    fn with(&self, across: usize, max_height: f32) -> Option<PanelLayout> {
        let Self { strip, marks, look, room } = *self;
        let squares = &strip.panels[0].squares;
        let (columns, rows) = (squares.columns as f32, squares.rows() as f32);
        let share = (room.width + COLUMN_GAP) / across as f32 - COLUMN_GAP;
        let fits = label_width(&strip.panels, look, EMPHASIS, LABEL) <= share;
        let (name_size, detail_size) = if fits { (EMPHASIS, LABEL) } else { (LABEL, SMALL) };
        let mut slot = label_width(&strip.panels, look, name_size, detail_size);
        let mark_width = share.max(MIN_MARK_WIDTH);
        let mut under_rows = vec![0.0f32; strip.panels.len().div_ceil(across)];
        for (index, marks) in marks.iter().enumerate() {
            let mut height = 0.0;
            for callout in marks.iter().map(|mark| Callout::new(mark, look, mark_width)) {
                height += ABOVE_MARK + callout.height;
                slot = slot.max(callout.width);
            }
            under_rows[index / across] = under_rows[index / across].max(height);
        }
        let mut layout = PanelLayout {
            cell: 0.0,
            panel: (0.0, 0.0),
            slot,
            mark_width,
            name_size,
            detail_size,
            across,
            under_rows,
            detail: Detail::Cramped,
            room,
        };

        let tallest =
            ((max_height - layout.height()) / layout.under_rows.len() as f32).min(MAX_PANEL);
        let cell = (share / columns).min(tallest / rows).min(MAX_CELL);
        let longer_side = cell * columns.max(rows);
        if (slot > share && across > 1) || longer_side < MIN_PANEL {
            return None;
        }
        let tiles = Tiles { look, is_cascade: strip.is_cascade };
        let has_numbers = tiles.has_numbers(cell);
        layout.detail =
            match has_numbers && tiles.has_numbers(MAX_NUMBERED_PANEL / columns.max(rows)) {
                true if strip.is_cascade && cell >= GAIN_CELL => Detail::Gains,
                true => Detail::Numbers,
                false if longer_side >= CLEAR_PANEL => Detail::Colours,
                false => Detail::Cramped,
            };
        // Squares without numbers may differ by a pixel, which lets them fill the width.
        layout.cell = if has_numbers { snapped(cell) } else { cell };
        layout.panel =
            (snapped(layout.cell * columns).max(PIXEL), snapped(layout.cell * rows).max(PIXEL));
        layout.slot = slot.max(layout.panel.0);
        Some(layout)
    }
}

impl PanelLayout {
    pub fn height(&self) -> f32 {
        self.top_of_row(self.under_rows.len()) - ROW_GAP
    }

    /// The y coordinates of a panel's two labels (`name` and `detail`), if its cells start at `top`.
    pub fn label_lines(&self, top: f32) -> (f32, f32) {
        let detail = top - UNDER_LABEL - self.detail_size * LABEL_LEADING / 2.0;
        (detail - self.name_size.midpoint(self.detail_size) * LABEL_LEADING, detail)
    }

    /// The top left of a panel's cells. Spare width widens the gaps between panels, up to a limit. On a card
    /// or a square, any width that is still spare is split between the two sides.
    pub fn corner(&self, index: usize) -> Point {
        let gaps = (self.across - 1) as f32;
        let spare = (self.room.width - self.across as f32 * self.slot - gaps * COLUMN_GAP).max(0.0);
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

    /// Measured from `room.top`.
    fn top_of_row(&self, row: usize) -> f32 {
        let marks: f32 = self.under_rows[..row].iter().sum();
        marks + row as f32 * (self.label_height() + self.panel.1 + ROW_GAP)
    }
}

/// Rounds down to a whole pixel.
pub(super) fn snapped(length: f32) -> f32 {
    (length / PIXEL + 0.01).floor() * PIXEL
}

/// The width of the longest label.
fn label_width(panels: &[Panel], look: &ResolvedLook, name_size: f32, detail_size: f32) -> f32 {
    let names = look.sans_bold(name_size).widest(panels.iter().map(|panel| &panel.name));
    names.max(look.sans(detail_size).widest(panels.iter().map(|panel| &panel.detail)))
}

//! The rows that a tree stands in, and the columns beside it.

use super::glyph::{self, Metrics, Pen, SMALL_TEXT};
use super::labels::{self, MAX_PRINTED};
use super::view::View;
use crate::look::Look;
use crate::page::Room;
use crate::scene::{Item, Line};
use crate::text::Font;

const PLACE_COLUMN: f32 = 30.0;
const LEAST_PRINT_COLUMN: f32 = 36.0;
const MATCHED_COLUMN: f32 = 52.0;
/// Between the tree and what is beside it.
const GUTTER: f32 = 3.0;
/// How far the bands reach past the room.
const BLEED: f32 = 6.0;
const BAND_RADIUS: f32 = 6.0;
const HEADING_LINE: f32 = 13.0;
/// What rows gain in a tree of few layers, where height is plentiful.
const FEW_LAYERS: usize = 6;
const FEW_LAYERS_AIR: f32 = 22.0;

const TARGET: Font = Font::mono_bold(14.0);
pub(super) const NUMBER: Font = Font::mono(12.0);

/// What stands beside the tree.
pub(super) struct Columns {
    room: Room,
    /// The number of the first row's digit.
    first_place: usize,
    /// What each row must print. It is empty if no row says anything.
    must_print: Vec<String>,
    print_width: f32,
    has_matched: bool,
}

impl Columns {
    pub fn new(view: &View, room: Room, is_narrow: bool) -> Self {
        let targets = &view.record.search.must_print()[view.offset..][..view.layers];
        let is_solver_path = view.record.is_solver_path();
        let mut must_print = Vec::new();
        if !is_solver_path && targets.iter().any(|numbers| !numbers.is_empty()) {
            for numbers in targets {
                let listed = labels::list(numbers, MAX_PRINTED);
                must_print.push(if numbers.is_empty() { "–".into() } else { listed });
            }
        }
        let widths = must_print.iter().map(|text| TARGET.width(text) + 2.0 * GUTTER);
        let print_width = widths.reduce(f32::max).map_or(0.0, |it| it.max(LEAST_PRINT_COLUMN));
        let has_matched =
            !is_narrow && !is_solver_path && !view.options.first && room.height.is_none();
        Self { room, first_place: view.offset + 1, must_print, print_width, has_matched }
    }

    pub fn tree_left(&self) -> f32 {
        self.room.left + PLACE_COLUMN + self.print_width + GUTTER
    }

    pub fn tree_width(&self) -> f32 {
        let beside = if self.has_matched { MATCHED_COLUMN + GUTTER } else { 0.0 };
        self.room.left + self.room.width - beside - self.tree_left()
    }

    /// The centre of the column that counts each row's matches, if there is one.
    pub fn matched_x(&self) -> Option<f32> {
        self.has_matched.then_some(self.room.left + self.room.width - MATCHED_COLUMN / 2.0)
    }

    /// The bands, the columns on the left, and the headings of all columns.
    pub fn items(&self, rows: &Rows, pen: &Pen, look: &Look) -> Vec<Item> {
        let (inks, Room { left, width, .. }) = (pen.inks, self.room);
        let place_x = left + PLACE_COLUMN / 2.0 - GUTTER;
        let print_x = left + PLACE_COLUMN + self.print_width / 2.0;
        let mut items = Vec::new();
        for (row, layer) in (1..rows.hanging.len()).enumerate() {
            let top = rows.band_top(layer);
            if pen.is_transparent {
                let rule = [(left - BLEED, top), (left + width + BLEED, top)];
                items.push(Item::polyline(&rule, Line::solid(0.5), inks.faint));
            } else if layer % 2 == 1 {
                let centre = (left + width / 2.0, top + rows.pitch / 2.0);
                let size = (width + 2.0 * BLEED, rows.pitch);
                items.push(Item::rounded(centre, size, BAND_RADIUS, inks.band));
            }
            let (place, y) = ((self.first_place + row).to_string(), rows.y(layer));
            items.push(Item::label(&place, NUMBER, (place_x, y), inks.muted));
            if let Some(numbers) = self.must_print.get(row) {
                items.push(Item::label(numbers, TARGET, (print_x, y), inks.text));
            }
        }

        let mut headings = Vec::new();
        if rows.hanging.len() > 1 {
            headings.push((place_x, &["digit", "no."][..]));
            headings.extend(self.matched_x().map(|x| (x, &["digits", "that fit"][..])));
        }
        if !self.must_print.is_empty() {
            headings.push((print_x, &["must", "print"]));
        }
        for (x, lines) in headings {
            for (above, line) in lines.iter().rev().enumerate() {
                let y = rows.band_top(1) - (above as f32 + 0.7) * HEADING_LINE;
                items.push(Item::label(line, look.sans(SMALL_TEXT), (x, y), inks.muted));
            }
        }
        items
    }
}

/// The heights of the layers.
pub(super) struct Rows {
    /// The centre line of layer 0, and the distance to the next.
    top: f32,
    pitch: f32,
    /// How far from a centre line edges may start to bend.
    half_height: f32,
    /// For each layer, how much further down its crosses, tags and counts reach.
    hanging: Vec<f32>,
}

impl Rows {
    /// Rows from `top` down, within `height` if their marks allow that.
    pub fn new(metrics: &Metrics, hanging: Vec<f32>, top: f32, height: Option<f32>) -> Self {
        let layers = hanging.len() - 1;
        let deepest = hanging.iter().copied().fold(glyph::CROSS_HEIGHT, f32::max);
        let least = 2.0 * metrics.half_height() + deepest + glyph::BEND_HEIGHT;
        let usual = if layers <= FEW_LAYERS { least + FEW_LAYERS_AIR } else { least };
        let allowed = height.map_or(usual, |height| height / (layers + 1) as f32);
        if metrics.is_silhouette {
            let pitch = allowed.max(metrics.disc + 4.0);
            return Self { top: top + pitch, pitch, half_height: pitch / 6.0, hanging };
        }
        let pitch = allowed.clamp(least, usual).floor();
        let half_height = metrics.half_height();
        Self { top: (top + half_height).round(), pitch, half_height, hanging }
    }

    /// The centre line of a layer.
    pub fn y(&self, layer: usize) -> f32 {
        self.top + layer as f32 * self.pitch
    }

    /// The heights between which the edges into a layer bend.
    pub fn bend(&self, layer: usize) -> (f32, f32) {
        let clear = self.y(layer - 1) + self.half_height + self.hanging[layer - 1];
        (clear, self.y(layer) - self.half_height)
    }

    pub fn bottom(&self) -> f32 {
        let last = self.hanging.len() - 1;
        self.band_top(last + 1).max(self.y(last) + self.half_height + self.hanging[last])
    }

    /// A band is a little low, so that it also holds what hangs under its nodes.
    fn band_top(&self, layer: usize) -> f32 {
        let deepest = self.hanging.iter().copied().fold(0.0, f32::max);
        (self.y(layer) - self.pitch / 2.0 + deepest / 3.0).round()
    }
}

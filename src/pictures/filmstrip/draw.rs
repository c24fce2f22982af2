//! Draws the panels where the layout puts them, with their labels, marks and hotspots.

use octoviz_sim::cavern::Octopus;
use tiny_skia::{PathBuilder, Rect};

use super::grid::{STATES, Squares, state};
use super::layout::{ABOVE_MARK, PanelLayout, snapped};
use super::panel::{Panel, Strip};
use crate::look::ResolvedLook;
use crate::page::{Callout, Hotspot, Mark, PIXEL};
use crate::pictures::cells::Tiles;
use crate::scene::{Item, Line, Point};

/// Cells under this size are too small to point at, so their panel gets a single hotspot.
const POINTABLE_CELL: f32 = 6.0;

pub(super) struct StripDrawing<'a> {
    pub strip: &'a Strip,
    /// The marks of each panel.
    pub marks: &'a [Vec<&'a Mark>],
    pub layout: &'a PanelLayout,
    pub look: &'a ResolvedLook,
}

impl StripDrawing<'_> {
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for (index, panel) in self.strip.panels.iter().enumerate() {
            let corner = self.layout.corner(index);
            items.extend(self.labels(panel, corner));
            items.extend(self.cells(panel, corner));
            items.extend(self.equals_sign(index));
            items.extend(self.callouts(index));
        }
        items
    }

    /// The side of the blocks into which squares must be merged, so that none is under a pixel.
    pub fn merging(&self) -> usize {
        (PIXEL / self.layout.cell - 0.001).ceil() as usize
    }

    pub fn hotspots(&self) -> Vec<Hotspot> {
        let cell = self.layout.cell;
        let mut hotspots = Vec::new();
        for (index, panel) in self.strip.panels.iter().enumerate() {
            let Panel { name, detail, generation, squares, gains, .. } = panel;
            let (left, top) = self.layout.corner(index);
            if cell < POINTABLE_CELL || squares.block > 1 {
                let details = vec![name.clone(), detail.clone()];
                hotspots.push(Hotspot::new((left, top), self.layout.panel, name, details));
                continue;
            }

            for (place, &octopus) in squares.octopuses.iter().enumerate() {
                let (down, across) = (place / squares.columns, place % squares.columns);
                let row = self.strip.window.rows.start + down;
                let column = self.strip.window.columns.start + across;
                let mut what = match octopus {
                    Octopus::Resting(energy) => format!("energy {energy}"),
                    Octopus::Charged(energy) => format!("energy {energy}, so it flashes next"),
                    Octopus::Flashing if generation.is_some() => {
                        "energy 0, as it has just flashed".into()
                    }
                    Octopus::Flashing => "it flashes".into(),
                    Octopus::Flashed => "it has flashed".into(),
                };
                if let Some(gain @ 1..) = gains.get(place) {
                    what += &format!(" (+{gain} in this wave)");
                }
                let details =
                    vec![name.clone(), format!("Row {}, column {}: {what}", row + 1, column + 1)];
                let corner = (left + across as f32 * cell, top + down as f32 * cell);
                let name = format!("{row},{column}");
                hotspots.push(Hotspot::new(corner, (cell, cell), &name, details));
            }
        }
        hotspots
    }

    fn labels(&self, panel: &Panel, (left, top): Point) -> [Item; 2] {
        let inks = &self.look.inks;
        let (name_y, detail_y) = self.layout.label_lines(top);
        let ink = match panel.same_as {
            Some(_) => inks.second,
            None if panel.squares.octopuses.contains(&Octopus::Flashing) => inks.accent,
            None => inks.muted,
        };
        let bold = self.look.sans_bold(self.layout.name_size);
        let plain = self.look.sans(self.layout.detail_size);
        let name = Item::text(&panel.name, bold, (left, name_y), inks.text);
        [name, Item::text(&panel.detail, plain, (left, detail_y), ink)]
    }

    fn cells(&self, panel: &Panel, (left, top): Point) -> Vec<Item> {
        let cell = self.layout.cell;
        let tiles = Tiles { look: self.look, is_cascade: panel.generation.is_none() };
        if !(Tiles { is_cascade: self.strip.is_cascade, ..tiles }).has_numbers(cell) {
            let merged = panel.squares.clone().merged(self.merging());
            return self.plain_squares(&merged, tiles, (left, top));
        }
        let Squares { columns, octopuses, .. } = &panel.squares;
        let mut items = Vec::new();
        for (place, &octopus) in octopuses.iter().enumerate() {
            let (row, column) = ((place / columns) as f32, (place % columns) as f32);
            let gain = panel.gains.get(place).copied().unwrap_or(0);
            items.extend(tiles.tile(octopus, gain, (left + column * cell, top + row * cell), cell));
        }
        items
    }

    /// Squares without numbers. To keep files small, the commonest colour is one background rectangle,
    /// and each row has one path for each other colour.
    fn plain_squares(&self, squares: &Squares, tiles: Tiles, (left, top): Point) -> Vec<Item> {
        let (width, height) = self.layout.panel;
        let x = |column: usize| left + snapped(width * column as f32 / squares.columns as f32);
        let y = |row: usize| top + snapped(height * row as f32 / squares.rows() as f32);
        let mut counts = [0; STATES];
        for &octopus in &squares.octopuses {
            counts[state(octopus)] += 1;
        }
        let commonest = squares.octopuses.iter().max_by_key(|&&octopus| counts[state(octopus)]);
        let ground = tiles.fill(*commonest.expect("a panel has an octopus"));
        let centre = (left + width / 2.0, top + height / 2.0);
        let mut items = vec![Item::rounded(centre, (width, height), 0.0, ground)];
        for (row, octopuses) in squares.octopuses.chunks(squares.columns).enumerate() {
            let mut paths: [_; STATES] = std::array::from_fn(|_| (ground, PathBuilder::new()));
            let mut column = 0;
            for run in octopuses.chunk_by(|one, next| state(*one) == state(*next)) {
                let (colour, path) = &mut paths[state(run[0])];
                *colour = tiles.fill(run[0]);
                if let Some(rect) =
                    Rect::from_ltrb(x(column), y(row), x(column + run.len()), y(row + 1))
                {
                    path.push_rect(rect);
                }
                column += run.len();
            }
            for (colour, path) in paths.into_iter().filter(|(colour, _)| *colour != ground) {
                items.extend(path.finish().map(|path| Item::path(path, colour)));
            }
        }
        items
    }

    /// An equals sign between a panel and the one on its left, if they are the same.
    fn equals_sign(&self, index: usize) -> Vec<Item> {
        let Some(earlier) = self.strip.panels[index].same_as else { return Vec::new() };
        if earlier + 1 != index || index.is_multiple_of(self.layout.across) {
            return Vec::new();
        }
        let ((left, top), (width, height)) = (self.layout.corner(index), self.layout.panel);
        let x = left.midpoint(self.layout.corner(earlier).0 + width) - PIXEL;
        let stroke = |down: f32| {
            let y = top + height / 2.0 + down;
            Item::polyline(&[(x - 4.0, y), (x + 4.0, y)], Line::solid(2.0), self.look.inks.second)
        };
        vec![stroke(-2.5), stroke(2.5)]
    }

    /// A panel's marks, one under another.
    fn callouts(&self, index: usize) -> Vec<Item> {
        let ((left, top), (width, height)) = (self.layout.corner(index), self.layout.panel);
        let mut items = Vec::new();
        let mut above = top + height;
        for mark in &self.marks[index] {
            let callout = Callout::new(mark, self.look, self.layout.mark_width);
            let across = left..left + self.layout.slot;
            items.extend(callout.below((left + width / 2.0, above), above + ABOVE_MARK, across));
            above += ABOVE_MARK + callout.height;
        }
        items
    }
}

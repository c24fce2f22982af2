//! How an octopus looks in a panel and in the legend: a tile with its number, or a bare square.

use octoviz_sim::cavern::Octopus;
use tiny_skia::{PathBuilder, Rect};

use super::panel::Panel;
use crate::color::{Rgb, mix};
use crate::look::{Look, star_corners};
use crate::page::Entry;
use crate::scene::{Item, Line, Point};
use crate::text::Font;

/// The smallest cells that hold one legible digit, and two.
pub(super) const NUMBERED_CELL: f32 = 15.0;
pub(super) const TWO_DIGIT_CELL: f32 = 17.5;
/// A digit's size as a share of its cell's, and its least.
const DIGIT_SHARE: f32 = 0.5;
const SMALLEST_DIGIT: f32 = 11.0;
/// A tile's corner as a share of its cell.
const CORNER_SHARE: f32 = 0.16;
/// A star's reach as a share of its cell: while it flashes, and afterwards.
const STAR_SHARE: f32 = 0.33;
const EMBER_SHARE: f32 = 0.19;
const LEGEND_CELL: f32 = 20.0;

pub(super) struct Painter<'a> {
    pub look: &'a Look,
    /// Within a cascade a flash is a star. Between generations it is the 0 that it leaves.
    pub is_cascade: bool,
}

impl Painter<'_> {
    /// The cells of a panel, from its top left.
    pub fn panel(&self, panel: &Panel, (left, top): Point, cell: f32) -> Vec<Item> {
        let mut items = Vec::new();
        for (row, octopuses) in panel.octopuses.chunks(panel.columns).enumerate() {
            let top = top + row as f32 * cell;
            if !self.has_numbers(cell) {
                items.extend(self.squares(octopuses, (left, top), cell));
                continue;
            }
            for (column, &octopus) in octopuses.iter().enumerate() {
                items.extend(self.tile(octopus, (left + column as f32 * cell, top), cell));
            }
        }
        items
    }

    pub fn legend(&self, cell: f32) -> Vec<Entry<'_>> {
        let entry = |octopuses: &'static [Octopus], meaning: &str| {
            let width = octopuses.len() as f32 * LEGEND_CELL;
            Entry::new(meaning, width, move |(x, y): Point| {
                let (left, top) = (x - width / 2.0, y - LEGEND_CELL / 2.0);
                if !self.has_numbers(cell) {
                    return self.squares(octopuses, (left, top), LEGEND_CELL);
                }
                let place = |index: usize| (left + index as f32 * LEGEND_CELL, top);
                let tiles = octopuses.iter().enumerate();
                tiles
                    .flat_map(|(index, &octopus)| self.tile(octopus, place(index), LEGEND_CELL))
                    .collect()
            })
        };
        let energies = &[Octopus::Resting(1), Octopus::Resting(5), Octopus::Resting(9)];
        let mut entries = vec![entry(
            energies,
            if self.has_numbers(cell) { "energy" } else { "energy 1, 5 and 9" },
        )];
        if self.is_cascade {
            entries.push(entry(&[Octopus::Charged(10)], "past 9: flashes next"));
            entries.push(entry(&[Octopus::Flashing], "flashes in this wave"));
            entries.push(entry(&[Octopus::Flashed], "has flashed"));
        } else {
            entries.push(entry(&[Octopus::Flashing], "has just flashed"));
        }
        entries
    }

    fn has_numbers(&self, cell: f32) -> bool {
        cell >= if self.is_cascade { TWO_DIGIT_CELL } else { NUMBERED_CELL }
    }

    fn fill(&self, octopus: Octopus) -> Rgb {
        let Look { inks, shades, .. } = self.look;
        match octopus {
            Octopus::Resting(0) => inks.band,
            Octopus::Resting(energy) => shades.of_energy(energy.into()),
            Octopus::Charged(_) => inks.text,
            // A cascade has too many states for the PIL version's black flash to be told from the page.
            Octopus::Flashing if self.is_cascade && shades.of_energy(0) == inks.page => inks.second,
            Octopus::Flashing => shades.of_energy(0),
            Octopus::Flashed => mix(inks.page, self.fill(Octopus::Flashing), 0.3),
        }
    }

    /// One octopus with its number or its star, from the top left of its cell.
    fn tile(&self, octopus: Octopus, (left, top): Point, cell: f32) -> Vec<Item> {
        let inks = &self.look.inks;
        let side = cell - if cell < 1.5 * NUMBERED_CELL { 1.0 } else { 2.0 };
        let centre = (left + side / 2.0, top + side / 2.0);
        let fill = self.fill(octopus);
        let size = (cell * DIGIT_SHARE).max(SMALLEST_DIGIT);
        let number =
            |energy: u8, font| Item::label(&energy.to_string(), font, centre, inks.on(fill));
        let mark = match octopus {
            Octopus::Resting(energy @ 1..) => number(energy, Font::mono(size)),
            Octopus::Resting(energy) | Octopus::Charged(energy) => {
                number(energy, Font::mono_bold(size))
            }
            Octopus::Flashing if !self.is_cascade => number(0, Font::mono_bold(size)),
            Octopus::Flashing => star(centre, cell * STAR_SHARE, inks.on(fill)),
            Octopus::Flashed => star(centre, cell * EMBER_SHARE, self.fill(Octopus::Flashing)),
        };
        let body =
            |side: f32, colour| Item::rounded(centre, (side, side), cell * CORNER_SHARE, colour);
        if fill == inks.page {
            return vec![body(side - 1.0, inks.faint).outlined(Line::solid(1.0)), mark];
        }
        vec![body(side, fill), mark]
    }

    /// A row of bare squares, as one path for each colour.
    fn squares(&self, octopuses: &[Octopus], (mut left, top): Point, cell: f32) -> Vec<Item> {
        let mut paths: Vec<(Rgb, PathBuilder)> = Vec::new();
        for run in octopuses.chunk_by(PartialEq::eq) {
            let fill = self.fill(run[0]);
            let known = paths.iter().position(|(colour, _)| *colour == fill);
            let index = known.unwrap_or_else(|| {
                paths.push((fill, PathBuilder::new()));
                paths.len() - 1
            });
            let width = run.len() as f32 * cell;
            paths[index]
                .1
                .push_rect(Rect::from_xywh(left, top, width, cell).expect("a cell has a size"));
            left += width;
        }
        let finished = paths
            .into_iter()
            .map(|(colour, path)| (colour, path.finish().expect("each has a square")));
        finished.map(|(colour, path)| Item::path(path, colour)).collect()
    }
}

fn star(centre: Point, reach: f32, colour: Rgb) -> Item {
    Item::polygon(&star_corners(centre, reach), colour)
}

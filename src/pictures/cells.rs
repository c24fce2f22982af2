//! Draws an octopus as a square tile, with or without its number, and builds the legend for tiles.

use octoviz_sim::cavern::{Octopus, Waves};

use super::window::Window;
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::Entry;
use crate::page::sizes::SMALL;
use crate::scene::{Item, Line, Point};

/// The smallest cells, in points, with room for one digit, for two digits, and for a number with its `+1`.
const NUMBERED_CELL: f32 = 15.0;
const TWO_DIGIT_CELL: f32 = 15.5;
pub const GAIN_CELL: f32 = 29.0;
/// These are fractions of a cell's side: the font size, the corner radius, the radius of a flashing octopus's
/// star, and the radius of that star once the octopus has flashed.
const DIGIT_SHARE: f32 = 0.44;
const CORNER_SHARE: f32 = 0.16;
const STAR_SHARE: f32 = 0.33;
const SPENT_STAR_SHARE: f32 = 0.19;
/// The side of a cell in a legend, in points.
pub const LEGEND_CELL: f32 = 20.0;
/// The distance from a star's centre to its inner corners, as a fraction of the distance to its tips.
const WAIST: f32 = 0.5;
/// The sines of 0, 22.5, 45, 67.5 and 90 degrees. The platform's `sin` differs between a browser
/// and the binary, which would change pixels.
const SINES: [f32; 5] = [0.0, 0.382_683_43, std::f32::consts::FRAC_1_SQRT_2, 0.923_879_5, 1.0];

/// The states that an octopus passes through in a cascade, with their entries in a legend.
pub const CASCADE_STATES: [(Octopus, &str); 3] = [
    (Octopus::Charged(10), "past 9: flashes next"),
    (Octopus::Flashing, "flashing"),
    (Octopus::Flashed, "has flashed"),
];

#[derive(Clone, Copy)]
pub struct Tiles<'a> {
    pub look: &'a ResolvedLook,
    /// During a cascade, a flash is drawn as a star. After a generation, it is drawn as a 0.
    pub is_cascade: bool,
}

impl<'a> Tiles<'a> {
    pub fn has_numbers(self, cell: f32) -> bool {
        cell >= if self.is_cascade { TWO_DIGIT_CELL } else { NUMBERED_CELL }
    }

    pub fn fill(self, octopus: Octopus) -> Rgb {
        let ResolvedLook { inks, shades, .. } = self.look;
        match octopus {
            Octopus::Resting(0) => inks.band,
            Octopus::Resting(energy) => shades.of_energy(energy.into()),
            Octopus::Charged(_) => inks.text,
            // The PIL theme's flash is black like the page, which would hide it in a cascade.
            Octopus::Flashing if self.is_cascade && shades.of_energy(0) == inks.page => inks.accent,
            Octopus::Flashing => shades.of_energy(0),
            Octopus::Flashed => inks.tint(inks.accent),
        }
    }

    /// One octopus with its number or star, given the top left of its cell. `gain` is the energy that
    /// it got from the latest wave.
    pub fn tile(self, octopus: Octopus, gain: u8, (left, top): Point, cell: f32) -> Vec<Item> {
        let inks = &self.look.inks;
        let side = cell - if cell < 1.5 * NUMBERED_CELL { 1.0 } else { 2.0 };
        let (x, y) = (left + side / 2.0, top + side / 2.0);
        let fill = self.fill(octopus);
        let square =
            |side, colour| Item::rounded((x, y), (side, side), cell * CORNER_SHARE, colour);
        let mut items = vec![match fill == inks.page {
            true => square(side - 1.0, inks.faint).outlined(Line::solid(1.0)),
            false => square(side, fill),
        }];

        let size = (cell * DIGIT_SHARE).max(SMALL);
        let mut number_y = y;
        if gain > 0 {
            let width = if cell < GAIN_CELL { 1.0 } else { 1.25 };
            items.push(square(side - width, inks.accent).outlined(Line::solid(width)));
        }
        let (gained, gain_font) = (format!("+{gain}"), self.look.mono_bold(SMALL));
        if gain > 0 && cell >= GAIN_CELL {
            let end = (left + side - 3.5, top + 8.0);
            items.push(Item::text_to(&gained, gain_font, end, inks.on(fill)));
            number_y = y.max(top + 14.5 + 0.45 * size);
        }
        let (plain, bold) = (self.look.mono(size), self.look.mono_bold(size));
        let number =
            |energy: u8, font| Item::label(&energy.to_string(), font, (x, number_y), inks.on(fill));
        let star = |share: f32, ink| Item::polygon(&star_corners((x, y), cell * share), ink);
        items.push(match octopus {
            // A cell too small for both numbers shows the gain. Its colour still shows the energy.
            // In the smallest cells, gains would run together, so only the outline marks them.
            Octopus::Resting(_) if gain > 0 && (LEGEND_CELL..GAIN_CELL).contains(&cell) => {
                Item::label(&gained, gain_font, (x, y), inks.on(fill))
            }
            Octopus::Resting(energy) => number(energy, plain),
            Octopus::Charged(energy) => number(energy, bold),
            Octopus::Flashing if !self.is_cascade => number(0, bold),
            Octopus::Flashing => star(STAR_SHARE, inks.on(fill)),
            Octopus::Flashed => star(SPENT_STAR_SHARE, inks.accent),
        });
        items
    }

    /// A legend entry with a sample tile for each of `octopuses`, as they look in cells of this size.
    pub fn entry(self, octopuses: &[Octopus], gain: u8, cell: f32, meaning: &str) -> Entry<'a> {
        let has_numbers = self.has_numbers(cell);
        let side = if has_numbers { cell.min(LEGEND_CELL) } else { LEGEND_CELL };
        Entry::row(meaning, octopuses, side, move |octopus, (x, y)| match has_numbers {
            true => self.tile(octopus, gain, (x - side / 2.0, y - side / 2.0), side),
            false => vec![Item::rounded((x, y), (side, 14.0), 0.0, self.fill(octopus))],
        })
    }
}

/// The corners of an eight-pointed star centred on `(x, y)`, clockwise from the top.
fn star_corners((x, y): Point, reach: f32) -> Vec<Point> {
    let mut corners = Vec::new();
    for corner in 0..16 {
        let radius = if corner % 2 == 0 { reach } else { reach * WAIST };
        let (sin, cos) = (SINES[corner % 4], SINES[4 - corner % 4]);
        let (dx, dy) = [(sin, -cos), (cos, sin), (-sin, cos), (-cos, -sin)][corner / 4];
        corners.push((x + radius * dx, y + radius * dy));
    }
    corners
}

/// The energy that the octopus at `cell` got from the latest wave: 1 for each flashing neighbour.
pub fn gain(waves: &Waves, cell: usize) -> u8 {
    let (octopuses, cavern) = (waves.octopuses(), waves.cavern());
    if matches!(octopuses[cell], Octopus::Flashing | Octopus::Flashed) {
        return 0;
    }
    let around = Window::around(cell, cavern).cells(cavern.columns());
    around.filter(|&other| octopuses[other] == Octopus::Flashing).count() as u8
}

//! Draws one octopus as scene items, for the cavern and the legend. Lengths are in cells unless stated.

use super::cell;
use super::options::{AnimationOptions, CellSize, Style};
use super::plan::{Pace, Plan};
use super::tones::Tones;
use crate::color::mix;
use crate::page::Entry;
use crate::pictures::cells::{CASCADE_STATES, LEGEND_CELL, Tiles};
use crate::scene::{Item, Line, Point, Shape};

/// In a cell of fewer points than this, no shape can be made out, so every style is a square.
const SMALLEST_SHAPE: f32 = 4.0;
/// The same limit for a cavern that fills a page. Such small cells form a pattern, which a glow would blur.
const SMALLEST_SHAPE_ON_A_PAGE: f32 = 14.0;

const ROUND_RADIUS: f32 = 0.46;
const HIDDEN_RADIUS: f32 = 0.05;
/// An octopus whose energy is past 9 is drawn as a ring with this line width.
const RING_WIDTH: f32 = 0.055;
/// The radii of the discs in the glow style.
const EMPTY_RADIUS: f32 = 0.13;
const RADIUS_PER_ENERGY: f32 = 0.018;
const FLASH_RADIUS: f32 = 0.27;
const FLASHED_RADIUS: f32 = 0.15;
const NUMBERED_RADIUS: f32 = 0.39;
/// On a pale page a flash is a solid disc on a tinted one, with these radii.
const PALE_FLASH_RADIUS: f32 = 0.32;
const PALE_HALO_RADIUS: f32 = 0.45;
/// A flash is a gradient of concentric discs: the number of steps, and the innermost disc's relative radius.
const CORE_STEPS: usize = 5;
const CORE_SHARE: f32 = 0.4;
/// Discs would be specks in cells under `SMALL_CELL` points, so their radii grow by up to `SMALL_CELL_SWELL`.
const SMALL_CELL: f32 = 48.0;
const SMALL_CELL_SWELL: f32 = 0.12;
/// The font size of the badge, such as `+1`, that shows the energy that a disc has gained.
const BADGE_SIZE: f32 = 0.27;
/// The gap between two numbered tiles, in points.
const TILE_GAP: f32 = 2.0;
/// A legend at least this wide, in points, has room to state the rule in one row.
const WORDY_LEGEND: f32 = 600.0;

/// How the octopuses of one animation look.
#[derive(Clone)]
pub(super) struct Bodies {
    pub tones: Tones,
    style: Style,
    pub numbers: bool,
    /// Whether each cell is one colour.
    pub is_flat: bool,
}

impl Bodies {
    /// For cells of this `side`, in points.
    pub fn new(tones: &Tones, options: &AnimationOptions, side: f32) -> Self {
        let AnimationOptions { style, numbers, cell_size, .. } = *options;
        let smallest =
            if cell_size == CellSize::Fill { SMALLEST_SHAPE_ON_A_PAGE } else { SMALLEST_SHAPE };
        let is_flat = !numbers && (style == Style::Square || side < smallest);
        Self { tones: tones.clone(), style, numbers, is_flat }
    }

    /// Whether flashes cast light beyond their own cells.
    pub fn glows(&self) -> bool {
        self.style == Style::Glow && !self.is_flat && !self.tones.is_pale()
    }

    /// The radius of a glowing flash, in a cell of this `side` in points.
    pub fn flash_radius(&self, side: f32) -> f32 {
        if self.numbers { NUMBERED_RADIUS } else { FLASH_RADIUS + swell(side) }
    }

    /// The items of a cell of this `side`, centred on a point. Its glow is painted separately.
    pub fn items(&self, cell: u8, centre: Point, side: f32) -> Vec<Item> {
        let (tones, kind) = (&self.tones, cell::kind(cell));
        let disc = |radius: f32, colour| {
            Item::rounded(centre, (2.0 * radius * side, 2.0 * radius * side), side, colour)
        };
        let ring = |radius: f32| {
            let line = Line::solid((RING_WIDTH * side).max(1.0));
            disc(radius - RING_WIDTH / 2.0, tones.rim).outlined(line)
        };
        let swollen =
            |energy: u8| EMPTY_RADIUS + RADIUS_PER_ENERGY * f32::from(energy) + swell(side);
        let is_charged = cell::CHARGED.contains(&kind);
        vec![match (kind, self.style) {
            (cell::OUTSIDE, _) => return Vec::new(),
            _ if self.is_flat => Item::rounded(centre, (side, side), 0.0, tones.of_cell(kind)),
            (cell::HIDDEN, _) => disc(HIDDEN_RADIUS, tones.of_disc(1)),
            _ if self.numbers => return self.numbered(cell, centre, side),
            (cell::FLASH | cell::FLASHING, Style::Glow) if !self.glows() => {
                let halo = disc(PALE_HALO_RADIUS, tones.halo);
                return vec![halo, disc(PALE_FLASH_RADIUS, tones.rim)];
            }
            (cell::FLASH | cell::FLASHING, Style::Glow) => {
                let layer = |step: usize| {
                    let inward = step as f32 / CORE_STEPS as f32;
                    let radius = self.flash_radius(side) * (1.0 - (1.0 - CORE_SHARE) * inward);
                    disc(radius, mix(tones.rim, tones.core, inward))
                };
                return (0..=CORE_STEPS).map(layer).collect();
            }
            (cell::FLASHED | cell::RESET, Style::Glow) => {
                disc(FLASHED_RADIUS + swell(side), tones.look.inks.accent)
            }
            (_, Style::Glow) if is_charged => ring(swollen(10)),
            (cell::UNLIT, Style::Glow) => disc(swollen(0), tones.of_disc(0)),
            (energy, Style::Glow) => disc(swollen(energy), tones.of_disc(energy)),
            _ if is_charged => ring(ROUND_RADIUS),
            (cell::UNLIT, _) => disc(ROUND_RADIUS, mix(tones.page(), tones.of_cell(1), 0.6)),
            _ => disc(ROUND_RADIUS, tones.of_cell(kind)),
        }]
    }

    /// A cell with its number, drawn as a filmstrip's tile.
    fn numbered(&self, cell: u8, (x, y): Point, side: f32) -> Vec<Item> {
        let kind = cell::kind(cell);
        let is_cascade = !matches!(kind, cell::FLASH | cell::RESET);
        let tiles = Tiles { look: &self.tones.look, is_cascade };
        let (octopus, gain) = (cell::octopus(kind), cell::gain(cell));
        let corner = |side: f32| (x - side / 2.0 + TILE_GAP / 2.0, y - side / 2.0 + TILE_GAP / 2.0);
        if self.style == Style::Square {
            return tiles.tile(octopus, gain, corner(side), side);
        }
        let diameter = if self.glows() { 2.0 * NUMBERED_RADIUS * side + TILE_GAP } else { side };
        let mut items = tiles.tile(octopus, 0, corner(diameter), diameter);
        if let Shape::Box { rect, radius } = &mut items[0].shape {
            *radius = rect.width() / 2.0;
        }
        // Fill a hollow disc with the page's colour, so that the glow does not show behind its number.
        if items[0].line.is_some() {
            items.insert(0, Item { colour: self.tones.page(), line: None, ..items[0].clone() });
        }
        // A disc has no corner to write its gain in, so the gain goes on a badge.
        if gain > 0 {
            let (inks, size) = (&tiles.look.inks, BADGE_SIZE * side);
            let centre = (x + side / 2.0 - 0.75 * size, y - side / 2.0 + 0.55 * size);
            items.push(Item::rounded(centre, (1.5 * size, 1.1 * size), size / 3.0, inks.accent));
            let font = tiles.look.mono_bold(size);
            items.push(Item::label(&format!("+{gain}"), font, centre, inks.on(inks.accent)));
        }
        items
    }

    /// The entries of a legend that is `width` points wide.
    pub fn legend(&self, plan: &Plan, width: f32) -> Vec<Entry<'_>> {
        let draw = |cell, centre| self.items(cell, centre, LEGEND_CELL);
        let entry = |cells: &[u8], meaning: &str| Entry::row(meaning, cells, LEGEND_CELL, draw);
        let energy = if self.numbers { "energy" } else { "energy 1 to 9" };
        match plan.pace {
            Pace::Stages => {
                let mut entries = vec![entry(&[1, 5, 9], energy)];
                for (octopus, meaning) in CASCADE_STATES {
                    entries.push(entry(&[cell::of_octopus(octopus)], meaning));
                }
                if self.numbers {
                    entries.push(entry(&[cell::RESET], "reset"));
                }
                if self.numbers && self.style == Style::Square {
                    entries.insert(1, entry(&[cell::with_gain(5, 1)], "just gained"));
                }
                entries
            }
            _ if width < WORDY_LEGEND => {
                vec![entry(&[1, 5, 9], energy), entry(&[cell::FLASH], "passed 9 and flashed")]
            }
            _ => vec![
                entry(&[1, 5, 9], &format!("{energy}: +1 each {}", plan.options.page.unit)),
                entry(&[cell::FLASH], "passed 9 and flashed: +1 to its neighbours"),
            ],
        }
    }
}

/// How much a disc's radius grows in a small cell.
fn swell(side: f32) -> f32 {
    SMALL_CELL_SWELL * (1.0 - side / SMALL_CELL).max(0.0).powi(2)
}

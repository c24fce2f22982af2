//! Draws one octopus: its shape, and the number or star on it. Lengths are in cells.

use tiny_skia::{PathBuilder, Transform};

use super::palette::{BACKGROUND, Palette, Ramp};
use super::surface::{Lettering, Stencil, Surface};
use super::tones::Tones;
use super::{Style, cell};
use crate::color::{Rgb, contrast, mix};
use crate::look::star_corners;
use crate::text::{DIGIT_HEIGHT, Font};

const TILE_RADIUS: f32 = 0.47;
const TILE_CORNER: f32 = 0.12;
const ROUND_RADIUS: f32 = 0.46;
const VEILED_RADIUS: f32 = 0.05;
/// The ring around a disc that is past 9.
const RING_WIDTH: f32 = 0.055;

/// The radii of a glow's discs.
struct Discs {
    empty: f32,
    per_energy: f32,
    flash: f32,
    spent: f32,
}

const PLAIN_DISCS: Discs = Discs { empty: 0.095, per_energy: 0.023, flash: 0.24, spent: 0.12 };
const NUMBERED_DISCS: Discs = Discs { empty: 0.31, per_energy: 0.009, flash: 0.36, spent: 0.31 };

/// Font sizes, for one digit and for two.
const DIGIT_SIZE: f32 = 0.52;
const TWO_DIGIT_SIZE: f32 = 0.42;
/// In a cell of this many pixels or fewer, numbers are as large as the body allows.
const SMALL_CELL: usize = 24;
const SMALL_CELL_ZOOM: f32 = 1.25;
/// Discs would dwindle to specks with their cells, so they gain up to this much.
const SMALL_CELL_SWELL: f32 = 0.17;

const FRONT_STAR: f32 = 0.27;
const SPENT_STAR: f32 = 0.15;
/// What WCAG asks of a mark that is not text.
const MARK_CONTRAST: f32 = 3.0;

/// One kind of cell, drawn on the background.
pub(super) struct Body {
    pub sprite: Surface,
    pub radius: f32,
    /// The colour at its edge.
    pub edge: Rgb,
    corner: f32,
}

impl Body {
    pub fn new(
        cell: u8,
        style: Style,
        numbers: bool,
        scale: usize,
        tones: &Tones,
        palette: &mut Palette,
    ) -> Self {
        let (mut radius, fill) = radius_and_fill(cell, style, numbers, tones);
        if style == Style::Glow && !numbers && cell != cell::VEILED {
            radius +=
                SMALL_CELL_SWELL * (1.0 - scale as f32 / (2 * SMALL_CELL) as f32).max(0.0).powi(2);
        }
        let is_ring = cell::CHARGED.contains(&cell) && style != Style::Square;
        let is_tile = style == Style::Square && cell != cell::VEILED;
        let mut body = Self {
            sprite: Surface::new(scale, scale),
            radius,
            edge: if is_ring { tones.brightest } else { fill },
            corner: if is_tile { TILE_CORNER } else { radius },
        };
        let edge = palette.ramp(BACKGROUND, body.edge);
        body.fill(0.0, edge);
        let mut face = edge.solid();
        if is_ring {
            let hollow = palette.ramp(face, fill);
            body.fill((RING_WIDTH * scale as f32).max(1.0), hollow);
            face = hollow.solid();
        }
        if numbers {
            let inks = &tones.look.inks;
            let is_accented = cell == cell::SPENT && contrast(inks.accent, fill) >= MARK_CONTRAST;
            body.mark(
                cell,
                palette.ramp(face, if is_accented { inks.accent } else { inks.on(fill) }),
            );
        }
        body
    }

    /// How much of the pixel at `(x, y)` the shape covers, once it is made `inset` pixels smaller.
    pub fn cover(&self, x: usize, y: usize, inset: f32) -> f32 {
        let scale = self.sprite.width as f32;
        // However small the cell, its middle pixels keep the exact colour.
        let corner = (self.corner * scale).max(1.25);
        let straight = (self.radius - self.corner) * scale;
        let [x, y] =
            [x, y].map(|place| ((place as f32 + 0.5 - scale / 2.0).abs() - straight).max(0.0));
        (corner - inset + 0.5 - (x * x + y * y).sqrt()).clamp(0.0, 1.0)
    }

    fn fill(&mut self, inset: f32, ink: Ramp) {
        let side = self.sprite.width;
        for y in 0..side {
            for x in 0..side {
                if let Some(index) = ink.at(self.cover(x, y, inset)) {
                    self.sprite.pixels[y * side + x] = index;
                }
            }
        }
    }

    fn mark(&mut self, cell: u8, ink: Ramp) {
        let scale = self.sprite.width as f32;
        let middle = scale / 2.0;
        if let Some(energy) = cell::energy(cell) {
            let zoom = if self.sprite.width <= SMALL_CELL { SMALL_CELL_ZOOM } else { 1.0 };
            let size = scale * zoom * if energy < 10 { DIGIT_SIZE } else { TWO_DIGIT_SIZE };
            let baseline = middle + size * DIGIT_HEIGHT / 2.0;
            let lettering = Lettering::new(Font::mono_bold(size));
            lettering.write_centred(&mut self.sprite, &energy.to_string(), (middle, baseline), ink);
        } else if cell::shines(cell) {
            let radius = if cell == cell::FRONT { FRONT_STAR } else { SPENT_STAR };
            if let Some(star) = star(radius * scale, middle) {
                self.sprite.stamp(&star, (0.0, 0.0), ink);
            }
        }
    }
}

fn radius_and_fill(cell: u8, style: Style, numbers: bool, tones: &Tones) -> (f32, Rgb) {
    let page = tones.background();
    let is_charged = cell::CHARGED.contains(&cell);
    if cell == cell::VEILED {
        return (VEILED_RADIUS, tones.of_disc(1));
    }
    if style != Style::Glow {
        let radius = if style == Style::Square { TILE_RADIUS } else { ROUND_RADIUS };
        return match cell {
            _ if is_charged && style == Style::Square => (radius, tones.look.inks.text),
            _ if is_charged => (radius, page),
            cell::UNLIT => (radius, mix(page, tones.of_cell(1), 0.6)),
            _ => (radius, tones.of_cell(cell)),
        };
    }
    let discs = if numbers { NUMBERED_DISCS } else { PLAIN_DISCS };
    let swollen = |energy: u8| discs.empty + discs.per_energy * f32::from(energy);
    match cell {
        _ if is_charged => (swollen(10), page),
        cell::FLASH | cell::FRONT => (discs.flash, tones.of_cell(cell)),
        cell::SPENT | cell::RESET if numbers => (discs.spent, mix(page, tones.brightest, 0.12)),
        cell::SPENT | cell::RESET => (discs.spent, tones.look.inks.accent),
        cell::UNLIT => (swollen(0), tones.of_disc(0)),
        energy => (swollen(energy), tones.of_disc(energy)),
    }
}

/// A star of this `radius` in pixels, around `(middle, middle)`.
fn star(radius: f32, middle: f32) -> Option<Stencil> {
    let mut path = PathBuilder::new();
    for (x, y) in star_corners((middle, middle), radius) {
        if path.is_empty() {
            path.move_to(x, y);
        } else {
            path.line_to(x, y);
        }
    }
    path.close();
    Stencil::new(&path.finish()?, Transform::identity())
}

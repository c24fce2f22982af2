//! Draws the octopuses, as indices into one fixed palette.
//!
//! Each energy has a sprite, drawn once. A frame is only copies of them, and for the glow, sums.

use octoviz_sim::cavern::Cavern;

use super::Style;
use crate::color::{Rgb, mix};
use crate::look::Shades;

/// The steps of anti-aliasing on the rim of a disc. Few steps keep a GIF small.
const RIM_STEPS: usize = 3;
/// The glow's palette is one ramp: two levels from each energy to the next, and more up to a flash.
const FLASH_LEVEL: usize = 22;
/// Halos are summed in fractions of a level, and never outshine an octopus of energy 8.
const LEVEL_PARTS: u8 = 8;
const BRIGHTEST_HALO: u8 = 16;

/// Paints caverns of one size.
pub(super) struct Brush {
    pub palette: Vec<Rgb>,
    scale: usize,
    /// By energy, `scale` pixels a side.
    bodies: Vec<Vec<u8>>,
    /// The light around a flash, three cells a side.
    halo: Option<Vec<u8>>,
}

impl Brush {
    pub fn new(style: Style, shades: &Shades, scale: usize) -> Self {
        let energies = 0..10;
        match style {
            Style::Square => {
                let bodies =
                    energies.clone().map(|energy| vec![energy as u8; scale * scale]).collect();
                Self {
                    palette: energies.map(|energy| shades.of_energy(energy)).collect(),
                    scale,
                    bodies,
                    halo: None,
                }
            }
            Style::Round => {
                let rim = |energy| {
                    (1..=RIM_STEPS).map(move |step| {
                        mix(
                            shades.background(),
                            shades.of_energy(energy),
                            step as f32 / RIM_STEPS as f32,
                        )
                    })
                };
                let palette = std::iter::once(shades.background())
                    .chain(energies.clone().flat_map(rim))
                    .collect();
                let body = |energy: usize| {
                    disc(scale, 0.46, |step| if step == 0 { 0 } else { energy * RIM_STEPS + step })
                };
                Self { palette, scale, bodies: energies.map(body).collect(), halo: None }
            }
            Style::Glow => {
                let body = |energy: usize| match energy {
                    0 => flare(scale),
                    _ => disc(scale, 0.16 + 0.02 * energy as f32, |step| {
                        2 * energy * step / RIM_STEPS
                    }),
                };
                Self {
                    palette: ramp(shades),
                    scale,
                    bodies: energies.map(body).collect(),
                    halo: Some(halo(scale)),
                }
            }
        }
    }

    /// The cavern's pixels, row by row.
    pub fn paint(&self, cavern: &Cavern) -> Vec<u8> {
        let (scale, width) = (self.scale, cavern.columns() * self.scale);
        let mut pixels = vec![0; width * cavern.rows() * scale];
        if let Some(halo) = &self.halo {
            self.shine(halo, cavern, &mut pixels);
        }
        for (band, energies) in
            pixels.chunks_mut(width * scale).zip(cavern.energies().chunks(cavern.columns()))
        {
            for (y, line) in band.chunks_mut(width).enumerate() {
                for (cell, &energy) in line.chunks_mut(scale).zip(energies) {
                    let body = &self.bodies[usize::from(energy)][y * scale..];
                    cell.iter_mut().zip(body).for_each(|(pixel, &body)| *pixel = body.max(*pixel));
                }
            }
        }
        pixels
    }

    /// Adds up the halos of all flashes, as levels of the ramp.
    fn shine(&self, halo: &[u8], cavern: &Cavern, pixels: &mut [u8]) {
        let (scale, columns) = (self.scale, cavern.columns());
        let width = columns * scale;
        for (cell, _) in cavern.energies().iter().enumerate().filter(|&(_, &energy)| energy == 0) {
            let (x, y) = (cell % columns * scale, cell / columns * scale);
            let lines = pixels.chunks_mut(width).skip(y.saturating_sub(scale));
            for (line, light) in lines.zip(halo.chunks(3 * scale).skip(scale.saturating_sub(y))) {
                let pairs = line[x.saturating_sub(scale)..]
                    .iter_mut()
                    .zip(&light[scale.saturating_sub(x)..]);
                pairs.for_each(|(pixel, &light)| *pixel = pixel.saturating_add(light));
            }
        }
        pixels.iter_mut().for_each(|pixel| *pixel = (*pixel / LEVEL_PARTS).min(BRIGHTEST_HALO));
    }
}

/// A square sprite of `side` pixels, from each pixel's distance to the centre.
fn sprite(side: usize, at_distance: impl Fn(f32) -> u8) -> Vec<u8> {
    let offset = |place: usize| place as f32 + 0.5 - side as f32 / 2.0;
    let distance =
        |pixel: usize| (offset(pixel % side).powi(2) + offset(pixel / side).powi(2)).sqrt();
    (0..side * side).map(|pixel| at_distance(distance(pixel))).collect()
}

/// A disc whose `radius` is a share of the cell. `index` is given how many rim steps cover a pixel.
fn disc(scale: usize, radius: f32, index: impl Fn(usize) -> usize) -> Vec<u8> {
    // However small the cell, its middle pixels keep the exact colour.
    let radius = (radius * scale as f32).max(1.25);
    sprite(scale, |distance| {
        index(((radius + 0.5 - distance).clamp(0.0, 1.0) * RIM_STEPS as f32).round() as usize) as u8
    })
}

/// A flash: a core of the exact colour, which fades down the ramp into its halo.
fn flare(scale: usize) -> Vec<u8> {
    let core = (0.26 * scale as f32).max(0.75);
    sprite(scale, |distance| match (distance - core) / (0.23 * scale as f32) {
        ..=0.0 => FLASH_LEVEL as u8,
        fade @ ..1.0 => (FLASH_LEVEL as f32 - 12.0 * fade) as u8,
        _ => 0,
    })
}

fn halo(scale: usize) -> Vec<u8> {
    let peak = 1.5 * f32::from(BRIGHTEST_HALO * LEVEL_PARTS);
    sprite(3 * scale, |distance| {
        (peak * (1.0 - distance / (1.5 * scale as f32)).max(0.0).powi(3)) as u8
    })
}

fn ramp(shades: &Shades) -> Vec<Rgb> {
    let between = |from: usize, levels: usize| {
        (0..levels)
            .map(move |level| mix(shades.0[from], shades.0[from + 1], level as f32 / levels as f32))
    };
    (0..9)
        .flat_map(|energy| between(energy, 2))
        .chain(between(9, FLASH_LEVEL - 18))
        .chain([shades.0[10]])
        .collect()
}

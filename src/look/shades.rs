//! The colour of an octopus at each energy level.

use std::str::FromStr;

use super::{Inks, Theme};
use crate::color::{self, Hue, Rgb, hex};
use crate::{Color, Refusal};

/// Two or more colours, from the background through rising energy to a flash.
///
/// Parse them from hex codes or CSS names with commas between: `"#001,teal,gold"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colors(Vec<Color>);

impl FromStr for Colors {
    type Err = Refusal;

    fn from_str(list: &str) -> Result<Self, Refusal> {
        match color::split_list(list).map(str::parse).collect::<Result<Vec<_>, _>>()? {
            stops if stops.len() >= 2 => Ok(Self(stops)),
            _ => Err(Refusal::unreadable(
                "two colours or more are needed, from the background to a flash, such as navy,gold",
            )),
        }
    }
}

/// Writes hex codes, with commas between.
impl std::fmt::Display for Colors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let codes: Vec<_> = self.0.iter().map(Color::to_string).collect();
        f.write_str(&codes.join(","))
    }
}

/// Energy 9's position along a gradient. The flash is at 1, and the gap keeps the two colours distinct.
const HIGHEST_ENERGY: f32 = 0.63;
const DEEP_SEA: [u32; 6] = [0x030916, 0x0b2550, 0x0e5282, 0x1593a8, 0x5fe6d2, 0xf2fff4];
const PAPER: [u32; 6] = [0xffffff, 0xe2ecf4, 0xbcd3e8, 0x9aaedb, 0xd2607e, 0x9c0f2e];

/// The background, the energies 1 to 9, and a flash, which is energy 0.
#[derive(Clone, Copy, Debug)]
pub struct Shades(pub [Rgb; 11]);

impl Shades {
    pub fn new(theme: Theme, colors: Option<&Colors>) -> Self {
        let of_stops = |stops: &[Rgb]| Self::of_gradient(|at| color::along(stops, at));
        let sampled = |gradient: colorous::Gradient| {
            Self::of_gradient(|at| gradient.eval_continuous(at.into()).as_tuple().into())
        };
        let grey = |energy: usize| hex(0x010101 * (255 * (energy as u32 % 10) / 10));
        match (colors, theme) {
            (Some(Colors(stops)), _) => {
                of_stops(&Vec::from_iter(stops.iter().map(|stop| stop.in_scheme(theme.scheme()))))
            }
            (None, Theme::Pil) => Self(std::array::from_fn(grey)),
            (None, Theme::DeepSea) => of_stops(&DEEP_SEA.map(hex)),
            (None, Theme::Viridis) => sampled(colorous::VIRIDIS),
            (None, Theme::Magma) => sampled(colorous::MAGMA),
            (None, Theme::Paper) => of_stops(&PAPER.map(hex)),
            (None, Theme::Light | Theme::Auto) => {
                Self::of_ends(Inks::LIGHT.page, hex(0x7fa8d4), Inks::LIGHT.accent)
            }
            (None, Theme::Dark) => Self::of_ends(Inks::DARK.page, hex(0x3f74ad), Inks::DARK.accent),
        }
    }

    /// The same shades, with another colour for a flash.
    pub fn with_flash(mut self, flash: Rgb) -> Self {
        self.0[10] = flash;
        self
    }

    /// Shades in which energies 1 to 9 share one `hue`, and contrast less with the background than a flash does.
    pub fn of_hue(hue: Hue, background: Rgb, flash: Rgb) -> Self {
        let wanted = (color::contrast(flash, background) / 2.0).clamp(1.8, 3.5);
        Self::of_ends(background, hue.against(background, wanted), flash)
    }

    /// Shades in even steps, from near the background's colour at energy 1 to `nine` at energy 9.
    fn of_ends(background: Rgb, nine: Rgb, flash: Rgb) -> Self {
        Self(std::array::from_fn(|step| match step {
            0 => background,
            10 => flash,
            energy => color::mix(background, nine, (energy + 1) as f32 / 10.0),
        }))
    }

    fn of_gradient(at: impl Fn(f32) -> Rgb) -> Self {
        Self(std::array::from_fn(|step| {
            at(if step == 10 { 1.0 } else { HIGHEST_ENERGY * step as f32 / 9.0 })
        }))
    }

    pub fn background(&self) -> Rgb {
        self.0[0]
    }

    pub fn of_energy(&self, energy: usize) -> Rgb {
        self.0[if energy == 0 { 10 } else { energy }]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flash_stands_out_most_in_every_theme_but_pil() {
        for name in Theme::NAMES.iter().filter(|&&name| name != "pil") {
            let shades = Shades::new(name.parse().unwrap(), None);
            let contrasts = shades.0.map(|shade| color::contrast(shade, shades.background()));
            assert!(contrasts.is_sorted(), "{name}: {contrasts:?}");
            assert!(contrasts[10] > 1.8 * contrasts[9], "{name}: {contrasts:?}");
        }
    }
}

//! Derives the colours of the cells and of their glow from the theme's colours.

use palette::{FromColor, Oklab};

use super::cell;
use crate::Theme;
use crate::color::{Rgb, along, contrast, difference, hex, mix};
use crate::look::ResolvedLook;
use crate::page::PageOptions;

/// The least contrast of a small disc with a dark page, and with a pale one.
const DISC_CONTRAST: f32 = 2.2;
const PALE_DISC_CONTRAST: f32 = 1.4;
/// For contrast, energy 1 may borrow the shade of an energy up to this one. Any higher, and discs look alike.
const HIGHEST_FAINTEST: f32 = 5.0;
/// Cells this far apart in Oklab can be told apart.
const DISTINCT: f32 = 0.07;

/// On a page of this Oklab lightness or more, nothing can be much brighter than the page.
const PALE_PAGE: f32 = 0.8;
/// A halo is the page's colour mixed with this much of the flash's, on a pale page and on a dark one.
const PALE_HALO: f32 = 0.3;
const DARK_HALO: f32 = 0.45;
/// On a dark page, the core of a flash is the flash's colour mixed with this much white.
const CORE_WHITENESS: f32 = 0.85;

#[derive(Clone)]
pub(super) struct Tones {
    pub look: ResolvedLook,
    /// Evenly spaced colours of the glow, from none to the most. A pale page has no glow.
    pub light: Vec<Rgb>,
    /// The colours of a glowing flash, from the outside in. The rim is the flash's own colour, or the
    /// accent in `pil`, whose flash is black like the page.
    pub halo: Rgb,
    pub rim: Rgb,
    pub core: Rgb,
}

impl Tones {
    pub fn new(look: ResolvedLook, options: &PageOptions) -> Self {
        let ResolvedLook { shades, inks, .. } = &look;
        let flash = shades.of_energy(0);
        let (page, rim) = (inks.page, if flash == inks.page { inks.accent } else { flash });
        // These themes run from dark to bright, so the glow can use their own gradient.
        let gradients = [Theme::Pil, Theme::DeepSea, Theme::Viridis, Theme::Magma];
        let is_one_gradient = gradients.contains(&options.theme) && options.has_theme_colours();
        let (light, halo, core) = if is_one_gradient {
            let [low, middle, high] = [3, 6, 9].map(|energy| shades.of_energy(energy));
            (vec![page, low, middle, high, inks.accent, rim], high, rim)
        } else if lightness(page) > PALE_PAGE {
            (Vec::new(), mix(page, rim, PALE_HALO), rim)
        } else {
            let halo = mix(page, rim, DARK_HALO);
            (vec![page, halo, rim], halo, mix(rim, hex(0xffffff), CORE_WHITENESS))
        };
        Self { look, light, halo, rim, core }
    }

    pub fn page(&self) -> Rgb {
        self.look.inks.page
    }

    /// Whether the page is too light for a glow to show.
    pub fn is_pale(&self) -> bool {
        lightness(self.page()) > PALE_PAGE
    }

    /// The one colour of a kind of cell.
    pub fn of_cell(&self, kind: u8) -> Rgb {
        let shades = &self.look.shades;
        match kind {
            cell::FLASH..=9 => shades.of_energy(kind.into()),
            // The PIL theme's flash is black like the page, which would hide it in a cascade.
            cell::FLASHING if shades.of_energy(0) == self.page() => self.look.inks.second,
            cell::FLASHING => self.rim,
            cell::FLASHED | cell::RESET => self.flashed(),
            _ if cell::CHARGED.contains(&kind) => mix(shades.of_energy(9), self.rim, 0.55),
            _ => self.page(),
        }
    }

    /// The colour of a cell that has flashed: the accent, faded. If that is too close to an energy's shade,
    /// the flash's colour is faded instead.
    fn flashed(&self) -> Rgb {
        let ResolvedLook { shades, inks, .. } = &self.look;
        let faded = |ink| mix(inks.page, ink, if self.is_pale() { PALE_HALO } else { DARK_HALO });
        let accent = faded(inks.accent);
        let is_distinct = |energy| difference(accent, shades.of_energy(energy)) >= DISTINCT;
        if (1..=9).all(is_distinct) { accent } else { faded(shades.of_energy(0)) }
    }

    /// The colour of an energy from 0 to 9 as a small disc, which needs more contrast than a whole cell.
    pub fn of_disc(&self, energy: u8) -> Rgb {
        let shade = |energy: f32| along(&self.look.shades.0[..10], energy / 9.0);
        let least = if self.is_pale() { PALE_DISC_CONTRAST } else { DISC_CONTRAST };
        let mut faintest = 1.0;
        while faintest < HIGHEST_FAINTEST && contrast(shade(faintest), self.page()) < least {
            faintest += 0.25;
        }
        shade(faintest + (9.0 - faintest) * (f32::from(energy) - 1.0) / 8.0)
    }
}

fn lightness(colour: Rgb) -> f32 {
    Oklab::from_color(colour.into_format::<f32>()).l
}

//! The colours of cells and of light, from a look.

use palette::{FromColor, Oklch, Srgb};

use super::{Options, Theme, cell};
use crate::color::{BLACK, Rgb, WHITE, along, contrast, difference, mix};
use crate::look::Look;

/// A small disc has at least this contrast with the background.
const DISC_CONTRAST: f32 = 1.6;
/// But the discs' colours start no higher than this energy's, to leave them a range.
const HIGHEST_FAINTEST: f32 = 5.0;
/// Cells this far apart in Oklab can be told apart.
const DISTINCT: f32 = 0.07;

/// Hues in Oklch, in degrees: those that are vivid when light, and those that are vivid when dark.
const AMBER: f32 = 75.0;
const AZURE: f32 = 240.0;
const RED: f32 = 5.0;
const BLUE: f32 = 265.0;
const MOST_TURN: f32 = 40.0;
const AURA_CHROMA: f32 = 0.13;
/// Below this chroma a colour has no hue to speak of.
const GREY_CHROMA: f32 = 0.02;

#[derive(Debug)]
pub(super) struct Tones {
    pub look: Look,
    /// What stands out most. It is a flash, unless that is the background's colour, as in `pil`.
    pub brightest: Rgb,
    /// Whether the energies and the flash are one gradient, which light can follow on a dark page.
    is_one_gradient: bool,
}

impl Tones {
    pub fn new(options: &Options) -> Self {
        let Options { colors, theme, brand, .. } = options;
        let look = match colors {
            Some(colors) => Look::of_colors(colors, brand),
            None => Look::new(*theme, brand),
        };
        let flash = look.shades.of_energy(0);
        let is_branded = brand.background.is_some() || brand.accent.is_some();
        Self {
            brightest: if flash == look.inks.page { look.inks.accent } else { flash },
            is_one_gradient: !is_branded && (colors.is_some() || *theme != Theme::Dark),
            look,
        }
    }

    pub fn background(&self) -> Rgb {
        self.look.inks.page
    }

    pub fn is_light(&self) -> bool {
        contrast(self.background(), BLACK) > contrast(self.background(), WHITE)
    }

    /// The one colour of a cell.
    pub fn of_cell(&self, cell: u8) -> Rgb {
        let shades = &self.look.shades;
        match cell {
            cell::FLASH..=9 => shades.of_energy(cell.into()),
            // A cascade has too many states for the PIL version's black flash to be told from the page.
            cell::FRONT if shades.of_energy(0) == self.background() => self.look.inks.second,
            cell::FRONT => self.brightest,
            cell::SPENT | cell::RESET => self.spent(),
            _ if cell::CHARGED.contains(&cell) => mix(shades.of_energy(9), self.brightest, 0.55),
            _ => self.background(),
        }
    }

    /// A faded accent, unless that could be taken for an energy. Then it is a faded flash.
    fn spent(&self) -> Rgb {
        let Look { shades, inks, .. } = &self.look;
        let faded = |ink| mix(inks.page, ink, if self.is_light() { 0.3 } else { 0.45 });
        let accent = faded(inks.accent);
        let is_distinct = |energy| difference(accent, shades.of_energy(energy)) >= DISTINCT;
        if (1..=9).all(is_distinct) { accent } else { faded(shades.of_energy(0)) }
    }

    /// The colour of an energy from 0 to 9 as a small disc, which needs more contrast than a whole cell.
    pub fn of_disc(&self, energy: u8) -> Rgb {
        let shade = |energy: f32| along(&self.look.shades.0[..10], energy / 9.0);
        let mut faintest = 1.0;
        while faintest < HIGHEST_FAINTEST
            && contrast(shade(faintest), self.background()) < DISC_CONTRAST
        {
            faintest += 0.25;
        }
        shade(faintest + (9.0 - faintest) * (f32::from(energy) - 1.0) / 8.0)
    }

    /// Evenly spaced colours of light, from none to the rim of a flash.
    pub fn light(&self) -> Vec<Rgb> {
        let Look { shades, inks, .. } = &self.look;
        if self.is_one_gradient && !self.is_light() {
            let [low, middle, high] = [3, 6, 9].map(|energy| shades.of_energy(energy));
            return vec![inks.page, low, middle, high, inks.accent, self.brightest];
        }
        vec![inks.page, self.aura(), self.brightest]
    }

    /// The colour halfway out from a flash. A plain mix with the page is muddy, and on a light page looks
    /// like soot. So it keeps its chroma, and its hue leans the way that a flame's or a gas's would.
    fn aura(&self) -> Rgb {
        let oklch = |colour: Rgb| Oklch::from_color(colour.into_format::<f32>());
        let (page, flash) = (oklch(self.background()), oklch(self.brightest));
        let (hues, share) =
            if self.is_light() { ([AMBER, AZURE], 0.36) } else { ([RED, BLUE], 0.5) };
        let lightness = page.l + (flash.l - page.l) * share;
        if flash.chroma < GREY_CHROMA {
            return Srgb::from_color(Oklch::new(lightness, AURA_CHROMA, hues[0])).into_format();
        }
        let [warm, cool] = hues.map(|hue| -(flash.hue - hue).into_degrees());
        let turn = if warm.abs() < cool.abs() { warm } else { cool };
        let hue = flash.hue + turn.clamp(-MOST_TURN, MOST_TURN);
        Srgb::from_color(Oklch::new(lightness, AURA_CHROMA, hue)).into_format()
    }
}

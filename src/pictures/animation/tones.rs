//! The colours of cells and of light, from a look.

use palette::convert::FromColorUnclamped;
use palette::{FromColor, IsWithinBounds, Oklch, Srgb};

use super::cell;
use crate::Theme;
use crate::color::{Rgb, along, contrast, difference, mix};
use crate::look::Look;
use crate::page::PageOptions;

/// A small disc has at least this contrast with the background.
const DISC_CONTRAST: f32 = 1.6;
/// But the discs' colours start no higher than this energy's, to leave them a range.
const HIGHEST_FAINTEST: f32 = 5.0;
/// Cells this far apart in Oklab can be told apart.
const DISTINCT: f32 = 0.07;

/// On a page of this Oklch lightness or more, nothing can be much brighter than the page.
const PALE_PAGE: f32 = 0.8;
/// Hues in Oklch, in degrees: those that are vivid when light, and those that are vivid when dark.
const AMBER: f32 = 80.0;
const AZURE: f32 = 215.0;
const RED: f32 = 15.0;
const BLUE: f32 = 270.0;
/// The most that light's hue turns from the accent's, towards one of those.
const MOST_TURN: f32 = 22.0;
const VIVID_CHROMA: f32 = 0.19;
/// Below this chroma a colour has no hue to speak of.
const GREY_CHROMA: f32 = 0.025;

#[derive(Clone)]
pub(super) struct Tones {
    pub look: Look,
    /// What stands out most. It is a flash, unless that is the background's colour, as in `pil`.
    pub brightest: Rgb,
    /// Evenly spaced colours of light, from none to the rim of a flash, and the colour of its core.
    pub light: Vec<Rgb>,
    pub core: Rgb,
}

impl Tones {
    pub fn new(look: Look, options: &PageOptions) -> Self {
        let Look { shades, inks, .. } = &look;
        let flash = shades.of_energy(0);
        let brightest = if flash == inks.page { inks.accent } else { flash };
        let is_branded = options.brand.background.is_some() || options.brand.accent.is_some();
        // These themes are gradients from dark to bright already, which light can follow.
        let is_one_gradient = [Theme::Pil, Theme::DeepSea, Theme::Viridis, Theme::Magma]
            .contains(&options.theme)
            && options.colors.is_none()
            && !is_branded;
        let (light, core) = if is_one_gradient {
            let [low, middle, high] = [3, 6, 9].map(|energy| shades.of_energy(energy));
            (vec![inks.page, low, middle, high, inks.accent, brightest], brightest)
        } else {
            light_of(brightest, inks.page)
        };
        Self { look, brightest, light, core }
    }

    pub fn page(&self) -> Rgb {
        self.look.inks.page
    }

    /// The one colour of a kind of cell.
    pub fn of_cell(&self, kind: u8) -> Rgb {
        let shades = &self.look.shades;
        match kind {
            cell::FLASH..=9 => shades.of_energy(kind.into()),
            // A cascade has too many states for the PIL version's black flash to be told from the page.
            cell::FLASHING if shades.of_energy(0) == self.page() => self.look.inks.second,
            cell::FLASHING => self.brightest,
            cell::FLASHED | cell::RESET => self.flashed(),
            _ if cell::CHARGED.contains(&kind) => mix(shades.of_energy(9), self.brightest, 0.55),
            _ => self.page(),
        }
    }

    /// A faded accent, unless that could be taken for an energy. Then it is a faded flash.
    fn flashed(&self) -> Rgb {
        let Look { shades, inks, .. } = &self.look;
        let faded = |ink| mix(inks.page, ink, if oklch(inks.page).l > PALE_PAGE { 0.3 } else { 0.45 });
        let accent = faded(inks.accent);
        let is_distinct = |energy| difference(accent, shades.of_energy(energy)) >= DISTINCT;
        if (1..=9).all(is_distinct) { accent } else { faded(shades.of_energy(0)) }
    }

    /// The colour of an energy from 0 to 9 as a small disc, which needs more contrast than a whole cell.
    pub fn of_disc(&self, energy: u8) -> Rgb {
        let shade = |energy: f32| along(&self.look.shades.0[..10], energy / 9.0);
        let mut faintest = 1.0;
        while faintest < HIGHEST_FAINTEST && contrast(shade(faintest), self.page()) < DISC_CONTRAST {
            faintest += 0.25;
        }
        shade(faintest + (9.0 - faintest) * (f32::from(energy) - 1.0) / 8.0)
    }
}

fn oklch(colour: Rgb) -> Oklch {
    Oklch::from_color(colour.into_format::<f32>())
}

/// The colours of light in the hue of `accent`, and of its core.
///
/// An accent is made to be read, so on a pale page it is dark, and mixing it with the page looks like
/// soot. Light takes only its hue: a white-hot core, a vivid rim, and a halo whose hue turns the way
/// that a flame's or a gas's would.
fn light_of(accent: Rgb, page: Rgb) -> (Vec<Rgb>, Rgb) {
    let (accent, paper) = (oklch(accent), oklch(page));
    let is_pale = paper.l > PALE_PAGE;
    let (hue, chroma) = match accent.chroma {
        GREY_CHROMA.. => (accent.hue.into_degrees(), VIVID_CHROMA.min(2.0 * accent.chroma)),
        _ if is_pale => (AMBER - MOST_TURN, VIVID_CHROMA),
        _ => (paper.hue.into_degrees(), paper.chroma),
    };
    let hues = if is_pale { [AMBER, AZURE] } else { [RED, BLUE] };
    let [warm, cool] = hues.map(|other| (other - hue + 540.0) % 360.0 - 180.0);
    let turn = if warm.abs() < cool.abs() { warm } else { cool };
    let outer_hue = hue + turn.clamp(-MOST_TURN, MOST_TURN);

    let core = in_gamut(0.985, 0.03, hue);
    if is_pale {
        let halo = in_gamut(paper.l.min(0.96) - 0.1, chroma, outer_hue);
        return (vec![page, halo, in_gamut(0.68, chroma, hue)], core);
    }
    let lightness = |share: f32| paper.l + (0.95 - paper.l) * share;
    let halo = in_gamut(lightness(0.36), chroma * 0.8, outer_hue);
    let rim = [0.68, 0.95].map(|share| in_gamut(lightness(share), chroma, hue));
    (vec![page, halo, rim[0], rim[1]], core)
}

/// The colour with as much of this `chroma` as a screen can show.
fn in_gamut(lightness: f32, mut chroma: f32, hue: f32) -> Rgb {
    while chroma > 0.0 && !Srgb::from_color_unclamped(Oklch::new(lightness, chroma, hue)).is_within_bounds() {
        chroma -= 0.005;
    }
    Srgb::from_color(Oklch::new(lightness, chroma.max(0.0), hue)).into_format()
}

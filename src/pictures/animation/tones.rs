//! The colours of cells and of light, from a look.

use palette::{FromColor, Oklab};

use super::cell;
use crate::Theme;
use crate::color::{Hue, Rgb, along, contrast, difference, hex, mix};
use crate::look::ResolvedLook;
use crate::page::PageOptions;

/// A small disc has at least this contrast with the background.
const DISC_CONTRAST: f32 = 1.6;
/// But the discs' colours start no higher than this energy's, to leave them a range.
const HIGHEST_FAINTEST: f32 = 5.0;
/// Cells this far apart in Oklab can be told apart.
const DISTINCT: f32 = 0.07;

/// On a page of this Oklab lightness or more, nothing can be much brighter than the page.
const PALE_PAGE: f32 = 0.8;
/// The light of a grey accent on such a page, where white light could not be seen.
const LAMPLIGHT: Rgb = hex(0xf59e0b);
const LEAST_CHROMA: f32 = 0.12;
const VIVID_CHROMA: f32 = 0.21;
/// The chroma that a halo's hue is worth for each level by which its red exceeds its green.
const WARMTH: f32 = 0.0015;
/// On a pale page, the rim of a flash has whichever of these lightnesses is most vivid.
const RIMS: [f32; 5] = [0.58, 0.63, 0.68, 0.73, 0.78];

#[derive(Clone)]
pub(super) struct Tones {
    pub look: ResolvedLook,
    /// What stands out most. It is a flash, unless that is the background's colour, as in `pil`.
    pub brightest: Rgb,
    /// Evenly spaced colours of light, from none to the rim of a flash, and the colour of its core.
    pub light: Vec<Rgb>,
    pub core: Rgb,
}

impl Tones {
    pub fn new(look: ResolvedLook, options: &PageOptions) -> Self {
        let ResolvedLook { shades, inks, .. } = &look;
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
        let ResolvedLook { shades, inks, .. } = &self.look;
        let faded =
            |ink| mix(inks.page, ink, if lightness(inks.page) > PALE_PAGE { 0.3 } else { 0.45 });
        let accent = faded(inks.accent);
        let is_distinct = |energy| difference(accent, shades.of_energy(energy)) >= DISTINCT;
        if (1..=9).all(is_distinct) { accent } else { faded(shades.of_energy(0)) }
    }

    /// The colour of an energy from 0 to 9 as a small disc, which needs more contrast than a whole cell.
    pub fn of_disc(&self, energy: u8) -> Rgb {
        let shade = |energy: f32| along(&self.look.shades.0[..10], energy / 9.0);
        let mut faintest = 1.0;
        while faintest < HIGHEST_FAINTEST && contrast(shade(faintest), self.page()) < DISC_CONTRAST
        {
            faintest += 0.25;
        }
        // On a pale page a dark disc would outweigh a flash.
        let strongest =
            if lightness(self.page()) > PALE_PAGE { (faintest + 2.5).min(9.0) } else { 9.0 };
        shade(faintest + (strongest - faintest) * (f32::from(energy) - 1.0) / 8.0)
    }
}

fn lightness(colour: Rgb) -> f32 {
    Oklab::from_color(colour.into_format::<f32>()).l
}

/// The colours of light in the hue of `accent`, and of its core.
///
/// An accent is made to be read, so on a pale page it is dark, and mixing it with the page looks like
/// soot. Light takes only its hue: a white-hot core, a vivid rim, and a halo that turns towards
/// whichever neighbouring hue is more vivid at its lightness, as a flame's or a gas's does.
fn light_of(accent: Rgb, page: Rgb) -> (Vec<Rgb>, Rgb) {
    let paper = lightness(page);
    let hue = match Hue::of(accent) {
        hue if !hue.is_grey() => {
            hue.with_chroma((2.0 * hue.chroma()).clamp(LEAST_CHROMA, VIVID_CHROMA))
        }
        _ if paper > PALE_PAGE => Hue::of(LAMPLIGHT),
        _ => Hue::of(page),
    };
    let halo = |lightness: f32| {
        let [one, other] = [-1, 1].map(|turn| hue.turned(turn).at(lightness));
        // Between two that are about as vivid, the redder wins: a yellow that turns green looks sickly.
        let appeal = |colour: Rgb| {
            Hue::of(colour).chroma() + WARMTH * (f32::from(colour.red) - f32::from(colour.green))
        };
        let vivid = if appeal(one) > appeal(other) { one } else { other };
        mix(hue.at(lightness), vivid, 0.5)
    };
    let core = hue.at(0.985);
    if paper > PALE_PAGE {
        let rims = RIMS.map(|lightness| hue.at(lightness.min(paper - 0.18)));
        let rim = rims.into_iter().max_by_key(|&rim| (Hue::of(rim).chroma() * 100.0) as u8);
        return (vec![page, halo(paper.min(0.96) - 0.09), rim.unwrap_or(accent)], halo(0.96));
    }
    let brighter = |share: f32| paper + (0.95 - paper) * share;
    (vec![page, halo(brighter(0.36)), hue.at(brighter(0.68)), hue.at(brighter(0.95))], core)
}

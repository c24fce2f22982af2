//! The colours and fonts that all pictures share: a built-in theme, which the user's [`Brand`] may override.

mod inks;
mod shades;
mod theme;

pub(crate) use inks::Inks;
pub use shades::Colors;
pub(crate) use shades::Shades;
pub use theme::{Preset, Theme};

use crate::Color;
use crate::color::{Hue, Scheme, hex};
use crate::text::{Font, TextStyle, Typeface};

/// The greatest chroma of energy colours derived from a brand. It is low, so that a flash stands out from them.
const ENERGY_CHROMA: f32 = 0.055;

/// A site's own colours and fonts. The theme supplies what is unset, and the other colours are derived.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Brand {
    /// The colour of the page.
    pub background: Option<Color>,
    /// The colour of the answer, and of a flash. It is darkened or lightened if it would not be legible.
    pub accent: Option<Color>,
    /// The site's fonts. Digits and code use the embedded monospace font, unless one of these is monospaced.
    pub font: Option<Typeface>,
}

/// The final colours and fonts of a theme and a brand.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedLook {
    pub inks: Inks,
    pub shades: Shades,
    font: Option<Typeface>,
}

impl Theme {
    /// A preview of the theme: the colours of its page, its highest energy and its accent.
    pub fn swatch(self) -> [Color; 3] {
        let ResolvedLook { inks, shades, .. } = ResolvedLook::new(self, None, &Brand::default());
        [inks.page, shades.of_energy(9), inks.accent].map(Color::of)
    }
}

impl ResolvedLook {
    /// `colors` replace the theme's colours: the first is the background, and the last is the accent.
    /// [`Theme::Auto`] gives the light theme.
    pub fn new(theme: Theme, colors: Option<&Colors>, brand: &Brand) -> Self {
        let shades = Shades::new(theme, colors);
        let on_its_background = |accent: u32| Inks::derived(shades.background(), hex(accent));
        let inks = match theme {
            _ if colors.is_some() => Inks::branded(shades.background(), shades.of_energy(0)),
            Theme::Light | Theme::Auto => Inks::LIGHT,
            Theme::Dark => Inks::DARK,
            Theme::Pil => on_its_background(0xffffff),
            Theme::DeepSea => on_its_background(0x5fe6d2),
            Theme::Viridis => on_its_background(0xfde725),
            Theme::Magma => on_its_background(0xfe9f6d),
            Theme::Paper => on_its_background(0x9c0f2e),
        };
        let unbranded = Self { inks, shades, font: brand.font.clone() };
        if brand.background.is_none() && brand.accent.is_none() {
            return unbranded;
        }
        // The user chose these energy colours explicitly, so the accent does not change their hue.
        let keeps_energies = colors.is_some() || matches!(theme, Theme::Viridis | Theme::Magma);
        unbranded.branded(theme, brand, keeps_energies)
    }

    fn branded(self, theme: Theme, brand: &Brand, keeps_energies: bool) -> Self {
        let page = brand.background.map_or(self.inks.page, |page| page.in_scheme(theme.scheme()));
        // With a single background colour, that colour decides the scheme, not the theme.
        let scheme = if brand.background.is_some_and(Color::is_pair) {
            theme.scheme()
        } else {
            Scheme::of(page)
        };
        let inks = match brand.accent {
            Some(accent) => Inks::branded(page, accent.in_scheme(scheme)),
            None if Scheme::of(page) == Scheme::of(self.inks.page) => {
                Inks::derived(page, self.inks.accent)
            }
            // The theme's accent does not suit this page, so use the default one for its scheme.
            None => Inks::derived(page, Inks::usual(Scheme::of(page)).accent),
        };

        let own_hue = Hue::of(self.shades.of_energy(9));
        let hue = match brand.accent {
            _ if keeps_energies => own_hue,
            Some(_) => Hue::of(inks.accent)
                .with_chroma(ENERGY_CHROMA.min(Hue::of(inks.accent).chroma() / 2.5)),
            None if Hue::of(page).is_grey() || own_hue.is_grey() => own_hue,
            None => Hue::of(page).with_chroma(ENERGY_CHROMA),
        };
        // A flash is a shape and needs less contrast than text, so it can stay nearer the brand's accent.
        let flash =
            brand.accent.map_or(inks.accent, |accent| inks.for_shapes(accent.in_scheme(scheme)));
        let shades = if page == self.inks.page && (keeps_energies || brand.accent.is_none()) {
            self.shades.with_flash(flash)
        } else {
            Shades::of_hue(hue, page, flash)
        };
        Self { inks, shades, ..self }
    }

    /// The font of labels and prose.
    pub fn sans(&self, size: f32) -> Font<'_> {
        self.font(size, TextStyle::default())
    }

    /// The font of headings.
    pub fn sans_bold(&self, size: f32) -> Font<'_> {
        self.font(size, TextStyle { bold: true, ..TextStyle::default() })
    }

    /// The font of digits and code.
    pub fn mono(&self, size: f32) -> Font<'_> {
        self.font(size, TextStyle { mono: true, ..TextStyle::default() })
    }

    pub fn mono_bold(&self, size: f32) -> Font<'_> {
        self.font(size, TextStyle { mono: true, bold: true, ..TextStyle::default() })
    }

    fn font(&self, size: f32, style: TextStyle) -> Font<'_> {
        Font { typeface: self.font.as_ref(), style, size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::{TEXT_CONTRAST, contrast, difference};

    #[test]
    fn text_is_legible_in_every_theme_and_brand() {
        let colours = ["white", "black", "#777", "#767676", "yellow", "red", "navy", "#fdf6e3"];
        let choices: Vec<_> = colours.iter().map(|name| name.parse().ok()).chain([None]).collect();
        for theme in Theme::NAMES {
            for &background in &choices {
                for &accent in &choices {
                    let brand = Brand { background, accent, font: None };
                    let ResolvedLook { inks, shades, .. } =
                        ResolvedLook::new(theme.parse().unwrap(), None, &brand);
                    assert_eq!(inks.page, shades.background());
                    assert!(background.is_none_or(|colour| colour == Color::of(inks.page)));
                    for ink in [inks.text, inks.muted, inks.accent, inks.second, inks.active] {
                        let worst = contrast(ink, inks.page).min(contrast(ink, inks.band));
                        assert!(worst >= TEXT_CONTRAST, "{theme} {brand:?}: {ink:?}");
                    }
                    for energy in 0..10 {
                        let cell = shades.of_energy(energy);
                        assert!(contrast(inks.on(cell), cell) >= TEXT_CONTRAST);
                    }
                }
            }
        }
    }

    #[test]
    fn a_pair_gives_each_theme_its_half() {
        let (background, accent) = ("light-dark(ivory, #111)", "light-dark(navy, gold)");
        let mut brand =
            Brand { background: background.parse().ok(), accent: accent.parse().ok(), font: None };
        let chosen = |theme, brand: &Brand| {
            let inks = ResolvedLook::new(theme, None, brand).inks;
            [inks.page, inks.accent]
        };
        assert_eq!(chosen(Theme::Auto, &brand), [hex(0xfffff0), hex(0x000080)]);
        assert_eq!(chosen(Theme::Dark, &brand), [hex(0x111111), hex(0xffd700)]);
        brand.background = "#111".parse().ok();
        assert_eq!(chosen(Theme::Light, &brand), [hex(0x111111), hex(0xffd700)]);
    }

    #[test]
    fn energies_take_the_accents_hue_and_the_inks_stay_distinct() {
        for theme in [Theme::Light, Theme::Dark, Theme::Pil, Theme::Paper] {
            for accent in
                ["crimson", "seagreen", "royalblue", "darkorange", "purple", "gold", "teal"]
            {
                let brand = Brand { accent: accent.parse().ok(), ..Brand::default() };
                let ResolvedLook { inks, shades, .. } = ResolvedLook::new(theme, None, &brand);
                let hues = [shades.of_energy(9), inks.accent]
                    .map(|colour| Hue::of(colour).with_chroma(0.08).at(0.6));
                assert!(difference(hues[0], hues[1]) < 0.02, "{theme} {accent}");
                assert!(contrast(shades.of_energy(9), inks.accent) > 1.8, "{theme} {accent}");
                for (one, other) in [
                    (inks.accent, inks.second),
                    (inks.accent, inks.active),
                    (inks.second, inks.active),
                ] {
                    assert!(difference(one, other) > 0.12, "{theme} {accent}");
                }
            }
        }
    }

    #[test]
    fn a_flash_keeps_an_accent_that_is_too_light_for_text() {
        let brand = Brand { accent: "#e8590c".parse().ok(), ..Brand::default() };
        let ResolvedLook { inks, shades, .. } = ResolvedLook::new(Theme::Light, None, &brand);
        assert!(shades.of_energy(0) == hex(0xe8590c) && inks.accent != hex(0xe8590c));
    }

    #[test]
    fn a_legible_accent_is_kept_exactly() {
        let brand = Brand { accent: "rebeccapurple".parse().ok(), ..Brand::default() };
        let ResolvedLook { inks, shades, .. } = ResolvedLook::new(Theme::Light, None, &brand);
        assert_eq!([inks.accent, shades.of_energy(0)], [hex(0x663399); 2]);
    }
}

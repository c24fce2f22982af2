//! The colours and type that all pictures share: a theme, with a site's own brand laid over it.

mod inks;
mod shades;
mod star;
mod theme;

pub(crate) use inks::Inks;
pub use shades::Colors;
pub(crate) use shades::Shades;
pub(crate) use star::star_corners;
pub use theme::{Preset, Theme};

use crate::Color;
use crate::color::hex;
use crate::text::{Font, TextStyle, Typeface};

/// A site's own look. What it leaves out comes from the theme, and all other colours are derived.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Brand {
    /// The colour of the page.
    pub background: Option<Color>,
    /// The colour of the answer, and of a flash. It is darkened or lightened if it would not be legible.
    pub accent: Option<Color>,
    /// The site's fonts. Digits and code keep the embedded monospace, unless one is among them.
    pub font: Option<Typeface>,
}

/// A theme and a brand, resolved.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub inks: Inks,
    pub shades: Shades,
    font: Option<Typeface>,
}

impl Look {
    /// [`Theme::Auto`] gives its light half.
    pub fn new(theme: Theme, brand: &Brand) -> Self {
        let shades = Shades::new(theme, None);
        let on_its_background = |accent: u32| Inks::derived(shades.background(), hex(accent));
        let inks = match theme {
            Theme::Light | Theme::Auto => Inks::LIGHT,
            Theme::Dark => Inks::DARK,
            Theme::Pil => on_its_background(0xffffff),
            Theme::DeepSea => on_its_background(0x5fe6d2),
            Theme::Viridis => on_its_background(0xfde725),
            Theme::Magma => on_its_background(0xfe9f6d),
            Theme::Paper => on_its_background(0x9c0f2e),
        };
        Self::branded(inks, shades, brand)
    }

    /// The first of `colors` is the page, and the last is the accent.
    pub fn of_colors(colors: &Colors, brand: &Brand) -> Self {
        let shades = Shades::new(Theme::Pil, Some(colors));
        Self::branded(Inks::derived(shades.background(), shades.of_energy(0)), shades, brand)
    }

    fn branded(mut inks: Inks, mut shades: Shades, brand: &Brand) -> Self {
        let background = brand.background.map(Color::rgb);
        let accent = brand.accent.map(Color::rgb);
        if background.is_some() || accent.is_some() {
            let page = background.unwrap_or(inks.page);
            let usual = Inks::suiting(page);
            // A theme's accent is made for its own side of the divide between light and dark.
            let changes_side = usual.page != Inks::suiting(inks.page).page;
            let fallback = if changes_side { usual.accent } else { inks.accent };
            inks = Inks::derived(page, accent.unwrap_or(fallback));
            shades = shades.rebuilt(page, inks.accent);
        }
        Self { inks, shades, font: brand.font.clone() }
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
    use crate::color::{TEXT_CONTRAST, contrast};

    #[test]
    fn text_is_legible_in_every_theme_and_brand() {
        let colours = ["white", "black", "#777", "#767676", "yellow", "red", "navy", "#fdf6e3"];
        let choices: Vec<_> = colours.iter().map(|name| name.parse().ok()).chain([None]).collect();
        for theme in Theme::NAMES {
            for &background in &choices {
                for &accent in &choices {
                    let brand = Brand { background, accent, font: None };
                    let Look { inks, shades, .. } = Look::new(theme.parse().unwrap(), &brand);
                    assert_eq!(inks.page, shades.background());
                    assert!(background.is_none_or(|colour| colour.rgb() == inks.page));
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
    fn a_legible_accent_is_kept_exactly() {
        let brand = Brand { accent: "rebeccapurple".parse().ok(), ..Brand::default() };
        let Look { inks, shades, .. } = Look::new(Theme::Light, &brand);
        assert_eq!([inks.accent, shades.of_energy(0)], [hex(0x663399); 2]);
    }
}

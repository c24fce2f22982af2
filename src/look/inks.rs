//! The colours of a figure, by what they are for.

use crate::color::{BLACK, Rgb, TEXT_CONTRAST, WHITE, contrast, difference, hex, mix};

/// How much of an ink is in its tint.
const TINT: f32 = 0.22;
/// What WCAG asks of lines and marks.
const MARK_CONTRAST: f32 = 3.0;
/// Inks this far apart in Oklab are easily told apart.
const DISTINCT: f32 = 0.13;
const VIOLET: Rgb = hex(0xa86be0);

#[derive(Clone, Copy, Debug)]
pub struct Inks {
    pub page: Rgb,
    /// Behind every other row.
    pub band: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// Outlines and edges that matter least.
    pub line: Rgb,
    /// Rules and marks that need not be read.
    pub faint: Rgb,
    /// What the figure is about: the answer, or a flash.
    pub accent: Rgb,
    /// What matters next, such as other solutions.
    pub second: Rgb,
    /// Where a moving figure has got to.
    pub active: Rgb,
}

impl Inks {
    pub const LIGHT: Self = Self {
        page: hex(0xffffff),
        band: hex(0xf3f5f8),
        text: hex(0x1b2330),
        muted: hex(0x535e70),
        line: hex(0x7d8898),
        faint: hex(0xc3cbd6),
        accent: hex(0xb04e06),
        second: hex(0x0b746b),
        active: hex(0x1d4ed8),
    };

    pub const DARK: Self = Self {
        page: hex(0x0f141a),
        band: hex(0x181f29),
        text: hex(0xe9eef4),
        muted: hex(0xa3aebc),
        line: hex(0x7b8899),
        faint: hex(0x434e5e),
        accent: hex(0xf5b53a),
        second: hex(0x45cdb5),
        active: hex(0x86b8ff),
    };

    /// The page with a little of an ink in it, to fill a shape with.
    pub fn tint(&self, ink: Rgb) -> Rgb {
        mix(self.page, ink, TINT)
    }

    /// The ink for text on a shape of this colour.
    pub fn on(&self, fill: Rgb) -> Rgb {
        let inks = [self.text, self.page, BLACK];
        inks.into_iter().find(|&ink| contrast(ink, fill) >= TEXT_CONTRAST).unwrap_or(WHITE)
    }

    /// [`LIGHT`](Self::LIGHT) or [`DARK`](Self::DARK), whichever is nearer to this page.
    pub fn suiting(page: Rgb) -> Self {
        if strongest_on(page) == BLACK { Self::LIGHT } else { Self::DARK }
    }

    /// All the inks for any page. Those used for text meet WCAG AA on the page and on its bands.
    pub fn derived(page: Rgb, accent: Rgb) -> Self {
        let strongest = strongest_on(page);
        let band = band_on(page);
        let legible = |ink: Rgb, least: f32| {
            let steps = (0..=50).map(|step| mix(ink, strongest, step as f32 / 50.0));
            let mut enough =
                steps.filter(|&ink| contrast(ink, page).min(contrast(ink, band)) >= least);
            enough.next().unwrap_or(strongest)
        };
        let text = legible(
            mix(strongest, page, if strongest == BLACK { 0.24 } else { 0.07 }),
            TEXT_CONTRAST,
        );
        let accent = legible(accent, TEXT_CONTRAST);

        // The usual inks, but for any that could be taken for the accent.
        let usual = Self::suiting(page);
        let spare = [usual.second, usual.active, usual.accent, VIOLET]
            .map(|ink| legible(ink, TEXT_CONTRAST));
        let mut distinct = spare.into_iter().filter(|&ink| difference(ink, accent) >= DISTINCT);
        Self {
            page,
            band,
            text,
            muted: legible(mix(page, text, 0.7), TEXT_CONTRAST),
            line: legible(mix(page, text, 0.5), MARK_CONTRAST),
            faint: mix(page, text, 0.26),
            accent,
            second: distinct.next().unwrap_or(spare[0]),
            active: distinct.next().unwrap_or(spare[1]),
        }
    }
}

/// Black or white, whichever stands out more.
fn strongest_on(page: Rgb) -> Rgb {
    if contrast(page, BLACK) >= contrast(page, WHITE) { BLACK } else { WHITE }
}

/// A band leans towards the text, unless the page is of so middling a tone that none could be read on it.
fn band_on(page: Rgb) -> Rgb {
    let strongest = strongest_on(page);
    // Near black, a step in Oklab is too small for a screen to show.
    let band = mix(page, strongest, if contrast(page, BLACK) < 1.03 { 0.17 } else { 0.045 });
    if contrast(band, strongest) >= TEXT_CONTRAST {
        return band;
    }
    mix(page, strongest_on(strongest), 0.045)
}

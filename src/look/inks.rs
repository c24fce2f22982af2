//! The *inks*: a picture's colours, named by role. Here `page` always means the background colour.

use crate::color::{BLACK, Hue, Rgb, Scheme, TEXT_CONTRAST, WHITE, contrast, difference, hex, mix};

/// The share of an ink in its tint. The rest is the page's colour.
const TINT: f32 = 0.22;
/// The contrast that WCAG requires of lines and shapes.
const MARK_CONTRAST: f32 = 3.0;
/// Inks this far apart in Oklab are easily told apart.
const DISTINCT: f32 = 0.13;
const VIOLET: Rgb = hex(0xa86be0);
/// The hue offsets from a brand's accent to try for its other inks, in steps of 30 degrees.
const TURNS: [i32; 9] = [-2, 2, -3, 3, -4, 4, -5, 5, 6];
/// An accent with less chroma than this has too little hue to derive other inks from.
const VIVID: f32 = 0.04;

#[derive(Clone, Copy, Debug)]
pub struct Inks {
    pub page: Rgb,
    /// The background of alternate rows.
    pub band: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// Minor outlines and edges.
    pub line: Rgb,
    /// Grid lines and other decoration.
    pub faint: Rgb,
    /// The main highlight, for the answer or a flash.
    pub accent: Rgb,
    /// The secondary highlight, such as other solutions.
    pub second: Rgb,
    /// The current step of a moving figure.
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

    /// A pale fill: the page's colour mixed with a little of `ink`.
    pub fn tint(&self, ink: Rgb) -> Rgb {
        mix(self.page, ink, TINT)
    }

    /// The ink for text on a shape of this colour.
    pub fn on(&self, fill: Rgb) -> Rgb {
        let inks = [self.text, self.page, BLACK];
        inks.into_iter().find(|&ink| contrast(ink, fill) >= TEXT_CONTRAST).unwrap_or(WHITE)
    }

    /// `ink`, darkened or lightened only as far as is needed for a shape of that colour to show on the page.
    pub(super) fn for_shapes(&self, ink: Rgb) -> Rgb {
        let is_visible = contrast(ink, self.page) >= MARK_CONTRAST;
        if is_visible { ink } else { Hue::of(ink).against(self.page, MARK_CONTRAST) }
    }

    pub fn usual(scheme: Scheme) -> Self {
        if scheme == Scheme::Light { Self::LIGHT } else { Self::DARK }
    }

    /// Derives all the inks from a background and an accent. Text inks meet WCAG AA against `page` and `band`.
    pub fn derived(page: Rgb, accent: Rgb) -> Self {
        let scheme = Scheme::of(page);
        let text = mix(scheme.strongest(), page, if scheme == Scheme::Light { 0.24 } else { 0.07 });
        let text = legible(text, page, TEXT_CONTRAST);
        let usual = Self::usual(scheme);
        let inks = Self {
            page,
            band: band_on(page),
            text,
            muted: legible(mix(page, text, 0.7), page, TEXT_CONTRAST),
            line: legible(mix(page, text, 0.5), page, MARK_CONTRAST),
            faint: mix(page, text, 0.26),
            accent: legible(accent, page, TEXT_CONTRAST),
            ..usual
        };
        inks.with_two_of(&[usual.second, usual.active, usual.accent, VIOLET])
    }

    /// As [`derived`](Self::derived), but `second` and `active` are less saturated neighbours of
    /// the accent on the colour wheel, so that they match the user's site.
    pub fn branded(page: Rgb, accent: Rgb) -> Self {
        let inks = Self::derived(page, accent);
        let hue = Hue::of(inks.accent);
        if hue.chroma() < VIVID {
            return inks;
        }
        let quieter = hue.with_chroma((0.65 * hue.chroma()).clamp(0.1, 0.13));
        let wanted = if Scheme::of(page) == Scheme::Light { 5.5 } else { 8.0 };
        inks.with_two_of(&TURNS.map(|turn| quieter.turned(turn).against(page, wanted)))
    }

    /// Takes `second` and `active` from the first `choices` that cannot be mistaken for the accent,
    /// or for each other.
    fn with_two_of(self, choices: &[Rgb]) -> Self {
        let choices: Vec<_> =
            choices.iter().map(|&ink| legible(ink, self.page, TEXT_CONTRAST)).collect();
        let unlike = |taken: &[Rgb]| {
            let is_distinct =
                |ink: &Rgb| taken.iter().all(|&other| difference(*ink, other) >= DISTINCT);
            choices.iter().copied().find(is_distinct)
        };
        let second = unlike(&[self.accent]).unwrap_or(choices[0]);
        Self { second, active: unlike(&[self.accent, second]).unwrap_or(choices[1]), ..self }
    }
}

/// `ink`, darkened or lightened until it has the `least` contrast with the page and with its bands.
fn legible(ink: Rgb, page: Rgb, least: f32) -> Rgb {
    let (band, strongest) = (band_on(page), Scheme::of(page).strongest());
    let harder = if contrast(band, strongest) < contrast(page, strongest) { band } else { page };
    if contrast(ink, page).min(contrast(ink, band)) >= least {
        ink
    } else {
        Hue::of(ink).against(harder, least)
    }
}

/// The band colour: the page's colour shifted slightly towards the text's. On a mid-tone page the shift is
/// away from the text's colour, so that text on a band stays legible.
fn band_on(page: Rgb) -> Rgb {
    let strongest = Scheme::of(page).strongest();
    // Near black, a step in Oklab is too small for a screen to show.
    let band = mix(page, strongest, if contrast(page, BLACK) < 1.03 { 0.17 } else { 0.045 });
    if contrast(band, strongest) >= TEXT_CONTRAST {
        return band;
    }
    mix(page, Scheme::of(strongest).strongest(), 0.045)
}

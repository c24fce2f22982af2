//! Colours: reading them, and mixing them in Oklab, where equal steps look equal.

use std::fmt;
use std::str::FromStr;

use palette::color_difference::{EuclideanDistance, Wcag21RelativeContrast};
use palette::convert::FromColorUnclamped;
use palette::{FromColor, IsWithinBounds, LinSrgb, Mix, Oklab, Srgb};

use crate::Refusal;

pub type Rgb = Srgb<u8>;

pub const BLACK: Rgb = hex(0x000000);
pub const WHITE: Rgb = hex(0xffffff);
/// The contrast that WCAG AA requires of text.
pub const TEXT_CONTRAST: f32 = 4.5;
/// Below this chroma in Oklab, a colour is a grey.
const GREY_CHROMA: f32 = 0.008;

/// An opaque colour, or a pair of them: one for light pages and one for dark pages.
///
/// Parse it from hex, a CSS name, or a CSS function such as `rgb(0, 0, 80)` or `light-dark(navy, gold)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    light: Rgb,
    dark: Rgb,
}

/// Whether a page is light or dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Light,
    Dark,
}

impl Scheme {
    /// A page is light if black stands out on it more than white does.
    pub fn of(page: Rgb) -> Self {
        if contrast(page, BLACK) >= contrast(page, WHITE) { Self::Light } else { Self::Dark }
    }

    /// Black or white, whichever has more contrast on a page of this scheme.
    pub fn strongest(self) -> Rgb {
        if self == Self::Light { BLACK } else { WHITE }
    }
}

impl FromStr for Color {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lower_case = text.trim().to_ascii_lowercase();
        let Some(rest) = lower_case.strip_prefix("light-dark") else {
            return parse(text).map(Self::of);
        };
        let inside = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        match split_list(inside.unwrap_or_default()).collect::<Vec<_>>()[..] {
            [light, dark] => Ok(Self { light: parse(light)?, dark: parse(dark)? }),
            _ => Err(Refusal::unreadable(format!(
                "{text:?} is not a pair of colours: expected one for light pages and one for dark, as in light-dark(white, #111)"
            ))),
        }
    }
}

/// Writes `#rrggbb`, or `light-dark(#rrggbb, #rrggbb)`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_pair() {
            write!(f, "light-dark(#{:x}, #{:x})", self.light, self.dark)
        } else {
            write!(f, "#{:x}", self.light)
        }
    }
}

impl Color {
    pub(crate) fn of(colour: Rgb) -> Self {
        Self { light: colour, dark: colour }
    }

    pub(crate) fn is_pair(self) -> bool {
        self.light != self.dark
    }

    pub(crate) fn in_scheme(self, scheme: Scheme) -> Rgb {
        if scheme == Scheme::Light { self.light } else { self.dark }
    }
}

pub const fn hex(code: u32) -> Rgb {
    Rgb::new((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// Parses one CSS colour. Hex digits are also accepted without their `#`.
fn parse(text: &str) -> Result<Rgb, Refusal> {
    let text = text.trim();
    if let Some(named) = palette::named::from_str(&text.to_ascii_lowercase()) {
        return Ok(named);
    }
    match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok(Rgb::new(red, green, blue)),
        Ok(_) => Err(Refusal::unreadable(format!(
            "{text:?} is see-through, and only opaque colours can be mixed"
        ))),
        Err(_) => Err(Refusal::unreadable(format!(
            "{text:?} is not a colour: expected hex such as #0af or #00aaff, a CSS name such as navy, or rgb(0, 0, 80)"
        ))),
    }
}

/// Splits a list of colours at the commas and spaces that are outside brackets.
pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_break = move |character: char| {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        depth == 0 && (character == ',' || character.is_whitespace())
    };
    list.split(is_break).filter(|colour| !colour.is_empty())
}

fn oklab(colour: Rgb) -> Oklab {
    Oklab::from_color(colour.into_format::<f32>())
}

/// Interpolates between two colours in Oklab. `share` is from 0 to 1.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    Srgb::from_color(oklab(from).mix(oklab(to), share)).into_format()
}

/// The perceptual distance between two colours. From black to white it is 1.
pub fn difference(one: Rgb, other: Rgb) -> f32 {
    oklab(one).distance(oklab(other))
}

/// The colour at `position`, from 0 to 1, along evenly spaced `stops`.
pub fn along(stops: &[Rgb], position: f32) -> Rgb {
    let place = position * (stops.len() - 1) as f32;
    let before = (place as usize).min(stops.len() - 2);
    mix(stops[before], stops[before + 1], place - before as f32)
}

/// The WCAG contrast ratio, from 1 to 21.
pub fn contrast(one: Rgb, other: Rgb) -> f32 {
    one.into_format::<f32>().relative_contrast(other.into_format())
}

/// A hue and a chroma without a lightness: Oklab's `a` and `b`.
#[derive(Clone, Copy, Debug)]
pub struct Hue {
    a: f32,
    b: f32,
}

impl Hue {
    pub fn of(colour: Rgb) -> Self {
        let Oklab { a, b, .. } = oklab(colour);
        Self { a, b }
    }

    /// How vivid it is: 0 for a grey, and about 0.2 for a strong red.
    pub fn chroma(self) -> f32 {
        (self.a * self.a + self.b * self.b).sqrt()
    }

    pub fn is_grey(self) -> bool {
        self.chroma() < GREY_CHROMA
    }

    /// The same hue at another chroma. A grey stays grey.
    pub fn with_chroma(self, chroma: f32) -> Self {
        let factor = if self.is_grey() { 0.0 } else { chroma / self.chroma() };
        Self { a: self.a * factor, b: self.b * factor }
    }

    /// Rotates the hue in steps of 30 degrees. Positive steps go from red towards yellow.
    pub fn turned(self, twelfths: i32) -> Self {
        // The sine and cosine are constants, since trigonometry differs between a browser and the binary.
        let (sine, cosine) = (0.5 * twelfths.signum() as f32, 0.866_025_4);
        (0..twelfths.abs()).fold(self, |Self { a, b }, _| Self {
            a: a * cosine - b * sine,
            b: a * sine + b * cosine,
        })
    }

    /// The colour at a lightness from 0 to 1, with its chroma reduced as far as needed to fit sRGB.
    pub fn at(self, lightness: f32) -> Rgb {
        let with = |share: f32| {
            LinSrgb::from_color_unclamped(Oklab::new(lightness, self.a * share, self.b * share))
        };
        let mut shares = (0..=32).rev().map(|step| step as f32 / 32.0);
        let share = shares.find(|&share| with(share).is_within_bounds()).unwrap_or(0.0);
        Srgb::<f32>::from_linear(with(share)).into_format()
    }

    /// The colour of this hue that is nearest to `page` in lightness and has a contrast of at least `least`
    /// with `page`. If there is none, the result is black or white.
    pub fn against(self, page: Rgb, least: f32) -> Rgb {
        let mut best = Scheme::of(page).strongest();
        let (mut too_faint, mut enough) = (oklab(page).l, oklab(best).l);
        for _ in 0..10 {
            let middle = (too_faint + enough) / 2.0;
            let colour = self.at(middle);
            if contrast(colour, page) >= least {
                (enough, best) = (middle, colour);
            } else {
                too_faint = middle;
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_has_a_colour_for_each_scheme_and_reads_back() {
        let pair: Color = " Light-Dark( rgb(0, 0, 80) ,GOLD)".parse().unwrap();
        assert_eq!(
            [Scheme::Light, Scheme::Dark].map(|scheme| pair.in_scheme(scheme)),
            [hex(0x000050), hex(0xffd700)]
        );
        assert_eq!(pair.to_string().parse::<Color>().unwrap(), pair);
        for text in [
            "light-dark(red)",
            "light-dark(red, blue, tan)",
            "light-dark(red, blue",
            "light-dark(red, nayv)",
            "light-dark",
        ] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn colours_are_hex_or_css() {
        for text in ["#00ffff", "0FF", "#0ff", "Aqua", "rgb(0, 255, 255)", "hsl(180 100% 50%)"] {
            assert_eq!(parse(text).unwrap(), hex(0x00ffff), "{text}");
        }
        for text in
            ["#é1", "+1+2+3", "", "#", "#12345", "#11223344", "nayv", "rgb(é,1)", "transparent"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_list_is_not_split_inside_a_function() {
        let colours: Vec<_> = split_list("rgb(0, 0, 80),gold  #fff").collect();
        assert_eq!(colours, ["rgb(0, 0, 80)", "gold", "#fff"]);
    }

    #[test]
    fn mixing_is_perceptual_and_keeps_its_ends() {
        // Oklab's middle grey is darker than sRGB's #808080.
        assert_eq!(mix(hex(0), hex(0xffffff), 0.5), hex(0x636363));
        let stops = [hex(0x123456), hex(0xff0000), hex(0xfedcba)];
        assert_eq!([0.0, 0.5, 1.0].map(|position| along(&stops, position)), stops);
    }
}

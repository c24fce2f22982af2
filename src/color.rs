//! Colours: reading them, and mixing them in Oklab, where equal steps look equal.

use std::fmt;
use std::str::FromStr;

use palette::color_difference::{EuclideanDistance, Wcag21RelativeContrast};
use palette::{FromColor, Mix, Oklab, Srgb};

use crate::Error;

pub type Rgb = Srgb<u8>;

pub const BLACK: Rgb = hex(0x000000);
pub const WHITE: Rgb = hex(0xffffff);
/// The contrast that WCAG AA asks of text.
pub const TEXT_CONTRAST: f32 = 4.5;

/// An opaque colour. Parse one from hex, a CSS name, or a CSS function such as `rgb(0, 0, 80)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(Rgb);

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map(Self)
    }
}

/// Writes `#rrggbb`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:x}", self.0)
    }
}

impl Color {
    pub(crate) fn rgb(self) -> Rgb {
        self.0
    }
}

pub const fn hex(code: u32) -> Rgb {
    Rgb::new((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// Reads a colour as CSS does, and hex without its `#` too.
pub fn parse(text: &str) -> Result<Rgb, Error> {
    let text = text.trim();
    if let Some(named) = palette::named::from_str(&text.to_ascii_lowercase()) {
        return Ok(named);
    }
    match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok(Rgb::new(red, green, blue)),
        Ok(_) => Err(Error::BadValue(format!(
            "{text:?} is see-through, and only opaque colours can be mixed"
        ))),
        Err(_) => Err(Error::BadValue(format!(
            "{text:?} is not a colour: expected hex such as #0af or #00aaff, a CSS name such as navy, or rgb(0, 0, 80)"
        ))),
    }
}

/// The colours of a list: it is split at commas and spaces, but not at those inside brackets.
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

/// The colour `share` of the way from one to the other.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    Srgb::from_color(oklab(from).mix(oklab(to), share)).into_format()
}

/// How unlike two colours look: 1 from black to white.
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

#[cfg(test)]
mod tests {
    use super::*;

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

//! Colours: reading them, and mixing them in Oklab, where equal steps look equal.

use palette::{FromColor, Mix, Oklab, Srgb};

use crate::Error;

pub type Rgb = Srgb<u8>;

pub const fn hex(code: u32) -> Rgb {
    Rgb::new((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// Reads `#rgb`, `#rrggbb` (with or without the `#`) or a CSS name.
pub fn parse(text: &str) -> Result<Rgb, Error> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    // `palette` panics on some text that is not hex, and accepts signs.
    let as_hex =
        || digits.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| digits.parse().ok())?;
    palette::named::from_str(&text.to_ascii_lowercase()).or_else(as_hex).ok_or_else(|| {
        Error::BadValue(format!("{text:?} is not a colour: expected hex such as #0af or #00aaff, or a CSS name such as navy"))
    })
}

/// The colour `share` of the way from one to the other.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let oklab = |colour: Rgb| Oklab::from_color(colour.into_format::<f32>());
    Srgb::from_color(oklab(from).mix(oklab(to), share)).into_format()
}

/// The colour at `position`, from 0 to 1, along evenly spaced `stops`.
pub fn along(stops: &[Rgb], position: f32) -> Rgb {
    let place = position * (stops.len() - 1) as f32;
    let before = (place as usize).min(stops.len() - 2);
    mix(stops[before], stops[before + 1], place - before as f32)
}

/// The WCAG contrast ratio, from 1 to 21.
pub fn contrast(one: Rgb, other: Rgb) -> f32 {
    use palette::color_difference::Wcag21RelativeContrast;
    one.into_format::<f32>().relative_contrast(other.into_format())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_hex_or_css_names() {
        for text in ["#00ffff", "0FF", "#0ff", "Aqua"] {
            assert_eq!(parse(text).unwrap(), hex(0x00ffff), "{text}");
        }
        for text in ["#é1", "+1+2+3", "", "#", "#12345", "#11223344", "nayv"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn mixing_is_perceptual_and_keeps_its_ends() {
        // Oklab's middle grey is darker than sRGB's #808080.
        assert_eq!(mix(hex(0), hex(0xffffff), 0.5), hex(0x636363));
        let stops = [hex(0x123456), hex(0xff0000), hex(0xfedcba)];
        assert_eq!([0.0, 0.5, 1.0].map(|position| along(&stops, position)), stops);
    }
}

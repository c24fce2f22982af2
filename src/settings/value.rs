//! Parses the values of settings, and formats them as text that parses to the same value.

use std::num::{IntErrorKind, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize};
use std::time::Duration;

use octoviz_sim::computer::{Numbers, Register};

use crate::look::Colors;
use crate::named::Named;
use crate::pictures::animation::Length;
use crate::pictures::filmstrip::Moments;
use crate::{Color, Encoding, Mark, Typeface, Unit};

/// The type of a setting's value, as far as a front end must know it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueType {
    /// `true` or `false`.
    #[default]
    Switch,
    /// One of a few words.
    Choice,
    /// A number, which may have a unit.
    Number,
    /// A colour, as CSS writes it.
    Color,
    /// Any other text. Digits in it are kept as written, and are not read as a number.
    Text,
    /// A font, which is not text: see [`Look::add_font`](super::Look::add_font).
    Font,
    /// A named cavern, which is not text: see [`Settings::add_cavern`](super::Settings::add_cavern).
    Cavern,
}

pub(super) trait Value: Sized {
    const TYPE: ValueType = ValueType::Number;
    /// Every value of a choice.
    const CHOICES: &[&str] = &[];
    /// The words that are accepted in place of a number.
    const WORDS: &[&str] = &[];

    /// The error says what was expected.
    fn parse(text: &str) -> Result<Self, String>;

    /// The inverse of [`Self::parse`].
    fn spell(&self) -> String;
}

impl<T: Named> Value for T {
    const TYPE: ValueType = ValueType::Choice;
    const CHOICES: &[&str] = T::NAMES;

    fn parse(name: &str) -> Result<Self, String> {
        name.parse().map_err(|_| format!("expected one of {}", T::NAMES.join(", ")))
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

/// Implements [`Value`] with a type's own `FromStr` and `Display`.
macro_rules! parsed_values {
    ($value_type:ident: $($type:ty),*) => {$(
        impl Value for $type {
            const TYPE: ValueType = ValueType::$value_type;

            fn parse(text: &str) -> Result<Self, String> {
                text.parse::<Self>().map_err(|error| error.to_string())
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

parsed_values!(Number: f32, Numbers, Register);
parsed_values!(Color: Color);
parsed_values!(Text: String, Colors, Mark, Moments, Unit);

impl Value for Typeface {
    const TYPE: ValueType = ValueType::Font;

    fn parse(_: &str) -> Result<Self, String> {
        Err("a font is given as the contents of its file, not by name".into())
    }

    fn spell(&self) -> String {
        self.file_name()
    }
}

impl Value for Length {
    const WORDS: &[&str] = &["sync", "cycle", "story", "auto"];

    fn parse(text: &str) -> Result<Self, String> {
        let expected = "expected a number of generations, sync, cycle, story or auto";
        match text.to_ascii_lowercase().as_str() {
            "sync" => Ok(Self::Sync),
            "cycle" => Ok(Self::Cycle),
            "story" => Ok(Self::Story),
            "auto" => Ok(Self::Auto),
            number => number.parse().map(Self::Generations).map_err(|_| expected.into()),
        }
    }

    fn spell(&self) -> String {
        match self {
            Self::Generations(generations) => generations.to_string(),
            Self::Sync => "sync".into(),
            Self::Cycle => "cycle".into(),
            Self::Story => "story".into(),
            Self::Auto => "auto".into(),
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse::<Self>().map_err(|error| match error.kind() {
                    IntErrorKind::PosOverflow => format!("expected at most {}", Self::MAX),
                    _ => format!("expected a whole number of {} or more", Self::MIN),
                })
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

whole_numbers!(u32, u64, usize, NonZeroU32, NonZeroU64, NonZeroUsize);

/// A time in whole milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milliseconds(pub u16);

impl Value for Milliseconds {
    fn parse(text: &str) -> Result<Self, String> {
        let number = text.trim_end_matches("ms").parse();
        number.map(Self).map_err(|_| "expected whole milliseconds up to 65535, such as 100".into())
    }

    fn spell(&self) -> String {
        self.0.to_string()
    }
}

/// The time that a moving picture takes to play once, including the pause (*hold*) on its last frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seconds(pub f64);

impl Seconds {
    pub(super) fn duration(self) -> Duration {
        // `Settings::check` refuses a value that is out of range.
        Duration::try_from_secs_f64(self.0).unwrap_or_default()
    }

    /// Records that the user chose the timing, and caps the default hold at a fifth of this duration, rounded
    /// down to a multiple of 100 ms.
    pub(super) fn limit_hold(self, encoding: &mut Encoding) {
        encoding.is_timing_given = true;
        let fifth_ms = ((self.0 * 2.0) as u16).saturating_mul(100);
        encoding.hold_ms = encoding.hold_ms.min(Some(fifth_ms));
    }
}

impl Value for Seconds {
    fn parse(text: &str) -> Result<Self, String> {
        match text.strip_suffix('s').unwrap_or(text).parse() {
            Ok(seconds @ 1.0..=600.0) => Ok(Self(seconds)),
            _ => Err("expected seconds, from 1 to 600".into()),
        }
    }

    fn spell(&self) -> String {
        self.0.to_string()
    }
}

/// Frames a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRate(pub f64);

impl FrameRate {
    /// The nearest delay in whole milliseconds.
    pub(super) fn delay(self) -> Milliseconds {
        Milliseconds((1000.0 / self.0).round() as u16)
    }
}

impl Value for FrameRate {
    fn parse(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(rate @ 0.02..=1000.0) => Ok(Self(rate)),
            _ => Err("expected frames a second, from 0.02 to 1000".into()),
        }
    }

    fn spell(&self) -> String {
        self.0.to_string()
    }
}

/// How many times to play in all, or `None` for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plays(pub Option<NonZeroU16>);

impl Value for Plays {
    const WORDS: &[&str] = &["forever"];

    fn parse(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(count) => Ok(Self(Some(count))),
            Err(_) if text.eq_ignore_ascii_case("forever") => Ok(Self(None)),
            Err(_) => Err("expected a number from 1 to 65535, or forever".into()),
        }
    }

    fn spell(&self) -> String {
        self.0.map_or("forever".into(), |count| count.to_string())
    }
}

/// The size of a grid, written `40x30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells {
    /// The cells across.
    pub width: NonZeroUsize,
    /// The cells down.
    pub height: NonZeroUsize,
}

impl Value for Cells {
    const TYPE: ValueType = ValueType::Text;

    fn parse(text: &str) -> Result<Self, String> {
        let Some((width, height)) = text.split_once(['x', 'X', '×']) else {
            return Err("expected a width and a height, such as 40x30".into());
        };
        Ok(Self { width: Value::parse(width.trim())?, height: Value::parse(height.trim())? })
    }

    fn spell(&self) -> String {
        format!("{}x{}", self.width, self.height)
    }
}

/// A size in bytes, written `900kB` or `9.5 MiB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

/// The largest unit comes first, so that a size is formatted with the fewest digits.
const UNITS: [(&str, u64); 8] = [
    ("GiB", 1 << 30),
    ("GB", 1_000_000_000),
    ("MiB", 1 << 20),
    ("MB", 1_000_000),
    ("KiB", 1 << 10),
    ("kB", 1000),
    ("", 1),
    ("B", 1),
];

impl Value for Bytes {
    fn parse(text: &str) -> Result<Self, String> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        if let Ok(number) = number.trim().parse::<f64>()
            && let Some((_, bytes)) = UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))
            && let size @ 1.0.. = (number * *bytes as f64).round()
        {
            return Ok(Self(size as u64));
        }
        Err("expected a size in B, kB, MB, GB, KiB, MiB or GiB, such as 10MB".into())
    }

    fn spell(&self) -> String {
        let whole = UNITS.into_iter().find(|&(_, bytes)| self.0.is_multiple_of(bytes));
        let (unit, bytes) = whole.expect("the last unit is one byte");
        format!("{}{unit}", self.0 / bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn megabytes_are_decimal_and_mebibytes_binary() {
        let sizes = ["10MB", "10 MiB", "1.5kb", "4096"].map(|text| Bytes::parse(text).unwrap());
        assert_eq!(sizes, [10_000_000, 10 << 20, 1500, 4096].map(Bytes));
        assert_eq!(sizes.map(|size| size.spell()), ["10MB", "10MiB", "1500", "4KiB"]);
        for text in ["10M", "MB", "0", "-1MB", "1e3", "nan"] {
            assert!(Bytes::parse(text).is_err(), "{text}");
        }
    }
}

//! Reads the values of flags.

use std::fmt::Display;
use std::num::NonZeroU16;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use octoviz::animation::Length;

/// One of the library's `names`, which help and completions then list.
pub fn one_of<T: FromStr<Err = octoviz::Error> + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// A whole number from 1 up, as any of the `NonZero` types.
pub fn positive<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error| match text.parse::<i128>() {
        Ok(1..) => format!("{error}"),
        _ => "expected a whole number of 1 or more".into(),
    })
}

pub fn length(text: &str) -> Result<Length, String> {
    match text.to_ascii_lowercase().as_str() {
        "sync" => Ok(Length::Sync),
        "cycle" => Ok(Length::Cycle),
        "auto" => Ok(Length::Auto),
        number => number
            .parse()
            .map(Length::Generations)
            .map_err(|_| "expected a number of generations, sync, cycle or auto".into()),
    }
}

/// How many times to play, or `None` for ever.
#[derive(Clone, Copy)]
pub struct Plays(pub Option<NonZeroU16>);

pub fn plays(text: &str) -> Result<Plays, String> {
    match text {
        "forever" => Ok(Plays(None)),
        count => count
            .parse()
            .map(|count| Plays(Some(count)))
            .map_err(|_| "expected a number from 1 to 65535, or forever".into()),
    }
}

pub fn milliseconds(text: &str) -> Result<u16, String> {
    text.trim_end_matches("ms")
        .parse()
        .map_err(|_| "expected whole milliseconds up to 65535, such as 100".into())
}

pub fn frame_rate(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|rate| (0.02..=1000.0).contains(rate))
        .ok_or("expected frames a second, from 0.02 to 1000".into())
}

/// `WxH`.
pub fn cells(text: &str) -> Result<(usize, usize), String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected a width and a height, such as 40x30")?;
    let side = |side: &str| positive::<std::num::NonZeroUsize>(side.trim()).map(usize::from);
    Ok((side(width)?, side(height)?))
}

/// A size such as `900kB` or `9.5 MiB`.
pub fn bytes(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => 1.0,
        "kb" => 1e3,
        "mb" => 1e6,
        "gb" => 1e9,
        "kib" => 1024.0,
        "mib" => 1024.0 * 1024.0,
        "gib" => 1024.0 * 1024.0 * 1024.0,
        _ => f64::NAN,
    };
    let size = number
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| (number * unit).round())
        .filter(|&size| size >= 1.0);
    size.map(|size| size as u64)
        .ok_or("expected a size in B, kB, MB, GB, KiB, MiB or GiB, such as 10MB".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn megabytes_are_decimal_and_mebibytes_binary() {
        let sizes = ["10MB", "10 MiB", "1.5kb", "4096"].map(bytes);
        assert_eq!(sizes, [Ok(10_000_000), Ok(10 << 20), Ok(1500), Ok(4096)]);
        assert!(["10M", "MB", "0", "-1MB", "1e3", "nan"].map(bytes).iter().all(Result::is_err));
    }
}

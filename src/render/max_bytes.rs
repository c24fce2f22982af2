//! The one search behind `--max-bytes`: the largest scale at which a picture's file fits.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::encode::Watch;
use crate::words::grouped;
use crate::{Encoding, Refusal};

/// Odd and even scales pack differently, so a larger scale can give a smaller file. This many past
/// one that fits are tried, if trials are cheap.
const SCALES_PAST: usize = 2;
/// Trials are cheap if they stop at this many bytes. Dearer ones end at a file that has most of its room.
const CHEAP_BYTES: u64 = 1_000_000;
const NEARLY_FULL: f64 = 0.95;

/// The size of the file that `write` makes: exact up to `max_bytes`, and projected from the first frames
/// beyond it.
pub fn measure(
    max_bytes: u64,
    write: impl FnOnce(&mut dyn Write, Watch) -> io::Result<ControlFlow<(), u64>>,
) -> io::Result<u64> {
    let mut projected = 0;
    let written = write(&mut io::sink(), &mut |now| {
        projected = now.bytes.max(now.bytes / now.frames * now.frame_count);
        if now.bytes > max_bytes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(written.continue_value().unwrap_or(projected))
}

/// A trial's scale and size, as logarithms.
#[derive(Clone, Copy)]
struct Trial {
    scale: f64,
    bytes: f64,
}

/// A scale from `least` to `most` at which `size` is at most `max_bytes`: the largest, where size
/// rises with the scale and trials are cheap.
///
/// Each trial is up to a whole render, so they are kept few. Size follows a power of the scale closely,
/// so the next trial is read off a line through the logarithms of the last two.
pub fn fitting_scale<E>(
    least: usize,
    most: usize,
    max_bytes: u64,
    mut size: impl FnMut(usize) -> Result<u64, E>,
) -> Result<Option<usize>, E> {
    let is_cheap = max_bytes <= CHEAP_BYTES;
    let mut fits = least - 1;
    let mut too_large = most + 1;
    let mut failed = Vec::new();
    let mut scale = most;
    let mut before: Option<Trial> = None;
    while fits + 1 < too_large {
        let bytes = size(scale)?;
        if bytes > max_bytes {
            too_large = scale;
            failed.push(scale);
        } else if !is_cheap && bytes as f64 >= NEARLY_FULL * max_bytes as f64 {
            return Ok(Some(scale));
        } else {
            fits = scale;
        }
        let now = Trial { scale: (scale as f64).ln(), bytes: (bytes as f64).ln() };
        let power = match before.replace(now) {
            Some(before) => {
                ((now.bytes - before.bytes) / (now.scale - before.scale)).clamp(0.25, 2.0)
            }
            None => 1.25,
        };
        let guess = (now.scale + ((max_bytes as f64).ln() - now.bytes) / power).exp() as usize;
        scale = guess.min(too_large - 1).max(fits + 1);
    }

    let mut next = fits + 2;
    while is_cheap && next <= most.min(fits + SCALES_PAST) {
        if !failed.contains(&next) && size(next)? <= max_bytes {
            fits = next;
        }
        next += 1;
    }
    Ok((fits >= least).then_some(fits))
}

/// For a file that is over `max_bytes` even at its smallest. `shorter` has the picture's own ways to show less.
pub fn too_large(max_bytes: u64, encoding: &Encoding, shorter: &[&str]) -> Refusal {
    let mut ways = shorter.to_vec();
    if encoding.format.has_pixels() && !encoding.optimize {
        ways.push("--optimize");
    }
    if encoding.format.abilities().is_larger_than_webp {
        ways.push(".webp");
    }
    ways.push("a larger --max-bytes");
    let message =
        format!("the file does not fit in {} bytes, even at its smallest", grouped(max_bytes));
    Refusal::limit("max-bytes", message).advise(format!("try {}", ways.join(", or ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CURVES: [fn(usize) -> u64; 3] = [
        |scale| 5000 + 300 * (scale * scale) as u64,
        |scale| (9000.0 * (scale as f64).powf(1.1)) as u64,
        |scale| 1000 * scale as u64 + 1500 * (scale % 2) as u64,
    ];

    /// The scale that is found, and the number of trials.
    fn search(curve: fn(usize) -> u64, max_bytes: u64) -> (Option<usize>, u32) {
        let mut trials = 0;
        let found = fitting_scale(1, 400, max_bytes, |scale| {
            trials += 1;
            Ok::<_, ()>(curve(scale))
        });
        (found.unwrap(), trials)
    }

    #[test]
    fn cheap_trials_find_the_largest_scale_even_when_odd_scales_cost_more() {
        for curve in CURVES {
            for max_bytes in [10, 9000, 57_000, 123_456] {
                let (found, trials) = search(curve, max_bytes);
                assert_eq!(found, (1..=400).rfind(|&scale| curve(scale) <= max_bytes));
                assert!(trials <= 9, "{trials} trials for {max_bytes} bytes");
            }
        }
    }

    #[test]
    fn dear_trials_are_few_and_nearly_fill_the_room() {
        for curve in CURVES {
            for max_bytes in [1_500_000, 3_000_000, u64::MAX] {
                let (found, trials) = search(curve, max_bytes);
                let bytes = curve(found.unwrap());
                assert!(bytes <= max_bytes && (found == Some(400) || bytes > max_bytes / 10 * 9));
                assert!(trials <= 4, "{trials} trials for {max_bytes} bytes");
            }
        }
    }
}

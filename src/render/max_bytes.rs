//! The search behind `--max-bytes`, for the largest scale at which a picture's file fits.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::encode::Watch;
use crate::words::grouped;
use crate::{Encoding, Refusal};

/// Odd and even scales compress differently, so a larger scale can give a smaller file. If trials are
/// cheap, this many scales above the best one are tried as well.
const SCALES_PAST: usize = 2;
/// Trial renders count as cheap if `--max-bytes` is at most this. Otherwise the search stops at the first file
/// that fits and is at least `NEARLY_FULL` times `--max-bytes`.
const CHEAP_BYTES: u64 = 1_000_000;
const NEARLY_FULL: f64 = 0.95;

/// The size of the file that `write` makes. The size is exact up to `max_bytes`. For a larger file, writing
/// stops early, and the size is extrapolated from the frames that were written.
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

/// Finds a scale from `least` to `most` at which `size` is at most `max_bytes`. It is the largest such
/// scale if trials are cheap and size grows with the scale.
///
/// A trial can be a whole render, so there must be few. Size is close to a power of the scale, so each
/// guess is extrapolated from the last two trials on logarithmic axes.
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
    let mut before: Option<(f64, f64)> = None;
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
        let (x, y) = ((scale as f64).ln(), (bytes as f64).ln());
        let slope =
            before.map_or(1.25, |(old_x, old_y)| ((y - old_y) / (x - old_x)).clamp(0.25, 2.0));
        before = Some((x, y));
        let guess = (x + ((max_bytes as f64).ln() - y) / slope).exp() as usize;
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

/// The refusal for a file that is too large at any scale. `shorter` suggests flags that shorten the picture.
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

//! Finds the largest scale whose file fits a size.

/// Odd and even scales pack differently, so a larger scale can give a smaller file. This many in a
/// row must fail before the search ends.
const FAILURES: u32 = 2;

/// The largest scale up to `ceiling` at which `size` is at most `max_bytes`.
///
/// Each trial is a whole render, so they are kept few. Size follows a power of the scale closely,
/// so the next trial is read off a line through the logarithms of the last two.
pub(super) fn largest_scale<E>(
    ceiling: u32,
    max_bytes: u64,
    mut size: impl FnMut(u32) -> Result<u64, E>,
) -> Result<Option<u32>, E> {
    let (mut fits, mut too_large) = (0, ceiling + 1);
    let mut failed = Vec::new();
    let (mut scale, mut before) = (ceiling.min(4), None);
    while fits + 1 < too_large {
        let bytes = size(scale)?;
        if bytes <= max_bytes {
            fits = scale;
        } else {
            too_large = scale;
            failed.push(scale);
        }
        let here = (f64::from(scale).ln(), (bytes as f64).ln());
        let power = before
            .replace(here)
            .map_or(1.0, |(x, y): (f64, f64)| ((here.1 - y) / (here.0 - x)).clamp(0.25, 2.0));
        let guess = (here.0 + ((max_bytes as f64).ln() - here.1) / power).exp() as u32;
        scale = guess.min(scale.saturating_mul(8)).min(too_large - 1).max(fits + 1);
    }
    let mut next = fits + 2;
    while next <= ceiling.min(fits + FAILURES) {
        if !failed.contains(&next) && size(next)? <= max_bytes {
            fits = next;
        }
        next += 1;
    }
    Ok((fits > 0).then_some(fits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_largest_scale_in_few_trials_even_when_odd_scales_cost_more() {
        let curves: [fn(u32) -> u64; 3] = [
            |scale| 5000 + 300 * u64::from(scale * scale),
            |scale| (9000.0 * f64::from(scale).powf(1.1)) as u64,
            |scale| 1000 * u64::from(scale) + 1500 * u64::from(scale % 2),
        ];
        for curve in curves {
            for max_bytes in [10, 9000, 57_000, 123_456, 3_000_000, u64::MAX] {
                let mut trials = 0;
                let found = largest_scale(400, max_bytes, |scale| {
                    trials += 1;
                    Ok::<_, ()>(curve(scale))
                });
                assert_eq!(found, Ok((1..=400).rfind(|&scale| curve(scale) <= max_bytes)));
                assert!(trials <= 9, "{trials} trials for {max_bytes} bytes");
            }
        }
    }
}

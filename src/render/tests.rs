//! The search for a scale that fits a limit on bytes.

use super::max_bytes::fitting_scale;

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
fn costly_trials_are_few_and_nearly_reach_the_limit() {
    for curve in CURVES {
        for max_bytes in [1_500_000, 3_000_000, u64::MAX] {
            let (found, trials) = search(curve, max_bytes);
            let bytes = curve(found.unwrap());
            assert!(bytes <= max_bytes && (found == Some(400) || bytes > max_bytes / 10 * 9));
            assert!(trials <= 4, "{trials} trials for {max_bytes} bytes");
        }
    }
}

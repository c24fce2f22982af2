//! Round numbers to label an axis with.

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(super) fn round_step(least: u64) -> u64 {
    let mut power = 1;
    loop {
        for step in [power, 2 * power, 5 * power] {
            if step >= least {
                return step;
            }
        }
        power *= 10;
    }
}

/// The round numbers from `first` to `last`, with no more than `most_gaps` between them.
pub(super) fn ticks(first: u64, last: u64, most_gaps: u64) -> Vec<u64> {
    let step = round_step((last - first).div_ceil(most_gaps.max(1)));
    match first.checked_next_multiple_of(step) {
        Some(lowest) if lowest <= last => (lowest..=last).step_by(step as usize).collect(),
        _ => vec![first],
    }
}

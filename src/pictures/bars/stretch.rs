//! The flashes of consecutive generations, downsampled so that a long run needs little memory.

use std::ops::RangeInclusive;

/// A downsampling window that starts n generations in spans at most n / `DETAIL` generations, but at least one.
const DETAIL: u64 = 1000;

/// One generation's flashes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub generation: u64,
    pub flashes: u64,
}

/// The flashes of consecutive generations. The first 10,000 generations are all kept. After those, only the
/// peak of every ten is kept, then from the 100,000th the peak of every hundred, and so on.
pub struct Stretch {
    pub generations: RangeInclusive<u64>,
    /// The sum of all their flashes.
    pub total: u64,
    peaks: Vec<Count>,
}

impl Stretch {
    /// `flashes` has a count for generation `first` and for each that follows it.
    pub fn new(first: u64, flashes: impl Iterator<Item = usize>) -> Self {
        let mut peaks: Vec<Count> = Vec::new();
        let (mut total, mut last, mut next_window) = (0, first, 0);
        for (index, flashes) in (0..).zip(flashes) {
            last = first + index;
            let count = Count { generation: last, flashes: flashes as u64 };
            total += count.flashes;
            if index == next_window {
                next_window += window_at(index);
                peaks.push(count);
            } else if let Some(peak) = peaks.last_mut()
                && count.flashes > peak.flashes
            {
                *peak = count;
            }
        }
        Self { generations: first..=last, total, peaks }
    }

    /// The most flashes in one generation.
    pub fn most(&self) -> u64 {
        self.peak(&self.generations).flashes
    }

    /// The earliest generation with the most flashes in a range, which must not split a downsampling window.
    pub(super) fn peak(&self, generations: &RangeInclusive<u64>) -> Count {
        let from = self.peaks.partition_point(|peak| peak.generation < *generations.start());
        let to = self.peaks.partition_point(|peak| peak.generation <= *generations.end());
        let highest = self.peaks[from..to].iter().rev().max_by_key(|peak| peak.flashes);
        *highest.expect("a window has a peak")
    }
}

/// The size of the downsampling window, `index` generations into a stretch.
pub(super) fn window_at(index: u64) -> u64 {
    10u64.pow((index / DETAIL).max(1).ilog10())
}

//! The horizontal axis: the position of each generation, their grouping, and round numbers for ticks.

use std::ops::{Range, RangeInclusive};

use super::stretch::window_at;

/// The fewest generations in a group. Every octopus flashes at least once in 10 generations, so a smaller
/// group could miss the busy ones, and the line through the peaks would zigzag.
const SMALLEST_GROUP: u64 = 10;
/// The least width of a group, in points.
const NARROWEST_GROUP: f32 = 4.0;

/// The horizontal axis of one [`Stretch`](super::Stretch). An `index` is an offset from its first generation.
pub(super) struct Axis {
    pub generations: RangeInclusive<u64>,
    /// In points.
    pub across: Range<f32>,
    pub is_logarithmic: bool,
}

impl Axis {
    /// The horizontal range that a generation covers, if it is on this axis.
    pub fn span(&self, generation: u64) -> Option<Range<f32>> {
        let index = generation.checked_sub(*self.generations.start())?;
        (generation <= *self.generations.end()).then(|| self.edge(index)..self.edge(index + 1))
    }

    /// Where the generation at `index` starts.
    fn edge(&self, index: u64) -> f32 {
        let (index, length) = (index as f64, length(&self.generations) as f64);
        let share =
            if self.is_logarithmic { index.ln_1p() / length.ln_1p() } else { index / length };
        self.across.start + share as f32 * self.width()
    }

    pub fn width(&self) -> f32 {
        self.across.end - self.across.start
    }

    /// The generations in groups of a round size, each wide enough to see.
    pub fn groups(&self) -> Vec<RangeInclusive<u64>> {
        let (first, length) = (*self.generations.start(), length(&self.generations));
        let share = f64::from(NARROWEST_GROUP / self.width()).min(1.0);
        let mut groups = Vec::new();
        let mut start = 0;
        while start < length {
            let (needed, window) = if self.is_logarithmic {
                ((start + 1) as f64 * (share * (length as f64).ln_1p()).exp_m1(), window_at(start))
            } else {
                (share * length as f64, window_at(length))
            };
            let size = round_step((needed.ceil() as u64).max(SMALLEST_GROUP).max(window));
            let next = (start + size).next_multiple_of(window);
            // A short last group might hold only quiet generations, so it is merged into the one before.
            let end = if next + size > length { length } else { next };
            groups.push(first + start..=first + (end - 1));
            start = end;
        }
        groups
    }

    /// Round generation numbers, at least `apart` points from each other. A long chart that starts at
    /// generation 1 also gets a tick for 0, at its left edge.
    pub fn ticks(&self, apart: f32) -> Vec<u64> {
        let most_gaps = ((self.width() / apart) as u64).max(1);
        let (mut first, last) = self.generations.clone().into_inner();
        if self.is_logarithmic {
            let step = u64::from(last.ilog10()).div_ceil(most_gaps) as usize;
            return (0..=last.ilog10()).step_by(step).map(|power| 10u64.pow(power)).collect();
        }
        if first == 1 && last >= 50 {
            first = 0;
        }
        let step = round_step((last - first).div_ceil(most_gaps));
        match first.checked_next_multiple_of(step) {
            Some(lowest) if lowest <= last => (lowest..=last).step_by(step as usize).collect(),
            _ => vec![first],
        }
    }
}

pub(super) fn length(generations: &RangeInclusive<u64>) -> u64 {
    generations.end() - generations.start() + 1
}

/// Rounds up to the next number in the series 1, 2, 5, 10, 20, 50 and so on.
pub fn round_step(least: u64) -> u64 {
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

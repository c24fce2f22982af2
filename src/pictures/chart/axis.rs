//! Where a generation lies along the chart, which generations share a bar, and round numbers to label.

use std::ops::Range;

use super::series::Series;

/// The axis is logarithmic if the cavern's end would otherwise begin within this share of it.
const SQUEEZED: f64 = 0.03;
/// A shorter chart has room for each generation as it is.
const LONG: usize = 2000;

/// The horizontal axis. Places along it run from 0 to 1, and an index counts the series' generations.
pub(super) struct Axis {
    first: u64,
    length: usize,
    pub is_logarithmic: bool,
}

impl Axis {
    pub fn new(series: &Series) -> Self {
        let length = series.flashes.len();
        let is_squeezed = series.end().is_some_and(|end| (end as f64) < SQUEEZED * length as f64);
        let is_logarithmic = series.first == 1 && length >= LONG && is_squeezed;
        Self { first: series.first, length, is_logarithmic }
    }

    /// Where the generation at `index` starts. Its middle is half an index further.
    pub fn place(&self, index: f64) -> f32 {
        let length = self.length as f64;
        if self.is_logarithmic {
            (index.ln_1p() / length.ln_1p()) as f32
        } else {
            (index / length) as f32
        }
    }

    /// The indices in each bar, of which none is narrower than the share `narrowest` of the axis.
    pub fn bars(&self, narrowest: f32) -> Vec<Range<usize>> {
        let narrowest = f64::from(narrowest);
        let length = self.length as f64;
        let mut bars = Vec::new();
        let mut start = 0;
        while start < self.length {
            let sharing = if self.is_logarithmic {
                (start as f64 + 1.0) * (narrowest * length.ln_1p()).exp_m1()
            } else {
                narrowest * length
            };
            // Five generations are most of a period, so their bars would show only a beat against it.
            let step = match round_step(sharing.ceil() as u64) {
                5 => 10,
                step => step as usize,
            };
            // A short last bar would hold part of a period, and so look unlike the rest.
            let end = if start + 2 * step > self.length { self.length } else { start + step };
            bars.push(start..end);
            start = end;
        }
        bars
    }

    /// Round generations, with no more than `most_gaps` between them. A long chart from the start has
    /// its 0, just before its first bar.
    pub fn ticks(&self, most_gaps: u64) -> Vec<u64> {
        let most_gaps = most_gaps.max(1);
        let last = self.first + (self.length as u64 - 1);
        if self.is_logarithmic {
            let step = u64::from(last.ilog10()).div_ceil(most_gaps) as usize;
            return (0..=last.ilog10()).step_by(step).map(|power| 10u64.pow(power)).collect();
        }
        let first = if self.first == 1 && self.length >= 50 { 0 } else { self.first };
        let step = round_step((last - first).div_ceil(most_gaps));
        match first.checked_next_multiple_of(step) {
            Some(lowest) if lowest <= last => (lowest..=last).step_by(step as usize).collect(),
            _ => vec![first],
        }
    }
}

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

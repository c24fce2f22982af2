//! Chooses the generations that tell a cavern's story: chaos, order forming, and how it ends.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

use crate::pictures::fate::turning_point;

/// The generations that a story shows, unless a limit leaves room for fewer.
pub(super) const LONGEST: u64 = 110;
/// One generation for each part.
const SHORTEST: u64 = 3;

/// A cut interrupts the picture, so it must save at least this many generations.
const LEAST_SKIP: u64 = 12;
/// Order is forming once this share of the octopuses flash together.
const ORDERLY_PERCENT: usize = 66;
/// A grid of this many cells starts as noise, and takes about so many generations to form patches.
pub(super) const LARGE_GRID: usize = 900;
const PATCHES_FORMED: u64 = 150;

/// A cavern's life from some generation on, and where it turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Story {
    pub start: u64,
    /// The generations from the start to the first full flash or the cycle, and the period from then on.
    turn_and_period: Option<(u64, u64)>,
    /// The generations from the start to what the middle part should show.
    middle: Option<u64>,
}

impl Story {
    /// The middle part shows the first `marked` generation, or else that in which order forms.
    pub fn new(cavern: &Cavern, fate: Option<Fate>, start: Option<u64>, marked: &[u64]) -> Self {
        let cells = cavern.energies().len();
        let turn = fate.as_ref().map(turning_point);
        let usual_start = if cells < LARGE_GRID { 0 } else { PATCHES_FORMED };
        let latest_start = marked.iter().copied().chain(turn.map(|turn| turn / 2));
        let start = start.unwrap_or(latest_start.fold(usual_start, u64::min));

        let mut simulation = Simulation::new(cavern);
        let is_orderly = |_: &u64| simulation.advance() > cells * ORDERLY_PERCENT / 100;
        let is_past_opening = |&&generation: &&u64| generation.saturating_sub(start) > LONGEST / 4;
        let middle = marked.iter().find(is_past_opening).copied();
        let middle = middle.or_else(|| (1..turn?).find(is_orderly));
        Self {
            start,
            turn_and_period: fate
                .map(|fate| (turning_point(&fate).saturating_sub(start), fate.cycle.period)),
            middle: middle.and_then(|middle| middle.checked_sub(start)),
        }
    }

    /// The stretches to show, counted from the start, which come to about `length` generations.
    pub fn parts(&self, length: u64) -> Vec<RangeInclusive<u64>> {
        let Some((turn, period)) = self.turn_and_period.filter(|_| length >= SHORTEST) else {
            return vec![0..=length];
        };
        // The ending is whole periods, as far as there is room.
        let room = length / 3;
        let ending = if period <= room { period * (room / period).min(2) } else { room };
        let end = turn + ending;
        let skipped = end.saturating_sub(length);
        if skipped < LEAST_SKIP.min(length / 4).max(2) {
            return vec![0..=end];
        }

        let before_turn = length - ending;
        let approach = (before_turn / 4).max(1);
        let finale = turn - approach;
        if skipped < 2 * LEAST_SKIP {
            return vec![0..=before_turn - approach, finale..=end];
        }

        let middle = (before_turn / 3).max(1);
        let opening = before_turn - approach - middle;
        let second = match self.middle {
            Some(wanted) if wanted > opening => wanted.saturating_sub(middle / 2),
            // Order comes quickly at first, and then ever more slowly.
            _ => ((opening + 1) * finale).isqrt(),
        };
        // A part that would leave too short a cut joins its neighbour.
        if second < opening + LEAST_SKIP {
            vec![0..=opening + middle, finale..=end]
        } else if second + middle + LEAST_SKIP > finale {
            vec![0..=opening, finale - middle..=end]
        } else {
            vec![0..=opening, second..=second + middle, finale..=end]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_in_order_and_show_the_start_and_the_turn() {
        for period in [7, 10, 900] {
            for turn in (0..200).chain([5000]) {
                for length in SHORTEST..=LONGEST {
                    let middle = Some(turn * (length % 10) / 10);
                    let story = Story { start: 0, turn_and_period: Some((turn, period)), middle };
                    let parts = story.parts(length);
                    let shown: u64 = parts.iter().map(|part| part.end() - part.start()).sum();
                    assert!(shown < length + LEAST_SKIP, "{parts:?} for {length}");
                    assert!(parts[0].contains(&0) && parts[parts.len() - 1].contains(&turn));
                    assert!(parts.windows(2).all(|pair| pair[0].end() + 1 < *pair[1].start()));
                }
            }
        }
    }
}

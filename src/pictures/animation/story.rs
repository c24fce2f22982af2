//! Chooses the generations of a *story*: an animation that skips ahead between highlights. It shows the start,
//! the *onset of order* (when most octopuses begin to flash together), and the cavern's fate.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Fate};

use crate::pictures::fate::{flashes, turning_point};

/// How many generations a story shows, unless a limit leaves room for fewer.
pub(super) const LONGEST: u64 = 110;
/// A skip interrupts the picture, so it must omit at least this many generations (fewer in a short story).
pub(super) const LEAST_SKIP: u64 = 12;
/// Order has formed once more than this percentage of octopuses flash together, at least every ten generations.
const ORDERLY_PERCENT: usize = 66;
/// A grid of at least this many cells starts as noise, so its story opens later, when patches have formed.
pub(super) const LARGE_GRID: usize = 900;
const PATCHES_FORMED: u64 = 150;

/// The generations that a story must show. All except `start` are offsets from `start`.
#[derive(Clone, Debug)]
pub(super) struct Story {
    pub start: u64,
    /// The first full flash or the start of the cycle, and the period, if they are known.
    pub turn_and_period: Option<(u64, u64)>,
    /// The generations given with `--mark`, plus the onset of order if every mark is near the start.
    pub highlights: Vec<u64>,
}

impl Story {
    pub fn new(cavern: &Cavern, fate: Option<Fate>, start: Option<u64>, marked: &[u64]) -> Self {
        let cells = cavern.energies().len();
        let turn = fate.as_ref().map(turning_point);
        let usual_start = if cells < LARGE_GRID { 0 } else { PATCHES_FORMED };
        let latest_starts = marked.iter().copied().chain(turn.map(|turn| turn / 2));
        let start = start.unwrap_or(latest_starts.fold(usual_start, u64::min));

        let mut highlights = marked.to_vec();
        if marked.iter().all(|&mark| mark.saturating_sub(start) <= LONGEST / 4) {
            highlights.extend(onset_of_order(cavern, turn.unwrap_or(0)));
        }
        Self {
            start,
            turn_and_period: fate
                .map(|fate| (turning_point(&fate).saturating_sub(start), fate.cycle.period)),
            highlights: highlights.iter().filter_map(|at| at.checked_sub(start)).collect(),
        }
    }

    /// The stretches to show, counted from the start. They add up to about `length` generations.
    pub fn parts(&self, length: u64) -> Vec<RangeInclusive<u64>> {
        let mut parts = Vec::new();
        let mut left = length;
        if let Some((turn, period)) = self.turn_and_period {
            // Two periods show that the cavern repeats. A long period is shown once, or only in part.
            let ending = match period {
                _ if 2 * period <= length * 2 / 5 => 2 * period,
                _ if period <= length * 3 / 5 => period,
                _ => length / 3,
            };
            // Most generations just before the turning point have few flashes, so few of them are shown.
            let approach = (length / 8).min(turn);
            parts.push(turn - approach..=turn + ending);
            left -= approach + ending;
        }
        let is_shown = |at: &u64| *at <= left / 2 || parts.iter().any(|part| part.contains(at));
        let others: Vec<_> = self.highlights.iter().filter(|at| !is_shown(at)).collect();
        let reach = left / 4 / others.len().max(1) as u64;
        for &&at in &others {
            parts.push(at - reach..=at.saturating_add(reach));
        }
        let opening = left - 2 * reach * others.len() as u64;
        parts.push(0..=opening.min(self.turn_and_period.map_or(opening, |(turn, _)| turn)));
        merged(parts, LEAST_SKIP.min(length / 4).max(1))
    }
}

/// The generation that starts the last unbroken series of large flashes before `turn`.
fn onset_of_order(cavern: &Cavern, turn: u64) -> Option<u64> {
    let least = cavern.energies().len() * ORDERLY_PERCENT / 100;
    let (mut onset, mut previous) = (None, 0);
    for (generation, _) in (1..turn).zip(flashes(cavern)).filter(|&(_, count)| count > least) {
        if onset.is_none() || generation - previous > 10 {
            onset = Some(generation);
        }
        previous = generation;
    }
    onset
}

/// Sorts the parts, and joins any two that have fewer than `least_skip` generations between them.
fn merged(mut parts: Vec<RangeInclusive<u64>>, least_skip: u64) -> Vec<RangeInclusive<u64>> {
    parts.sort_by_key(|part| *part.start());
    let mut merged: Vec<RangeInclusive<u64>> = Vec::new();
    for part in parts {
        match merged.last_mut() {
            Some(last) if *part.start() <= last.end().saturating_add(least_skip) => {
                *last = *last.start()..=*last.end().max(part.end());
            }
            _ => merged.push(part),
        }
    }
    merged
}

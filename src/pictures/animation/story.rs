//! Chooses the generations that tell a cavern's story: chaos, order forming, and how it ends.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Simulation};

use super::outlook::Outlook;

/// The generations that a story shows, unless a limit leaves room for fewer.
pub(super) const LONGEST: u64 = 110;
/// One generation for each part.
pub(super) const SHORTEST: u64 = 3;

/// A cut interrupts the picture, so it must save at least this many generations.
const LEAST_SKIP: u64 = 12;
/// Where a story ends when nothing is known of the cavern's fate.
const OPEN_END: u64 = 300;
/// Order is forming once this share of the octopuses flash together.
const ORDERLY_PERCENT: usize = 66;
/// The generations from one full flash to the next.
const FULL_FLASH_PERIOD: u64 = 10;

/// A cavern's life from some generation on, and where it turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Story {
    pub outlook: Outlook,
    /// The generations from the start to the first full flash, or to the cycle.
    turn: u64,
    /// The generations from the start until most first flash together, if that is before the turn.
    order: Option<u64>,
}

impl Story {
    /// Looks up to `limit` generations into the life of `cavern`, to tell it from `start` on.
    pub fn new(cavern: &Cavern, start: u64, limit: u64) -> Self {
        let outlook = Outlook::within(cavern, limit);
        let turn = match outlook {
            Outlook::Synchronises(sync) => Some(sync),
            Outlook::Repeats { .. } => cavern.fate(limit).ok().map(|fate| fate.cycle.start),
            Outlook::Unknown => None,
        };
        let Some(turn) = turn else { return Self { outlook, turn: OPEN_END, order: None } };

        let most = cavern.energies().len() * ORDERLY_PERCENT / 100;
        let mut simulation = Simulation::new(cavern);
        let order = (1..turn).find(|_| simulation.advance() > most);
        Self {
            outlook,
            turn: turn.saturating_sub(start),
            order: order.and_then(|order| order.checked_sub(start)),
        }
    }

    /// The stretches to show, counted from the start, which come to about `length` generations.
    pub fn parts(&self, length: u64) -> Vec<RangeInclusive<u64>> {
        let ending = self.ending(length);
        let end = self.turn + ending;
        let skipped = end.saturating_sub(length);
        if skipped < LEAST_SKIP.min(length / 4).max(2) {
            return vec![0..=end];
        }

        let before_turn = length - ending;
        let approach = (before_turn / 4).max(1);
        let finale = self.turn - approach;
        if skipped < 2 * LEAST_SKIP {
            return vec![0..=before_turn - approach, finale..=end];
        }

        let middle = (before_turn / 3).max(1);
        let opening = before_turn - approach - middle;
        let halfway = match self.order {
            Some(order) if order > opening + middle => order - middle / 2,
            // Order comes quickly at first, and then ever more slowly.
            _ => ((opening + 1) * finale).isqrt(),
        };
        let order = halfway.clamp(opening + LEAST_SKIP, finale - middle - LEAST_SKIP);
        vec![0..=opening, order..=order + middle, finale..=end]
    }

    /// The generations shown after the turn: whole periods, as far as there is room.
    fn ending(&self, length: u64) -> u64 {
        let room = length / 3;
        match self.outlook {
            Outlook::Synchronises(_) => FULL_FLASH_PERIOD * (room / FULL_FLASH_PERIOD).min(2),
            Outlook::Repeats { period } if period <= room => period * (room / period).min(3),
            Outlook::Repeats { .. } => room,
            Outlook::Unknown => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_in_order_and_show_the_start_and_the_turn() {
        let outlooks = [7, 900].map(|period| Outlook::Repeats { period });
        for outlook in outlooks.into_iter().chain([Outlook::Synchronises(0), Outlook::Unknown]) {
            for turn in (0..200).chain([5000]) {
                for length in SHORTEST..=LONGEST {
                    let parts = Story { outlook, turn, order: Some(turn * 9 / 10) }.parts(length);
                    let shown: u64 = parts.iter().map(|part| part.end() - part.start()).sum();
                    assert!(shown < length + LEAST_SKIP, "{parts:?} for {length}");
                    assert!(parts[0].contains(&0) && parts[parts.len() - 1].contains(&turn));
                    assert!(parts.windows(2).all(|pair| pair[0].end() + 1 < *pair[1].start()));
                }
            }
        }
    }
}

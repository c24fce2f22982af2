//! Finds the cycle that every cavern ends in, and whether it synchronises first.
//!
//! Memory does not grow with the period. One simulation finds the period. Two more then run a period apart,
//! and the cycle starts at the first generation in which their states are equal.

use super::{Cavern, Simulation};

/// The states that a cavern repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation whose state comes back.
    pub start: u64,
    /// The number of generations after which that state comes back.
    pub period: u64,
}

/// What becomes of a cavern in the long run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// The first generation in which all flash, or `None` if that never happens.
    pub sync: Option<u64>,
    /// The cycle it ends in.
    pub cycle: Cycle,
}

/// A limit was reached before the cavern synchronised or was seen to repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "gave up after {generations} generations, in which the cavern was not seen to synchronise or repeat"
)]
#[non_exhaustive]
pub struct Undecided {
    /// How many generations were run.
    pub generations: u64,
}

impl Cavern {
    /// A limit on generations that keeps a search of this cavern to seconds.
    pub fn default_limit(&self) -> u64 {
        // The kernel does the work of eight rows even if the cavern has fewer.
        let padded_cells = self.rows().max(8) as u64 * self.columns as u64;
        (20_000_000_000 / padded_cells).min(20_000_000)
    }

    /// The first synchronisation (part 2) and the cycle, if they are detected within `limit` generations.
    pub fn fate(&self, limit: u64) -> Result<Fate, Undecided> {
        let mut simulation = Simulation::new(self);
        let found = (1..=limit).find_map(|generation| {
            let all_flashed = simulation.advance() == self.energies.len();
            Some((all_flashed.then_some(generation), simulation.period()?))
        });
        let (sync, period) = found.ok_or(Undecided { generations: limit })?;
        drop(simulation);
        let mut behind = Simulation::new(self);
        let mut ahead = Simulation::new(self);
        for _ in 0..period {
            ahead.advance();
        }
        let mut start = 0;
        while !behind.same_state(&ahead) {
            behind.advance();
            ahead.advance();
            start += 1;
        }
        Ok(Fate { sync, cycle: Cycle { start, period } })
    }

    /// The first generation in which all flash (part 2), or `None` if there is proved to be none.
    pub fn first_sync(&self, limit: u64) -> Result<Option<u64>, Undecided> {
        self.fate(limit).map(|fate| fate.sync)
    }

    /// The cavern after this many `generations`. Whole cycles are skipped, so the number can be of any size,
    /// provided that the cycle is detected within `limit` generations.
    pub fn after(&self, generations: u64, limit: u64) -> Result<Self, Undecided> {
        let mut simulation = Simulation::new(self);
        for done in 0..generations {
            if let Some(period) = simulation.period() {
                for _ in 0..(generations - done) % period {
                    simulation.advance();
                }
                break;
            } else if done == limit {
                return Err(Undecided { generations: limit });
            }
            simulation.advance();
        }
        Ok(simulation.cavern())
    }
}

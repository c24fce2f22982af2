//! Where a cavern ends up: every one falls into a cycle, and some synchronise on the way.
//!
//! Memory does not grow with the period. One run finds the period. Two more, a period apart, first
//! agree where the cycle starts.

use super::{Cavern, Simulation};

/// The states that a cavern repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation whose state comes back.
    pub start: u64,
    /// How many generations later it does.
    pub period: u64,
}

/// All that a cavern will ever do.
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
        (20_000_000_000 / self.energies.len() as u64).min(20_000_000)
    }

    /// The first generation in which all flash (part 2), or `None` if there is proved to be none.
    pub fn first_sync(&self, limit: u64) -> Result<Option<u64>, Undecided> {
        self.run_to_cycle(limit).map(|(sync, _)| sync)
    }

    /// The first synchronisation and the cycle, if they show within `limit` generations.
    pub fn fate(&self, limit: u64) -> Result<Fate, Undecided> {
        let (sync, period) = self.run_to_cycle(limit)?;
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

    /// The cavern `generations` later. Whole cycles are skipped, so any number works if the cycle
    /// shows within `limit` generations.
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

    /// The first synchronisation, if any, and the period.
    fn run_to_cycle(&self, limit: u64) -> Result<(Option<u64>, u64), Undecided> {
        let mut simulation = Simulation::new(self);
        for generation in 1..=limit {
            let all_flashed = simulation.advance() == self.energies.len();
            if let Some(period) = simulation.period() {
                return Ok((all_flashed.then_some(generation), period));
            }
        }
        Err(Undecided { generations: limit })
    }
}

//! What becomes of a cavern, as far as it is worth looking.

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    /// All first flash together in this generation.
    Synchronises(u64),
    /// It never synchronises, but falls into a cycle.
    Repeats {
        period: u64,
    },
    Unknown,
}

impl Outlook {
    /// Runs `cavern` for up to `limit` generations.
    pub fn within(cavern: &Cavern, limit: u64) -> Self {
        if limit == 0 {
            return Self::Unknown;
        }
        let mut simulation = Simulation::new(cavern);
        for generation in 1..=limit {
            if simulation.advance() == cavern.energies().len() {
                return Self::Synchronises(generation);
            }
            if let Some(period) = simulation.period() {
                return Self::Repeats { period };
            }
        }
        Self::Unknown
    }

    pub fn sync(self) -> Option<u64> {
        match self {
            Self::Synchronises(generation) => Some(generation),
            _ => None,
        }
    }
}

impl From<Fate> for Outlook {
    fn from(fate: Fate) -> Self {
        match fate.sync {
            Some(generation) => Self::Synchronises(generation),
            None => Self::Repeats { period: fate.cycle.period },
        }
    }
}

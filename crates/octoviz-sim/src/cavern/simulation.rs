//! Steps a cavern with the vector kernel.

use super::Cavern;
use super::kernel::{Kernel, Planes};
use crate::repeat::CycleDetector;

/// Once all octopuses flash at once, their energies are equal, so they flash together every ten generations.
const SYNCHRONISED_PERIOD: u64 = 10;

/// Runs a cavern generation after generation, and notices when it starts to repeat.
#[derive(Clone, Debug)]
pub struct Simulation {
    kernel: Kernel,
    planes: Planes,
    repeats: CycleDetector<Planes>,
    period: Option<u64>,
}

impl Simulation {
    /// Starts from `cavern`.
    pub fn new(cavern: &Cavern) -> Self {
        let (kernel, planes) = Kernel::new(cavern.columns, &cavern.energies);
        Self { kernel, repeats: CycleDetector::new(&planes), planes, period: None }
    }

    /// Runs one generation and returns the number of flashes.
    pub fn advance(&mut self) -> usize {
        let flashes = self.kernel.advance(&mut self.planes);
        if flashes == self.kernel.cells() {
            self.period = Some(SYNCHRONISED_PERIOD);
        } else if self.period.is_none() {
            self.period = self.repeats.period(&self.planes);
        }
        flashes
    }

    /// The current state.
    pub fn cavern(&self) -> Cavern {
        Cavern { columns: self.kernel.columns, energies: self.kernel.energies(&self.planes) }
    }

    /// The period, once the current state is known to lie on the cycle. If a state first repeats at
    /// generation `n`, the period is known by generation `3 * n`.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    pub(super) fn same_state(&self, other: &Self) -> bool {
        self.planes == other.planes
    }
}

//! Brent's cycle detection: notices that a sequence repeats, while storing only one of its items.

/// Holds one earlier state, and replaces it at intervals that double each time. A repeat is found once the
/// saved state lies on the cycle and the interval is at least one period long.
#[derive(Clone, Debug)]
pub(crate) struct CycleDetector<T> {
    saved: T,
    since: u64,
    wait: u64,
}

impl<T: Clone + PartialEq> CycleDetector<T> {
    pub fn new(first: &T) -> Self {
        Self { saved: first.clone(), since: 0, wait: 1 }
    }

    /// Takes the next state, and returns the period if that state equals the saved one.
    pub fn period(&mut self, state: &T) -> Option<u64> {
        self.since += 1;
        if *state == self.saved {
            return Some(std::mem::take(&mut self.since));
        }
        if self.since == self.wait {
            self.saved.clone_from(state);
            self.since = 0;
            self.wait *= 2;
        }
        None
    }
}

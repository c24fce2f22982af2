//! Brent's cycle detection: notices that a sequence repeats, while storing only one of its items.

/// Holds one earlier state, and replaces it after twice as many steps each time.
/// A repeat is found once that state is inside the cycle, and is kept for at least one period.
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

    /// Takes the next state, and returns the period if it has been seen before.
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

//! How a cavern ends, for the still figures: found without a long wait, and put in words.

use octoviz_sim::cavern::{Cavern, Fate};

use crate::words::grouped;

/// A figure that was not asked for the cavern's end spends this share of the usual search on it.
const GLANCE: u64 = 20;

/// The cavern's fate if it shows within `max_generations`, or else within a fraction of a second.
pub fn at_a_glance(cavern: &Cavern, max_generations: Option<u64>) -> Option<Fate> {
    cavern.fate(max_generations.unwrap_or(cavern.default_limit() / GLANCE)).ok()
}

/// The answer to part 2, as a sentence without its full stop.
pub fn in_words(fate: &Fate) -> String {
    match fate.sync {
        Some(sync) => {
            format!("All the octopuses first flash together in generation {}", grouped(sync))
        }
        None => format!(
            "This cavern never synchronises: from generation {} it repeats, with a period of {}",
            grouped(fate.cycle.start),
            grouped(fate.cycle.period)
        ),
    }
}

/// `a 10 by 10 grid of octopuses`.
pub fn grid_in_words(cavern: &Cavern) -> String {
    format!("a {} by {} grid of octopuses", cavern.columns(), cavern.rows())
}

//! How a cavern ends, for the still figures: found without a long wait, and put in words.

use octoviz_sim::cavern::{Cavern, Fate, Undecided};

use crate::page::Unit;
use crate::words::counted;

/// A figure that was not asked for the cavern's end searches for this fraction of the usual limit.
const BRIEF_SEARCH_DIVISOR: u64 = 20;

/// The cavern's fate if it shows within `max_generations`, or else within a fraction of a second.
pub fn search_briefly(cavern: &Cavern, max_generations: Option<u64>) -> Result<Fate, Undecided> {
    cavern.fate(max_generations.unwrap_or(cavern.default_limit() / BRIEF_SEARCH_DIVISOR))
}

/// The generation of the first full flash or, if there is none, the first that comes back.
pub fn turning_point(fate: &Fate) -> u64 {
    fate.sync.unwrap_or(fate.cycle.start)
}

/// The answer to part 2, as a sentence without its full stop.
pub fn in_words(fate: &Fate, unit: &Unit) -> String {
    match fate.sync {
        Some(sync) => format!("All octopuses first flash at once in {}", unit.numbered(sync)),
        None => format!(
            "The cavern never synchronises: it repeats every {}",
            unit.counted(fate.cycle.period)
        ),
    }
}

/// `a grid of octopuses, 2 rows by 3 columns`.
pub fn grid_in_words(cavern: &Cavern) -> String {
    let (rows, columns) = (cavern.rows() as u64, cavern.columns() as u64);
    format!("a grid of octopuses, {} by {}", counted(rows, "row"), counted(columns, "column"))
}

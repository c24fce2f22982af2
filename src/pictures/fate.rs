//! Finds and describes a cavern's *fate*: either it synchronises in a *full flash* (every octopus flashes in
//! the same generation), or it enters a cycle that has no full flash.

use octoviz_sim::cavern::{Cavern, Fate, Simulation, Undecided};

use crate::page::Unit;
use crate::words::counted;

/// A brief search divides the default limit on generations by this. Asking for `sync` or `cycle` does not.
const BRIEF_SEARCH_DIVISOR: u64 = 20;

/// Searches up to `max_generations`, or by default for a fraction of a second.
pub fn search_briefly(cavern: &Cavern, max_generations: Option<u64>) -> Result<Fate, Undecided> {
    cavern.fate(max_generations.unwrap_or(cavern.default_limit() / BRIEF_SEARCH_DIVISOR))
}

/// The generation of the first full flash or, if there is none, the start of the cycle.
pub fn turning_point(fate: &Fate) -> u64 {
    fate.sync.unwrap_or(fate.cycle.start)
}

/// Whether all octopuses have the same energy, as they do from the first full flash on.
pub fn is_synchronised(cavern: &Cavern) -> bool {
    cavern.energies().windows(2).all(|pair| pair[0] == pair[1])
}

/// The number of flashes in each following generation. Once the cavern repeats, the counts are copied
/// from one period instead of simulated.
pub fn flashes(cavern: &Cavern) -> impl Iterator<Item = usize> + use<> {
    let mut simulation = Simulation::new(cavern);
    let mut cycle: Vec<u32> = Vec::new();
    let mut copied = 0;
    std::iter::repeat_with(move || {
        let period = simulation.period();
        if period == Some(cycle.len() as u64) {
            copied += 1;
            return cycle[(copied - 1) % cycle.len()] as usize;
        }
        let flashes = simulation.advance();
        if period.is_some() {
            cycle.push(flashes as u32);
        }
        flashes
    })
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

/// For example, `a grid of octopuses, 2 rows by 3 columns`.
pub fn grid_in_words(cavern: &Cavern) -> String {
    let (rows, columns) = (cavern.rows() as u64, cavern.columns() as u64);
    format!("a grid of octopuses, {} by {}", counted(rows, "row"), counted(columns, "column"))
}

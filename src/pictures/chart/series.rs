//! Which generations a chart spans, and the flashes of each.

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

use super::Options;
use crate::Error;
use crate::pictures::animation::Length;
use crate::pictures::fate;

pub(super) const MAX_LENGTH: u64 = 10_000_000;
/// Part 1's generations, which are charted where the end is unknown or withheld.
const PART_1: u64 = 100;
/// After its end begins, a chart goes on for a few periods, and for long enough to show.
const PERIODS_SHOWN: u64 = 3;
const LEAD_IN_PER_TAIL: u64 = 6;

pub(super) struct Series {
    /// The generation of the first count.
    pub first: u64,
    pub flashes: Vec<u32>,
    pub cells: u32,
    /// `None` if it is unknown, or not to be told.
    pub fate: Option<Fate>,
}

impl Series {
    pub fn new(cavern: &Cavern, options: &Options) -> Result<Self, Error> {
        let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
        let mut start = options.start;
        let fate = match options.length {
            Length::Sync | Length::Cycle => Some(cavern.fate(limit)?),
            _ if options.page.no_answer => None,
            _ => fate::at_a_glance(cavern, options.max_generations),
        };
        let length = match (options.length, fate) {
            (Length::Generations(length), _) => length,
            (_, None) => PART_1,
            (Length::Sync, Some(Fate { sync: None, cycle, .. })) => {
                return Err(Error::NeverSynchronises(cycle));
            }
            (Length::Cycle, Some(Fate { cycle, .. })) => {
                start = start.max(cycle.start.saturating_sub(1));
                cycle.period
            }
            (Length::Sync | Length::Auto | Length::Story, Some(fate)) => to_the_end(&fate, start),
        };
        // A cavern whose end is unknown must be run all the way, which only `limit` keeps to seconds.
        let most = if fate.is_some() { MAX_LENGTH } else { limit.clamp(PART_1, MAX_LENGTH) };
        check_length(start, length, most)?;

        Ok(Self {
            first: start + 1,
            flashes: count(&cavern.after(start, limit)?, length as usize),
            cells: cavern.energies().len() as u32,
            fate: fate.filter(|_| !options.page.no_answer),
        })
    }

    /// The generation in which the synchronisation or the cycle begins.
    pub fn end(&self) -> Option<u64> {
        self.fate.map(|fate| fate.sync.unwrap_or(fate.cycle.start))
    }

    pub fn last(&self) -> u64 {
        self.first + (self.flashes.len() as u64 - 1)
    }
}

pub(super) fn check_length(start: u64, length: u64, most: u64) -> Result<(), Error> {
    if length == 0 {
        Err(Error::BadValue("a chart needs one generation or more".into()))
    } else if length > most {
        Err(Error::TooLong { limit: most })
    } else if start.checked_add(length).is_none() {
        Err(Error::BadValue(
            "the start is so late that the generations after it cannot be counted".into(),
        ))
    } else {
        Ok(())
    }
}

/// The generations from `start` to where the cavern's end begins, and a tail that shows it repeat.
fn to_the_end(fate: &Fate, start: u64) -> u64 {
    let lead_in = fate.sync.unwrap_or(fate.cycle.start).saturating_sub(start);
    let tail =
        (PERIODS_SHOWN * fate.cycle.period - fate.cycle.period / 2).max(lead_in / LEAD_IN_PER_TAIL);
    (lead_in + tail).min(MAX_LENGTH)
}

/// The flashes of the next `length` generations. Once they repeat, they are copied.
fn count(cavern: &Cavern, length: usize) -> Vec<u32> {
    let mut simulation = Simulation::new(cavern);
    let mut flashes: Vec<u32> = Vec::with_capacity(length);
    let mut on_cycle = 0;
    while flashes.len() < length {
        match simulation.period() {
            Some(period) if on_cycle == period => {
                flashes.push(flashes[flashes.len() - period as usize])
            }
            period => {
                on_cycle += u64::from(period.is_some());
                flashes.push(simulation.advance() as u32);
            }
        }
    }
    flashes
}

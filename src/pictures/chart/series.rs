//! Which generations a chart spans, and the flashes of each.

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

use crate::error::Refusal;
use crate::page::PageOptions;
use crate::pictures::animation::Length;
use crate::pictures::bars::Stretch;
use crate::pictures::fate;
use crate::words::grouped;

const MAX_LENGTH: u64 = 10_000_000;
/// Part 1's generations, which are charted where the end is unknown or withheld.
const PART_1: u64 = 100;
/// After its end begins, a chart goes on for a few periods, and for long enough to show.
const PERIODS_SHOWN: u64 = 3;
const LEAD_IN_PER_TAIL: u64 = 6;

/// What a chart shows.
#[derive(Clone, Debug)]
pub struct ChartOptions {
    pub length: Length,
    /// The generation before the first that is plotted.
    pub start: u64,
    pub max_generations: Option<u64>,
    pub page: PageOptions,
}

impl Default for ChartOptions {
    fn default() -> Self {
        Self { length: Length::Auto, start: 0, max_generations: None, page: PageOptions::default() }
    }
}

impl ChartOptions {
    /// Refuses options that are wrong whatever the cavern.
    pub fn check(&self) -> Result<(), Refusal> {
        if let Length::Generations(length) = self.length {
            check_length(self.start, length)?;
        }
        self.page.check()
    }
}

pub(super) struct Series {
    pub stretch: Stretch,
    pub cells: u64,
    /// `None` if it is unknown, or not to be told.
    pub fate: Option<Fate>,
    /// Whether numbering the generations would give away an answer that is to be hidden.
    pub hides_generations: bool,
}

impl Series {
    pub fn new(cavern: &Cavern, options: &ChartOptions) -> Result<Self, Refusal> {
        let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
        let no_answer = options.page.no_answer;
        let follows_the_fate = matches!(options.length, Length::Sync | Length::Cycle);
        let fate = if follows_the_fate {
            Ok(cavern.fate(limit)?)
        } else {
            fate::search_briefly(cavern, options.max_generations)
        };
        let mut start = options.start;
        let length = match (options.length, fate) {
            // Only a cavern that repeats can be charted past the limit, by copying its cycle.
            (Length::Generations(length), Err(undecided)) if length > limit.max(PART_1) => {
                return Err(undecided.into());
            }
            (Length::Generations(length), _) => length,
            (Length::Sync, Ok(Fate { sync: None, cycle, .. })) => {
                return Err(Refusal::never_synchronises(cycle)
                    .blame("generations")
                    .advise("--generations cycle renders that loop"));
            }
            (Length::Cycle, Ok(Fate { cycle, .. })) => {
                start = start.max(cycle.start.saturating_sub(1));
                cycle.period
            }
            (_, Ok(fate)) if follows_the_fate || !no_answer => to_the_end(&fate, start),
            _ => PART_1,
        };
        check_length(start, length)?;

        let counts = flashes(&cavern.after(start, limit)?).take(length as usize);
        let stretch = Stretch::new(start + 1, counts);
        let cells = cavern.energies().len() as u64;
        let hides_generations = no_answer && (follows_the_fate || stretch.most() == cells);
        Ok(Self { stretch, cells, fate: fate.ok().filter(|_| !no_answer), hides_generations })
    }

    /// The generation in which the synchronisation or the cycle begins.
    pub fn end(&self) -> Option<u64> {
        self.fate.as_ref().map(fate::turning_point)
    }

    pub fn first(&self) -> u64 {
        *self.stretch.generations.start()
    }

    pub fn last(&self) -> u64 {
        *self.stretch.generations.end()
    }

    pub fn length(&self) -> u64 {
        self.last() - self.first() + 1
    }
}

fn check_length(start: u64, length: u64) -> Result<(), Refusal> {
    if length == 0 {
        Err(Refusal::bad_value("generations", "a chart needs one generation or more"))
    } else if length > MAX_LENGTH {
        let message = format!("a chart is limited to {} generations", grouped(MAX_LENGTH));
        Err(Refusal::limit("generations", message).advise("use fewer --generations"))
    } else if start.checked_add(length).is_none() {
        Err(Refusal::bad_value(
            "start",
            "the start is so late that the generations after it cannot be counted",
        ))
    } else {
        Ok(())
    }
}

/// The generations from `start` to where the cavern's end begins, and a tail that shows it repeat.
fn to_the_end(fate: &Fate, start: u64) -> u64 {
    let lead_in = fate::turning_point(fate).saturating_sub(start);
    let tail =
        (PERIODS_SHOWN * fate.cycle.period - fate.cycle.period / 2).max(lead_in / LEAD_IN_PER_TAIL);
    (lead_in + tail).min(MAX_LENGTH)
}

/// The flashes of each generation to come. Once they repeat, they are copied from one period.
pub(super) fn flashes(cavern: &Cavern) -> impl Iterator<Item = usize> + use<> {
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

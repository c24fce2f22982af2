//! Which generations a chart spans, and the flashes of each.

use octoviz_sim::cavern::{Cavern, Fate, Undecided};

use crate::error::Refusal;
use crate::page::PageOptions;
use crate::pictures::animation::Length;
use crate::pictures::bars::Stretch;
use crate::pictures::fate;
use crate::words::grouped;

const MAX_LENGTH: u64 = 10_000_000;
/// The default length when the fate is unknown or hidden. Part 1 of the puzzle runs for this long.
const PART_1: u64 = 100;
/// The tail is the part of a chart after the turning point (the first full flash, or else the cycle's start). It
/// lasts `TAIL_PERIODS` - 1/2 periods, or 1/`TAIL_DIVISOR` of the length before that point, whichever is longer.
const TAIL_PERIODS: u64 = 3;
const TAIL_DIVISOR: u64 = 6;
/// On a shared axis, a longer period is treated as this long, so that one cavern does not squeeze the others.
const MAX_SHARED_PERIOD: u64 = 50;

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
    /// Checks the options that do not depend on the cavern.
    pub fn check(&self) -> Result<(), Refusal> {
        if let Length::Generations(length) = self.length {
            check_length(self.start, length)?;
        }
        self.page.check()
    }

    fn limit(&self, cavern: &Cavern) -> u64 {
        self.max_generations.unwrap_or_else(|| cavern.default_limit())
    }

    /// Whether the user asked for a length that depends on the cavern's fate.
    fn follows_the_fate(&self) -> bool {
        matches!(self.length, Length::Sync | Length::Cycle)
    }

    /// Searches for the fate. An undecided search is refused if the length depends on the fate. Otherwise it
    /// is returned as the inner error, which matters only if the chart runs past the search limit.
    fn fate(&self, cavern: &Cavern) -> Result<Result<Fate, Undecided>, Refusal> {
        match self.follows_the_fate() {
            true => Ok(Ok(cavern.fate(self.limit(cavern))?)),
            false => Ok(fate::search_briefly(cavern, self.max_generations)),
        }
    }

    /// The number of generations to plot for a cavern with this fate.
    fn length(&self, fate: Option<Fate>) -> u64 {
        match (self.length, fate) {
            (Length::Generations(length), _) => length,
            (_, Some(fate)) if self.follows_the_fate() || !self.page.no_answer => {
                length_to_show(&fate, self.start)
            }
            _ => PART_1,
        }
    }

    /// Unless the user chose a length, the chart goes on to the last marked generation.
    fn extended_to_marks(&self, length: u64) -> u64 {
        let needed = self.page.marks.iter().map(|mark| mark.number().saturating_sub(self.start));
        match self.length {
            Length::Generations(_) => length,
            _ => needed.filter(|&needed| needed <= MAX_LENGTH).fold(length, u64::max),
        }
    }
}

pub(super) struct Series {
    pub stretch: Stretch,
    pub cells: u64,
    /// `None` if it is unknown or hidden.
    pub fate: Option<Fate>,
    /// Whether numbering the generations would reveal an answer that `--no-answer` hides.
    pub hides_generations: bool,
}

impl Series {
    pub fn new(cavern: &Cavern, options: &ChartOptions) -> Result<Self, Refusal> {
        let fate = options.fate(cavern)?;
        let (start, length) = match (options.length, fate) {
            (Length::Sync, Ok(Fate { sync: None, cycle, .. })) => {
                let refusal = Refusal::never_synchronises(cycle).blame("generations");
                return Err(refusal.advise("--generations cycle renders that loop"));
            }
            (Length::Cycle, Ok(Fate { cycle, .. })) => {
                (options.start.max(cycle.start.saturating_sub(1)), cycle.period)
            }
            _ => (options.start, options.extended_to_marks(options.length(fate.ok()))),
        };
        Self::spanning(cavern, fate, start, length, options)
    }

    /// A series for each cavern, all as long as the longest needs to be.
    pub fn on_shared_axis(
        caverns: &[&Cavern],
        options: &ChartOptions,
    ) -> Result<Vec<Self>, Refusal> {
        let fates: Vec<_> = caverns.iter().map(|it| options.fate(it)).collect::<Result<_, _>>()?;
        let shortened = |mut fate: Fate| {
            fate.cycle.period = fate.cycle.period.min(MAX_SHARED_PERIOD);
            fate
        };
        let lengths = fates.iter().map(|fate| options.length(fate.ok().map(shortened)));
        let longest = lengths.max().unwrap_or(PART_1);
        let length = options.extended_to_marks(longest);
        let series = |(cavern, fate)| Self::spanning(cavern, fate, options.start, length, options);
        caverns.iter().copied().zip(fates).map(series).collect()
    }

    fn spanning(
        cavern: &Cavern,
        fate: Result<Fate, Undecided>,
        start: u64,
        length: u64,
        options: &ChartOptions,
    ) -> Result<Self, Refusal> {
        let (limit, no_answer) = (options.limit(cavern), options.page.no_answer);
        // Only a cavern that repeats can be charted past the limit, by copying its cycle.
        if let Err(undecided) = fate
            && length > limit.max(PART_1)
        {
            return Err(undecided.into());
        }
        check_length(start, length)?;
        let counts = fate::flashes(&cavern.after(start, limit)?);
        let stretch = Stretch::new(start + 1, counts.take(length as usize));
        let cells = cavern.energies().len() as u64;
        // The chart may show a full flash that lies beyond the search's limit.
        let has_full_flash = stretch.most() == cells;
        let fate =
            fate.ok().or_else(|| has_full_flash.then(|| cavern.fate(start + length).ok())?);
        let hides_generations = no_answer && (options.follows_the_fate() || has_full_flash);
        Ok(Self { stretch, cells, fate: fate.filter(|_| !no_answer), hides_generations })
    }

    /// The fate, if the chart reaches its turning point.
    pub fn shown_fate(&self) -> Option<Fate> {
        self.fate.filter(|fate| fate::turning_point(fate) <= self.last())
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
        let message = "the start is so late that the generations after it cannot be counted";
        Err(Refusal::bad_value("start", message))
    } else {
        Ok(())
    }
}

/// The number of generations from `start` to the turning point, plus a tail that shows the repetition.
fn length_to_show(fate: &Fate, start: u64) -> u64 {
    let lead_in = fate::turning_point(fate).saturating_sub(start);
    let tail =
        (TAIL_PERIODS * fate.cycle.period - fate.cycle.period / 2).max(lead_in / TAIL_DIVISOR);
    (lead_in + tail).min(MAX_LENGTH)
}

//! Works out which generations an animation shows.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Fate, Simulation};

use super::options::MAX_LENGTH;
use super::{Length, Options};
use crate::Error;

/// Two more full flashes show that the synchronisation lasts.
const PAST_SYNC: u64 = 20;
/// How long `Length::Auto` waits for synchronisation, and how long it runs without.
const AUTO_WAIT: u64 = 1000;
const AUTO_LENGTH: u64 = 300;

/// A stretch of a cavern's life.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// The cavern in the first frame, turned as it is drawn.
    pub first: Cavern,
    /// The generations of the first and the last frame.
    pub start: u64,
    pub end: u64,
    pub every: u64,
    pub waves: bool,
    /// Whether the frame after the last would equal the first, which is therefore left out.
    pub seamless: bool,
    pub frames: u64,
    /// The first full flash, where it is known.
    pub sync: Option<u64>,
}

impl Plan {
    /// The generations that the frames span. A seamless loop shows no more of `end` than its first waves.
    pub fn generations(&self) -> RangeInclusive<u64> {
        self.start..=self.end - u64::from(self.seamless && !self.waves)
    }

    /// The flashes of the first frame. In generation 0, an energy of 0 is no flash.
    pub fn first_flashes(&self) -> usize {
        self.first.energies().iter().filter(|&&energy| energy == 0 && self.start > 0).count()
    }

    pub fn new(cavern: &Cavern, options: &Options) -> Result<Self, Error> {
        let (every, waves) = (options.every.get(), options.waves);
        let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
        let (start, length, mut sync) = span(cavern, options, limit)?;
        let too_long = Error::TooLong { limit: MAX_LENGTH };
        let Some(end) = start.checked_add(length - length % every).filter(|_| length <= MAX_LENGTH)
        else {
            return Err(too_long);
        };
        if options.caption && sync.is_none() {
            sync = cavern.first_sync(end.min(limit)).unwrap_or(None);
        }

        let first = if start == 0 { cavern } else { &cavern.after(start, limit)? };
        let first = if options.upright { first.clone() } else { first.transposed() };
        let seamless = options.length == Length::Cycle;
        let after_first = if waves { wave_frames(&first, length) } else { length / every };
        if after_first > MAX_LENGTH {
            return Err(too_long);
        }
        let frames = after_first + u64::from(!seamless);
        Ok(Self { first, start, end, every, waves, seamless, frames, sync })
    }
}

/// The frames that `generations` take wave by wave, or any number past the limit once it is passed.
fn wave_frames(first: &Cavern, generations: u64) -> u64 {
    let mut simulation = Simulation::new(first);
    let count = |simulation: &mut Simulation| {
        let waves = simulation.cavern().waves().count();
        simulation.advance();
        waves.max(1) as u64
    };
    let (mut frames, mut left) = (0, generations);
    while left > 0 && frames <= MAX_LENGTH {
        let (stretch, times) = simulation
            .period()
            .filter(|&period| period <= left)
            .map_or((1, 1), |period| (period, left / period));
        frames += times * (0..stretch).map(|_| count(&mut simulation)).sum::<u64>();
        left -= stretch * times;
    }
    frames
}

/// The first generation, how many follow it, and the synchronisation if that had to be found.
fn span(cavern: &Cavern, options: &Options, limit: u64) -> Result<(u64, u64, Option<u64>), Error> {
    let start = options.start;
    let until = |sync: u64| {
        let length = sync.saturating_sub(start) + PAST_SYNC;
        (start, length.next_multiple_of(options.every.get()), Some(sync))
    };
    Ok(match options.length {
        Length::Generations(length) => (start, length, None),
        Length::Auto => cavern
            .first_sync(AUTO_WAIT.min(limit))
            .unwrap_or(None)
            .map_or((start, AUTO_LENGTH, None), until),
        Length::Sync => match cavern.fate(limit)? {
            Fate { sync: Some(sync), .. } => until(sync),
            Fate { cycle, .. } => return Err(Error::NeverSynchronises(cycle)),
        },
        Length::Cycle => match cavern.fate(limit)? {
            Fate { cycle, sync, .. } if cycle.period % options.every == 0 => {
                (start.max(cycle.start), cycle.period, sync)
            }
            Fate { cycle, .. } => {
                let (period, every) = (cycle.period, options.every);
                return Err(Error::BadValue(format!(
                    "the period is {period}, so a loop of every {every} generations would have a seam"
                )));
            }
        },
    })
}

//! Works out which generations an animation shows.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Simulation};

use super::options::MAX_LENGTH;
use super::outlook::Outlook;
use super::story::{self, Story};
use super::{Length, Options, cell};
use crate::{Error, Preset};

/// Two more full flashes show that the synchronisation lasts.
const PAST_SYNC: u64 = 20;
/// How long `Length::Auto` waits for synchronisation, and how long it runs without.
const AUTO_WAIT: u64 = 1000;
const AUTO_LENGTH: u64 = 300;

/// How far to look for a cavern's fate, in cells times generations: for a story, which depends on it,
/// for a caption, and for alt text alone, where it must not slow the plain picture.
const STORY_WORK: u64 = 100_000_000;
const CAPTION_WORK: u64 = 10_000_000;
const ALT_WORK: u64 = 200_000;
/// Hardly any cavern's fate shows in fewer generations.
const LEAST_USEFUL_LOOK: u64 = 100;

/// A card shows the generation among the first few whose flashes are nearest to this share of the cells.
const CARD_CHOICES: u64 = 60;
const CARD_FLASH_PERCENT: usize = 35;

/// What a generation is shown as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// One frame.
    Generations,
    /// A frame for each wave, which shows only energies. The last is the generation's usual frame.
    Waves,
    /// The gain of 1, each wave, and the reset to 0.
    Stages,
}

/// An unbroken stretch of a cavern's life.
#[derive(Clone, Debug)]
pub(super) struct Chapter {
    /// The cavern in generation `start`, turned as it is drawn.
    pub first: Cavern,
    pub start: u64,
    pub end: u64,
}

impl Chapter {
    /// The flashes of the first frame. In generation 0, an energy of 0 is no flash.
    pub fn first_flashes(&self) -> usize {
        self.first.energies().iter().filter(|&&energy| energy == 0 && self.start > 0).count()
    }

    /// The `part` of the life of `origin`, whose generation is `start`.
    fn of(origin: &Cavern, start: u64, part: RangeInclusive<u64>) -> Result<Self, Error> {
        let (before, after) = part.into_inner();
        let Some(end) = start.checked_add(after).filter(|_| after - before <= MAX_LENGTH) else {
            return Err(Error::TooLong { limit: MAX_LENGTH });
        };
        let first = if before == 0 { origin.clone() } else { origin.after(before, before)? };
        Ok(Self { first, start: start + before, end })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// One, unless a story skips generations.
    pub chapters: Vec<Chapter>,
    /// What a card charts, around its one generation.
    overview: Vec<Chapter>,
    pub every: u64,
    pub pace: Pace,
    /// Whether the frame after the last would equal the first, which is therefore left out.
    pub seamless: bool,
    pub frames: u64,
    pub delay_ms: u16,
    /// Whether it dwells on its turning points.
    pub is_story: bool,
    pub is_captioned: bool,
    outlook: Outlook,
    hides_answer: bool,
}

impl Plan {
    pub fn first(&self) -> &Cavern {
        &self.chapters[0].first
    }

    pub fn cells(&self) -> usize {
        self.first().energies().len()
    }

    /// The generation of the first frame.
    pub fn start(&self) -> u64 {
        self.chapters[0].start
    }

    /// The last generation of which anything is shown.
    pub fn end(&self) -> u64 {
        self.shown(&self.chapters[self.chapters.len() - 1]).into_inner().1
    }

    /// A chapter's generations. A seamless loop shows no more of its last than the first waves.
    pub fn shown(&self, chapter: &Chapter) -> RangeInclusive<u64> {
        chapter.start..=chapter.end - u64::from(self.seamless && self.pace == Pace::Generations)
    }

    /// The chapters that the caption's chart shows.
    pub fn charted(&self) -> &[Chapter] {
        if self.overview.is_empty() { &self.chapters } else { &self.overview }
    }

    /// As much of the cavern's fate as the picture may tell.
    pub fn told(&self) -> Outlook {
        if self.hides_answer { Outlook::Unknown } else { self.outlook }
    }

    /// Whether generations may be numbered, which gives the answer away if the first full flash is near.
    pub fn counts_generations(&self) -> bool {
        let last = self.charted()[self.charted().len() - 1].end;
        !self.hides_answer || self.outlook.sync().is_none_or(|sync| sync > last)
    }

    /// The kinds of cell that its frames can hold.
    pub fn kinds(&self) -> Vec<u8> {
        let mut kinds: Vec<_> = (cell::FLASH..=cell::UNLIT).collect();
        if self.chapters.len() > 1 {
            kinds.push(cell::VEILED);
        }
        if self.pace == Pace::Stages {
            kinds.extend([cell::FRONT, cell::SPENT, cell::RESET]);
            kinds.extend(cell::CHARGED);
        }
        kinds
    }
}

/// Makes the plans of one request.
pub(super) struct Planner<'a> {
    options: &'a Options,
    /// The cavern in generation `start`, turned as it is drawn.
    origin: Cavern,
    start: u64,
    outlook: Outlook,
    extent: Extent,
}

enum Extent {
    Generations(u64),
    Story(Story),
}

impl<'a> Planner<'a> {
    /// Searches as far as the length depends on the cavern's fate.
    pub fn new(cavern: &Cavern, options: &'a Options) -> Result<Self, Error> {
        let limit = options.generation_limit(cavern);
        let every = options.every.get();
        let mut start = options.start;
        let until = |sync: u64| {
            let length = sync.saturating_sub(options.start) + PAST_SYNC;
            Extent::Generations(length.next_multiple_of(every))
        };
        let (outlook, extent) = match options.length {
            Length::Generations(length) => (Outlook::Unknown, Extent::Generations(length)),
            Length::Story if every == 1 => {
                let usual = (STORY_WORK / cavern.energies().len() as u64).max(AUTO_WAIT);
                let story =
                    Story::new(cavern, start, options.max_generations.unwrap_or(usual.min(limit)));
                (story.outlook, Extent::Story(story))
            }
            Length::Auto | Length::Story => {
                let outlook = Outlook::within(cavern, AUTO_WAIT.min(limit));
                (outlook, outlook.sync().map_or(Extent::Generations(AUTO_LENGTH), until))
            }
            Length::Sync => {
                let fate = cavern.fate(limit)?;
                (fate.into(), until(fate.sync.ok_or(Error::NeverSynchronises(fate.cycle))?))
            }
            Length::Cycle => {
                let fate = cavern.fate(limit)?;
                let period = fate.cycle.period;
                if !period.is_multiple_of(every) {
                    return Err(Error::BadValue(format!(
                        "the period is {period}, so a loop of every {every} generations would have a seam"
                    )));
                }
                start = start.max(fate.cycle.start);
                (fate.into(), Extent::Generations(period))
            }
        };
        let origin = if start == 0 { cavern } else { &cavern.after(start, limit)? };
        let origin = if options.upright { origin.clone() } else { origin.transposed() };
        Ok(Self { options, origin, start, outlook, extent })
    }

    /// Looks for the fate of `cavern`, where only the words depend on it.
    pub fn look_ahead(&mut self, cavern: &Cavern) {
        let (Outlook::Unknown, &Extent::Generations(length)) = (self.outlook, &self.extent) else {
            return;
        };
        let cells = cavern.energies().len() as u64;
        let generations = if self.options.caption {
            (CAPTION_WORK / cells).max(self.start.saturating_add(length))
        } else if ALT_WORK / cells >= LEAST_USEFUL_LOOK {
            ALT_WORK / cells
        } else {
            return;
        };
        self.outlook =
            Outlook::within(cavern, generations.min(self.options.generation_limit(cavern)));
    }

    /// The cells times the generations of the whole plan.
    pub fn work(&self) -> u64 {
        let generations = match self.extent {
            Extent::Generations(length) => length,
            Extent::Story(_) => story::LONGEST,
        };
        generations.saturating_mul(self.origin.energies().len() as u64)
    }

    /// The plan for `options`. A story shows about `story_length` generations.
    pub fn plan(&self, options: &Options, story_length: u64) -> Result<Plan, Error> {
        let every = options.every.get();
        let parts = match self.extent {
            Extent::Generations(length) => vec![0..=length - length % every],
            Extent::Story(story) => story.parts(story_length),
        };
        let mut chapters = Vec::new();
        for part in parts {
            chapters.push(Chapter::of(&self.origin, self.start, part)?);
        }
        let is_story = matches!(self.extent, Extent::Story(_));
        let mut overview = Vec::new();
        if options.preset == Some(Preset::Card) && options.length == Length::Story {
            let later = if self.start == 0 { most_telling(&chapters[0]) } else { 0 };
            overview = chapters;
            chapters = vec![Chapter::of(&self.origin, self.start, later..=later)?];
        }

        let pace = options.pace();
        let seamless = options.length == Length::Cycle;
        // Each chapter has its first frame, and all but the first have a skip before them.
        let mut frames = 2 * chapters.len() as u64 - 1 - u64::from(seamless);
        for Chapter { first, start, end } in &chapters {
            frames += match pace {
                Pace::Generations => (end - start) / every,
                _ => wave_frames(first, end - start, pace),
            };
        }
        if frames > MAX_LENGTH + 1 {
            return Err(Error::TooLong { limit: MAX_LENGTH });
        }
        Ok(Plan {
            chapters,
            overview,
            every,
            pace,
            seamless,
            frames,
            delay_ms: options.encoding.delay_ms,
            is_story,
            is_captioned: options.caption,
            outlook: self.outlook,
            hides_answer: options.no_answer,
        })
    }
}

/// How many generations into a chapter the cavern is best worth a still.
fn most_telling(chapter: &Chapter) -> u64 {
    let wanted = chapter.first.energies().len() * CARD_FLASH_PERCENT / 100;
    let mut simulation = Simulation::new(&chapter.first);
    let choices = 1..=(chapter.end - chapter.start).min(CARD_CHOICES);
    let misses = choices.map(|later| (simulation.advance().abs_diff(wanted), later));
    misses.min().map_or(0, |(_, later)| later)
}

/// The frames that `generations` take wave by wave, or any number past the limit once it is passed.
fn wave_frames(first: &Cavern, generations: u64, pace: Pace) -> u64 {
    let mut simulation = Simulation::new(first);
    let mut frames = 0;
    let mut left = generations;
    while left > 0 && frames <= MAX_LENGTH {
        // Once the cavern repeats, one period stands for many.
        let (stretch, times) = match simulation.period() {
            Some(period) if period <= left => (period, left / period),
            _ => (1, 1),
        };
        for _ in 0..stretch {
            frames += times
                * match simulation.cavern().waves().count() as u64 {
                    0 => 1,
                    waves if pace == Pace::Stages => waves + 2,
                    waves => waves,
                };
            simulation.advance();
        }
        left -= stretch * times;
    }
    frames
}

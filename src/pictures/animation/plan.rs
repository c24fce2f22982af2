//! What an animation shows, whatever its size and its format.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::{Cavern, Fate};

use super::cell;
use super::options::AnimationOptions;
use crate::pictures::bars::Stretch;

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
}

/// Where in its generation a frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// All have gained 1, and none has flashed yet.
    Gain,
    /// A wave, counted from 1, and how many flash in it.
    Wave { number: u64, flashes: usize },
    /// The generation is over.
    Settled,
    /// The story leaps from this generation to a later one.
    Skip { to: u64 },
}

/// What one frame shows.
#[derive(Clone)]
pub(super) struct Shot {
    /// Row by row, as in [`cell`].
    pub cells: Vec<u8>,
    pub generation: u64,
    pub stage: Stage,
    /// The octopuses that have flashed in this generation so far.
    pub flashes: usize,
    pub is_poster: bool,
    /// How long it shows, if not for the usual delay.
    pub pause_ms: Option<u16>,
}

pub(super) struct Plan {
    /// As asked, but for the format and the delay, which are those of the file.
    pub options: AnimationOptions,
    /// One, unless a story skips generations.
    pub chapters: Vec<Chapter>,
    pub every: u64,
    pub pace: Pace,
    /// Whether the frame after the last would equal the first, which is therefore left out.
    pub seamless: bool,
    /// The most telling frame, which is also shown first, since sites take that as the thumbnail.
    pub poster: Option<Shot>,
    /// With the poster.
    pub frames: u64,
    /// The usual delay, and what all delays are then multiplied by to fit a duration.
    pub delay_ms: u16,
    pub time_factor: Option<f64>,
    /// Whether it dwells on its turning points.
    pub is_story: bool,
    /// The flashes of each chapter, or nothing if there is no chart.
    pub charted: Vec<Stretch>,
    /// The cavern's fate, if it is known and may be told.
    pub told: Option<Fate>,
    /// Whether generations may be numbered, which gives the answer away if the first full flash is near.
    pub counts_generations: bool,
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

    pub fn told_sync(&self) -> Option<u64> {
        self.told?.sync
    }

    /// The kinds of cell that its frames can hold.
    pub fn kinds(&self) -> Vec<u8> {
        let mut kinds: Vec<_> = (cell::FLASH..=cell::UNLIT).collect();
        if self.chapters.len() > 1 {
            kinds.push(cell::HIDDEN);
        }
        if self.pace == Pace::Stages {
            kinds.extend([cell::FLASHING, cell::FLASHED, cell::RESET]);
            kinds.extend(cell::CHARGED);
        }
        kinds
    }
}

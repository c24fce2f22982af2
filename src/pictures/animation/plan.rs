//! What an animation shows, whatever its size and its format.

use octoviz_sim::cavern::{Cavern, Fate};

use super::cell;
use super::options::AnimationOptions;
use crate::pictures::bars::Stretch;

/// Work limits, in cells times generations. `QUICK_WORK` takes about a tenth of a second, and is for searches
/// that only improve a picture. `PREVIEW_WORK` is for the chart and its text, which delay the first frame.
pub(super) const QUICK_WORK: u64 = 100_000_000;
pub(super) const PREVIEW_WORK: u64 = 1_000_000_000;

/// How one generation is divided into frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// One frame.
    Generations,
    /// A frame for each wave, which shows only energies. The last is the generation's usual frame.
    Waves,
    /// A frame for the gain of 1, one for each wave, and one for the reset to 0.
    Stages,
}

/// A run of consecutive generations that the animation shows.
#[derive(Clone, Debug)]
pub(super) struct Chapter {
    /// The cavern in generation `start`, transposed unless the `upright` option is set.
    pub first: Cavern,
    pub start: u64,
    pub end: u64,
}

impl Chapter {
    /// The flashes in the first frame. In generation 0, an energy of 0 does not come from a flash.
    pub fn first_flashes(&self) -> usize {
        self.first.energies().iter().filter(|&&energy| energy == 0 && self.start > 0).count()
    }
}

/// Where in its generation a frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Every octopus has gained 1, and none has flashed yet.
    Gain,
    /// A wave, counted from 1, and how many flash in it.
    Wave { number: u64, flashes: usize },
    /// The generation is over.
    Settled,
    /// The story skips from this generation to a later one.
    Skip { to: u64 },
}

/// What one frame shows.
#[derive(Clone)]
pub(super) struct Shot {
    /// One byte for each cell, row by row. The [`cell`] module defines the values.
    pub cells: Vec<u8>,
    pub generation: u64,
    pub stage: Stage,
    /// The octopuses that have flashed in this generation so far.
    pub flashes: usize,
    pub is_poster: bool,
    /// How long the frame is shown, or `None` for the usual delay.
    pub pause_ms: Option<u16>,
}

pub(super) struct Plan {
    /// The options as given, except that the format and the delay are those of the file.
    pub options: AnimationOptions,
    /// There is only one chapter, unless a story skips generations.
    pub chapters: Vec<Chapter>,
    pub every: u64,
    pub pace: Pace,
    /// Whether the animation is a seamless loop. Its closing frame would equal the first, so it is left out.
    pub seamless: bool,
    /// An extra first frame, since sites use the first frame as the thumbnail.
    pub poster: Option<Shot>,
    /// The number of frames, including the poster.
    pub frames: u64,
    /// The usual delay, before any scaling.
    pub delay_ms: u16,
    /// The factor that scales all delays to `--duration`, if that was given.
    pub time_factor: Option<f64>,
    /// Whether this is a story, which pauses at its marks, at the first full flash and wherever it skips.
    pub is_story: bool,
    /// The flashes of each chapter. It is empty if there is no chart.
    pub charted: Vec<Stretch>,
    /// The cavern's fate, if it occurs in the generations that are shown and the answer is not hidden.
    pub fate: Option<Fate>,
    /// Whether generation numbers may be shown. `--no-answer` hides them if they could reveal the answer.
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

    /// The generation of the last frame.
    pub fn end(&self) -> u64 {
        // A seamless loop leaves out its last frame.
        let end = self.chapters[self.chapters.len() - 1].end;
        end - u64::from(self.seamless && self.pace == Pace::Generations)
    }

    /// Whether the fate is written on the picture: in its heading, or over its chart.
    pub fn states_fate(&self) -> bool {
        let is_written = self.options.page.title.is_none() || !self.charted.is_empty();
        self.fate.is_some() && self.options.caption && is_written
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

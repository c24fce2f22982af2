//! The states that an animation shows, one a frame.

use octoviz_sim::cavern::{Octopus, Simulation, Waves};

use super::cell;
use super::plan::{Pace, Plan};
use crate::encode::FrameSource;

/// How long a story dwells on its first frame, on a skip, and on the first full flash.
const OPENING_MS: u16 = 600;
const SKIP_MS: u16 = 1400;
const CLIMAX_MS: u16 = 1400;

/// Where in its generation a frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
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
pub(super) struct Shot {
    /// Row by row, as in [`cell`].
    pub cells: Vec<u8>,
    pub generation: u64,
    pub moment: Moment,
    /// The octopuses that have flashed in this generation so far.
    pub flashes: usize,
    /// How long it shows, if not for the usual delay.
    pub pause_ms: Option<u16>,
}

/// A frame at which the cavern was known to be on its cycle.
#[derive(Clone, Copy)]
struct Mark {
    generation: u64,
    frame: u64,
}

/// Runs a [`Plan`].
pub(super) struct Timeline<'a> {
    plan: &'a Plan,
    chapter: usize,
    simulation: Simulation,
    /// These describe the last shot.
    generation: u64,
    moment: Moment,
    flashes: usize,
    /// The rest of this generation's waves, when they are shown.
    waves: Option<Waves>,
    shown: u64,
    on_cycle: Option<Mark>,
    /// Every how many frames the cells to come repeat, once that is known.
    period: Option<u64>,
}

impl<'a> Timeline<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            chapter: 0,
            simulation: Simulation::new(plan.first()),
            generation: plan.start(),
            moment: Moment::Settled,
            flashes: 0,
            waves: None,
            shown: 0,
            on_cycle: None,
            period: None,
        }
    }

    /// Whether the next shot is the first, or there is none.
    pub fn is_over(&self) -> bool {
        self.shown == self.plan.frames
    }

    /// Leaves out whole periods, once they are known, as long as one and `spare` more frames remain.
    pub fn drop_repeats(&mut self, spare: u64) {
        if let Some(period) = self.period {
            let surplus = (self.plan.frames - self.shown).saturating_sub(period + spare);
            self.shown += surplus - surplus % period;
        }
    }

    fn next_cells(&mut self) -> Vec<u8> {
        let chapters = &self.plan.chapters;
        if self.shown == 0 {
            return self.open_chapter();
        }
        if let Moment::Skip { .. } = self.moment {
            self.chapter += 1;
            self.simulation = Simulation::new(&chapters[self.chapter].first);
            return self.open_chapter();
        }
        if let Some(cells) = self.next_wave() {
            return cells;
        }
        match chapters.get(self.chapter + 1) {
            Some(next) if self.generation == chapters[self.chapter].end => {
                self.moment = Moment::Skip { to: next.start };
                vec![cell::VEILED; self.plan.cells()]
            }
            _ => self.next_generation(),
        }
    }

    fn open_chapter(&mut self) -> Vec<u8> {
        let chapter = &self.plan.chapters[self.chapter];
        self.generation = chapter.start;
        self.flashes = chapter.first_flashes();
        self.settle(chapter.first.energies().to_vec())
    }

    /// Moves to the next generation that is shown, and returns its first frame.
    fn next_generation(&mut self) -> Vec<u8> {
        self.notice_period();
        self.generation += self.plan.every;
        let before = (self.plan.pace != Pace::Generations).then(|| self.simulation.cavern());
        for _ in 0..self.plan.every {
            self.flashes = self.simulation.advance();
        }
        let Some(before) = before.filter(|_| self.flashes > 0) else {
            return self.settle(self.simulation.cavern().into_energies());
        };

        self.flashes = 0;
        self.moment = Moment::Gain;
        let waves = self.waves.insert(before.waves());
        match self.plan.pace {
            Pace::Stages => stage(waves),
            _ => self.next_wave().expect("some flash in this generation"),
        }
    }

    /// The next frame of a generation that is shown in several.
    fn next_wave(&mut self) -> Option<Vec<u8>> {
        let waves = self.waves.as_mut()?;
        let is_staged = self.plan.pace == Pace::Stages;
        let Some(flashes) = waves.next() else {
            self.waves = None;
            return is_staged.then(|| self.settle(self.simulation.cavern().into_energies()));
        };
        let number = match self.moment {
            Moment::Wave { number, .. } => number + 1,
            _ => 1,
        };
        self.moment = Moment::Wave { number, flashes };
        self.flashes += flashes;
        Some(if is_staged { stage(waves) } else { waves.cavern().energies().to_vec() })
    }

    /// The cells of a generation that is over.
    fn settle(&mut self, mut energies: Vec<u8>) -> Vec<u8> {
        self.moment = Moment::Settled;
        let zero = match self.plan.pace {
            _ if self.generation == 0 => cell::UNLIT,
            // A full flash stays alight, since it is what all the waves lead to.
            Pace::Stages if self.flashes < energies.len() => cell::RESET,
            _ => return energies,
        };
        for energy in &mut energies {
            if *energy == 0 {
                *energy = zero;
            }
        }
        energies
    }

    /// The period in frames is measured, since skipped generations and waves both change it.
    fn notice_period(&mut self) {
        if self.period.is_some() || self.plan.is_story {
            return;
        }
        let Some(period) = self.simulation.period() else { return };
        let since =
            *self.on_cycle.get_or_insert(Mark { generation: self.generation, frame: self.shown });
        let generations = self.generation - since.generation;
        if generations > 0 && generations.is_multiple_of(period) {
            self.period = Some(self.shown - since.frame);
        }
    }

    fn pause_ms(&self) -> Option<u16> {
        match self.moment {
            _ if !self.plan.is_story => None,
            Moment::Skip { .. } => Some(SKIP_MS),
            Moment::Settled if self.plan.told().sync() == Some(self.generation) => Some(CLIMAX_MS),
            _ if self.shown == 0 => Some(OPENING_MS),
            _ => None,
        }
    }
}

/// The cells in the middle of a generation.
fn stage(waves: &Waves) -> Vec<u8> {
    let code = |octopus| match octopus {
        Octopus::Resting(energy) => energy,
        Octopus::Charged(energy) => cell::charged(energy),
        Octopus::Flashing => cell::FRONT,
        Octopus::Flashed => cell::SPENT,
    };
    waves.octopuses().iter().copied().map(code).collect()
}

impl Iterator for Timeline<'_> {
    type Item = Shot;

    fn next(&mut self) -> Option<Shot> {
        if self.is_over() {
            return None;
        }
        let cells = self.next_cells();
        let pause_ms = self.pause_ms().map(|pause| pause.max(self.plan.delay_ms));
        self.shown += 1;
        let Self { generation, moment, flashes, .. } = *self;
        Some(Shot { cells, generation, moment, flashes, pause_ms })
    }
}

impl FrameSource for Timeline<'_> {
    fn period(&self) -> Option<u64> {
        self.period.filter(|_| !self.plan.is_captioned)
    }
}

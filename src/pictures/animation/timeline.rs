//! Simulates a plan to produce one shot for each frame, either in order or by seeking.

use std::ops::Deref;
use std::sync::Arc;

use octoviz_sim::cavern::{Simulation, Waves};

use super::cell;
use super::plan::{Pace, Plan, Shot, Stage};
use crate::encode::{DELAY_STEP_MS, FrameSource};
use crate::pictures::cells::gain;

pub(super) const POSTER_MS: u16 = 1000;
/// A story's pause on its opening frame.
const OPENING_MS: u16 = 600;
/// A story's pause at a skip, a mark or the first full flash.
const TURN_MS: u16 = 1400;

/// The memory for all checkpoints, and the fewest frames from one checkpoint to the next. The size of a
/// checkpoint is estimated as a fixed part plus a part for each cell.
const CHECKPOINT_BYTES: u64 = 16 << 20;
const CLOSEST_CHECKPOINTS: u64 = 16;
const BYTES_PER_CHECKPOINT: u64 = 1024;
const BYTES_PER_CELL: u64 = 8;

/// An iterator over a plan's shots. `P` is `&Plan`, or `Arc<Plan>` if the timeline is kept as a checkpoint.
#[derive(Clone)]
pub(super) struct Timeline<P> {
    plan: P,
    chapter: usize,
    simulation: Simulation,
    /// These three fields describe the most recent shot.
    generation: u64,
    stage: Stage,
    flashes: usize,
    /// The rest of this generation's waves, when they are shown.
    waves: Option<Waves>,
    shown: u64,
    /// The time so far, before any scaling to a duration.
    elapsed_ms: u64,
    /// A generation that is known to be on the cavern's cycle, and its frame.
    on_cycle: Option<(u64, u64)>,
    /// Once it is known, the number of frames after which the cells repeat.
    period: Option<u64>,
}

impl<P: Deref<Target = Plan>> Timeline<P> {
    pub fn new(plan: P) -> Self {
        Self {
            chapter: 0,
            simulation: Simulation::new(plan.first()),
            generation: plan.start(),
            stage: Stage::Settled,
            flashes: 0,
            waves: None,
            shown: 0,
            elapsed_ms: 0,
            on_cycle: None,
            period: None,
            plan,
        }
    }

    /// Whether the last shot has been yielded.
    pub fn is_over(&self) -> bool {
        self.shown == self.plan.frames
    }

    /// Once the frames repeat, skips whole periods, but leaves at least one period and `spare` frames.
    pub fn drop_repeats(&mut self, spare: u64) {
        if let Some(period) = self.period {
            let surplus = (self.plan.frames - self.shown).saturating_sub(period + spare);
            self.shown += surplus - surplus % period;
        }
    }

    fn is_opening(&self) -> bool {
        self.shown == u64::from(self.plan.poster.is_some())
    }

    fn next_cells(&mut self) -> Vec<u8> {
        if self.is_opening() {
            return self.open_chapter();
        }
        if let Stage::Skip { .. } = self.stage {
            self.chapter += 1;
            self.simulation = Simulation::new(&self.plan.chapters[self.chapter].first);
            return self.open_chapter();
        }
        if let Some(cells) = self.next_wave() {
            return cells;
        }
        let chapters = &self.plan.chapters;
        match chapters.get(self.chapter + 1) {
            Some(next) if self.generation == chapters[self.chapter].end => {
                self.stage = Stage::Skip { to: next.start };
                vec![cell::HIDDEN; self.plan.cells()]
            }
            _ => self.next_generation(),
        }
    }

    fn open_chapter(&mut self) -> Vec<u8> {
        let chapter = &self.plan.chapters[self.chapter];
        self.generation = chapter.start;
        self.flashes = if self.plan.options.shows_rule() { 0 } else { chapter.first_flashes() };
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
        self.stage = Stage::Gain;
        let waves = self.waves.insert(before.waves());
        match self.plan.pace {
            Pace::Stages => staged(&self.plan, waves, |_| 1),
            _ => self.next_wave().expect("some flash in this generation"),
        }
    }

    /// The next frame of a generation that is shown wave by wave, or `None` if it has no more.
    fn next_wave(&mut self) -> Option<Vec<u8>> {
        let waves = self.waves.as_mut()?;
        let is_staged = self.plan.pace == Pace::Stages;
        let Some(flashes) = waves.next() else {
            self.waves = None;
            return is_staged.then(|| self.settle(self.simulation.cavern().into_energies()));
        };
        let number = match self.stage {
            Stage::Wave { number, .. } => number + 1,
            _ => 1,
        };
        self.stage = Stage::Wave { number, flashes };
        self.flashes += flashes;
        if !is_staged {
            return Some(waves.cavern().energies().to_vec());
        }
        Some(staged(&self.plan, waves, |cell| gain(waves, cell)))
    }

    /// Turns the energies at the end of a generation into cells.
    fn settle(&mut self, mut energies: Vec<u8>) -> Vec<u8> {
        self.stage = Stage::Settled;
        let zero = match self.plan.pace {
            // If the first frame's flash count is 0, its zeros are not drawn as flashes. In an animation of
            // the puzzle's rule, `open_chapter` sets the count to 0, because earlier flashes would distract.
            _ if self.flashes == 0 && self.generation == self.plan.start() => cell::UNLIT,
            // After a full flash, the cells keep the flash's colour so that it stands out.
            Pace::Stages if self.flashes < energies.len() => cell::RESET,
            _ => return energies,
        };
        // Every cell is written, so that the loop has no branch to mispredict.
        for energy in &mut energies {
            *energy = if *energy == 0 { zero } else { *energy };
        }
        energies
    }

    /// Measures the period in frames, which differs from the period in generations with `every` or waves.
    fn notice_period(&mut self) {
        if self.period.is_some() || self.plan.is_story {
            return;
        }
        let Some(period) = self.simulation.period() else { return };
        let (since, since_frame) = *self.on_cycle.get_or_insert((self.generation, self.shown));
        let generations = self.generation - since;
        if generations > 0 && generations.is_multiple_of(period) {
            self.period = Some(self.shown - since_frame);
        }
    }

    fn pause_ms(&self) -> Option<u16> {
        let is_turn = self.plan.fate.is_some_and(|fate| fate.sync == Some(self.generation))
            || self.plan.options.page.marks.iter().any(|mark| mark.number() == self.generation);
        match self.stage {
            _ if !self.plan.is_story => None,
            Stage::Skip { .. } => Some(TURN_MS),
            Stage::Settled if is_turn => Some(TURN_MS),
            _ if self.is_opening() => Some(OPENING_MS),
            _ => None,
        }
    }

    /// The next frame's delay, or `None` for the encoding's usual delay. When frames are scaled to a
    /// duration, their start times are rounded instead of their delays, so that errors do not add up.
    fn timed(&mut self, pause_ms: Option<u16>) -> Option<u16> {
        let pause_ms = pause_ms.map(|pause| pause.max(self.plan.delay_ms));
        let Some(factor) = self.plan.time_factor else { return pause_ms };
        let steps = |ms: u64| (ms as f64 * factor / f64::from(DELAY_STEP_MS)).round() as u64;
        let start = steps(self.elapsed_ms);
        self.elapsed_ms += u64::from(pause_ms.unwrap_or(self.plan.delay_ms));
        Some(((steps(self.elapsed_ms) - start) as u16).saturating_mul(DELAY_STEP_MS))
    }
}

/// The cells in the middle of a generation, with what each has just gained if that is shown.
fn staged(plan: &Plan, waves: &Waves, gain: impl Fn(usize) -> u8) -> Vec<u8> {
    let kinds = waves.octopuses().iter().copied().map(cell::of_octopus);
    if !plan.options.shows_rule() {
        return kinds.collect();
    }
    kinds.enumerate().map(|(place, kind)| cell::with_gain(kind, gain(place))).collect()
}

impl<P: Deref<Target = Plan>> Iterator for Timeline<P> {
    type Item = Shot;

    fn next(&mut self) -> Option<Shot> {
        if self.is_over() {
            return None;
        }
        let mut shot = if let (Some(poster), 0) = (&self.plan.poster, self.shown) {
            Shot { is_poster: true, pause_ms: Some(POSTER_MS), ..poster.clone() }
        } else {
            let cells = self.next_cells();
            let Self { generation, stage, flashes, .. } = *self;
            Shot { cells, generation, stage, flashes, is_poster: false, pause_ms: self.pause_ms() }
        };
        shot.pause_ms = self.timed(shot.pause_ms);
        self.shown += 1;
        Some(shot)
    }
}

impl FrameSource for Timeline<&Plan> {
    fn period(&self) -> Option<u64> {
        self.period.filter(|_| !self.plan.options.caption && self.plan.time_factor.is_none())
    }
}

/// Random access to shots. It saves a copy of the timeline at even intervals, so a seek replays few frames.
pub(super) struct Checkpoints {
    interval: u64,
    saved: Vec<Timeline<Arc<Plan>>>,
    /// Where the last seek ended, since the next one usually asks for the following frame.
    latest: Timeline<Arc<Plan>>,
    latest_shot: Option<Shot>,
}

impl Checkpoints {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let most = CHECKPOINT_BYTES / (BYTES_PER_CHECKPOINT + BYTES_PER_CELL * plan.cells() as u64);
        let interval = (plan.frames / most.max(1)).max(CLOSEST_CHECKPOINTS);
        let latest = Timeline::new(Arc::clone(plan));
        Self { interval, saved: vec![latest.clone()], latest, latest_shot: None }
    }

    pub fn shot(&mut self, frame: u64) -> Option<Shot> {
        if frame >= self.latest.plan.frames {
            return None;
        }
        let nearest = &self.saved[((frame / self.interval) as usize).min(self.saved.len() - 1)];
        if !(nearest.shown..=frame + 1).contains(&self.latest.shown) {
            self.latest = nearest.clone();
        }
        while self.latest.shown <= frame {
            self.latest_shot = self.latest.next();
            if self.latest.shown == self.saved.len() as u64 * self.interval {
                self.saved.push(self.latest.clone());
            }
        }
        self.latest_shot.clone()
    }
}

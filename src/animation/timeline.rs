//! The states that an animation shows, one a frame.

use octoviz_sim::cavern::{Cavern, Simulation, Waves};

use super::plan::Plan;

/// What one frame shows.
pub(super) struct Shot {
    pub cavern: Cavern,
    pub generation: u64,
    /// The octopuses that have flashed in this generation so far.
    pub flashes: usize,
}

/// Runs a [`Plan`]. It does not stop by itself: take `plan.frames` shots.
pub(super) struct Timeline<'a> {
    plan: &'a Plan,
    simulation: Simulation,
    /// The last shot's generation and flashes.
    generation: u64,
    flashes: usize,
    /// The rest of this generation's waves, when they are shown.
    waves: Option<Waves>,
    frames: u64,
    /// The generation and the frame count when the cavern was first known to be on its cycle.
    on_cycle: Option<(u64, u64)>,
    period: Option<u64>,
}

impl<'a> Timeline<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let simulation = Simulation::new(&plan.first);
        Self {
            plan,
            simulation,
            generation: plan.start,
            flashes: plan.first_flashes(),
            waves: None,
            frames: 0,
            on_cycle: None,
            period: None,
        }
    }

    /// Every how many frames the caverns to come repeat, once that is known.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Moves to the next generation that is shown, and returns its first frame's cavern.
    fn advance(&mut self) -> Cavern {
        self.notice_period();
        self.generation = self.generation.saturating_add(self.plan.every);
        self.waves = self.plan.waves.then(|| self.simulation.cavern().waves());
        for _ in 0..self.plan.every {
            self.flashes = self.simulation.advance();
        }
        match &mut self.waves {
            Some(waves) => {
                self.flashes = waves.next().unwrap_or(0);
                waves.cavern().clone()
            }
            None => self.simulation.cavern(),
        }
    }

    /// The period in frames is measured, since skipped generations and waves both change it.
    fn notice_period(&mut self) {
        let (Some(period), None) = (self.simulation.period(), self.period) else { return };
        let (generation, frames) = *self.on_cycle.get_or_insert((self.generation, self.frames));
        if self.generation > generation && (self.generation - generation).is_multiple_of(period) {
            self.period = Some(self.frames - frames);
        }
    }
}

impl Iterator for Timeline<'_> {
    type Item = Shot;

    fn next(&mut self) -> Option<Shot> {
        let cavern = if self.frames == 0 {
            self.plan.first.clone()
        } else if let Some(waves) = &mut self.waves
            && let Some(wave) = waves.next()
        {
            self.flashes += wave;
            waves.cavern().clone()
        } else {
            self.advance()
        };
        self.frames += 1;
        Some(Shot { cavern, generation: self.generation, flashes: self.flashes })
    }
}

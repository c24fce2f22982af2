//! Chooses an animation's poster: the frame that is its thumbnail, its still, and what it shows when paused.

use octoviz_sim::cavern::{Cavern, Simulation};

use super::plan::{Pace, Plan, QUICK_WORK, Shot, Stage};
use super::story::LARGE_GRID;
use super::timeline::Timeline;
use crate::pictures::fate::turning_point;

/// The poster is chosen among at most this many generations.
const CHOICES: u64 = 60;
/// If the animation does not show the fate, the best poster has this percentage of its cells flashing.
const IDEAL_PERCENT: usize = 35;

/// The frame that shows the cavern's fate, if the animation reaches it, and otherwise an early one with flashes.
pub(super) fn choose(plan: &Plan) -> Option<Shot> {
    showing_fate(plan).or_else(|| lively(plan))
}

/// The first full flash, or the generation of the cycle that has the most flashes.
fn showing_fate(plan: &Plan) -> Option<Shot> {
    let fate = plan.fate?;
    let from = turning_point(&fate).max(plan.start());
    let chapter = plan.chapters.iter().find(|chapter| from <= chapter.end)?;
    let mut cavern = chapter.first.after(from - chapter.start, u64::MAX).ok()?;
    let mut generation = from;
    if fate.sync.is_none() {
        let later = until_brightest(&cavern, fate.cycle.period.min(chapter.end - from));
        (cavern, generation) = (cavern.after(later, later).ok()?, from + later);
    }
    let cells = cavern.into_energies();
    let flashes = cells.iter().filter(|&&energy| energy == 0).count();
    let stage = Stage::Settled;
    Some(Shot { cells, generation, stage, flashes, is_poster: true, pause_ms: None })
}

/// An early frame in which some cells flash. If waves are shown, it is a wave after the first.
/// The result is `None` if the first frame is the best.
pub(super) fn lively(plan: &Plan) -> Option<Shot> {
    let cells = plan.cells();
    let affordable = QUICK_WORK / (cells as u64).saturating_mul(plan.every);
    let choices = if plan.pace == Pace::Generations { CHOICES } else { 10 * CHOICES };
    let choices = choices.min(affordable).min(plan.frames) as usize;
    // The first frames of a large grid are noise.
    let noise = if cells >= LARGE_GRID { choices * 3 / 4 } else { 0 };
    let cost = |(_, shot): &(usize, Shot)| match shot.stage {
        Stage::Skip { .. } => usize::MAX,
        _ if shot.flashes == cells => 3 * cells,
        Stage::Wave { number: 2, flashes } if plan.options.shows_rule() => flashes / 2,
        Stage::Wave { number: 2.., flashes } => cells - flashes,
        _ => cells + shot.flashes.abs_diff(cells * IDEAL_PERCENT / 100),
    };
    let shots = Timeline::new(plan).enumerate().take(choices).skip(noise);
    shots.min_by_key(cost).filter(|&(frame, _)| frame > 0).map(|(_, shot)| shot)
}

/// The offset of the generation with the most flashes among the next `within.min(CHOICES)`, or 0 if `within` is 0.
pub(super) fn until_brightest(cavern: &Cavern, within: u64) -> u64 {
    let mut simulation = Simulation::new(cavern);
    let flashes = (1..=within.min(CHOICES)).map(|later| (simulation.advance(), later));
    flashes.max().map_or(0, |(_, later)| later)
}

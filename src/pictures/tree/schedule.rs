//! When each move of a search is shown.
//!
//! Playback starts slowly, so that the first moves can be read, and speeds up. It pauses on the first dead
//! end and on the answer. Time is measured in ticks, each as long as the encoding's delay. A move that lasts
//! several ticks is one longer frame. Moves share a frame only where there are too few ticks.

use super::moves::{Move, Pause};
use super::options::TreeOptions;
use crate::encode::sites::{MAX_FRAME_PIXELS, MAX_PIXELS_IN_ALL};
use crate::page::{TimedStep, timing};

/// The duration of the first move, and the ratio of each later move's duration to that of the move before.
const OPENING_MS: f64 = 750.0;
const SPEED_UP: f64 = 0.86;
/// Playback stops speeding up at the pace at which all the shown moves would take this long.
const FULL_SPEED_MS: f64 = 16_000.0;
const DEAD_END_PAUSE_MS: f64 = 1500.0;
const ANSWER_PAUSE_MS: f64 = 2500.0;

/// The most steps in a live figure. Each adds to its size, so a longer search skips some moves.
const LIVE_FRAMES: usize = 400;

/// The frames that come before the finished tree. A frame's `step` is the last move that it shows. With
/// `--duration`, these frames fill the given time, apart from the final hold.
pub(super) fn schedule(moves: &[Move], options: &TreeOptions) -> Vec<TimedStep> {
    let TreeOptions { page, duration, .. } = options;
    let encoding = &page.encoding;
    let square_side = page.fixed_scale().map(|scale| (page.size().0 * scale) as u64);
    let frame_pixels = square_side.map_or(MAX_FRAME_PIXELS, |side| side * side);
    let most_frames = match page.scale {
        _ if encoding.format.is_live() => LIVE_FRAMES,
        Some(_) => usize::MAX,
        // Sites limit the total pixels of all frames. Reserve two frames for the poster and the last frame.
        None => (MAX_PIXELS_IN_ALL / frame_pixels) as usize - 2,
    };
    let tick = f64::from(encoding.delay_ms);
    let shown = thinned(moves, most_frames);
    let shares = shares(moves, &shown, tick);
    let natural_ms: f64 = shares.iter().map(|&(_, ms)| ms).sum();
    let running_ms = match duration {
        Some(duration) => timing::running_ms(*duration, encoding),
        None => natural_ms.max(tick),
    };
    if encoding.format.is_live() {
        // A reader can step through a live figure, so no move is skipped.
        let scaled = |ms: f64| (ms / natural_ms * running_ms).max(1.0) as u16;
        return Vec::from_iter(
            shares.iter().map(|&(step, ms)| TimedStep { step, delay_ms: scaled(ms) }),
        );
    }
    timing::divide_time(&shares, running_ms, encoding.delay_ms)
}

/// The indices of at most `most` moves: the first few, those with a pause, and an evenly spaced sample of the rest.
fn thinned(moves: &[Move], most: usize) -> Vec<usize> {
    const OPENING_MOVES: usize = 20;
    const PAUSES: usize = 2;
    if moves.len() <= most {
        return (0..moves.len()).collect();
    }
    let chosen = (most - OPENING_MOVES - PAUSES) as u64;
    let slot = |index: usize| index as u64 * chosen / moves.len() as u64;
    let is_kept = |&index: &usize| {
        index < OPENING_MOVES || moves[index].pause.is_some() || slot(index) != slot(index + 1)
    };
    (0..moves.len()).filter(is_kept).collect()
}

/// Each shown move, with its time in milliseconds before any scaling to `--duration`.
fn shares(moves: &[Move], shown: &[usize], tick: f64) -> Vec<(usize, f64)> {
    let mut quickest = (FULL_SPEED_MS / shown.len() as f64).min(OPENING_MS);
    if quickest > tick {
        // Whole ticks keep the pace even.
        quickest -= quickest % tick;
    }
    let mut shares = Vec::new();
    for (place, &index) in shown.iter().enumerate() {
        let ms = match moves[index].pause {
            Some(Pause::Answer) => ANSWER_PAUSE_MS,
            Some(Pause::FirstDeadEnd) => DEAD_END_PAUSE_MS,
            None => quickest.max(OPENING_MS * SPEED_UP.powf(place as f64)),
        };
        shares.push((index, ms));
    }
    shares
}

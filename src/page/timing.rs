//! Divides a running time among the steps of a moving figure. Every delay is a multiple of a *tick*, whose
//! length the picture chooses.

use std::time::Duration;

use crate::{Encoding, Refusal};

/// One frame of a moving figure: the step that it shows, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct TimedStep {
    pub step: usize,
    pub delay_ms: u16,
}

/// The part of `duration` that is left for the steps, after the poster frame and the last frame.
pub fn running_ms(duration: Duration, encoding: &Encoding) -> f64 {
    let last_ms = encoding.hold_ms.unwrap_or(encoding.delay_ms);
    (duration.as_secs_f64() * 1000.0).round() - f64::from(encoding.delay_ms) - f64::from(last_ms)
}

/// Refuses a duration that leaves the steps less than one tick.
pub fn check_duration(
    duration: Duration,
    encoding: &Encoding,
    tick_ms: u16,
) -> Result<(), Refusal> {
    let missing_ms = f64::from(tick_ms) - running_ms(duration, encoding);
    if missing_ms <= 0.0 {
        return Ok(());
    }
    let least = duration + Duration::from_millis(missing_ms as u64);
    let why =
        format!("the duration includes the last frame's hold, so it must be {least:?} or more");
    Err(Refusal::contradiction("duration", why))
}

/// Gives each step a whole number of ticks, in proportion to its weight, and `running_ms` in all. A step that
/// gets no tick is skipped, and one that is too long for a frame takes several.
pub fn divide_time(weights: &[(usize, f64)], running_ms: f64, tick_ms: u16) -> Vec<TimedStep> {
    let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
    let most_ticks = u64::from(u16::MAX / tick_ms);
    let mut frames = Vec::new();
    let (mut weight_so_far, mut ticks_so_far) = (0.0, 0);
    for &(step, weight) in weights {
        weight_so_far += weight;
        let due = (weight_so_far / total * running_ms / f64::from(tick_ms)).round() as u64;
        while ticks_so_far < due {
            let ticks = (due - ticks_so_far).min(most_ticks);
            frames.push(TimedStep { step, delay_ms: ticks as u16 * tick_ms });
            ticks_so_far += ticks;
        }
    }
    frames
}

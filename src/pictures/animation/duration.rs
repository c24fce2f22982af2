//! How long an animation plays, and its delays scaled to `--duration`.

use super::plan::Plan;
use super::timeline::{POSTER_MS, Timeline};
use crate::encode::DELAY_STEP_MS;
use crate::error::Refusal;
use crate::words::counted;

/// Browsers play any shorter delay in a GIF as 100 ms.
const SHORTEST_DELAY_MS: f64 = 20.0;

/// The total delay of all frames but the last, and the last one's delay, before `--duration` and `--hold`.
fn unscaled_ms(plan: &Plan, delay_ms: u16) -> (u64, u64) {
    let usual = u64::from(delay_ms);
    if !plan.is_story {
        let poster = plan.poster.as_ref().map_or(0, |_| u64::from(POSTER_MS).saturating_sub(usual));
        return ((plan.frames - 1) * usual + poster, usual);
    }
    let mut delays: Vec<_> =
        Timeline::new(plan).map(|shot| shot.pause_ms.map_or(usual, u64::from)).collect();
    let last = delays.pop().unwrap_or(usual);
    (delays.iter().sum(), last)
}

/// How long one play lasts, with `delay_ms` as the usual delay.
pub(super) fn duration_ms(plan: &Plan, delay_ms: u16) -> u64 {
    if let (Some(duration), Some(_)) = (plan.options.duration, plan.time_factor) {
        return duration.as_millis() as u64;
    }
    let (all_but_last, last) = unscaled_ms(plan, delay_ms);
    all_but_last + plan.options.page.encoding.hold_ms.map_or(last, u64::from)
}

/// Scales the plan's delays to `--duration`, if that was given. The last frame's `--hold` is not scaled.
pub(super) fn fit_duration(mut plan: Plan) -> Result<Plan, Refusal> {
    let Some(duration) = plan.options.duration.filter(|_| plan.frames > 1) else { return Ok(plan) };
    let (all_but_last, last) = unscaled_ms(&plan, plan.delay_ms);
    let hold_ms = plan.options.page.encoding.hold_ms;
    let scaled_ms = (all_but_last + if hold_ms.is_some() { 0 } else { last }) as f64;
    let factor = (duration.as_secs_f64() * 1000.0 - f64::from(hold_ms.unwrap_or(0))) / scaled_ms;
    let delay_ms = f64::from(plan.delay_ms) * factor;
    let frames = counted(plan.frames, "frame");
    if delay_ms < SHORTEST_DELAY_MS {
        let least_ms = scaled_ms * SHORTEST_DELAY_MS / f64::from(plan.delay_ms)
            + f64::from(hold_ms.unwrap_or(0));
        let seconds = (least_ms / 100.0).ceil() / 10.0;
        let why = format!("{frames} need a --duration of {seconds} seconds or more; or show fewer");
        return Err(Refusal::bad_value("duration", why));
    }
    if delay_ms > 60_000.0 {
        let why = format!("a --duration this long would show each of {frames} for over a minute");
        return Err(Refusal::bad_value("duration", why));
    }
    plan.time_factor = Some(factor);
    plan.options.page.encoding.delay_ms = delay_ms as u16 / DELAY_STEP_MS * DELAY_STEP_MS;
    Ok(plan)
}

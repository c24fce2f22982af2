//! Fits an animation to limits by trial: a story's length to those of sites, and a scale to a size.

use super::layout::Layout;
use super::plan::Planner;
use super::render::Renderer;
use super::{Options, Scale, story};
use crate::{Error, Format, limits};

/// Sizes vary from frame to frame, so a shorter story aims this far under the limit that was passed.
const STORY_AIM: f64 = 0.94;
/// A caption or waves need a pass over the simulation before the first frame. Past this many cells
/// times generations, that is slow enough to be worth a trial without them first.
const SLOW_WORK: u64 = 100_000_000;
/// Odd and even scales pack differently, so a larger scale can give a smaller file. This many past
/// one that fits are tried, if trials are cheap.
const SCALES_PAST: usize = 2;
/// Trials are cheap if they stop at this many bytes. Dearer ones end at a file that has most of its room.
const CHEAP_BYTES: u64 = 1_000_000;
const NEARLY_FULL: f64 = 0.95;

/// The longest story that keeps to the limits of sites, or else the shortest. It is measured as a GIF,
/// which is the largest, so that every format tells the same story.
pub(super) fn story_within_limits(
    planner: &Planner,
    options: &Options,
    layout: &Layout,
) -> Result<Renderer, Error> {
    let mut length = story::LONGEST;
    let mut plan = planner.plan(options, length)?;
    if !plan.is_story || plan.frames == 1 || options.preset.is_none() {
        return Ok(Renderer::new(plan, options));
    }
    let mut as_gif = options.clone();
    as_gif.encoding.format = Format::Gif;
    as_gif.encoding.optimize = false;
    loop {
        let trial = Renderer::new(plan, &as_gif);
        let excess = excess(&trial, layout)?;
        if excess <= 1.0 || length == story::SHORTEST {
            return Ok(Renderer::new(trial.plan, options));
        }
        let shown: u64 =
            trial.plan.chapters.iter().map(|chapter| chapter.end - chapter.start).sum();
        length = ((shown.min(length) as f64 * STORY_AIM / excess) as u64).max(story::SHORTEST);
        plan = planner.plan(options, length)?;
    }
}

/// How many times over the limits a story is. One whose scale was given answers only for its duration.
fn excess(trial: &Renderer, layout: &Layout) -> Result<f64, Error> {
    let duration = trial.duration_ms() as f64 / limits::MAX_MS as f64;
    if trial.options.scale != Scale::Page {
        return Ok(duration);
    }
    let pixels = (layout.width * layout.height) as f64 * trial.plan.frames as f64;
    let planned = duration.max(pixels / limits::MAX_PIXELS_IN_ALL as f64);
    if planned > 1.0 {
        return Ok(planned);
    }
    Ok(trial.measure(layout, limits::MAX_BYTES)? as f64 / limits::MAX_BYTES as f64)
}

/// Refuses a long request if even its bare generations, at one pixel a cell, pass `max_bytes`.
pub(super) fn refuse_hopeless(
    planner: &Planner,
    options: &Options,
    max_bytes: u64,
) -> Result<(), Error> {
    if planner.work() < SLOW_WORK
        || !(options.caption || options.waves)
        || options.length == super::Length::Story
    {
        return Ok(());
    }
    let bare = Options { caption: false, waves: false, numbers: false, ..options.clone() };
    let trial = Renderer::new(planner.plan(&bare, story::LONGEST)?, &bare);
    if trial.measure(&trial.arranger().within_limits(1)?, max_bytes)? > max_bytes {
        return Err(Error::NoScaleFits { max_bytes });
    }
    Ok(())
}

/// A layout no larger than `largest` whose file fits in `max_bytes`.
pub(super) fn layout_within_bytes(
    renderer: &Renderer,
    largest: &Layout,
    max_bytes: u64,
) -> Result<Layout, Error> {
    let arranger = renderer.arranger();
    let size =
        |scale| Ok::<_, Error>(renderer.measure(&arranger.within_limits(scale)?, max_bytes)?);
    let scale = fitting_scale(arranger.smallest_scale(), largest.grid.scale, max_bytes, size)?;
    arranger.within_limits(scale.ok_or(Error::NoScaleFits { max_bytes })?)
}

/// A trial's scale and size, as logarithms.
#[derive(Clone, Copy)]
struct Trial {
    scale: f64,
    bytes: f64,
}

/// A scale from `least` to `most` at which `size` is at most `max_bytes`: the largest, where size
/// rises with the scale and trials are cheap.
///
/// Each trial is up to a whole render, so they are kept few. Size follows a power of the scale closely,
/// so the next trial is read off a line through the logarithms of the last two.
fn fitting_scale<E>(
    least: usize,
    most: usize,
    max_bytes: u64,
    mut size: impl FnMut(usize) -> Result<u64, E>,
) -> Result<Option<usize>, E> {
    let is_cheap = max_bytes <= CHEAP_BYTES;
    let mut fits = least - 1;
    let mut too_large = most + 1;
    let mut failed = Vec::new();
    let mut scale = most;
    let mut before: Option<Trial> = None;
    while fits + 1 < too_large {
        let bytes = size(scale)?;
        if bytes > max_bytes {
            too_large = scale;
            failed.push(scale);
        } else if !is_cheap && bytes as f64 >= NEARLY_FULL * max_bytes as f64 {
            return Ok(Some(scale));
        } else {
            fits = scale;
        }
        let now = Trial { scale: (scale as f64).ln(), bytes: (bytes as f64).ln() };
        let power = match before.replace(now) {
            Some(before) => {
                ((now.bytes - before.bytes) / (now.scale - before.scale)).clamp(0.25, 2.0)
            }
            None => 1.25,
        };
        let guess = (now.scale + ((max_bytes as f64).ln() - now.bytes) / power).exp() as usize;
        scale = guess.min(too_large - 1).max(fits + 1);
    }

    let mut next = fits + 2;
    while is_cheap && next <= most.min(fits + SCALES_PAST) {
        if !failed.contains(&next) && size(next)? <= max_bytes {
            fits = next;
        }
        next += 1;
    }
    Ok((fits >= least).then_some(fits))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CURVES: [fn(usize) -> u64; 3] = [
        |scale| 5000 + 300 * (scale * scale) as u64,
        |scale| (9000.0 * (scale as f64).powf(1.1)) as u64,
        |scale| 1000 * scale as u64 + 1500 * (scale % 2) as u64,
    ];

    /// The scale that is found, and the number of trials.
    fn search(curve: fn(usize) -> u64, max_bytes: u64) -> (Option<usize>, u32) {
        let mut trials = 0;
        let found = fitting_scale(1, 400, max_bytes, |scale| {
            trials += 1;
            Ok::<_, ()>(curve(scale))
        });
        (found.unwrap(), trials)
    }

    #[test]
    fn cheap_trials_find_the_largest_scale_even_when_odd_scales_cost_more() {
        for curve in CURVES {
            for max_bytes in [10, 9000, 57_000, 123_456] {
                let (found, trials) = search(curve, max_bytes);
                assert_eq!(found, (1..=400).rfind(|&scale| curve(scale) <= max_bytes));
                assert!(trials <= 9, "{trials} trials for {max_bytes} bytes");
            }
        }
    }

    #[test]
    fn dear_trials_are_few_and_nearly_fill_the_room() {
        for curve in CURVES {
            for max_bytes in [1_500_000, 3_000_000, u64::MAX] {
                let (found, trials) = search(curve, max_bytes);
                let bytes = curve(found.unwrap());
                assert!(bytes <= max_bytes && (found == Some(400) || bytes > max_bytes / 10 * 9));
                assert!(trials <= 4, "{trials} trials for {max_bytes} bytes");
            }
        }
    }
}

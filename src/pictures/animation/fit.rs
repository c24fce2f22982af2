//! Fits an animation to limits by trial: a story's length to those of sites, and a scale to a size.

use super::layout::Layout;
use super::plan::Planner;
use super::render::Renderer;
use super::{Options, Scale, story};
use crate::encode::sites;
use crate::render::max_bytes::fitting_scale;
use crate::{Error, Format};

/// Sizes vary from frame to frame, so a shorter story aims this far under the limit that was passed.
const STORY_AIM: f64 = 0.94;
/// A caption or waves need a pass over the simulation before the first frame. Past this many cells
/// times generations, that is slow enough to be worth a trial without them first.
const SLOW_WORK: u64 = 100_000_000;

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
    let duration = trial.duration_ms() as f64 / sites::MAX_MS as f64;
    if trial.options.scale != Scale::Page {
        return Ok(duration);
    }
    let pixels = (layout.width * layout.height) as f64 * trial.plan.frames as f64;
    let planned = duration.max(pixels / sites::MAX_PIXELS_IN_ALL as f64);
    if planned > 1.0 {
        return Ok(planned);
    }
    Ok(trial.measure(layout, sites::MAX_BYTES)? as f64 / sites::MAX_BYTES as f64)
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

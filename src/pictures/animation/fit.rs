//! Uses trial encodings to shorten a story until upload sites accept it, and to fit the scale to `--max-bytes`.

use std::sync::Arc;

use octoviz_sim::cavern::Cavern;

use super::duration::{duration_ms, fit_duration};
use super::layout::Arranger;
use super::options::{AnimationOptions, CellSize, Length};
use super::plan::QUICK_WORK;
use super::planner::Planner;
use super::renderer::Renderer;
use super::story;
use super::tones::Tones;
use crate::encode::sites;
use crate::render::max_bytes::{self, fitting_scale, measure};
use crate::{Encoding, Format, Refusal};

/// Frames vary in size, so a story that exceeds a limit is shortened to aim at this fraction of the limit.
const STORY_AIM: f64 = 0.94;
/// The fraction of `--duration` that a story's ordinary frames may take. The rest is for its pauses.
const RUNNING_SHARE: f64 = 0.65;

/// A renderer, and the whole file if a trial has already produced it.
type Fitted = (Renderer, Option<Vec<u8>>);

pub(super) fn renderer(cavern: &Cavern, options: &AnimationOptions) -> Result<Fitted, Refusal> {
    let tones = Tones::new(options.page.look(options.page.theme), &options.page);
    let Some(max_bytes) = options.page.max_bytes else {
        return within_site_limits(cavern, options, &tones);
    };
    // Counting the waves of a long run is slow, so first refuse if even a plain, tiny picture is too large.
    if let Length::Generations(length) = options.length
        && options.waves
        && length.saturating_mul(cavern.energies().len() as u64) >= QUICK_WORK
    {
        let bare =
            AnimationOptions { caption: false, waves: false, numbers: false, ..options.clone() };
        let plan = Arc::new(Planner::new(cavern, &bare)?.plan(story::LONGEST)?);
        let smallest = Renderer::new(&plan, Arranger { plan: &plan, tones: &tones }.at_scale(1)?);
        if size(&smallest, max_bytes)? > max_bytes {
            return Err(too_large(options, max_bytes));
        }
    }

    let (largest, _) = within_site_limits(cavern, options, &tones)?;
    let (plan, most) = (&Arc::clone(&largest.plan), largest.layout.grid.scale);
    let arranger = Arranger { plan, tones: &tones };
    let at_scale = |scale| Ok::<_, Refusal>(Renderer::new(plan, arranger.at_scale(scale)?));
    let scale = fitting_scale(arranger.smallest_scale(), most, max_bytes, |scale| {
        if scale == most { size(&largest, max_bytes) } else { size(&at_scale(scale)?, max_bytes) }
    })?;
    let scale = scale.ok_or_else(|| too_large(options, max_bytes))?;
    Ok((if scale == most { largest } else { at_scale(scale)? }, None))
}

/// The refusal for an animation that is over `max_bytes` even at its smallest.
pub(super) fn too_large(options: &AnimationOptions, max_bytes: u64) -> Refusal {
    let shorter: &[&str] =
        if options.waves { &["fewer --generations"] } else { &["fewer --generations", "--every"] };
    max_bytes::too_large(max_bytes, &options.page.encoding, shorter)
}

fn size(renderer: &Renderer, max_bytes: u64) -> Result<u64, Refusal> {
    let encoding = &renderer.plan.options.page.encoding;
    Ok(measure(max_bytes, |out, watch| renderer.write(encoding, out, watch))?)
}

/// Shortens a story until it keeps to the limits of upload sites, or cannot get shorter. It is measured as a
/// GIF, which is the largest format, so that every format shows the same generations.
fn within_site_limits(
    cavern: &Cavern,
    options: &AnimationOptions,
    tones: &Tones,
) -> Result<Fitted, Refusal> {
    let planner = Planner::new(cavern, options)?;
    let mut length = story::LONGEST;
    loop {
        let plan = planner.plan(length)?;
        let shown: u64 = plan.chapters.iter().map(|chapter| chapter.end - chapter.start).sum();
        let may_shorten = plan.is_story && length > 1;
        // How far the story is over its limit, as a ratio. The first limit to check is `--duration`.
        let mut excess = options.duration.map_or(0.0, |duration| {
            plan.frames as f64 * f64::from(plan.delay_ms)
                / (RUNNING_SHARE * 1000.0 * duration.as_secs_f64())
        });
        if excess <= 1.0 || !may_shorten {
            let plan = Arc::new(fit_duration(plan)?);
            let renderer = Renderer::new(&plan, Arranger { plan: &plan, tones }.requested()?);
            if !may_shorten || !options.has_preset {
                return Ok((renderer, None));
            }
            let as_gif = Encoding { format: Format::Gif, optimize: false, ..renderer.encoding() };
            let mut gif = Vec::new();
            excess = excess_for_sites(&renderer, &as_gif, &mut gif)?;
            if excess <= 1.0 {
                let is_the_file = !gif.is_empty() && as_gif == renderer.encoding();
                return Ok((renderer, is_the_file.then_some(gif)));
            }
        }
        length = ((shown.min(length) as f64 * STORY_AIM / excess) as u64).max(1);
    }
}

/// The ratio of a story's duration or size to the upload sites' limit. A result over 1 means a limit is exceeded.
/// An explicit scale waives the size limits, and `--duration` the time limit. Any trial file is written to `gif`.
fn excess_for_sites(
    trial: &Renderer,
    as_gif: &Encoding,
    gif: &mut Vec<u8>,
) -> Result<f64, Refusal> {
    let Renderer { plan, layout, .. } = trial;
    let duration = match plan.options.duration {
        None => duration_ms(plan, as_gif.delay_ms) as f64 / sites::MAX_MS as f64,
        Some(_) => 0.0,
    };
    if plan.options.cell_size != CellSize::Fill {
        return Ok(duration);
    }
    let pixels = (layout.width * layout.height) as f64 * plan.frames as f64;
    let planned = duration.max(pixels / sites::MAX_PIXELS_IN_ALL as f64);
    if planned > 1.0 {
        return Ok(planned);
    }
    let bytes = measure(sites::MAX_BYTES, |_, watch| trial.write(as_gif, gif, watch))?;
    Ok(bytes as f64 / sites::MAX_BYTES as f64)
}

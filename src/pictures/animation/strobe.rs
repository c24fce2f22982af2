//! Notices flashing that is unsafe to watch.
//!
//! By WCAG 2.3.1, a picture is unsafe if more than a small area strobes within the same second.
//! [`FlashCounter`] says what strobing is. Watching every pixel would take longer than encoding it, so
//! a sample is watched first. Only if that leaves the verdict in doubt is the whole of each frame.

use super::brush::Place;
use super::flashes::{FlashCounter, SECOND_MS, TOO_MANY_SWINGS};
use super::layout::Layout;
use super::painter::Painter;
use super::render::Renderer;
use super::timeline::{Shot, Timeline};
use crate::Warning;

/// WCAG's safe area: a quarter of 341 by 256 pixels.
const SAFE_PIXELS: usize = 341 * 256 / 4;
/// The safe area then has 170 samples, which measure it to within about a tenth.
const PIXELS_PER_SAMPLE: usize = 128;
/// Only a frame of over 128 million pixels has its samples further apart.
const MOST_SAMPLES: usize = 1_000_000;
/// A sample is believed if it is this many times over or under the safe area.
const DOUBT: usize = 2;
/// It is also believed if whole frames have more spots than this, which would take too much memory.
const MOST_SPOTS: usize = 1_500_000;
/// A spot's swings depend on what went before. After this long, they no longer do.
const SETTLING_MS: u64 = 2 * SECOND_MS;
/// The fractional part of the golden ratio in 64 bits, whose multiples scatter evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The delay that is advised where a quick check shows it to be safe.
const USUAL_ADVICE_MS: u16 = 100;
const QUICK_WORK: u64 = 300_000;
const FEW_CELLS: usize = 400;

/// A check was given up, since it would simulate more cells than it was allowed.
pub(super) struct TooMuchWork;

/// The warnings about flashing. At most `work` cells are simulated in each pass.
pub(super) fn warnings(
    renderer: &Renderer,
    layout: &Layout,
    work: u64,
) -> Result<Vec<Warning>, TooMuchWork> {
    let delay_ms = renderer.options.encoding.delay_ms;
    let hold_ms = renderer.options.encoding.hold_ms;
    if layout.width * layout.height <= SAFE_PIXELS
        || renderer.plan.frames == 1
        || is_too_slow_to_strobe(delay_ms, hold_ms)
    {
        return Ok(Vec::new());
    }
    let painter = &Painter::new(renderer, layout);
    let check = Check { renderer, layout, painter, delay_ms, work };
    if !check.is_unsafe()? {
        return Ok(Vec::new());
    }

    let slower = Check { delay_ms: USUAL_ADVICE_MS, work: QUICK_WORK, ..check };
    let samples = (layout.width * layout.height / PIXELS_PER_SAMPLE) as u64;
    let is_quick = renderer.plan.cells() <= FEW_CELLS
        && (layout.by_cells || samples * renderer.plan.frames <= QUICK_WORK);
    let delay_ms =
        if delay_ms < USUAL_ADVICE_MS && is_quick && matches!(slower.is_unsafe(), Ok(false)) {
            USUAL_ADVICE_MS
        } else {
            let mut delays = (USUAL_ADVICE_MS..).step_by(10);
            delays
                .find(|&delay_ms| is_too_slow_to_strobe(delay_ms, hold_ms))
                .expect("a second is slow enough")
        };
    Ok(vec![Warning::RapidFlashing, Warning::SafeDelay { delay_ms }])
}

/// Whether no second holds enough frames for too many swings. In a loop of two, every other is held.
fn is_too_slow_to_strobe(delay_ms: u16, hold_ms: Option<u16>) -> bool {
    let pair_ms = u64::from(delay_ms) + u64::from(hold_ms.unwrap_or(delay_ms).min(delay_ms));
    pair_ms * u64::from(TOO_MANY_SWINGS / 2) >= SECOND_MS
}

#[derive(Clone, Copy)]
struct Check<'a> {
    renderer: &'a Renderer,
    layout: &'a Layout,
    painter: &'a Painter<'a>,
    delay_ms: u16,
    work: u64,
}

impl Check<'_> {
    fn is_unsafe(self) -> Result<bool, TooMuchWork> {
        let Self { layout, painter, .. } = self;
        let pixels_per_spot = if layout.by_cells { layout.grid.scale.pow(2) } else { 1 };
        let spacing = PIXELS_PER_SAMPLE.max(layout.width * layout.height / MOST_SAMPLES);
        if pixels_per_spot < spacing {
            let places = sample(painter, layout, spacing);
            let watch = |shot: Shot| painter.sample(&shot.cells, &places);
            let area = self.most_strobing(DOUBT * SAFE_PIXELS / spacing, watch)? * spacing;
            let is_in_doubt = (SAFE_PIXELS / DOUBT..=SAFE_PIXELS * DOUBT).contains(&area);
            if !is_in_doubt || layout.width * layout.height / pixels_per_spot > MOST_SPOTS {
                return Ok(area > SAFE_PIXELS);
            }
        }
        let safe_spots = SAFE_PIXELS / pixels_per_spot;
        Ok(self.most_strobing(safe_spots, |shot| painter.paint(shot).cells)? > safe_spots)
    }

    /// The most spots that strobe at once, or the first count over `enough`. `watch` gives their indices.
    fn most_strobing(
        self,
        enough: usize,
        watch: impl Fn(Shot) -> Vec<u8>,
    ) -> Result<usize, TooMuchWork> {
        let Renderer { plan, options, .. } = self.renderer;
        let mut counter = FlashCounter::new(&self.painter.palette.colours);
        let mut frames_allowed = self.work / (plan.cells() as u64).saturating_mul(plan.every);
        let mut most = 0;
        let mut time_ms = 0;
        let mut end_ms = u64::MAX;
        for _ in 0..options.encoding.plays.map_or(u16::MAX, |plays| plays.get()) {
            let mut timeline = Timeline::new(plan);
            while let Some(shot) = timeline.next() {
                frames_allowed = frames_allowed.checked_sub(1).ok_or(TooMuchWork)?;
                let hold_ms = options.encoding.hold_ms.filter(|_| timeline.is_over());
                let shown_ms = hold_ms.or(shot.pause_ms).unwrap_or(self.delay_ms);
                most = most.max(counter.see(&watch(shot), time_ms));
                time_ms += u64::from(shown_ms);
                if most > enough || time_ms > end_ms {
                    return Ok(most);
                }
                timeline.drop_repeats(SETTLING_MS / u64::from(self.delay_ms));
            }
            // Later plays bring nothing new but the seam.
            end_ms = end_ms.min(time_ms + SETTLING_MS);
        }
        Ok(most)
    }
}

/// One pixel of each run of `spacing`, at an irregular place, so as not to follow the cells.
fn sample(painter: &Painter, layout: &Layout, spacing: usize) -> Vec<Place> {
    let (width, height) = layout.grid.painted_size();
    let mut places = Vec::new();
    for run in 0..width * height / spacing {
        let scrambled = (run as u64).pow(2).wrapping_mul(GOLDEN_RATIO) >> 32;
        let pixel = run * spacing + scrambled as usize % spacing;
        places.push(painter.locate(pixel % width, pixel / width));
    }
    places.sort_unstable();
    places
}

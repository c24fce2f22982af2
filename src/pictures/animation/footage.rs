//! Shows the cavern's frames to the seizure check, painting no more of them than it asks for.

use super::layout::Layout;
use super::painter::Painter;
use super::plan::Plan;
use super::render::Renderer;
use super::timeline::Timeline;
use crate::color::Rgb;
use crate::render::seizure::{self, Footage, Pixel, SETTLING_MS, WatchedFrame};
use crate::report::Flashing;

/// As [`seizure::check`].
pub(super) fn check(renderer: &Renderer, layout: &Layout, work: u64) -> Option<Flashing> {
    let Renderer { plan, options, .. } = renderer;
    if plan.frames == 1 || !seizure::is_possible((layout.width, layout.height), &options.encoding) {
        return Some(Flashing::Safe);
    }
    let footage = CavernFootage { plan, layout, painter: Painter::new(renderer, layout) };
    seizure::check(&footage, &options.encoding, None, work)
}

struct CavernFootage<'a> {
    plan: &'a Plan,
    layout: &'a Layout,
    painter: Painter<'a>,
}

impl Footage for CavernFootage<'_> {
    fn size(&self) -> (usize, usize) {
        self.layout.grid.painted_size()
    }

    fn pixels_per_index(&self) -> usize {
        if self.layout.by_cells { self.layout.grid.scale.pow(2) } else { 1 }
    }

    fn palette(&self) -> &[Rgb] {
        &self.painter.palette.colours
    }

    fn work_per_frame(&self) -> u64 {
        (self.plan.cells() as u64).saturating_mul(self.plan.every)
    }

    fn play(&self, sample: Option<&[Pixel]>) -> impl Iterator<Item = WatchedFrame> {
        let places = sample.map(|pixels| {
            let mut places: Vec<_> =
                pixels.iter().map(|&(x, y)| self.painter.locate(x, y)).collect();
            places.sort_unstable();
            places
        });
        let mut timeline = Timeline::new(self.plan);
        std::iter::from_fn(move || {
            timeline.drop_repeats(SETTLING_MS / u64::from(self.plan.delay_ms));
            let shot = timeline.next()?;
            let delay_ms = shot.pause_ms;
            let indices = match &places {
                Some(places) => self.painter.sample(&shot.cells, places),
                None => self.painter.paint(shot).cells,
            };
            Some(WatchedFrame { indices, delay_ms, is_last: timeline.is_over() })
        })
    }
}

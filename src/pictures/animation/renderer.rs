//! Joins a plan and its layout to an encoder, to callers who want images, and to the seizure check.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::layout::{CellGrid, Layout};
use super::painter::FramePainter;
use super::plan::{Plan, Shot};
use super::timeline::{Checkpoints, Timeline};
use super::words;
use crate::Encoding;
use crate::color::Rgb;
use crate::encode::{Canvas, Header, Watch, write_frames};
use crate::render::seizure::{self, Footage, SETTLING_MS, Spot, Verdict, WatchedFrame};

/// The ink of the status line's changing characters, in square points.
const STATUS_INK: f32 = 500.0;

pub(super) struct Renderer {
    pub plan: Arc<Plan>,
    pub layout: Arc<Layout>,
    pub alt: String,
    /// These three are computed on first use.
    pub verdict: OnceLock<Verdict>,
    painter: OnceLock<FramePainter>,
    checkpoints: OnceLock<Mutex<Checkpoints>>,
}

impl Renderer {
    pub fn new(plan: &Arc<Plan>, layout: Layout) -> Self {
        Self {
            plan: Arc::clone(plan),
            layout: Arc::new(layout),
            alt: plan.options.page.titled(&words::alt(plan)),
            verdict: OnceLock::new(),
            painter: OnceLock::new(),
            checkpoints: OnceLock::new(),
        }
    }

    /// The result of the seizure check, at the plan's own timing.
    pub fn verdict(&self) -> Verdict {
        *self.verdict.get_or_init(|| {
            let encoding = &self.plan.options.page.encoding;
            let pixels = self.layout.width * self.layout.height;
            if self.plan.frames == 1 || !seizure::could_strobe(pixels, encoding) {
                return Verdict::Safe;
            }
            seizure::check(self, encoding)
        })
    }

    /// The plan's encoding, slowed down if the seizure check requires it. Pauses are long enough already.
    pub fn encoding(&self) -> Encoding {
        let usual = &self.plan.options.page.encoding;
        let delay_ms = self.verdict().slower_delay_ms(usual).unwrap_or(usual.delay_ms);
        Encoding { delay_ms, ..usual.clone() }
    }

    fn painter(&self) -> &FramePainter {
        self.painter.get_or_init(|| FramePainter::new(&self.plan, &self.layout))
    }

    /// As [`Checkpoints::seek`].
    pub fn seek(&self, frame: u64) -> Option<Timeline> {
        let checkpoints = self.checkpoints.get_or_init(|| Mutex::new(Checkpoints::new(&self.plan)));
        checkpoints.lock().unwrap_or_else(PoisonError::into_inner).seek(frame)
    }

    pub fn images(&self) -> impl Iterator<Item = image::Frame> {
        CavernImages { renderer: self, timeline: Some(Timeline::new(&self.plan)), number: 0 }
    }

    /// Writes a file and returns its size, unless `watch` cancels it.
    pub fn write(
        &self,
        encoding: &Encoding,
        out: &mut dyn Write,
        watch: Watch,
    ) -> io::Result<ControlFlow<(), u64>> {
        let paint = |shot, memory| self.painter().paint(shot, memory);
        self.with_header(encoding, |header| {
            write_frames(header, &mut Timeline::new(&self.plan), paint, out, watch)
        })
    }

    fn with_header<T>(&self, encoding: &Encoding, work: impl FnOnce(&Header) -> T) -> T {
        let Layout { width, height, grid, by_cells, .. } = *self.layout;
        let (colours, alphas) =
            self.painter().palette.for_file(encoding.format.abilities().transparency);
        work(&Header {
            scale: if by_cells { grid.scale } else { 1 },
            plain_squares: by_cells,
            alpha: &alphas,
            ..Header::new(
                (width as u32, height as u32),
                self.plan.frames,
                &colours,
                &self.alt,
                encoding,
            )
        })
    }
}

/// The frames as images. Those that are skipped are never painted.
struct CavernImages<'a> {
    renderer: &'a Renderer,
    timeline: Option<Timeline>,
    number: u64,
}

impl Iterator for CavernImages<'_> {
    type Item = image::Frame;

    fn next(&mut self) -> Option<image::Frame> {
        let Self { renderer, number, .. } = *self;
        let frame = renderer.painter().paint(self.timeline.as_mut()?.next()?, Vec::new());
        self.number += 1;
        renderer.with_header(&renderer.encoding(), |header| {
            let delay = image::Delay::from_numer_denom_ms(
                header.delay_ms(number, frame.delay_ms).into(),
                1,
            );
            let image = Canvas::new(header).show(header, &frame).into_buffer();
            Some(image::Frame::from_parts(image, 0, 0, delay))
        })
    }

    fn nth(&mut self, skipped: usize) -> Option<image::Frame> {
        if skipped > 0 {
            self.number = self.number.saturating_add(skipped as u64);
            self.timeline = self.renderer.seek(self.number);
        }
        self.next()
    }
}

/// Only the cavern is watched, and only its sampled pixels are painted.
impl Footage for Renderer {
    fn size(&self) -> (usize, usize) {
        let CellGrid { columns, rows, width, height, .. } = self.layout.grid;
        if self.layout.by_cells { (columns, rows) } else { (width, height) }
    }

    fn pixels_per_spot(&self) -> usize {
        if self.layout.by_cells { self.layout.grid.scale.pow(2) } else { 1 }
    }

    fn unwatched_pixels(&self) -> usize {
        let ink = if self.plan.options.caption { STATUS_INK } else { 0.0 };
        (ink * self.layout.density * self.layout.density) as usize
    }

    fn work_per_frame(&self) -> u64 {
        (self.plan.cells() as u64).saturating_mul(self.plan.every)
    }

    fn palette(&self) -> &[Rgb] {
        &self.painter().palette.colours
    }

    fn play(&self, spots: &[Spot]) -> impl Iterator<Item = WatchedFrame> {
        let sampler = self.painter().sampler(spots);
        let settling_frames = SETTLING_MS / u64::from(self.plan.options.page.encoding.delay_ms);
        let mut timeline = Timeline::new(&self.plan);
        std::iter::from_fn(move || {
            timeline.drop_repeats(settling_frames);
            let Shot { cells, pause_ms, .. } = timeline.next()?;
            let indices = sampler(cells);
            Some(WatchedFrame { indices, delay_ms: pause_ms, is_last: timeline.is_over() })
        })
    }
}

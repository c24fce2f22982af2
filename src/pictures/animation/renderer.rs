//! Produces the frames of a plan in a layout: for an encoder, as images, and for the seizure check.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::layout::Layout;
use super::painter::FramePainter;
use super::plan::{Plan, Shot};
use super::timeline::{Checkpoints, Timeline};
use super::words;
use crate::Encoding;
use crate::encode::{Canvas, Header, Watch, write_frames};
use crate::render::seekable;
use crate::render::seizure::{self, Footage, SETTLING_MS, Verdict, WatchedFrame};

/// Painting this many pixels is about as much work as simulating one cell.
const PIXELS_PER_WORK: usize = 2;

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
        *self.verdict.get_or_init(|| self.check_flashing())
    }

    fn check_flashing(&self) -> Verdict {
        let Self { plan, layout, .. } = self;
        let (encoding, pixels) = (&plan.options.page.encoding, layout.width * layout.height);
        if plan.frames == 1 || !seizure::could_strobe(pixels, encoding) {
            return Verdict::default();
        }
        let spots = if layout.by_cells { plan.cells() } else { pixels };
        let simulated = (plan.cells() as u64).saturating_mul(plan.every);
        let footage = Footage {
            spots,
            pixels_per_spot: pixels / spots,
            work_per_frame: simulated.saturating_add((spots / PIXELS_PER_WORK) as u64),
            palette: &self.painter().palette.colours,
        };
        seizure::check(&footage, encoding, |sample| {
            let (mut timeline, mut buffer) = (Timeline::new(&**plan), Vec::new());
            std::iter::from_fn(move || {
                timeline.drop_repeats(SETTLING_MS / u64::from(encoding.delay_ms));
                let frame = self.painter().paint(timeline.next()?, std::mem::take(&mut buffer));
                buffer = frame.cells;
                Some(WatchedFrame::new(&buffer, &sample, frame.delay_ms, timeline.is_over()))
            })
        })
    }

    /// The plan's encoding, slowed down if the seizure check requires it. Pauses keep their length.
    pub fn encoding(&self) -> Encoding {
        let usual = &self.plan.options.page.encoding;
        let delay_ms = self.verdict().slower_delay_ms(usual).unwrap_or(usual.delay_ms);
        Encoding { delay_ms, ..usual.clone() }
    }

    fn painter(&self) -> &FramePainter {
        self.painter.get_or_init(|| FramePainter::new(&self.plan, &self.layout))
    }

    /// What a frame shows, if there is such a frame.
    pub fn shot(&self, frame: u64) -> Option<Shot> {
        let checkpoints = self.checkpoints.get_or_init(|| Mutex::new(Checkpoints::new(&self.plan)));
        checkpoints.lock().unwrap_or_else(PoisonError::into_inner).shot(frame)
    }

    pub fn images(&self) -> impl Iterator<Item = image::Frame> {
        seekable(self.plan.frames, |number| {
            let shot = self.shot(number).expect("the number is in range");
            let frame = self.painter().paint(shot, Vec::new());
            self.with_header(&self.encoding(), |header| {
                Canvas::new(header).show(header, number, &frame)
            })
        })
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
            write_frames(header, &mut Timeline::new(&*self.plan), paint, out, watch)
        })
    }

    fn with_header<T>(&self, encoding: &Encoding, work: impl FnOnce(&Header) -> T) -> T {
        let Layout { width, height, grid, by_cells, .. } = *self.layout;
        let (colours, alphas) =
            self.painter().palette.for_file(encoding.format.abilities().transparency);
        let size = (width as u32, height as u32);
        let usual = Header::new(size, self.plan.frames, &colours, &self.alt, encoding);
        let scale = if by_cells { grid.scale } else { 1 };
        work(&Header { scale, plain_squares: by_cells, alpha: &alphas, ..usual })
    }
}

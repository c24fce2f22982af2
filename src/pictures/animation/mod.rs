//! The octopus cavern as an animation: cavern, plan, timeline, indexed frames.
//!
//! ```
//! use octoviz::animation::{Animation, Length, Options};
//! use octoviz::sim::cavern::Cavern;
//!
//! let mut options = Options::default();
//! options.length = Length::Generations(100);
//!
//! let mut gif = Vec::new();
//! let report = Animation::new(&Cavern::default(), &options)?.write(&mut gif)?;
//! assert_eq!((report.width, report.frames), (80, 101));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Which generations are shown.
mod options;
mod outlook;
mod plan;
mod story;
mod timeline;

// How they are painted.
mod bars;
mod body;
mod brush;
mod caption;
mod cell;
mod glow;
mod layout;
mod painter;
mod palette;
mod surface;
mod tones;

// The file, and what is said of it.
mod alt;
mod fit;
mod flashes;
mod render;
mod strobe;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::OnceLock;

use octoviz_sim::cavern::Cavern;

pub use crate::look::{Colors, Theme};
use layout::{Arranger, Grid, Layout};
pub use options::{Length, Options, Scale, Style};
use plan::Planner;
use render::Renderer;
use timeline::Timeline;
use tones::Tones;

use crate::picture::{Source, Summary, Watch, write_whole};
use crate::words::one_line;
use crate::{Error, Hotspot, Picture, Report, Warning, limits, text};

/// The cells that the strobe check may simulate before the file is written. If it needs more, it waits
/// until afterwards, so as not to hold up a render that may yet be refused or cancelled.
const EARLY_STROBE_WORK: u64 = 100_000_000;

/// An animation that has been planned and checked, and is ready to write.
#[derive(Debug)]
pub struct Animation {
    renderer: Renderer,
    layout: Layout,
    summary: Summary,
    /// Found when first asked for, since the strobe check runs the simulation.
    early: OnceLock<EarlyWarnings>,
}

/// The warnings that are known before the file is written.
#[derive(Debug)]
struct EarlyWarnings {
    warnings: Vec<Warning>,
    has_strobe_verdict: bool,
}

impl Animation {
    /// Checks the options and plans the frames.
    ///
    /// This takes time when it must search for the cycle, or fit a story or a scale by trial.
    pub fn new(cavern: &Cavern, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let mut options = options.clone();
        options.title = options.title.as_deref().and_then(one_line);
        if options.encoding.format.outside_program().is_some() {
            // A video keeps its scale: whoever encodes it lowers its quality instead.
            options.max_bytes = None;
        }
        let options = &options;

        let (columns, rows) = if options.upright {
            (cavern.columns(), cavern.rows())
        } else {
            (cavern.rows(), cavern.columns())
        };
        let look = &Tones::new(options).look;
        let mut layout = Arranger { columns, rows, options, look }.requested()?;

        let mut planner = Planner::new(cavern, options)?;
        if let Some(max_bytes) = options.max_bytes {
            fit::refuse_hopeless(&planner, options, max_bytes)?;
        }
        planner.look_ahead(cavern);
        let renderer = fit::story_within_limits(&planner, options, &layout)?;
        if let Some(max_bytes) = options.max_bytes {
            layout = fit::layout_within_bytes(&renderer, &layout, max_bytes)?;
        }
        let summary = summarise(&renderer, &layout);
        Ok(Self { renderer, layout, summary, early: OnceLock::new() })
    }

    /// The pixels a side of each cell.
    pub fn scale(&self) -> u32 {
        self.layout.grid.scale as u32
    }

    /// Writes the file. Memory does not grow with the number of frames.
    pub fn write(&self, out: impl Write) -> io::Result<Report> {
        self.write_with_progress(out, |_, _| {})
    }

    /// As [`write`](Self::write), telling `progress` the frames written and the frames in all.
    pub fn write_with_progress(
        &self,
        mut out: impl Write,
        mut progress: impl FnMut(u64, u64),
    ) -> io::Result<Report> {
        write_whole(self, &mut out, &mut progress)
    }

    fn early(&self) -> &EarlyWarnings {
        self.early.get_or_init(|| {
            let verdict = strobe::warnings(&self.renderer, &self.layout, EARLY_STROBE_WORK);
            let has_strobe_verdict = verdict.is_ok();
            let mut warnings = verdict.unwrap_or_default();
            warnings.extend_from_slice(&self.summary.warnings);
            EarlyWarnings { warnings, has_strobe_verdict }
        })
    }
}

fn summarise(renderer: &Renderer, layout: &Layout) -> Summary {
    let Renderer { plan, options, tones, alt, .. } = renderer;
    let (width, height) = (layout.width as u32, layout.height as u32);
    let mut glyphs = tones.look.sans_bold(1.0).glyphs(&layout.title.lines.concat());
    if options.caption && options.brand.font.is_some() {
        glyphs.extend(tones.look.sans(1.0).glyphs(&caption::sample(plan)));
    }
    let mut warnings = text::warnings(&glyphs);
    if renderer.is_held_to_site_limits() {
        warnings.extend(limits::passed((width, height), plan.frames, renderer.duration_ms()));
    }
    Summary {
        format: options.encoding.format,
        width,
        height,
        frames: plan.frames,
        scale: 1.0,
        alt: alt.clone(),
        caption: String::new(),
        warnings,
        fitted_scale: options.max_bytes.map(|_| layout.grid.scale as f32),
    }
}

impl Source for Animation {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn warnings(&self) -> &[Warning] {
        &self.early().warnings
    }

    fn report(&self, bytes: u64) -> Report {
        let mut warnings = self.warnings().to_vec();
        if !self.early().has_strobe_verdict {
            warnings.extend(
                strobe::warnings(&self.renderer, &self.layout, u64::MAX).unwrap_or_default(),
            );
        }
        if self.renderer.is_held_to_site_limits() {
            warnings.extend(limits::passed_by_bytes(bytes));
        }
        Report { warnings, ..self.summary.report(bytes) }
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_> {
        Box::new(self.renderer.frames(&self.layout))
    }

    fn frame_label(&self, frame: u64) -> Option<String> {
        let plan = &self.renderer.plan;
        let shot = Timeline::new(plan).nth(frame.try_into().ok()?)?;
        Some(alt::frame_label(plan, &shot))
    }

    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        self.renderer.write(&self.layout, out, watch)
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        let Grid { columns, rows, scale, left, top, .. } = self.layout.grid;
        let mut hotspots = Vec::new();
        for y in 0..rows {
            for x in 0..columns {
                let (line, column) = if self.renderer.options.upright { (y, x) } else { (x, y) };
                hotspots.push(Hotspot {
                    first_frame: 0,
                    x: (left + x * scale) as f32,
                    y: (top + y * scale) as f32,
                    width: scale as f32,
                    height: scale as f32,
                    name: format!("{line},{column}"),
                    details: vec![format!("Line {}, column {}", line + 1, column + 1)],
                });
            }
        }
        hotspots
    }
}

impl From<Animation> for Picture {
    fn from(animation: Animation) -> Self {
        Self::new(animation)
    }
}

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
mod footage;
mod render;

use std::io::{self, Write};
use std::ops::ControlFlow;

use octoviz_sim::cavern::Cavern;

pub use crate::look::{Colors, Theme};
use layout::{Arranger, Grid, Layout};
pub use options::{Length, Options, Scale, Style};
use plan::Planner;
use render::Renderer;
use timeline::Timeline;
use tones::Tones;

use crate::encode::Watch;
use crate::picture::{Source, Summary, write_whole};
use crate::report::Flashing;
use crate::words::one_line;
use crate::{Error, Hotspot, Picture, Report, text};

/// An animation that has been planned and checked, and is ready to write.
#[derive(Debug)]
pub struct Animation {
    renderer: Renderer,
    layout: Layout,
    summary: Summary,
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
        Ok(Self { renderer, layout, summary })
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
}

fn summarise(renderer: &Renderer, layout: &Layout) -> Summary {
    let Renderer { plan, options, tones, alt, .. } = renderer;
    let (width, height) = (layout.width as u32, layout.height as u32);
    let mut glyphs = tones.look.sans_bold(1.0).glyphs(&layout.title.lines.concat());
    if options.caption && options.brand.font.is_some() {
        glyphs.extend(tones.look.sans(1.0).glyphs(&caption::sample(plan)));
    }
    let summary = Summary {
        alt: alt.clone(),
        warnings: text::warnings(&glyphs),
        fitted_scale: options.max_bytes.map(|_| layout.grid.scale as f32),
        ..Summary::new(options.encoding.format, (width, height), plan.frames)
    };
    if !renderer.is_held_to_site_limits() {
        return summary;
    }
    summary.held_to_site_limits(options.encoding.delay_ms, renderer.duration_ms())
}

impl Source for Animation {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn check_flashing(&self, work: u64) -> Option<Flashing> {
        footage::check(&self.renderer, &self.layout, work)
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

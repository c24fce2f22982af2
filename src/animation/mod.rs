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

mod alt;
mod caption;
mod fit;
mod flicker;
mod options;
mod plan;
mod render;
mod style;
mod timeline;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::OnceLock;

use octoviz_sim::cavern::Cavern;

pub use crate::look::{Colors, Theme};
pub use options::{Length, Options, Scale, Style};
use plan::Plan;
use render::Renderer;

use crate::picture::{Source, Summary, Watch, write_whole};
use crate::{Error, Hotspot, Picture, Report, Warning};

/// An animation that has been planned and checked, and is ready to write.
#[derive(Debug)]
pub struct Animation {
    renderer: Renderer,
    scale: u32,
    summary: Summary,
    /// Found when first asked for, since the strobe check runs the simulation.
    warnings: OnceLock<Vec<Warning>>,
}

impl Animation {
    /// Checks the options and plans the frames.
    ///
    /// This takes time when it must search for the cycle, or try scales against `max_bytes`.
    pub fn new(cavern: &Cavern, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let sides = [cavern.rows(), cavern.columns()];
        let cells = if options.upright { (sides[1], sides[0]) } else { sides.into() };
        let mut scale = match options.scale {
            Scale::Cell(scale) => scale.get(),
            Scale::Within(pixels) => (pixels / sides[0].max(sides[1]) as u32).max(1),
        };
        if options.max_bytes.is_some() || matches!(options.scale, Scale::Within(_)) {
            scale = (1..=scale.min(u16::MAX.into()))
                .rfind(|&scale| render::size(cells, scale, options).is_ok())
                .unwrap_or(1);
        }
        render::size(cells, scale, options)?;

        let renderer = Renderer::new(Plan::new(cavern, options)?, options);
        // A video keeps its scale: whoever encodes it lowers its quality instead.
        let is_video = options.encoding.format.outside_program().is_some();
        if let Some(max_bytes) = options.max_bytes.filter(|_| !is_video) {
            let fitting =
                fit::largest_scale(scale, max_bytes, |scale| renderer.estimate(scale, max_bytes))?;
            scale = fitting.ok_or(Error::NoScaleFits { max_bytes })?;
        }
        let summary = renderer.summary(scale)?;
        Ok(Self { renderer, scale, summary, warnings: OnceLock::new() })
    }

    /// The pixels a side of each cell.
    pub fn scale(&self) -> u32 {
        self.scale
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

impl Source for Animation {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn warnings(&self) -> &[Warning] {
        self.warnings.get_or_init(|| {
            Vec::from_iter(self.renderer.strobes(self.scale).then_some(Warning::RapidFlashing))
        })
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_> {
        Box::new(self.renderer.frames(self.scale, &self.summary))
    }

    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        self.renderer.write(self.scale, &self.summary, out, watch)
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        self.renderer.hotspots(self.scale, self.summary.width)
    }
}

impl From<Animation> for Picture {
    fn from(animation: Animation) -> Self {
        Self::new(animation)
    }
}

//! The octopus cavern as an animation. A cavern becomes a plan, then a timeline of *shots* (a shot is what
//! one frame shows), and then frames of palette indices.
//!
//! The text uses the page layout that all pictures share, and the cells are copied from cached tiles. A frame
//! of plain squares is not painted at all: the encoder is given the cell values and a scale.

// What is shown, and when.
mod cell;
mod duration;
mod options;
mod plan;
mod planner;
mod poster;
mod story;
#[cfg(test)]
mod tests;
mod timeline;
mod words;

// Its look and layout.
mod body;
mod cavern_page;
mod flash_chart;
mod glow;
mod layout;
mod rule;
mod tones;

// Its pixels and its file.
mod fit;
mod flat;
mod live;
mod painter;
mod renderer;
mod surface;
mod tiles;

use std::io::{self, Write};
use std::ops::ControlFlow;

use octoviz_sim::cavern::Cavern;

use cavern_page::CavernPage;
use layout::CellGrid;
pub use options::{AnimationOptions, CellSize, Length, Style};
use renderer::Renderer;

use crate::encode::Watch;
use crate::error::Refusal;
use crate::picture::Source;
use crate::report::Report;
use crate::{Hotspot, Progress};

/// An animation that has been planned and checked, and is ready to write.
pub struct CavernAnimation {
    renderer: Renderer,
    report: Report,
    /// The whole file, if planning has already built it: a live figure's HTML, or a GIF that was encoded to
    /// measure its size. The file is a few megabytes at most.
    file: Option<Vec<u8>>,
}

impl CavernAnimation {
    /// Plans the animation. This is slow if it must search for the cycle, or try several lengths or scales.
    pub fn new(cavern: &Cavern, options: &AnimationOptions) -> Result<Self, Refusal> {
        options.check()?;
        if options.page.is_live() {
            let (renderer, html) = live::plan(cavern, options)?;
            return Ok(Self { report: describe(&renderer)?, renderer, file: Some(html.into()) });
        }
        let mut options = options.clone();
        if options.page.encoding.format.is_video() {
            // A video meets `--max-bytes` by lowering its quality, so its scale is not reduced.
            options.page.max_bytes = None;
        }
        let (renderer, file) = fit::renderer(cavern, &options)?;
        Ok(Self { report: describe(&renderer)?, renderer, file })
    }

    /// The delay that would pass the seizure check, if the requested timing does not.
    pub fn safe_delay_ms(&self) -> Option<u16> {
        self.renderer.verdict().safe_delay_ms
    }
}

fn describe(renderer: &Renderer) -> Result<Report, Refusal> {
    let Renderer { plan, layout, alt, .. } = renderer;
    let page = &plan.options.page;
    let size = (layout.width as u32, layout.height as u32);
    let mut report = Report {
        alt: alt.clone(),
        caption: words::caption(plan),
        fitted_scale: page.max_bytes.map(|_| layout.grid.scale as f32),
        ..Report::new(page.encoding.format, size, layout.density, plan.frames)
    };
    if let Some(CavernPage { drawn, .. }) = &layout.page {
        drawn.check()?;
        report.warnings.clone_from(&drawn.warnings);
    }
    renderer.verdict().add_to(&mut report, &page.encoding);
    if plan.frames > 1 && (plan.options.has_preset || page.encoding.format.is_video()) {
        let delay_ms = renderer.encoding().delay_ms;
        return Ok(report.held_to_site_limits(delay_ms, duration::duration_ms(plan, delay_ms)));
    }
    Ok(report)
}

impl Source for CavernAnimation {
    fn report(&self) -> &Report {
        &self.report
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_> {
        Box::new(self.renderer.images())
    }

    fn has_poster(&self) -> bool {
        self.renderer.plan.poster.is_some()
    }

    fn frame_label(&self, frame: u64) -> Option<String> {
        let shot = self.renderer.shot(frame)?;
        Some(words::frame_label(&self.renderer.plan, &shot))
    }

    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        let Some(file) = &self.file else {
            return self.renderer.write(&self.renderer.encoding(), out, watch);
        };
        let (frames, bytes) = (self.report.frames, file.len() as u64);
        if watch(Progress { frames, frame_count: frames, bytes }).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        out.write_all(file)?;
        out.flush()?;
        Ok(ControlFlow::Continue(bytes))
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        let Renderer { plan, layout, .. } = &self.renderer;
        let CellGrid { columns, rows, .. } = layout.grid;
        let all = layout.grid.without_margin();
        let size = (all.width() / columns as f32, all.height() / rows as f32);
        let mut hotspots = Vec::new();
        for cell in 0..columns * rows {
            let (x, y) = (cell % columns, cell / columns);
            let (line, column) = if plan.options.upright { (y, x) } else { (x, y) };
            let corner = (all.left() + x as f32 * size.0, all.top() + y as f32 * size.1);
            let details = vec![format!("Line {}, column {}", line + 1, column + 1)];
            hotspots.push(Hotspot::new(corner, size, &format!("{line},{column}"), details));
        }
        hotspots
    }
}

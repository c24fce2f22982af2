//! The octopus cavern as an animation: cavern, plan, timeline, indexed frames.
//!
//! Its words are on the page that all pictures share. Its cells are copied from tiles, or not painted
//! at all where a frame is only plain squares.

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

// How it looks, and where it lies.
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
use tiny_skia::Rect;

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
    /// The whole file, if it is a live figure or fitting a story has made it. It is a few megabytes at most.
    file: Option<Vec<u8>>,
}

impl CavernAnimation {
    /// This takes time when it must search for the cycle, or fit a story or a scale by trial.
    pub fn new(cavern: &Cavern, options: &AnimationOptions) -> Result<Self, Refusal> {
        options.check()?;
        if options.page.is_live() {
            let (renderer, html) = live::plan(cavern, options)?;
            return Ok(Self { report: describe(&renderer)?, renderer, file: Some(html.into()) });
        }
        let mut options = options.clone();
        if options.page.encoding.format.is_video() {
            // A video keeps its scale: whoever encodes it lowers its quality instead.
            options.page.max_bytes = None;
        }
        let (renderer, file) = fit::renderer(cavern, &options)?;
        Ok(Self { report: describe(&renderer)?, renderer, file })
    }

    /// The delay that would pass the seizure check, if the requested timing does not.
    pub fn safe_delay_ms(&self) -> Option<u16> {
        self.renderer.verdict().safe_delay_ms()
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
        let shot = self.renderer.seek(frame)?.next()?;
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
        let grid @ CellGrid { columns, rows, .. } = self.renderer.layout.grid;
        let margin = usize::from(grid.has_margin);
        let width = grid.width as f32 / (columns + margin) as f32;
        let height = grid.height as f32 / (rows + margin) as f32;
        let [left, top] = [grid.left, grid.top].map(|edge| (edge + grid.margin_before()) as f32);
        let mut hotspots = Vec::new();
        for y in 0..rows {
            for x in 0..columns {
                let (line, column) =
                    if self.renderer.plan.options.upright { (y, x) } else { (x, y) };
                let bounds = Rect::from_xywh(
                    left + x as f32 * width,
                    top + y as f32 * height,
                    width,
                    height,
                );
                let details = vec![format!("Line {}, column {}", line + 1, column + 1)];
                hotspots.extend(
                    bounds.map(|bounds| Hotspot::new(bounds, format!("{line},{column}"), details)),
                );
            }
        }
        hotspots
    }
}

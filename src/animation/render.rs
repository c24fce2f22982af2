//! Joins a plan, a style and a caption to an encoder, at a given scale.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::alt::alt_text;
use super::caption::{self, Caption};
use super::flicker::{Flicker, SAFE_PIXELS};
use super::plan::Plan;
use super::style::Brush;
use super::timeline::{Shot, Timeline};
use super::{Options, Style};
use crate::color::Rgb;
use crate::encode::{Canvas, Frame, FrameSource, Header, write_frames};
use crate::look::Shades;
use crate::picture::{Summary, Watch};
use crate::{Error, Format, Hotspot};

/// Sprites grow with the square of the scale, so it has a limit of its own where they are used.
const MAX_SPRITE: u32 = 2048;
/// Enough frames of a cycle to judge its flashing: two seconds at the shortest delay.
const FLICKER_FRAMES: u64 = 200;

/// Whether frames are plain squares, which are encoded from their cells.
fn by_cells(options: &Options) -> bool {
    options.style == Style::Square && !options.caption
}

/// The size in pixels of a cavern of `cells` across and down, if it is within the limits.
pub(super) fn size(
    cells: (usize, usize),
    scale: u32,
    options: &Options,
) -> Result<(u32, u32), Error> {
    let [mut width, mut height] = [cells.0, cells.1].map(|cells| cells as u64 * u64::from(scale));
    if options.caption {
        let strip = caption::size(width as usize, caption::has_chart(options));
        (width, height) = (strip.0 as u64, height + strip.1 as u64);
    }
    let size = options.encoding.check_size(width, height, by_cells(options))?;
    if !by_cells(options) && scale > MAX_SPRITE {
        return Err(Error::BadValue(format!(
            "with a style or a caption, the scale is limited to {MAX_SPRITE}"
        )));
    }
    Ok(size)
}

/// All that does not depend on the scale.
#[derive(Debug)]
pub(super) struct Renderer {
    plan: Plan,
    options: Options,
    chart: Option<Vec<usize>>,
}

impl Renderer {
    pub fn new(plan: Plan, options: &Options) -> Self {
        let mut options = options.clone();
        if options.encoding.format == Format::Png && plan.frames > 1 {
            options.encoding.format = Format::Apng;
        }
        Self { chart: caption::has_chart(&options).then(|| caption::chart(&plan)), plan, options }
    }

    pub fn summary(&self, scale: u32) -> Result<Summary, Error> {
        let Self { plan, options, .. } = self;
        let (width, height) = size((plan.first.columns(), plan.first.rows()), scale, options)?;
        Ok(Summary {
            format: options.encoding.format,
            width,
            height,
            frames: plan.frames,
            alt: alt_text(plan, options),
            warnings: Vec::new(),
            fitted_scale: options
                .max_bytes
                .filter(|_| options.encoding.format.outside_program().is_none())
                .map(|_| scale as f32),
        })
    }

    /// Whether the animation flashes too fast to be safe.
    pub fn strobes(&self, scale: u32) -> bool {
        let Self { plan, options, .. } = self;
        let cells = plan.first.energies().len();
        let pixels = cells as u64 * u64::from(scale).pow(2);
        if pixels <= SAFE_PIXELS {
            return false;
        }
        let mut flicker = Flicker::default();
        let mut shots = self.shots();
        let mut on_cycle = 0;
        while let Some(shot) = shots.next() {
            flicker.see(shot.flashes, cells);
            on_cycle += u64::from(shots.timeline.period().is_some());
            if shots.timeline.period().is_some_and(|period| on_cycle > period + FLICKER_FRAMES) {
                break;
            }
        }
        flicker.ends_unsafe(plan.frames, pixels, &options.encoding)
    }

    /// Each cell's rectangle, named by its place in the input.
    pub fn hotspots(&self, scale: u32, width: u32) -> Vec<Hotspot> {
        let (columns, rows) = (self.plan.first.columns(), self.plan.first.rows());
        let left = (width - columns as u32 * scale) / 2;
        let side = scale as f32;
        let mut hotspots = Vec::new();
        for y in 0..rows {
            for x in 0..columns {
                let (line, column) = if self.options.upright { (y, x) } else { (x, y) };
                hotspots.push(Hotspot {
                    x: left as f32 + x as f32 * side,
                    y: y as f32 * side,
                    width: side,
                    height: side,
                    name: format!("{line},{column}"),
                    details: vec![format!("Line {}, column {}", line + 1, column + 1)],
                });
            }
        }
        hotspots
    }

    fn shots(&self) -> Shots<'_> {
        Shots {
            timeline: Timeline::new(&self.plan),
            left: self.plan.frames,
            repeats: !self.options.caption,
        }
    }

    /// The palette at a `scale`, and the function that paints a shot in it.
    fn painter(&self, scale: u32, width: u32) -> (Vec<Rgb>, impl Fn(Shot) -> Frame + Sync) {
        let Self { plan, options, .. } = self;
        let columns = plan.first.columns();
        let (scale, by_cells) = (scale as usize, by_cells(options));

        let shades = Shades::new(options.theme, options.colors.as_ref());
        let brush = Brush::new(options.style, &shades, if by_cells { 1 } else { scale });
        let mut palette = brush.palette.clone();
        let caption = options.caption.then(|| {
            Caption::new(plan, self.chart.as_deref(), columns * scale, &shades, &mut palette)
        });
        let paint = move |shot: Shot| match &caption {
            _ if by_cells => Frame::new(columns, scale, shot.cavern.into_energies()),
            Some(caption) => Frame::new(
                width as usize,
                1,
                caption.frame(&shot, brush.paint(&shot.cavern), columns * scale),
            ),
            None => Frame::new(width as usize, 1, brush.paint(&shot.cavern)),
        };
        (palette, paint)
    }

    fn header<'a>(&'a self, scale: u32, summary: &'a Summary, palette: &'a [Rgb]) -> Header<'a> {
        let size = (summary.width, summary.height);
        Header {
            scale: if by_cells(&self.options) { scale as usize } else { 1 },
            ..Header::new(size, summary.frames, palette, &summary.alt, &self.options.encoding)
        }
    }

    pub fn frames(&self, scale: u32, summary: &Summary) -> impl Iterator<Item = image::Frame> {
        let (palette, paint) = self.painter(scale, summary.width);
        let mut canvas = Canvas::new(&self.header(scale, summary, &palette));
        self.shots()
            .map(move |shot| canvas.show(&self.header(scale, summary, &palette), &paint(shot)))
    }

    /// Writes the file and returns its size, unless `watch` cancels it.
    pub fn write(
        &self,
        scale: u32,
        summary: &Summary,
        out: &mut dyn Write,
        watch: Watch,
    ) -> io::Result<ControlFlow<(), u64>> {
        let (palette, paint) = self.painter(scale, summary.width);
        write_frames(&self.header(scale, summary, &palette), &mut self.shots(), paint, out, watch)
    }

    /// The size of the file: exact up to `max_bytes`, and projected from the first frames beyond it.
    pub fn estimate(&self, scale: u32, max_bytes: u64) -> Result<u64, Error> {
        let mut projected = 0;
        let written = self.write(scale, &self.summary(scale)?, &mut io::sink(), &mut |now| {
            projected = now.bytes.max(now.bytes / now.frames * now.frame_count);
            if now.bytes > max_bytes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(written.continue_value().unwrap_or(projected))
    }
}

/// The timeline as the encoder takes it: cut to length.
struct Shots<'a> {
    timeline: Timeline<'a>,
    left: u64,
    /// Whether frames repeat when the cavern does. A caption never repeats.
    repeats: bool,
}

impl Iterator for Shots<'_> {
    type Item = Shot;

    fn next(&mut self) -> Option<Shot> {
        self.left = self.left.checked_sub(1)?;
        self.timeline.next()
    }
}

impl FrameSource for Shots<'_> {
    fn period(&self) -> Option<u64> {
        self.timeline.period().filter(|_| self.repeats)
    }
}

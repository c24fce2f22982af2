//! Joins a plan, a style and a caption to an encoder, at a given scale.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::alt::alt_text;
use super::caption::{self, Caption};
use super::flicker::Flicker;
use super::plan::Plan;
use super::style::Brush;
use super::theme::Shades;
use super::timeline::{Shot, Timeline};
use super::{Options, Style};
use crate::encode::{Frame, FrameSource, Header, write_frames};
use crate::picture::Watch;
use crate::{Error, Format, Report, Warning};

/// Sprites grow with the square of the scale, so it has a limit of its own where they are used.
const MAX_SPRITE: u32 = 2048;
/// Enough frames of a cycle to judge its flashing: two seconds at the shortest delay.
const FLICKER_FRAMES: usize = 200;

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

    /// Writes the file at a `scale` that [`size`] allows. `watch` is as for [`write_frames`].
    pub fn write(
        &self,
        scale: u32,
        out: &mut dyn Write,
        watch: Watch,
    ) -> io::Result<Option<Report>> {
        let Self { plan, options, .. } = self;
        let (columns, rows) = (plan.first.columns(), plan.first.rows());
        let (width, height) = size((columns, rows), scale, options).map_err(io::Error::other)?;
        let (scale, by_cells) = (scale as usize, by_cells(options));

        let shades = Shades::new(options.theme, options.colors.as_ref());
        let brush = Brush::new(options.style, &shades, if by_cells { 1 } else { scale });
        let mut palette = brush.palette.clone();
        let caption = options.caption.then(|| {
            Caption::new(plan, self.chart.as_deref(), columns * scale, &shades, &mut palette)
        });
        let paint = |shot: Shot| match &caption {
            _ if by_cells => Frame::new(columns, scale, shot.cavern.into_energies()),
            Some(caption) => Frame::new(
                width as usize,
                1,
                caption.frame(&shot, brush.paint(&shot.cavern), columns * scale),
            ),
            None => Frame::new(width as usize, 1, brush.paint(&shot.cavern)),
        };

        let (alt, encoding, frames) = (alt_text(plan, options), &options.encoding, plan.frames);
        let header = Header {
            width,
            height,
            scale: if by_cells { scale } else { 1 },
            frames,
            palette: &palette,
            unchanged: None,
            alt: &alt,
            encoding,
        };
        let mut source = Shots {
            timeline: Timeline::new(plan),
            left: frames,
            repeats: !options.caption,
            flicker: Flicker::default(),
        };
        let ControlFlow::Continue(bytes) = write_frames(&header, &mut source, paint, out, watch)?
        else {
            return Ok(None);
        };

        source.by_ref().take(FLICKER_FRAMES).for_each(drop);
        let unsafe_to_watch =
            source.flicker.ends_unsafe(frames, (columns * rows * scale * scale) as u64, encoding);
        let warnings = Vec::from_iter(unsafe_to_watch.then_some(Warning::RapidFlashing));
        Ok(Some(Report { format: encoding.format, width, height, frames, bytes, alt, warnings }))
    }

    /// The size of the file: exact up to `max_bytes`, and projected from the first frames beyond it.
    pub fn estimate(&self, scale: u32, max_bytes: u64) -> io::Result<u64> {
        let mut projected = 0;
        let written = self.write(scale, &mut io::sink(), &mut |now| {
            projected = now.bytes.max(now.bytes / now.frames * now.frame_count);
            if now.bytes > max_bytes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(written.map_or(projected, |report| report.bytes))
    }
}

/// The timeline as the encoder takes it: cut to length, and watched for flicker on the way.
struct Shots<'a> {
    timeline: Timeline<'a>,
    left: u64,
    /// Whether frames repeat when the cavern does. A caption never repeats.
    repeats: bool,
    flicker: Flicker,
}

impl Iterator for Shots<'_> {
    type Item = Shot;

    fn next(&mut self) -> Option<Shot> {
        self.left = self.left.checked_sub(1)?;
        self.timeline
            .next()
            .inspect(|shot| self.flicker.see(shot.flashes, shot.cavern.energies().len()))
    }
}

impl FrameSource for Shots<'_> {
    fn period(&self) -> Option<u64> {
        self.timeline.period().filter(|_| self.repeats)
    }
}

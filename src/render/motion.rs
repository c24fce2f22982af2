//! A moving figure as indexed frames, which become a file or images.

use std::io::{self, Write};
use std::ops::ControlFlow;

use image::Delay;

use super::Figure;
use super::changes::Changes;
use super::palette::Palette;
use crate::color::Rgb;
use crate::encode::{Canvas, Frame, FrameSource, Header, write_frames};
use crate::page::Motion;
use crate::picture::{Summary, Watch};
use crate::{Encoding, Format};

/// The time of one play.
pub(super) fn duration_ms(motion: &dyn Motion, encoding: &Encoding) -> u64 {
    let delay = |frame| motion.delay_ms(frame).unwrap_or(encoding.delay_ms);
    let last = motion.frames() - 1;
    let running: u64 = (0..last).map(|frame| u64::from(delay(frame))).sum();
    running + u64::from(encoding.hold_ms.unwrap_or(delay(last)))
}

pub(super) fn write(
    figure: &Figure,
    motion: &dyn Motion,
    out: &mut dyn Write,
    watch: Watch,
) -> io::Result<ControlFlow<(), u64>> {
    let mut frames = Frames::new(figure, motion);
    let palette = frames.changes.palette.colours.clone();
    // Where an APNG does not play, it shows the finished figure.
    let poster = (figure.encoding.format == Format::Apng)
        .then(|| Frames::new(figure, motion).changes.frame(motion.groups(motion.frames() - 1)));
    let unchanged = frames.changes.palette.unchanged();
    let mut header = Header { poster: poster.as_ref(), ..header(figure, &palette, unchanged) };
    if figure.encoding.optimize {
        // From whole frames, the encoder finds the changes that compress best.
        frames.are_whole = true;
        header.palette = &palette[..unchanged.into()];
        header.unchanged = None;
    }
    write_frames(&header, &mut frames, |frame, _| frame, out, watch)
}

pub(super) fn images<'a>(
    figure: &'a Figure,
    motion: &'a dyn Motion,
) -> impl Iterator<Item = image::Frame> {
    let frames = Frames::new(figure, motion);
    let palette = frames.changes.palette.colours.clone();
    let canvas = Canvas::new(&header(figure, &palette, frames.changes.palette.unchanged()));
    Images { figure, frames, palette, canvas }
}

/// Each frame whole. Those that are skipped are never painted, so a caller can seek.
struct Images<'a> {
    figure: &'a Figure,
    frames: Frames<'a>,
    palette: Vec<Rgb>,
    canvas: Canvas,
}

impl Iterator for Images<'_> {
    type Item = image::Frame;

    fn next(&mut self) -> Option<image::Frame> {
        let number = self.frames.next;
        let frame = self.frames.next()?;
        let header = header(self.figure, &self.palette, self.frames.changes.palette.unchanged());
        let delay = Delay::from_numer_denom_ms(header.delay_ms(number, frame.delay_ms).into(), 1);
        Some(image::Frame::from_parts(self.canvas.show(&header, &frame).into_buffer(), 0, 0, delay))
    }

    fn nth(&mut self, skipped: usize) -> Option<image::Frame> {
        self.frames.next = self.frames.next.saturating_add(skipped as u64);
        self.next()
    }
}

fn header<'a>(figure: &'a Figure, palette: &'a [Rgb], unchanged: u8) -> Header<'a> {
    let Summary { width, height, frames, ref alt, .. } = figure.summary;
    Header {
        unchanged: Some(unchanged),
        ..Header::new((width, height), frames, palette, alt, &figure.encoding)
    }
}

/// Each frame of a motion, holding only what changed unless they are to be whole.
struct Frames<'a> {
    motion: &'a dyn Motion,
    changes: Changes<'a>,
    are_whole: bool,
    next: u64,
}

impl<'a> Frames<'a> {
    fn new(figure: &'a Figure, motion: &'a dyn Motion) -> Self {
        let Figure { drawn, inks, scale, summary, .. } = figure;
        let changes =
            Changes::new(&drawn.scene, *scale, (summary.width, summary.height), Palette::new(inks));
        Self { motion, changes, are_whole: false, next: 0 }
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.next >= self.motion.frames() {
            return None;
        }
        let mut frame = self.changes.frame(self.motion.groups(self.next));
        if self.are_whole {
            frame = self.changes.whole_frame();
        }
        frame.delay_ms = self.motion.delay_ms(self.next);
        self.next += 1;
        Some(frame)
    }
}

impl FrameSource for Frames<'_> {}

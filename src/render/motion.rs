//! A moving figure as indexed frames, which become a file or images.

use std::io::{self, Write};
use std::ops::ControlFlow;

use image::Delay;

use super::changes::Changes;
use super::palette::Palette;
use super::seizure::{Footage, Spot, WatchedFrame};
use crate::color::Rgb;
use crate::encode::{Canvas, Frame, FrameSource, Header, Watch, write_frames};
use crate::look::Inks;
use crate::page::Motion;
use crate::scene::Scene;
use crate::{Encoding, Report};

/// A motion over its backdrop, at the size that it is written in.
///
/// Sites show a file's first frame as its thumbnail. So the finished figure comes first, for the usual
/// delay, and then all the frames of the motion.
pub(super) struct Film<'a> {
    pub motion: &'a dyn Motion,
    pub backdrop: &'a Scene,
    pub inks: &'a Inks,
    pub report: &'a Report,
    pub encoding: &'a Encoding,
    /// The motion's own delays are raised to this.
    pub shortest_ms: u16,
    pub palette: Palette,
}

/// The number of frames in the file.
pub(super) fn frame_count(motion: &dyn Motion) -> u64 {
    motion.frames() + 1
}

/// The frame of the motion that a frame of the file shows.
pub(super) fn shown_in(motion: &dyn Motion, frame: u64) -> u64 {
    frame.checked_sub(1).unwrap_or(motion.frames() - 1)
}

impl<'a> Film<'a> {
    pub fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        let (mut frames, mut header) = (self.frames(), self.header());
        if self.encoding.optimize {
            // Given whole frames, the encoder finds the changes that compress best.
            frames.are_whole = true;
            header.palette = &self.palette.colours[..self.palette.unchanged().into()];
            header.unchanged = None;
        }
        write_frames(&header, &mut frames, |frame, _| frame, out, watch)
    }

    /// The time of one play.
    pub fn duration_ms(&self) -> u64 {
        let header = self.header();
        let delay_ms =
            |frame| header.delay_ms(frame, own_delay_ms(self.motion, frame, self.shortest_ms));
        (0..self.report.frames).map(|frame| u64::from(delay_ms(frame))).sum()
    }

    pub fn into_images(self) -> impl Iterator<Item = image::Frame> {
        Images { canvas: Canvas::new(&self.header()), frames: self.frames(), film: self }
    }

    fn frames(&self) -> Frames<'a> {
        let Self { motion, backdrop, shortest_ms, .. } = *self;
        let Report { width, height, scale, .. } = *self.report;
        let changes = Changes::new(backdrop, scale, (width, height), Palette::new(self.inks));
        Frames { motion, shortest_ms, changes, are_whole: false, next: 0 }
    }

    fn header(&self) -> Header<'_> {
        let Report { width, height, frames, ref alt, .. } = *self.report;
        Header {
            unchanged: Some(self.palette.unchanged()),
            ..Header::new((width, height), frames, &self.palette.colours, alt, self.encoding)
        }
    }
}

/// How long a frame of the file shows, if not for the usual delay.
fn own_delay_ms(motion: &dyn Motion, frame: u64, shortest_ms: u16) -> Option<u16> {
    Some(motion.delay_ms(frame.checked_sub(1)?)?.max(shortest_ms))
}

impl Footage for Film<'_> {
    fn size(&self) -> (usize, usize) {
        (self.report.width as usize, self.report.height as usize)
    }

    fn palette(&self) -> &[Rgb] {
        &self.palette.colours
    }

    fn play(&self, spots: &[Spot]) -> impl Iterator<Item = WatchedFrame> {
        let mut frames = self.frames();
        std::iter::from_fn(move || {
            let delay_ms = frames.next()?.delay_ms;
            let indices = spots.iter().map(|&spot| frames.changes.index_at(spot)).collect();
            Some(WatchedFrame { indices, delay_ms, is_last: frames.next == self.report.frames })
        })
    }
}

/// Each frame as a whole image. Frames that are skipped are never painted, so a caller can seek.
struct Images<'a> {
    film: Film<'a>,
    frames: Frames<'a>,
    canvas: Canvas,
}

impl Iterator for Images<'_> {
    type Item = image::Frame;

    fn next(&mut self) -> Option<image::Frame> {
        let number = self.frames.next;
        let frame = self.frames.next()?;
        let header = self.film.header();
        let delay = Delay::from_numer_denom_ms(header.delay_ms(number, frame.delay_ms).into(), 1);
        Some(image::Frame::from_parts(self.canvas.show(&header, &frame).into_buffer(), 0, 0, delay))
    }

    fn nth(&mut self, skipped: usize) -> Option<image::Frame> {
        self.frames.next = self.frames.next.saturating_add(skipped as u64);
        self.next()
    }
}

/// The frames of the file. Unless `are_whole` is set, each holds only the pixels that changed.
struct Frames<'a> {
    motion: &'a dyn Motion,
    shortest_ms: u16,
    changes: Changes<'a>,
    are_whole: bool,
    next: u64,
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.next >= frame_count(self.motion) {
            return None;
        }
        let mut frame = self.changes.frame(self.motion, shown_in(self.motion, self.next));
        if self.are_whole {
            frame = self.changes.whole_frame();
        }
        frame.delay_ms = own_delay_ms(self.motion, self.next, self.shortest_ms);
        self.next += 1;
        Some(frame)
    }
}

impl FrameSource for Frames<'_> {}

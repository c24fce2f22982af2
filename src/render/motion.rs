//! A moving figure as indexed frames, which become a file or images.

use std::io::{self, Write};
use std::ops::ControlFlow;

use image::Delay;

use super::changes::Changes;
use super::palette::Palette;
use super::seizure::{self, Footage, Pixel, Viewing, WatchedFrame};
use crate::Encoding;
use crate::Report;
use crate::color::Rgb;
use crate::encode::{Canvas, Frame, FrameSource, Header, Watch, write_frames};
use crate::look::Inks;
use crate::page::Motion;
use crate::report::Flashing;
use crate::scene::Scene;

/// A motion over its backdrop, at the size that it is written in.
///
/// Sites show a file's first frame as its thumbnail. So the finished figure comes first, for the usual
/// delay, and then all the frames of the motion.
pub(super) struct Film<'a> {
    motion: &'a dyn Motion,
    backdrop: &'a Scene,
    inks: &'a Inks,
    report: &'a Report,
    encoding: &'a Encoding,
    palette: Vec<Rgb>,
    unchanged: u8,
}

/// The frames of the file.
pub(super) fn frame_count(motion: &dyn Motion) -> u64 {
    motion.frames() + 1
}

/// The frame of the motion that a frame of the file shows.
pub(super) fn shown_in(motion: &dyn Motion, frame: u64) -> u64 {
    frame.checked_sub(1).unwrap_or(motion.frames() - 1)
}

/// The time of one play.
pub(super) fn duration_ms(motion: &dyn Motion, encoding: &Encoding) -> u64 {
    let delay = |frame| motion.delay_ms(frame).unwrap_or(encoding.delay_ms);
    let last = motion.frames() - 1;
    let running: u64 = (0..last).map(|frame| u64::from(delay(frame))).sum();
    u64::from(encoding.delay_ms) + running + u64::from(encoding.hold_ms.unwrap_or(delay(last)))
}

impl<'a> Film<'a> {
    pub fn new(
        motion: &'a dyn Motion,
        backdrop: &'a Scene,
        inks: &'a Inks,
        report: &'a Report,
        encoding: &'a Encoding,
    ) -> Self {
        let palette = Palette::new(inks);
        let unchanged = palette.unchanged();
        Self { motion, backdrop, inks, report, encoding, palette: palette.colours, unchanged }
    }

    /// Writes the file. Its frames are dear to paint, so `viewing` is shown them as they go by.
    pub fn write(
        &self,
        out: &mut dyn Write,
        watch: Watch,
        viewing: &mut Viewing,
    ) -> io::Result<ControlFlow<(), u64>> {
        let mut frames =
            Frames { viewing: Some((viewing, seizure::sample(self.size()))), ..self.frames() };
        let mut header = self.header();
        if self.encoding.optimize {
            // From whole frames, the encoder finds the changes that compress best.
            frames.are_whole = true;
            header.palette = &self.palette[..self.unchanged.into()];
            header.unchanged = None;
        }
        write_frames(&header, &mut frames, |frame, _| frame, out, watch)
    }

    pub fn viewing(&self) -> Viewing {
        Viewing::new(&self.palette, self.encoding)
    }

    /// `viewing` has seen either nothing, or all that [`write`](Self::write) showed it.
    pub fn check_flashing(&self, viewing: Viewing) -> Flashing {
        if !seizure::is_possible(self.size(), self.encoding) {
            return Flashing::Safe;
        }
        seizure::check(self, self.encoding, Some(viewing), u64::MAX).expect("work has no limit")
    }

    pub fn into_images(self) -> impl Iterator<Item = image::Frame> {
        Images { canvas: Canvas::new(&self.header()), frames: self.frames(), film: self }
    }

    fn frames(&self) -> Frames<'a> {
        let Report { width, height, scale, .. } = *self.report;
        let changes = Changes::new(self.backdrop, scale, (width, height), Palette::new(self.inks));
        Frames { motion: self.motion, changes, are_whole: false, next: 0, viewing: None }
    }

    fn header(&self) -> Header<'_> {
        let Report { width, height, frames, ref alt, .. } = *self.report;
        Header {
            unchanged: Some(self.unchanged),
            ..Header::new((width, height), frames, &self.palette, alt, self.encoding)
        }
    }
}

impl Footage for Film<'_> {
    fn size(&self) -> (usize, usize) {
        (self.report.width as usize, self.report.height as usize)
    }

    fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    fn work_per_frame(&self) -> u64 {
        u64::from(self.report.width) * u64::from(self.report.height)
    }

    fn play(&self, sample: Option<&[Pixel]>) -> impl Iterator<Item = WatchedFrame> {
        let mut frames = self.frames();
        std::iter::from_fn(move || {
            let delay_ms = frames.next()?.delay_ms;
            Some(frames.watched(sample, delay_ms))
        })
    }
}

/// Each frame whole. Those that are skipped are never painted, so a caller can seek.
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

/// Each frame of the file, holding only what changed unless they are to be whole.
struct Frames<'a> {
    motion: &'a dyn Motion,
    changes: Changes<'a>,
    are_whole: bool,
    next: u64,
    /// Is shown these pixels of each frame.
    viewing: Option<(&'a mut Viewing, Vec<Pixel>)>,
}

impl Frames<'_> {
    /// The frame that was painted last.
    fn watched(&self, sample: Option<&[Pixel]>, delay_ms: Option<u16>) -> WatchedFrame {
        let indices = match sample {
            Some(pixels) => pixels.iter().map(|&pixel| self.changes.index_at(pixel)).collect(),
            None => self.changes.whole_frame().cells,
        };
        WatchedFrame { indices, delay_ms, is_last: self.next == frame_count(self.motion) }
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.next >= frame_count(self.motion) {
            return None;
        }
        let shown = shown_in(self.motion, self.next);
        let mut frame = self.changes.frame(self.motion, shown);
        if self.are_whole {
            frame = self.changes.whole_frame();
        }
        if self.next > 0 {
            frame.delay_ms = self.motion.delay_ms(shown);
        }
        self.next += 1;
        if let Some((viewing, sample)) = self.viewing.take() {
            viewing.see(&self.watched(Some(&sample), frame.delay_ms));
            self.viewing = Some((viewing, sample));
        }
        Some(frame)
    }
}

impl FrameSource for Frames<'_> {}

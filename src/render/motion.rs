//! Renders a moving figure as indexed frames, which are encoded to a file or returned as RGBA images.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};

use super::changes::Changes;
use super::palette::Palette;
use super::seizure::{self, Footage, Verdict, WatchedFrame};
use crate::encode::{Canvas, Frame, FrameSource, Header, Watch, write_frames};
use crate::page::Motion;
use crate::scene::Scene;
use crate::{Encoding, Report};

/// A figure's changing items (its [`Motion`]) over its fixed ones (the backdrop), at the size of the output.
///
/// Sites use a file's first frame as its thumbnail, so the file opens with a *poster*: the motion's last frame,
/// which is the finished figure. The poster has the usual delay, and all the frames of the motion follow it.
#[derive(Clone, Copy)]
pub(super) struct Film<'a> {
    pub motion: &'a dyn Motion,
    pub backdrop: &'a Scene,
    pub palette: &'a Palette,
    pub report: &'a Report,
    pub encoding: &'a Encoding,
    /// Any of the motion's own delays that is shorter than this is raised to it.
    pub shortest_ms: u16,
}

impl<'a> Film<'a> {
    pub fn write(self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>> {
        let (mut changes, mut header) = (self.changes(), self.header());
        // Given whole frames, the encoder finds the changes that compress best.
        let is_whole = self.encoding.optimize;
        if is_whole {
            header.palette = &self.palette.colours[..self.palette.unchanged().into()];
            header.unchanged = None;
        }
        let mut frames = (0..self.report.frames).map(|number| {
            let frame = self.frame(&mut changes, number);
            if is_whole {
                Frame { delay_ms: frame.delay_ms, ..changes.whole_frame() }
            } else {
                frame
            }
        });
        write_frames(&header, &mut frames, |frame, _| frame, out, watch)
    }

    pub fn check_flashing(self) -> Verdict {
        let spots = self.report.width as usize * self.report.height as usize;
        if !seizure::could_strobe(spots, self.encoding) {
            return Verdict::default();
        }
        let palette = &self.palette.colours;
        let footage = Footage { spots, pixels_per_spot: 1, work_per_frame: 0, palette };
        seizure::check(&footage, self.encoding, |sample| {
            let mut changes = self.changes();
            (0..self.report.frames).map(move |number| {
                let delay_ms = self.frame(&mut changes, number).delay_ms;
                WatchedFrame::new(
                    &changes.canvas,
                    &sample,
                    delay_ms,
                    number + 1 == self.report.frames,
                )
            })
        })
    }

    /// How long the file takes to play once.
    pub fn duration_ms(self) -> u64 {
        let header = self.header();
        let delay_ms = |number| header.delay_ms(number, self.own_delay_ms(number));
        (0..self.report.frames).map(|number| u64::from(delay_ms(number))).sum()
    }

    pub fn images(self) -> impl Iterator<Item = image::Frame> + 'a {
        let (mut changes, header) = (self.changes(), self.header());
        let mut canvas = Canvas::new(&header);
        seekable(self.report.frames, move |number| {
            canvas.show(&header, number, &self.frame(&mut changes, number))
        })
    }

    /// The frame of the motion that a frame of the file shows.
    pub fn shown_in(self, number: u64) -> u64 {
        number.checked_sub(1).unwrap_or(self.motion.frames() - 1)
    }

    /// Paints a frame of the file, and returns the pixels that changed.
    fn frame(self, changes: &mut Changes, number: u64) -> Frame {
        let changed = changes.frame(self.motion, self.shown_in(number));
        Frame { delay_ms: self.own_delay_ms(number), ..changed }
    }

    /// How long a frame of the file is shown, or `None` for the usual delay.
    fn own_delay_ms(self, number: u64) -> Option<u16> {
        Some(self.motion.delay_ms(number.checked_sub(1)?)?.max(self.shortest_ms))
    }

    fn changes(self) -> Changes<'a> {
        let Report { width, height, scale, .. } = *self.report;
        Changes::new(self.backdrop, scale, (width, height), self.palette)
    }

    fn header(self) -> Header<'a> {
        let Report { width, height, frames, ref alt, .. } = *self.report;
        Header {
            unchanged: Some(self.palette.unchanged()),
            ..Header::new((width, height), frames, &self.palette.colours, alt, self.encoding)
        }
    }
}

impl<F: FnMut(u64) -> Frame + Send> FrameSource for std::iter::Map<Range<u64>, F> {}

/// Like `(0..count).map(paint)`, but `nth` does not paint the frames that it skips.
pub fn seekable<T>(count: u64, paint: impl FnMut(u64) -> T) -> impl Iterator<Item = T> {
    struct Seekable<F>(Range<u64>, F);

    impl<T, F: FnMut(u64) -> T> Iterator for Seekable<F> {
        type Item = T;

        fn next(&mut self) -> Option<T> {
            self.nth(0)
        }

        fn nth(&mut self, skipped: usize) -> Option<T> {
            self.0.nth(skipped).map(&mut self.1)
        }
    }
    Seekable(0..count, paint)
}

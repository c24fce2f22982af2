//! A planned picture of any kind, which can be described, painted or written to a file.

use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::encode::{Progress, Watch};
use crate::{Format, Hotspot, Report};

/// A picture of any kind that has been planned and checked, so that only writing it can fail.
pub struct Picture {
    source: Box<dyn Source>,
    /// A copy of the source's report, plus any warnings about the settings.
    report: Report,
}

/// What each kind of picture supplies.
pub(crate) trait Source: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn report(&self) -> &Report;

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_>;

    /// Writes the file and returns its size, unless `watch` cancels it.
    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>>;

    fn has_poster(&self) -> bool {
        self.report().frames > 1
    }

    fn frame_label(&self, _frame: u64) -> Option<String> {
        None
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        Vec::new()
    }
}

impl Picture {
    pub(crate) fn new(source: impl Source + 'static) -> Self {
        let report = source.report().clone();
        Self { source: Box::new(source), report }
    }

    /// Puts `warnings` before the ones that it already has.
    pub(crate) fn with_warnings(mut self, warnings: Vec<String>) -> Self {
        self.report.warnings.splice(..0, warnings);
        self
    }

    /// The format of its file. It is [`Format::Apng`] for any PNG that moves.
    pub fn format(&self) -> Format {
        self.report.format
    }

    /// The width and height in pixels. An SVG's are in points.
    pub fn size(&self) -> (u32, u32) {
        (self.report.width, self.report.height)
    }

    /// The width and height that a page should show it at, in CSS pixels.
    pub fn size_in_points(&self) -> (u32, u32) {
        self.report.points
    }

    /// The number of frames: 1 for a still.
    pub fn frame_count(&self) -> u64 {
        self.report.frames
    }

    /// A description for readers who cannot see the picture.
    pub fn alt(&self) -> &str {
        &self.report.alt
    }

    /// A paragraph to place beside the picture, saying what it shows and how to read it. It may be empty.
    pub fn caption(&self) -> &str {
        &self.report.caption
    }

    /// The warnings known before the file is written. The final [`Report`] adds any about the file's size.
    pub fn warnings(&self) -> Vec<String> {
        self.report.clone().completed(0).warnings
    }

    /// Whether the picture passes the check for seizure risk. It can fail only if the user set its timing.
    pub fn is_safe_to_autoplay(&self) -> bool {
        !self.report.may_strobe
    }

    /// Each complete frame, with its delay, as a decoder would show it. Frames are painted
    /// lazily. A still is one frame.
    pub fn frames(&self) -> impl Iterator<Item = image::Frame> {
        self.source.frames()
    }

    /// Whether the first frame is a poster: a thumbnail for websites to show, after which the animation starts.
    pub fn has_poster(&self) -> bool {
        self.source.has_poster()
    }

    /// A short description of a frame, such as `Generation 12, 17 flashes`. Frames are numbered from 0.
    pub fn frame_label(&self, frame: u64) -> Option<String> {
        self.source.frame_label(frame)
    }

    /// The parts that a user can hover over or click, at their positions in the last frame.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        self.source.hotspots()
    }

    /// The report for a file, `bytes` long, that the caller made from the picture's [`frames`](Self::frames).
    pub fn report(&self, bytes: u64) -> Report {
        self.report.clone().completed(bytes)
    }

    /// Writes the file. Memory does not grow with the number of frames.
    pub fn write(&self, out: impl Write) -> io::Result<Report> {
        let report = self.write_with_progress(out, |_| ControlFlow::Continue(()))?;
        Ok(report.expect("nothing cancels it"))
    }

    /// Like [`write`](Self::write), but `progress` can cancel the write by returning `Break`. The result is
    /// then `None`, and `out` holds an incomplete file.
    pub fn write_with_progress(
        &self,
        mut out: impl Write,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> io::Result<Option<Report>> {
        let written = self.source.write(&mut out, &mut progress)?;
        Ok(written.continue_value().map(|bytes| self.report(bytes)))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picture").field(&self.report).finish()
    }
}

//! Any picture, once it is planned: what it will be, its pixels, and its file.

use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::{Format, Hotspot, Report, Warning};

/// A picture of any kind that has been planned and checked, so that only writing it can fail.
///
/// ```
/// use octoviz::Picture;
/// use octoviz::animation::{Animation, Options};
/// use octoviz::sim::cavern::Cavern;
///
/// let picture = Picture::from(Animation::new(&Cavern::default(), &Options::default())?);
/// assert_eq!((picture.size(), picture.frame_count()), ((80, 80), 601));
///
/// let first = picture.frames().next().expect("there is always a frame");
/// assert_eq!(first.buffer().dimensions(), (80, 80));
/// # Ok::<(), octoviz::Error>(())
/// ```
pub struct Picture(Box<dyn Source>);

/// How far the writing of a picture has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The frames written so far.
    pub frames: u64,
    /// The frames in all.
    pub frame_count: u64,
    /// The bytes of those written.
    pub bytes: u64,
}

/// Is told of progress, and may cancel the rest of the work.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// What is known of a picture before it is written.
#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub format: Format,
    pub width: u32,
    pub height: u32,
    /// Pixels a point.
    pub scale: f32,
    pub frames: u64,
    pub alt: String,
    pub caption: String,
    pub warnings: Vec<Warning>,
    /// The scale that a limit on bytes chose.
    pub fitted_scale: Option<f32>,
}

/// What each kind of picture supplies.
pub(crate) trait Source: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn summary(&self) -> &Summary;

    /// All the warnings. Those that take work to find are left out of the summary, and found here.
    fn warnings(&self) -> &[Warning] {
        &self.summary().warnings
    }

    fn report(&self, bytes: u64) -> Report {
        Report { warnings: self.warnings().to_vec(), ..self.summary().report(bytes) }
    }

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_>;

    /// Writes the file and returns its size, unless `watch` cancels it.
    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>>;

    fn frame_label(&self, _frame: u64) -> Option<String> {
        None
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        Vec::new()
    }
}

impl Summary {
    pub fn report(&self, bytes: u64) -> Report {
        let Self { format, width, height, frames, alt, warnings, .. } = self.clone();
        Report { format, width, height, frames, bytes, alt, warnings }
    }
}

/// Writes `source` to its end, telling `progress` the frames written and the frames in all.
pub(crate) fn write_whole(
    source: &dyn Source,
    out: &mut dyn Write,
    progress: &mut dyn FnMut(u64, u64),
) -> io::Result<Report> {
    let written = source.write(out, &mut |now| {
        progress(now.frames, now.frame_count);
        ControlFlow::Continue(())
    })?;
    Ok(source.report(written.continue_value().expect("nothing cancels it")))
}

impl Picture {
    pub(crate) fn new(source: impl Source + 'static) -> Self {
        Self(Box::new(source))
    }

    /// The format of its file. It is [`Format::Apng`] for any PNG that moves.
    pub fn format(&self) -> Format {
        self.0.summary().format
    }

    /// The width and height in pixels. An SVG's are in points.
    pub fn size(&self) -> (u32, u32) {
        let summary = self.0.summary();
        (summary.width, summary.height)
    }

    /// The width and height that a page should show it at, in CSS pixels.
    pub fn size_in_points(&self) -> (u32, u32) {
        let Summary { width, height, scale, .. } = *self.0.summary();
        ((width as f32 / scale).round() as u32, (height as f32 / scale).round() as u32)
    }

    /// The number of frames: 1 for a still.
    pub fn frame_count(&self) -> u64 {
        self.0.summary().frames
    }

    /// A description for readers who cannot see the picture.
    pub fn alt(&self) -> &str {
        &self.0.summary().alt
    }

    /// What it shows and how to read it, as a paragraph to set beside it. It may be empty.
    pub fn caption(&self) -> &str {
        &self.0.summary().caption
    }

    /// What to know before publishing it. Its [`Report`] has these, and then any that writing it shows.
    pub fn warnings(&self) -> &[Warning] {
        self.0.warnings()
    }

    /// The scale that a limit on bytes chose, if there was one.
    pub fn fitted_scale(&self) -> Option<f32> {
        self.0.summary().fitted_scale
    }

    /// Each frame whole, with its delay, as a reader of the file would see it. Frames are painted as
    /// they are asked for. A still is one frame.
    pub fn frames(&self) -> impl Iterator<Item = image::Frame> {
        self.0.frames()
    }

    /// What a frame shows, counting from 0, in a few words: `Generation 12, 17 flashes`.
    pub fn frame_label(&self, frame: u64) -> Option<String> {
        self.0.frame_label(frame)
    }

    /// The parts that a reader can point at, where the last frame has them.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        self.0.hotspots()
    }

    /// The report of a file of `bytes` that the caller made from its [`frames`](Self::frames).
    pub fn report(&self, bytes: u64) -> Report {
        self.0.report(bytes)
    }

    /// Writes the file. Memory does not grow with the number of frames.
    pub fn write(&self, mut out: impl Write) -> io::Result<Report> {
        write_whole(&*self.0, &mut out, &mut |_, _| {})
    }

    /// As [`write`](Self::write), but `progress` may break to cancel it. The result is then `None`,
    /// and what `out` holds is no whole file.
    pub fn write_with_progress(
        &self,
        mut out: impl Write,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> io::Result<Option<Report>> {
        let written = self.0.write(&mut out, &mut progress)?;
        Ok(written.continue_value().map(|bytes| self.0.report(bytes)))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picture").field(self.0.summary()).finish()
    }
}

//! Any picture, once it is planned: what it will be, its pixels, and its file.

use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use crate::encode::sites::Upload;
use crate::encode::{Progress, Watch};
use crate::report::Flashing;
use crate::{Format, Hotspot, Report, Warning};

/// The work that the seizure check may do before the file is written. If it needs more, it waits until
/// afterwards, so as not to hold up a render that may yet be refused or cancelled.
const EARLY_CHECK_WORK: u64 = 100_000_000;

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
    /// Those about its words. The checks that all pictures share add theirs.
    pub warnings: Vec<Warning>,
    /// The scale that a limit on bytes chose.
    pub fitted_scale: Option<f32>,
    /// What sites will judge it by, if it is made for them.
    pub upload: Option<Upload>,
    /// Found when first asked for, since the seizure check takes work.
    pub checked: OnceLock<Checked>,
}

/// What the checks find before the file is written.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    /// `None` if the seizure check was put off.
    flashing: Option<Flashing>,
    warnings: Vec<Warning>,
}

/// What each kind of picture supplies.
pub(crate) trait Source: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn summary(&self) -> &Summary;

    /// The verdict of the seizure check, or `None` if that would take more than `work`.
    fn check_flashing(&self, work: u64) -> Option<Flashing>;

    fn frames(&self) -> Box<dyn Iterator<Item = image::Frame> + '_>;

    /// Writes the file and returns its size, unless `watch` cancels it.
    fn write(&self, out: &mut dyn Write, watch: Watch) -> io::Result<ControlFlow<(), u64>>;

    fn has_poster(&self) -> bool {
        self.summary().frames > 1
    }

    fn frame_label(&self, _frame: u64) -> Option<String> {
        None
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        Vec::new()
    }
}

impl Summary {
    /// With no words, at one pixel a point.
    pub fn new(format: Format, (width, height): (u32, u32), frames: u64) -> Self {
        Self {
            format,
            width,
            height,
            scale: 1.0,
            frames,
            alt: String::new(),
            caption: String::new(),
            warnings: Vec::new(),
            fitted_scale: None,
            upload: None,
            checked: OnceLock::new(),
        }
    }

    /// The same, to be warned of each limit of its format that it passes.
    pub fn held_to_site_limits(self, delay_ms: u16, duration_ms: u64) -> Self {
        let Self { width, height, frames, .. } = self;
        Self {
            upload: Some(Upload { width, height, frames, delay_ms, duration_ms, bytes: 0 }),
            ..self
        }
    }

    fn all_warnings(&self, flashing: Option<Flashing>, bytes: u64) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if let Some(Flashing::Unsafe { safe_delay_ms }) = flashing {
            warnings
                .extend([Warning::RapidFlashing, Warning::SafeDelay { delay_ms: safe_delay_ms }]);
        }
        warnings.extend_from_slice(&self.warnings);
        if let Some(upload) = self.upload {
            for &limit in self.format.abilities().site_limits {
                if limit.is_passed_by(&Upload { bytes, ..upload }) {
                    warnings.push(Warning::PastSiteLimit(limit));
                }
            }
        }
        warnings
    }
}

fn checked(source: &dyn Source) -> &Checked {
    source.summary().checked.get_or_init(|| {
        let flashing = source.check_flashing(EARLY_CHECK_WORK);
        Checked { flashing, warnings: source.summary().all_warnings(flashing, 0) }
    })
}

fn report(source: &dyn Source, bytes: u64) -> Report {
    let summary = source.summary();
    let flashing = checked(source).flashing.or_else(|| source.check_flashing(u64::MAX));
    let Summary { format, width, height, frames, .. } = *summary;
    let warnings = summary.all_warnings(flashing, bytes);
    Report { format, width, height, frames, bytes, alt: summary.alt.clone(), warnings }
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
    Ok(report(source, written.continue_value().expect("nothing cancels it")))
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

    /// What to know before publishing it. Its [`Report`] has these, and any that writing it shows.
    pub fn warnings(&self) -> &[Warning] {
        &checked(&*self.0).warnings
    }

    /// Whether the seizure check finished, and found nothing. That of a very long animation is put off
    /// until it is written, and it is not known to be safe.
    pub fn is_safe_to_autoplay(&self) -> bool {
        checked(&*self.0).flashing == Some(Flashing::Safe)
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

    /// Whether the first frame is only a thumbnail for sites, and the run starts with the second.
    pub fn has_poster(&self) -> bool {
        self.0.has_poster()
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
        report(&*self.0, bytes)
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
        Ok(written.continue_value().map(|bytes| report(&*self.0, bytes)))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picture").field(self.0.summary()).finish()
    }
}

//! The first API for animations, as an adapter of today's. New programs use [`crate::settings`].

use std::fmt;
use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64};

use octoviz_sim::cavern::Cavern;

pub use crate::look::{Colors, Theme};
use crate::page::PageOptions;
use crate::picture::{Source, write_whole};
use crate::pictures::animation::{AnimationOptions, CavernAnimation, CellSize};
pub use crate::pictures::animation::{Length, Style};
use crate::{Brand, Encoding, Error, Picture, Preset, Report};

/// How large the cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// This many pixels a side.
    Cell(NonZeroU32),
    /// As large as keeps the cavern within this many pixels a side, and at least one pixel.
    Within(u32),
    /// As large as fills the preset's page, or else a column of 720 pixels.
    Page,
}

/// What to animate, and how. The default equals the PIL version, pixel for pixel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How long it runs.
    pub length: Length,
    /// The generation of the first frame.
    pub start: u64,
    /// Show only every so many generations.
    pub every: NonZeroU64,
    /// Give each wave of a generation its own frame.
    pub waves: bool,
    /// The size of the cells. With `max_bytes`, the largest size to try.
    pub scale: Scale,
    /// Lower the scale until the file is no larger than this.
    pub max_bytes: Option<u64>,
    /// Draw text lines as rows. The PIL version draws them as columns.
    pub upright: bool,
    /// The colours, unless `colors` is given.
    pub theme: Theme,
    /// Colours of one's own.
    pub colors: Option<Colors>,
    /// How an octopus is drawn.
    pub style: Style,
    /// Add a strip with the generation, its flashes and a chart of them.
    pub caption: bool,
    /// How many generations to search for synchronisation or a cycle, or `None` for a few seconds' worth.
    pub max_generations: Option<u64>,
    /// The format and timing.
    pub encoding: Encoding,
    /// Write each energy in its cell.
    pub numbers: bool,
    /// The place that it is laid out for, and whose limits it keeps to or warns of.
    pub preset: Option<Preset>,
    /// A site's own background, accent and font.
    pub brand: Brand,
    /// A heading above the cavern.
    pub title: Option<String>,
    /// Neither state nor highlight whether and when the cavern synchronises.
    pub no_answer: bool,
    /// Leave the background out.
    pub transparent: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self::of(AnimationOptions::default())
    }
}

impl Options {
    /// A captioned deep-sea glow that tells the cavern's story in a blog's column, within the limits of
    /// upload sites and at a pace that is safe to watch.
    pub fn blog() -> Self {
        Self::for_preset(Preset::Blog)
    }

    /// As [`blog`](Self::blog), for any place.
    pub fn for_preset(preset: Preset) -> Self {
        Self::of(AnimationOptions::for_preset(preset))
    }

    /// Refuses options that are wrong whatever the cavern. [`Animation::new`] does too.
    pub fn check(&self) -> Result<(), Error> {
        Ok(self.adapted().check()?)
    }

    fn of(options: AnimationOptions) -> Self {
        let page = options.page;
        Self {
            length: options.length,
            start: options.start.unwrap_or(0),
            every: options.every,
            waves: options.waves,
            scale: match options.cell_size {
                CellSize::Pixels(pixels) => Scale::Cell(pixels),
                CellSize::Within(pixels) => Scale::Within(pixels),
                CellSize::Fill => Scale::Page,
            },
            max_bytes: page.max_bytes,
            upright: options.upright,
            theme: page.theme,
            colors: page.colors,
            style: options.style,
            caption: options.caption,
            max_generations: options.max_generations,
            encoding: page.encoding,
            numbers: options.numbers,
            preset: options.has_preset.then_some(page.preset),
            brand: page.brand,
            title: page.title,
            no_answer: page.no_answer,
            transparent: page.transparent,
        }
    }

    fn adapted(&self) -> AnimationOptions {
        AnimationOptions {
            length: self.length,
            start: Some(self.start).filter(|&start| start > 0),
            every: self.every,
            waves: self.waves,
            cell_size: match self.scale {
                Scale::Cell(pixels) => CellSize::Pixels(pixels),
                Scale::Within(pixels) => CellSize::Within(pixels),
                Scale::Page => CellSize::Fill,
            },
            upright: self.upright,
            style: self.style,
            numbers: self.numbers,
            caption: self.caption,
            max_generations: self.max_generations,
            duration: None,
            has_preset: self.preset.is_some(),
            page: PageOptions {
                theme: self.theme,
                brand: self.brand.clone(),
                colors: self.colors.clone(),
                preset: self.preset.unwrap_or(Preset::Blog),
                title: self.title.clone(),
                no_answer: self.no_answer,
                transparent: self.transparent,
                max_bytes: self.max_bytes,
                encoding: self.encoding.clone(),
                ..PageOptions::default()
            },
        }
    }
}

/// An animation that has been planned and checked, and is ready to write.
///
/// ```
/// use octoviz::animation::{Animation, Length, Options};
/// use octoviz::sim::cavern::Cavern;
///
/// let mut options = Options::default();
/// options.length = Length::Generations(100);
///
/// let mut gif = Vec::new();
/// let report = Animation::new(&Cavern::default(), &options)?.write(&mut gif)?;
/// assert_eq!((report.width, report.frames), (80, 101));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Animation(CavernAnimation);

impl Animation {
    /// Checks the options and plans the frames.
    ///
    /// This takes time when it must search for the cycle, or fit a story or a scale by trial.
    pub fn new(cavern: &Cavern, options: &Options) -> Result<Self, Error> {
        Ok(Self(CavernAnimation::new(cavern, &options.adapted())?))
    }

    /// The pixels a side of each cell.
    pub fn scale(&self) -> u32 {
        self.0.scale()
    }

    /// Writes the file. Memory does not grow with the number of frames.
    pub fn write(&self, out: impl Write) -> io::Result<Report> {
        self.write_with_progress(out, |_, _| {})
    }

    /// As [`write`](Self::write), telling `progress` the frames written and the frames in all.
    pub fn write_with_progress(
        &self,
        mut out: impl Write,
        mut progress: impl FnMut(u64, u64),
    ) -> io::Result<Report> {
        write_whole(&self.0, &mut out, &mut progress)
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Animation").field(self.0.summary()).finish()
    }
}

impl From<Animation> for Picture {
    fn from(animation: Animation) -> Self {
        Self::new(animation.0)
    }
}

//! What can be asked of an animation.

use std::num::{NonZeroU32, NonZeroU64};

use octoviz_sim::cavern::Cavern;

use super::plan::Pace;
use super::{Colors, Theme};
use crate::named::named_enum;
use crate::page::check_title;
use crate::{Brand, Encoding, Error, Format, Preset};

/// The most generations that an animation spans, and the most frames that it has.
pub(super) const MAX_LENGTH: u64 = 10_000_000;
/// Fewer generations than this make no chart worth the name.
const FEWEST_CHARTED: u64 = 8;

/// How long an animation runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// The start state, and this many generations after it.
    Generations(u64),
    /// To the first full flash, and 20 generations past it.
    Sync,
    /// Exactly one period of the cycle, so that the loop has no seam.
    Cycle,
    /// As [`Sync`](Self::Sync) if the cavern synchronises within 1,000 generations, and otherwise 300.
    Auto,
    /// Chaos, order forming, and the first full flash or the cycle, with the dull stretches visibly
    /// skipped. On a card, it is one telling generation.
    Story,
}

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

named_enum! {
    /// How an octopus is drawn.
    pub enum Style {
        /// A square that fills its cell.
        Square = "square",
        /// A disc on the theme's background.
        Round = "round",
        /// A disc that swells with energy, and lights its surroundings when it flashes.
        Glow = "glow",
    }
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
        Self {
            length: Length::Generations(600),
            start: 0,
            every: NonZeroU64::MIN,
            waves: false,
            scale: Scale::Cell(const { NonZeroU32::new(8).unwrap() }),
            max_bytes: None,
            upright: false,
            theme: Theme::Pil,
            colors: None,
            style: Style::Square,
            caption: false,
            max_generations: None,
            encoding: Encoding::default(),
            numbers: false,
            preset: None,
            brand: Brand::default(),
            title: None,
            no_answer: false,
            transparent: false,
        }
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
        let format = if preset == Preset::Card { Format::Png } else { Format::Gif };
        Self {
            preset: Some(preset),
            length: Length::Story,
            scale: Scale::Page,
            upright: true,
            theme: Theme::DeepSea,
            style: Style::Glow,
            caption: true,
            encoding: Encoding { format, delay_ms: 120, ..Encoding::default() },
            ..Self::default()
        }
    }

    /// Refuses options that are wrong whatever the cavern. [`Animation::new`](super::Animation::new) does too.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(why) = self.contradiction() {
            return Err(Error::Contradiction(why));
        }
        if matches!(self.length, Length::Generations(length) if length > MAX_LENGTH) {
            return Err(Error::TooLong { limit: MAX_LENGTH });
        }
        check_title(self.title.as_deref())?;
        self.encoding.check_animated()
    }

    fn contradiction(&self) -> Option<&'static str> {
        let is_card = self.preset == Some(Preset::Card);
        let has_words = self.caption || self.title.is_some();
        let is_one_generation = matches!(self.length, Length::Story | Length::Generations(0));
        Some(if self.waves && self.every.get() > 1 {
            "waves are shown for every generation, so none can be skipped"
        } else if self.theme == Theme::Auto {
            "the theme auto follows the reader's scheme, which only an SVG can: choose light or dark"
        } else if is_card && self.encoding.format != Format::Png {
            "a card is a still: write a .png"
        } else if is_card && (self.waves || self.every.get() > 1 || !is_one_generation) {
            "a card is a still of one generation, which --start chooses"
        } else if is_card && matches!(self.scale, Scale::Cell(_)) {
            "a card is exactly 1200x630 pixels, so it takes no scale"
        } else if self.transparent && !self.encoding.format.holds_transparency() {
            "a video cannot be transparent; give it the site's background instead"
        } else if self.transparent
            && self.style == Style::Square
            && !self.numbers
            && !has_words
            && !is_card
        {
            "squares cover the whole picture, so nothing is left to be transparent; try the style round or glow"
        } else if self.brand.font.is_some() && !has_words {
            "a font is for the title and the caption, and this animation has neither"
        } else {
            return None;
        })
    }

    pub(super) fn generation_limit(&self, cavern: &Cavern) -> u64 {
        self.max_generations.unwrap_or_else(|| cavern.default_limit())
    }

    pub(super) fn has_chart(&self) -> bool {
        self.caption
            && !matches!(self.length, Length::Generations(length) if length < FEWEST_CHARTED)
    }

    pub(super) fn has_pil_colours(&self) -> bool {
        let is_branded = self.brand.background.is_some() || self.brand.accent.is_some();
        self.theme == Theme::Pil && self.colors.is_none() && !is_branded
    }

    /// The PIL version's look has only its ten greys, and so shows waves as energies alone.
    pub(super) fn pace(&self) -> Pace {
        let is_plain =
            self.has_pil_colours() && self.style == Style::Square && !self.numbers && !self.caption;
        match (self.waves, is_plain) {
            (false, _) => Pace::Generations,
            (true, true) => Pace::Waves,
            (true, false) => Pace::Stages,
        }
    }
}

//! The options of an animation, and their checks.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use crate::error::Refusal;
use crate::named::named_enum;
use crate::page::{Mark, PageOptions};
use crate::words::grouped;
use crate::{Encoding, Format, Preset, Theme};

/// The most generations that an animation spans, and the most frames that it has.
pub(super) const MAX_LENGTH: u64 = 10_000_000;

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
    /// Like [`Sync`](Self::Sync) if the cavern synchronises within 1,000 generations. Otherwise the animation
    /// runs for 300 generations.
    Auto,
    /// Three highlights, with a notice at each skip: the start; the point where most octopuses begin to flash
    /// together; and the ending (the first full flash, or the cycle). By default, a still shows the ending.
    Story,
}

/// How large the cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellSize {
    Pixels(NonZeroU32),
    /// The largest size that keeps the cavern within this many pixels a side, and at least one pixel.
    Within(u32),
    /// The largest size that fits on the page.
    Fill,
}

named_enum! {
    /// How an octopus is drawn.
    pub enum Style {
        /// A square that fills its cell.
        Square = "square",
        /// A disc on the theme's background.
        Round = "round",
        /// A disc that swells with energy, and has a halo when it flashes.
        Glow = "glow",
    }
}

/// What to animate, and how. The default equals the well-known Python PIL version, pixel for pixel.
#[derive(Clone, Debug)]
pub struct AnimationOptions {
    pub length: Length,
    /// The generation of the first frame. A cycle starts later if it has not begun by then. `None` means 0, but a
    /// large grid's story and an animation that [shows the rule](Self::shows_rule) may choose their own start.
    pub start: Option<u64>,
    pub every: NonZeroU64,
    /// Give each wave of a generation its own frame.
    pub waves: bool,
    /// The size of a cell. If the page sets `max_bytes`, this is the largest size to try.
    pub cell_size: CellSize,
    /// Draw each line of the input as a row. The PIL version draws it as a column.
    pub upright: bool,
    pub style: Style,
    /// Write each energy in its cell.
    pub numbers: bool,
    /// Add the heading, the status line, the chart and the legend.
    pub caption: bool,
    /// How many generations to search for synchronisation or a cycle, or `None` for a few seconds' worth.
    pub max_generations: Option<u64>,
    /// The time of one play, to which all delays are scaled.
    pub duration: Option<Duration>,
    /// Whether a preset is in use, chosen or implied by HTML output. The limits of upload sites then apply.
    pub has_preset: bool,
    /// The page's `scale` and `bare` are ignored: `cell_size` and `caption` replace them.
    pub page: PageOptions,
}

impl Default for AnimationOptions {
    fn default() -> Self {
        let encoding = Encoding::default();
        Self {
            length: Length::Generations(600),
            start: None,
            every: NonZeroU64::MIN,
            waves: false,
            cell_size: CellSize::Pixels(const { NonZeroU32::new(8).unwrap() }),
            upright: false,
            style: Style::Square,
            numbers: false,
            caption: false,
            max_generations: None,
            duration: None,
            has_preset: false,
            page: PageOptions { theme: Theme::Pil, encoding, ..PageOptions::default() },
        }
    }
}

impl AnimationOptions {
    /// A preset's defaults: a captioned story in the glow style and the deep-sea theme, at a seizure-safe speed.
    pub fn for_preset(preset: Preset) -> Self {
        let format = if preset == Preset::Card { Format::Png } else { Format::Gif };
        let encoding = Encoding { format, delay_ms: 120, ..Encoding::default() };
        Self {
            length: Length::Story,
            cell_size: CellSize::Fill,
            upright: true,
            style: Style::Glow,
            caption: true,
            has_preset: true,
            page: PageOptions { preset, theme: Theme::DeepSea, encoding, ..PageOptions::default() },
            ..Self::default()
        }
    }

    /// Refuses options that are wrong whatever the cavern.
    pub fn check(&self) -> Result<(), Refusal> {
        self.check_combination()?;
        if matches!(self.length, Length::Generations(length) if length > MAX_LENGTH) {
            return Err(self.too_long());
        }
        // Skip the page's ban on transparent motion. It is for trees and traces; `animate` paints whole frames.
        PageOptions { transparent: false, ..self.page.clone() }.check()
    }

    pub(super) fn too_long(&self) -> Refusal {
        let limit = grouped(MAX_LENGTH);
        let message =
            format!("the picture would run past the limit of {limit} generations or frames");
        let waves = if self.waves { ", or leave out --waves" } else { "" };
        Refusal::limit("generations", message).advise(format!("use fewer --generations{waves}"))
    }

    /// Refuses a setting that cannot be used with the others.
    fn check_combination(&self) -> Result<(), Refusal> {
        let refuse = |setting, why| Err(Refusal::contradiction(setting, why));
        let page = &self.page;
        let is_one_generation = matches!(self.length, Length::Story | Length::Generations(0))
            && !self.waves
            && self.every.get() == 1;
        let is_all_squares = self.style == Style::Square && !self.numbers && !self.has_page();
        if self.waves && self.every.get() > 1 {
            refuse("every", "waves are shown for every generation, so none can be skipped")
        } else if page.is_card() && !is_one_generation {
            refuse("preset", "a card is a still of one generation, which --start chooses")
        } else if page.fixed_scale().is_some() && matches!(self.cell_size, CellSize::Pixels(_)) {
            let why =
                "a card is exactly 1200x630 pixels and a square 1080x1080, so they take no scale";
            refuse("scale", why)
        } else if page.transparent && !page.encoding.format.holds_transparency() {
            let why = "a video cannot be transparent; give it the site's background instead";
            refuse("transparent", why)
        } else if page.transparent && is_all_squares {
            let why = "squares cover the whole picture, so nothing is left to be transparent; try the style round or glow";
            refuse("transparent", why)
        } else if !page.marks.is_empty() && !self.caption {
            refuse("mark", "marks are drawn on the chart, which --bare and --no-caption leave out")
        } else if page.brand.font.is_some() && !self.has_page() && !self.numbers {
            let why = "a font is for the title and the caption, and this animation has neither";
            refuse("font", why)
        } else {
            Ok(())
        }
    }

    /// Whether there is anything around the cells.
    pub fn has_page(&self) -> bool {
        let page = &self.page;
        self.caption || page.notes || page.clean_title().is_some() || page.fixed_scale().is_some()
    }

    /// Whether the animation teaches the puzzle's rule, and so shows the energy that each octopus gains.
    pub fn shows_rule(&self) -> bool {
        self.numbers && self.waves
    }

    /// Whether to hide how the cavern ends. An animation of the rule hides it, since a post shows the rule first.
    pub(super) fn hides_answer(&self) -> bool {
        self.page.no_answer || self.shows_rule()
    }

    /// Whether to skip to a small cascade. The first generations teach the rule badly: none or dozens flash.
    pub(super) fn opens_on_a_cascade(&self) -> bool {
        let is_counted = matches!(self.length, Length::Generations(1..));
        self.shows_rule() && is_counted && self.page.marks.is_empty()
    }

    /// The least length that reaches every mark. A default length is extended to this.
    pub fn length_to_last_mark(&self) -> u64 {
        let last = self.page.marks.iter().map(Mark::number).max().unwrap_or(0);
        let length = last.saturating_sub(self.start.unwrap_or(0));
        length.checked_next_multiple_of(self.every.get()).unwrap_or(length)
    }

    pub(super) fn has_pil_colours(&self) -> bool {
        self.page.theme == Theme::Pil && self.page.has_theme_colours()
    }

    /// Whether the cells look as in the PIL version, and there is no caption.
    pub(super) fn is_plain(&self) -> bool {
        self.has_pil_colours() && self.style == Style::Square && !self.numbers && !self.caption
    }
}

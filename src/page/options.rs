//! What can be asked of any figure's page.

use std::ops::RangeInclusive;

use super::{Mark, Unit};
use crate::look::{Colors, Look};
use crate::words::one_line;
use crate::{Brand, Encoding, Error, Format, Preset, Theme};

const COLUMN_WIDTH: u32 = 720;
const PHONE_WIDTH: u32 = 390;
/// In points, and then pixels a point: 1200 by 630 pixels, and 1080 by 1080.
const CARD_SIZE: (f32, f32) = (800.0, 420.0);
const CARD_SCALE: f32 = 1.5;
const SQUARE_SIDE: f32 = 540.0;
const SQUARE_SCALE: f32 = 2.0;
const WIDTHS: RangeInclusive<u32> = 320..=10_000;
pub const SCALES: RangeInclusive<f32> = 0.25..=8.0;
pub const MAX_TITLE: usize = 200;

/// The look, size and file of a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct PageOptions {
    pub theme: Theme,
    pub brand: Brand,
    /// The colours of the energies, in place of the theme's.
    pub colors: Option<Colors>,
    pub preset: Preset,
    /// Replaces the picture's own heading, even on a bare page. A blank one leaves the heading out.
    pub title: Option<String>,
    /// No heading, labels or legend.
    pub bare: bool,
    /// Draw the caption too.
    pub notes: bool,
    pub unit: Unit,
    /// Each picture draws these, or says why not with [`Page::unplaced`](super::Page::unplaced).
    pub marks: Vec<Mark>,
    /// Nothing states or highlights the answer to part 2. It is for each figure to obey.
    pub no_answer: bool,
    pub transparent: bool,
    /// In points, or `None` for the preset's.
    pub width: Option<u32>,
    /// Pixels a point. `None` is 2, or less if a moving figure would then pass the limits of sites.
    pub scale: Option<f32>,
    /// Lower the scale until the file is no larger than this.
    pub max_bytes: Option<u64>,
    pub encoding: Encoding,
}

/// A light PNG for a blog's column.
impl Default for PageOptions {
    fn default() -> Self {
        Self {
            theme: Theme::Light,
            brand: Brand::default(),
            preset: Preset::Blog,
            title: None,
            bare: false,
            notes: false,
            unit: Unit::default(),
            marks: Vec::new(),
            colors: None,
            no_answer: false,
            transparent: false,
            width: None,
            scale: None,
            max_bytes: None,
            encoding: Encoding { format: Format::Png, ..Encoding::default() },
        }
    }
}

impl PageOptions {
    /// Whether the figure plays. A figure's PNG is a still.
    pub fn moves(&self) -> bool {
        self.encoding.format.moves()
    }

    pub fn is_card(&self) -> bool {
        self.preset == Preset::Card
    }

    /// Refuses options that are wrong whatever the figure.
    pub fn check(&self) -> Result<(), Error> {
        self.check_values()?;
        if self.is_card() && self.moves() {
            return Err(Error::Contradiction("a card is a still: write a .png"));
        }
        if self.is_card() && (self.width.is_some() || self.scale.is_some()) {
            return Err(Error::Contradiction(
                "a card is exactly 1200x630 pixels, so it takes no width or scale",
            ));
        }
        if self.preset == Preset::Square && (self.width.is_some() || self.scale.is_some()) {
            return Err(Error::Contradiction(
                "a square is exactly 1080x1080 pixels, so it takes no width or scale",
            ));
        }
        if self.notes && self.fixed_scale().is_some() {
            return Err(Error::Contradiction(
                "a card or a square has no room for notes; --json gives them as the caption",
            ));
        }
        if self.theme == Theme::Auto && !self.encoding.format.abilities().follows_scheme {
            return Err(Error::Contradiction(
                "the theme auto follows the reader's scheme, which only an SVG can: write .svg, or choose light or dark",
            ));
        }
        if self.theme == Theme::Auto && self.brand.background.is_some() {
            return Err(Error::Contradiction(
                "the theme auto has a light and a dark page, so it takes no background; a transparent page shows the site's own",
            ));
        }
        if self.moves() && self.transparent {
            return Err(Error::Contradiction(
                "a moving figure stores only what changes, so it cannot be transparent; give it the site's background instead",
            ));
        }
        if self.moves() { self.encoding.check_animated() } else { Ok(()) }
    }

    fn check_values(&self) -> Result<(), Error> {
        if let Some(width) = self.width
            && !WIDTHS.contains(&width)
        {
            let (least, most) = WIDTHS.into_inner();
            return Err(Error::BadValue(format!(
                "the width is {width} points, and must be from {least} to {most}"
            )));
        }
        if let Some(scale) = self.scale
            && !SCALES.contains(&scale)
        {
            let (least, most) = SCALES.into_inner();
            return Err(Error::BadValue(format!(
                "the scale is {scale}, and must be from {least} to {most}"
            )));
        }
        check_title(self.title.as_deref())
    }

    /// The width in points, and the height if the preset fixes it.
    pub fn size(&self) -> (f32, Option<f32>) {
        match self.preset {
            Preset::Card => (CARD_SIZE.0, Some(CARD_SIZE.1)),
            Preset::Square => (SQUARE_SIDE, Some(SQUARE_SIDE)),
            Preset::Phone => (self.width.unwrap_or(PHONE_WIDTH) as f32, None),
            Preset::Blog => (self.width.unwrap_or(COLUMN_WIDTH) as f32, None),
        }
    }

    /// Pixels a point, if the preset fixes the size in pixels.
    pub fn fixed_scale(&self) -> Option<f32> {
        match self.preset {
            Preset::Card => Some(CARD_SCALE),
            Preset::Square => Some(SQUARE_SCALE),
            Preset::Blog | Preset::Phone => None,
        }
    }

    /// The look in `theme`, which for [`Theme::Auto`] is each of its halves in turn.
    pub fn look(&self, theme: Theme) -> Look {
        match &self.colors {
            Some(colors) => Look::of_colors(colors, &self.brand),
            None => Look::new(theme, &self.brand),
        }
    }

    /// `alt`, after the writer's title if there is one.
    pub fn titled(&self, alt: &str) -> String {
        match self.clean_title() {
            Some(title) if title.ends_with(['.', '?', '!']) => format!("{title} {alt}"),
            Some(title) => format!("{title}. {alt}"),
            None => alt.into(),
        }
    }

    /// The title on one line, unless it is blank.
    pub fn clean_title(&self) -> Option<String> {
        one_line(self.title.as_deref()?)
    }
}

pub fn check_title(title: Option<&str>) -> Result<(), Error> {
    if title.is_some_and(|title| title.chars().count() > MAX_TITLE) {
        return Err(Error::BadValue(format!(
            "the title is past the limit of {MAX_TITLE} characters"
        )));
    }
    Ok(())
}

//! What can be asked of any figure's page.

use std::ops::RangeInclusive;

use crate::words::one_line;
use crate::{Brand, Encoding, Error, Format, Preset, Theme};

const COLUMN_WIDTH: u32 = 720;
const PHONE_WIDTH: u32 = 390;
const WIDTHS: RangeInclusive<u32> = 320..=10_000;
pub const SCALES: RangeInclusive<f32> = 0.25..=8.0;
pub const MAX_TITLE: usize = 200;

/// The look, size and file of a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct PageOptions {
    pub theme: Theme,
    pub brand: Brand,
    pub preset: Preset,
    /// A heading above the figure's own. It is drawn even on a bare page.
    pub title: Option<String>,
    /// No heading, prose or legend.
    pub bare: bool,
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
        self.encoding.format != Format::Png && self.encoding.format.moves()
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
        if self.theme == Theme::Auto && self.encoding.format != Format::Svg {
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

    /// The width of the page in points, unless it is a card.
    pub(super) fn page_width(&self) -> f32 {
        let usual = if self.preset == Preset::Phone { PHONE_WIDTH } else { COLUMN_WIDTH };
        self.width.unwrap_or(usual) as f32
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

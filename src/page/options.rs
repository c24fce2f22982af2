//! The options that every picture's page shares, and their checks.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Mark, Unit, sizes};
use crate::error::Refusal;
use crate::look::{Colors, ResolvedLook};
use crate::scene::Item;
use crate::text::Coverage;
use crate::words::one_line;
use crate::{Brand, Cause, Encoding, Format, Preset, Theme};

pub const COLUMN_WIDTH: u32 = 720;
const PHONE_WIDTH: u32 = 390;
/// The sizes of a card and a square in points, and their scales. They give 1200x630 and 1080x1080 pixels.
const CARD_SIZE: (f32, f32) = (800.0, 420.0);
const CARD_SCALE: f32 = 1.5;
const SQUARE_SIDE: f32 = 540.0;
const SQUARE_SCALE: f32 = 2.0;
/// A square GIF is 960x960 pixels, the most that Mastodon accepts.
const SQUARE_GIF_SCALE: f32 = 960.0 / SQUARE_SIDE;
const WIDTHS: RangeInclusive<u32> = 320..=10_000;
pub const SCALES: RangeInclusive<f32> = 0.25..=8.0;
pub const MAX_TITLE: usize = 200;
/// More marks than this could not be read, and placing them would be slow.
const MAX_MARKS: usize = 24;

const SCHEME_MAY_DIFFER: &str = "the theme auto follows the reader's system and not the page, so a \
    transparent figure is unreadable where they differ, and on dark pages in Safari; give \
    --background 'light-dark(A, B)' instead, or write .html";

/// The look, size and file of a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct PageOptions {
    pub theme: Theme,
    pub brand: Brand,
    /// The colours of the energies, in place of the theme's.
    pub colors: Option<Colors>,
    pub preset: Preset,
    /// Replaces the picture's own heading, even on a bare page. A blank one leaves the heading out.
    /// Any lines after the first are the subtitle.
    pub title: Option<String>,
    /// No heading, labels or legend.
    pub bare: bool,
    /// Draw the caption too.
    pub notes: bool,
    pub unit: Unit,
    /// Each picture draws these, or refuses them with [`PageBuilder::unplaced`](super::PageBuilder::unplaced).
    pub marks: Vec<Mark>,
    /// Whether to hide the answer to part 2. Each picture must itself avoid stating or highlighting it.
    pub no_answer: bool,
    pub transparent: bool,
    /// In points, or `None` for the preset's.
    pub width: Option<u32>,
    /// Pixels per point. `None` means 2, or less if a moving figure would exceed the limits of upload sites.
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
    /// Whether the format is animated or live. A figure's PNG is a still.
    pub fn moves(&self) -> bool {
        self.encoding.format.moves()
    }

    pub fn is_card(&self) -> bool {
        self.preset == Preset::Card
    }

    pub fn is_live(&self) -> bool {
        self.encoding.format.is_live()
    }

    /// Whether no option overrides the theme's colours.
    pub fn has_theme_colours(&self) -> bool {
        self.colors.is_none() && self.brand.background.is_none() && self.brand.accent.is_none()
    }

    /// Refuses options that are wrong for any picture.
    pub fn check(&self) -> Result<(), Refusal> {
        check_range("width", self.width, WIDTHS)?;
        check_range("scale", self.scale, SCALES)?;
        if self.title.as_ref().is_some_and(|title| title.chars().count() > MAX_TITLE) {
            let message = format!("the title is past the limit of {MAX_TITLE} characters");
            return Err(Refusal::bad_value("title", message));
        }
        if self.marks.len() > MAX_MARKS {
            let message = format!("{} marks are past the limit of {MAX_MARKS}", self.marks.len());
            return Err(Refusal::bad_value("mark", message));
        }
        if let Some(typeface) = self.brand.font.as_ref().filter(|_| self.is_live()) {
            typeface.check_embedding()?;
        }
        self.check_combination()
    }

    /// Checks the text of a finished page. Returns an error if some characters are in no font, and any
    /// warnings. A live figure always passes, because the browser renders its text.
    pub(super) fn check_text(
        &self,
        look: &ResolvedLook,
        items: &[Item],
    ) -> (Option<Refusal>, Vec<String>) {
        if self.is_live() {
            return (None, Vec::new());
        }
        let mut coverage = Coverage::default();
        items.iter().filter_map(Item::run).for_each(|run| coverage.add(run));
        // Marks and the unit may appear only in moving items, which are not in `items`.
        for text in self.marks.iter().map(|mark| &mark.text).chain([&self.unit.to_string()]) {
            if !text.is_ascii() {
                coverage.add(&look.sans(sizes::LABEL).shape(text));
            }
        }
        let Coverage { missing, borrowed } = coverage;
        let mut warnings = Vec::new();
        if !borrowed.is_empty() {
            warnings.push(format!(
                "the font lacks {borrowed:?}, so they are set in the embedded fonts"
            ));
        }
        if self.theme == Theme::Auto && self.transparent {
            warnings.push(SCHEME_MAY_DIFFER.into());
        }
        let message = format!("no font has {missing:?}; add one that does with --font");
        let refusal = Refusal::new(Cause::MissingGlyphs, message).blame("font");
        ((!missing.is_empty()).then_some(refusal), warnings)
    }

    /// Refuses a setting that cannot be used with the others.
    fn check_combination(&self) -> Result<(), Refusal> {
        let refuse = |setting, why| Err(Refusal::contradiction(setting, why));
        let (has_fixed_size, is_auto) = (self.fixed_scale().is_some(), self.theme == Theme::Auto);
        if has_fixed_size && self.is_live() {
            let why = "a live figure takes its size from the page that holds it, so it is no card or square";
            refuse("preset", why)
        } else if self.is_card() && self.moves() {
            refuse("preset", "a card is a still: write a .png")
        } else if has_fixed_size && (self.width.is_some() || self.scale.is_some()) {
            let setting = if self.width.is_some() { "width" } else { "scale" };
            refuse(setting, "a card or a square has a fixed size, so it takes no width or scale")
        } else if has_fixed_size && self.notes {
            let why = "a card or a square has no room for notes; --json gives them as the caption";
            refuse("notes", why)
        } else if is_auto && !self.encoding.format.abilities().follows_scheme {
            let why = "the theme auto follows the reader's scheme, which only an SVG or a live figure can: write .svg or .html, or choose light or dark";
            refuse("theme", why)
        } else if is_auto && self.brand.background.is_some_and(|page| !page.is_pair()) {
            let why = "the theme auto has a light and a dark page, so give a background for each, as in light-dark(white, #111)";
            refuse("background", why)
        } else if self.transparent && self.moves() && !self.is_live() {
            let why = "a moving figure stores only what changes, so it cannot be transparent; give it the site's background instead";
            refuse("transparent", why)
        } else {
            Ok(())
        }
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

    /// Pixels per point, if the preset fixes the size in pixels.
    pub fn fixed_scale(&self) -> Option<f32> {
        match self.preset {
            Preset::Card => Some(CARD_SCALE),
            Preset::Square if self.encoding.format.abilities().needs_small_frames => {
                Some(SQUARE_GIF_SCALE)
            }
            Preset::Square => Some(SQUARE_SCALE),
            Preset::Blog | Preset::Phone => None,
        }
    }

    /// The colours and fonts in `theme`. [`Theme::Auto`] gives the light ones; [`Theme::Dark`] gives the dark.
    pub fn look(&self, theme: Theme) -> ResolvedLook {
        let mut look = ResolvedLook::new(theme, self.colors.as_ref(), &self.brand);
        // A live figure picks a colour's CSS variable by its RGB value, so a flash must differ from the accent.
        // Flipping the lowest bit of the flash's blue makes them differ without a visible change.
        if self.is_live() && self.theme == Theme::Auto && self.brand.accent.is_none() {
            look.shades.0[10].blue ^= 1;
        }
        look
    }

    /// The full alt text: the user's title and subtitle, then `alt`, then the text of the marks.
    pub fn titled(&self, alt: &str) -> String {
        let (title, subtitle) = self.title_and_subtitle();
        let mut text = String::new();
        for line in title.iter().chain(&subtitle) {
            text += line;
            text += if line.ends_with(['.', '?', '!']) { " " } else { ". " };
        }
        text += alt;
        if !self.marks.is_empty() {
            let quoted: Vec<_> = self.marks.iter().map(|mark| format!("“{}”", mark.text)).collect();
            text += &format!(" Annotations: {}.", quoted.join(", "));
        }
        text
    }

    /// The title's first line, and the rest of it on one line. Each is `None` if it is blank.
    pub fn title_and_subtitle(&self) -> (Option<String>, Option<String>) {
        let title = self.title.as_deref().unwrap_or_default();
        let (first, rest) = title.split_once('\n').unwrap_or((title, ""));
        (one_line(first), one_line(rest))
    }

    /// The title and the subtitle on one line, or `None` if both are blank.
    pub fn clean_title(&self) -> Option<String> {
        one_line(self.title.as_deref()?)
    }
}

fn check_range<T>(setting: &str, value: Option<T>, range: RangeInclusive<T>) -> Result<(), Refusal>
where
    T: Display + PartialOrd,
{
    match value {
        Some(value) if !range.contains(&value) => {
            let (least, most) = range.into_inner();
            let message = format!("the {setting} is {value}, and must be from {least} to {most}");
            Err(Refusal::bad_value(setting, message))
        }
        _ => Ok(()),
    }
}

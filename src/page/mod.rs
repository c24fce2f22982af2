//! The page that all five pictures share: the heading, the drawing, the legend and the caption.
//!
//! A picture calls [`PageBuilder::heading`], draws in the [`Room`] that is left, and adds a legend
//! and a caption. The page decides which of these parts to show, given `--bare`, `--notes` and the preset.
//! A *card* and a *square* are the pages of [`Preset::Card`] and [`Preset::Square`], whose size is fixed.

mod drawn;
mod legend;
mod listing;
mod marks;
mod options;
#[cfg(test)]
pub mod rule_tests;
pub mod sizes;
#[cfg(test)]
mod tests;
pub mod timing;
mod unit;

pub use drawn::{Drawn, Hotspot, Motion};
pub use legend::Entry;
pub use marks::{Callout, Mark};
pub use options::{MAX_TITLE, PageOptions, SCALES};
pub use timing::TimedStep;
pub use unit::Unit;

use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::scene::{Anchor, Item, Placement, Scene};
use crate::text::{Font, is_right_to_left, longest_word, wrap};
use crate::{Preset, Refusal};

/// On a card with its heading beside the drawing: the heading's width, and the gap between them.
const CARD_WORDS: f32 = 290.0;
const CARD_GUTTER: f32 = 24.0;
/// On a page of fixed height, the largest share of that height that the heading and subtitle may take.
const WORDS_ABOVE: f32 = 0.38;

/// One pixel in points, at the usual scale. Cells and bars lie on whole pixels, so that they look evenly spaced.
pub const PIXEL: f32 = 0.5;

/// A page narrower than this, in points, is laid out for a phone.
const NARROW: f32 = 520.0;
/// The height limits of a page, chosen so that it fits a laptop's browser window, or a phone's screen.
const MAX_COLUMN_HEIGHT: f32 = 760.0;
const MAX_PHONE_HEIGHT: f32 = 844.0;
/// The greatest width of a line of prose. Longer lines are hard to read, however wide the page is.
const LONGEST_LINE: f32 = 900.0;
/// Line heights, in ems.
const PROSE_LEADING: f32 = 1.45;
const HEADING_LEADING: f32 = 1.28;
const PARAGRAPH_GAP: f32 = 4.0;
const DRAWING_GAP: f32 = 12.0;

/// The margin and the type sizes that depend on the shape of the page, in points.
#[derive(Clone, Copy)]
struct PageStyle {
    margin: f32,
    heading: f32,
    /// The size of the subtitle and the caption.
    prose: f32,
}

const COLUMN: PageStyle = PageStyle { margin: 20.0, heading: 20.0, prose: 14.0 };
const PHONE: PageStyle = PageStyle { margin: 12.0, heading: 17.0, prose: 13.0 };
const CARD: PageStyle = PageStyle { margin: 28.0, heading: 30.0, prose: 18.0 };
const SQUARE: PageStyle = PageStyle { margin: 24.0, heading: 22.0, prose: 14.0 };

/// Where a card has its heading: beside a tall drawing, or above a wide one.
#[derive(Clone, Copy, PartialEq)]
pub enum CardWords {
    Beside,
    Above,
}

/// The part of the page that a drawing may fill, in points.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    /// The exact height available on a card or a square. Other pages grow with their content.
    pub height: Option<f32>,
    /// The lowest y that the drawing should reach, so that the page stays within [`max_height`].
    pub bottom: f32,
}

impl Room {
    pub fn right(&self) -> f32 {
        self.left + self.width
    }

    /// The height that a layout should fit its drawing into, on any page.
    pub fn max_height(&self) -> f32 {
        self.height.unwrap_or(self.bottom - self.top)
    }
}

/// The height limit of a page of this `width`. Beyond a blog column's width, the limit grows in proportion.
fn max_height(width: f32) -> f32 {
    if width < NARROW {
        return MAX_PHONE_HEIGHT;
    }
    MAX_COLUMN_HEIGHT * (width / options::COLUMN_WIDTH as f32).max(1.0)
}

/// A page that is filled from the top.
pub struct PageBuilder<'a> {
    pub look: &'a ResolvedLook,
    pub options: &'a PageOptions,
    has_words_beside: bool,
    style: PageStyle,
    width: f32,
    /// `None` if the page is as tall as what it holds.
    height: Option<f32>,
    /// The heading, for the file's metadata.
    title: String,
    caption: Vec<String>,
    /// The error for the first mark that could not be placed.
    pub refusal: Option<Refusal>,
    /// The y at which the next content starts.
    y: f32,
    /// The height that is kept free for the legend.
    reserved: f32,
    items: Vec<Item>,
    /// The indices of the legend's items.
    #[cfg(test)]
    legend: std::ops::Range<usize>,
}

impl<'a> PageBuilder<'a> {
    pub fn new(look: &'a ResolvedLook, options: &'a PageOptions, card_words: CardWords) -> Self {
        let (width, height) = options.size();
        let style = match options.preset {
            Preset::Card => CARD,
            Preset::Square => SQUARE,
            _ if width < NARROW => PHONE,
            _ => COLUMN,
        };
        Self {
            look,
            options,
            has_words_beside: options.is_card() && card_words == CardWords::Beside,
            style,
            width,
            height,
            title: String::new(),
            caption: Vec::new(),
            refusal: None,
            y: style.margin,
            reserved: 0.0,
            items: Vec::new(),
            #[cfg(test)]
            legend: 0..0,
        }
    }

    pub fn is_narrow(&self) -> bool {
        self.width < NARROW
    }

    /// Adds the heading and any subtitle. `finding` is the picture's own heading, which `--title` replaces.
    pub fn heading(&mut self, finding: &str) {
        let (title, subtitle) = self.options.title_and_subtitle();
        let font = self.prose_font();
        let subtitle_lines = self.lines(subtitle.as_deref().unwrap_or_default(), font);
        let below = subtitle_lines.len() as f32 * font.size * PROSE_LEADING;
        let is_hidden = self.options.bare || self.options.title.is_some() && subtitle.is_none();
        if let Some(text) = title.as_deref().or((!is_hidden).then_some(finding)) {
            self.headline(text, self.end_of_words() - below);
        }
        if subtitle.is_some() {
            self.y -= PARAGRAPH_GAP;
            self.set(&subtitle_lines, font, self.look.inks.muted, PROSE_LEADING);
        }
        self.title = title.unwrap_or_else(|| finding.into());
    }

    /// Adds a paragraph to the caption. The caption is drawn only with `--notes`, at the foot of the page.
    pub fn caption(&mut self, paragraph: &str) {
        self.caption.push(paragraph.into());
    }

    /// Makes [`Drawn::check`] fail, because a mark cannot be drawn. `why` is as for [`Mark::refusal`].
    pub fn unplaced(&mut self, mark: &Mark, why: &str) {
        self.refusal.get_or_insert_with(|| mark.refusal(why));
    }

    /// The space for the drawing, under what has been added so far.
    pub fn room(&self) -> Room {
        let margin = self.style.margin;
        let (left, top) = if self.items.is_empty() {
            (margin, margin)
        } else if self.has_words_beside {
            (margin + CARD_WORDS + CARD_GUTTER, margin)
        } else {
            (margin, self.y + DRAWING_GAP)
        };
        let bottom = self.height.unwrap_or(max_height(self.width)) - margin - self.reserved;
        let height = self.height.map(|_| bottom - top);
        Room { left, top, width: self.width - margin - left, height, bottom }
    }

    /// Adds a drawing of this `height`. A page of fixed height centres the drawing, and shrinks one that is
    /// too tall. Apply the returned placement to the drawing's hotspots and moving items.
    pub fn draw(&mut self, items: Vec<Item>, height: f32) -> Placement {
        let room = self.room();
        if room.height.is_none() {
            self.items.extend(items);
            self.y = room.top + height + DRAWING_GAP;
            return Placement::IDENTITY;
        }
        let most = room.max_height();
        if self.has_words_beside {
            // Centre the heading vertically beside the drawing.
            let lower = Placement { y: (room.top + most - self.y) / 2.0, ..Placement::IDENTITY };
            self.items = lower.items(std::mem::take(&mut self.items));
        }
        let scale = (most / height).min(1.0);
        let left = room.left + room.width * (1.0 - scale) / 2.0;
        let top = room.top + (most - height * scale) / 2.0;
        let placement = Placement { scale, x: left - room.left * scale, y: top - room.top * scale };
        self.items.extend(placement.items(items));
        self.y = room.top + most + DRAWING_GAP;
        placement
    }

    pub fn finish(mut self, alt: String) -> Drawn {
        if self.options.notes {
            for paragraph in self.caption.clone() {
                self.paragraph(&paragraph, self.prose_font());
            }
        }
        let (missing_glyphs, warnings) = self.options.check_text(self.look, &self.items);
        // `self.y` includes the room for moving items, which are not in `self.items`.
        let bottoms = self.items.iter().map(|item| item.bounds.bottom());
        let bottom = bottoms.fold(self.y - DRAWING_GAP, f32::max);
        let height = self.height.unwrap_or((bottom + self.style.margin).ceil());
        let background = (!self.options.transparent).then_some(self.look.inks.page);
        Drawn {
            title: self.title,
            alt: self.options.titled(&alt),
            caption: self.caption.join(" "),
            warnings,
            refusal: self.refusal.or(missing_glyphs),
            scene: Scene { width: self.width, height, background, items: self.items },
            motion: None,
            hotspots: Vec::new(),
            #[cfg(test)]
            legend: self.legend,
        }
    }

    fn prose_font(&self) -> Font<'a> {
        self.look.sans(self.style.prose)
    }

    /// The width available to text: between the margins, or in the heading's column beside a card's drawing.
    fn text_width(&self) -> f32 {
        if self.has_words_beside { CARD_WORDS } else { self.width - 2.0 * self.style.margin }
    }

    fn paragraph(&mut self, text: &str, font: Font) {
        self.set(&self.lines(text, font), font, self.look.inks.text, PROSE_LEADING);
    }

    /// Adds the heading, shrinking its type until no word is split and the last line ends above `bottom`.
    fn headline(&mut self, text: &str, bottom: f32) {
        let mut size = self.style.heading;
        let (lines, font) = loop {
            let font = self.look.sans_bold(size);
            let lines = self.lines(text, font);
            let words_fit = longest_word(text, font) <= self.text_width();
            let end = self.y + lines.len() as f32 * size * HEADING_LEADING;
            if (words_fit && end <= bottom) || size <= sizes::EMPHASIS {
                break (lines, font);
            }
            size -= 1.0;
        };
        self.set(&balanced(text, lines, font), font, self.look.inks.text, HEADING_LEADING);
        self.y += size / 8.0;
    }

    fn lines(&self, text: &str, font: Font) -> Vec<String> {
        wrap(text, font, self.text_width().min(LONGEST_LINE))
    }

    /// The lowest y that the heading and the subtitle may reach.
    fn end_of_words(&self) -> f32 {
        match self.height {
            Some(height) if self.has_words_beside => height - self.style.margin,
            Some(height) => height * WORDS_ABOVE,
            None => f32::INFINITY,
        }
    }

    /// Adds a paragraph, aligned left, or aligned right if its text is written from right to left.
    fn set(&mut self, lines: &[String], font: Font, ink: Rgb, leading: f32) {
        let line_height = (font.size * leading).round();
        let (left, right) = (self.style.margin, self.style.margin + self.text_width());
        let is_flush_right = lines.first().is_some_and(|line| is_right_to_left(line));
        let (x, anchor) = if is_flush_right { (right, Anchor::End) } else { (left, Anchor::Start) };
        for line in lines {
            let at = (x, self.y + line_height / 2.0);
            self.items.push(Item::aligned(line, font, at, anchor, ink));
            self.y += line_height;
        }
        self.y += PARAGRAPH_GAP;
    }
}

/// Rewraps `text` to even out its `lines` without adding any, so that the last line is not a single word.
fn balanced(text: &str, mut lines: Vec<String>, font: Font) -> Vec<String> {
    let longest_word = longest_word(text, font);
    let mut width = font.widest(&lines);
    while lines.len() > 1 && width - font.size > longest_word {
        width -= font.size;
        let narrower = wrap(text, font, width);
        if narrower.len() > lines.len() || narrower.concat().ends_with('…') {
            break;
        }
        lines = narrower;
    }
    lines
}

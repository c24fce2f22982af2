//! Sets a figure's words down the page, around its drawing.
//!
//! A figure calls [`Page::heading`] and [`Page::prose`], draws in the [`Room`] that is left, and adds
//! notes and a legend below. The page decides what a bare figure, a phone or a card shows of those.

use super::{Drawn, PageOptions};
use crate::color::Rgb;
use crate::look::Look;
use crate::scene::{Item, Placement, Scene};
use crate::text::{Font, wrap};

/// A card's size in points. At [`CARD_SCALE`], it has 1200 by 630 pixels.
const CARD: (f32, f32) = (800.0, 420.0);
pub const CARD_SCALE: f32 = 1.5;
/// On a card, the width of the words beside a drawing, and the gap between the two.
const CARD_WORDS: f32 = 290.0;
const CARD_GUTTER: f32 = 24.0;
/// The share of a card's height that words above a drawing may take.
const CARD_WORDS_ABOVE: f32 = 0.38;

/// A page under this many points wide is set for a phone.
const NARROW: f32 = 520.0;
/// Longer lines are hard to read, however wide the page.
const LONGEST_LINE: f32 = 900.0;
/// From one line of text to the next, in ems.
const PROSE_LEADING: f32 = 1.45;
const HEADING_LEADING: f32 = 1.28;
const PARAGRAPH_GAP: f32 = 4.0;
const DRAWING_GAP: f32 = 12.0;

/// The sizes that depend on the shape of the page, in points.
#[derive(Clone, Copy)]
struct Measures {
    margin: f32,
    heading: f32,
    subheading: f32,
    prose: f32,
}

const COLUMN: Measures = Measures { margin: 20.0, heading: 20.0, subheading: 15.0, prose: 14.0 };
const PHONE: Measures = Measures { margin: 12.0, heading: 17.0, subheading: 14.0, prose: 13.0 };
const ON_CARD: Measures = Measures { margin: 28.0, heading: 30.0, subheading: 18.0, prose: 15.0 };

/// Where a card has its words: beside a tall drawing, or above a wide one.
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
    /// Only a card limits the height.
    pub height: Option<f32>,
}

/// A page that is filled from the top.
pub struct Page<'a> {
    pub look: &'a Look,
    options: &'a PageOptions,
    card: Option<CardWords>,
    measures: Measures,
    width: f32,
    /// For the file's metadata.
    title: String,
    /// How far down it is filled.
    pub(super) y: f32,
    pub(super) items: Vec<Item>,
}

impl<'a> Page<'a> {
    pub fn new(look: &'a Look, options: &'a PageOptions, card_words: CardWords) -> Self {
        let card = options.is_card().then_some(card_words);
        let width = if options.is_card() { CARD.0 } else { options.page_width() };
        let measures = match card {
            Some(_) => ON_CARD,
            None if width < NARROW => PHONE,
            None => COLUMN,
        };
        let y = measures.margin;
        Self { look, options, card, measures, width, title: String::new(), y, items: Vec::new() }
    }

    pub fn is_narrow(&self) -> bool {
        self.width < NARROW
    }

    /// The user's title, if any, and the figure's own heading: the one point that it makes.
    pub fn heading(&mut self, heading: &str) {
        let Measures { heading: large, subheading, .. } = self.measures;
        let (look, ink) = (self.look, self.look.inks.text);
        let title = self.options.clean_title();
        if let Some(title) = &title {
            self.headline(title, large);
        }
        match &title {
            _ if self.options.bare => {}
            Some(_) => self.paragraph_if_it_fits(heading, look.sans_bold(subheading), ink),
            None => self.headline(heading, large),
        }
        self.title = title.unwrap_or_else(|| heading.into());
    }

    /// A paragraph above the drawing. A card shows it if there is room.
    pub fn prose(&mut self, text: &str) {
        if !self.options.bare {
            self.paragraph_if_it_fits(text, self.prose_font(), self.look.inks.text);
        }
    }

    /// A quieter paragraph, above or below the drawing. A card leaves it out.
    pub fn note(&mut self, text: &str) {
        if self.shows_details() {
            self.paragraph(text, self.prose_font(), self.look.inks.muted);
        }
    }

    /// Where the drawing goes, under the words so far.
    pub fn room(&self) -> Room {
        let margin = self.measures.margin;
        let (left, top) = match self.card {
            _ if self.items.is_empty() => (margin, margin),
            Some(CardWords::Beside) => (margin + CARD_WORDS + CARD_GUTTER, margin),
            Some(CardWords::Above) | None => (margin, self.y + DRAWING_GAP),
        };
        let height = self.card.map(|_| CARD.1 - margin - top);
        Room { left, top, width: self.width - margin - left, height }
    }

    /// Adds the drawing, which fills `height` of the room. A card centres it, and shrinks it if it is
    /// too tall. The result says how, for whatever else must line up with it.
    pub fn draw(&mut self, items: Vec<Item>, height: f32) -> Placement {
        let room = self.room();
        let Some(most) = room.height else {
            self.items.extend(items);
            self.y = room.top + height + DRAWING_GAP;
            return Placement::IDENTITY;
        };
        if self.card == Some(CardWords::Beside) {
            self.centre_words();
        }
        let scale = (most / height).min(1.0);
        let left = room.left + room.width * (1.0 - scale) / 2.0;
        let top = room.top + (most - height * scale) / 2.0;
        let placement = Placement { scale, x: left - room.left * scale, y: top - room.top * scale };
        self.items.extend(items.into_iter().map(|item| item.placed(placement)));
        self.y = CARD.1;
        placement
    }

    pub fn finish(self, alt: String) -> Drawn {
        // What moves is not among the items, but the room for it has been counted.
        let bottoms = self.items.iter().map(|item| item.bounds.bottom());
        let bottom = bottoms.fold(self.y - DRAWING_GAP, f32::max);
        let height = match self.card {
            Some(_) => CARD.1,
            None => (bottom + self.measures.margin).ceil(),
        };
        let background = (!self.options.transparent).then_some(self.look.inks.page);
        let scene = Scene { width: self.width, height, background, items: self.items };
        Drawn { title: self.title, alt, scene, motion: None, hotspots: Vec::new() }
    }

    /// Whether there is a place for notes and a legend.
    pub(super) fn shows_details(&self) -> bool {
        !self.options.bare && self.card.is_none()
    }

    pub(super) fn margin(&self) -> f32 {
        self.measures.margin
    }

    pub(super) fn prose_font(&self) -> Font<'a> {
        self.look.sans(self.measures.prose)
    }

    /// The width between the margins, or of the words beside a card's drawing.
    pub(super) fn text_width(&self) -> f32 {
        match self.card {
            Some(CardWords::Beside) => CARD_WORDS,
            Some(CardWords::Above) | None => self.width - 2.0 * self.measures.margin,
        }
    }

    pub(super) fn paragraph(&mut self, text: &str, font: Font, ink: Rgb) {
        self.set(&self.lines(text, font), font, ink, PROSE_LEADING);
    }

    fn paragraph_if_it_fits(&mut self, text: &str, font: Font, ink: Rgb) {
        let lines = self.lines(text, font);
        if self.fits(&lines, font, PROSE_LEADING) {
            self.set(&lines, font, ink, PROSE_LEADING);
        }
    }

    /// The top line, made smaller where a word would break or a card would overflow.
    fn headline(&mut self, text: &str, mut size: f32) {
        let (lines, font) = loop {
            let font = self.look.sans_bold(size);
            let lines = self.lines(text, font);
            let words_fit = text.split(' ').all(|word| font.width(word) <= self.text_width());
            if words_fit && self.fits(&lines, font, HEADING_LEADING) || size <= self.measures.prose
            {
                break (lines, font);
            }
            size -= 1.0;
        };
        self.set(&lines, font, self.look.inks.text, HEADING_LEADING);
        self.y += size / 8.0;
    }

    fn lines(&self, text: &str, font: Font) -> Vec<String> {
        wrap(text, font, self.text_width().min(LONGEST_LINE))
    }

    fn fits(&self, lines: &[String], font: Font, leading: f32) -> bool {
        let end = self.y + lines.len() as f32 * font.size * leading;
        match self.card {
            Some(CardWords::Beside) => end <= CARD.1 - self.measures.margin,
            Some(CardWords::Above) => end <= CARD.1 * CARD_WORDS_ABOVE,
            None => true,
        }
    }

    fn set(&mut self, lines: &[String], font: Font, ink: Rgb, leading: f32) {
        let line_height = (font.size * leading).round();
        for line in lines {
            let start = (self.measures.margin, self.y + line_height / 2.0);
            self.items.push(Item::text(line, font, start, ink));
            self.y += line_height;
        }
        self.y += if self.card.is_some() { 2.0 * PARAGRAPH_GAP } else { PARAGRAPH_GAP };
    }

    /// Moves the words beside a card's drawing to the middle of its height.
    fn centre_words(&mut self) {
        let lower =
            Placement { y: (CARD.1 - self.measures.margin - self.y) / 2.0, ..Placement::IDENTITY };
        self.items = self.items.drain(..).map(|item| item.placed(lower)).collect();
    }
}

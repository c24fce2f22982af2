//! Sets a figure's words down the page, around its drawing.

use crate::color::Rgb;
use crate::look::Inks;
use crate::scene::{Item, Scene};
use crate::text::{Face, Font, wrap};

pub const MARGIN: f32 = 28.0;

pub const TITLE: Font = Font::new(Face::SansBold, 26.0);
pub const BODY: Font = Font::new(Face::Sans, 15.0);
pub const NUMBER: Font = Font::new(Face::Mono, 14.0);

/// From one line of text to the next, in ems.
const LEADING: f32 = 1.45;
const PARAGRAPH_GAP: f32 = 3.0;

/// A page that is filled from the top.
pub struct Page {
    pub inks: Inks,
    pub width: f32,
    /// How far down it is filled.
    pub y: f32,
    pub items: Vec<Item>,
}

impl Page {
    pub fn new(inks: Inks, width: f32) -> Self {
        Self { inks, width, y: MARGIN - 6.0, items: Vec::new() }
    }

    pub fn paragraph(&mut self, text: &str, font: Font, ink: Rgb) {
        for line in wrap(text, font, self.width - 2.0 * MARGIN) {
            self.items.push(Item::text(&line, font, (MARGIN, self.y + font.size * 0.75), ink));
            self.y += (font.size * LEADING).round();
        }
        self.y += PARAGRAPH_GAP;
    }

    pub fn finish(self, transparent: bool) -> Scene {
        Scene {
            width: self.width,
            height: (self.y + MARGIN - 8.0).ceil(),
            background: (!transparent).then_some(self.inks.page),
            items: self.items,
        }
    }
}

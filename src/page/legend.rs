//! A legend: samples of a figure's marks with their meanings, in as many lines as they need.

use super::{DRAWING_GAP, PageBuilder, sizes};
use crate::scene::{Item, Point};
use crate::text::wrap;

/// From one line of entries to the next, and between the lines of one long meaning.
const ROW_HEIGHT: f32 = 28.0;
const LINE_HEIGHT: f32 = 17.0;
const AFTER_SAMPLE: f32 = 7.0;
const AFTER_ENTRY: f32 = 20.0;

pub struct Entry<'a> {
    /// Draws the mark around a point, up to 24 points high.
    sample: Box<dyn Fn(Point) -> Vec<Item> + 'a>,
    width: f32,
    meaning: String,
}

impl<'a> Entry<'a> {
    pub fn new(
        meaning: impl Into<String>,
        width: f32,
        sample: impl Fn(Point) -> Vec<Item> + 'a,
    ) -> Self {
        Self { sample: Box::new(sample), width, meaning: meaning.into() }
    }
}

impl PageBuilder<'_> {
    /// Keeps so many `rows` free for the legend of a square. Call it before asking for the room.
    pub fn reserve_legend(&mut self, rows: usize) {
        if !self.options.bare && !self.options.is_card() {
            self.reserved = DRAWING_GAP + (rows as f32 - 0.25) * ROW_HEIGHT;
        }
    }

    /// Adds a legend, unless the page is bare, a card, or a square with no room kept for one.
    pub fn legend(&mut self, entries: Vec<Entry>) {
        if !self.shows_details() || entries.is_empty() {
            return;
        }
        let font = self.look.sans(sizes::LABEL);
        let (left, right) = (self.margin(), self.margin() + self.text_width());
        let mut x = left;
        let mut y = self.y + ROW_HEIGHT / 2.0;
        for Entry { sample, width, meaning } in entries {
            let length = width + AFTER_SAMPLE + font.width(&meaning);
            if x > left && x + length > right {
                x = left;
                y += ROW_HEIGHT;
            }
            self.items.extend(sample((x + width / 2.0, y)));
            let start = x + width + AFTER_SAMPLE;
            for (number, line) in wrap(&meaning, font, right - start + 1.0).iter().enumerate() {
                if number > 0 {
                    y += LINE_HEIGHT;
                }
                self.items.push(Item::text(line, font, (start, y), self.look.inks.muted));
            }
            x += length + AFTER_ENTRY;
        }
        self.y = y + ROW_HEIGHT * 0.75;
    }
}

//! A legend: samples of a figure's marks with their meanings, in as many lines as they need.

use super::page::{MARGIN, Page};
use crate::scene::{Item, Point};
use crate::text::{Face, Font};

const FONT: Font = Font::new(Face::Sans, 14.0);
const LINE_HEIGHT: f32 = 38.0;
const AFTER_SAMPLE: f32 = 8.0;
const AFTER_ENTRY: f32 = 26.0;

pub struct Entry<'a> {
    /// Draws the mark around a point.
    pub sample: Box<dyn Fn(Point) -> Vec<Item> + 'a>,
    pub width: f32,
    pub meaning: &'static str,
}

impl Page {
    pub fn legend(&mut self, entries: Vec<Entry>) {
        let mut x = MARGIN;
        let mut y = self.y + 18.0;
        for Entry { sample, width, meaning } in entries {
            let length = width + AFTER_SAMPLE + FONT.width(meaning);
            if x + length > self.width - MARGIN {
                x = MARGIN;
                y += LINE_HEIGHT;
            }
            self.items.extend(sample((x + width / 2.0, y)));
            self.items.push(Item::text(
                meaning,
                FONT,
                (x + width + AFTER_SAMPLE, y),
                self.inks.muted,
            ));
            x += length + AFTER_ENTRY;
        }
        self.y = y + LINE_HEIGHT / 2.0;
    }
}

//! A legend: samples of a figure's symbols with their meanings, in as many rows as they need.

use super::{DRAWING_GAP, PageBuilder, sizes};
use crate::scene::{Item, Point};
use crate::text::wrap;

const ROW_HEIGHT: f32 = 28.0;
/// The line height within a meaning that wraps.
const LINE_HEIGHT: f32 = 17.0;
const SAMPLE_HEIGHT: f32 = 24.0;
const AFTER_SAMPLE: f32 = 7.0;
const AFTER_ENTRY: f32 = 20.0;

pub struct Entry<'a> {
    /// Draws the symbol centred on a point, up to `SAMPLE_HEIGHT` high.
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

    /// An entry with several samples side by side. `draw` centres each on a point.
    pub fn row<T: Copy + 'a>(
        meaning: &str,
        samples: &[T],
        pitch: f32,
        draw: impl Fn(T, Point) -> Vec<Item> + 'a,
    ) -> Self {
        let (samples, width) = (samples.to_vec(), samples.len() as f32 * pitch);
        Self::new(meaning, width, move |(x, y)| {
            let x = |place: usize| x - width / 2.0 + (place as f32 + 0.5) * pitch;
            (0..samples.len()).flat_map(|place| draw(samples[place], (x(place), y))).collect()
        })
    }
}

impl PageBuilder<'_> {
    /// Keeps `rows` rows free for the legend. Call it before [`room`](Self::room).
    pub fn reserve_legend(&mut self, rows: usize) {
        if !self.options.bare && !self.options.is_card() && rows > 0 {
            self.reserved =
                DRAWING_GAP + rows as f32 * ROW_HEIGHT - (ROW_HEIGHT - SAMPLE_HEIGHT) / 2.0;
        }
    }

    /// How many rows a legend of these entries needs on this page.
    pub fn legend_rows(&self, entries: &[Entry]) -> usize {
        (self.legend_items(entries).1 / ROW_HEIGHT).ceil() as usize
    }

    /// Adds a legend. A bare page and a card never get one, and a square gets one only if room was reserved.
    pub fn legend(&mut self, entries: Vec<Entry>) {
        let has_room = self.height.is_none() || self.reserved > 0.0;
        if has_room && !self.options.bare && !entries.is_empty() {
            let (items, height) = self.legend_items(&entries);
            #[cfg(test)]
            {
                self.legend = self.items.len()..self.items.len() + items.len();
            }
            self.items.extend(items);
            self.y += height + ROW_HEIGHT / 4.0;
        }
    }

    /// The legend, laid out from the current position down, and its height.
    fn legend_items(&self, entries: &[Entry]) -> (Vec<Item>, f32) {
        let font = self.look.sans(sizes::LABEL);
        let (left, right) = (self.style.margin, self.style.margin + self.text_width());
        let mut items = Vec::new();
        let mut x = left;
        let mut height = if entries.is_empty() { 0.0 } else { ROW_HEIGHT };
        let middle = |height: f32| self.y + height - ROW_HEIGHT / 2.0;
        for Entry { sample, width, meaning } in entries {
            let length = width + AFTER_SAMPLE + font.width(meaning);
            if x > left && x + length > right {
                x = left;
                height += ROW_HEIGHT;
            }
            items.extend(sample((x + width / 2.0, middle(height))));
            let start = x + width + AFTER_SAMPLE;
            for (number, line) in wrap(meaning, font, right - start + 1.0).iter().enumerate() {
                if number > 0 {
                    height += LINE_HEIGHT;
                }
                items.push(Item::text(line, font, (start, middle(height)), self.look.inks.muted));
            }
            x += length + AFTER_ENTRY;
        }
        (items, height)
    }
}

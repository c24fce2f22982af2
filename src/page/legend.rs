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
        let length = |entry: &Entry| entry.width + AFTER_SAMPLE + font.width(&entry.meaning);
        let lengths = Vec::from_iter(entries.iter().map(length));
        let row_starts = row_starts(&lengths, right - left);
        for (index, Entry { sample, width, meaning }) in entries.iter().enumerate() {
            if row_starts.contains(&index) {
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
            x += lengths[index] + AFTER_ENTRY;
        }
        (items, height)
    }
}

/// The index of the entry that starts each row after the first. Rows are filled in turn. If the last entry would
/// be alone, the entry before it moves down too, provided that its own row keeps at least two.
fn row_starts(lengths: &[f32], width: f32) -> Vec<usize> {
    let fits =
        |row: &[f32]| row.iter().sum::<f32>() + AFTER_ENTRY * (row.len() - 1) as f32 <= width;
    let (mut starts, mut start) = (Vec::new(), 0);
    for index in 1..lengths.len() {
        if !fits(&lengths[start..=index]) {
            let is_last = index + 1 == lengths.len();
            let can_move_one_down = index - start > 2 && fits(&lengths[index - 1..]);
            start = if is_last && can_move_one_down { index - 1 } else { index };
            starts.push(start);
        }
    }
    starts
}

#[test]
fn a_last_entry_is_alone_only_if_no_other_can_join_it() {
    assert_eq!(row_starts(&[100.0; 5], 460.0), [3]);
    assert_eq!(row_starts(&[100.0; 6], 460.0), [4]);
    assert_eq!(row_starts(&[100.0; 3], 220.0), [2]);
    assert_eq!(row_starts(&[100.0, 100.0, 100.0, 400.0], 460.0), [3]);
}

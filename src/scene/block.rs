//! Text that has been wrapped and measured, so that a layout can make room for it.

use super::{Anchor, Item, Point};
use crate::color::Rgb;
use crate::text::{Font, wrap};

pub struct TextBlock<'a> {
    pub lines: Vec<String>,
    font: Font<'a>,
    line_height: f32,
    pub width: f32,
    pub height: f32,
}

impl<'a> TextBlock<'a> {
    pub fn new(text: &str, font: Font<'a>, max_width: f32, line_height: f32) -> Self {
        let lines = wrap(text, font, max_width);
        let (width, height) = (font.widest(&lines), lines.len() as f32 * line_height);
        Self { lines, font, line_height, width, height }
    }

    /// The lines from `top` down, each with its `anchor` at `x`.
    pub fn items(&self, (x, top): Point, anchor: Anchor, ink: Rgb) -> Vec<Item> {
        let mut items = Vec::new();
        for (row, line) in self.lines.iter().enumerate() {
            let y = top + (row as f32 + 0.5) * self.line_height;
            items.push(Item::aligned(line, self.font, (x, y), anchor, ink));
        }
        items
    }
}

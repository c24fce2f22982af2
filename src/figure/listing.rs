//! A program's instructions and formula, under a figure.

use octoviz_sim::computer::Computer;

use super::page::{BODY, MARGIN, NUMBER, Page};
use crate::scene::Item;
use crate::text::{Face, Font};

/// The most instructions, and lines of a formula.
const MAX_LISTED: usize = 32;
const COLUMN_WIDTH: f32 = 330.0;
const ROW_HEIGHT: f32 = 21.0;

impl Page {
    pub fn listing(&mut self, computer: &Computer) {
        let inks = self.inks;
        let heading = Font::new(Face::SansBold, BODY.size);
        self.y += 12.0;
        self.paragraph("The program", heading, inks.text);
        let listing = computer.listing();
        let columns = ((self.width - 2.0 * MARGIN) / COLUMN_WIDTH) as usize;
        let rows = listing.len().min(MAX_LISTED).div_ceil(columns);
        for (place, instruction) in listing.iter().take(MAX_LISTED).enumerate() {
            let x = MARGIN + (place / rows) as f32 * COLUMN_WIDTH;
            let y = self.y + 10.0 + (place % rows) as f32 * ROW_HEIGHT;
            let name = Font::new(Face::MonoBold, NUMBER.size);
            self.items.extend([
                Item::text(&format!("{:>2}", instruction.address), NUMBER, (x, y), inks.muted),
                Item::text(&instruction.text, name, (x + 32.0, y), inks.text),
                Item::text(&instruction.effect, NUMBER, (x + 92.0, y), inks.text),
            ]);
        }
        self.y += rows as f32 * ROW_HEIGHT + 4.0;
        if listing.len() > MAX_LISTED {
            let more = format!("and {} more instructions", listing.len() - MAX_LISTED);
            self.paragraph(&more, BODY, inks.muted);
        }
        let Some(formula) = computer.formula() else { return };
        let subject = match formula.loop_start() {
            Some(_) => "One pass, repeated until A is 0",
            None => "Its formula",
        };
        self.y += 6.0;
        self.paragraph(subject, heading, inks.text);
        for line in formula.lines().iter().take(MAX_LISTED) {
            self.paragraph(line, NUMBER, inks.text);
        }
    }
}

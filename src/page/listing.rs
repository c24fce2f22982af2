//! A program's instructions and formula, under a figure.

use octoviz_sim::computer::Computer;

use super::Page;
use crate::scene::Item;
use crate::text::Font;

/// The most instructions, and lines of a formula.
const MAX_LISTED: usize = 32;
const CODE: Font = Font::mono(13.0);
const NAME: Font = Font::mono_bold(CODE.size);
const COLUMN_WIDTH: f32 = 290.0;
const ROW_HEIGHT: f32 = 19.0;
const ABOVE_HEADING: f32 = 6.0;
/// Where an instruction's name and its effect start, from its address.
const NAME_INDENT: f32 = 28.0;
const EFFECT_INDENT: f32 = 84.0;

impl Page<'_> {
    /// Adds the listing. A card has no room for one.
    pub fn listing(&mut self, computer: &Computer) {
        let inks = self.look.inks;
        self.subheading("The program");
        let listing = computer.listing();
        let columns = ((self.text_width() / COLUMN_WIDTH) as usize).max(1);
        let rows = listing.len().min(MAX_LISTED).div_ceil(columns);
        for (place, instruction) in listing.iter().take(MAX_LISTED).enumerate() {
            let x = self.margin() + (place / rows) as f32 * COLUMN_WIDTH;
            let y = self.y + ((place % rows) as f32 + 0.5) * ROW_HEIGHT;
            self.items.extend([
                Item::text(&format!("{:>2}", instruction.address), CODE, (x, y), inks.muted),
                Item::text(&instruction.text, NAME, (x + NAME_INDENT, y), inks.text),
                Item::text(&instruction.effect, CODE, (x + EFFECT_INDENT, y), inks.text),
            ]);
        }
        self.y += rows as f32 * ROW_HEIGHT + ABOVE_HEADING;
        if listing.len() > MAX_LISTED {
            let more = format!("and {} more instructions", listing.len() - MAX_LISTED);
            self.paragraph(&more, self.prose_font(), inks.muted);
        }
        let Some(formula) = computer.formula() else { return };
        self.subheading(match formula.loop_start() {
            Some(_) => "One pass, repeated until A is 0",
            None => "Its formula",
        });
        for line in formula.lines().iter().take(MAX_LISTED) {
            self.paragraph(line, CODE, inks.text);
        }
    }

    /// A line of code, below the drawing. A bare page and a card leave it out.
    pub fn code(&mut self, line: &str) {
        if self.shows_details() {
            self.paragraph(line, CODE, self.look.inks.text);
        }
    }

    /// The heading of a part that was added to the page.
    pub fn subheading(&mut self, text: &str) {
        self.y += ABOVE_HEADING;
        self.paragraph(text, self.look.sans_bold(self.prose_font().size), self.look.inks.text);
    }
}

//! The tree's rows and columns, and where they go on the page.

use octoviz_sim::computer::{Computer, Search};

use super::detail::{self, Mark};
use super::glyph::{self, Pen};
use super::view::View;
use super::{Options, Show, legend, prose};
use crate::figure::{CardWords, Drawn, Page};
use crate::look::Look;
use crate::scene::Item;
use crate::text::{Face, Font};

pub(super) const MARGIN: f32 = 20.0;
/// A narrow tree is spread by up to this much, for air.
const MOST_SPREAD: f32 = 1.5;
/// The columns beside the tree, and the gap between them and it.
const DIGIT_COLUMN: f32 = 40.0;
const MATCHED_COLUMN: f32 = 58.0;
const ANSWER_COLUMN: f32 = 66.0;
const GUTTER: f32 = 6.0;

pub(super) const STRONG_NUMBER: Font = Font::new(Face::MonoBold, 17.0);
pub(super) const BODY: Font = Font::new(Face::Sans, 15.0);
pub(super) const NUMBER: Font = Font::mono(14.0);
const HEADING: Font = Font::new(Face::Sans, 13.0);

/// Where everything is.
pub(super) struct Table {
    pub width: f32,
    pub marks: Vec<Mark>,
    /// The centre line of layer 0, and the distance to the next.
    top: f32,
    pitch: f32,
    /// How far marks reach below a centre line.
    pub foot: f32,
    /// The centre line of the counts, which an animation replaces with its moves.
    pub status_y: f32,
}

impl Table {
    /// The table, and the part of the picture that never moves.
    pub fn new(search: &Search, view: &View, options: &Options, look: &Look) -> (Self, Drawn) {
        let must_print = &search.must_print()[view.offset..][..view.layers];
        let must_print: Vec<_> = must_print
            .iter()
            .map(
                |numbers| {
                    if numbers.is_empty() { "–".into() } else { prose::list(numbers, 3, "…") }
                },
            )
            .collect();
        let print_column =
            must_print.iter().map(|text| STRONG_NUMBER.width(text) + 12.0).fold(46.0, f32::max);
        let left = MARGIN + DIGIT_COLUMN + print_column + GUTTER;
        let sides = left + GUTTER + MATCHED_COLUMN + ANSWER_COLUMN + MARGIN;

        let page_options = options.page();
        let mut page = Page::new(look, &page_options, CardWords::Beside);
        let width = page.room().width + 2.0 * MARGIN;
        let mut tree = detail::fit(search, view, options, width - sides);
        let spread = ((width - sides) / tree.width).clamp(1.0, MOST_SPREAD);
        tree.marks.iter_mut().for_each(|mark| {
            mark.x = left + (width - sides) / 2.0 + (mark.x - tree.width / 2.0) * spread
        });

        let pen = Pen { inks: look.inks, live: false };
        page.heading(&prose::headline(search));
        page.prose(&prose::question(search));
        page.note(prose::HOW_TO_READ);
        let top = page.room().top;
        let status_y = top + 8.0;

        let foot = if options.show == Show::All { glyph::PRINTED_FOOT } else { glyph::STRIP_FOOT };
        let pitch = foot + glyph::HEAD + if view.layers <= 6 { 38.0 } else { 23.0 };
        let table = Self { width, marks: tree.marks, top: status_y + 52.0, pitch, foot, status_y };
        let rows = table.rows(view.offset, &must_print, print_column, &pen);
        page.draw(rows, table.y(view.layers) + foot + 12.0 - top);
        if let Some(omission) = prose::omission(search, view) {
            page.prose(&omission);
        }
        for sign in prose::signs(search, view) {
            page.note(sign);
        }
        page.legend(legend::entries(&pen, view, &table.marks, options));
        if options.listing {
            page.listing(&Computer::from(search.program().clone()));
        }
        (table, page.finish(prose::alt(search, view)))
    }

    /// The centre line of a layer.
    pub fn y(&self, layer: usize) -> f32 {
        self.top + layer as f32 * self.pitch
    }

    /// The centres of the columns on the right.
    pub fn matched_x(&self) -> f32 {
        self.answer_x() - (ANSWER_COLUMN + MATCHED_COLUMN) / 2.0 - GUTTER
    }

    pub fn answer_x(&self) -> f32 {
        self.width - MARGIN - ANSWER_COLUMN / 2.0 + GUTTER
    }

    /// The bands, the columns on the left, and the headings of all columns.
    fn rows(
        &self,
        offset: usize,
        must_print: &[String],
        print_column: f32,
        Pen { inks, .. }: &Pen,
    ) -> Vec<Item> {
        let (digit_x, print_x, width) = (
            MARGIN + DIGIT_COLUMN / 2.0 - 4.0,
            MARGIN + DIGIT_COLUMN + print_column / 2.0,
            self.width,
        );
        let mut items = Vec::new();
        for (layer, numbers) in (1..).zip(must_print) {
            let y = self.y(layer);
            if layer % 2 == 1 {
                items.push(Item::rounded(
                    (width / 2.0, y + (self.foot - glyph::HEAD) / 2.0),
                    (width - MARGIN, self.pitch),
                    6.0,
                    inks.band,
                ));
            }
            items.push(Item::label(
                &(offset + layer).to_string(),
                NUMBER,
                (digit_x, y),
                inks.muted,
            ));
            items.push(Item::label(numbers, STRONG_NUMBER, (print_x, y), inks.text));
        }
        let headings = [
            (digit_x, "", "digit"),
            (print_x, "must", "print"),
            (self.matched_x(), "", "matched"),
            (self.answer_x(), "answer", "in octal"),
        ];
        let y = self.y(1) + (self.foot - glyph::HEAD - self.pitch) / 2.0 - 14.0;
        for (x, upper, lower) in headings {
            let lines =
                [(upper, y - 16.0), (lower, y)].into_iter().filter(|(text, _)| !text.is_empty());
            items.extend(lines.map(|(text, y)| Item::label(text, HEADING, (x, y), inks.muted)));
        }
        items
    }
}

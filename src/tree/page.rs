//! The page around the tree: heading, rows, columns, legend and listing, and where the tree goes.

use octoviz_sim::computer::{Computer, Search};

use super::detail::{self, Mark};
use super::glyph::{self, Pen};
use super::view::View;
use super::{Options, Show, legend, prose};
use crate::color::Rgb;
use crate::scene::{Font, Item, Scene};
use crate::text::Face;

pub(super) const MARGIN: f32 = 28.0;
/// The page is as wide as the tree needs, within these.
const WIDTHS: (f32, f32) = (800.0, 1200.0);
/// A narrow tree is spread by up to this much, for air.
const MOST_SPREAD: f32 = 1.5;
/// The columns beside the tree, and the gap between them and it.
const DIGIT_COLUMN: f32 = 40.0;
const MATCHED_COLUMN: f32 = 58.0;
const ANSWER_COLUMN: f32 = 66.0;
const GUTTER: f32 = 6.0;
/// The most instructions in a listing.
const MAX_LISTED: usize = 32;

pub(super) const BODY: Font = Font(Face::Sans, 15.0);
pub(super) const NUMBER: Font = Font(Face::Mono, 14.0);
pub(super) const STRONG_NUMBER: Font = Font(Face::MonoBold, 17.0);
pub(super) const TITLE: Font = Font(Face::SansBold, 26.0);
const HEADING: Font = Font(Face::Sans, 13.0);

/// Where everything is, and the part of the picture that never moves.
pub(super) struct Page {
    pub backdrop: Scene,
    pub marks: Vec<Mark>,
    /// The centre line of layer 0, and the distance to the next.
    top: f32,
    pitch: f32,
    /// How far marks reach below a centre line.
    pub foot: f32,
    /// The centre line of the counts, which an animation replaces with its moves.
    pub status_y: f32,
}

impl Page {
    pub fn new(search: &Search, view: &View, options: &Options) -> Self {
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

        let widest = options.width.map_or(WIDTHS.1, |width| width as f32);
        let mut tree = detail::fit(search, view, options, widest - sides);
        let width = options
            .width
            .map_or((tree.width + sides).ceil().clamp(WIDTHS.0, WIDTHS.1), |width| width as f32);
        let spread = ((width - sides) / tree.width).clamp(1.0, MOST_SPREAD);
        tree.marks.iter_mut().for_each(|mark| {
            mark.x = left + (width - sides) / 2.0 + (mark.x - tree.width / 2.0) * spread
        });

        let pen = Pen { inks: options.theme.inks(), live: false };
        let inks = &pen.inks;
        let mut flow = Flow { items: Vec::new(), width: width - 2.0 * MARGIN, y: MARGIN - 6.0 };
        let title = options.clean_title();
        title.iter().for_each(|title| flow.paragraph(title, TITLE, inks.text));
        flow.paragraph(
            &prose::headline(search),
            Font(Face::MonoBold, if title.is_some() { 19.0 } else { 26.0 }),
            inks.text,
        );
        flow.paragraph(&prose::question(search), BODY, inks.text);
        flow.paragraph(prose::HOW_TO_READ, BODY, inks.muted);
        let status_y = flow.y + 14.0;

        let foot = if options.show == Show::All { glyph::PRINTED_FOOT } else { glyph::STRIP_FOOT };
        let pitch = foot + glyph::HEAD + if view.layers <= 6 { 38.0 } else { 23.0 };
        let backdrop = Scene {
            width,
            height: 0.0,
            background: (!options.transparent).then_some(inks.page),
            items: Vec::new(),
        };
        let mut page =
            Self { backdrop, marks: tree.marks, top: status_y + 52.0, pitch, foot, status_y };
        flow.items.extend(page.rows(view.offset, &must_print, print_column, &pen));

        flow.y = page.y(view.layers) + foot + 26.0;
        prose::omission(search, view)
            .iter()
            .for_each(|omission| flow.paragraph(omission, BODY, inks.text));
        prose::signs(search, view).for_each(|sign| flow.paragraph(sign, BODY, inks.muted));
        flow.y =
            legend::draw(&mut flow.items, &pen, view, &page.marks, options, flow.y + 18.0, width);
        if options.listing {
            flow.listing(&Computer::from(search.program().clone()), &pen);
        }
        (page.backdrop.height, page.backdrop.items) = ((flow.y + MARGIN - 8.0).ceil(), flow.items);
        page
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
        self.backdrop.width - MARGIN - ANSWER_COLUMN / 2.0 + GUTTER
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
            self.backdrop.width,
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

/// Text set down the page.
struct Flow {
    items: Vec<Item>,
    width: f32,
    y: f32,
}

impl Flow {
    fn paragraph(&mut self, text: &str, font: Font, ink: Rgb) {
        for line in wrap(text, font, self.width) {
            self.items.push(Item::text(&line, font, (MARGIN, self.y + font.1 * 0.75), ink));
            self.y += (font.1 * 1.45).round();
        }
        self.y += 3.0;
    }

    fn listing(&mut self, computer: &Computer, Pen { inks, .. }: &Pen) {
        let heading = Font(Face::SansBold, BODY.1);
        self.y += 12.0;
        self.paragraph("The program", heading, inks.text);
        let listing = computer.listing();
        let columns = (self.width / 330.0) as usize;
        let rows = listing.len().min(MAX_LISTED).div_ceil(columns);
        for (place, instruction) in listing.iter().take(MAX_LISTED).enumerate() {
            let (x, y) = (
                MARGIN + (place / rows) as f32 * 330.0,
                self.y + 10.0 + (place % rows) as f32 * 21.0,
            );
            self.items.push(Item::text(
                &format!("{:>2}", instruction.address),
                NUMBER,
                (x, y),
                inks.muted,
            ));
            self.items.push(Item::text(
                &instruction.text,
                Font(Face::MonoBold, NUMBER.1),
                (x + 32.0, y),
                inks.text,
            ));
            self.items.push(Item::text(&instruction.effect, NUMBER, (x + 92.0, y), inks.text));
        }
        self.y += rows as f32 * 21.0 + 4.0;
        if listing.len() > MAX_LISTED {
            self.paragraph(
                &format!("and {} more instructions", listing.len() - MAX_LISTED),
                BODY,
                inks.muted,
            );
        }
        if let Some(formula) = computer.formula() {
            self.y += 6.0;
            self.paragraph(
                if formula.loop_start().is_some() {
                    "One pass, repeated until A is 0"
                } else {
                    "Its formula"
                },
                heading,
                inks.text,
            );
            formula
                .lines()
                .iter()
                .take(MAX_LISTED)
                .for_each(|line| self.paragraph(line, NUMBER, inks.text));
        }
    }
}

/// Breaks text at spaces, or anywhere in a word that is too long. Past a few lines, it is cut short.
fn wrap(text: &str, font: Font, width: f32) -> Vec<String> {
    const MAX_LINES: usize = 12;
    let (mut lines, mut rest) = (Vec::new(), text);
    while !rest.is_empty() && lines.len() < MAX_LINES {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(at, character)| {
            used += font.width(&rest[at..at + character.len_utf8()]);
            used > width
        });
        let end = overflow.map_or(rest.len(), |(at, _)| {
            rest[..at].rfind(' ').filter(|&space| 3 * space > at).unwrap_or(at)
        });
        lines.push(rest[..end].to_string());
        rest = rest[end..].trim_start();
    }
    if let Some(last) = lines.last_mut().filter(|_| !rest.is_empty()) {
        (0..2).for_each(|_| _ = last.pop());
        last.push('…');
    }
    lines
}

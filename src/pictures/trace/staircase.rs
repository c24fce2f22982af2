//! The still drawing: one row a pass, with A in binary, the bits that the pass reads, and its output.

use octoviz_sim::computer::{Pass, Reading};

use super::columns::Column;
use super::prose;
use super::run::Run;
use super::table::{DIGITS_HEIGHT, Field, NAMES_HEIGHT, Placed, ROOMY, Row, TIGHT, Table};
use crate::color::{Rgb, contrast, mix};
use crate::look::Look;
use crate::page::{Entry, PageOptions};
use crate::scene::{Item, Line, Point};
use crate::text::Font;
use crate::words::grouped;

/// Between a mark and the edge of its row.
const MARK_INSET: f32 = 2.0;
const MARK_RADIUS: f32 = 3.0;
/// The shares of the accent to try in the fill of a mark, and how far it must stand out from a band.
const FILL_STRENGTHS: [f32; 4] = [0.28, 0.35, 0.42, 0.5];
const FILL_CONTRAST: f32 = 1.3;
/// How far a band reaches into the margins.
const BAND_OVERHANG: f32 = 6.0;
const ARROW_LENGTH: f32 = 14.0;
/// The ways to mark a bit.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Direct,
    Selected,
    Tested,
}

pub struct Staircase<'a> {
    pub run: &'a Run,
    pub look: &'a Look,
    pub options: &'a PageOptions,
    pub table: &'a Table<'a>,
}

impl Mark {
    const ALL: [Self; 3] = [Self::Direct, Self::Selected, Self::Tested];

    fn is_in(self, reading: Reading) -> bool {
        match self {
            Self::Direct => reading.direct,
            Self::Selected => reading.selected,
            Self::Tested => reading.tested,
        }
    }
}

impl Staircase<'_> {
    pub fn items(&self) -> Vec<Item> {
        let mut items = self.header();
        for (index, row) in self.table.rows.iter().enumerate() {
            let y = self.table.middle_of(index);
            match row {
                Row::Pass(pass) => {
                    items.extend(self.band(index));
                    items.extend(self.bits(pass, y));
                    items.extend(
                        self.table.fields.iter().flat_map(|placed| self.value(placed, pass, y)),
                    );
                }
                Row::Gap(words) => items.extend(self.gap(words, y)),
            }
        }
        items.extend(self.divider());
        if !self.options.bare {
            items.extend(self.remarks());
        }
        items
    }

    /// The marks that are used, and what they mean.
    pub fn legend(&self) -> Vec<Entry<'_>> {
        let uses = |mark| {
            let marks =
                |pass| self.table.columns.all.iter().any(|column| self.has(pass, column, mark));
            self.table.rows.iter().any(|row| matches!(row, Row::Pass(pass) if marks(pass)))
        };
        let is_official = self.run.starts_from_the_low_digit();
        let mut entries = Vec::new();
        let size = (26.0, 16.0);
        for mark in Mark::ALL.into_iter().filter(|&mark| uses(mark)) {
            let meaning = match mark {
                Mark::Direct if is_official => "the last digit: read, then dropped",
                Mark::Direct => "read by the pass",
                Mark::Selected if is_official => "the bits that this digit points to: also read",
                Mark::Selected => "read at a place that other bits select",
                Mark::Tested => "settles a jump",
            };
            entries.push(Entry::new(meaning, size.0, move |at| vec![self.mark(mark, at, size)]));
        }
        for column in self.table.columns.all.iter().filter(|column| column.is_cut) {
            let meaning = match self.table.is_above_top(column) {
                true => "at the left: zeros above the top of A".into(),
                false => format!("{} bits left out", grouped(column.bits.clone().count() as u64)),
            };
            let font = Font::mono(ROOMY.text);
            let sample = move |at| vec![Item::label("…", font, at, self.look.inks.muted)];
            entries.push(Entry::new(meaning, font.width("…"), sample));
        }
        entries
    }

    fn header(&self) -> Vec<Item> {
        let inks = self.look.inks;
        let font = self.look.sans(self.table.measures.text);
        let upper = self.table.room.top + NAMES_HEIGHT / 2.0;
        let lower = self.table.room.top + NAMES_HEIGHT + DIGITS_HEIGHT / 2.0 - MARK_INSET;
        let mut items = Vec::new();
        for &Placed { field, left, width } in &self.table.fields {
            let (name, ink) = (field.name(), inks.muted);
            let y = if font.width(name) <= width { lower } else { upper };
            items.push(match field {
                Field::Number | Field::Octal => Item::text(name, font, (left, y), ink),
                Field::Prints if y == upper => Item::text_to(name, font, (left + width, y), ink),
                _ => Item::label(name, font, (left + width / 2.0, y), ink),
            });
        }
        let after_first_name = items[0].bounds.right() + ROOMY.gutter;
        let start = (self.table.bits_left.max(after_first_name), upper);
        items.push(Item::text("A in binary, under its octal digits", font, start, inks.muted));

        let digit_font = Font::mono_bold(self.table.measures.text + 3.0);
        for column in
            self.table.columns.all.iter().filter(|column| !self.table.is_above_top(column))
        {
            let bit = *column.bits.start();
            let at = (self.table.bits_left + column.middle(), lower);
            if column.is_cut {
                items.push(Item::label("…", digit_font, at, inks.muted));
            } else if bit % 3 == 1 {
                let digit = self.table.digits[bit as usize / 3].to_string();
                items.push(Item::label(&digit, digit_font, at, inks.accent));
            }
        }
        items
    }

    /// What leads the eye along a row: a band on every other one, or a rule on a transparent page.
    fn band(&self, index: usize) -> Option<Item> {
        let last = self.table.fields.last().expect("there is a field for the output");
        let (left, right) =
            (self.table.room.left - BAND_OVERHANG, last.left + last.width + BAND_OVERHANG);
        let (y, height) = (self.table.middle_of(index), self.table.measures.row);
        let inks = self.look.inks;
        if self.options.transparent {
            let top = y - height / 2.0;
            return Some(Item::polyline(
                &[(left, top), (right, top)],
                Line::solid(0.5),
                inks.faint,
            ));
        }
        let band = Item::rounded(((left + right) / 2.0, y), (right - left, height), 4.0, inks.band);
        index.is_multiple_of(2).then_some(band)
    }

    /// A line that keeps the numbers of the passes from being read as bits, where the two are close.
    fn divider(&self) -> Option<Item> {
        let Table { room, measures, .. } = *self.table;
        let Placed { left, width, .. } = self.table.fields[0];
        let x = left + width + measures.gutter / 2.0;
        let ends =
            [(x, room.top + NAMES_HEIGHT + DIGITS_HEIGHT), (x, room.top + self.table.height())];
        let line = Item::polyline(&ends, Line::solid(0.6), self.look.inks.line);
        (measures.gutter < ROOMY.gutter).then_some(line)
    }

    fn bits(&self, pass: &Pass, y: f32) -> Vec<Item> {
        let inks = self.look.inks;
        let columns = &self.table.columns.all;
        let marked = Mark::ALL.map(|mark| {
            columns.iter().map(|column| (column, self.has(pass, column, mark))).collect::<Vec<_>>()
        });
        let mut items = Vec::new();
        for (mark, columns) in Mark::ALL.into_iter().zip(&marked) {
            for stretch in columns.chunk_by(|(_, one), (_, next)| one == next) {
                let ((first, is_marked), (last, _)) = (stretch[0], stretch[stretch.len() - 1]);
                if is_marked {
                    let middle = (self.table.bits_left + (first.left + last.right()) / 2.0, y);
                    let size =
                        (last.right() - first.left, self.table.measures.row - 2.0 * MARK_INSET);
                    items.push(self.mark(mark, middle, size));
                }
            }
        }

        let size = (self.table.columns.pitch * 1.42).clamp(TIGHT.text, 14.0);
        let dropped = self.run.dropped(pass);
        for (index, column) in columns.iter().enumerate() {
            let [is_direct, is_selected, is_tested] = marked.each_ref().map(|marks| marks[index].1);
            let is_read = is_direct || is_selected || is_tested;
            if *column.bits.end() < dropped || self.table.is_above_top(column) && !is_read {
                continue;
            }
            let bit = *column.bits.start() as usize;
            let text = match self.table.digits.get(bit / 3) {
                _ if column.is_cut => "…",
                Some(digit) if (digit >> (bit % 3)) & 1 == 1 => "1",
                _ => "0",
            };
            let (font, ink) = match (is_read, is_direct) {
                (false, _) => (Font::mono(size), inks.muted),
                (true, false) => (Font::mono_bold(size), inks.text),
                (true, true) => (Font::mono_bold(size), inks.on(self.fill())),
            };
            items.push(Item::label(text, font, (self.table.bits_left + column.middle(), y), ink));
        }
        items
    }

    fn value(&self, &Placed { field, left, width }: &Placed, pass: &Pass, y: f32) -> Vec<Item> {
        let inks = self.look.inks;
        let text = field.value(pass, self.table.measures.longest_value);
        let font = field.font(self.table.measures.text);
        let middle = (left + width / 2.0, y);
        match field {
            Field::Number => vec![Item::text_to(&text, font, (left + width, y), inks.muted)],
            Field::Octal => vec![Item::text(&text, font, (left, y), inks.text)],
            Field::Carried(which) if pass.reads_b_and_c()[which] => {
                let size = (width + 2.0 * MARK_INSET, self.table.measures.row - 2.0 * MARK_INSET);
                let label = Item::label(&text, font, middle, inks.on(self.fill()));
                vec![self.mark(Mark::Direct, middle, size), label]
            }
            Field::Carried(_) => vec![Item::label(&text, font, middle, inks.muted)],
            Field::Prints => vec![Item::label(&text, font, middle, inks.text)],
        }
    }

    /// Three dots under the numbers of the passes, and what they stand for.
    fn gap(&self, words: &str, y: f32) -> Vec<Item> {
        let ink = self.look.inks.muted;
        let Placed { left, width, .. } = self.table.fields[0];
        let dot = |down: f32| Item::rounded((left + width - 4.0, y + down), (2.0, 2.0), 1.0, ink);
        let start = (left + width + self.table.measures.gutter, y);
        let words = Item::text(words, self.look.sans(self.table.measures.text), start, ink);
        vec![dot(-4.0), dot(0.0), dot(4.0), words]
    }

    /// Words beside the last rows, from the bottom up, for as long as they fit.
    fn remarks(&self) -> Vec<Item> {
        let font = self.look.sans(self.table.measures.text + 0.5);
        let ink = self.look.inks.accent;
        let mut items = Vec::new();
        for ((index, row), forms) in
            self.table.rows.iter().enumerate().rev().zip(prose::remarks(self.run))
        {
            let Row::Pass(pass) = row else { break };
            let dropped = self.run.dropped(pass);
            let end = self.table.columns.all.iter().rfind(|column| *column.bits.end() >= dropped);
            let tip = self.table.bits_left + end.map_or(0.0, Column::right) + ARROW_LENGTH / 2.0;
            let start = tip + ARROW_LENGTH * 1.4;
            let fits = |words: &&String| start + font.width(words) <= self.table.bits_right;
            let Some(words) = forms.iter().find(fits) else { break };
            let y = self.table.middle_of(index);
            let head = [(tip + 4.0, y - 3.5), (tip, y), (tip + 4.0, y + 3.5)];
            items.extend([
                Item::polyline(&head, Line::solid(1.1), ink),
                Item::polyline(&[(tip, y), (tip + ARROW_LENGTH, y)], Line::solid(1.1), ink),
                Item::text(words, font, (start, y), ink),
            ]);
        }
        items
    }

    fn mark(&self, mark: Mark, middle: Point, size: (f32, f32)) -> Item {
        let inks = self.look.inks;
        let shape = |colour| Item::rounded(middle, size, MARK_RADIUS, colour);
        let weight = (self.table.columns.pitch / 6.5).min(1.6);
        match mark {
            Mark::Direct => shape(self.fill()),
            Mark::Selected => shape(inks.second).outlined(Line::solid(weight)),
            Mark::Tested => shape(inks.active).outlined(Line::dotted(weight)),
        }
    }

    fn fill(&self) -> Rgb {
        let inks = self.look.inks;
        let fills = FILL_STRENGTHS.map(|strength| mix(inks.page, inks.accent, strength));
        let stands_out = |&fill: &Rgb| contrast(fill, inks.band) >= FILL_CONTRAST;
        fills.into_iter().find(stands_out).unwrap_or(fills[fills.len() - 1])
    }

    /// Whether a pass reads any bit of a column in this way.
    fn has(&self, pass: &Pass, column: &Column, mark: Mark) -> bool {
        let dropped = self.run.dropped(pass);
        let mut left = column.bits.clone().filter_map(|bit| bit.checked_sub(dropped));
        left.any(|bit| mark.is_in(pass.reading(bit)))
    }
}

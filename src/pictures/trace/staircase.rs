//! The still drawing: one row a pass, with A, the bits that the pass reads, and its output.

use octoviz_sim::computer::Pass;
use tiny_skia::Rect;

use super::columns::{Column, Columns, Radix};
use super::prose;
use super::run::{Read, TracedRun};
use super::table::{ARROW_LANE, Field, LABEL_LINE, PassTable, PlacedField, RowContent};
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Entry, Hotspot, Mark, PageOptions, Room};
use crate::scene::{Item, Line, Point};
use crate::words::grouped;

/// The size of A's digits, as a share of the distance between them.
const TYPE_SHARE: f32 = 1.28;
/// The height of a highlight, and how far it reaches into the gap after a group of bits.
const HIGHLIGHT: f32 = 16.0;
const OVERHANG: f32 = 2.0;
const ARROW_LENGTH: f32 = 13.0;
const GAP: f32 = 6.0;

pub struct Staircase<'a> {
    run: &'a TracedRun,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
    table: PassTable<'a>,
}

impl<'a> Staircase<'a> {
    pub fn new(
        run: &'a TracedRun,
        room: Room,
        look: &'a ResolvedLook,
        options: &'a PageOptions,
    ) -> Self {
        Self { run, look, options, table: PassTable::new(run, room, look, options) }
    }

    pub fn height(&self) -> f32 {
        self.table.foot - self.table.room.top
    }

    pub fn items(&self) -> Vec<Item> {
        let table = &self.table;
        let mut items = self.header();
        for (index, (pass, y)) in table.passes().enumerate() {
            items.extend(self.band(index, y));
            items.extend(self.digits(pass, &table.stairs, table.stairs_left, y, 0));
            if let Some((columns, left)) = &table.last_bits {
                items.extend(self.digits(pass, columns, *left, y, self.run.dropped(pass)));
            }
            items.extend(table.fields.iter().flat_map(|&field| self.value(field, pass, y)));
        }
        if !self.options.bare {
            items.extend(self.labels_above());
            items.extend(self.remarks());
        }
        // From the bottom up, so that the line from a pass's second mark runs behind its first.
        for row in table.rows.iter().rev() {
            match &row.content {
                RowContent::Pass(_) => {}
                RowContent::Gap(words) => {
                    let start = (table.stairs_left, row.middle);
                    items.push(Item::text(
                        &format!("… {words}"),
                        self.look.sans(LABEL),
                        start,
                        self.look.inks.muted,
                    ));
                }
                RowContent::Mark(marked, callout) => {
                    let (_, y) = table
                        .passes()
                        .find(|(pass, _)| pass.number == marked.number)
                        .expect("a mark follows its pass");
                    let x = table.end_of_row(self.run.dropped(marked)) - table.stairs.pitch / 2.0;
                    let (target, top) =
                        ((x, y + HIGHLIGHT / 2.0 + 1.5), row.middle + 2.0 - callout.height / 2.0);
                    items.extend(callout.below(
                        target,
                        top,
                        table.room.left..table.right - ARROW_LANE,
                    ));
                }
            }
        }
        items
    }

    /// The marks that are not drawn, with the reason.
    pub fn unplaced(&self) -> Vec<(&'a Mark, String)> {
        let mut drawn: Vec<_> = (self.table.rows.iter())
            .filter_map(|row| {
                if let RowContent::Mark(pass, _) = row.content { Some(pass.number) } else { None }
            })
            .collect();
        let mut unplaced = Vec::new();
        for mark in &self.options.marks {
            let count = self.run.trace.pass_count;
            match drawn.iter().position(|&number| number == mark.number()) {
                Some(index) => _ = drawn.remove(index),
                None if (1..=count).contains(&mark.number()) => {
                    unplaced.push((mark, "there is no room for it, or for its pass".into()))
                }
                None => unplaced
                    .push((mark, format!("the passes are numbered from 1 to {}", grouped(count)))),
            }
        }
        unplaced
    }

    /// The highlights that are used, and what they mean.
    pub fn legend(&self) -> Vec<Entry<'_>> {
        let is_official = self.run.starts_from_the_low_digit();
        let mut entries = Vec::new();
        for read in Read::ALL {
            let is_used = |(pass, _)| {
                self.table.stairs.all.iter().any(|column| self.reads(pass, column, 0, read))
            };
            let meaning = match read {
                _ if !self.table.passes().any(is_used) => continue,
                Read::Direct if is_official => "read, then dropped",
                Read::Direct => "read by the pass",
                Read::Selected if is_official => "also read by the pass",
                Read::Selected => "chosen by other bits",
                Read::Tested => "settles a jump",
            };
            let font = self.look.mono_bold(LABEL);
            let width = font.width("101") + 2.0 * OVERHANG;
            entries.push(Entry::new(meaning, width, move |at| {
                vec![self.highlight(read, at, width), Item::label("101", font, at, self.ink(read))]
            }));
        }
        for column in self.table.stairs.all.iter().filter(|column| column.is_cut) {
            let font = self.look.mono(LABEL);
            let sample = move |at| vec![Item::label("…", font, at, self.look.inks.muted)];
            let meaning = format!("{} bits left out", grouped(column.bits.end - column.bits.start));
            entries.push(Entry::new(meaning, font.width("…"), sample));
        }
        entries
    }

    /// A row for each pass, named by its number.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        let PassTable { room, right, row_height, .. } = self.table;
        let hotspot = |(pass, y): (&Pass, f32)| {
            let row = Rect::from_ltrb(room.left, y - row_height / 2.0, right, y + row_height / 2.0);
            Hotspot::new(
                row.expect("a row has a size"),
                pass.number.to_string(),
                prose::details(pass),
            )
        };
        self.table.passes().map(hotspot).collect()
    }

    /// The names of the fields, and A's octal digits over its bits.
    fn header(&self) -> Vec<Item> {
        let (table, inks, font) = (&self.table, &self.look.inks, self.look.sans(SMALL));
        let y = table.top - LABEL_LINE / 2.0;
        let mut items = Vec::new();
        for &PlacedField { field, left, width } in &table.fields {
            let half = font.width(field.name()) / 2.0;
            let x = (left + width / 2.0).clamp(table.room.left + half, table.right - half);
            items.push(Item::label(field.name(), font, (x, y), inks.muted));
        }
        if let Some((columns, left)) = &table.last_bits {
            let start = table.stairs_left.max(items[0].bounds.right() + GAP);
            items.push(Item::text("A in octal", font, (start, y), inks.muted));
            items.push(Item::label(
                "its last bits",
                font,
                (left + columns.width() / 2.0, y),
                inks.muted,
            ));
            return items;
        }
        for column in
            table.stairs.all.iter().filter(|column| column.is_cut || column.bits.start % 3 == 1)
        {
            let digit = table.digits[column.bits.start as usize / 3].to_string();
            let at = (table.stairs_left + column.left + table.stairs.pitch / 2.0, y);
            let text = if column.is_cut { "…" } else { &digit };
            items.push(Item::label(text, self.look.mono_bold(EMPHASIS + 2.0), at, inks.accent));
        }
        items
    }

    /// The goal, over the outputs, and the order in which A's digits are chosen, over those.
    fn labels_above(&self) -> Vec<Item> {
        let (table, inks) = (&self.table, &self.look.inks);
        let (plain, bold) = (self.look.sans(LABEL), self.look.sans_bold(LABEL));
        let (left, y) = (table.room.left, table.room.top + LABEL_LINE / 2.0 - 2.0);
        let orders = prose::order(self.run, table.stairs.radix == Radix::Binary);
        let least = plain.width(&orders[orders.len() - 2]).min((table.right - left) / 2.0)
            + ARROW_LENGTH
            + 3.0 * GAP;
        let mut items = Vec::new();
        let mut free_to = table.right;
        let mut goals = prose::goal(self.run).into_iter();
        if let Some(goal) = goals.find(|goal| left + least + bold.width(goal) <= table.right) {
            items.push(Item::text_to(&goal, bold, (table.right, y), inks.text));
            free_to -= bold.width(&goal) + 2.0 * GAP;
        }
        let fits = |words: &&String| left + plain.width(words) + GAP + ARROW_LENGTH <= free_to;
        let Some(order) = orders.iter().find(fits) else { return items };
        if self.run.staircase_stride().is_none() {
            items.push(Item::text(order, plain, (left, y), inks.muted));
            return items;
        }
        items.push(Item::text(order, plain, (left, y), inks.accent));
        let tail = left + plain.width(order) + GAP;
        let tip = table.end_of_row(0).min(free_to).max(tail + ARROW_LENGTH);
        items.extend(arrow((tail, y), (tip, y), inks.accent));
        items
    }

    /// The argument for building A from the top: beside the rows, and along the outputs.
    fn remarks(&self) -> Vec<Item> {
        if self.run.staircase_stride().is_none() {
            return Vec::new();
        }
        let (table, inks, font) = (&self.table, &self.look.inks, self.look.sans(LABEL));
        let mut items = Vec::new();
        let mut has_explained = false;
        for (pass, y) in table.passes() {
            let tip = table.end_of_row(self.run.dropped(pass)) + GAP;
            let start = tip + ARROW_LENGTH + GAP / 2.0;
            let from_the_last = self.run.trace.pass_count - pass.number;
            let (wordings, ink) = match prose::remark(self.run, pass, from_the_last) {
                Some(wordings) => (wordings, inks.accent),
                // What a pass does is said once, in the first row that has room.
                None if !has_explained => (vec![prose::what_a_pass_does(self.run)], inks.muted),
                None => continue,
            };
            if let Some(words) =
                wordings.iter().find(|words| start + font.width(words) <= table.stairs_right)
            {
                items.extend(arrow((tip + ARROW_LENGTH, y), (tip, y), ink));
                items.push(Item::text(words, font, (start, y), ink));
                has_explained = true;
            }
        }

        let (x, y) = (table.right - 4.0, table.foot - LABEL_LINE / 2.0 + 2.0);
        let end = (x - 2.0 * GAP, y);
        let mut wordings = prose::MATCHED_FROM_THE_LAST.iter();
        if let Some(words) = wordings.find(|words| table.room.left + font.width(words) <= end.0) {
            items.push(Item::text_to(words, font, end, inks.accent));
            items.push(Item::polyline(&[(x - GAP - 1.0, y), (x, y)], ARROW_LINE, inks.accent));
            items.extend(arrow((x, y), (x, table.top + GAP), inks.accent));
        }
        items
    }

    /// What leads the eye along a row: a band on every other one, or a rule on a transparent page.
    fn band(&self, index: usize, y: f32) -> Option<Item> {
        let (left, right, height) = (self.table.room.left, self.table.right, self.table.row_height);
        let inks = &self.look.inks;
        if self.options.transparent {
            let top = y - height / 2.0;
            return Some(Item::polyline(
                &[(left, top), (right, top)],
                Line::solid(0.5),
                inks.faint,
            ));
        }
        let band = Item::rounded((left.midpoint(right), y), (right - left, height), 4.0, inks.band);
        index.is_multiple_of(2).then_some(band)
    }

    /// What is left of A in a row, with its highlights. The columns count bits from `offset`.
    fn digits(&self, pass: &Pass, columns: &Columns, left: f32, y: f32, offset: u64) -> Vec<Item> {
        let (dropped, top) = (self.run.dropped(pass), 3 * self.table.digits.len() as u64);
        let is_left = |column: &&Column| {
            column.bits.end + offset > dropped && column.bits.start + offset < top
        };
        let shown: Vec<_> = columns.all.iter().filter(is_left).collect();
        // The bits beside an octal staircase show the finer readings.
        let reads = if columns.radix == Radix::Octal { &Read::ALL[..1] } else { &Read::ALL };

        let mut items = Vec::new();
        for &read in reads {
            let is_read = |column: &Column| self.reads(pass, column, offset, read);
            for run in shown
                .chunk_by(|one, next| is_read(one) == is_read(next))
                .filter(|run| is_read(run[0]))
            {
                let (first, last) = (run[0], run[run.len() - 1]);
                let has_gap = |bit: u64| {
                    read == Read::Direct && columns.radix == Radix::Binary && bit.is_multiple_of(3)
                };
                let start = first.left - if has_gap(first.bits.end) { OVERHANG } else { 0.0 };
                let end = last.left
                    + columns.pitch
                    + if has_gap(last.bits.start) { OVERHANG } else { 0.0 };
                items.push(self.highlight(read, (left + start.midpoint(end), y), end - start));
            }
        }

        let fitting = SMALL * columns.pitch / self.look.mono_bold(SMALL).width("0");
        let size = (columns.pitch * TYPE_SHARE).min(fitting).clamp(SMALL, EMPHASIS);
        for column in shown {
            let bit = column.bits.start + offset;
            let digit = self.table.digits[bit as usize / 3];
            let text = match columns.radix {
                _ if column.is_cut => "…".into(),
                Radix::Octal => digit.to_string(),
                Radix::Binary => ((digit >> (bit % 3)) & 1).to_string(),
            };
            let (font, ink) =
                match reads.iter().find(|&&read| self.reads(pass, column, offset, read)) {
                    Some(&read) => (self.look.mono_bold(size), self.ink(read)),
                    None => (self.look.mono(size), self.look.inks.muted),
                };
            items.push(Item::label(
                &text,
                font,
                (left + column.left + columns.pitch / 2.0, y),
                ink,
            ));
        }
        items
    }

    fn value(
        &self,
        PlacedField { field, left, width }: PlacedField,
        pass: &Pass,
        y: f32,
    ) -> Vec<Item> {
        let inks = &self.look.inks;
        let (text, font) = (field.value(pass, self.table.room), field.font(self.look));
        let middle = (left + width / 2.0, y);
        match field {
            Field::Number => vec![Item::text_to(&text, font, (left + width, y), inks.muted)],
            Field::Carried(which) if pass.reads_b_and_c()[which] => vec![
                self.highlight(Read::Direct, middle, width + 2.0 * OVERHANG),
                Item::label(&text, font, middle, self.ink(Read::Direct)),
            ],
            Field::Carried(_) => vec![Item::label(&text, font, middle, inks.muted)],
            Field::Prints => vec![Item::label(&text, font, middle, inks.text)],
        }
    }

    /// A tint behind bits, or a line under or over them, which takes no room from their neighbours.
    fn highlight(&self, read: Read, (x, y): Point, width: f32) -> Item {
        let inks = &self.look.inks;
        let rule = |y: f32, line, ink| {
            Item::polyline(&[(x - width / 2.0 + 1.0, y), (x + width / 2.0 - 1.0, y)], line, ink)
        };
        match read {
            Read::Direct => Item::rounded((x, y), (width, HIGHLIGHT), 3.0, inks.tint(inks.accent)),
            Read::Selected => rule(y + HIGHLIGHT / 2.0, Line::solid(2.0), inks.second),
            Read::Tested => rule(y - HIGHLIGHT / 2.0, Line::dotted(1.5), inks.active),
        }
    }

    fn ink(&self, read: Read) -> Rgb {
        let inks = &self.look.inks;
        match read {
            Read::Direct => inks.on(inks.tint(inks.accent)),
            Read::Selected => inks.second,
            Read::Tested => inks.active,
        }
    }

    /// Whether a pass reads any bit of a column in this way.
    fn reads(&self, pass: &Pass, column: &Column, offset: u64, read: Read) -> bool {
        let dropped = self.run.dropped(pass);
        let mut left = column.bits.clone().filter_map(|bit| (bit + offset).checked_sub(dropped));
        left.any(|bit| read.is_in(pass.reading(bit)))
    }
}

const ARROW_LINE: Line = Line::solid(1.1);

pub fn arrow(tail: Point, tip: Point, ink: Rgb) -> [Item; 2] {
    let length = (tail.0 - tip.0).hypot(tail.1 - tip.1).max(1.0);
    let back = (3.75 * (tail.0 - tip.0) / length, 3.75 * (tail.1 - tip.1) / length);
    let barb = |side: f32| (tip.0 + back.0 + side * back.1, tip.1 + back.1 - side * back.0);
    let head = [barb(0.9), tip, barb(-0.9)];
    [Item::polyline(&[tail, tip], ARROW_LINE, ink), Item::polyline(&head, ARROW_LINE, ink)]
}

//! The staircase: one row for each pass, with A, the bits that the pass reads, and its output.

use octoviz_sim::computer::Pass;

use super::columns::{Column, Columns, Radix};
use super::prose;
use super::run::{self, Read, TracedRun};
use super::table::{AROUND_MARK, ARROW_LANE, Field, LABEL_LINE, PassRow, PassTable, PlacedField};
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Entry, Hotspot, PageBuilder, PageOptions};
use crate::scene::{ARROW_LINE, Item, Line, Point, arrow};
use crate::words::counted;

/// The font size of A's digits, as a multiple of the distance between them.
const TYPE_SHARE: f32 = 1.28;
/// The height of a highlight.
const HIGHLIGHT: f32 = 16.0;
/// How far a highlight extends into the gap between groups of bits.
const OVERHANG: f32 = 2.0;
const ARROW_LENGTH: f32 = 13.0;
const GAP: f32 = 6.0;

pub struct Staircase<'a> {
    pub run: &'a TracedRun,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
    pub table: PassTable<'a>,
}

impl<'a> Staircase<'a> {
    pub fn new(run: &'a TracedRun, page: &PageBuilder<'a>) -> Self {
        Self { run, look: page.look, options: page.options, table: PassTable::new(run, page) }
    }

    /// The items that are the same in every step: the header, the labels above it, and the rows' bands.
    pub fn backdrop(&self) -> Vec<Item> {
        let mut items = self.header();
        let rows = self.table.rows.iter().enumerate();
        items.extend(rows.filter_map(|(index, row)| self.band(index, row.middle)));
        if !self.options.bare {
            items.extend(self.labels_above());
        }
        items
    }

    /// One pass: its digits, its other columns and its marks.
    pub fn row(&self, row: &PassRow) -> Vec<Item> {
        let (table, &PassRow { pass, middle: y, skipped, .. }) = (&self.table, row);
        let dropped = self.run.dropped(pass);
        let mut items = self.digits(pass, &table.stairs, table.stairs_left, y, 0);
        if let Some((columns, left)) = &table.last_bits {
            items.extend(self.digits(pass, columns, *left, y, dropped));
        }
        items.extend(table.fields.iter().flat_map(|&field| self.value(field, pass, y)));
        if skipped > 0 {
            let words = format!("{} left out", counted(skipped, "pass"));
            items.push(self.omission(&words, y - table.row_height));
        }
        // The first mark points at the row, and each later mark points at the mark above it.
        let x = table.end_of_row(dropped) - table.stairs.pitch / 2.0;
        let (mut target, mut top) = (y + HIGHLIGHT / 2.0 + 1.5, y + table.row_height / 2.0);
        for callout in &row.marks {
            let across = table.room.left..table.right - ARROW_LANE;
            items.extend(callout.below((x, target), top + AROUND_MARK - 3.0, across));
            top += callout.height + AROUND_MARK;
            target = top - 3.0;
        }
        items
    }

    /// The outline around the current row of a moving staircase.
    pub fn outline(&self, row: &PassRow) -> Item {
        let PassTable { room, right, row_height, .. } = self.table;
        let size = (right - room.left - 1.5, row_height);
        let centre = (room.left.midpoint(right), row.middle);
        Item::rounded(centre, size, 4.0, self.look.inks.active).outlined(Line::solid(1.5))
    }

    /// A line that stands for passes that are not drawn.
    fn omission(&self, words: &str, y: f32) -> Item {
        let start = (self.table.stairs_left, y);
        Item::text(&format!("… {words}"), self.look.sans(LABEL), start, self.look.inks.muted)
    }

    /// An entry for each kind of highlight that is drawn, and for the ellipsis.
    pub fn legend(&self) -> Vec<Entry<'_>> {
        let is_official = self.run.starts_from_the_low_digit();
        let mut entries = Vec::new();
        for read in Read::ALL {
            let is_used = |row: &PassRow| {
                let reads = |column| self.reads(row.pass, column, 0, read);
                let reads_b_or_c = read == Read::Direct && row.pass.reads_b_and_c().contains(&true);
                reads_b_or_c || self.table.stairs.all.iter().any(reads)
            };
            let meaning = match read {
                _ if !self.table.rows.iter().any(is_used) => continue,
                Read::Direct if is_official => "last digit: read, then dropped",
                Read::Direct => "bits that affect this output",
                Read::Selected if is_official => "other bits that affect this output",
                Read::Selected => "bits that other bits select",
                Read::Tested => "bits that decide a jump",
            };
            let font = self.look.mono_bold(LABEL);
            let width = font.width("101") + 2.0 * OVERHANG;
            entries.push(Entry::new(meaning, width, move |at| {
                vec![self.highlight(read, at, width), Item::label("101", font, at, self.ink(read))]
            }));
        }
        for column in self.table.stairs.all.iter().filter(|column| column.is_ellipsis) {
            let font = self.look.mono(LABEL);
            let sample = move |at| vec![Item::label("…", font, at, self.look.inks.muted)];
            let meaning = counted(column.bits.end - column.bits.start, "bit") + " left out";
            entries.push(Entry::new(meaning, font.width("…"), sample));
        }
        entries
    }

    /// A hotspot for each row, named by its pass's number.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        let PassTable { room, right, row_height, .. } = self.table;
        let hotspot = |&PassRow { pass, middle: y, .. }| {
            let (corner, size) =
                ((room.left, y - row_height / 2.0), (right - room.left, row_height));
            Hotspot::new(corner, size, &pass.number.to_string(), prose::details(pass))
        };
        self.table.rows.iter().map(hotspot).collect()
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
            let middle = (left + columns.width() / 2.0, y);
            items.push(Item::label("last bits", font, middle, inks.muted));
            return items;
        }
        let is_middle_bit = |column: &&Column| column.is_ellipsis || column.bits.start % 3 == 1;
        for column in table.stairs.all.iter().filter(is_middle_bit) {
            let digit = table.digits[column.bits.start as usize / 3].to_string();
            let at = (table.stairs_left + column.left + table.stairs.pitch / 2.0, y);
            let text = if column.is_ellipsis { "…" } else { &digit };
            items.push(Item::label(text, self.look.mono_bold(EMPHASIS + 2.0), at, inks.accent));
        }
        items
    }

    /// The labels above the header: the order in which A's digits are chosen on the left, the goal on the right.
    fn labels_above(&self) -> Vec<Item> {
        let (table, inks) = (&self.table, &self.look.inks);
        let (plain, bold) = (self.look.sans(LABEL), self.look.sans_bold(LABEL));
        let (left, y) = (table.room.left, table.room.top + LABEL_LINE / 2.0 - 2.0);
        let orders = prose::order(self.run, table.stairs.radix == Radix::Binary);
        // The goal must leave this much width for a short wording of the order.
        let short = plain.width(&orders[orders.len() - 2]).min((table.right - left) / 2.0);
        let least = short + ARROW_LENGTH + 3.0 * GAP;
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
        // A longer arrow would seem to point at the goal.
        let tip = (tail + 2.0 * ARROW_LENGTH).min(free_to);
        items.extend(arrow(&[(tail, y), (tip, y)], inks.accent));
        items
    }

    /// The labels that explain why A is built from the top, or else the line that says why the run stopped.
    pub fn remarks(&self) -> Vec<Item> {
        let (table, inks, font) = (&self.table, &self.look.inks, self.look.sans(LABEL));
        if let Some(fault) = &self.run.trace.fault {
            let y = table.bottom - table.row_height / 2.0;
            return vec![self.omission(&prose::ending(fault), y)];
        }
        if self.options.bare || self.run.staircase_stride().is_none() {
            return Vec::new();
        }
        let mut items = Vec::new();
        let mut has_explained = false;
        for &PassRow { pass, middle: y, .. } in &table.rows {
            let tip = table.end_of_row(self.run.dropped(pass)) + GAP;
            let start = tip + ARROW_LENGTH + GAP / 2.0;
            let (wordings, ink) = match prose::remark(self.run, pass) {
                Some(wordings) => (wordings, inks.accent),
                // Say what a pass does once, in the first row that has room.
                None if !has_explained => (vec![prose::what_a_pass_does(self.run)], inks.muted),
                None => continue,
            };
            let fits = |words: &&String| start + font.width(words) <= table.stairs_right;
            if let Some(words) = wordings.iter().find(fits) {
                let [shaft, head] = arrow(&[(tip + ARROW_LENGTH, y), (tip, y)], ink);
                items.extend([Item { line: Some(Line::leader(ARROW_LINE.width)), ..shaft }, head]);
                items.push(Item::text(words, font, (start, y), ink));
                has_explained = true;
            }
        }

        let (x, y) = (table.right - 4.0, table.bottom - LABEL_LINE / 2.0 + 2.0);
        let end = (x - 2.0 * GAP, y);
        let mut wordings = prose::MATCHED_FROM_THE_LAST.iter();
        if let Some(words) = wordings.find(|words| table.room.left + font.width(words) <= end.0) {
            items.push(Item::text_to(words, font, end, inks.accent));
            items.push(Item::polyline(&[(x - GAP - 1.0, y), (x, y)], ARROW_LINE, inks.accent));
            items.extend(arrow(&[(x, y), (x, table.top + GAP)], inks.accent));
        }
        items
    }

    /// A band behind every other row, or a thin rule above each row on a transparent page.
    fn band(&self, index: usize, y: f32) -> Option<Item> {
        let (left, right, height) = (self.table.room.left, self.table.right, self.table.row_height);
        let inks = &self.look.inks;
        if self.options.transparent {
            let top = y - height / 2.0;
            let ends = [(left, top), (right, top)];
            return Some(Item::polyline(&ends, Line::solid(0.5), inks.faint));
        }
        let band = Item::rounded((left.midpoint(right), y), (right - left, height), 4.0, inks.band);
        index.is_multiple_of(2).then_some(band)
    }

    /// The digits of A that remain in a row, with its highlights. `offset` is added to the columns' bit positions.
    fn digits(&self, pass: &Pass, columns: &Columns, left: f32, y: f32, offset: u64) -> Vec<Item> {
        let (dropped, top) = (self.run.dropped(pass), 3 * self.table.digits.len() as u64);
        let is_left = |column: &&Column| {
            column.bits.end + offset > dropped && column.bits.start + offset < top
        };
        let shown: Vec<_> = columns.all.iter().filter(is_left).collect();
        // Octal digits show only direct reads. The binary columns beside them show the rest.
        let reads = if columns.radix == Radix::Octal { &Read::ALL[..1] } else { &Read::ALL };

        let mut items = Vec::new();
        for &read in reads {
            let is_read = |column: &Column| self.reads(pass, column, offset, read);
            let runs = shown.chunk_by(|one, next| is_read(one) == is_read(next));
            for run in runs.filter(|run| is_read(run[0])) {
                let (first, last) = (run[0], run[run.len() - 1]);
                let has_gaps = read == Read::Direct && columns.radix == Radix::Binary;
                let overhang =
                    |bit: u64| if has_gaps && bit.is_multiple_of(3) { OVERHANG } else { 0.0 };
                let start = first.left - overhang(first.bits.end);
                let end = last.left + columns.pitch + overhang(last.bits.start);
                items.push(self.highlight(read, (left + start.midpoint(end), y), end - start));
            }
        }

        let fitting = columns.pitch / self.look.mono_bold(1.0).width("0");
        let size = (columns.pitch * TYPE_SHARE).min(fitting).clamp(SMALL, EMPHASIS);
        for column in shown {
            let bit = column.bits.start + offset;
            let text = match columns.radix {
                _ if column.is_ellipsis => "…".into(),
                Radix::Octal => self.table.digits[bit as usize / 3].to_string(),
                Radix::Binary => run::bit(&self.table.digits, bit).to_string(),
            };
            let (font, ink) =
                match reads.iter().find(|&&read| self.reads(pass, column, offset, read)) {
                    Some(&read) => (self.look.mono_bold(size), self.ink(read)),
                    None => (self.look.mono(size), self.look.inks.muted),
                };
            let middle = (left + column.left + columns.pitch / 2.0, y);
            items.push(Item::label(&text, font, middle, ink));
        }
        items
    }

    /// A pass's value in one of the text columns.
    fn value(&self, placed: PlacedField, pass: &Pass, y: f32) -> Vec<Item> {
        let PlacedField { field, left, width } = placed;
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

    /// A tint behind some bits, a line under them, or a dotted line over them.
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

//! The still drawing: one row a pass, with A in binary, the bits that the pass reads, and its output.

use octoviz_sim::computer::{Pass, Reading};

use super::columns::{Column, Columns, Extent};
use super::prose::{self, cut_short};
use super::run::{Run, bit_length, octal_digits};
use crate::color::Rgb;
use crate::figure::{Entry, PageOptions, Room};
use crate::look::Look;
use crate::scene::{Item, Line, Point};
use crate::text::Font;
use crate::words::grouped;

/// A room under this many points wide gets the tight measures.
const NARROW: f32 = 480.0;
/// The heights of the two lines above the rows: the names of the columns, and A's octal digits.
const NAMES_HEIGHT: f32 = 18.0;
const DIGITS_HEIGHT: f32 = 24.0;
/// A card lowers its rows to this, and then leaves passes out.
const LOWEST_ROW: f32 = 17.5;
/// Between a mark and the edge of its row.
const MARK_INSET: f32 = 2.0;
const MARK_RADIUS: f32 = 3.0;
/// How far a band reaches into the margins.
const BAND_OVERHANG: f32 = 6.0;
/// The width that the bits are given at least, so that remarks fit beside a short A.
const WITH_REMARKS: f32 = 420.0;
const ARROW_LENGTH: f32 = 14.0;
/// No pass tells apart the zeros that lie further above A than this.
const FURTHEST_ZERO: u64 = 20;

#[derive(Clone, Copy)]
struct Measures {
    row: f32,
    /// Between the parts of a row.
    gutter: f32,
    /// The size of names, remarks and the numbers beside the bits.
    text: f32,
    /// The most characters of what a pass prints, and of B or C.
    longest_value: usize,
}

const ROOMY: Measures = Measures { row: 24.0, gutter: 13.0, text: 12.0, longest_value: 15 };
const TIGHT: Measures = Measures { row: 21.0, gutter: 6.0, text: 11.0, longest_value: 7 };

/// The ways to mark a bit.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Direct,
    Selected,
    Tested,
}

enum Row<'a> {
    Pass(&'a Pass),
    /// What stands in for passes that are not drawn.
    Gap(String),
}

/// A column of text beside the bits, with a value for each pass.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Number,
    Octal,
    /// B or C, as 0 or 1.
    Carried(usize),
    Prints,
}

struct Placed {
    field: Field,
    left: f32,
    width: f32,
}

pub struct Staircase<'a> {
    run: &'a Run,
    look: &'a Look,
    options: &'a PageOptions,
    room: Room,
    measures: Measures,
    /// The first pass's A, from its lowest digit.
    digits: Vec<u8>,
    fields: Vec<Placed>,
    columns: Columns,
    /// The left of the columns, and how far right a remark may reach.
    bits_left: f32,
    bits_right: f32,
    rows: Vec<Row<'a>>,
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

impl Field {
    fn name(self) -> &'static str {
        match self {
            Self::Number => "pass",
            Self::Octal => "A in octal",
            Self::Carried(which) => ["B", "C"][which],
            Self::Prints => "prints",
        }
    }

    fn value(self, pass: &Pass, longest: usize) -> String {
        match self {
            Self::Number => pass.number.to_string(),
            Self::Octal => format!("{:o}", pass.registers[0]),
            Self::Carried(which) => {
                cut_short(&pass.registers[1 + which].to_string(), longest / 2 + 2)
            }
            Self::Prints if pass.printed.is_empty() => "–".into(),
            Self::Prints => cut_short(&prose::list(&pass.printed), longest),
        }
    }

    fn font(self, size: f32) -> Font<'static> {
        match self {
            Self::Number | Self::Carried(_) => Font::mono(size),
            Self::Octal => Font::mono(TIGHT.text),
            Self::Prints => Font::mono_bold(size + 2.0),
        }
    }
}

impl<'a> Staircase<'a> {
    pub fn new(run: &'a Run, room: Room, look: &'a Look, options: &'a PageOptions) -> Self {
        let is_narrow = room.width < NARROW;
        let mut measures = if is_narrow { TIGHT } else { ROOMY };
        let Measures { gutter, text, longest_value, .. } = measures;
        let passes = &run.trace.passes;
        let digits = octal_digits(&run.a);
        let extent = Extent { digits: digits.len() as u64, zeros: zeros_read(run, digits.len()) };

        let width_of = |field: Field| {
            let widths =
                passes.iter().map(|pass| field.font(text).width(&field.value(pass, longest_value)));
            // In a narrow room, the names of the outer fields are set above the digits instead.
            let is_named_above = is_narrow && matches!(field, Field::Number | Field::Prints);
            let name = if is_named_above { 0.0 } else { look.sans(text).width(field.name()) };
            widths.fold(name, f32::max)
        };
        let taken =
            |fields: &[Field]| fields.iter().map(|&field| width_of(field) + gutter).sum::<f32>();
        let is_read = |&which: &usize| passes.iter().any(|pass| pass.reads_b_and_c()[which]);
        let after: Vec<_> =
            (0..2).filter(is_read).map(Field::Carried).chain([Field::Prints]).collect();
        let mut before = vec![Field::Number, Field::Octal];
        if !extent.fits_easily(room.width - taken(&before) - taken(&after)) {
            before.pop();
        }
        let most = room.width - taken(&before) - taken(&after);
        let columns = Columns::new(extent, most);
        let bits_left = room.left + taken(&before);
        let bits_right = bits_left + columns.width().max(most.min(WITH_REMARKS));

        let mut fields = Vec::new();
        for (group, mut left) in [(before, room.left), (after, bits_right + gutter)] {
            for field in group {
                let width = width_of(field);
                fields.push(Placed { field, left, width });
                left += width + gutter;
            }
        }

        let for_rows = room.height.map_or(f32::MAX, |height| height - NAMES_HEIGHT - DIGITS_HEIGHT);
        let rows = rows(run, &columns, (for_rows / LOWEST_ROW) as usize);
        measures.row = measures.row.min(for_rows / rows.len() as f32);
        Self {
            run,
            look,
            options,
            room,
            measures,
            digits,
            fields,
            columns,
            bits_left,
            bits_right,
            rows,
        }
    }

    pub fn height(&self) -> f32 {
        NAMES_HEIGHT + DIGITS_HEIGHT + self.rows.len() as f32 * self.measures.row
    }

    pub fn items(&self) -> Vec<Item> {
        let mut items = self.header();
        for (index, row) in self.rows.iter().enumerate() {
            let y = self.middle_of(index);
            match row {
                Row::Pass(pass) => {
                    items.extend(self.band(index));
                    items.extend(self.bits(pass, y));
                    items.extend(self.fields.iter().flat_map(|placed| self.value(placed, pass, y)));
                }
                Row::Gap(words) => items.extend(self.gap(words, y)),
            }
        }
        if !self.options.bare {
            items.extend(self.remarks());
        }
        items
    }

    /// The marks that are used, and what they mean.
    pub fn legend(&self) -> Vec<Entry<'_>> {
        let uses = |mark| {
            let marks = |pass| self.columns.all.iter().any(|column| self.has(pass, column, mark));
            self.rows.iter().any(|row| matches!(row, Row::Pass(pass) if marks(pass)))
        };
        let mut entries = Vec::new();
        let size = (26.0, 16.0);
        for mark in Mark::ALL.into_iter().filter(|&mark| uses(mark)) {
            let meaning = match mark {
                Mark::Direct if uses(Mark::Selected) => "read first",
                Mark::Direct => "read by the pass",
                Mark::Selected if uses(Mark::Direct) && !self.run.carries() => {
                    "read next, at a place that the first bits select"
                }
                Mark::Selected => "read at a place that data selects",
                Mark::Tested => "settles a jump",
            };
            entries.push(Entry::new(meaning, size.0, move |at| vec![self.mark(mark, at, size)]));
        }
        for column in self.columns.all.iter().filter(|column| column.is_cut) {
            let meaning = match self.is_above_top(column) {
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
        let font = self.look.sans(self.measures.text);
        let upper = self.room.top + NAMES_HEIGHT / 2.0;
        let lower = self.room.top + NAMES_HEIGHT + DIGITS_HEIGHT / 2.0 - MARK_INSET;
        let mut items = Vec::new();
        for &Placed { field, left, width } in &self.fields {
            let (name, ink) = (field.name(), inks.muted);
            let y = if font.width(name) <= width { lower } else { upper };
            items.push(match field {
                Field::Number | Field::Octal => Item::text(name, font, (left, y), ink),
                Field::Prints if y == upper => Item::text_to(name, font, (left + width, y), ink),
                _ => Item::label(name, font, (left + width / 2.0, y), ink),
            });
        }
        let after_first_name = items[0].bounds.right() + ROOMY.gutter;
        let start = (self.bits_left.max(after_first_name), upper);
        items.push(Item::text("A in binary, under its octal digits", font, start, inks.muted));

        let digit_font = Font::mono_bold(self.measures.text + 3.0);
        for column in self.columns.all.iter().filter(|column| !self.is_above_top(column)) {
            let bit = *column.bits.start();
            let at = (self.bits_left + column.middle(), lower);
            if column.is_cut {
                items.push(Item::label("…", digit_font, at, inks.muted));
            } else if bit % 3 == 1 {
                let digit = self.digits[bit as usize / 3].to_string();
                items.push(Item::label(&digit, digit_font, at, inks.accent));
            }
        }
        items
    }

    /// What leads the eye along a row: a band on every other one, or a rule on a transparent page.
    fn band(&self, index: usize) -> Option<Item> {
        let last = self.fields.last().expect("there is a field for the output");
        let (left, right) =
            (self.room.left - BAND_OVERHANG, last.left + last.width + BAND_OVERHANG);
        let (y, height) = (self.middle_of(index), self.measures.row);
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

    fn bits(&self, pass: &Pass, y: f32) -> Vec<Item> {
        let inks = self.look.inks;
        let columns = &self.columns.all;
        let marked = Mark::ALL.map(|mark| {
            columns.iter().map(|column| (column, self.has(pass, column, mark))).collect::<Vec<_>>()
        });
        let mut items = Vec::new();
        for (mark, columns) in Mark::ALL.into_iter().zip(&marked) {
            for stretch in columns.chunk_by(|(_, one), (_, next)| one == next) {
                let ((first, is_marked), (last, _)) = (stretch[0], stretch[stretch.len() - 1]);
                if is_marked {
                    let middle = (self.bits_left + (first.left + last.right()) / 2.0, y);
                    let size = (last.right() - first.left, self.measures.row - 2.0 * MARK_INSET);
                    items.push(self.mark(mark, middle, size));
                }
            }
        }

        let size = (self.columns.pitch * 1.42).clamp(TIGHT.text, 14.0);
        let dropped = dropped(self.run, pass);
        for (index, column) in columns.iter().enumerate() {
            let [is_direct, is_selected, is_tested] = marked.each_ref().map(|marks| marks[index].1);
            let is_read = is_direct || is_selected || is_tested;
            if *column.bits.end() < dropped || self.is_above_top(column) && !is_read {
                continue;
            }
            let bit = *column.bits.start() as usize;
            let text = match self.digits.get(bit / 3) {
                _ if column.is_cut => "…",
                Some(digit) if (digit >> (bit % 3)) & 1 == 1 => "1",
                _ => "0",
            };
            let (font, ink) = match (is_read, is_direct) {
                (false, _) => (Font::mono(size), inks.muted),
                (true, false) => (Font::mono_bold(size), inks.text),
                (true, true) => (Font::mono_bold(size), inks.on(self.fill())),
            };
            items.push(Item::label(text, font, (self.bits_left + column.middle(), y), ink));
        }
        items
    }

    fn value(&self, &Placed { field, left, width }: &Placed, pass: &Pass, y: f32) -> Vec<Item> {
        let inks = self.look.inks;
        let text = field.value(pass, self.measures.longest_value);
        let font = field.font(self.measures.text);
        let middle = (left + width / 2.0, y);
        match field {
            Field::Number => vec![Item::text_to(&text, font, (left + width, y), inks.muted)],
            Field::Octal => vec![Item::text(&text, font, (left, y), inks.text)],
            Field::Carried(which) if pass.reads_b_and_c()[which] => {
                let size = (width + 2.0 * MARK_INSET, self.measures.row - 2.0 * MARK_INSET);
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
        let Placed { left, width, .. } = self.fields[0];
        let dot = |down: f32| Item::rounded((left + width - 4.0, y + down), (2.0, 2.0), 1.0, ink);
        let start = (left + width + self.measures.gutter, y);
        let words = Item::text(words, self.look.sans(self.measures.text), start, ink);
        vec![dot(-4.0), dot(0.0), dot(4.0), words]
    }

    /// Words beside the last rows, from the bottom up, for as long as they fit.
    fn remarks(&self) -> Vec<Item> {
        let font = self.look.sans(self.measures.text + 0.5);
        let ink = self.look.inks.accent;
        let mut items = Vec::new();
        for ((index, row), forms) in
            self.rows.iter().enumerate().rev().zip(prose::remarks(self.run))
        {
            let Row::Pass(pass) = row else { break };
            let dropped = dropped(self.run, pass);
            let end = self.columns.all.iter().rfind(|column| *column.bits.end() >= dropped);
            let tip = self.bits_left + end.map_or(0.0, Column::right) + ARROW_LENGTH / 2.0;
            let start = tip + ARROW_LENGTH * 1.4;
            let fits = |words: &&String| start + font.width(words) <= self.bits_right;
            let Some(words) = forms.iter().find(fits) else { break };
            let y = self.middle_of(index);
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
        let weight = (self.columns.pitch / 6.5).min(1.6);
        match mark {
            Mark::Direct => shape(self.fill()),
            Mark::Selected => shape(inks.second).outlined(Line::solid(weight)),
            Mark::Tested => shape(inks.active).outlined(Line::dotted(weight)),
        }
    }

    fn fill(&self) -> Rgb {
        self.look.inks.tint(self.look.inks.accent)
    }

    /// Whether a pass reads any bit of a column in this way.
    fn has(&self, pass: &Pass, column: &Column, mark: Mark) -> bool {
        let dropped = dropped(self.run, pass);
        let mut left = column.bits.clone().filter_map(|bit| bit.checked_sub(dropped));
        left.any(|bit| mark.is_in(pass.reading(bit)))
    }

    fn is_above_top(&self, column: &Column) -> bool {
        *column.bits.start() >= 3 * self.digits.len() as u64
    }

    fn middle_of(&self, row: usize) -> f32 {
        self.room.top + NAMES_HEIGHT + DIGITS_HEIGHT + (row as f32 + 0.5) * self.measures.row
    }
}

/// How many of A's bits are gone when a pass starts.
fn dropped(run: &Run, pass: &Pass) -> u64 {
    bit_length(&run.a) - bit_length(&pass.registers[0])
}

/// How far above A's `digits` any pass reads.
fn zeros_read(run: &Run, digits: usize) -> u64 {
    let mut furthest = 0;
    for pass in &run.trace.passes {
        let top = 3 * digits as u64 - dropped(run, pass);
        let is_read = |zeros: &u64| pass.reading(top + zeros - 1) != Reading::default();
        furthest = (1..=FURTHEST_ZERO).rfind(is_read).unwrap_or(0).max(furthest);
    }
    furthest
}

/// The passes whose low end can be seen, in `most` rows at most, with a gap wherever some are missing.
fn rows<'a>(run: &'a Run, columns: &Columns, most: usize) -> Vec<Row<'a>> {
    let mut passes: Vec<_> =
        run.trace.passes.iter().filter(|pass| columns.shows(dropped(run, pass))).collect();
    loop {
        let mut rows = Vec::new();
        let mut next = 1;
        for &pass in &passes {
            match pass.number - next {
                0 => {}
                1 => rows.push(Row::Gap(format!("pass {} is left out", grouped(next)))),
                missing => rows.push(Row::Gap(format!("{} passes are left out", grouped(missing)))),
            }
            rows.push(Row::Pass(pass));
            next = pass.number + 1;
        }
        rows.extend(run.trace.fault.as_ref().map(|fault| Row::Gap(prose::ending(fault))));
        if rows.len() <= most {
            return rows;
        }
        // Widen the gap that there is, or else open one.
        let gap = passes.windows(2).position(|pair| pair[1].number > pair[0].number + 1);
        passes.remove(gap.filter(|&before| before > 0).unwrap_or(passes.len() * 2 / 3));
    }
}

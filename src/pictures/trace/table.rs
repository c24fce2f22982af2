//! The staircase's layout: which passes get a row, and how A and the other columns share the width.
//!
//! A is in binary if that fits. If not, as on a phone, an official program's A is in octal, and
//! each row repeats its last few digits in binary.

use octoviz_sim::computer::Pass;

use super::columns::{Columns, Radix};
use super::prose::{self, cut_short};
use super::run::{TracedRun, octal_digits};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Mark, PageBuilder, Room};
use crate::text::Font;
use crate::words::grouped;

/// Below this width, in points, gutters and values are narrower.
const NARROW: f32 = 480.0;
/// The greatest width to which A's part of the table is padded when A has few digits.
const WIDEST_WITH_FEW_DIGITS: f32 = 760.0;
/// The height of a line of labels above or below the rows.
pub const LABEL_LINE: f32 = 21.0;
/// Rows shrink from `ROW` to `LOWEST_ROW` to fit the page. After that, passes are left out.
const ROW: f32 = 24.0;
const LOWEST_ROW: f32 = 17.5;
/// The padding at a row's left end.
const PADDING: f32 = 4.0;
/// The space at a row's right end, for the arrow that runs up beside the outputs.
pub const ARROW_LANE: f32 = 15.0;
/// How many low digits are repeated in binary. An official program reads ten bits, which span four digits.
const LAST_DIGITS: u64 = 4;
/// The space above and below a mark, in total.
pub const AROUND_MARK: f32 = 10.0;

pub struct PassRow<'a> {
    pub pass: &'a Pass,
    pub middle: f32,
    /// How many passes are left out just before this one. A line above the row says so.
    pub skipped: u64,
    /// The pass's marks, stacked under the row.
    pub marks: Vec<Callout<'a>>,
}

/// A column of text beside A, with a value for each pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Number,
    /// Register B (0) or C (1).
    Carried(usize),
    Prints,
}

#[derive(Clone, Copy)]
pub struct PlacedField {
    pub field: Field,
    pub left: f32,
    pub width: f32,
}

pub struct PassTable<'a> {
    pub room: Room,
    /// The octal digits of the first pass's A, from the lowest.
    pub digits: Vec<u8>,
    pub fields: Vec<PlacedField>,
    /// A's columns, which start at `stairs_left`. Labels beside them may reach `stairs_right`.
    pub stairs: Columns,
    pub stairs_left: f32,
    pub stairs_right: f32,
    /// If A is in octal: the columns for its last digits in binary, and their left edge.
    pub last_bits: Option<(Columns, f32)>,
    pub right: f32,
    pub rows: Vec<PassRow<'a>>,
    pub row_height: f32,
    /// The top of the first row, and the bottom of the whole table.
    pub top: f32,
    pub bottom: f32,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "pass",
            Self::Carried(which) => ["B", "C"][which],
            Self::Prints => "prints",
        }
    }

    pub fn value(self, pass: &Pass, room: Room) -> String {
        let (longest, half) = if room.width < NARROW { (7, 5) } else { (15, 9) };
        match self {
            Self::Number => pass.number.to_string(),
            Self::Carried(which) => cut_short(&pass.registers[1 + which].to_string(), half),
            Self::Prints if pass.printed.is_empty() => "–".into(),
            Self::Prints => cut_short(&prose::list(&pass.printed), longest),
        }
    }

    pub fn font(self, look: &ResolvedLook) -> Font<'_> {
        match self {
            Self::Number => look.sans(SMALL).tabular(),
            Self::Carried(_) => look.mono(LABEL),
            Self::Prints => look.mono_bold(EMPHASIS),
        }
    }
}

impl<'a> PassTable<'a> {
    pub fn new(run: &'a TracedRun, page: &PageBuilder<'a>) -> Self {
        let (look, options, room) = (page.look, page.options, page.room());
        let gutter = if room.width < NARROW { 9.0 } else { 14.0 };
        let passes = &run.trace.passes;
        let digits = octal_digits(&run.a);
        let count = digits.len() as u64;

        // A field's name may overhang into the padding and the gutter.
        let width_of = |field: Field| {
            let widths = passes.iter().map(|pass| field.font(look).width(&field.value(pass, room)));
            widths.fold(look.sans(SMALL).width(field.name()) - PADDING - 6.0, f32::max)
        };
        let is_read = |&which: &usize| passes.iter().any(|pass| pass.reads_b_and_c()[which]);
        let after: Vec<_> =
            (0..2).filter(is_read).map(Field::Carried).chain([Field::Prints]).collect();
        let (left, width) = (room.left + PADDING, width_of(Field::Number));
        let number = PlacedField { field: Field::Number, left, width };
        let stairs_left = number.left + number.width + gutter;
        let taken: f32 = after.iter().map(|&field| gutter + width_of(field)).sum();
        let for_a = room.right() - ARROW_LANE - taken - stairs_left;

        let character = look.mono_bold(SMALL).width("0");
        let fits = Radix::Binary.least_width(count, character) <= for_a;
        let (stairs, stairs_right, last_bits);
        if !fits && run.starts_from_the_low_digit() {
            let wanted = (0.3 * for_a).max(Radix::Binary.least_width(LAST_DIGITS, character));
            let bits = Columns::new(Radix::Binary, LAST_DIGITS, wanted, character);
            let left = stairs_left + for_a - bits.width();
            stairs_right = left - gutter;
            stairs = Columns::new(Radix::Octal, count, stairs_right - stairs_left, character);
            last_bits = Some((bits, left));
        } else {
            stairs = Columns::new(Radix::Binary, count, for_a, character);
            stairs_right = stairs_left + stairs.width().max(for_a.min(WIDEST_WITH_FEW_DIGITS));
            last_bits = None;
        }
        let mut fields = vec![number];
        let mut left = if last_bits.is_some() { stairs_left + for_a } else { stairs_right };
        for field in after {
            fields.push(PlacedField { field, left: left + gutter, width: width_of(field) });
            left += gutter + width_of(field);
        }
        let right = left + ARROW_LANE;

        let has_remarks = !options.bare && run.staircase_stride().is_some();
        let top = room.top + LABEL_LINE * if options.bare { 1.0 } else { 2.0 };
        let under = if has_remarks { LABEL_LINE + 3.0 } else { 0.0 };
        let callout = |mark: &Mark| Callout::new(mark, look, right - ARROW_LANE - room.left - 2.0);
        let marks_height = |marks: &[Callout]| -> f32 {
            marks.iter().map(|callout| callout.height + AROUND_MARK).sum()
        };
        let mut for_rows = (room.top + room.max_height() - top - under - 0.5).floor();
        // On a page of fixed height, the marks take their height from the rows. Any other page grows instead.
        if room.height.is_some() {
            for_rows -= marks_height(&Vec::from_iter(options.marks.iter().map(callout)));
        }
        let passes = fitting_passes(run, &stairs, &options.marks, for_rows);
        let row_height = (for_rows / line_count(run, &passes)).clamp(LOWEST_ROW, ROW);

        let mut rows = Vec::new();
        let (mut bottom, mut next) = (top, 1);
        for pass in passes {
            let own_marks = options.marks.iter().filter(|mark| mark.number() == pass.number);
            let (marks, skipped) = (Vec::from_iter(own_marks.map(callout)), pass.number - next);
            let middle = bottom + row_height * if skipped > 0 { 1.5 } else { 0.5 };
            bottom = middle + row_height / 2.0 + marks_height(&marks);
            next = pass.number + 1;
            rows.push(PassRow { pass, middle, skipped, marks });
        }
        bottom += if run.trace.fault.is_some() { row_height } else { under };
        Self {
            room,
            digits,
            fields,
            stairs,
            stairs_left,
            stairs_right,
            last_bits,
            right,
            rows,
            row_height,
            top,
            bottom,
        }
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.room.top
    }

    /// Reports each mark that has no row, or that does not fit on a page of fixed height.
    pub fn check_marks(&self, run: &TracedRun, page: &mut PageBuilder) {
        let count = run.trace.pass_count;
        for mark in &page.options.marks {
            if !(1..=count).contains(&mark.number()) {
                page.unplaced(mark, &format!("passes are numbered from 1 to {}", grouped(count)));
            } else if self.rows.iter().all(|row| row.pass.number != mark.number()) {
                page.unplaced(mark, "the run is long, and that pass is left out");
            } else if self.room.height.is_some_and(|most| self.height() > most) {
                page.unplaced(mark, "a card or a square has no room for all these marks");
            }
        }
    }

    /// The right edge of A in a row that has lost `dropped` bits.
    pub fn end_of_row(&self, dropped: u64) -> f32 {
        let last = self.stairs.all.iter().rfind(|column| column.bits.end > dropped);
        self.stairs_left + last.map_or(0.0, |column| column.left + self.stairs.pitch)
    }
}

/// The passes to draw within `height`. The last pass is always drawn. Any other pass is drawn only if there
/// is room, and if the lowest bit of its A is not hidden by the ellipsis.
fn fitting_passes<'a>(
    run: &'a TracedRun,
    stairs: &Columns,
    marks: &[Mark],
    height: f32,
) -> Vec<&'a Pass> {
    let last = run.last_pass().number;
    let is_drawn = |pass: &&Pass| stairs.shows(run.dropped(pass)) || pass.number == last;
    let mut passes: Vec<_> = run.trace.passes.iter().filter(is_drawn).collect();
    while line_count(run, &passes) * LOWEST_ROW > height {
        // Remove the unmarked pass nearest to the existing gap, or else to the middle.
        // The first pass and the last three always stay.
        let gap = passes.windows(2).position(|pair| pair[1].number > pair[0].number + 1);
        let near = gap.unwrap_or(passes.len() / 2);
        let is_unmarked =
            |&index: &usize| marks.iter().all(|mark| mark.number() != passes[index].number);
        let candidates = (1..passes.len().saturating_sub(3)).filter(is_unmarked);
        let Some(index) = candidates.min_by_key(|index| index.abs_diff(near)) else { break };
        passes.remove(index);
    }
    passes
}

/// One line for each pass, one for each gap between them, and one if the run ends in a fault.
fn line_count(run: &TracedRun, passes: &[&Pass]) -> f32 {
    let gaps = passes.windows(2).filter(|pair| pair[1].number > pair[0].number + 1).count();
    (passes.len() + gaps + usize::from(run.trace.fault.is_some())) as f32
}

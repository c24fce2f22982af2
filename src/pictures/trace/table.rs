//! Lays out the staircase: which passes get a row, and how the width is shared between A and the
//! fields of text beside it.
//!
//! A is in binary where that fits. Where it does not, as on a phone, the staircase of an official
//! program is in octal, and each row also has its last few digits in binary.

use octoviz_sim::computer::Pass;

use super::columns::{Columns, Radix};
use super::prose::{self, cut_short};
use super::run::{TracedRun, octal_digits};
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, LABEL, SMALL};
use crate::page::{Callout, Mark, PageOptions, Room};
use crate::text::Font;
use crate::words::grouped;

/// A room under this many points wide has narrow gutters, and no table is wider than the second.
const NARROW: f32 = 480.0;
const WIDEST_WITH_FEW_DIGITS: f32 = 760.0;
/// A line of labels above or below the rows.
pub const LABEL_LINE: f32 = 21.0;
/// The height of a row. A page of fixed height lowers it to the second, and then leaves passes out.
const ROW: f32 = 24.0;
const LOWEST_ROW: f32 = 17.5;
/// Inside the left end of a row, and inside its right end, where an arrow runs up the outputs.
const PADDING: f32 = 4.0;
pub const ARROW_LANE: f32 = 15.0;
/// An official pass reads no further than the tenth bit, which is in the fourth digit.
const LAST_DIGITS: u64 = 4;
const AROUND_MARK: f32 = 10.0;

pub enum RowContent<'a> {
    Pass(&'a Pass),
    /// What stands in for passes that are not drawn.
    Gap(String),
    /// The writer's words on the pass above.
    Mark(&'a Pass, Callout<'a>),
}

pub struct PlacedRow<'a> {
    pub content: RowContent<'a>,
    pub middle: f32,
}

/// A column of text beside A, with a value for each pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Number,
    /// B or C, as 0 or 1.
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

    /// The first pass's A, from its lowest digit.
    pub digits: Vec<u8>,
    pub fields: Vec<PlacedField>,
    /// All of A, from `stairs_left`. Labels beside its rows may reach `stairs_right`.
    pub stairs: Columns,
    pub stairs_left: f32,
    pub stairs_right: f32,
    /// The last digits of each row in binary, and their left, if the staircase is in octal.
    pub last_bits: Option<(Columns, f32)>,
    pub right: f32,
    pub rows: Vec<PlacedRow<'a>>,
    pub row_height: f32,
    /// Where the rows start, and where all of the table ends.
    pub top: f32,

    pub foot: f32,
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
        let longest = if room.width < NARROW { 7 } else { 15 };
        match self {
            Self::Number => pass.number.to_string(),
            Self::Carried(which) => {
                cut_short(&pass.registers[1 + which].to_string(), longest / 2 + 2)
            }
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
    pub fn new(
        run: &'a TracedRun,
        room: Room,
        look: &'a ResolvedLook,
        options: &'a PageOptions,
    ) -> Self {
        let gutter = if room.width < NARROW { 9.0 } else { 14.0 };
        let passes = &run.trace.passes;
        let digits = octal_digits(&run.a);
        let count = digits.len() as u64;

        // The names of the outer fields may reach over their padding and gutter.
        let width_of = |field: Field| {
            let widths = passes.iter().map(|pass| field.font(look).width(&field.value(pass, room)));
            widths.fold(look.sans(SMALL).width(field.name()) - PADDING - 6.0, f32::max)
        };
        let is_read = |&which: &usize| passes.iter().any(|pass| pass.reads_b_and_c()[which]);
        let after: Vec<_> =
            (0..2).filter(is_read).map(Field::Carried).chain([Field::Prints]).collect();
        let number = PlacedField {
            field: Field::Number,
            left: room.left + PADDING,
            width: width_of(Field::Number),
        };
        let stairs_left = number.left + number.width + gutter;
        let taken: f32 = after.iter().map(|&field| gutter + width_of(field)).sum();
        let for_a = room.left + room.width - ARROW_LANE - taken - stairs_left;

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

        let has_argument = !options.bare && run.staircase_stride().is_some();
        let top = room.top + LABEL_LINE * if options.bare { 1.0 } else { 2.0 };
        let under = if has_argument { LABEL_LINE + 3.0 } else { 0.0 };
        let for_rows =
            room.height.map_or(f32::MAX, |height| (room.top + height - top - under - 0.5).floor());
        let callout = |mark: &Mark| Callout::new(mark, look, right - room.left - 2.0);
        let contents = contents(run, &stairs, &options.marks, &callout, for_rows);
        let (count, for_marks) = measure(&contents);
        let row_height = ROW.min((for_rows - for_marks) / count);
        let mut rows = Vec::new();
        let mut bottom = top;
        for content in contents {
            let height = mark_height(&content).unwrap_or(row_height);
            rows.push(PlacedRow { content, middle: bottom + height / 2.0 });
            bottom += height;
        }
        let foot = bottom + under;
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
            foot,
        }
    }

    /// Each pass that is drawn, with the middle of its row.
    pub fn passes(&self) -> impl DoubleEndedIterator<Item = (&'a Pass, f32)> {
        self.rows.iter().filter_map(|row| match row.content {
            RowContent::Pass(pass) => Some((pass, row.middle)),
            RowContent::Gap(_) | RowContent::Mark(..) => None,
        })
    }

    /// The right end of the staircase in a row from which so many bits are `dropped`.
    pub fn end_of_row(&self, dropped: u64) -> f32 {
        let last = self.stairs.all.iter().rfind(|column| column.bits.end > dropped);
        self.stairs_left + last.map_or(0.0, |column| column.left + self.stairs.pitch)
    }
}

/// The last pass and those whose low end can be seen, as far as they fit in `height`, with their
/// marks, and with a gap wherever some are missing.
fn contents<'a>(
    run: &'a TracedRun,
    stairs: &Columns,
    marks: &[Mark],
    callout: &impl Fn(&Mark) -> Callout<'a>,
    height: f32,
) -> Vec<RowContent<'a>> {
    let is_drawn =
        |pass: &&Pass| stairs.shows(run.dropped(pass)) || pass.number == run.last_pass().number;
    let mut passes: Vec<_> = run.trace.passes.iter().filter(is_drawn).collect();
    let mut marks = marks;
    loop {
        let mut rows = Vec::new();
        let mut next = 1;
        for &pass in &passes {
            match pass.number - next {
                0 => {}
                1 => rows.push(RowContent::Gap(format!("pass {} is left out", grouped(next)))),
                missing => {
                    rows.push(RowContent::Gap(format!("{} passes are left out", grouped(missing))))
                }
            }
            rows.push(RowContent::Pass(pass));
            let own = marks.iter().filter(|mark| mark.number() == pass.number);
            rows.extend(own.map(|mark| RowContent::Mark(pass, callout(mark))));
            next = pass.number + 1;
        }
        rows.extend(run.trace.fault.as_ref().map(|fault| RowContent::Gap(prose::ending(fault))));
        let (count, for_marks) = measure(&rows);
        if count * LOWEST_ROW + for_marks <= height {
            return rows;
        }
        // Leave out a pass without a mark: beside the gap that there is, or else past the middle.
        let gap = passes.windows(2).position(|pair| pair[1].number > pair[0].number + 1);
        let near = gap.unwrap_or(passes.len() / 2);
        let is_spare =
            |&index: &usize| marks.iter().all(|mark| mark.number() != passes[index].number);
        let spare = (1..passes.len().saturating_sub(3))
            .filter(is_spare)
            .min_by_key(|index| index.abs_diff(near));
        match (spare, marks) {
            (Some(index), _) if for_marks <= height / 2.0 => _ = passes.remove(index),
            (_, [fewer @ .., _]) => marks = fewer,
            (_, []) => return rows,
        }
    }
}

/// How many rows have the usual height, and the height of all the others.
fn measure(rows: &[RowContent]) -> (f32, f32) {
    let count = rows.iter().filter(|row| mark_height(row).is_none()).count();
    (count as f32, rows.iter().filter_map(mark_height).sum())
}

fn mark_height(row: &RowContent) -> Option<f32> {
    match row {
        RowContent::Mark(_, callout) => Some(callout.height + AROUND_MARK),
        RowContent::Pass(_) | RowContent::Gap(_) => None,
    }
}

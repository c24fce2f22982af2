//! Lays out the staircase: which passes get a row, and how the width is shared between A's bits and
//! the fields of text beside them.

use octoviz_sim::computer::{Pass, Reading};

use super::columns::{Column, Columns, Extent};
use super::prose::{self, cut_short};
use super::run::{FURTHEST_ZERO, Run, octal_digits};
use crate::look::Look;
use crate::page::Room;
use crate::text::Font;
use crate::words::grouped;

/// A room under this many points wide gets the tight measures.
const NARROW: f32 = 480.0;
/// So many digits leave space to spare, even there.
const FEW_DIGITS: usize = 8;
/// The heights of the two lines above the rows: the names of the columns, and A's octal digits.
pub const NAMES_HEIGHT: f32 = 18.0;
pub const DIGITS_HEIGHT: f32 = 24.0;
/// A card lowers its rows to this, and then leaves passes out.
const LOWEST_ROW: f32 = 17.5;
/// The width that the bits are given at least, so that remarks fit beside a short A.
const WITH_REMARKS: f32 = 420.0;

#[derive(Clone, Copy)]
pub struct Measures {
    pub row: f32,
    /// Between the parts of a row.
    pub gutter: f32,
    /// The size of names, remarks and the numbers beside the bits.
    pub text: f32,
    /// The most characters of what a pass prints, and of B or C.
    pub longest_value: usize,
}

pub const ROOMY: Measures = Measures { row: 24.0, gutter: 13.0, text: 12.0, longest_value: 15 };
pub const TIGHT: Measures = Measures { row: 21.0, gutter: 6.0, text: 11.0, longest_value: 7 };

pub enum Row<'a> {
    Pass(&'a Pass),
    /// What stands in for passes that are not drawn.
    Gap(String),
}

/// A column of text beside the bits, with a value for each pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Number,
    Octal,
    /// B or C, as 0 or 1.
    Carried(usize),
    Prints,
}

pub struct Placed {
    pub field: Field,
    pub left: f32,
    pub width: f32,
}

pub struct Table<'a> {
    pub room: Room,
    pub measures: Measures,
    /// The first pass's A, from its lowest digit.
    pub digits: Vec<u8>,
    pub fields: Vec<Placed>,
    pub columns: Columns,
    /// The left of the columns, and how far right a remark may reach.
    pub bits_left: f32,
    pub bits_right: f32,
    pub rows: Vec<Row<'a>>,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "pass",
            Self::Octal => "A in octal",
            Self::Carried(which) => ["B", "C"][which],
            Self::Prints => "prints",
        }
    }

    pub fn value(self, pass: &Pass, longest: usize) -> String {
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

    pub fn font(self, size: f32) -> Font<'static> {
        match self {
            Self::Number | Self::Carried(_) => Font::mono(size),
            Self::Octal => Font::mono(TIGHT.text),
            Self::Prints => Font::mono_bold(size + 2.0),
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(run: &'a Run, room: Room, look: &Look) -> Self {
        let is_narrow = room.width < NARROW;
        let mut measures = if is_narrow { TIGHT } else { ROOMY };
        let Measures { gutter, text, longest_value, .. } = measures;
        let passes = &run.trace.passes;
        let digits = octal_digits(&run.a);
        let extent = Extent { digits: digits.len() as u64, zeros: zeros_read(run, digits.len()) };

        let is_crowded = is_narrow && digits.len() > FEW_DIGITS;
        let width_of = |field: Field| {
            let widths =
                passes.iter().map(|pass| field.font(text).width(&field.value(pass, longest_value)));
            // In a crowded room, the names of the outer fields are set above the digits instead.
            let is_named_above = is_crowded && matches!(field, Field::Number | Field::Prints);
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
        Self { room, measures, digits, fields, columns, bits_left, bits_right, rows }
    }

    pub fn height(&self) -> f32 {
        NAMES_HEIGHT + DIGITS_HEIGHT + self.rows.len() as f32 * self.measures.row
    }

    pub fn is_above_top(&self, column: &Column) -> bool {
        *column.bits.start() >= 3 * self.digits.len() as u64
    }

    pub fn middle_of(&self, row: usize) -> f32 {
        self.room.top + NAMES_HEIGHT + DIGITS_HEIGHT + (row as f32 + 0.5) * self.measures.row
    }
}

/// How far above A's `digits` any pass reads.
fn zeros_read(run: &Run, digits: usize) -> u64 {
    let mut furthest = 0;
    for pass in &run.trace.passes {
        let top = 3 * digits as u64 - run.dropped(pass);
        let is_read = |zeros: &u64| pass.reading(top + zeros - 1) != Reading::default();
        furthest = (1..=FURTHEST_ZERO).rfind(is_read).unwrap_or(0).max(furthest);
    }
    furthest
}

/// The last pass and those whose low end can be seen, in `most` rows at most, with a gap wherever
/// some are missing.
fn rows<'a>(run: &'a Run, columns: &Columns, most: usize) -> Vec<Row<'a>> {
    let is_drawn =
        |pass: &&Pass| columns.shows(run.dropped(pass)) || pass.number == run.last_pass().number;
    let mut passes: Vec<_> = run.trace.passes.iter().filter(is_drawn).collect();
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

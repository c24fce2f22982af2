//! Gives the bits of A their places across the staircase.
//!
//! A only ever loses its low bits, so each keeps one column in every row. Where not all fit, one
//! column stands for the middle of A, and one for the zeros above its top.

use std::ops::RangeInclusive;

/// From one bit to the next, in points: the most, the least that looks easy, and the least for 11 points.
const WIDEST_PITCH: f32 = 14.0;
const EASY_PITCH: f32 = 8.0;
const TIGHTEST_PITCH: f32 = 6.7;
/// The gap between octal digits, and the width of the column for the middle of A, in pitches.
const DIGIT_GAP: f32 = 0.3;
const CUT_WIDTH: f32 = 2.0;
/// The most zeros above the top that get a column each. An official program reads up to seven.
const MAX_ZEROS: u64 = 9;

pub struct Column {
    /// One bit of the first pass's A, unless the column is cut.
    pub bits: RangeInclusive<u64>,
    pub is_cut: bool,
    /// From the left of the first column.
    pub left: f32,
    pub width: f32,
}

/// What there is to place.
#[derive(Clone, Copy)]
pub struct Extent {
    pub digits: u64,
    /// How far above those digits any pass reads.
    pub zeros: u64,
}

pub struct Columns {
    /// From the top bit down.
    pub all: Vec<Column>,
    pub pitch: f32,
}

impl Column {
    pub fn middle(&self) -> f32 {
        self.left + self.width / 2.0
    }

    pub fn right(&self) -> f32 {
        self.left + self.width
    }
}

impl Extent {
    /// Whether every digit fits, with room to spare.
    pub fn fits_easily(self, width: f32) -> bool {
        let zeros = if self.zeros <= MAX_ZEROS { self.zeros } else { 1 };
        self.pitches(zeros) * EASY_PITCH <= width
    }

    /// The width of all the digits and so many columns above them, in pitches.
    fn pitches(self, above: u64) -> f32 {
        above as f32 + self.digits as f32 * (3.0 + DIGIT_GAP)
    }
}

impl Columns {
    pub fn new(extent: Extent, width: f32) -> Self {
        let Extent { digits, zeros } = extent;
        let spells_zeros = zeros <= MAX_ZEROS && extent.fits_easily(width);
        let above = if spells_zeros { zeros } else { zeros.min(1) };
        let bits = (3 * digits + above) as f32;
        let fits = bits * TIGHTEST_PITCH <= width;
        let (pitch, gap, hidden) = if fits {
            let pitch = (width / extent.pitches(above)).clamp(TIGHTEST_PITCH, WIDEST_PITCH);
            let spare = (width - bits * pitch) / digits as f32;
            (pitch, spare.min(DIGIT_GAP * pitch), 0..0)
        } else {
            let room = width / EASY_PITCH - above as f32 - CUT_WIDTH - DIGIT_GAP;
            let shown = ((room / (3.0 + DIGIT_GAP)) as u64).max(2);
            let top = shown.div_ceil(3);
            (EASY_PITCH, DIGIT_GAP * EASY_PITCH, shown - top..digits.saturating_sub(top))
        };

        let mut all = Vec::new();
        let mut left = 0.0;
        let mut add = |bits, is_cut, width: f32, after: f32| {
            all.push(Column { bits, is_cut, left, width });
            left += width + after;
        };
        let top = 3 * digits;
        if spells_zeros {
            for bit in (top..top + zeros).rev() {
                add(bit..=bit, false, pitch, if bit == top { gap } else { 0.0 });
            }
        } else if zeros > 0 {
            add(top..=top + zeros - 1, true, pitch, gap);
        }
        for digit in (0..digits).rev() {
            if !hidden.contains(&digit) {
                for bit in (3 * digit..3 * digit + 3).rev() {
                    add(bit..=bit, false, pitch, if bit % 3 == 0 { gap } else { 0.0 });
                }
            } else if digit == hidden.start {
                add(3 * hidden.start..=3 * hidden.end - 1, true, CUT_WIDTH * pitch, gap);
            }
        }
        Self { all, pitch }
    }

    pub fn width(&self) -> f32 {
        self.all.last().map_or(0.0, Column::right)
    }

    /// Whether a bit has a column to itself.
    pub fn shows(&self, bit: u64) -> bool {
        self.all.iter().any(|column| !column.is_cut && column.bits.contains(&bit))
    }
}

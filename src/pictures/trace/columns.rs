//! The horizontal positions of A's bits, or of its octal digits, in the staircase.
//!
//! A only loses its low bits, so each bit keeps the same column in every row. If there is no room for all the
//! columns, one column with an ellipsis replaces the middle of A.

use std::ops::Range;

/// The least and greatest distance from one column to the next, in character widths.
const BIT_PITCH: Range<f32> = 1.06..1.7;
const DIGIT_PITCH: Range<f32> = 1.45..3.0;
/// The gap between groups of three bits, as a multiple of the distance from one column to the next.
const GROUP_GAP: f32 = 0.85;

#[derive(Clone, Copy, PartialEq)]
pub enum Radix {
    Binary,
    Octal,
}

pub struct Column {
    /// One bit, one octal digit, or all the bits that the ellipsis replaces.
    pub bits: Range<u64>,
    pub is_ellipsis: bool,
    /// From the left of the first column.
    pub left: f32,
}

pub struct Columns {
    /// From the top bit down.
    pub all: Vec<Column>,
    pub radix: Radix,
    /// The width of each column.
    pub pitch: f32,
}

impl Radix {
    /// The least width of `digits` octal digits, in a font whose characters are `character` wide.
    pub fn least_width(self, digits: u64, character: f32) -> f32 {
        (digits as f32 * self.pitches_a_digit() - self.gap()) * self.pitch().start * character
    }

    fn pitches_a_digit(self) -> f32 {
        if self == Self::Binary { 3.0 + GROUP_GAP } else { 1.0 }
    }

    fn gap(self) -> f32 {
        if self == Self::Binary { GROUP_GAP } else { 0.0 }
    }

    fn pitch(self) -> Range<f32> {
        if self == Self::Binary { BIT_PITCH } else { DIGIT_PITCH }
    }
}

impl Columns {
    /// Fits `digits` octal digits into `width`. `character` is a digit's width in the smallest type.
    pub fn new(radix: Radix, digits: u64, width: f32, character: f32) -> Self {
        let (least, most) = (radix.pitch().start * character, radix.pitch().end * character);
        let room = ((width / least + radix.gap() + 0.01) / radix.pitches_a_digit()) as u64;
        let places = digits.min(room.max(3));
        let pitch = width / (places as f32 * radix.pitches_a_digit() - radix.gap());
        let pitch = pitch.clamp(least, most);
        let top_shown = (places - 1).div_ceil(3);
        let hidden =
            if places < digits { places - 1 - top_shown..digits - top_shown } else { 0..0 };

        let mut all = Vec::new();
        let mut left = 0.0;
        for digit in (0..digits).rev() {
            if !hidden.contains(&digit) {
                let step = if radix == Radix::Binary { 1 } else { 3 };
                for (place, low) in (3 * digit..3 * digit + 3).rev().skip(step - 1).enumerate() {
                    let (bits, left) = (low..low + step as u64, left + place as f32 * pitch);
                    all.push(Column { bits, is_ellipsis: false, left });
                }
            } else if digit == hidden.start {
                let indent = if radix == Radix::Binary { pitch } else { 0.0 };
                let bits = 3 * hidden.start..3 * hidden.end;
                all.push(Column { bits, is_ellipsis: true, left: left + indent });
            } else {
                continue;
            }
            left += radix.pitches_a_digit() * pitch;
        }
        Self { all, radix, pitch }
    }

    pub fn width(&self) -> f32 {
        self.all.last().map_or(0.0, |last| last.left + self.pitch)
    }

    /// Whether a bit is drawn, and not replaced by the ellipsis.
    pub fn shows(&self, bit: u64) -> bool {
        self.all.iter().any(|column| !column.is_ellipsis && column.bits.contains(&bit))
    }
}

//! LZW with a full table, which GIF allows to stay as it is.
//!
//! A table that no longer learns gives the same codes for the same line of pixels. So each row of
//! cells is encoded once, ending its last phrase with the line, and those codes are written for every
//! line of the row. Rows do not depend on each other, so several are stepped in turn, as lanes.

use super::bits::CODES;
use super::table::{EMPTY, Rare, SLOTS, Table, first_slot, zeroed};

/// How many rows are stepped together.
pub const ROWS: usize = 4;

/// Room for the codes of a few lines. A line has fewer pixels than `SLOTS`.
pub struct LineCodes([Box<[u16; SLOTS]>; ROWS]);

impl LineCodes {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| zeroed()))
    }

    /// The codes of one line of each of `rows`, which are equally long.
    #[inline(never)]
    pub fn encode(&mut self, table: &Table, rows: [&[u8]; ROWS], scale: usize) -> [&[u16]; ROWS] {
        let (mut phrases, mut counts) = ([EMPTY; ROWS], [0; ROWS]);
        let [a, b, c, d] = rows;
        for (((&a, &b), &c), &d) in a.iter().zip(b).zip(c).zip(d) {
            for (row, colour) in [a, b, c, d].into_iter().enumerate() {
                let slot = usize::from(first_slot(colour) + phrases[row] as u16);
                (phrases[row], counts[row]) = match table.follow(slot, scale) {
                    Some(([code, _], short, phrase)) => {
                        self.0[row][counts[row] % SLOTS] = code;
                        (phrase, counts[row] + usize::from(short))
                    }
                    None => rare_step_into(table, slot, &mut self.0[row], counts[row]),
                };
            }
        }
        for row in 0..ROWS {
            self.0[row][counts[row]] = phrases[row] as u16;
        }
        std::array::from_fn(|row| &self.0[row][..=counts[row]])
    }
}

#[cold]
#[inline(never)]
fn rare_step_into(
    table: &Table,
    slot: usize,
    codes: &mut [u16; SLOTS],
    mut count: usize,
) -> (usize, usize) {
    let phrase = step(table, slot, |code| {
        codes[count] = code;
        count += 1;
    });
    (phrase, count)
}

/// Adds one cell to a phrase, with branches. Returns the phrase that is then current.
pub fn step(table: &Table, slot: usize, mut write: impl FnMut(u16)) -> usize {
    match table.follow_rare(slot) {
        Rare::Covered(phrase) => phrase,
        Rare::Run(pixels) => run(table, slot / CODES, pixels, write),
        Rare::Short([code, _], left) => {
            write(code);
            run(table, slot / CODES, left, write)
        }
    }
}

/// Starts a phrase with `pixels` of one colour, writing the longest run until the rest is known.
pub fn run(table: &Table, colour: usize, mut pixels: usize, mut write: impl FnMut(u16)) -> usize {
    loop {
        match table.run(colour, pixels) {
            (phrase, length) if length == pixels => return phrase.into(),
            (code, length) => {
                write(code);
                pixels -= length;
            }
        }
    }
}

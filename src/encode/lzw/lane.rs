//! One frame on its way through LZW: its table, its codes, and when the table is kept or cleared.
//!
//! Until the table is full, the codes are exactly those of textbook LZW over the pixels (`textbook.rs`).
//! A full table that has seen a fair sample of the picture is then *frozen*, which is both faster and
//! smaller than learning again. It is cleared if the picture changes so much that it stops paying.

use std::hint::select_unpredictable as select;

use super::bits::{CODES, Packer};
use super::frozen::{self, LineCodes, ROWS};
use super::table::{COLOURS, EMPTY, FIRST, Rare, SPARE_SLOT, Table};
use crate::encode::Frame;

/// A fair sample has this many cells, in lines long enough that ending a phrase with each costs little.
const SAMPLE_CELLS: usize = 1000;
const SAMPLE_LINES: usize = CODES / 24;
/// A table's codes average 11 bits while it learns, and a frozen one's are 12.
const LEARNING_COST: f32 = CODES as f32 * 11.0 / 12.0;
/// A frozen table is cleared once it has fallen this many codes behind a learning one.
const PATIENCE: f32 = CODES as f32 / 4.0;

/// Where a lane stands: the code of the current phrase, and the first free code.
pub type LaneState = (usize, usize);
pub const START: LaneState = (EMPTY, FIRST);

pub struct Lane {
    table: Table,
    /// The code that was written as each entry of the table was made.
    written: [u16; CODES],
    packer: Packer,
    sample: Sample,
    may_freeze: bool,
}

/// What the table has learnt from. Changes of colour are what cost codes.
#[derive(Default)]
struct Sample {
    cells: usize,
    lines: usize,
    changes: usize,
}

pub fn is_frozen((_, next): LaneState) -> bool {
    next == CODES
}

/// The stretches of one colour in a row.
pub fn changes(row: &[u8]) -> usize {
    1 + row.iter().zip(&row[1..]).map(|(one, next)| u16::from(one != next)).sum::<u16>() as usize
}

impl Lane {
    pub fn new(colours: usize, scale: usize, may_freeze: bool) -> Self {
        Self {
            table: Table::new(colours, scale),
            written: [0; CODES],
            packer: Packer::new(COLOURS.ilog2()),
            sample: Sample::default(),
            may_freeze,
        }
    }

    /// Makes room for a line of `pixels`, and notes its cells if they are new, and its changes.
    pub fn expect_line(
        &mut self,
        (_, next): LaneState,
        pixels: usize,
        new_cells: usize,
        changes: usize,
    ) {
        self.table.prepare(next + pixels);
        self.sample.cells += new_cells;
        self.sample.lines += 1;
        self.sample.changes += changes;
    }

    /// Adds one cell to a phrase: `slot` names them both.
    #[inline(always)]
    pub fn step(&mut self, slot: usize, next: usize, scale: usize) -> LaneState {
        match self.table.follow(slot, scale) {
            Some((link, short, phrase)) if next < CODES - 1 => {
                self.written[next] = link[0];
                self.table.learn(select(short, slot, SPARE_SLOT), link, next);
                (phrase, next + usize::from(short))
            }
            _ => self.rare_step(slot, next),
        }
    }

    /// The same step with branches, for an unknown run, or a table that is full or about to be.
    #[cold]
    #[inline(never)]
    fn rare_step(&mut self, slot: usize, mut next: usize) -> LaneState {
        if next == CODES {
            return (frozen::step(&self.table, slot, |code| self.packer.write(&[code])), next);
        }
        let mut pixels = match self.table.follow_rare(slot) {
            Rare::Covered(phrase) => return (phrase, next),
            Rare::Run(pixels) => pixels,
            Rare::Short(link, left) => {
                self.table.learn(slot, link, next);
                next = self.write(link[0], next);
                left
            }
        };
        let colour = slot / CODES;
        while next < CODES {
            let (code, length) = self.table.run(colour, pixels);
            if length == pixels {
                return (code.into(), next);
            }
            self.table.learn_run(colour, next);
            (next, pixels) = (self.write(code, next), pixels - length);
        }
        (frozen::run(&self.table, colour, pixels, |code| self.packer.write(&[code])), next)
    }

    /// Writes the code that made entry `next`, and returns the free code after it.
    #[inline(always)]
    fn write(&mut self, code: u16, next: usize) -> usize {
        self.written[next] = code;
        if next + 1 < CODES { next + 1 } else { self.freeze_or_clear() }
    }

    #[inline(never)]
    fn freeze_or_clear(&mut self) -> usize {
        self.packer.write(&self.written[FIRST..]);
        if self.may_freeze && self.sample.cells >= SAMPLE_CELLS && self.sample.lines <= SAMPLE_LINES
        {
            return CODES;
        }
        self.clear();
        FIRST
    }

    /// Writes a clear code, and empties the full table.
    fn clear(&mut self) {
        self.packer.clear();
        self.forget(CODES);
    }

    fn forget(&mut self, next: usize) {
        self.table.clear(next);
        self.sample = Sample::default();
    }

    /// Encodes with the frozen table from `line` on, for as long as that pays. Returns the next line.
    pub fn encode_frozen(
        &mut self,
        state: &mut LaneState,
        frame: &Frame,
        mut line: usize,
        lines: &mut LineCodes,
    ) -> usize {
        self.packer.write(&[std::mem::replace(&mut state.0, EMPTY) as u16]);
        let (scale, last_row) = (frame.scale, frame.rows().len() - 1);
        let (codes_per_change, mut behind) = (LEARNING_COST / self.sample.changes as f32, 0f32);
        for first in (line / scale..=last_row).step_by(ROWS) {
            let rows: [_; ROWS] = std::array::from_fn(|row| frame.row((first + row).min(last_row)));
            for ((codes, row), index) in
                lines.encode(&self.table, rows, scale).into_iter().zip(rows).zip(first..=last_row)
            {
                let repeats = (index + 1) * scale - line;
                behind = (behind
                    + repeats as f32
                        * (codes.len() as f32 - codes_per_change * changes(row) as f32))
                    .max(0.0);
                if behind > PATIENCE {
                    self.clear();
                    *state = START;
                    return line;
                }
                for _ in 0..repeats {
                    self.packer.write(codes);
                }
                line += repeats;
            }
        }
        line
    }

    /// Ends the frame with the current phrase, and returns its image data.
    pub fn close(&mut self, state @ (phrase, next): LaneState) -> Vec<u8> {
        if !is_frozen(state) {
            self.packer.write(&self.written[FIRST..next]);
        }
        if phrase != EMPTY {
            self.packer.write(&[phrase as u16]);
        }
        self.forget(next);
        self.packer.finish()
    }
}

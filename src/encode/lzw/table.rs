//! An LZW table that steps a whole cell at a time, so that the pixels are never built.
//!
//! A phrase grows by one pixel each time it is used. So of all that can follow a phrase within one
//! cell, only the longest known extension matters: a *link*, found by the phrase and the cell's colour.
//! If the link covers the cell, the phrase goes on. If not, its code is written, the link grows by a
//! pixel, and the rest of the cell starts the next phrase, as a *run* of one colour.
//!
//! Whether a link covers its cell is unpredictable, so the callers work out both outcomes and select
//! one. They branch only when [`Table::follow`] meets a run longer than any known.

use super::bits::{CODES, first_free};

/// The most colours that a table holds.
pub const COLOURS: usize = 16;
/// The first free code.
pub const FIRST: usize = first_free(COLOURS.ilog2());
/// The end code is never a phrase, so it can stand for the empty one.
pub const EMPTY: usize = COLOURS + 1;
/// Nor is the clear code, so its slot can take the writes that a step discards.
pub const SPARE_SLOT: usize = COLOURS;

/// An array of this size takes any `u16` as an index, with no bounds check.
pub const SLOTS: usize = 1 << u16::BITS;
/// No link is this long. It marks a link that would make the longest run of its colour longer.
const LONGEST_RUN: u16 = u16::MAX;

/// The code of an extended phrase, and its extension: the pixels added, times `COLOURS`, plus their colour.
pub type Link = [u16; 2];

/// A slot is a colour's first slot plus a phrase's code.
pub fn first_slot(colour: u8) -> u16 {
    u16::from(colour) * CODES as u16
}

pub fn zeroed<T: Copy + Default + std::fmt::Debug>() -> Box<[T; SLOTS]> {
    vec![T::default(); SLOTS].try_into().expect("the length is SLOTS")
}

pub struct Table {
    /// By slot.
    links: Box<[Link; SLOTS]>,
    /// By extension: one more than the code of the run that is left of the cell, or 0 if it is unknown.
    restart: Box<[u16; SLOTS]>,
    /// By code, the slot that learning it changed, so that clearing can undo just those.
    changed: [u16; CODES],
    /// For each colour, the codes of its runs of 1, 2, 3... pixels.
    runs: Vec<Vec<u16>>,
    /// By the code of a run, its length.
    run_length: Vec<u16>,
    /// The codes whose links have been set up. Small frames never touch the memory of the rest.
    prepared: usize,
    scale: usize,
}

/// What a cell does to a phrase, in the cases that need a branch.
pub enum Rare {
    /// The phrase goes on as this code.
    Covered(usize),
    /// The link ends the phrase, and leaves this many pixels of the cell.
    Short(Link, usize),
    /// The phrase is a run of the cell's colour, which now has this many pixels.
    Run(usize),
}

impl Table {
    /// The scale must be under 4,095, for an extension to fit its `u16`.
    pub fn new(colours: usize, scale: usize) -> Self {
        let runs = vec![Vec::new(); colours];
        let mut table = Self {
            links: zeroed(),
            restart: zeroed(),
            changed: [0; CODES],
            runs,
            run_length: vec![0; CODES],
            prepared: 0,
            scale,
        };
        table.prepare(FIRST);
        for colour in 0..colours {
            table.links[colour * CODES + EMPTY][1] = LONGEST_RUN;
        }
        table.clear(FIRST);
        table
    }

    /// Sets up the links of the codes below `end`, before they are used.
    #[inline]
    pub fn prepare(&mut self, end: usize) {
        if self.prepared < end.min(CODES) {
            let codes = self.prepared..end.next_multiple_of(256).min(CODES);
            for first in (0..self.runs.len()).map(|colour| colour * CODES) {
                for code in codes.clone() {
                    self.links[first + code] = unextended(first + code);
                }
            }
            self.prepared = codes.end;
        }
    }

    /// The link in `slot`, whether it falls short of the cell, and the phrase that is then current.
    #[inline(always)]
    pub fn follow(&self, slot: usize, scale: usize) -> Option<(Link, bool, usize)> {
        let link @ [code, extension] = self.links[slot];
        let restart = usize::from(self.restart[usize::from(extension)]).checked_sub(1)?;
        let short = usize::from(extension) < scale * COLOURS;
        Some((link, short, std::hint::select_unpredictable(short, restart, code.into())))
    }

    pub fn follow_rare(&self, slot: usize) -> Rare {
        let link @ [code, extension] = self.links[slot];
        match usize::from(extension) / COLOURS {
            _ if extension == LONGEST_RUN => {
                Rare::Run(usize::from(self.run_length[slot % CODES]) + self.scale)
            }
            covered if covered == self.scale => Rare::Covered(code.into()),
            covered => Rare::Short(link, self.scale - covered),
        }
    }

    /// The code and length of the longest known run of `colour`, up to `pixels`.
    #[inline(always)]
    pub fn run(&self, colour: usize, pixels: usize) -> (u16, usize) {
        let length = pixels.min(self.runs[colour].len());
        (self.runs[colour][length - 1], length)
    }

    /// Makes `code` the phrase that is one pixel longer than the `link` in `slot`.
    #[inline(always)]
    pub fn learn(&mut self, slot: usize, [_, extension]: Link, code: usize) {
        self.changed[code] = slot as u16;
        self.links[slot] = [code as u16, extension + COLOURS as u16];
    }

    /// Makes `code` the longest run of `colour`.
    #[inline(always)]
    pub fn learn_run(&mut self, colour: usize, code: usize) {
        self.runs[colour].push(code as u16);
        let (length, slot) = (self.runs[colour].len(), colour * CODES + code);
        self.run_length[code] = length as u16;
        self.changed[code] = slot as u16;
        self.links[slot] = [code as u16, LONGEST_RUN];
        if length <= self.scale {
            self.set_restart(colour, length, code as u16 + 1);
        } else {
            let a_cell_shorter = usize::from(self.runs[colour][length - self.scale - 1]);
            self.links[colour * CODES + a_cell_shorter] =
                [code as u16, (self.scale * COLOURS + colour) as u16];
        }
    }

    /// Forgets the phrases with codes below `next`.
    pub fn clear(&mut self, next: usize) {
        for &slot in &self.changed[FIRST..next] {
            self.links[usize::from(slot)] = unextended(slot.into());
        }
        for colour in 0..self.runs.len() {
            for left in 1..=self.runs[colour].len().min(self.scale) {
                self.set_restart(colour, left, 0);
            }
            // With nothing left over the value is discarded, but it must not read as unknown.
            self.set_restart(colour, 0, 1);
            self.runs[colour].clear();
            self.learn_run(colour, colour);
        }
    }

    /// Sets how to go on when `left` pixels of a cell are left over.
    fn set_restart(&mut self, colour: usize, left: usize, restart: u16) {
        self.restart[(self.scale - left) * COLOURS + colour] = restart;
    }
}

/// The link of a slot that has learnt nothing: it leads back to its own phrase, with no pixel added.
fn unextended(slot: usize) -> Link {
    [(slot % CODES) as u16, (slot / CODES) as u16]
}

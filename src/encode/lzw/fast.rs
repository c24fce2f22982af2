//! Greedy LZW that steps a whole cell at a time, in several frames at once.
//!
//! The codes are exactly those of textbook LZW over the pixels (`plain.rs`), but the pixels are
//! never built.
//!
//! **Cells.** A phrase grows by one pixel each time it is used. So of all that can follow a phrase
//! within one cell, only the longest known extension matters: a *link*, found by the phrase and the
//! cell's colour. If the link covers the cell, the phrase goes on. If not, its code is written, the
//! link grows by a pixel, and the rest of the cell starts the next phrase, as a *run* of one colour.
//!
//! **No branches.** Whether a link covers its cell is a coin toss, so both outcomes are worked out
//! and one is selected. Only two rare events branch: a run longer than any yet, and a full table.
//!
//! **Lanes.** Each step waits on two dependent loads. Stepping several frames in turn, each with its
//! own table, fills that wait.

use std::hint::select_unpredictable as select;

use super::bits::{CODES, Packer};
use crate::encode::Frame;

/// How many frames are stepped together.
pub const LANES: usize = 4;
/// The most colours that these tables hold.
pub const COLOURS: usize = 16;

const CODE_SIZE: u32 = COLOURS.ilog2();
/// The first free code, after the colours and the clear and end codes.
const FIRST: usize = COLOURS + 2;
/// A table of this size takes any `u16` as an index, with no bounds check.
const SLOTS: usize = 1 << u16::BITS;
/// The clear code is never a phrase, so its slot can take the writes that a step discards.
const SPARE_SLOT: usize = COLOURS;
/// No link is this long. It marks a link that would make the longest run of its colour longer.
const LONGEST_RUN: u16 = u16::MAX;

/// The code of an extended phrase, and its reach: the pixels added, times `COLOURS`, plus their colour.
type Link = [u16; 2];

/// Compresses frames of one shape and scale.
pub struct Cells {
    lanes: [Lane; LANES],
}

/// One frame's table, and the bytes made from it.
struct Lane {
    /// By slot: the colour times `CODES`, plus the phrase's code.
    links: Box<[Link; SLOTS]>,
    /// By reach: one more than the code of the run that is left of the cell, or 0 if it is unknown.
    restart: Box<[u16; SLOTS]>,
    /// The code that was written as each entry of the table was made.
    written: [u16; CODES],
    /// The slot that each entry changed, so that clearing can undo just those.
    changed: [u16; CODES],
    /// For each colour, the codes of its runs of 1, 2, 3... pixels.
    runs: Vec<Vec<u16>>,
    /// By the code of a run, its length.
    run_length: Vec<u16>,
    scale: usize,
    packer: Packer,
}

/// Where a lane stands: the code of the phrase so far, and the first free code.
type Cursor = (usize, usize);

impl Cells {
    pub fn new(colours: usize, scale: usize) -> Self {
        Self { lanes: std::array::from_fn(|_| Lane::new(colours, scale)) }
    }

    /// The image data of each frame.
    pub fn compress(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let (groups, rest) = frames.as_chunks::<LANES>();
        let mut data: Vec<_> = groups.iter().flat_map(|group| self.together(group)).collect();
        data.extend(rest.iter().flat_map(|frame| self.together(std::array::from_ref(frame))));
        data
    }

    fn together<const N: usize>(&mut self, frames: &[Frame; N]) -> [Vec<u8>; N] {
        let lanes: &mut [Lane; N] =
            self.lanes.first_chunk_mut().expect("no more frames than lanes");
        let Frame { columns, scale, ref cells, .. } = frames[0];
        let mut cursors =
            std::array::from_fn(|lane| lanes[lane].open(frames[lane].cells[0].into()));
        let mut opened = 1;
        let mut row = vec![[0; N]; columns];
        for start in (0..cells.len()).step_by(columns) {
            for (lane, frame) in frames.iter().enumerate() {
                for (slots, &colour) in row.iter_mut().zip(&frame.cells[start..]) {
                    slots[lane] = u16::from(colour) * CODES as u16;
                }
            }
            for _ in 0..scale {
                walk(lanes, &mut cursors, &row[std::mem::take(&mut opened)..], scale);
            }
        }
        std::array::from_fn(|lane| lanes[lane].close(cursors[lane]))
    }
}

/// Steps every lane along one line of pixels. Kept out of line so that the cursors stay in registers.
#[inline(never)]
fn walk<const N: usize>(
    lanes: &mut [Lane; N],
    cursors: &mut [Cursor; N],
    row: &[[u16; N]],
    scale: usize,
) {
    let (mut codes, mut nexts) = (cursors.map(|cursor| cursor.0), cursors.map(|cursor| cursor.1));
    for first_slots in row {
        for lane in 0..N {
            let slot = first_slots[lane] + codes[lane] as u16;
            (codes[lane], nexts[lane]) = lanes[lane].step(slot.into(), nexts[lane], scale);
        }
    }
    *cursors = std::array::from_fn(|lane| (codes[lane], nexts[lane]));
}

impl Lane {
    fn new(colours: usize, scale: usize) -> Self {
        let mut lane = Self {
            links: vec![[0; 2]; SLOTS].try_into().expect("the length is SLOTS"),
            restart: vec![0; SLOTS].try_into().expect("the length is SLOTS"),
            written: [0; CODES],
            changed: [0; CODES],
            runs: vec![Vec::new(); colours],
            run_length: vec![0; CODES],
            scale,
            packer: Packer::default(),
        };
        for (slot, link) in lane.links[..colours * CODES].iter_mut().enumerate() {
            *link = unextended(slot);
        }
        lane.clear(FIRST);
        lane
    }

    /// Starts a frame with its first cell.
    fn open(&mut self, colour: usize) -> Cursor {
        self.packer = Packer::new(CODE_SIZE);
        self.run(colour, self.scale, FIRST)
    }

    /// Ends a frame with the phrase in hand.
    fn close(&mut self, (code, next): Cursor) -> Vec<u8> {
        self.written[next] = code as u16;
        self.flush(next + 1, true);
        std::mem::take(&mut self.packer).finish()
    }

    /// Adds one cell to a phrase: `slot` names them both.
    #[inline(always)]
    fn step(&mut self, slot: usize, next: usize, scale: usize) -> Cursor {
        let [code, reach] = self.links[slot];
        let restart = usize::from(self.restart[usize::from(reach)]);
        if restart == 0 || next >= CODES - 1 {
            return self.rare_step(slot, next);
        }
        let short = usize::from(reach) < scale * COLOURS;
        (self.written[next], self.changed[next]) = (code, slot as u16);
        self.links[select(short, slot, SPARE_SLOT)] = [next as u16, reach + COLOURS as u16];
        (select(short, restart - 1, code.into()), next + usize::from(short))
    }

    /// The same step with branches, for when it meets an unknown run or fills the table.
    #[cold]
    #[inline(never)]
    fn rare_step(&mut self, slot: usize, next: usize) -> Cursor {
        let ([code, reach], colour) = (self.links[slot], slot / CODES);
        let covered = usize::from(reach) / COLOURS;
        if reach == LONGEST_RUN {
            self.run(colour, usize::from(self.run_length[slot % CODES]) + self.scale, next)
        } else if covered == self.scale {
            (code.into(), next)
        } else {
            (self.written[next], self.changed[next]) = (code, slot as u16);
            self.links[slot] = [next as u16, reach + COLOURS as u16];
            let next = self.after(next);
            self.run(colour, self.scale - covered, next)
        }
    }

    /// Starts a phrase with `pixels` of one colour, writing the longest known run until the rest is known.
    #[inline(always)]
    fn run(&mut self, colour: usize, mut pixels: usize, mut next: usize) -> Cursor {
        while pixels > self.runs[colour].len() {
            let longest = self.runs[colour].len();
            self.written[next] = self.runs[colour][longest - 1];
            self.add_run(colour, next);
            next = self.after(next);
            pixels -= longest;
        }
        (self.runs[colour][pixels - 1].into(), next)
    }

    /// Makes `code` the longest run of `colour`.
    #[inline(always)]
    fn add_run(&mut self, colour: usize, code: usize) {
        self.runs[colour].push(code as u16);
        let length = self.runs[colour].len();
        self.run_length[code] = length as u16;
        self.changed[code] = (colour * CODES + code) as u16;
        self.links[colour * CODES + code] = [code as u16, LONGEST_RUN];
        if length <= self.scale {
            self.set_restart(colour, length, code as u16 + 1);
        } else {
            let a_cell_shorter = usize::from(self.runs[colour][length - self.scale - 1]);
            self.links[colour * CODES + a_cell_shorter] =
                [code as u16, (self.scale * COLOURS + colour) as u16];
        }
    }

    /// Sets how to go on when `left` pixels of a cell are left over, if any link can reach that far.
    fn set_restart(&mut self, colour: usize, left: usize, restart: u16) {
        let reach = (self.scale - left) * COLOURS + colour;
        if reach < usize::from(LONGEST_RUN) {
            self.restart[reach] = restart;
        }
    }

    /// The free code after `next`, in a fresh table if this one is full.
    #[inline(always)]
    fn after(&mut self, next: usize) -> usize {
        if next + 1 < CODES {
            return next + 1;
        }
        self.flush(CODES, false);
        FIRST
    }

    #[inline(never)]
    fn flush(&mut self, used: usize, last: bool) {
        self.packer.table(&self.written[FIRST..used], last);
        self.clear(used - usize::from(last));
    }

    /// Forgets the phrases with codes below `next`.
    fn clear(&mut self, next: usize) {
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
            self.add_run(colour, colour);
        }
    }
}

/// The link of a slot that has learnt nothing: it leads back to its own phrase, with no pixel added.
fn unextended(slot: usize) -> Link {
    [(slot % CODES) as u16, (slot / CODES) as u16]
}

//! Greedy LZW for drawn pictures, a run of one colour at a time.
//!
//! Each step waits for two dependent loads. To hide that latency, a detailed frame is split in two by
//! a clear code, and the halves are encoded in alternating steps. The extra clear code makes the file
//! under one per cent larger.

use super::bits::{CODES, Packer, first_free};
use super::dictionary::Dictionary;
use crate::encode::Frame;
use crate::encode::edges::Runs;

/// A frame is processed in slabs of about this many pixels, to limit memory.
const SLAB_PIXELS: usize = 4 << 20;
/// With fewer runs than this, the extra clear code would cost too large a share of the size.
const RUNS_WORTH_HALVING: usize = 4 * CODES;

/// Compresses frames of any shape, and reuses its tables between them.
pub struct RunEncoder<const SLOTS: usize> {
    /// One table for each half of a frame.
    halves: [Box<Dictionary<SLOTS>>; 2],
    /// How many codes fill one table.
    table_codes: usize,
    starts: Vec<u32>,
    packer: Packer,
}

impl<const SLOTS: usize> RunEncoder<SLOTS> {
    pub fn new(code_size: u32) -> Self {
        Self {
            halves: [Dictionary::new(code_size), Dictionary::new(code_size)],
            table_codes: CODES - first_free(code_size),
            starts: Vec::new(),
            packer: Packer::new(code_size),
        }
    }

    /// The image data of a frame. The encoder always takes the longest phrase, and clears a table once full.
    pub fn compress(&mut self, frame: &Frame) -> Vec<u8> {
        let mut is_first_table = true;
        let slab_rows = SLAB_PIXELS.div_ceil(frame.columns * frame.scale * frame.scale);
        for rows in frame.cells.chunks(slab_rows * frame.columns) {
            let pixels = frame.pixels_of(rows);
            let runs = Runs::new(&pixels, &mut self.starts);
            if runs.count() < RUNS_WORTH_HALVING {
                let phrase = start(&mut self.halves[0], runs, 0);
                finish(&mut self.halves[0], phrase, runs, 1);
            } else {
                take_in_halves(&mut self.halves, runs);
            }
            for half in &mut self.halves {
                for table in half.flushed.chunks(self.table_codes) {
                    if !is_first_table {
                        self.packer.clear();
                    }
                    self.packer.write(table);
                    is_first_table = false;
                }
                half.flushed.clear();
            }
        }
        self.packer.finish()
    }
}

fn take_in_halves<const N: usize>([first, second]: &mut [Box<Dictionary<N>>; 2], runs: Runs) {
    let middle = runs.count() / 2;
    let mut first_phrase = start(first, runs, 0);
    let mut second_phrase = start(second, runs, middle);
    for run in 1..middle {
        first_phrase = first.take_run(first_phrase, runs.colour_and_length(run));
        second_phrase = second.take_run(second_phrase, runs.colour_and_length(middle + run));
    }
    finish(first, first_phrase, runs, runs.count());
    finish(second, second_phrase, runs, 2 * middle);
}

/// Starts encoding at the run with index `run`, and returns the current phrase.
fn start<const N: usize>(table: &mut Dictionary<N>, runs: Runs, run: usize) -> u16 {
    let (colour, pixels) = runs.colour_and_length(run);
    table.start_phrase(colour, pixels)
}

/// Encodes the runs from `first` to the end, and writes the last phrase.
fn finish<const N: usize>(table: &mut Dictionary<N>, mut phrase: u16, runs: Runs, first: usize) {
    for run in first..runs.count() {
        phrase = table.take_run(phrase, runs.colour_and_length(run));
    }
    table.flush();
    table.flushed.push(phrase);
}

//! LZW that uses only the phrases that are runs of one colour.
//!
//! A phrase grows by one pixel each time it is used. So when cells are large, or a frame has few, a
//! phrase that spans two colours hardly ever pays. Ending every phrase with its run then costs a few
//! per cent at most, and needs no search: once the table knows all the runs of a line, each further
//! line is the same codes.

use super::bits::{CODES, Packer, code_size, first_free};
use crate::encode::Frame;

/// A full table is cleared once this many codes have gone on runs that it is too late to learn.
const PATIENCE: usize = CODES / 8;

/// Whether runs do about as well as greedy LZW on frames like this one. The bounds are measured.
pub fn suit(frame: &Frame) -> bool {
    frame.scale >= 48 || frame.scale >= 8 && frame.cells.len() <= 256
}

pub struct Runs {
    /// For each colour, the codes of its runs of 1, 2, 3... pixels.
    known: Vec<Vec<u16>>,
    /// The codes since the last clear. Each makes an entry in the table, until that is full.
    codes: Vec<u16>,
    /// The entry that the first of those codes makes.
    first_free: usize,
    wasted: usize,
    packer: Packer,
}

impl Runs {
    pub fn new(colours: usize) -> Self {
        let known = (0..colours as u16).map(|colour| vec![colour]).collect();
        let size = code_size(colours);
        let first_free = first_free(size);
        Self { known, codes: Vec::new(), first_free, wasted: 0, packer: Packer::new(size) }
    }

    pub fn compress(&mut self, frame: &Frame) -> Vec<u8> {
        let mut line = Vec::new();
        for row in frame.rows() {
            line.clear();
            line.extend(
                row.chunk_by(PartialEq::eq)
                    .map(|run| (usize::from(run[0]), run.len() * frame.scale)),
            );
            match line[..] {
                [(colour, pixels)] => self.run(colour, pixels * frame.scale),
                // A line's last run goes on into the next line's first.
                [(colour, head), .., (last, tail)] if last == colour => {
                    let end = line.len() - 1;
                    self.run(colour, head);
                    line[end].1 = tail + head;
                    self.lines(&line[1..], frame.scale - 1);
                    line[end].1 = tail;
                    self.lines(&line[1..], 1);
                }
                _ => self.lines(&line, frame.scale),
            }
        }
        self.flush();
        self.packer.finish()
    }

    /// Writes a line of runs, `count` times.
    fn lines(&mut self, line: &[(usize, usize)], mut count: usize) {
        while count > 0 && line.iter().any(|&(colour, pixels)| pixels > self.known[colour].len()) {
            line.iter().for_each(|&(colour, pixels)| self.run(colour, pixels));
            count -= 1;
        }
        if count > 0 {
            let start = self.codes.len();
            self.codes.extend(line.iter().map(|&(colour, pixels)| self.known[colour][pixels - 1]));
            (1..count).for_each(|_| self.codes.extend_from_within(start..start + line.len()));
        }
    }

    /// Writes the longest known run until the rest is known. Each teaches the table a longer one.
    #[inline(always)]
    fn run(&mut self, colour: usize, mut pixels: usize) {
        while pixels > self.known[colour].len() {
            let (known, next) = (&mut self.known[colour], self.first_free + self.codes.len());
            self.codes.push(known[known.len() - 1]);
            pixels -= known.len();
            if next < CODES {
                known.push(next as u16);
            } else if self.wasted < PATIENCE {
                self.wasted += 1;
            } else {
                self.flush();
                self.packer.clear();
            }
        }
        self.codes.push(self.known[colour][pixels - 1]);
    }

    /// Packs the codes so far, and forgets the runs.
    #[cold]
    fn flush(&mut self) {
        self.packer.write(&self.codes);
        self.codes.clear();
        self.known.iter_mut().for_each(|known| known.truncate(1));
        self.wasted = 0;
    }
}

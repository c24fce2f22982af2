//! LZW for large cells, using only phrases that are runs of one colour.
//!
//! A phrase grows by one pixel each time it is used. So when cells are large, or a frame has few of
//! them, phrases that span two colours rarely get long enough to help. Ignoring them costs a few per
//! cent at most and needs no lookups. Once the table has every run of a line, the codes of that line
//! are copied for the identical lines below it.

use super::bits::{CLEAR_BY, CODES, Packer, code_size, first_free};
use crate::encode::Frame;

/// A run longer than any in a full table takes extra codes. The table is cleared after this many of them.
const MAX_WASTED_CODES: usize = CODES / 8;

/// Whether this encoder compresses such a frame about as well as ordinary LZW. The bounds were measured.
pub fn suit(frame: &Frame) -> bool {
    frame.scale >= 48 || frame.scale >= 8 && frame.cells.len() <= 256
}

#[derive(Clone, Copy)]
struct Run {
    colour: usize,
    pixels: usize,
}

pub struct SquareEncoder {
    /// For each colour, the codes of its runs of 1, 2, 3... pixels.
    known: Vec<Vec<u16>>,
    /// The codes since the last clear. Each makes an entry in the table, until that is full.
    codes: Vec<u16>,
    /// The code of the first table entry.
    first_free: usize,
    /// The most codes between two clear codes.
    most_codes: usize,
    wasted: usize,
    packer: Packer,
}

impl SquareEncoder {
    pub fn new(colours: usize) -> Self {
        let known = (0..colours as u16).map(|colour| vec![colour]).collect();
        let size = code_size(colours);
        let first_free = first_free(size);
        let most_codes = CLEAR_BY - first_free;
        Self {
            known,
            codes: Vec::new(),
            first_free,
            most_codes,
            wasted: 0,
            packer: Packer::new(size),
        }
    }

    pub fn compress(&mut self, frame: &Frame) -> Vec<u8> {
        let mut line = Vec::new();
        for row in frame.rows() {
            line.clear();
            line.extend(
                row.chunk_by(PartialEq::eq)
                    .map(|run| Run { colour: run[0].into(), pixels: run.len() * frame.scale }),
            );
            match line[..] {
                [only] => self.run(Run { pixels: only.pixels * frame.scale, ..only }),
                // A line's last run merges with the next line's first.
                [head, .., tail] if head.colour == tail.colour => {
                    let end = line.len() - 1;
                    self.run(head);
                    line[end].pixels += head.pixels;
                    self.lines(&line[1..], frame.scale - 1);
                    line[end] = tail;
                    self.lines(&line[1..], 1);
                }
                _ => self.lines(&line, frame.scale),
            }
        }
        self.flush();
        self.packer.finish()
    }

    /// Writes a line of runs, `count` times.
    fn lines(&mut self, line: &[Run], mut count: usize) {
        while count > 0 {
            let start = self.codes.len();
            for &run in line {
                self.run(run);
            }
            count -= 1;

            // If each run took a single code, the remaining lines will take the same codes.
            if self.codes.len() == start + line.len() && self.ends_with_whole_runs(line) {
                let copies = count.min((self.most_codes - self.codes.len()) / line.len());
                self.repeat(start, copies);
                count -= copies;
            }
        }
    }

    fn ends_with_whole_runs(&self, line: &[Run]) -> bool {
        let written = &self.codes[self.codes.len() - line.len()..];
        line.iter()
            .zip(written)
            .all(|(run, code)| self.known[run.colour].get(run.pixels - 1) == Some(code))
    }

    /// Appends `copies` copies of the codes from `start` to the end.
    fn repeat(&mut self, start: usize, copies: usize) {
        let end = self.codes.len() + copies * (self.codes.len() - start);
        while self.codes.len() < end {
            let more = (self.codes.len() - start).min(end - self.codes.len());
            self.codes.extend_from_within(start..start + more);
        }
    }

    /// Writes a run as the longest known runs that fit. Each adds a longer run to the table.
    #[inline(always)]
    fn run(&mut self, Run { colour, mut pixels }: Run) {
        loop {
            let (known, next) = (&mut self.known[colour], self.first_free + self.codes.len());
            if next < CODES {
                if let Some(&code) = known.get(pixels - 1) {
                    return self.codes.push(code);
                }
                self.codes.push(known[known.len() - 1]);
                pixels -= known.len();
                known.push(next as u16);
            } else if self.codes.len() == self.most_codes || self.wasted > MAX_WASTED_CODES {
                self.flush();
                self.packer.clear();
            } else {
                let length = pixels.min(known.len());
                self.codes.push(known[length - 1]);
                pixels -= length;
                if pixels == 0 {
                    return;
                }
                self.wasted += 1;
            }
        }
    }

    /// Packs the codes so far, and forgets the runs.
    #[cold]
    fn flush(&mut self) {
        self.packer.write(&self.codes);
        self.codes.clear();
        for known in &mut self.known {
            known.truncate(1);
        }
        self.wasted = 0;
    }
}

//! An LZW table that steps a run of one colour at a time, for drawn pictures of any colours.
//!
//! The phrases that are one phrase followed by 1, 2, 3... pixels of one colour form a *chain*. They are
//! learnt in that order, so the table holds just each chain's tip, and one look tells whether a run
//! is covered. The chains that follow the empty phrase are the *plain* runs.

use std::hint::select_unpredictable as select;

use super::bits::{CODES, Packer, first_free, width};
use crate::encode::edges::{Cursor, Runs, run_length};

/// The pixels whose runs are marked at once: few enough to stay in the cache.
const PIECE: usize = 16 << 10;

/// The longest phrase of a chain, and the pixels that it adds. All zeros is a chain not yet begun.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Tip {
    code: u16,
    length: u16,
}

/// A known phrase, found in a picture.
#[derive(Clone, Copy)]
pub struct Phrase {
    pub code: u16,
    pub end: Cursor,
    /// The phrase whose chain the next pixel would add to, or `None` for a plain run.
    stem: Option<u16>,
    /// How far along that chain this phrase is.
    along: usize,
}

/// The phrases that an encoder and a decoder have both learnt since the last clear code.
pub struct Dictionary {
    code_size: u32,
    /// By [`slot`].
    tips: Vec<Tip>,
    /// The code of each plain run, by its length and then its colour, and the longest of each colour.
    plain: Vec<u16>,
    longest_plain: [u16; 256],
    /// By code, the phrase that is a pixel shorter: the code that was written as it was learnt.
    shorter: [u16; CODES],
    /// By code, the slot that learning it changed, so that clearing can undo just those.
    changed: [u32; CODES],
    /// The first free code. It goes on counting when the table is full.
    next: usize,
}

/// Where the tip of the chain of `colour` after the phrase `stem` is kept.
#[inline(always)]
fn slot(stem: u16, colour: u8) -> usize {
    usize::from(colour) * CODES + usize::from(stem)
}

impl Dictionary {
    pub fn new(code_size: u32) -> Box<Self> {
        let mut plain = vec![0; CODES << code_size];
        for colour in 0..1 << code_size {
            plain[(1 << code_size) + colour] = colour as u16;
        }
        Box::new(Self {
            code_size,
            tips: vec![Tip::default(); CODES << code_size],
            plain,
            longest_plain: [1; 256],
            shorter: [0; CODES],
            changed: [0; CODES],
            next: first_free(code_size),
        })
    }

    /// The first free code, were the table endless.
    pub fn next(&self) -> usize {
        self.next
    }

    /// The bits that the next code takes.
    pub fn width(&self) -> u64 {
        width(self.next).into()
    }

    pub fn is_full(&self) -> bool {
        self.next >= CODES
    }

    pub fn clear(&mut self) {
        let first = first_free(self.code_size);
        for &slot in &self.changed[first..self.next.min(CODES)] {
            self.tips[slot as usize] = Tip::default();
        }
        self.longest_plain.fill(1);
        self.next = first;
    }

    /// The code and length of the longest plain run of `colour`, up to `pixels`.
    #[inline(always)]
    fn plain_run(&self, colour: u8, pixels: usize) -> (u16, usize) {
        let length = pixels.min(self.longest_plain[usize::from(colour)].into());
        (self.plain[length << self.code_size | usize::from(colour)], length)
    }

    /// The code and length of the longest phrase in a chain, up to `pixels`.
    #[inline(always)]
    fn chained_run(&self, stem: u16, colour: u8, pixels: usize) -> (u16, usize) {
        let tip = self.tips[slot(stem, colour)];
        let mut code = select(tip.length == 0, stem, tip.code);
        for _ in pixels..tip.length.into() {
            code = self.shorter[usize::from(code) % CODES];
        }
        (code, pixels.min(tip.length.into()))
    }

    /// The longest phrase that starts `at` a pixel and goes no further than `end`.
    #[inline(always)]
    pub fn longest(&self, runs: Runs, mut at: Cursor, end: usize) -> Phrase {
        let mut next = runs.start_of(at.run + 1);
        let (mut code, mut along) =
            self.plain_run(runs.pixels[at.pixel], next.pixel.min(end) - at.pixel);
        let mut stem = None;
        while at.pixel + along == next.pixel {
            if next.pixel == end {
                return Phrase { code, end: next, stem: Some(code), along: 0 };
            }
            at = next;
            next = runs.start_of(at.run + 1);
            stem = Some(code);
            (code, along) =
                self.chained_run(code, runs.pixels[at.pixel], next.pixel.min(end) - at.pixel);
        }
        Phrase { code, end: Cursor { pixel: at.pixel + along, run: at.run }, stem, along }
    }

    /// Learns what a decoder does from `phrase` followed by `colour`, even if that is known already.
    #[inline(always)]
    pub fn learn(&mut self, phrase: Phrase, colour: u8) {
        match phrase.stem {
            _ if self.is_full() => self.next += 1,
            Some(stem) => self.learn_chained(stem, colour, phrase.code, phrase.along),
            None => self.learn_plain(colour, phrase.code, phrase.along),
        }
    }

    #[inline(always)]
    fn learn_chained(&mut self, stem: u16, colour: u8, code: u16, along: usize) {
        let slot = slot(stem, colour);
        if usize::from(self.tips[slot].length) == along {
            self.tips[slot] = Tip { code: self.next as u16, length: along as u16 + 1 };
        }
        self.shorter[self.next] = code;
        self.changed[self.next] = slot as u32;
        self.next += 1;
    }

    #[inline(always)]
    fn learn_plain(&mut self, colour: u8, code: u16, along: usize) {
        let colour = usize::from(colour);
        if usize::from(self.longest_plain[colour]) == along {
            self.longest_plain[colour] += 1;
            self.plain[(along + 1) << self.code_size | colour] = self.next as u16;
        }
        self.shorter[self.next] = code;
        self.next += 1;
    }

    /// The image data of `pixels`: the longest phrase each time, and a clear code when the table is full.
    pub fn compress(&mut self, pixels: &[u8]) -> Vec<u8> {
        let mut packer = Packer::new(self.code_size);
        let mut starts = Vec::new();
        let mut done = run_length(pixels);
        let mut phrase = self.start_phrase(pixels[0], done, &mut packer);
        while done < pixels.len() {
            let last = (done + PIECE).min(pixels.len() - 1);
            let end = last + run_length(&pixels[last..]);
            let runs = Runs::new(&pixels[done..end], &mut starts);
            let mut run = 0;
            while run < runs.count() {
                (phrase, run) = self.take_common_runs(phrase, runs, run);
                if let Some(&[start, end]) = runs.starts.get(run..run + 2) {
                    let (colour, length) = (runs.pixels[start as usize], (end - start) as usize);
                    phrase = self.take_any_run(phrase, colour, length, &mut packer);
                    run += 1;
                }
            }
            done = end;
        }
        packer.write(&self.shorter[first_free(self.code_size)..self.next]);
        packer.write(&[phrase]);
        self.clear();
        packer.finish()
    }

    /// Takes runs from `first` on, for as long as each ends the phrase once at most. Returns the
    /// phrase in hand and the run that stopped it.
    ///
    /// Whether a run ends the phrase is a coin toss, so both outcomes are worked out and one selected.
    #[inline(always)]
    fn take_common_runs(&mut self, mut phrase: u16, runs: Runs, first: usize) -> (u16, usize) {
        let Self { code_size, tips, plain, longest_plain, shorter, changed, .. } = self;
        let (code_size, tips, plain) = (*code_size, &mut tips[..], &plain[..]);
        let mut next = self.next;
        let mut run = first;
        for bounds in runs.starts[first..].windows(2) {
            let colour = runs.pixels[bounds[0] as usize];
            let slot = slot(phrase, colour);
            let tip = tips[slot];
            // It wraps if the chain is longer than the run.
            let left = (bounds[1] - bounds[0]).wrapping_sub(tip.length.into()) as usize;
            if left > longest_plain[usize::from(colour)].into() || next >= CODES - 1 {
                break;
            }
            let (ends, code) = (left > 0, select(tip.length == 0, phrase, tip.code));
            tips[slot] = select(ends, Tip { code: next as u16, length: tip.length + 1 }, tip);
            shorter[next] = code;
            changed[next] = slot as u32;
            next += usize::from(ends);
            phrase = select(ends, plain[left << code_size | usize::from(colour)], code);
            run += 1;
        }
        self.next = next;
        (phrase, run)
    }

    /// The same step with branches. Returns the phrase that is then in hand.
    #[inline(always)]
    fn take_any_run(&mut self, phrase: u16, colour: u8, pixels: usize, packer: &mut Packer) -> u16 {
        let (code, along) = self.chained_run(phrase, colour, pixels);
        if along == pixels {
            return code;
        }
        self.learn_chained(phrase, colour, code, along);
        self.start_phrase(colour, pixels - along, packer)
    }

    /// Starts a phrase with `pixels` of one colour, writing the longest plain run until the rest is known.
    #[inline(always)]
    fn start_phrase(&mut self, colour: u8, mut pixels: usize, packer: &mut Packer) -> u16 {
        loop {
            if self.is_full() {
                packer.write(&self.shorter[first_free(self.code_size)..]);
                packer.clear();
                self.clear();
            }
            let (code, length) = self.plain_run(colour, pixels);
            if length == pixels {
                return code;
            }
            self.learn_plain(colour, code, length);
            pixels -= length;
        }
    }
}

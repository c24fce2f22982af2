//! An LZW table that steps a run of one colour at a time, for drawn pictures of any colours.
//!
//! The phrases that are one phrase followed by 1, 2, 3... pixels of one colour form a *chain*. They are
//! learnt in that order, so the table holds just each chain's tip, and one look tells whether a run
//! is covered. The chains that follow the empty phrase are the *plain* runs.
//!
//! A slot for every phrase and colour would not fit the cache, so chains share slots. One that is
//! pushed out is simply learnt again, which costs under one per cent of the size.

use std::hint::select_unpredictable as select;

use super::bits::{CODES, Packer, first_free, width};
use crate::encode::Frame;
use crate::encode::edges::{Cursor, Runs, run_length};

/// The pixels whose runs are marked at once: few enough to stay in the cache.
const PIECE: usize = 16 << 10;

/// The slots of a table that is to be quick, and of one that is to lose next to nothing.
pub const FEW_SLOTS: usize = 1 << 15;
pub const MANY_SLOTS: usize = 1 << 18;
/// How far apart the slots of two colours begin: more than [`CODES`], and far from any power of two.
const COLOUR_STRIDE: usize = 20_251;

/// The longest phrase of a chain: from the top, its code, the pixels that it adds, and their colour.
#[derive(Clone, Copy, Debug)]
struct Tip(u32);

impl Tip {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn new(code: usize, length: usize, colour: u8) -> Self {
        Self((code << 20 | length << 8) as u32 | u32::from(colour))
    }

    /// The code and length of the tip if it is that of `colour`, and else the bare `stem`.
    #[inline(always)]
    fn or_stem(self, stem: u16, colour: u8) -> (u16, usize) {
        let is_chain = (self.0 as u8 == colour) & (self.0 != Self::NONE.0);
        let word = select(is_chain, self.0, u32::from(stem) << 20);
        ((word >> 20) as u16, (word >> 8) as usize % CODES)
    }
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
pub struct Dictionary<const SLOTS: usize> {
    code_size: u32,
    tips: Box<[Tip; SLOTS]>,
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

impl<const SLOTS: usize> Dictionary<SLOTS> {
    /// Where the tip of the chain of `colour` after the phrase `stem` is kept.
    #[inline(always)]
    fn slot(stem: u16, colour: u8) -> usize {
        (usize::from(colour) * COLOUR_STRIDE + usize::from(stem)) % SLOTS
    }

    pub fn new(code_size: u32) -> Box<Self> {
        let mut plain = vec![0; CODES << code_size];
        for colour in 0..1 << code_size {
            plain[(1 << code_size) + colour] = colour as u16;
        }
        Box::new(Self {
            code_size,
            tips: vec![Tip::NONE; SLOTS].try_into().expect("the length is SLOTS"),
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
            self.tips[slot as usize % SLOTS] = Tip::NONE;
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
        let (mut code, length) = self.tips[Self::slot(stem, colour)].or_stem(stem, colour);
        for _ in pixels..length {
            code = self.shorter[usize::from(code) % CODES];
        }
        (code, pixels.min(length))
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
        let slot = Self::slot(stem, colour);
        let (_, length) = self.tips[slot].or_stem(stem, colour);
        if length == along {
            self.tips[slot] = Tip::new(self.next, along + 1, colour);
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

    /// The image data of a frame: the longest phrase each time, and a clear code when the table is full.
    pub fn compress(&mut self, frame: &Frame) -> Vec<u8> {
        let mut packer = Packer::new(self.code_size);
        let mut starts = Vec::new();
        let mut phrase = None;
        if frame.scale == 1 {
            let mut pixels = &frame.cells[..];
            while !pixels.is_empty() {
                let last = PIECE.min(pixels.len() - 1);
                let (piece, rest) = pixels.split_at(last + run_length(&pixels[last..]));
                phrase = Some(self.take_runs(phrase, Runs::new(piece, &mut starts), &mut packer));
                pixels = rest;
            }
        } else {
            let mut line = Vec::new();
            for row in frame.rows() {
                line.clear();
                frame.widen(row, &mut line);
                let runs = Runs::new(&line, &mut starts);
                for _ in 0..frame.scale {
                    phrase = Some(self.take_runs(phrase, runs, &mut packer));
                }
            }
        }
        packer.write(&self.shorter[first_free(self.code_size)..self.next]);
        packer.write(phrase.as_slice());
        self.clear();
        packer.finish()
    }

    /// Adds `runs` to the phrase in hand, if there is one yet. Returns the phrase that is then in hand.
    fn take_runs(&mut self, phrase: Option<u16>, runs: Runs, packer: &mut Packer) -> u16 {
        let (mut phrase, mut run) = match phrase {
            Some(phrase) => (phrase, 0),
            None => (self.start_phrase(runs.pixels[0], runs.start_of(1).pixel, packer), 1),
        };
        loop {
            (phrase, run) = self.take_common_runs(phrase, runs, run);
            let Some(&[start, end]) = runs.starts.get(run..run + 2) else { return phrase };
            let (colour, length) = (runs.pixels[start as usize], (end - start) as usize);
            phrase = self.take_any_run(phrase, colour, length, packer);
            run += 1;
        }
    }

    /// Takes runs from `first` on, for as long as each ends the phrase once at most. Returns the
    /// phrase in hand and the run that stopped it.
    ///
    /// Whether a run ends the phrase is a coin toss, so both outcomes are worked out and one selected.
    #[inline(always)]
    fn take_common_runs(&mut self, mut phrase: u16, runs: Runs, first: usize) -> (u16, usize) {
        let Self { code_size, tips, plain, longest_plain, shorter, changed, .. } = self;
        let (code_size, tips, plain) = (*code_size, &mut **tips, &plain[..]);
        let mut next = self.next;
        let mut run = first;
        for bounds in runs.starts[first..].windows(2) {
            let colour = runs.pixels[bounds[0] as usize];
            let slot = Self::slot(phrase, colour);
            let tip = tips[slot];
            let (code, length) = tip.or_stem(phrase, colour);
            // It wraps if the chain is longer than the run.
            let left = (bounds[1] - bounds[0]).wrapping_sub(length as u32) as usize;
            if left > longest_plain[usize::from(colour)].into() || next >= CODES - 1 {
                break;
            }
            let ends = left > 0;
            tips[slot] = select(ends, Tip::new(next, length + 1, colour), tip);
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

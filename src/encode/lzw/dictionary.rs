//! An LZW table that steps a run of one colour at a time, for drawn pictures of any colours.
//!
//! The phrases that are one phrase followed by 1, 2, 3... pixels of one colour form a *chain*. They are
//! learnt in that order, so the table holds just the longest of each chain, and one look tells whether a run
//! is covered. The chains that follow the empty phrase are the *plain* runs.
//!
//! A slot for every phrase and colour would not fit the cache, so chains share slots. One that is
//! pushed out is simply learnt again, which costs about two per cent of the size.

use std::hint::select_unpredictable as select;

use super::bits::{CODES, first_free, width};
use crate::encode::edges::{Cursor, Runs};

/// The slots of a table that is to be quick, and of one that is to lose next to nothing.
pub const FEW_SLOTS: usize = 1 << 14;
pub const MANY_SLOTS: usize = 1 << 18;
/// How far apart the slots of two colours begin: more than [`CODES`], and far from any power of two.
const COLOUR_STRIDE: usize = 6_257;

/// The longest phrase of a chain: from the top, its code, the pixels that it adds, and their colour.
#[derive(Clone, Copy, Debug)]
struct ChainEnd(u32);

impl ChainEnd {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn new(code: usize, length: usize, colour: u8) -> Self {
        Self((code << 20 | length << 8) as u32 | u32::from(colour))
    }

    /// The code and length of the chain's end if it is that of `colour`, and else the bare `prefix`.
    #[inline(always)]
    fn or_prefix(self, prefix: u16, colour: u8) -> (u16, usize) {
        let is_chain = (self.0 as u8 == colour) & (self.0 != Self::NONE.0);
        let word = select(is_chain, self.0, u32::from(prefix) << 20);
        ((word >> 20) as u16, (word >> 8) as usize % CODES)
    }
}

/// A known phrase, found in a picture.
#[derive(Clone, Copy)]
pub struct Phrase {
    pub code: u16,
    pub end: Cursor,
    /// The phrase whose chain the next pixel would add to, or `None` for a plain run.
    prefix: Option<u16>,
    /// How far along that chain this phrase is.
    along: usize,
}

/// The phrases that an encoder and a decoder have both learnt since the last clear code.
pub struct Dictionary<const SLOTS: usize> {
    code_size: u32,
    chain_ends: Box<[ChainEnd; SLOTS]>,
    /// The code of each plain run, by [`plain_place`], and the longest of each colour.
    plain: Box<[u16; CODES << 8]>,
    longest_plain: [u16; 256],
    /// By code, the phrase that is a pixel shorter: the code that was written as it was learnt.
    shorter: [u16; CODES],
    /// By code, the slot that learning it changed, so that clearing can undo just those.
    changed: [u32; CODES],
    /// The first free code. It goes on counting when the table is full.
    next: usize,
}

impl<const SLOTS: usize> Dictionary<SLOTS> {
    /// Where the end of the chain of `colour` after the phrase `prefix` is kept.
    #[inline(always)]
    fn slot(prefix: u16, colour: u8) -> usize {
        (usize::from(colour) * COLOUR_STRIDE + usize::from(prefix)) % SLOTS
    }

    pub fn new(code_size: u32) -> Box<Self> {
        let mut plain = vec![0; CODES << 8];
        for colour in 0..=u8::MAX {
            plain[plain_place(colour, 1)] = colour.into();
        }
        Box::new(Self {
            code_size,
            chain_ends: vec![ChainEnd::NONE; SLOTS].try_into().expect("the length is SLOTS"),
            plain: plain.try_into().expect("it has a place for each length and colour"),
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
            self.chain_ends[slot as usize % SLOTS] = ChainEnd::NONE;
        }
        self.longest_plain.fill(1);
        self.next = first;
    }

    /// The code and length of the longest plain run of `colour`, up to `pixels`.
    #[inline(always)]
    fn plain_run(&self, colour: u8, pixels: usize) -> (u16, usize) {
        let length = pixels.min(self.longest_plain[usize::from(colour)].into());
        (self.plain[plain_place(colour, length)], length)
    }

    /// The code and length of the longest phrase in a chain, up to `pixels`.
    #[inline(always)]
    fn chained_run(&self, prefix: u16, colour: u8, pixels: usize) -> (u16, usize) {
        let (mut code, length) =
            self.chain_ends[Self::slot(prefix, colour)].or_prefix(prefix, colour);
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
        let mut prefix = None;
        while at.pixel + along == next.pixel {
            if next.pixel == end {
                return Phrase { code, end: next, prefix: Some(code), along: 0 };
            }
            at = next;
            next = runs.start_of(at.run + 1);
            prefix = Some(code);
            (code, along) =
                self.chained_run(code, runs.pixels[at.pixel], next.pixel.min(end) - at.pixel);
        }
        Phrase { code, end: Cursor { pixel: at.pixel + along, run: at.run }, prefix, along }
    }

    /// Learns what a decoder does from `phrase` followed by `colour`, even if that is known already.
    #[inline(always)]
    pub fn learn(&mut self, phrase: Phrase, colour: u8) {
        match phrase.prefix {
            _ if self.is_full() => self.next += 1,
            Some(prefix) => self.learn_chained(prefix, colour, phrase.code, phrase.along),
            None => self.learn_plain(colour, phrase.code, phrase.along),
        }
    }

    #[inline(always)]
    fn learn_chained(&mut self, prefix: u16, colour: u8, code: u16, along: usize) {
        let slot = Self::slot(prefix, colour);
        let (_, length) = self.chain_ends[slot].or_prefix(prefix, colour);
        if length == along {
            self.chain_ends[slot] = ChainEnd::new(self.next, along + 1, colour);
        }
        self.shorter[self.next] = code;
        self.changed[self.next] = slot as u32;
        self.next += 1;
    }

    #[inline(always)]
    fn learn_plain(&mut self, colour: u8, code: u16, along: usize) {
        let longest = &mut self.longest_plain[usize::from(colour)];
        if usize::from(*longest) == along {
            *longest += 1;
            self.plain[plain_place(colour, along + 1)] = self.next as u16;
        }
        self.shorter[self.next] = code;
        self.next += 1;
    }

    /// Adds a run of `pixels` to `phrase`, and returns the phrase that is then current. A table that
    /// fills is flushed to `codes`.
    ///
    /// Whether a run ends the phrase is unpredictable, so both outcomes are worked out and one selected.
    #[inline(always)]
    pub fn take_run(
        &mut self,
        phrase: u16,
        colour: u8,
        pixels: usize,
        codes: &mut Vec<u16>,
    ) -> u16 {
        let (slot, next) = (Self::slot(phrase, colour), self.next);
        let chain_end = self.chain_ends[slot];
        let (code, length) = chain_end.or_prefix(phrase, colour);
        // Commonly the chain is a pixel too long at most, and what it leaves is a known plain run.
        let longest_plain = usize::from(self.longest_plain[usize::from(colour)]);
        if (pixels + 1).wrapping_sub(length) > longest_plain + 1 || next >= CODES - 1 {
            return self.take_rare_run(phrase, colour, pixels, codes);
        }
        let ends = pixels > length;
        let covering = select(pixels < length, self.shorter[usize::from(code) % CODES], code);
        let rest = self.plain[plain_place(colour, pixels.wrapping_sub(length))];
        self.chain_ends[slot] = select(ends, ChainEnd::new(next, length + 1, colour), chain_end);
        self.shorter[next] = code;
        self.changed[next] = slot as u32;
        self.next = next + usize::from(ends);
        select(ends, rest, covering)
    }

    /// The same step with branches.
    #[inline(always)]
    fn take_rare_run(
        &mut self,
        phrase: u16,
        colour: u8,
        pixels: usize,
        codes: &mut Vec<u16>,
    ) -> u16 {
        let (code, along) = self.chained_run(phrase, colour, pixels);
        if along == pixels {
            return code;
        }
        self.learn_chained(phrase, colour, code, along);
        self.start_phrase(colour, pixels - along, codes)
    }

    /// Starts a phrase with `pixels` of one colour, writing the longest plain run until the rest is known.
    #[inline(always)]
    pub fn start_phrase(&mut self, colour: u8, mut pixels: usize, codes: &mut Vec<u16>) -> u16 {
        loop {
            if self.is_full() {
                self.flush(codes);
            }
            let (code, length) = self.plain_run(colour, pixels);
            if length == pixels {
                return code;
            }
            self.learn_plain(colour, code, length);
            pixels -= length;
        }
    }

    /// Adds the codes that were written since the last clear to `codes`, and clears.
    #[cold]
    pub fn flush(&mut self, codes: &mut Vec<u16>) {
        codes.extend_from_slice(&self.shorter[first_free(self.code_size)..self.next]);
        self.clear();
    }
}

/// Where the code of a plain run is kept. A length that no run can have gives some other place.
#[inline(always)]
fn plain_place(colour: u8, length: usize) -> usize {
    (length % CODES) << 8 | usize::from(colour)
}

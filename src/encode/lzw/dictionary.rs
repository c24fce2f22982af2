//! An LZW table for any number of colours, which takes a whole run of one colour per lookup.
//!
//! A *phrase* is a sequence of pixels that has a code. A *chain* is the series of phrases made by adding 1,
//! 2, 3... pixels of one colour to a prefix. LZW learns those in order, so the table stores only the longest
//! of each chain, and one lookup tells whether a run is covered. A *plain* run is a phrase of one colour.
//!
//! A slot for every phrase and colour would not fit in the cache, so chains share slots. An evicted
//! chain is learnt again, which makes the file about two per cent larger.

use std::hint::select_unpredictable as select;

use super::bits::{CODES, first_free, width};
use crate::encode::edges::{Cursor, Runs};

/// Table sizes: a small one for speed, and a large one with almost no collisions.
pub const FEW_SLOTS: usize = 1 << 14;
pub const MANY_SLOTS: usize = 1 << 18;
/// The offset between two colours' slots. To reduce collisions, it exceeds [`CODES`] and is not a power of 2.
const COLOUR_STRIDE: usize = 6_257;

/// The longest phrase of a chain, packed from the high bits: its code, the pixels added, and their colour.
#[derive(Clone, Copy, Debug)]
struct ChainEnd(u32);

impl ChainEnd {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn new(code: usize, length: usize, colour: u8) -> Self {
        Self((code << 20 | length << 8) as u32 | u32::from(colour))
    }

    /// The code and added length, or `prefix` and 0 if the slot is empty or holds another colour's chain.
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
    /// The code of the prefix whose chain the next pixel would extend, or `None` for a plain run.
    prefix: Option<u16>,
    /// How many pixels this phrase adds to that prefix.
    along: usize,
}

/// The phrases that an encoder and a decoder have both learnt since the last clear code.
pub struct Dictionary<const SLOTS: usize> {
    code_size: u32,
    chain_ends: Box<[ChainEnd; SLOTS]>,
    /// The code of each plain run, indexed by [`plain_place`].
    plain: Box<[u16; CODES << 8]>,
    /// The length of the longest plain run of each colour.
    longest_plain: [u16; 256],
    /// Indexed by code: the code of the phrase that is one pixel shorter. LZW adds an entry each time it
    /// writes that shorter phrase, so this array also lists the codes that the encoder has written, in order.
    shorter: [u16; CODES],
    /// Indexed by code: the slot that it was stored in. Clearing resets only these slots.
    changed: [u32; CODES],
    /// The next free code. It keeps counting after the table is full.
    next: usize,
    /// The codes that [`flush`](Self::flush) has moved out of the table, ready to be packed.
    pub flushed: Vec<u16>,
}

impl<const SLOTS: usize> Dictionary<SLOTS> {
    /// The slot of the chain that extends `prefix` with `colour`.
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
            flushed: Vec::new(),
        })
    }

    pub fn next(&self) -> usize {
        self.next
    }

    /// The width of the next code, in bits.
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

    /// The longest known phrase that starts at `at` and ends no later than the pixel index `end`.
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

    /// Adds the entry for `phrase` followed by `colour`. As in a decoder, a duplicate still uses up a code.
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

    /// Adds a run of `pixels` to `phrase`, and returns the new current phrase. A full table is flushed.
    ///
    /// Whether a run ends the phrase is unpredictable, so this computes both outcomes and selects one.
    #[inline(always)]
    pub fn take_run(&mut self, phrase: u16, (colour, pixels): (u8, usize)) -> u16 {
        let (slot, next) = (Self::slot(phrase, colour), self.next);
        let chain_end = self.chain_ends[slot];
        let (code, length) = chain_end.or_prefix(phrase, colour);
        // The fast path needs the chain to be at most one pixel longer than the run, and any pixels of the
        // run that the chain does not cover to be a known plain run.
        let longest_plain = usize::from(self.longest_plain[usize::from(colour)]);
        if (pixels + 1).wrapping_sub(length) > longest_plain + 1 || next >= CODES - 1 {
            return self.take_rare_run(phrase, colour, pixels);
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

    /// Does the work of [`take_run`](Self::take_run) in the cases that its branchless path cannot handle.
    #[inline(always)]
    fn take_rare_run(&mut self, phrase: u16, colour: u8, pixels: usize) -> u16 {
        let (code, along) = self.chained_run(phrase, colour, pixels);
        if along == pixels {
            return code;
        }
        self.learn_chained(phrase, colour, code, along);
        self.start_phrase(colour, pixels - along)
    }

    /// Starts a phrase with a run. Writes the longest known plain run repeatedly, until the pixels that
    /// remain form a known plain run, and returns the code of that remainder.
    #[inline(always)]
    pub fn start_phrase(&mut self, colour: u8, mut pixels: usize) -> u16 {
        loop {
            if self.is_full() {
                self.flush();
            }
            let (code, length) = self.plain_run(colour, pixels);
            if length == pixels {
                return code;
            }
            self.learn_plain(colour, code, length);
            pixels -= length;
        }
    }

    /// Saves the codes that were written since the last clear, and clears the table.
    #[cold]
    pub fn flush(&mut self) {
        self.flushed.extend_from_slice(&self.shorter[first_free(self.code_size)..self.next]);
        self.clear();
    }
}

/// The index of a plain run. An impossible length wraps round, and the caller discards the result.
#[inline(always)]
fn plain_place(colour: u8, length: usize) -> usize {
    (length % CODES) << 8 | usize::from(colour)
}

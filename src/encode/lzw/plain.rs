//! Textbook LZW over pixels: for frames of many colours, and the twin of the table that steps by cells.

use super::bits::{CODES, Packer, first_free, width};

/// The phrases that an encoder and a decoder have both learnt since the last clear code.
pub struct Dictionary {
    /// By slot (the colour times `CODES`, plus a phrase's code): the longer phrase, or 0.
    links: Vec<u16>,
    /// The slot of each learnt phrase.
    learnt: Vec<u32>,
    code_size: u32,
}

impl Dictionary {
    pub fn new(code_size: u32) -> Self {
        Self { links: vec![0; CODES << code_size], learnt: Vec::with_capacity(CODES), code_size }
    }

    pub fn code_size(&self) -> u32 {
        self.code_size
    }

    /// The code and length of the longest phrase that `pixels` starts with.
    #[inline]
    pub fn longest(&self, pixels: &[u8]) -> (u16, usize) {
        let mut code = u16::from(pixels[0]);
        for (length, &colour) in pixels.iter().enumerate().skip(1) {
            match self.links[slot(code, colour)] {
                0 => return (code, length),
                longer => code = longer,
            }
        }
        (code, pixels.len())
    }

    /// Learns what a decoder does from `code` followed by `colour`, even if that is known already.
    #[inline]
    pub fn learn(&mut self, code: u16, colour: u8) {
        if !self.is_full() {
            let (slot, next) = (slot(code, colour), self.next() as u16);
            if self.links[slot] == 0 {
                self.links[slot] = next;
            }
            self.learnt.push(slot as u32);
        }
    }

    /// The bits that the next code takes.
    pub fn width(&self) -> u64 {
        width(self.next()).into()
    }

    pub fn is_full(&self) -> bool {
        self.next() == CODES
    }

    pub fn clear(&mut self) {
        self.learnt.drain(..).for_each(|slot| self.links[slot as usize] = 0);
    }

    fn next(&self) -> usize {
        first_free(self.code_size) + self.learnt.len()
    }

    /// The image data of `pixels`: the longest phrase each time, and a clear code when the table is full.
    pub fn compress(&mut self, mut pixels: &[u8]) -> Vec<u8> {
        let mut packer = Packer::new(self.code_size);
        let mut codes = Vec::with_capacity(CODES);
        while !pixels.is_empty() {
            let (code, length) = self.longest(pixels);
            codes.push(code);
            pixels = &pixels[length..];
            pixels.first().inspect(|&&colour| self.learn(code, colour));
            if self.is_full() {
                packer.write(&codes);
                packer.clear();
                codes.clear();
                self.clear();
            }
        }
        packer.write(&codes);
        self.clear();
        packer.finish()
    }
}

fn slot(code: u16, colour: u8) -> usize {
    usize::from(colour) * CODES + usize::from(code)
}

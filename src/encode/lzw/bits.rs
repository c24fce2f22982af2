//! Packs LZW codes into bytes, lowest bit first, at the widths that a GIF decoder expects.

/// One more than the largest code.
pub const CODES: usize = 4096;

/// The smallest "minimum code size" that GIF allows for indices below `colours`.
pub fn code_size(colours: usize) -> u32 {
    colours.next_power_of_two().ilog2().max(2)
}

/// The width of the code that is written while `next` is the first free one.
pub fn width(next: usize) -> u32 {
    next.min(CODES).next_power_of_two().ilog2()
}

/// The image data of one frame: the code size, then the codes.
#[derive(Default)]
pub struct Packer {
    code_size: u32,
    bytes: Vec<u8>,
    /// The `count` bits that do not yet fill a byte.
    pending: u64,
    count: u32,
}

impl Packer {
    /// Starts a frame, with a clear code.
    pub fn new(code_size: u32) -> Self {
        let mut packer = Self { code_size, bytes: vec![code_size as u8], pending: 0, count: 0 };
        packer.put(&[1 << code_size], code_size + 1);
        packer
    }

    /// Writes the codes of one table, and then a clear code or, if it is the `last`, the end code.
    pub fn table(&mut self, codes: &[u16], last: bool) {
        let clear = 1 << self.code_size;
        let (mut next, mut rest) = (usize::from(clear) + 2, codes);
        while !rest.is_empty() {
            let same_width =
                if width(next) == 12 { rest.len() } else { (1 << width(next)) + 1 - next };
            let (now, later) = rest.split_at(same_width.min(rest.len()));
            self.put(now, width(next));
            (next, rest) = (next + now.len(), later);
        }
        self.put(&[clear + u16::from(last)], width(next));
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.count > 0 {
            self.bytes.push(self.pending as u8);
        }
        self.bytes
    }

    /// Four codes and the pending bits fit one word, which is stored whole without a branch.
    fn put(&mut self, codes: &[u16], width: u32) {
        let (mut at, mut pending, mut count) = (self.bytes.len(), self.pending, self.count);
        self.bytes.resize(at + codes.len() * 3 / 2 + 10, 0);
        let bytes = &mut self.bytes[..];
        let mut put = |codes: &[u16]| {
            pending |=
                codes.iter().rev().fold(0, |word, &code| word << width | u64::from(code)) << count;
            count += width * codes.len() as u32;
            bytes[at..at + 8].copy_from_slice(&pending.to_le_bytes());
            (at, pending, count) = (at + count as usize / 8, pending >> (count & !7), count % 8);
        };
        let (fours, rest) = codes.as_chunks::<4>();
        fours.iter().for_each(|four| put(four));
        put(rest);
        self.bytes.truncate(at);
        (self.pending, self.count) = (pending, count);
    }
}

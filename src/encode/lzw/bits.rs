//! Packs LZW codes into bytes, lowest bit first, at the widths that a GIF decoder expects.

/// One more than the largest code.
pub const CODES: usize = 4096;
const FULL_WIDTH: u32 = CODES.ilog2();
/// The next free code keeps rising after the table is full, and a clear code must come when it reaches this
/// value. GIF89a lets a full table stay in use for ever, but stb_image rejects a frame that goes further.
pub const CLEAR_BY: usize = 2 * CODES;

/// The smallest "minimum code size" that GIF allows for indices below `colours`.
pub fn code_size(colours: usize) -> u32 {
    colours.next_power_of_two().ilog2().max(2)
}

/// The first code that is free for a new phrase. The colours, the clear code and the end code come first.
pub const fn first_free(code_size: u32) -> usize {
    (1 << code_size) + 2
}

/// The width in bits of a code that is written while `next` is the next free code.
pub fn width(next: usize) -> u32 {
    next.min(CODES).next_power_of_two().ilog2()
}

/// Builds a frame's image data: the minimum code size, then the codes. It is reused between frames.
pub struct Packer {
    code_size: u32,
    /// The next free code, which decides the width.
    next: usize,
    bytes: Vec<u8>,
    /// The `count` bits that do not yet fill a byte.
    pending: u64,
    count: u32,
}

impl Packer {
    pub fn new(code_size: u32) -> Self {
        let mut packer = Self { code_size, next: 0, bytes: Vec::new(), pending: 0, count: 0 };
        packer.start();
        packer
    }

    pub fn write(&mut self, mut codes: &[u16]) {
        while !codes.is_empty() {
            let width = width(self.next);
            let same_width =
                if width == FULL_WIDTH { codes.len() } else { (1 << width) + 1 - self.next };
            let (now, later) = codes.split_at(same_width.min(codes.len()));
            // Most codes have the full width, and packing is faster with a constant.
            match width {
                FULL_WIDTH => self.put(now, FULL_WIDTH),
                _ => self.put(now, width),
            }
            self.next += now.len();
            codes = later;
        }
    }

    /// Writes a clear code.
    pub fn clear(&mut self) {
        self.write(&[1 << self.code_size]);
        self.next = first_free(self.code_size);
    }

    /// Writes the end code and returns the frame's data. The buffer is kept for the next frame.
    pub fn finish(&mut self) -> Vec<u8> {
        self.write(&[(1 << self.code_size) + 1]);
        if self.count > 0 {
            self.bytes.push(self.pending as u8);
        }
        let data = self.bytes.clone();
        self.start();
        data
    }

    fn start(&mut self) {
        self.bytes.clear();
        self.bytes.push(self.code_size as u8);
        self.next = first_free(self.code_size);
        self.pending = 0;
        self.count = 0;
        self.clear();
    }

    /// Packs four codes at a time. With the pending bits they fit in a `u64`, which is stored whole.
    #[inline(always)]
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
        for four in fours {
            put(four);
        }
        put(rest);
        self.bytes.truncate(at);
        (self.pending, self.count) = (pending, count);
    }
}

//! Finds where the colour changes along a picture's pixels, many pixels at a time.
//!
//! Drawn pictures are mostly runs of one colour, so the compressors step from edge to edge.

/// The pixels that one word of bits stands for.
const BLOCK: usize = 64;

/// A bit for each pixel that differs between the two blocks.
#[inline(always)]
fn differences(one: &[u8; BLOCK], other: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; BLOCK];
    for place in 0..BLOCK {
        flags[place] = u8::from(one[place] != other[place]);
    }
    let mut bits = 0;
    for (byte, eight) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56 << (8 * byte);
    }
    bits
}

/// Appends the place of each pixel that differs from the one before.
fn find(pixels: &[u8], edges: &mut Vec<u32>) {
    let Some(later) = pixels.get(1..) else { return };
    let (blocks, rest) = later.as_chunks::<BLOCK>();
    let mut place = 1;
    for (block, before) in blocks.iter().zip(pixels.as_chunks().0) {
        let mut bits = differences(block, before);
        // An iterator of known length spares a check of capacity for each edge.
        edges.extend((0..bits.count_ones()).map(|_| {
            let edge = place + bits.trailing_zeros();
            bits &= bits - 1;
            edge
        }));
        place += BLOCK as u32;
    }
    for (pixel, before) in rest.iter().zip(&pixels[blocks.len() * BLOCK..]) {
        if pixel != before {
            edges.push(place);
        }
        place += 1;
    }
}

/// How many pixels the two have in common at their start.
#[inline]
pub fn common_length(one: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks().0) {
        let differing = u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other);
        if differing != 0 {
            return length + differing.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    let rest = one[length..].iter().zip(&other[length..]);
    length + rest.take_while(|(one, other)| one == other).count()
}

/// How many pixels at the start have one colour. There must be a pixel.
#[inline]
pub fn run_length(pixels: &[u8]) -> usize {
    1 + common_length(pixels, &pixels[1..])
}

/// A picture's pixels in reading order, with its runs of one colour marked.
#[derive(Clone, Copy)]
pub struct Runs<'a> {
    pub pixels: &'a [u8],
    /// Where each run starts, and then where the last ends.
    pub starts: &'a [u32],
}

/// A place among [`Runs`]: a pixel, and the run that holds it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub pixel: usize,
    pub run: usize,
}

impl<'a> Runs<'a> {
    /// There must be a pixel. `starts` is only a scratch buffer.
    pub fn new(pixels: &'a [u8], starts: &'a mut Vec<u32>) -> Self {
        starts.clear();
        starts.push(0);
        find(pixels, starts);
        starts.push(pixels.len() as u32);
        Self { pixels, starts }
    }

    pub fn count(self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn start_of(self, run: usize) -> Cursor {
        Cursor { pixel: self.starts[run] as usize, run }
    }

    #[inline(always)]
    pub fn colour_and_length(self, run: usize) -> (u8, usize) {
        let (end, start) = (self.starts[run + 1], self.starts[run]);
        (self.pixels[start as usize], (end - start) as usize)
    }

    /// The place so many `pixels` after `at`.
    #[inline]
    pub fn ahead(self, at: Cursor, pixels: usize) -> Cursor {
        let pixel = at.pixel + pixels;
        let passed = self.starts[at.run + 1..].iter().take_while(|&&start| start as usize <= pixel);
        Cursor { pixel, run: at.run + passed.count() }
    }
}

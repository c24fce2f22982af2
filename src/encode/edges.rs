//! Finds where the colour changes along a picture's pixels, many pixels at a time.
//!
//! Drawn pictures are mostly runs of one colour, so the compressors step from edge to edge.

/// Pixels are compared in blocks of this many, one for each bit of a `u64`.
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

/// Appends `item(index)` to `out` for the index of each pixel that differs from the previous pixel.
#[inline(always)]
pub fn find(pixels: &[u8], out: &mut Vec<u32>, mut item: impl FnMut(usize) -> u32) {
    let mut found = [0; BLOCK];
    for start in (1..pixels.len()).step_by(BLOCK) {
        let (block, before) = (&pixels[start..], &pixels[start - 1..pixels.len() - 1]);
        let mut bits = match (block.first_chunk(), before.first_chunk()) {
            (Some(block), Some(before)) => differences(block, before),
            _ => differences(&padded(block), &padded(before)),
        };
        // Collecting in a buffer on the stack avoids checking the vector's capacity for each item.
        let mut count = 0;
        while bits != 0 {
            found[count % BLOCK] = item(start + bits.trailing_zeros() as usize);
            count += 1;
            bits &= bits - 1;
        }
        out.extend_from_slice(&found[..count]);
    }
}

fn padded(pixels: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..pixels.len()].copy_from_slice(pixels);
    block
}

/// The length of the common prefix.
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

/// The length of the first run of one colour. `pixels` must not be empty.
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

/// A position in [`Runs`]: the index of a pixel, and the index of the run that contains it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub pixel: usize,
    pub run: usize,
}

impl<'a> Runs<'a> {
    /// `pixels` must not be empty. `starts` is only a scratch buffer.
    pub fn new(pixels: &'a [u8], starts: &'a mut Vec<u32>) -> Self {
        starts.clear();
        starts.push(0);
        find(pixels, starts, |place| place as u32);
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

    /// The cursor `at`, advanced by this many `pixels`.
    #[inline]
    pub fn ahead(self, at: Cursor, pixels: usize) -> Cursor {
        let pixel = at.pixel + pixels;
        let passed = self.starts[at.run + 1..].iter().take_while(|&&start| start as usize <= pixel);
        Cursor { pixel, run: at.run + passed.count() }
    }
}

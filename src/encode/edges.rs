//! Finds where the colour changes along a picture's pixels, many pixels at a time.
//!
//! Drawn pictures are mostly runs of one colour, so the compressors step from edge to edge.

/// The pixels that one word of bits stands for.
pub const BLOCK: usize = 64;

/// A bit for each pixel that differs between the two blocks.
#[inline(always)]
pub fn differences(one: &[u8; BLOCK], other: &[u8; BLOCK]) -> u64 {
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

/// Appends the place of each pixel that differs from the one before, counting from `first`.
pub fn find(pixels: &[u8], first: u32, edges: &mut Vec<u32>) {
    let Some(later) = pixels.get(1..) else { return };
    let (blocks, rest) = later.as_chunks::<BLOCK>();
    let mut place = first + 1;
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

//! Deflate (RFC 1951) for drawings, which are mostly runs of one colour.
//!
//! zlib hashes every byte, and in a run all of those collide. This hashes only the edges between
//! runs, so it finds longer matches, in a time that goes with a picture's detail and not its area.

use super::Effort;
use super::bits::BitWriter;
use super::edges::{Cursor, Runs, common_length};
use super::prefix::{CodeLengths, CodedSymbol, LONGEST_CODE, PrefixCode, split};

const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 258;
const WINDOW: usize = 1 << 15;
const HASH_BITS: u32 = 14;
/// A run this long starts with a literal, since its rest is then the cheapest of matches.
const LONG_RUN: usize = 32;

/// Ends a stream: fixed codes, and nothing in it.
pub const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

const END_OF_BLOCK: usize = 256;
const LITERAL_CODES: usize = 286;
const DISTANCE_CODES: usize = 30;
/// The lengths of the code for code lengths are written in this order.
const LENGTH_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

#[derive(Clone, Copy)]
enum Piece {
    Literal(u8),
    Match { length: u16, distance: u16 },
}

/// Keeps its memory from one call to the next.
#[derive(Default)]
pub struct RunDeflater {
    /// The most earlier edges that are tried for a match.
    depth: usize,
    starts: Vec<u32>,
    /// By run, the latest earlier run whose start has the same hash, or 0.
    earlier: Vec<u32>,
    latest: Vec<u32>,
    pieces: Vec<Piece>,
}

impl RunDeflater {
    pub fn new(effort: Effort) -> Self {
        let depth = match effort {
            Effort::Quick => 16,
            Effort::Thorough => 1024,
        };
        Self { depth, ..Self::default() }
    }

    /// A block that ends on a whole byte and is not the last. A line of `bytes` is `stride` long.
    pub fn deflate(&mut self, bytes: &[u8], stride: usize) -> Vec<u8> {
        let runs = Runs::new(bytes, &mut self.starts);
        self.latest.clear();
        self.latest.resize(1 << HASH_BITS, 0);
        self.earlier.clear();
        self.earlier.extend(runs.starts.iter().enumerate().map(|(run, &start)| {
            // The key is six bytes, from the one before the edge.
            let key = bytes.get((start as usize).wrapping_sub(1)..).and_then(<[u8]>::first_chunk);
            let Some(&key) = key else { return 0 };
            let hash = (u64::from_le_bytes(key) << 16).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> (64 - HASH_BITS);
            std::mem::replace(&mut self.latest[hash as usize], run as u32)
        }));

        self.pieces.clear();
        let mut at = runs.start_of(0);
        while at.pixel < bytes.len() {
            let (length, distance) = longest_match(runs, &self.earlier, self.depth, at, stride);
            if length >= SHORTEST_MATCH {
                self.pieces.push(Piece::Match { length: length as u16, distance: distance as u16 });
                at = runs.ahead(at, length);
            } else {
                self.pieces.push(Piece::Literal(bytes[at.pixel]));
                at = runs.ahead(at, 1);
            }
        }
        write_block(&self.pieces)
    }
}

/// The length and distance of the longest match at a place. It tries the line above, and then
/// the earlier edges that look like the next one.
fn longest_match(
    runs: Runs,
    earlier: &[u32],
    depth: usize,
    place: Cursor,
    stride: usize,
) -> (usize, usize) {
    let (at, next_run) = (place.pixel, place.run + 1);
    let Runs { pixels: bytes, starts } = runs;
    let wanted = &bytes[at..bytes.len().min(at + LONGEST_MATCH)];
    let edge = starts[next_run] as usize;
    // The rest of a run is a match with the byte before.
    let in_run = at > 0 && bytes[at - 1] == bytes[at];
    let mut best = (if in_run { wanted.len().min(edge - at) } else { 0 }, 1);
    // A far match costs more bits, so it must be longer to be worth it.
    let mut to_beat = best.0.max(2) + 2;
    if !in_run && edge - at > LONG_RUN {
        return best;
    }

    let (mut run, mut distance) = (next_run, stride);
    for _ in 0..=depth {
        if to_beat >= wanted.len() {
            break;
        }
        if distance <= at.min(WINDOW) && bytes[at - distance + to_beat] == wanted[to_beat] {
            let length = common_length(wanted, &bytes[at - distance..]);
            if length > to_beat {
                (best, to_beat) = ((length, distance), length);
            }
        }
        run = earlier[run] as usize;
        distance = edge - starts[run] as usize;
        if run == 0 || distance > WINDOW {
            break;
        }
    }
    best
}

fn write_block(pieces: &[Piece]) -> Vec<u8> {
    let (mut literal_counts, mut distance_counts) = ([0; LITERAL_CODES], [0; DISTANCE_CODES]);
    literal_counts[END_OF_BLOCK] = 1;
    // A code needs two symbols, even if none is used.
    distance_counts[..2].fill(1);
    for &piece in pieces {
        match piece {
            Piece::Literal(byte) => literal_counts[usize::from(byte)] += 1,
            Piece::Match { length, distance } => {
                literal_counts[length_symbol(length).symbol] += 1;
                distance_counts[split(distance.into()).symbol] += 1;
            }
        }
    }
    let literals = PrefixCode::new(&literal_counts, LONGEST_CODE);
    let distances = PrefixCode::new(&distance_counts, LONGEST_CODE);

    let mut out = BitWriter::default();
    // Not the last block, and it has codes of its own.
    out.put(0b100, 3);
    out.put(LITERAL_CODES as u32 - 257, 5);
    out.put(DISTANCE_CODES as u32 - 1, 5);
    let lengths = CodeLengths::new(&[literals.lengths(), distances.lengths()].concat());
    lengths.write_code(&LENGTH_ORDER, &mut out);
    lengths.write_symbols(&mut out);
    for &piece in pieces {
        match piece {
            Piece::Literal(byte) => literals.write(CodedSymbol::bare(byte.into()), &mut out),
            Piece::Match { length, distance } => {
                literals.write(length_symbol(length), &mut out);
                distances.write(split(distance.into()), &mut out);
            }
        }
    }
    literals.write(CodedSymbol::bare(END_OF_BLOCK), &mut out);
    // An empty stored block starts on a whole byte, as after zlib's Z_SYNC_FLUSH.
    out.put(0, 3);
    [&out.finish()[..], &[0, 0, 0xff, 0xff]].concat()
}

/// A symbol stands for the top three bits of a length. The longest has a symbol to itself.
fn length_symbol(length: u16) -> CodedSymbol {
    if usize::from(length) == LONGEST_MATCH {
        return CodedSymbol::bare(LITERAL_CODES - 1);
    }
    let value = u32::from(length) - SHORTEST_MATCH as u32;
    let extra_bits = (value | 4).ilog2() - 2;
    let symbol = END_OF_BLOCK + 1 + (4 * extra_bits + (value >> extra_bits)) as usize;
    CodedSymbol { symbol, extra: value & ((1 << extra_bits) - 1), extra_bits }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;
    use crate::encode::samples::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        /// The runs are of every length that has a symbol, and recur from beyond the window too.
        #[test]
        fn zlib_reads_back_any_runs(
            runs in prop::collection::vec((any::<u8>(), prop_oneof![1..4usize, 1..600usize]), 1..300),
            colours in 1..=255u8,
            stride in 1..40_000usize,
        ) {
            let once = runs.iter().flat_map(|&(byte, length)| vec![byte % colours; length]);
            let bytes = once.collect::<Vec<_>>().repeat(2);
            let mut deflater = RunDeflater::new(Effort::Quick);
            let blocks = [deflater.deflate(&bytes, stride), deflater.deflate(&bytes[..1], 1), EMPTY_LAST_BLOCK.into()];
            let mut read = Vec::new();
            flate2::read::DeflateDecoder::new(&blocks.concat()[..]).read_to_end(&mut read).unwrap();
            prop_assert!(read == [&bytes[..], &bytes[..1]].concat());
        }
    }
}

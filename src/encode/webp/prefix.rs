//! Canonical prefix (Huffman) codes, and how lossless WebP stores them (RFC 9649, section 3.7.2).

use super::bits::BitWriter;

const LONGEST_CODE: u8 = 15;
const LONGEST_LENGTH_CODE: u8 = 7;
/// The code lengths are themselves prefix-coded. That code's own lengths are written in this order.
const LENGTH_ORDER: [usize; 19] =
    [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A symbol that stands for a run of equal code lengths.
struct Repeat {
    symbol: usize,
    fewest: usize,
    extra_bits: u32,
}

const SAME_AGAIN: Repeat = Repeat { symbol: 16, fewest: 3, extra_bits: 2 };
const FEW_ZEROS: Repeat = Repeat { symbol: 17, fewest: 3, extra_bits: 3 };
const MANY_ZEROS: Repeat = Repeat { symbol: 18, fewest: 11, extra_bits: 7 };

/// A symbol, and the raw bits that follow it.
#[derive(Clone, Copy)]
pub struct CodedSymbol {
    pub symbol: usize,
    pub extra: u32,
    pub extra_bits: u32,
}

impl CodedSymbol {
    pub fn bare(symbol: usize) -> Self {
        Self { symbol, extra: 0, extra_bits: 0 }
    }
}

/// Splits a length or distance into a symbol for its top two bits, and raw bits for the rest.
#[inline]
pub fn split(value: u32) -> CodedSymbol {
    let value = value - 1;
    let extra_bits = (value | 2).ilog2() - 1;
    CodedSymbol {
        symbol: (2 * extra_bits + (value >> extra_bits)) as usize,
        extra: value & ((1 << extra_bits) - 1),
        extra_bits,
    }
}

/// The code word of each symbol. If a code has only one symbol, its word takes no bits at all.
pub struct PrefixCode {
    lengths: Vec<u8>,
    /// Bit-reversed, because a code is read from its highest bit but bytes are filled from their lowest.
    words: Vec<u16>,
}

impl PrefixCode {
    /// Builds the code for symbols that are used `counts` times each, and writes its description.
    pub fn describe(counts: &[u32], out: &mut BitWriter) -> Self {
        let code = Self::new(counts, LONGEST_CODE);
        let used: Vec<_> = (0..counts.len()).filter(|&symbol| counts[symbol] > 0).collect();
        let is_simple = used.len() <= 2 && used.iter().all(|&symbol| symbol < 256);
        out.flag(is_simple);
        if is_simple {
            let first = used.first().map_or(0, |&symbol| symbol as u32);
            out.flag(used.len() == 2);
            out.flag(first > 1);
            out.put(first, if first > 1 { 8 } else { 1 });
            if let Some(&second) = used.get(1) {
                out.put(second as u32, 8);
            }
        } else {
            write_lengths(&code.lengths, out);
        }
        code
    }

    fn new(counts: &[u32], longest: u8) -> Self {
        // Raising the rarest counts flattens the tree, until it is shallow enough.
        let mut least = 1;
        let mut lengths = huffman_lengths(counts, least);
        while lengths.iter().any(|&length| length > longest) {
            least *= 2;
            lengths = huffman_lengths(counts, least);
        }

        let mut by_length: Vec<_> = (0..lengths.len()).filter(|&at| lengths[at] > 0).collect();
        by_length.sort_by_key(|&symbol| lengths[symbol]);
        let mut words = vec![0; lengths.len()];
        // The next code word, aligned to the top of 16 bits.
        let mut next = 0u16;
        for symbol in by_length {
            words[symbol] = next.reverse_bits();
            next = next.wrapping_add(1 << (16 - lengths[symbol]));
        }
        Self { lengths, words }
    }

    #[inline]
    pub fn write(
        &self,
        CodedSymbol { symbol, extra, extra_bits }: CodedSymbol,
        out: &mut BitWriter,
    ) {
        out.put(self.words[symbol].into(), self.lengths[symbol].into());
        out.put(extra, extra_bits);
    }
}

/// The depth of each symbol in the Huffman tree, after raising every non-zero count to at least `least`.
fn huffman_lengths(counts: &[u32], least: u32) -> Vec<u8> {
    let mut leaves: Vec<_> = (0..counts.len()).filter(|&symbol| counts[symbol] > 0).collect();
    leaves.sort_by_key(|&symbol| counts[symbol]);

    // The leaves come first, then the inner nodes. Both are in rising order, so each is a queue.
    let mut weights: Vec<_> = leaves.iter().map(|&symbol| counts[symbol].max(least)).collect();
    let mut parents = vec![0; (2 * leaves.len()).saturating_sub(1)];
    let (mut leaf, mut joint) = (0, leaves.len());
    for parent in leaves.len()..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let take_leaf =
                leaf < leaves.len() && (joint == parent || weights[leaf] <= weights[joint]);
            let lightest = if take_leaf { &mut leaf } else { &mut joint };
            weight += weights[*lightest];
            parents[*lightest] = parent;
            *lightest += 1;
        }
        weights.push(weight);
    }

    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len().saturating_sub(1)).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    let mut lengths = vec![0; counts.len()];
    for (symbol, depth) in leaves.into_iter().zip(depths) {
        lengths[symbol] = depth;
    }
    lengths
}

/// Writes the lengths of a code, which are compressed with a prefix code of their own.
fn write_lengths(lengths: &[u8], out: &mut BitWriter) {
    let symbols = shorten(lengths);
    let mut counts = [0; LENGTH_ORDER.len()];
    for symbol in &symbols {
        counts[symbol.symbol] += 1;
    }
    // This code has at least two symbols, because a length is written once before its repeat symbol.
    let code = PrefixCode::new(&counts, LONGEST_LENGTH_CODE);
    let last_used = LENGTH_ORDER.iter().rposition(|&symbol| code.lengths[symbol] > 0);
    let listed = last_used.map_or(0, |last| last + 1).max(4);
    out.put(listed as u32 - 4, 4);
    for &symbol in &LENGTH_ORDER[..listed] {
        out.put(code.lengths[symbol].into(), 3);
    }
    out.flag(false); // The lengths cover the whole alphabet.
    for symbol in symbols {
        code.write(symbol, out);
    }
}

/// Run-length encodes the code lengths.
fn shorten(lengths: &[u8]) -> Vec<CodedSymbol> {
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(PartialEq::eq) {
        let length = CodedSymbol::bare(run[0].into());
        let mut left = run.len();
        let repeats: &[Repeat] = if run[0] == 0 {
            &[MANY_ZEROS, FEW_ZEROS]
        } else {
            symbols.push(length);
            left -= 1;
            &[SAME_AGAIN]
        };
        for &Repeat { symbol, fewest, extra_bits } in repeats {
            while left >= fewest {
                let extra = (left - fewest).min((1 << extra_bits) - 1);
                symbols.push(CodedSymbol { symbol, extra: extra as u32, extra_bits });
                left -= fewest + extra;
            }
        }
        symbols.extend(std::iter::repeat_n(length, left));
    }
    symbols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_complete_and_no_longer_than_allowed_however_skewed_the_counts() {
        let doubling: Vec<_> = (0..30).map(|power| 1 << power).collect();
        let lengths = PrefixCode::new(&doubling, LONGEST_CODE).lengths;
        assert!(lengths.iter().all(|length| (1..=LONGEST_CODE).contains(length)), "{lengths:?}");
        let space: u32 = lengths.iter().map(|length| 1 << (LONGEST_CODE - length)).sum();
        assert_eq!(space, 1 << LONGEST_CODE);
        assert_eq!(lengths[29], 1);
    }
}

//! Canonical prefix (Huffman) codes, which deflate and lossless WebP build and describe alike.

use super::bits::BitWriter;

pub const LONGEST_CODE: u8 = 15;
const LONGEST_LENGTH_CODE: u8 = 7;

/// A symbol of [`CodeLengths`] that stands for several lengths.
struct Repeat {
    symbol: usize,
    fewest: usize,
    extra_bits: u32,
}

const SAME_AGAIN: Repeat = Repeat { symbol: 16, fewest: 3, extra_bits: 2 };
const FEW_ZEROS: Repeat = Repeat { symbol: 17, fewest: 3, extra_bits: 3 };
const MANY_ZEROS: Repeat = Repeat { symbol: 18, fewest: 11, extra_bits: 7 };

/// A symbol, and the bits that follow it as they are.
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

/// A distance, or WebP's length, as a symbol for its top two bits, and the rest.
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

/// The bits of each symbol. A code with one symbol takes no bits at all.
pub struct PrefixCode {
    lengths: Vec<u8>,
    /// Reversed, since a code is read from its first bit and bytes from their lowest.
    words: Vec<u16>,
}

impl PrefixCode {
    /// The code for symbols that are used `counts` times each.
    pub fn new(counts: &[u32], longest: u8) -> Self {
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
        // The next word, at the top of sixteen bits.
        let mut next = 0u16;
        for symbol in by_length {
            words[symbol] = next.reverse_bits();
            next = next.wrapping_add(1 << (16 - lengths[symbol]));
        }
        Self { lengths, words }
    }

    pub fn lengths(&self) -> &[u8] {
        &self.lengths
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

/// The depth of each symbol in Huffman's tree, were every used one counted at `least` so often.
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

/// The lengths of a code, which are written in a code of their own.
pub struct CodeLengths {
    symbols: Vec<CodedSymbol>,
    code: PrefixCode,
}

impl CodeLengths {
    pub fn new(lengths: &[u8]) -> Self {
        let symbols = shorten(lengths);
        let mut counts = [0; MANY_ZEROS.symbol + 1];
        for symbol in &symbols {
            counts[symbol.symbol] += 1;
        }
        // Two symbols or more are used: a length is written once before it is repeated.
        Self { symbols, code: PrefixCode::new(&counts, LONGEST_LENGTH_CODE) }
    }

    /// Writes the lengths of their code, in the format's `order`.
    pub fn write_code(&self, order: &[usize], out: &mut BitWriter) {
        let last_used = order.iter().rposition(|&symbol| self.code.lengths[symbol] > 0);
        let listed = last_used.map_or(0, |last| last + 1).max(4);
        out.put(listed as u32 - 4, 4);
        for &symbol in &order[..listed] {
            out.put(self.code.lengths[symbol].into(), 3);
        }
    }

    pub fn write_symbols(&self, out: &mut BitWriter) {
        for &symbol in &self.symbols {
            self.code.write(symbol, out);
        }
    }
}

/// The lengths as symbols, with their runs counted.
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

//! One frame as a lossless WebP bitstream (RFC 9649, section 3).
//!
//! The frame is stored as indices into a table of just the colours that it uses. Only the first line
//! of a row of cells is built. The lines below it are a single back-reference, called a copy.

use super::bits::BitWriter;
use super::matcher::{Matcher, RepeatedLines};
use super::prefix::{CodedSymbol, PrefixCode, split};
use super::tokens::Token;
use crate::encode::edges::Runs;
use crate::encode::{Effort, Frame};

const SIGNATURE: u32 = 0x2f;
const SIGNATURE_BITS: u32 = 8;
const SIDE_BITS: u32 = 14;
const COLOUR_INDEXING: u32 = 3;
/// The green alphabet has 256 literal values, followed by the symbols for copy lengths.
const FIRST_LENGTH: usize = 256;
const GREEN_SYMBOLS: usize = FIRST_LENGTH + 24;
const DISTANCE_SYMBOLS: usize = 40;
/// The channels of an RGBA colour, in the order in which they are coded.
const CHANNELS: [usize; 4] = [1, 0, 2, 3];

pub struct LosslessEncoder {
    palette: Vec<[u8; 4]>,
    matcher: Matcher,
    /// Scratch buffers.
    lines: Vec<u8>,
    starts: Vec<u32>,
}

impl LosslessEncoder {
    pub fn new(palette: Vec<[u8; 4]>) -> Self {
        Self { palette, matcher: Matcher::default(), lines: Vec::new(), starts: Vec::new() }
    }

    /// The contents of the frame's `VP8L` chunk.
    pub fn encode(&mut self, frame: &Frame, effort: Effort) -> Vec<u8> {
        let runs = Runs::new(&frame.cells, &mut self.starts);
        let table = ColourTable::new(runs, &self.palette);
        // If the cells are already one byte per pixel, they are matched in place, and only the
        // literals are renumbered afterwards.
        let in_place = frame.scale == 1 && table.bits_per_pixel() == 8;
        let lines = if in_place {
            RepeatedLines { runs, width: frame.columns, repeats: 1 }
        } else {
            let width = table.pack(frame, &mut self.lines);
            RepeatedLines {
                runs: Runs::new(&self.lines, &mut self.starts),
                width,
                repeats: frame.scale,
            }
        };
        // A depth is how many earlier positions the matcher tries in each hash chain.
        let depths: &[usize] = if effort == Effort::Quick { &[4] } else { &[4, 64] };
        let attempts = depths.iter().map(|&depth| {
            let mut out = BitWriter::default();
            write_head(frame, &table.colours, &mut out);
            let mut tokens = self.matcher.parse(lines, depth);
            if in_place {
                table.renumber(&mut tokens);
            }
            write_indices(&tokens, &mut out);
            out.finish()
        });
        attempts.min_by_key(Vec::len).expect("there is a depth")
    }
}

/// Whether an encoded frame has a colour that is not opaque. The flag follows its signature and size.
pub fn has_alpha(bitstream: &[u8]) -> bool {
    const FLAG: u32 = SIGNATURE_BITS + 2 * SIDE_BITS;
    bitstream[FLAG as usize / 8] >> (FLAG % 8) & 1 == 1
}

/// The colours that one frame uses.
struct ColourTable {
    colours: Vec<[u8; 4]>,
    /// Maps an index of the animation's palette to an index of `colours`.
    places: [u8; 256],
}

impl ColourTable {
    fn new(runs: Runs, palette: &[[u8; 4]]) -> Self {
        let mut used = [false; 256];
        for &start in &runs.starts[..runs.count()] {
            used[usize::from(runs.pixels[start as usize])] = true;
        }
        let mut table = Self { colours: Vec::new(), places: [0; 256] };
        for (index, &colour) in palette.iter().enumerate().filter(|&(index, _)| used[index]) {
            table.places[index] = table.colours.len() as u8;
            table.colours.push(colour);
        }
        table
    }

    /// With few colours, WebP packs several pixels into a byte.
    fn bits_per_pixel(&self) -> usize {
        match self.colours.len() {
            ..=2 => 1,
            3..=4 => 2,
            5..=16 => 4,
            _ => 8,
        }
    }

    fn renumber(&self, tokens: &mut [Token]) {
        for token in tokens {
            if let Token::Literal(index) = token {
                *index = self.places[usize::from(*index)];
            }
        }
    }

    /// Fills `lines` with one line of bytes for each row of cells, and returns their width.
    fn pack(&self, frame: &Frame, lines: &mut Vec<u8>) -> usize {
        let bits = self.bits_per_pixel();
        let place = |index: u8| self.places[usize::from(index)];
        let mut line = Vec::new();
        lines.clear();
        for row in frame.rows() {
            line.clear();
            frame.widen(row, &mut line);
            if bits == 8 {
                lines.extend(line.iter().map(|&index| place(index)));
            } else {
                lines.extend(line.chunks(8 / bits).map(|pixels| {
                    pixels.iter().rev().fold(0, |byte, &index| byte << bits | place(index))
                }));
            }
        }
        lines.len() / frame.rows().len()
    }
}

/// Writes the frame's header and colour table.
fn write_head(frame: &Frame, colours: &[[u8; 4]], out: &mut BitWriter) {
    let region = frame.region();
    out.put(SIGNATURE, SIGNATURE_BITS);
    out.put(region.width - 1, SIDE_BITS);
    out.put(region.height - 1, SIDE_BITS);
    out.flag(colours.iter().any(|&[.., alpha]| alpha < u8::MAX));
    out.put(0, 3); // The version.

    out.flag(true); // A transform follows.
    out.put(COLOUR_INDEXING, 2);
    out.put(colours.len() as u32 - 1, 8);
    write_colours(colours, out);
    out.flag(false); // No more transforms.
}

/// WebP stores the table as a one-line image of each colour's difference from the previous one.
fn write_colours(colours: &[[u8; 4]], out: &mut BitWriter) {
    let mut steps = Vec::with_capacity(colours.len());
    let mut before = [0; 4];
    for &colour in colours {
        steps.push(CHANNELS.map(|channel| colour[channel].wrapping_sub(before[channel])));
        before = colour;
    }

    out.flag(false); // No colour cache.
    let codes: [_; 4] = std::array::from_fn(|channel| {
        let mut counts = vec![0; if channel == 0 { GREEN_SYMBOLS } else { 256 }];
        for step in &steps {
            counts[usize::from(step[channel])] += 1;
        }
        PrefixCode::describe(&counts, out)
    });
    PrefixCode::describe(&[], out); // No distances.
    for step in steps {
        for (code, value) in codes.iter().zip(step) {
            code.write(CodedSymbol::bare(value.into()), out);
        }
    }
}

/// Writes the pixels. WebP stores colour indices in the green channel.
fn write_indices(tokens: &[Token], out: &mut BitWriter) {
    let length_symbol = |length: u16| {
        let length = split(length.into());
        CodedSymbol { symbol: FIRST_LENGTH + length.symbol, ..length }
    };
    let mut green_counts = [0; GREEN_SYMBOLS];
    let mut distance_counts = [0; DISTANCE_SYMBOLS];
    for &token in tokens {
        match token {
            Token::Literal(index) => green_counts[usize::from(index)] += 1,
            Token::Copy { length, place } => {
                green_counts[length_symbol(length).symbol] += 1;
                distance_counts[split(place).symbol] += 1;
            }
        }
    }

    out.flag(false); // No colour cache.
    out.flag(false); // One set of codes for the whole picture.
    let green = PrefixCode::describe(&green_counts, out);
    for _unused_channel in 1..CHANNELS.len() {
        PrefixCode::describe(&[], out);
    }
    let distances = PrefixCode::describe(&distance_counts, out);
    for &token in tokens {
        match token {
            Token::Literal(index) => green.write(CodedSymbol::bare(index.into()), out),
            Token::Copy { length, place } => {
                green.write(length_symbol(length), out);
                distances.write(split(place), out);
            }
        }
    }
}

//! GIF: our own LZW inside the `gif` crate's container.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Repeat};

use super::lzw::{FullTable, LzwEncoder, steps_by_cells};
use super::{Compress, Container, Effort, Header, Packet};

/// A frame's control block and descriptor, and the length and end of its data.
const FRAME_HEAD_BYTES: u64 = 8 + 10 + 2;
/// A longer period is not worth keeping twice.
const MAX_PERIOD_BYTES: usize = 1 << 20;
/// The most cells in a frame of plain squares that stb_image is sure to read.
const SMALL_GRID_CELLS: usize = 1024;
/// libsixel reads only the first block of a comment.
const COMMENT_BYTES: usize = 255;

pub(super) fn compressor<'a>(header: &'a Header, effort: Effort) -> Compress<'a> {
    let mut lzw =
        LzwEncoder::new(header.palette.len(), steps_by_cells(header), full_table(header), effort);
    let clear = clear_indices(header);
    Box::new(move |frames| {
        // GIF has one clear index, so the others become that one.
        if let [first, _, ..] = clear[..] {
            let mut merged: [u8; 256] = std::array::from_fn(|index| index as u8);
            for &index in &clear {
                merged[usize::from(index)] = first;
            }
            for cell in frames.iter_mut().flat_map(|frame| &mut frame.cells) {
                *cell = merged[usize::from(*cell)];
            }
        }
        Ok(lzw.compress(frames))
    })
}

/// Only large grids of plain squares gain enough from keeping a table to lose a decoder over it.
fn full_table(header: &Header) -> FullTable {
    let cells = (header.width as usize / header.scale) * (header.height as usize / header.scale);
    if header.encoding.careful {
        FullTable::Cleared
    } else if header.plain_squares && cells > SMALL_GRID_CELLS {
        FullTable::Kept
    } else {
        FullTable::KeptBriefly
    }
}

/// The text in pieces that each fit one block, cut after a space where there is one.
fn comments(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.len() > COMMENT_BYTES {
        let most = text.floor_char_boundary(COMMENT_BYTES);
        let (piece, rest) = text.split_at(text[..most].rfind(' ').map_or(most, |space| space + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces.push(text);
    pieces
}

/// The indices that draw nothing.
fn clear_indices(header: &Header) -> Vec<u8> {
    let colours = (0..=u8::MAX).zip(header.rgba_palette());
    colours.filter(|&(_, [.., alpha])| alpha == 0).map(|(index, _)| index).collect()
}

pub(super) fn open<'a>(
    header: &Header,
    out: impl Write + 'a,
) -> io::Result<Box<dyn Container + 'a>> {
    let mut encoder =
        Encoder::new(out, header.width as u16, header.height as u16, &header.rgb_bytes())
            .map_err(io_error)?;
    // GIF counts the repeats after the first play.
    let repeat =
        header.encoding.plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays.get() - 1));
    encoder.set_repeat(repeat).map_err(io_error)?;
    for comment in comments(header.alt) {
        encoder
            .write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()])
            .map_err(io_error)?;
    }
    let clear = clear_indices(header).first().copied();
    let dispose =
        if header.is_see_through() { DisposalMethod::Background } else { DisposalMethod::Keep };
    Ok(Box::new(Gif { encoder, clear, dispose, period: Vec::new() }))
}

struct Gif<W: Write> {
    encoder: Encoder<W>,
    clear: Option<u8>,
    dispose: DisposalMethod,
    /// One period as it stands in the file. Copying it is quicker than laying small frames out again.
    period: Vec<u8>,
}

impl<W: Write> Container for Gif<W> {
    fn add(&mut self, Packet { region, data, .. }: &Packet, delay_ms: u16) -> io::Result<()> {
        let frame = gif::Frame {
            delay: delay_ms / 10,
            dispose: self.dispose,
            transparent: self.clear,
            left: region.left as u16,
            top: region.top as u16,
            width: region.width as u16,
            height: region.height as u16,
            buffer: data.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)
    }

    fn add_period(&mut self, packets: &[Packet], header: &Header) -> io::Result<()> {
        if self.period.is_empty() {
            if packets.iter().map(|packet| packet.data.len()).sum::<usize>() > MAX_PERIOD_BYTES {
                return self.add_each(packets, header);
            }
            // The header of this file is thrown away, and its frames do not depend on it.
            let encoder =
                Encoder::new(Vec::new(), u16::MAX, u16::MAX, &[0; 3]).map_err(io_error)?;
            let mut scratch =
                Gif { encoder, clear: self.clear, dispose: self.dispose, period: Vec::new() };
            let start = scratch.encoder.get_ref().len();
            scratch.add_each(packets, header)?;
            self.period = scratch.encoder.get_mut().split_off(start);
        }
        self.encoder.get_mut().write_all(&self.period)
    }

    fn bytes_per_packet(&self) -> u64 {
        FRAME_HEAD_BYTES
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

/// Keeps a failed write's own kind, so that a closed pipe is still told from a full disk.
fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

//! GIF: our own LZW inside the `gif` crate's container.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Repeat};

use super::lzw::{LzwEncoder, uses_lanes};
use super::{Compress, Container, Header, Packet};

/// The overhead of a frame: its control block, its descriptor, and a length byte and terminator.
const FRAME_HEAD_BYTES: u64 = 8 + 10 + 2;
/// libsixel reads only the first block of a comment.
const COMMENT_BYTES: usize = 255;

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let mut lzw = LzwEncoder::new(header.palette.len(), uses_lanes(header));
    let clear = transparent_indices(header);
    Box::new(move |frames, effort| {
        // GIF has only one transparent index, so any others are mapped to it.
        if let [first, _, ..] = clear[..] {
            let mut merged: [u8; 256] = std::array::from_fn(|index| index as u8);
            for &index in &clear {
                merged[usize::from(index)] = first;
            }
            for cell in frames.iter_mut().flat_map(|frame| &mut frame.cells) {
                *cell = merged[usize::from(*cell)];
            }
        }
        Ok(lzw.compress(frames, effort))
    })
}

/// Splits the text into pieces that each fit one block, after a space where possible.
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

/// The palette indices that are fully transparent.
fn transparent_indices(header: &Header) -> Vec<u8> {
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
    let clear = transparent_indices(header).first().copied();
    let dispose =
        if header.is_see_through() { DisposalMethod::Background } else { DisposalMethod::Keep };
    Ok(Box::new(Gif { encoder, clear, dispose }))
}

struct Gif<W: Write> {
    encoder: Encoder<W>,
    clear: Option<u8>,
    dispose: DisposalMethod,
}

impl<W: Write> Container for Gif<W> {
    fn add(&mut self, Packet { region, data, .. }: &Packet, delay_ms: u16) -> io::Result<u64> {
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
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)?;
        Ok(FRAME_HEAD_BYTES + data.len() as u64)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

/// Preserves the kind of an I/O error, so that callers can tell a closed pipe from a full disk.
fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

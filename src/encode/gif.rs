//! GIF: our own LZW inside the `gif` crate's container.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Repeat};

use super::{Compress, Container, Header, Packet, lzw};

/// A frame's control block and descriptor, and the length and end of its data.
const FRAME_HEAD_BYTES: u64 = 8 + 10 + 2;
/// A longer period is not worth keeping twice.
const MAX_LAP_BYTES: usize = 1 << 20;

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let mut lzw = lzw::Compressor::new(header.palette.len(), header.encoding.optimize);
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
            .map_err(plain)?;
    // GIF counts the repeats after the first play.
    let repeat =
        header.encoding.plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays.get() - 1));
    encoder.set_repeat(repeat).map_err(plain)?;
    encoder
        .write_raw_extension(Extension::Comment.into(), &[header.alt.as_bytes()])
        .map_err(plain)?;
    let clear = clear_indices(header).first().copied();
    let dispose =
        if header.is_see_through() { DisposalMethod::Background } else { DisposalMethod::Keep };
    Ok(Box::new(Gif { encoder, clear, dispose, lap: Vec::new() }))
}

struct Gif<W: Write> {
    encoder: Encoder<W>,
    clear: Option<u8>,
    dispose: DisposalMethod,
    /// One period as it stands in the file. Copying it is quicker than laying small frames out again.
    lap: Vec<u8>,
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
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(plain)
    }

    fn add_lap(&mut self, lap: &[Packet], header: &Header) -> io::Result<()> {
        if self.lap.is_empty() {
            if lap.iter().map(|packet| packet.data.len()).sum::<usize>() > MAX_LAP_BYTES {
                return self.add_each(lap, header);
            }
            // The header of this file is thrown away, and its frames do not depend on it.
            let encoder = Encoder::new(Vec::new(), u16::MAX, u16::MAX, &[0; 3]).map_err(plain)?;
            let mut scratch =
                Gif { encoder, clear: self.clear, dispose: self.dispose, lap: Vec::new() };
            let start = scratch.encoder.get_ref().len();
            scratch.add_each(lap, header)?;
            self.lap = scratch.encoder.get_mut().split_off(start);
        }
        self.encoder.get_mut().write_all(&self.lap)
    }

    fn bytes_per_packet(&self) -> u64 {
        FRAME_HEAD_BYTES
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(plain)
    }
}

/// Keeps a failed write's own kind, so that a closed pipe is still told from a full disk.
fn plain(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

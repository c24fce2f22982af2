//! GIF: our own LZW inside the `gif` crate's container.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Extension, Repeat};

use super::{Compress, Container, Header, Packet, lzw};

/// A longer period is not worth keeping twice.
const MAX_LAP_BYTES: usize = 1 << 20;

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let mut lzw = lzw::Compressor::new(header.palette.len(), header.encoding.optimize);
    Box::new(move |frames| Ok(lzw.compress(frames)))
}

pub(super) fn open<'a>(
    header: &Header,
    out: impl Write + 'a,
) -> io::Result<Box<dyn Container + 'a>> {
    let mut encoder =
        Encoder::new(out, header.width as u16, header.height as u16, &header.palette_bytes())
            .map_err(plain)?;
    // GIF counts the repeats after the first play.
    let repeat =
        header.encoding.plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays.get() - 1));
    encoder.set_repeat(repeat).map_err(plain)?;
    encoder
        .write_raw_extension(Extension::Comment.into(), &[header.alt.as_bytes()])
        .map_err(plain)?;
    Ok(Box::new(Gif { encoder, unchanged: header.unchanged, lap: Vec::new() }))
}

struct Gif<W: Write> {
    encoder: Encoder<W>,
    unchanged: Option<u8>,
    /// One period as it stands in the file. Copying it is quicker than laying small frames out again.
    lap: Vec<u8>,
}

impl<W: Write> Container for Gif<W> {
    fn add(&mut self, Packet { region, data }: &Packet, delay_ms: u16) -> io::Result<()> {
        let frame = gif::Frame {
            delay: delay_ms / 10,
            dispose: gif::DisposalMethod::Keep,
            transparent: self.unchanged,
            left: region.left as u16,
            top: region.top as u16,
            width: region.width as u16,
            height: region.height as u16,
            buffer: data.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(plain)
    }

    fn add_lap(&mut self, lap: &[Packet], delay_ms: u16) -> io::Result<()> {
        if self.lap.is_empty() {
            if lap.iter().map(|packet| packet.data.len()).sum::<usize>() > MAX_LAP_BYTES {
                return lap.iter().try_for_each(|packet| self.add(packet, delay_ms));
            }
            // The header of this file is thrown away, and its frames do not depend on it.
            let encoder = Encoder::new(Vec::new(), u16::MAX, u16::MAX, &[0; 3]).map_err(plain)?;
            let mut scratch = Gif { encoder, unchanged: self.unchanged, lap: Vec::new() };
            let header = scratch.encoder.get_ref().len();
            lap.iter().try_for_each(|packet| scratch.add(packet, delay_ms))?;
            self.lap = scratch.encoder.get_mut().split_off(header);
        }
        self.encoder.get_mut().write_all(&self.lap)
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

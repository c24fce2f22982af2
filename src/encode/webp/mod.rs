//! Lossless WebP, still or animated (RFC 9649). This is the container; `lossless.rs` encodes each frame.
//!
//! The file starts with its total size, and the output may be a pipe. So the frames are buffered until
//! the end: in memory at first, then in an unnamed temporary file.

mod bits;
mod lossless;
mod matcher;
mod prefix;
#[cfg(test)]
mod tests;
mod tokens;

use std::io::{self, BufWriter, Seek, Write};

use lossless::LosslessEncoder;
use quick_xml::escape::escape;
use tempfile::SpooledTempFile;

use super::{Compress, Container, Header, Packet, check_file_size};

/// The most bytes to buffer in memory. WebAssembly has no temporary files.
const SPOOL_BYTES: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 4 << 20 };
/// The name and size that each chunk starts with.
const CHUNK_HEAD_BYTES: u64 = 8;
/// A frame's position, size, delay and flags.
const FRAME_FIELDS_BYTES: u64 = 16;
/// Flags of the `VP8X` chunk.
const ANIMATION: u8 = 0x02;
const XMP: u8 = 0x04;
const ALPHA: u8 = 0x10;
/// A flag of the `ANMF` chunk.
const DO_NOT_BLEND: u8 = 0x02;

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let mut encoder = LosslessEncoder::new(header.rgba_palette());
    Box::new(move |frames, effort| {
        let mut chunks = vec![Vec::new(); frames.len()];
        for (frame, chunk) in frames.iter().zip(&mut chunks) {
            write_chunk(chunk, b"VP8L", &[&encoder.encode(frame, effort)])?;
        }
        Ok(chunks)
    })
}

pub(super) fn open<'a>(header: &'a Header, out: impl Write + 'a) -> Box<dyn Container + 'a> {
    let frames = BufWriter::new(SpooledTempFile::new(SPOOL_BYTES));
    Box::new(Webp { header, out, frames, has_alpha: false })
}

struct Webp<'a, W> {
    header: &'a Header<'a>,
    out: W,
    frames: BufWriter<SpooledTempFile>,
    has_alpha: bool,
}

impl<W: Write> Container for Webp<'_, W> {
    fn add(&mut self, Packet { region, data, .. }: &Packet, delay_ms: u16) -> io::Result<u64> {
        debug_assert!(
            region.left % 2 == 0 && region.top % 2 == 0,
            "WebP stores offsets divided by two"
        );
        let numbers =
            [region.left / 2, region.top / 2, region.width - 1, region.height - 1, delay_ms.into()]
                .map(u24);
        let has_alpha = lossless::has_alpha(&data[CHUNK_HEAD_BYTES as usize..]);
        self.has_alpha |= has_alpha;
        // One frame is written as a still, because decoders such as `dwebp` reject any animation.
        if self.header.frames == 1 {
            self.frames.write_all(data).map_err(spooling)?;
            return Ok(data.len() as u64);
        }
        let flags = if has_alpha && self.header.unchanged.is_some() { 0 } else { DO_NOT_BLEND };
        write_chunk(&mut self.frames, b"ANMF", &[numbers.as_flattened(), &[flags], data])
            .map_err(spooling)?;
        Ok(CHUNK_HEAD_BYTES + FRAME_FIELDS_BYTES + data.len() as u64)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let Self { header, mut out, mut frames, has_alpha } = *self;
        let mut head = b"WEBP".to_vec();
        let is_animated = header.frames > 1;
        let flags =
            XMP | if is_animated { ANIMATION } else { 0 } | if has_alpha { ALPHA } else { 0 };
        write_chunk(
            &mut head,
            b"VP8X",
            &[&[flags, 0, 0, 0], &u24(header.width - 1), &u24(header.height - 1)],
        )?;
        if is_animated {
            let (page, alpha) =
                (header.palette[0], header.alpha.first().copied().unwrap_or(u8::MAX));
            let plays = header.encoding.plays.map_or(0, u16::from).to_le_bytes();
            write_chunk(&mut head, b"ANIM", &[&[page.blue, page.green, page.red, alpha], &plays])?;
        }
        write_chunk(&mut frames, b"XMP ", &[xmp(header.alt).as_bytes()]).map_err(spooling)?;

        let size = head.len() as u64 + frames.stream_position().map_err(spooling)?;
        check_file_size(header.encoding.format, CHUNK_HEAD_BYTES + size)?;
        out.write_all(&[b"RIFF", &(size as u32).to_le_bytes(), &head[..]].concat())?;
        frames.rewind()?;
        io::copy(frames.get_mut(), &mut out).map(drop)
    }
}

fn write_chunk(out: &mut impl Write, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let size: usize = parts.iter().map(|part| part.len()).sum();
    out.write_all(name)?;
    out.write_all(&(size as u32).to_le_bytes())?;
    for part in parts {
        out.write_all(part)?;
    }
    out.write_all(&[0][..size % 2])
}

fn u24(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}

fn xmp(alt: &str) -> String {
    format!(
        "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\
         <rdf:Description rdf:about=\"\" xmlns:dc=\"http://purl.org/dc/elements/1.1/\"><dc:description><rdf:Alt>\
         <rdf:li xml:lang=\"x-default\">{}</rdf:li></rdf:Alt></dc:description></rdf:Description></rdf:RDF></x:xmpmeta>",
        escape(alt)
    )
}

fn spooling(error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot keep WebP frames in the temporary folder: {error}"),
    )
}

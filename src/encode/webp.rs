//! Lossless animated WebP: libwebp compresses each frame as a still, and the container is ours.
//!
//! libwebp's own animation encoder uses one core, holds the whole movie in memory and merges equal
//! frames. The file must start with its size, so frames wait in a temporary file once they are many.

use std::io::{self, BufWriter, Seek, Write};

use quick_xml::escape::escape;
use tempfile::SpooledTempFile;

use super::{Compress, Container, Frame, Header, Packet};

const SPOOL_BYTES: usize = 4 << 20;
/// A still's `RIFF`, size and `WEBP`, which come before its one `VP8L` chunk.
const RIFF_HEADER: usize = 12;
/// Flags of the `VP8X` chunk.
const ANIMATION: u8 = 0x02;
const XMP: u8 = 0x04;
const ALPHA: u8 = 0x10;
/// A flag of the `ANMF` chunk.
const DO_NOT_BLEND: u8 = 0x02;

/// libwebp's method (0 to 6) and effort (0 to 100).
const QUICK: [(i32, f32); 1] = [(1, 30.0)];
const THOROUGH: [(i32, f32); 2] = [QUICK[0], (4, 90.0)];

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let palette = header.rgba_palette();
    let ways = if header.encoding.optimize { &THOROUGH[..] } else { &QUICK };
    let smallest = move |frame: &Frame| {
        let rgba: Vec<_> =
            frame.pixels().iter().map(|&index| palette[usize::from(index)]).collect();
        let encoder = webp::Encoder::from_rgba(
            rgba.as_flattened(),
            frame.region().width,
            frame.region().height,
        );
        let tries = ways.iter().map(|&(method, effort)| still(&encoder, method, effort));
        Ok(tries
            .collect::<io::Result<Vec<_>>>()?
            .into_iter()
            .min_by_key(Vec::len)
            .unwrap_or_default())
    };
    Box::new(move |frames| frames.iter().map(&smallest).collect())
}

/// The `VP8L` chunk of one frame.
fn still(encoder: &webp::Encoder, method: i32, quality: f32) -> io::Result<Vec<u8>> {
    let defaults = webp::WebPConfig::new()
        .map_err(|()| io::Error::other("libwebp has no default settings"))?;
    let still =
        encoder.encode_advanced(&webp::WebPConfig { lossless: 1, method, quality, ..defaults });
    Ok(still.map_err(|error| io::Error::other(format!("libwebp failed: {error:?}")))?
        [RIFF_HEADER..]
        .to_vec())
}

pub(super) fn open<'a>(header: &'a Header, out: impl Write + 'a) -> Box<dyn Container + 'a> {
    Box::new(Webp { header, out, frames: BufWriter::new(SpooledTempFile::new(SPOOL_BYTES)) })
}

struct Webp<'a, W> {
    header: &'a Header<'a>,
    out: W,
    frames: BufWriter<SpooledTempFile>,
}

impl<W: Write> Container for Webp<'_, W> {
    fn add(&mut self, Packet { region, data, .. }: &Packet, delay_ms: u16) -> io::Result<()> {
        debug_assert!(
            region.left % 2 == 0 && region.top % 2 == 0,
            "WebP stores half of each offset"
        );
        let numbers =
            [region.left / 2, region.top / 2, region.width - 1, region.height - 1, delay_ms.into()]
                .map(u24);
        let flags = if self.header.unchanged.is_some() { 0 } else { DO_NOT_BLEND };
        chunk(&mut self.frames, b"ANMF", &[numbers.as_flattened(), &[flags], data])
            .map_err(spooling)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let Self { header, mut out, mut frames } = *self;
        let mut head = b"WEBP".to_vec();
        let flags = ANIMATION
            | XMP
            | if header.unchanged.is_some() || header.is_see_through() { ALPHA } else { 0 };
        chunk(
            &mut head,
            b"VP8X",
            &[&[flags, 0, 0, 0], &u24(header.width - 1), &u24(header.height - 1)],
        )?;
        let (background, plays) = (header.palette[0], header.encoding.plays.map_or(0, u16::from));
        chunk(
            &mut head,
            b"ANIM",
            &[
                &[
                    background.blue,
                    background.green,
                    background.red,
                    header.alpha.first().copied().unwrap_or(255),
                ],
                &plays.to_le_bytes(),
            ],
        )?;
        chunk(&mut frames, b"XMP ", &[xmp(header.alt).as_bytes()]).map_err(spooling)?;

        let size = head.len() as u64 + frames.stream_position().map_err(spooling)?;
        if size > u64::from(u32::MAX) - 9 {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "a WebP file holds at most 4 GiB",
            ));
        }
        out.write_all(&[b"RIFF", &(size as u32).to_le_bytes(), &head[..]].concat())?;
        frames.rewind()?;
        io::copy(frames.get_mut(), &mut out).map(drop)
    }
}

fn chunk(out: &mut impl Write, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let size: usize = parts.iter().map(|part| part.len()).sum();
    out.write_all(name)?;
    out.write_all(&(size as u32).to_le_bytes())?;
    parts.iter().try_for_each(|part| out.write_all(part))?;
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

//! Indexed PNG and APNG. Frames are deflated apart from the `png` crate's writer, so in parallel.
//!
//! Only the first line of a row of cells is packed. The lines below it are the same, which the Up
//! filter turns into zeros.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use png::chunk::{IDAT, fcTL, fdAT};

use super::{Compress, Container, Format, Frame, Header, Packet};

/// A frame's `fcTL` chunk, and what an `IDAT` chunk adds to its data.
const FRAME_HEAD_BYTES: u64 = 38 + 12;
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;
/// Lines are handed to deflate in pieces of about this size, which saves many calls.
const PIECE_BYTES: usize = 64 << 10;

/// What to try on each frame: a deflate level, and whether repeated lines are filtered.
const QUICK: [(u32, bool); 1] = [(6, true)];
const THOROUGH: [(u32, bool); 3] = [QUICK[0], (9, true), (9, false)];

fn two_pixels_a_byte(header: &Header) -> bool {
    header.palette.len() <= 16
}

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let ways = if header.encoding.optimize { &THOROUGH[..] } else { &QUICK };
    let mut encoders: Vec<_> = ways
        .iter()
        .map(|&(level, up)| (ZlibEncoder::new(Vec::new(), Compression::new(level)), up))
        .collect();
    let mut smallest = move |frame: &Frame| {
        let tries = encoders
            .iter_mut()
            .map(|(encoder, up)| deflate(encoder, frame, two_pixels_a_byte(header), *up));
        Ok(tries
            .collect::<io::Result<Vec<_>>>()?
            .into_iter()
            .min_by_key(Vec::len)
            .unwrap_or_default())
    };
    Box::new(move |frames| frames.iter().map(&mut smallest).collect())
}

fn deflate(
    encoder: &mut ZlibEncoder<Vec<u8>>,
    frame: &Frame,
    packed: bool,
    up: bool,
) -> io::Result<Vec<u8>> {
    let (mut line, mut piece) = (Vec::new(), Vec::new());
    for row in frame.rows() {
        line.clear();
        frame.widen(row, &mut line);
        if packed {
            line = line.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect();
        }
        for repeat in 0..frame.scale {
            if up && repeat > 0 {
                piece.push(FILTER_UP);
                piece.resize(piece.len() + line.len(), 0);
            } else {
                piece.push(FILTER_NONE);
                piece.extend_from_slice(&line);
            }
            if piece.len() >= PIECE_BYTES {
                encoder.write_all(&piece)?;
                piece.clear();
            }
        }
    }
    encoder.write_all(&piece)?;
    encoder.reset(Vec::new())
}

pub(super) fn open<'a>(
    header: &Header,
    out: impl Write + 'a,
) -> io::Result<Box<dyn Container + 'a>> {
    let animated = header.encoding.format == Format::Apng;
    let mut encoder = png::Encoder::new(out, header.width, header.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(if two_pixels_a_byte(header) {
        png::BitDepth::Four
    } else {
        png::BitDepth::Eight
    });
    encoder.set_palette(header.rgb_bytes());
    let alpha: Vec<_> = header.rgba_palette().iter().map(|&[.., alpha]| alpha).collect();
    if let Some(last) = alpha.iter().rposition(|&alpha| alpha < u8::MAX) {
        encoder.set_trns(alpha[..=last].to_vec());
    }
    if animated {
        let plays = header.encoding.plays.map_or(0, |plays| plays.get().into());
        encoder.set_animated(header.frames as u32, plays).map_err(plain)?;
    }
    encoder.add_itxt_chunk("Description".into(), header.alt.into()).map_err(plain)?;
    let mut writer = encoder.write_header().map_err(plain)?;
    let poster = header.poster.filter(|_| animated);
    if let Some(poster) = poster {
        for data in compressor(header)(&mut [poster.clone()])? {
            writer.write_chunk(IDAT, &data).map_err(plain)?;
        }
    }
    let blend = header.unchanged.is_some();
    Ok(Box::new(Apng { writer, animated, blend, has_default_image: poster.is_some(), sequence: 0 }))
}

struct Apng<W: Write> {
    writer: png::Writer<W>,
    animated: bool,
    blend: bool,
    has_default_image: bool,
    /// The number of the next `fcTL` or `fdAT` chunk.
    sequence: u32,
}

impl<W: Write> Apng<W> {
    fn numbered_chunk(&mut self, name: png::chunk::ChunkType, parts: &[&[u8]]) -> io::Result<()> {
        let mut data = self.sequence.to_be_bytes().to_vec();
        parts.iter().for_each(|part| data.extend_from_slice(part));
        self.sequence += 1;
        self.writer.write_chunk(name, &data).map_err(plain)
    }
}

impl<W: Write> Container for Apng<W> {
    fn add(&mut self, Packet { region, data, .. }: &Packet, delay_ms: u16) -> io::Result<()> {
        let first = !std::mem::replace(&mut self.has_default_image, true);
        if self.animated {
            let place =
                [region.width, region.height, region.left, region.top].map(u32::to_be_bytes);
            let delay = [delay_ms, 1000].map(u16::to_be_bytes);
            let blend = if self.blend { png::BlendOp::Over } else { png::BlendOp::Source };
            self.numbered_chunk(
                fcTL,
                &[
                    place.as_flattened(),
                    delay.as_flattened(),
                    &[png::DisposeOp::None as u8, blend as u8],
                ],
            )?;
        }
        if first {
            self.writer.write_chunk(IDAT, data).map_err(plain)
        } else {
            self.numbered_chunk(fdAT, &[data])
        }
    }

    fn bytes_per_packet(&self) -> u64 {
        if self.animated { FRAME_HEAD_BYTES } else { 0 }
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.writer.finish().map_err(plain)
    }
}

/// Keeps a failed write's own kind, which the crate's own conversion drops.
fn plain(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

//! Frames as an indexed APNG, or one frame as a PNG.
//!
//! We deflate the frames ourselves, so that they can be compressed in parallel, and the `png` crate
//! writes the chunks. Only the first line of a row of cells is built. The lines below it are identical,
//! so the Up filter turns them into zeros.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use png::chunk::{IDAT, fcTL, fdAT};

use super::{Compress, Container, Effort, Format, Frame, Header, Packet};

/// The overhead of a frame: its `fcTL` chunk, and the framing of its `IDAT` chunk.
const FRAME_HEAD_BYTES: u64 = 38 + 12;
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;
/// Lines are handed to deflate in pieces of about this size, which saves many calls.
const PIECE_BYTES: usize = 64 << 10;

/// libpng warns of a chunk over 8 MB.
const CHUNK_BYTES: usize = 4 << 20;

/// The settings of one attempt to deflate a frame.
#[derive(Clone, Copy)]
struct Deflation {
    level: u32,
    filters_repeats: bool,
}

const QUICK: Deflation = Deflation { level: 6, filters_repeats: true };
const HARDER: Deflation = Deflation { level: 9, filters_repeats: true };
const UNFILTERED: Deflation = Deflation { level: 9, filters_repeats: false };

/// Whether to use 4 bits per pixel. Partial frames need 8, because ffmpeg blends other depths wrongly.
fn two_pixels_per_byte(header: &Header) -> bool {
    header.palette.len() <= 16 && header.unchanged.is_none()
}

pub(super) fn compressor<'a>(header: &'a Header) -> Compress<'a> {
    let deflations: &[Deflation] = match header.encoding.effort() {
        Effort::Quick => &[QUICK],
        // No line is repeated, so there is nothing to filter.
        Effort::Thorough if header.scale == 1 => &[QUICK, HARDER],
        Effort::Thorough => &[QUICK, HARDER, UNFILTERED],
    };
    let new_encoder =
        |deflation: &Deflation| ZlibEncoder::new(Vec::new(), Compression::new(deflation.level));
    let mut encoders: Vec<_> = deflations.iter().map(new_encoder).collect();
    Box::new(move |frames, effort| {
        let deflations = if effort == Effort::Quick { &[QUICK] } else { deflations };
        let mut smallest = Vec::with_capacity(frames.len());
        for frame in frames {
            let mut attempts = Vec::new();
            for (encoder, &deflation) in encoders.iter_mut().zip(deflations) {
                attempts.push(deflate(encoder, frame, two_pixels_per_byte(header), deflation)?);
            }
            smallest.extend(attempts.into_iter().min_by_key(Vec::len));
        }
        Ok(smallest)
    })
}

fn deflate(
    encoder: &mut ZlibEncoder<Vec<u8>>,
    frame: &Frame,
    two_pixels_per_byte: bool,
    deflation: Deflation,
) -> io::Result<Vec<u8>> {
    let (mut line, mut piece) = (Vec::new(), Vec::new());
    for row in frame.rows() {
        line.clear();
        frame.widen(row, &mut line);
        if two_pixels_per_byte {
            line = line.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect();
        }
        for repeat in 0..frame.scale {
            if deflation.filters_repeats && repeat > 0 {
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
    encoder.set_depth(if two_pixels_per_byte(header) {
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
        encoder.set_animated(header.frames as u32, plays).map_err(io_error)?;
    }
    encoder.add_itxt_chunk("Description".into(), header.alt.into()).map_err(io_error)?;
    let writer = encoder.write_header().map_err(io_error)?;
    let blend = header.unchanged.is_some();
    Ok(Box::new(Apng { writer, animated, blend, has_default_image: false, sequence: 0 }))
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
        for part in parts {
            data.extend_from_slice(part);
        }
        self.sequence += 1;
        self.writer.write_chunk(name, &data).map_err(io_error)
    }
}

impl<W: Write> Container for Apng<W> {
    fn add(&mut self, Packet { region, data, .. }: &Packet, delay_ms: u16) -> io::Result<u64> {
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
        for piece in data.chunks(CHUNK_BYTES) {
            if self.has_default_image {
                self.numbered_chunk(fdAT, &[piece])?;
            } else {
                self.writer.write_chunk(IDAT, piece).map_err(io_error)?;
            }
        }
        self.has_default_image = true;
        Ok(data.len() as u64 + if self.animated { FRAME_HEAD_BYTES } else { 0 })
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.writer.finish().map_err(io_error)
    }
}

/// Preserves the kind of an I/O error, which the `png` crate's conversion loses.
pub(super) fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

//! A true-colour PNG, with its title and alt text, painted and deflated in bands on all cores.
//!
//! Each band is deflated by itself and ends on a whole byte, so the bands in a row are one stream.

use std::io::{self, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use png::chunk::IDAT;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::apng::{FILTER_NONE, io_error, write_image_data};
use super::ordered::map_in_order;
use super::{Effort, Encoding};

/// Lines of pixels painted at once: few enough to stay in the cache.
pub const BAND_LINES: u32 = 128;
/// Lines handed to deflate at once.
const PIECE_LINES: usize = 8;
/// Deflate with a window of 32 KiB, and the check bits for that.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// The last block of the stream: fixed codes, and nothing in it.
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
/// The Adler-32 checksum of no bytes.
const EMPTY_CHECKSUM: u32 = 1;

/// A still picture but for its pixels.
pub struct Still<'a> {
    pub width: u32,
    pub height: u32,
    pub opaque: bool,
    /// Keywords and their values.
    pub texts: &'a [(&'a str, &'a str)],
    pub encoding: &'a Encoding,
}

struct Band {
    deflated: Vec<u8>,
    /// Of the bytes that were deflated.
    checksum: u32,
    length: u64,
}

/// Each thread gets a painter, which gives the RGBA pixels of a range of lines.
pub fn write_png<Paint: FnMut(Range<u32>) -> Vec<u8> + Send>(
    still: &Still,
    new_painter: impl Fn() -> Paint,
    out: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, still.width, still.height);
    encoder.set_color(if still.opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    for &(keyword, text) in still.texts {
        encoder.add_itxt_chunk(keyword.into(), text.into()).map_err(io_error)?;
    }
    let mut writer = encoder.write_header().map_err(io_error)?;

    let tops = (0..still.height).step_by(BAND_LINES as usize);
    let new_worker = || {
        let mut deflater = Deflater::new(still);
        let mut paint = new_painter();
        move |top: u32| deflater.deflate(&paint(top..still.height.min(top + BAND_LINES)))
    };
    let threads = still.encoding.thread_count().min(tops.len());
    let mut workers: Vec<_> = std::iter::repeat_with(new_worker).take(threads).collect();
    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = EMPTY_CHECKSUM;
    map_in_order(tops, &mut workers, |band| {
        let band = band?;
        checksum = adler32_combine(checksum, band.checksum, band.length);
        data.extend(band.deflated);
        write_image_data(&mut writer, &std::mem::take(&mut data))
    })?;
    let end = [&EMPTY_LAST_BLOCK[..], &checksum.to_be_bytes()].concat();
    writer.write_chunk(IDAT, &end).map_err(io_error)?;
    writer.finish().map_err(io_error)
}

/// Deflates one band after another, keeping its memory.
struct Deflater<'a> {
    still: &'a Still<'a>,
    encoder: DeflateEncoder<Vec<u8>>,
    piece: Vec<u8>,
}

impl<'a> Deflater<'a> {
    fn new(still: &'a Still) -> Self {
        let level = match still.encoding.effort() {
            Effort::Quick => 3,
            Effort::Thorough => 9,
        };
        let encoder = DeflateEncoder::new(Vec::new(), Compression::new(level));
        Self { still, encoder, piece: Vec::new() }
    }

    /// Drawings are flat colours and repeated shapes, which deflate finds best with no filter.
    fn deflate(&mut self, rgba: &[u8]) -> io::Result<Band> {
        let line_bytes = 4 * self.still.width as usize;
        let (mut checksum, mut length) = (EMPTY_CHECKSUM, 0);
        for lines in rgba.chunks(PIECE_LINES * line_bytes) {
            self.piece.clear();
            for line in lines.chunks(line_bytes) {
                self.piece.push(FILTER_NONE);
                if self.still.opaque {
                    push_rgb(line, &mut self.piece);
                } else {
                    self.piece.extend_from_slice(line);
                }
            }
            checksum = adler32(checksum, &self.piece);
            length += self.piece.len() as u64;
            self.encoder.write_all(&self.piece)?;
        }
        // The data is taken before the reset can end the stream.
        self.encoder.flush()?;
        let deflated = std::mem::take(self.encoder.get_mut());
        self.encoder.reset(Vec::new())?;
        Ok(Band { deflated, checksum, length })
    }
}

/// Appends the pixels without their alpha.
fn push_rgb(rgba: &[u8], rgb: &mut Vec<u8>) {
    // Four pixels at a time are shifted together in one wide number, which is much the quicker.
    let (fours, rest) = rgba.as_chunks::<16>();
    let start = rgb.len();
    rgb.resize(start + 12 * fours.len(), 0);
    for (out, &four) in rgb[start..].as_chunks_mut::<12>().0.iter_mut().zip(fours) {
        let four = u128::from_le_bytes(four);
        let pixel = |place: u32| (four >> (32 * place) & 0xff_ffff) << (24 * place);
        out.copy_from_slice(&(pixel(0) | pixel(1) | pixel(2) | pixel(3)).to_le_bytes()[..12]);
    }
    for pixel in rest.chunks_exact(4) {
        rgb.extend_from_slice(&pixel[..3]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encode::samples::patches;

    #[test]
    fn bands_join_into_one_picture_with_a_right_checksum() {
        let (width, height) = (23, 2 * BAND_LINES + 5);
        let line_bytes = 4 * width as usize;
        let rgba = patches(line_bytes * height as usize, 256, 3, 1);
        let paint = |lines: Range<u32>| {
            rgba[lines.start as usize * line_bytes..lines.end as usize * line_bytes].to_vec()
        };
        for opaque in [false, true] {
            let still = Still { width, height, opaque, texts: &[], encoding: &Encoding::default() };
            let mut file = Vec::new();
            write_png(&still, || paint, &mut file).unwrap();

            let mut decoder = png::Decoder::new(io::Cursor::new(file));
            decoder.ignore_checksums(false);
            let mut reader = decoder.read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            reader.finish().unwrap();
            let channels = if opaque { 3 } else { 4 };
            assert!(pixels.chunks(channels).eq(rgba.chunks(4).map(|pixel| &pixel[..channels])));
        }
    }
}

//! An indexed PNG, with its title, alt text and density, deflated in bands on all cores.
//!
//! Each band is deflated by itself and ends on a whole byte, so the bands in a row are one stream.

use std::io::{self, BufWriter, Write};

use png::chunk::IDAT;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::Encoding;
use super::apng::{FILTER_NONE, io_error, write_image_data};
use super::deflate::{EMPTY_LAST_BLOCK, RunDeflater};
use super::indexed::{IndexedBand, IndexedImage};
use super::ordered::map_in_order;

/// Deflate with a window of 32 KiB, and the check bits for that.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// The Adler-32 checksum of no bytes.
const EMPTY_CHECKSUM: u32 = 1;
/// A point is 1/72 of an inch, so two pixels a point are the 144 dpi that viewers show at half size.
const POINTS_A_METRE: f32 = 72.0 / 0.0254;

/// What a PNG holds beside its pixels.
pub struct PngMetadata<'a> {
    /// Keywords and their values.
    pub texts: &'a [(&'a str, &'a str)],
    /// Pixels a point.
    pub scale: f32,
}

struct DeflatedBand {
    bytes: Vec<u8>,
    /// Of the bytes that were deflated.
    checksum: u32,
    length: u64,
}

pub fn write_png(
    image: &IndexedImage,
    metadata: &PngMetadata,
    encoding: &Encoding,
    out: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(BufWriter::new(out), image.width, image.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        image.palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>(),
    );
    let alphas: Vec<_> = image.palette.iter().map(|colour| colour[3]).collect();
    if alphas.iter().any(|&alpha| alpha < u8::MAX) {
        encoder.set_trns(alphas);
    }
    let density = (metadata.scale * POINTS_A_METRE).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    for &(keyword, text) in metadata.texts {
        encoder.add_itxt_chunk(keyword.into(), text.into()).map_err(io_error)?;
    }
    let mut writer = encoder.write_header().map_err(io_error)?;

    let stride = 1 + image.width as usize;
    let new_worker = || {
        let (mut deflater, mut lines) = (RunDeflater::new(encoding.effort()), Vec::new());
        move |band: &IndexedBand| {
            // Drawings are flat colours and repeated shapes, which deflate finds best with no filter.
            lines.resize(band.height() * stride, FILTER_NONE);
            for (y, line) in lines.chunks_mut(stride).enumerate() {
                band.read_line(y, &mut line[1..]);
            }
            let (bytes, checksum) =
                (deflater.deflate(&lines, stride), adler32(EMPTY_CHECKSUM, &lines));
            DeflatedBand { bytes, checksum, length: lines.len() as u64 }
        }
    };
    let threads = encoding.thread_count().min(image.bands.len());
    let mut workers: Vec<_> = std::iter::repeat_with(new_worker).take(threads).collect();
    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = EMPTY_CHECKSUM;
    map_in_order(image.bands.iter(), &mut workers, |band| {
        checksum = adler32_combine(checksum, band.checksum, band.length);
        data.extend(band.bytes);
        write_image_data(&mut writer, &std::mem::take(&mut data))
    })?;
    let end = [&EMPTY_LAST_BLOCK[..], &checksum.to_be_bytes()].concat();
    writer.write_chunk(IDAT, &end).map_err(io_error)?;
    writer.finish().map_err(io_error)
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;
    use crate::encode::samples::patches;

    #[test]
    fn bands_join_into_one_picture_with_a_right_checksum_and_density() {
        let (width, height) = (23, 301);
        let shades = patches(width * height, 16, 3, 1);
        for is_opaque in [false, true] {
            // Each line comes twice.
            let pixel = |y: u32, x| {
                let shade = 16 * shades[y as usize / 2 * width + x];
                if is_opaque { [shade, 9, 99, 255] } else { [shade, 0, 0, shade] }
            };
            let paint = |lines: Range<u32>| {
                lines.flat_map(|y| (0..width).flat_map(move |x| pixel(y, x))).collect()
            };
            let image =
                IndexedImage::new((width as u32, height as u32), &Encoding::default(), || paint);
            let mut file = Vec::new();
            write_png(
                &image,
                &PngMetadata { texts: &[], scale: 2.0 },
                &Encoding::default(),
                &mut file,
            )
            .unwrap();

            let mut decoder = png::Decoder::new(io::Cursor::new(file));
            decoder.ignore_checksums(false);
            decoder.set_transformations(png::Transformations::ALPHA);
            let mut reader = decoder.read_info().unwrap();
            assert_eq!(reader.info().pixel_dims.unwrap().xppu, 5669);
            assert_eq!(reader.info().trns.is_none(), is_opaque);
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            reader.finish().unwrap();
            assert!(pixels == image.to_rgba());
            let [shade, ..] = pixel(300, 22);
            let last = if is_opaque { pixel(300, 22) } else { [255 * shade.min(1), 0, 0, shade] };
            assert_eq!(pixels.last_chunk(), Some(&last));
        }
    }
}

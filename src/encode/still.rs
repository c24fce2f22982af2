//! Writes a still as an indexed PNG, with its title, alt text and pixel density.

use std::io::{self, BufWriter, Write};

use super::Encoding;
use super::apng::io_error;
use super::indexed::IndexedImage;

/// A point is 1/72 of an inch. So two pixels per point is 144 dpi, which viewers show at half size.
const POINTS_PER_METRE: f32 = 72.0 / 0.0254;
/// Deflate level 7 takes 1.5 times as long as level 6, and only helps pictures smaller than this.
const SMALL_PIXELS: usize = 1_500_000;

/// Writes a PNG. `texts` holds the keyword and value of each text chunk. `scale` is in pixels per point.
pub fn write_png(
    image: &IndexedImage,
    texts: &[(&str, &str)],
    scale: f32,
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
    let density = (scale * POINTS_PER_METRE).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    for &(keyword, text) in texts {
        encoder.add_itxt_chunk(keyword.into(), text.into()).map_err(io_error)?;
    }
    let level = match image.indices.len() {
        _ if encoding.optimize => 9,
        ..SMALL_PIXELS => 7,
        _ => 6,
    };
    encoder.set_deflate_compression(png::DeflateCompression::Level(level));
    // Drawings are flat colours and repeated shapes, and every filter makes them at least 10% larger.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(io_error)?;
    writer.write_image_data(&image.indices).map_err(io_error)?;
    writer.finish().map_err(io_error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_keeps_its_pixels_its_density_and_any_transparency() {
        for alpha in [u8::MAX, 100] {
            let palette = vec![[9, 8, 7, 255], [1, 2, 3, alpha]];
            let image =
                IndexedImage { width: 3, height: 2, palette, indices: vec![0, 1, 1, 1, 0, 0] };
            let mut file = Vec::new();
            write_png(&image, &[], 2.0, &Encoding::default(), &mut file).unwrap();

            let reader = png::Decoder::new(io::Cursor::new(&file)).read_info().unwrap();
            assert_eq!(reader.info().pixel_dims.unwrap().xppu, 5669);
            assert_eq!(reader.info().trns.is_none(), alpha == u8::MAX);
            assert_eq!(*image::load_from_memory(&file).unwrap().into_rgba8(), image.to_rgba());
        }
    }
}

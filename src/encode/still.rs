//! A true-colour PNG, with its title and alt text.

use std::io::{self, Write};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use png::text_metadata::{EncodableTextChunk, ITXtChunk};

/// The signature and the `IHDR` chunk, which any other chunk may follow.
const HEADER_BYTES: usize = 33;

/// Writes RGB or RGBA `pixels`, whichever their length says, with `texts` as keywords and values.
pub fn write_png(
    mut out: impl Write,
    pixels: &[u8],
    (width, height): (u32, u32),
    texts: &[(&str, &str)],
    optimize: bool,
) -> io::Result<()> {
    let opaque = pixels.len() == 3 * width as usize * height as usize;
    let colour = if opaque { ExtendedColorType::Rgb8 } else { ExtendedColorType::Rgba8 };
    let level = CompressionType::Level(if optimize { 9 } else { 3 });
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, level, FilterType::NoFilter);
    encoder.write_image(pixels, width, height, colour).map_err(io::Error::other)?;

    // `image` writes no text chunks.
    let mut head = png[..HEADER_BYTES].to_vec();
    for &(keyword, text) in texts {
        ITXtChunk::new(keyword, text).encode(&mut head)?;
    }
    out.write_all(&head)?;
    out.write_all(&png[HEADER_BYTES..])
}

//! Converts sRGB pixels to the yuv420p that H.264 takes: the BT.709 matrix, in limited range.
//!
//! ffmpeg could do this, but it would convert each repeat of a frame again, and read far more bytes.

use image::RgbaImage;

/// The weights of red, green and blue, in 16-bit fixed point.
const LUMA: [i32; 3] = [11_966, 40_254, 4_064];
const BLUE_DIFFERENCE: [i32; 3] = [-6_596, -22_188, 28_784];
const RED_DIFFERENCE: [i32; 3] = [28_784, -26_145, -2_639];
const BLACK_LUMA: i32 = 16;
const GREY_CHROMA: i32 = 128;

/// The Y, U and V planes, in order. An odd width or height is padded with a copy of the last column or row.
pub fn planes(image: &RgbaImage) -> Vec<u8> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let (even_width, even_height) = (width.next_multiple_of(2), height.next_multiple_of(2));
    let area = even_width * even_height;
    let mut planes = vec![0; area + area / 2];
    let (luma, chroma) = planes.split_at_mut(area);
    let (blue, red) = chroma.split_at_mut(area / 4);

    let pixels = image.as_raw().as_chunks::<4>().0;
    let row = |y: usize| &pixels[y.min(height - 1) * width..][..width];
    for (y, out) in luma.chunks_exact_mut(even_width).enumerate() {
        for (out, pixel) in out.iter_mut().zip(row(y)) {
            *out = weigh(LUMA, [pixel[0], pixel[1], pixel[2]].map(i32::from), 1, BLACK_LUMA);
        }
        out[even_width - 1] = out[width - 1];
    }
    let rows = blue.chunks_exact_mut(even_width / 2).zip(red.chunks_exact_mut(even_width / 2));
    for (y, (blue, red)) in rows.enumerate() {
        let (top, bottom) = (row(2 * y), row(2 * y + 1));
        for (x, (blue, red)) in blue.iter_mut().zip(red).enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let block = [top[left], top[right], bottom[left], bottom[right]];
            let sum = |channel: usize| block.iter().map(|pixel| i32::from(pixel[channel])).sum();
            let sums = [sum(0), sum(1), sum(2)];
            *blue = weigh(BLUE_DIFFERENCE, sums, 4, GREY_CHROMA);
            *red = weigh(RED_DIFFERENCE, sums, 4, GREY_CHROMA);
        }
    }
    planes
}

/// The rounded Y, U or V value of the mean of `count` pixels. `sums` holds their total red, green and blue.
#[inline]
fn weigh(weights: [i32; 3], sums: [i32; 3], count: i32, offset: i32) -> u8 {
    let one = count << 16;
    let weighed = weights[0] * sums[0] + weights[1] * sums[1] + weights[2] * sums[2];
    ((weighed + offset * one + one / 2) as u32 / one as u32) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_bars_have_their_published_values() {
        for (rgb, [y, u, v]) in [
            ([0, 0, 0], [16, 128, 128]),
            ([255, 255, 255], [235, 128, 128]),
            ([255, 0, 0], [63, 102, 240]),
            ([0, 255, 0], [173, 42, 26]),
            ([0, 0, 255], [32, 240, 118]),
        ] {
            let image = RgbaImage::from_pixel(1, 1, [rgb[0], rgb[1], rgb[2], 255].into());
            assert_eq!(planes(&image), [y, y, y, y, u, v], "{rgb:?}");
        }
    }
}

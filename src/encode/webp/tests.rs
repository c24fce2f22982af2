//! Frames of every kind against another decoder.

use image::ImageFormat;
use proptest::prelude::*;

use super::*;
use crate::encode::samples::{self, seeded};
use crate::encode::{Effort, Frame};

fn palette() -> Vec<[u8; 4]> {
    (0..=u8::MAX).map(|index| [index, index.wrapping_mul(index), !index, index | 0xf0]).collect()
}

/// Asserts that the frame decodes to its pixels, and returns its compressed size.
fn checked_size(encoder: &mut LosslessEncoder, frame: &Frame, effort: Effort) -> usize {
    let data = encoder.encode(frame, effort);
    let (mut body, mut file) = (b"WEBP".to_vec(), Vec::new());
    write_chunk(&mut body, b"VP8L", &[&data]).unwrap();
    write_chunk(&mut file, b"RIFF", &[&body]).unwrap();
    let decoded = image::load_from_memory_with_format(&file, ImageFormat::WebP).unwrap();

    let palette = palette();
    let expected: Vec<_> =
        frame.pixels().iter().map(|&index| palette[usize::from(index)]).collect();
    assert_eq!(decoded.width(), frame.region().width);
    assert!(decoded.into_rgba8().into_raw() == expected.as_flattened());
    data.len()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn frames_decode_to_their_pixels_and_optimising_never_loses(
        frames in prop::sample::select(&[2, 4, 16, 17, 256]).prop_flat_map(samples::frames)
    ) {
        let mut encoder = LosslessEncoder::new(palette());
        for frame in frames.iter().take(2) {
            let [quick, thorough] =
                [Effort::Quick, Effort::Thorough].map(|effort| checked_size(&mut encoder, frame, effort));
            prop_assert!(thorough <= quick);
        }
    }
}

/// The short codes for nearby pixels are computed rather than listed, so this tests every one.
#[test]
fn a_pattern_is_copied_from_any_distance_nearby() {
    let mut encoder = LosslessEncoder::new(palette());
    for width in [1, 5, 15, 16, 40] {
        for period in 1..8 * width + 10 {
            let mut cells = samples::noise(17, 256, 1);
            cells.extend(samples::noise(period, 256, 2).iter().cycle().take(period + 400));
            cells.truncate(cells.len() / width * width);
            let size = checked_size(&mut encoder, &Frame::new(width, 1, cells), Effort::Quick);
            assert!(size < 250 + 4 * period, "{size} bytes for a period of {period}");
        }
    }
}

#[test]
fn a_row_that_comes_back_beyond_the_farthest_copy_is_written_again() {
    let row = samples::noise(600, 256, 1);
    for rows_between in [434, 435, 436, 437] {
        let cells = [&row[..], &vec![0; 600 * rows_between], &row].concat();
        checked_size(
            &mut LosslessEncoder::new(palette()),
            &Frame::new(600, 2, cells),
            Effort::Quick,
        );
    }
}

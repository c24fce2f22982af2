//! Checks each encoder against `weezl`, an independent decoder and encoder.

use proptest::prelude::*;

use super::bits::{CLEAR_BY, CODES};
use super::*;
use crate::encode::samples::{self, frames, seeded};

/// Decodes with `weezl`, which must meet the end code in the last byte.
fn decode(data: &[u8]) -> Vec<u8> {
    let mut pixels = Vec::new();
    let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, data[0]);
    let result = decoder.into_vec(&mut pixels).decode_all(&data[1..]);
    assert!(
        matches!(result.status, Ok(weezl::LzwStatus::Done | weezl::LzwStatus::Ok)),
        "{:?}",
        result.status
    );
    assert_eq!(result.consumed_in, data.len() - 1);
    pixels
}

/// The highest that the next free code gets, counting on past a full table as stb_image does.
fn highest_code(data: &[u8]) -> usize {
    let (clear, first_free) = (1 << data[0], bits::first_free(data[0].into()));
    let (mut bit, mut next, mut highest) = (8, first_free, 0);
    loop {
        let width = bits::width(next) as usize;
        let word = data[bit / 8..]
            .iter()
            .take(3)
            .rev()
            .fold(0, |word, &byte| word << 8 | usize::from(byte));
        let code = (word >> (bit % 8)) % (1 << width);
        bit += width;
        if code == clear + 1 {
            return highest;
        }
        next = if code == clear { first_free } else { next + 1 };
        highest = highest.max(next);
    }
}

/// Textbook LZW, one pixel at a time: the longest known phrase, and a clear code when the table is full.
fn textbook(pixels: &[u8], code_size: u32) -> Vec<u8> {
    let mut packer = bits::Packer::new(code_size);
    let mut table = std::collections::HashMap::new();
    let mut phrase = u16::from(pixels[0]);
    for &pixel in &pixels[1..] {
        if let Some(&longer) = table.get(&(phrase, pixel)) {
            phrase = longer;
            continue;
        }
        packer.write(&[phrase]);
        let code = bits::first_free(code_size) + table.len();
        table.insert((phrase, pixel), code as u16);
        if code + 1 == CODES {
            packer.clear();
            table.clear();
        }
        phrase = pixel.into();
    }
    packer.write(&[phrase]);
    packer.finish()
}

/// Asserts that `data` decodes to the frame within stb_image's limit, and returns its size.
fn checked_size(data: &[u8], frame: &Frame) -> usize {
    assert!(decode(data) == *frame.pixels());
    assert!(highest_code(data) <= CLEAR_BY);
    data.len()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn stepping_by_runs_writes_the_textbook_codes_if_no_slot_is_shared(frames in frames(40)) {
        let mut drawn = RunEncoder::<{ 1 << 20 }>::new(6);
        for frame in frames.iter().take(2) {
            // This is enough to fill several tables, and too little to be split in halves.
            let pixels: Vec<_> = frame.pixels().iter().take(16_000).copied().collect();
            let frame = Frame::new(pixels.len(), 1, pixels);
            prop_assert!(drawn.compress(&frame) == textbook(&frame.cells, 6));
        }
    }

    #[test]
    fn squares_decode_to_the_pixels_at_any_scale(frames in frames(10)) {
        let mut squares = SquareEncoder::new(10);
        for frame in &frames {
            checked_size(&squares.compress(frame), frame);
        }
    }

    #[test]
    fn cells_decode_to_the_pixels_and_have_the_same_data_in_any_lane(frames in frames(16)) {
        let mut cells = CellEncoder::new(frames[0].scale);
        let alone: Vec<_> = frames.chunks(1).flat_map(|frame| cells.compress(frame)).collect();
        prop_assert!(cells.compress(&frames) == alone);
        for (frame, data) in frames.iter().zip(alone) {
            checked_size(&data, frame);
        }
    }

    #[test]
    fn every_effort_decodes_to_the_pixels_and_clears_in_time(frames in prop_oneof![frames(10), frames(256)]) {
        let colours = 1 + usize::from(*frames[0].cells.iter().max().unwrap());
        for effort in [Effort::Quick, Effort::Thorough] {
            let data = LzwEncoder::new(colours, colours <= lane::COLOURS).compress(&frames[..1], effort);
            checked_size(&data[0], &frames[0]);
        }
    }
}

#[test]
fn searching_shrinks_a_picture_that_fills_several_tables() {
    let frames = [Frame::new(500, 1, samples::patches(100_000, 20, 4, 1))];
    let [quick, thorough] = [Effort::Quick, Effort::Thorough]
        .map(|effort| LzwEncoder::new(20, false).compress(&frames, effort)[0].len());
    assert!(thorough * 100 < quick * 99, "{thorough} against {quick}");
}

fn noise(columns: usize, rows: usize) -> Vec<u8> {
    octoviz_sim::cavern::Cavern::random(columns, rows, 1).unwrap().into_energies()
}

/// Asserts that `data` is right, and under `percent` per cent of the size that `weezl` gets.
fn assert_size(data: &[u8], frame: &Frame, percent: usize) {
    let ours = checked_size(data, frame);
    let peer = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, 4).encode(&frame.pixels());
    let peer = peer.unwrap().len();
    assert!(ours * 100 < peer * percent, "{ours} against {peer}");
}

fn by_cells(frame: &Frame) -> Vec<u8> {
    CellEncoder::new(frame.scale).compress(std::slice::from_ref(frame)).remove(0)
}

#[test]
fn freezing_uses_all_that_stb_image_allows_and_shrinks_a_uniform_picture() {
    let frame = Frame::new(200, 2, noise(200, 200));
    let data = by_cells(&frame);
    assert_eq!(highest_code(&data), CLEAR_BY);
    assert_size(&data, &frame, 98);
}

#[test]
fn cells_stay_small_when_the_picture_changes_or_has_an_odd_shape() {
    let then_flat = [noise(300, 30), vec![4; 300 * 400]].concat();
    let then_other_colours = [
        noise(300, 50).iter().map(|cell| cell % 5).collect(),
        noise(300, 100).iter().map(|cell| 5 + cell % 5).collect::<Vec<_>>(),
    ]
    .concat();
    for frame in [
        Frame::new(300, 4, then_flat),
        Frame::new(300, 4, then_other_colours),
        Frame::new(2, 3, noise(2, 20_000)),
        Frame::new(20_000, 3, noise(20_000, 2)),
    ] {
        assert_size(&by_cells(&frame), &frame, 110);
    }
}

#[test]
fn squares_are_about_as_small_as_ordinary_lzw_where_they_are_used() {
    let long_runs = (0..1600).map(|cell| (cell / 37 % 10) as u8).collect();
    for frame in [
        Frame::new(10, 8, noise(10, 10)),
        Frame::new(40, 48, noise(40, 40)),
        Frame::new(40, 60, long_runs),
        Frame::new(3, 900, vec![7; 9]),
    ] {
        assert!(squares::suit(&frame));
        assert_size(&SquareEncoder::new(10).compress(&frame), &frame, 107);
    }
}

#[test]
fn a_frame_that_is_cut_in_halves_or_slabs_decodes_and_is_hardly_larger() {
    let mut drawn = RunEncoder::<FEW_SLOTS>::new(4);
    for frame in [Frame::new(301, 1, noise(301, 301)), Frame::new(70, 33, noise(70, 70))] {
        let data = drawn.compress(&frame);
        assert!(highest_code(&data) <= CODES);
        assert_size(&data, &frame, 104);
    }
}

#[test]
fn a_frame_may_end_just_as_the_table_fills_or_must_be_cleared() {
    let noise = noise(40_000, 1);
    let mut cells = CellEncoder::new(1);
    let mut drawn = RunEncoder::<FEW_SLOTS>::new(4);
    let start = |length: usize| [Frame::new(length, 1, noise[..length].to_vec())];
    let lengths = Vec::from_iter(1..noise.len());
    let ends = [
        lengths.partition_point(|&length| highest_code(&drawn.compress(&start(length)[0])) < CODES),
        lengths.partition_point(|&length| highest_code(&cells.compress(&start(length))[0]) < CODES),
        lengths
            .partition_point(|&length| highest_code(&cells.compress(&start(length))[0]) < CLEAR_BY),
    ];
    for length in (1..100).chain(ends.into_iter().flat_map(|end| end - 15..end + 15)) {
        let frames = start(length);
        checked_size(&drawn.compress(&frames[0]), &frames[0]);
        checked_size(&cells.compress(&frames)[0], &frames[0]);
    }
}

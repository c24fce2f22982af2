//! Each encoder against textbook LZW, and against another decoder.

use proptest::prelude::*;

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

/// The highest code that a decoder would number, were its table endless.
fn highest_code(data: &[u8]) -> usize {
    let (clear, first_free) = (1 << data[0], bits::first_free(data[0].into()));
    let (mut bit, mut next, mut highest) = (8, first_free, 0);
    loop {
        let width = bits::width(next) as usize;
        let is_set = |place: usize| usize::from(data[place / 8] >> (place % 8) & 1);
        let code: usize = (0..width).map(|place| is_set(bit + place) << place).sum();
        bit += width;
        if code == clear + 1 {
            return highest;
        }
        next = if code == clear { first_free } else { next + 1 };
        highest = highest.max(next);
    }
}

fn full_tables() -> impl Strategy<Value = FullTable> {
    prop::sample::select(&[FullTable::Cleared, FullTable::KeptBriefly, FullTable::Kept])
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn stepping_by_cells_writes_the_textbook_codes(frames in frames(16)) {
        let data = CellEncoder::new(16, frames[0].scale, FullTable::Cleared).compress(&frames);
        for (frame, data) in frames.iter().zip(data) {
            prop_assert!(data == textbook::compress(&frame.pixels(), 4));
        }
    }

    #[test]
    fn stepping_by_runs_writes_the_textbook_codes_if_no_slot_is_shared(frames in frames(40)) {
        let mut drawn = RunEncoder::<{ 1 << 20 }>::new(6);
        for frame in frames.iter().take(2) {
            let uncut = frame.pixels().chunk_by(PartialEq::eq).take(drawn::RUNS_WORTH_HALVING - 1).flatten().copied().collect::<Vec<_>>();
            let frame = Frame::new(uncut.len(), 1, uncut);
            prop_assert!(drawn.compress(&frame) == textbook::compress(&frame.cells, 6));
        }
    }

    #[test]
    fn squares_decode_to_the_pixels_at_any_scale(frames in frames(10), full_table in full_tables()) {
        let mut squares = SquareEncoder::new(10, full_table);
        for frame in &frames {
            let data = squares.compress(frame);
            prop_assert!(decode(&data) == *frame.pixels());
            prop_assert!(highest_code(&data) <= full_table.last_code());
        }
    }

    #[test]
    fn a_frame_has_the_same_data_in_any_lane(frames in frames(10)) {
        let mut cells = CellEncoder::new(10, frames[0].scale, FullTable::Kept);
        let alone: Vec<_> = frames.chunks(1).flat_map(|frame| cells.compress(frame)).collect();
        prop_assert!(cells.compress(&frames) == alone);
    }

    #[test]
    fn every_way_decodes_to_the_pixels_and_clears_in_time(
        frames in prop_oneof![frames(10), frames(256)],
        full_table in full_tables(),
    ) {
        let frames = &frames[..1];
        let colours = 1 + usize::from(*frames.iter().flat_map(|frame| &frame.cells).max().unwrap());
        for effort in [Effort::Quick, Effort::Thorough] {
            let data = LzwEncoder::new(colours, colours <= table::COLOURS, full_table, effort).compress(frames);
            for (frame, data) in frames.iter().zip(data) {
                prop_assert!(decode(&data) == *frame.pixels());
                prop_assert!(highest_code(&data) <= full_table.last_code());
            }
        }
    }
}

#[test]
fn searching_shrinks_a_picture_that_fills_several_tables() {
    let frames = [Frame::new(500, 1, samples::patches(100_000, 20, 4, 1))];
    let [quick, thorough] = [Effort::Quick, Effort::Thorough].map(|effort| {
        LzwEncoder::new(20, false, FullTable::KeptBriefly, effort).compress(&frames)[0].len()
    });
    assert!(thorough * 100 < quick * 99, "{thorough} against {quick}");
}

fn noise(columns: usize, rows: usize) -> Vec<u8> {
    octoviz_sim::cavern::Cavern::random(columns, rows, 1).unwrap().into_energies()
}

/// The sizes by cells and by textbook LZW, once the first is known to decode.
fn sizes(frame: &Frame) -> (usize, usize) {
    let data = CellEncoder::new(10, frame.scale, FullTable::Kept)
        .compress(std::slice::from_ref(frame))
        .remove(0);
    assert!(decode(&data) == *frame.pixels());
    (data.len(), textbook::compress(&frame.pixels(), 4).len())
}

#[test]
fn freezing_shrinks_a_picture_that_stays_alike() {
    let (frozen, textbook) = sizes(&Frame::new(400, 2, noise(400, 400)));
    assert!(frozen * 100 < textbook * 95, "{frozen} against {textbook}");
}

#[test]
fn a_frozen_table_is_given_up_when_the_picture_changes() {
    let then_flat = [noise(300, 30), vec![4; 300 * 400]].concat();
    let then_other_colours = [
        noise(300, 100).iter().map(|cell| cell % 5).collect(),
        noise(300, 200).iter().map(|cell| 5 + cell % 5).collect::<Vec<_>>(),
    ]
    .concat();
    for frame in [
        Frame::new(300, 4, then_flat),
        Frame::new(300, 4, then_other_colours),
        Frame::new(2, 3, noise(2, 20_000)),
    ] {
        let (frozen, textbook) = sizes(&frame);
        assert!(frozen * 100 < textbook * 110, "{frozen} against {textbook}");
    }
}

#[test]
fn squares_are_about_as_small_as_textbook_codes_where_they_are_used() {
    let long_runs = (0..1600).map(|cell| (cell / 37 % 10) as u8).collect();
    for frame in [
        Frame::new(10, 8, noise(10, 10)),
        Frame::new(40, 48, noise(40, 40)),
        Frame::new(40, 60, long_runs),
        Frame::new(3, 900, vec![7; 9]),
    ] {
        let (data, textbook) = (
            SquareEncoder::new(10, FullTable::Kept).compress(&frame),
            textbook::compress(&frame.pixels(), 4),
        );
        assert!(squares::suit(&frame) && decode(&data) == *frame.pixels());
        assert!(
            data.len() * 100 < textbook.len() * 107,
            "{} against {}",
            data.len(),
            textbook.len()
        );
    }
}

#[test]
fn a_frame_that_is_cut_in_halves_or_slabs_decodes_and_is_hardly_larger() {
    let mut drawn = RunEncoder::<FEW_SLOTS>::new(4);
    for frame in [Frame::new(301, 1, noise(301, 301)), Frame::new(70, 33, noise(70, 70))] {
        let data = drawn.compress(&frame);
        let textbook = textbook::compress(&frame.pixels(), 4).len();
        assert!(decode(&data) == *frame.pixels());
        assert!(highest_code(&data) <= CODES);
        assert!(data.len() * 100 < textbook * 104, "{} against {textbook}", data.len());
    }
}

#[test]
fn a_frame_may_end_at_any_fill_of_the_table() {
    let noise = noise(16_000, 1);
    let mut cells = CellEncoder::new(10, 1, FullTable::Kept);
    let mut drawn = RunEncoder::<FEW_SLOTS>::new(4);
    let full = Vec::from_iter(1..noise.len())
        .partition_point(|&length| highest_code(&textbook::compress(&noise[..length], 4)) < CODES);
    for length in (1..100).chain(full - 50..full + 50) {
        let frame = Frame::new(length, 1, noise[..length].to_vec());
        assert!(decode(&drawn.compress(&frame)) == frame.cells, "{length} pixels");
        assert!(decode(&cells.compress(&[frame])[0]) == noise[..length], "{length} pixels");
    }
}

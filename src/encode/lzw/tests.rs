//! Each way against textbook LZW, and against another decoder.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Frames of one shape: noise of few or many colours, smeared into runs.
fn frames(colours: u8) -> impl Strategy<Value = Vec<Frame>> {
    let shape = prop_oneof![
        (1..12usize, 1..12usize, 1..20usize),
        (40..90usize, 40..90usize, 1..5usize),
        (90..200usize, 20..70usize, 2..9usize),
        (1..4usize, 1..4usize, 100..400usize),
    ];
    (shape, 1..=colours, 0.0..1.0, 1..=LANES + 2).prop_flat_map(
        |((columns, rows, scale), used, smear, count)| {
            let cells =
                prop::collection::vec((0..used, prop::bool::weighted(smear)), columns * rows);
            let frame = cells.prop_map(move |cells| {
                let smeared = cells.into_iter().scan(0, |last, (colour, same)| {
                    *last = if same { *last } else { colour };
                    Some(*last)
                });
                Frame::new(columns, scale, smeared.collect())
            });
            prop::collection::vec(frame, count)
        },
    )
}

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

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default() })]

    /// A table that has seen under 1,000 cells is never frozen.
    #[test]
    fn stepping_by_cells_writes_the_textbook_codes(mut frames in frames(16)) {
        frames.iter_mut().for_each(|frame| frame.cells.truncate(999 / frame.columns * frame.columns));
        let mut plain = Dictionary::new(4);
        let expected: Vec<_> = frames.iter().map(|frame| plain.compress(&frame.pixels())).collect();
        prop_assert!(Cells::new(16, frames[0].scale).compress(&frames) == expected);
    }

    #[test]
    fn runs_decode_to_the_pixels_at_any_scale(frames in frames(10)) {
        let mut runs = Runs::new(10);
        prop_assert!(frames.iter().all(|frame| decode(&runs.compress(frame)) == *frame.pixels()));
    }

    #[test]
    fn a_frame_has_the_same_data_in_any_lane(frames in frames(10)) {
        let mut cells = Cells::new(10, frames[0].scale);
        let alone: Vec<_> = frames.chunks(1).flat_map(|frame| cells.compress(frame)).collect();
        prop_assert!(cells.compress(&frames) == alone);
    }

    #[test]
    fn every_way_decodes_to_the_pixels_and_search_never_loses(frames in prop_oneof![frames(10), frames(200)]) {
        let colours = 1 + usize::from(*frames.iter().flat_map(|frame| &frame.cells).max().unwrap());
        let [greedy, searched] = [false, true].map(|optimize| Compressor::new(colours, optimize).compress(&frames));
        for ((frame, greedy), searched) in frames.iter().zip(greedy).zip(searched) {
            prop_assert!(decode(&greedy) == *frame.pixels());
            prop_assert!(decode(&searched) == *frame.pixels());
            prop_assert!(searched.len() <= greedy.len());
        }
    }
}

fn noise(columns: usize, rows: usize) -> Vec<u8> {
    octoviz_sim::cavern::Cavern::random(columns, rows, 1).unwrap().into_energies()
}

/// The sizes by cells and by textbook LZW, once the first is known to decode.
fn sizes(frame: &Frame) -> (usize, usize) {
    let data = Cells::new(10, frame.scale).compress(std::slice::from_ref(frame)).remove(0);
    assert!(decode(&data) == *frame.pixels());
    (data.len(), Dictionary::new(4).compress(&frame.pixels()).len())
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
fn runs_are_about_as_small_as_textbook_codes_where_they_are_used() {
    let long_runs = (0..1600).map(|cell| (cell / 37 % 10) as u8).collect();
    for frame in [
        Frame::new(10, 8, noise(10, 10)),
        Frame::new(40, 48, noise(40, 40)),
        Frame::new(40, 60, long_runs),
        Frame::new(3, 900, vec![7; 9]),
    ] {
        let (data, textbook) =
            (Runs::new(10).compress(&frame), Dictionary::new(4).compress(&frame.pixels()));
        assert!(runs::suit(&frame) && decode(&data) == *frame.pixels());
        assert!(
            data.len() * 100 < textbook.len() * 107,
            "{} against {}",
            data.len(),
            textbook.len()
        );
    }
}

#[test]
fn a_frame_may_end_at_any_fill_of_the_table() {
    let noise = noise(16_000, 1);
    let mut cells = Cells::new(10, 1);
    for length in (1..100).chain(12_000..14_500) {
        let frame = Frame::new(length, 1, noise[..length].to_vec());
        assert!(decode(&cells.compress(&[frame])[0]) == noise[..length], "{length} pixels");
    }
}

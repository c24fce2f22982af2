//! Frames for the compressors' tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Frame;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(11);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// A seeded generator of numbers below a given bound.
fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut state = seed;
    move |bound| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}

pub fn noise(cells: usize, colours: usize, seed: u64) -> Vec<u8> {
    let mut roll = dice(seed);
    (0..cells).map(|_| roll(colours) as u8).collect()
}

/// Random runs of up to `longest` cells, with an occasional copy of an earlier stretch.
pub fn patches(count: usize, colours: usize, longest: usize, seed: u64) -> Vec<u8> {
    let mut roll = dice(seed);
    let mut cells = Vec::new();
    while cells.len() < count {
        if cells.len() > 40 && roll(30) == 0 {
            let start = roll(cells.len() - 40);
            cells.extend_from_within(start..start + roll(40));
        }
        cells.extend(std::iter::repeat_n(roll(colours) as u8, 1 + roll(longest)));
    }
    cells.truncate(count);
    cells
}

/// A few frames of one shape, with at most `colours` colours.
pub fn frames(colours: usize) -> impl Strategy<Value = Vec<Frame>> {
    let shape = prop_oneof![
        (1..12usize, 1..12usize, 1..20usize),
        (40..90usize, 40..90usize, 1..5usize),
        (90..200usize, 20..70usize, 2..7usize),
        (100..300usize, 50..200usize, 1..2usize),
        (1..4usize, 1..4usize, 100..300usize),
    ];
    let used = prop_oneof![1..=colours, Just(colours)];
    let longest_run = prop::sample::select(&[1, 2, 5, 30, 300]);
    (shape, used, longest_run, prop::collection::vec(any::<u64>(), 1..=6)).prop_map(
        |((columns, rows, scale), used, longest, seeds)| {
            let frame =
                |seed| Frame::new(columns, scale, patches(columns * rows, used, longest, seed));
            seeds.into_iter().map(frame).collect()
        },
    )
}

//! The vector kernel against the plain waves, and cycle finding against remembering every state.

use std::collections::HashMap;

use octoviz_sim::cavern::{Cavern, Simulation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn plain_step(cavern: &Cavern) -> (Cavern, usize) {
    let mut waves = cavern.clone().waves();
    let flashes = waves.by_ref().sum();
    (waves.cavern().clone(), flashes)
}

fn grid(columns: usize, rows: usize, energy: impl Fn(usize, usize) -> u8) -> Cavern {
    let energies = (0..rows * columns).map(|cell| energy(cell % columns, cell / columns));
    Cavern::new(columns, Vec::from_iter(energies)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_kernel_equals_the_waves(
        (columns, rows) in prop_oneof![(1..14usize, 1..14usize), (1..140usize, 1..140usize), (200..1100usize, 1..12usize), (1..4usize, 500..3000usize)],
        seed: u64,
    ) {
        let mut cavern = Cavern::random(columns, rows, seed).unwrap();
        let mut simulation = Simulation::new(&cavern);
        for _ in 0..25 {
            prop_assert!(simulation.cavern() == cavern);
            let flashes;
            (cavern, flashes) = plain_step(&cavern);
            prop_assert_eq!(simulation.advance(), flashes);
        }
    }

    #[test]
    fn the_fate_is_that_of_remembering_every_state(columns in 1..7usize, rows in 1..7usize, seed: u64, far in 0..u64::MAX) {
        let first = Cavern::random(columns, rows, seed).unwrap();
        let (mut states, mut seen, mut sync) = (vec![first.clone()], HashMap::new(), None);
        let start = loop {
            let (generation, cavern) = (states.len() as u64 - 1, states.last().unwrap());
            if let Some(start) = seen.insert(cavern.to_string(), generation) {
                break start;
            }
            let (next, flashes) = plain_step(cavern);
            sync = sync.or((flashes == columns * rows).then_some(generation + 1));
            states.push(next);
        };
        let period = states.len() as u64 - 1 - start;

        let fate = first.fate(1_000_000).unwrap();
        prop_assert_eq!((fate.sync, fate.cycle.start, fate.cycle.period), (sync, start, period));
        let far = far.max(start);
        prop_assert_eq!(&first.after(far, 1_000_000).unwrap(), &states[(start + (far - start) % period) as usize]);
    }

    #[test]
    fn a_transposed_cavern_runs_as_the_mirror_image(columns in 1..20usize, rows in 1..20usize, seed: u64) {
        let cavern = Cavern::random(columns, rows, seed).unwrap();
        prop_assert_eq!(cavern.transposed().after(30, 30).unwrap(), cavern.after(30, 30).unwrap().transposed());
    }
}

#[test]
fn waves_spread_one_ring_at_a_time() {
    let mut waves = "11111\n19991\n19191\n19991\n11111".parse::<Cavern>().unwrap().waves();
    assert_eq!(waves.next(), Some(8));
    assert_eq!(waves.cavern().to_string(), "34543\n40004\n50905\n40004\n34543\n");
    assert_eq!((waves.next(), waves.next()), (Some(1), None));
    assert_eq!(waves.cavern().to_string(), "34543\n40004\n50005\n40004\n34543\n");
}

#[test]
fn one_flash_can_travel_the_whole_grid_in_any_direction() {
    for (columns, rows) in [(5000, 1), (1, 5000), (300, 300)] {
        for spark in [(0, 0), (columns - 1, rows - 1)] {
            let cavern = grid(columns, rows, |x, y| if (x, y) == spark { 9 } else { 8 });
            assert_eq!(Simulation::new(&cavern).advance(), columns * rows);
        }
    }
}

#[test]
fn the_default_grid_synchronises_at_487() {
    let cavern = Cavern::default();
    assert_eq!((cavern.flashes(100), cavern.first_sync(487)), (1705, Ok(Some(487))));
    assert_eq!(cavern.first_sync(486).unwrap_err().generations, 486);
    assert!(cavern.after(500, 100).is_err());
}

#[test]
fn a_seed_keeps_its_grid() {
    assert_eq!(Cavern::random(8, 2, 7).unwrap().to_string(), "50685318\n17639860\n");
    assert!(Cavern::random(0, 5, 0).is_err());
    assert!(Cavern::random(5001, 5000, 0).is_err());
    assert!(Cavern::random(usize::MAX, 2, 0).is_err());
}

//! Times the vector kernel beside a tuned scalar work-stack: `cargo bench -p octoviz-sim`.

use std::hint::black_box;
use std::time::Instant;

use octoviz_sim::cavern::{Cavern, Simulation};

/// The usual fast solution: a padded grid, fixed neighbour offsets and a stack of flashing cells.
/// It pushes without a branch, which measured faster than testing each neighbour.
struct WorkStack {
    stride: usize,
    cells: Vec<u8>,
    /// All ones for real cells and zero for the border.
    real: Vec<u8>,
    stack: Vec<u32>,
}

impl WorkStack {
    fn new(cavern: &Cavern) -> Self {
        let stride = cavern.columns() + 1;
        let size = (cavern.rows() + 2) * stride + 1;
        let (mut cells, mut real) = (vec![0; size], vec![0; size]);
        for (row, energies) in cavern.energies().chunks(cavern.columns()).enumerate() {
            let at = (row + 1) * stride + 1;
            cells[at..at + energies.len()].copy_from_slice(energies);
            real[at..at + energies.len()].fill(u8::MAX);
        }
        Self { stride, cells, real, stack: vec![0; size + 1] }
    }

    fn advance(&mut self) -> usize {
        let (cells, stack, stride) = (&mut self.cells[..], &mut self.stack[..], self.stride);
        cells.iter_mut().for_each(|cell| *cell += 1);
        let mut top = 0;
        for (at, &cell) in cells.iter().enumerate() {
            stack[top] = at as u32;
            top += usize::from(cell == 10);
        }
        let mut flashes = 0;
        while flashes < top {
            let at = stack[flashes] as usize;
            flashes += 1;
            let (up, down) = (at - stride, at + stride);
            for near in [up - 1, up, up + 1, at - 1, at + 1, down - 1, down, down + 1] {
                cells[near] += 1;
                stack[top] = near as u32;
                top += usize::from(cells[near] == 10);
            }
        }
        for (cell, real) in cells.iter_mut().zip(&self.real) {
            *cell = if *cell > 9 { 0 } else { *cell & real };
        }
        flashes
    }
}

/// Microseconds a generation over all the states, at the best of seven runs, and the flashes counted.
fn time<T>(
    generations: usize,
    start: impl Fn() -> Vec<T>,
    advance: impl Fn(&mut T) -> usize,
) -> (f64, usize) {
    let run = |_| {
        let mut states = start();
        let (count, clock) = (states.len() * generations, Instant::now());
        let flashes = states
            .iter_mut()
            .map(|state| (0..generations).map(|_| advance(black_box(state))).sum::<usize>());
        let flashes = flashes.sum();
        (clock.elapsed().as_secs_f64() * 1e6 / count as f64, flashes)
    };
    (0..7).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are seven runs")
}

fn main() {
    println!("| Grid | Scalar work-stack | Vector kernel | Times faster |\n|---|--:|--:|--:|");
    for (side, seeds) in [(10, 500), (100, 10), (500, 1)] {
        let caverns: Vec<_> =
            (0..seeds).map(|seed| Cavern::random(side, side, seed).unwrap()).collect();
        let (scalar, expected) =
            time(100, || caverns.iter().map(WorkStack::new).collect(), WorkStack::advance);
        let (vector, flashes) =
            time(100, || caverns.iter().map(Simulation::new).collect(), Simulation::advance);
        assert_eq!(flashes, expected, "the two must do the same work");
        println!("| {side}x{side} | {scalar:.2} µs | {vector:.2} µs | {:.1} |", scalar / vector);
    }
}

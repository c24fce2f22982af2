//! Finds a cascade (a chain reaction of flashes) that shows the puzzle's rule well: about three small waves.

use std::ops::Range;

use octoviz_sim::cavern::{Cavern, Octopus};

use super::fate::is_synchronised;
use super::window::Window;

/// The search stops after this many generations, or after simulating this many cells in total.
const MAX_GENERATIONS: usize = 300;
const MAX_CELLS: usize = 400_000;
/// Three waves make six panels, which form complete rows both in a blog's column and on a phone.
const IDEAL_WAVES: usize = 3;
/// With fewer flashes than this, a cascade of three waves is a chain that hardly spreads.
const ENOUGH_FLASHES: usize = 5;
/// The size of a cropped view. Six panels of this size have room for `+1` on a phone.
const ROWS: usize = 4;
const COLUMNS: usize = 5;
/// Wave numbers are capped at this value, because no good example has so many waves.
const LAST_WAVE: u8 = 12;

/// The generation of the best early cascade, and a window around its flashes and their neighbours.
/// No flash outside the window affects a cell inside it.
pub fn small_cascade(cavern: &Cavern) -> (u64, Window) {
    search(cavern, best_window)
}

/// The best early generation for a picture that shows the whole grid.
pub fn small_cascade_of_whole_grid(cavern: &Cavern) -> u64 {
    let score = |_: &Cavern, wave_of: &[u8]| {
        let waves = Vec::from_iter(wave_of.iter().copied().filter(|&wave| wave > 0));
        // A flash on the edge cannot show that there are eight neighbours.
        let flashes = (0..wave_of.len()).filter(|&cell| wave_of[cell] > 0);
        let on_edge = flashes.filter(|&cell| is_on_edge(cell, cavern)).count();
        (!waves.is_empty()).then(|| (cost_of_waves(&waves) + 10 * waves.len() + 30 * on_edge, ()))
    };
    search(cavern, score).0
}

/// The window of the best cascade in the generation after `before`, if anything flashes in it.
pub fn next_cascade(before: &Cavern) -> Option<Window> {
    best_window(before, &run_generation(before).0).map(|(_, window)| window)
}

/// The early generation with the lowest cost. `score` gets the cavern before a generation and each
/// cell's wave, and returns `None` if nothing flashes. Something always flashes by generation 10.
fn search<T>(cavern: &Cavern, score: impl Fn(&Cavern, &[u8]) -> Option<(usize, T)>) -> (u64, T) {
    let last = (MAX_CELLS / cavern.energies().len()).min(MAX_GENERATIONS) as u64;
    let mut state = cavern.clone();
    let mut found = Vec::new();
    for generation in 1.. {
        let (wave_of, after) = run_generation(&state);
        found.extend(score(&state, &wave_of).map(|(cost, value)| (cost, generation, value)));
        state = after;
        if !found.is_empty() && (generation >= last || is_synchronised(&state)) {
            break;
        }
    }
    let (_, generation, value) =
        found.into_iter().min_by_key(|(cost, ..)| *cost).expect("the loop ends with a result");
    (generation, value)
}

/// The wave in which each cell flashes (0 if it does not), and the cavern afterwards.
fn run_generation(before: &Cavern) -> (Vec<u8>, Cavern) {
    let mut waves = before.clone().waves();
    let mut wave_of = vec![0; before.energies().len()];
    for wave in 1..=LAST_WAVE {
        let flashed = if wave < LAST_WAVE { waves.next() } else { waves.by_ref().last() };
        if flashed.is_none() {
            break;
        }
        for (known, octopus) in wave_of.iter_mut().zip(waves.octopuses()) {
            if *known == 0 && matches!(octopus, Octopus::Flashing | Octopus::Flashed) {
                *known = wave;
            }
        }
    }
    (wave_of, waves.cavern().clone())
}

/// Penalises too few or too many waves, too few flashes, and each flash in the first wave.
/// `waves` has the wave of each flash.
fn cost_of_waves(waves: &[u8]) -> usize {
    let count = waves.iter().max().map_or(0, |&last| usize::from(last));
    let first_flashes = waves.iter().filter(|&&wave| wave == 1).count();
    300 * IDEAL_WAVES.saturating_sub(count)
        + 150 * count.saturating_sub(IDEAL_WAVES)
        + 20 * first_flashes
        + 25 * ENOUGH_FLASHES.saturating_sub(waves.len())
}

/// The lowest cost among the groups of touching flashes, with that group's window.
fn best_window(before: &Cavern, wave_of: &[u8]) -> Option<(usize, Window)> {
    let (whole, columns) = (Window::whole(before), before.columns());
    let around = |cell| Window::around(cell, before);
    let mut is_seen = vec![false; wave_of.len()];
    let mut found = Vec::new();
    for first in (0..wave_of.len()).filter(|&cell| wave_of[cell] > 0).take(MAX_CELLS) {
        if std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        // Flood fill the group, and grow the window to hold its neighbours.
        let mut group = vec![first];
        let mut window = around(first);
        let mut next = 0;
        while let Some(&cell) = group.get(next) {
            for neighbour in around(cell).cells(columns) {
                if wave_of[neighbour] > 0 && !std::mem::replace(&mut is_seen[neighbour], true) {
                    group.push(neighbour);
                }
            }
            window = window.joined(&around(cell));
            next += 1;
        }
        window.rows = widened(window.rows, ROWS, before.rows());
        window.columns = widened(window.columns, COLUMNS, columns);

        // A flash just outside the window would raise energies inside it with no visible cause.
        let nearby = window.grown(&whole).cells(columns).filter(|&cell| wave_of[cell] > 0).count();
        let is_isolated = nearby == group.len();
        let starts_on_edge =
            group.iter().any(|&cell| wave_of[cell] == 1 && is_on_edge(cell, before));
        let cost = cost_of_waves(&Vec::from_iter(group.iter().map(|&cell| wave_of[cell])))
            + 100 * window.columns.len().saturating_sub(COLUMNS)
            + 40 * window.rows.len().saturating_sub(ROWS)
            + 25 * usize::from(starts_on_edge);
        found.push(if is_isolated { (cost, window) } else { (cost + 2000, whole.clone()) });
    }
    found.into_iter().min_by_key(|(cost, _)| *cost)
}

fn is_on_edge(cell: usize, cavern: &Cavern) -> bool {
    Window::around(cell, cavern).cells(cavern.columns()).count() < 9
}

/// `range`, widened on both sides to at least `length` while staying within `0..end`.
fn widened(range: Range<usize>, length: usize, end: usize) -> Range<usize> {
    let length = length.min(end).max(range.len());
    let start = range.start.saturating_sub((length - range.len()) / 2).min(end - length);
    start..start + length
}

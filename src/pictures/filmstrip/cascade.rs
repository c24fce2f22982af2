//! Finds a cascade that teaches the rule: a few waves, in a small part of the grid, on their own.

use octoviz_sim::cavern::{Cavern, Octopus};

use super::grid::Window;
use super::panel::is_in_step;

/// The search covers this many generations, or fewer if that would be more cells than this in all.
const GENERATIONS: usize = 300;
const CELLS: usize = 400_000;
/// A window has at least this many cells a side, where the grid does.
const LEAST_SIDE: usize = 5;
/// All waves from this one on count as one, since no good example has so many.
const LATE_WAVE: u8 = 12;

pub(super) struct Cascade {
    pub generation: u64,
    /// It holds the flashes and their neighbours.
    pub window: Window,
}

/// The best of the early cascades. Every cavern has one, since something flashes by generation 10.
pub(super) fn small_cascade(cavern: &Cavern) -> Cascade {
    let generations = (CELLS / cavern.energies().len()).min(GENERATIONS) as u64;
    let mut state = cavern.clone();
    let mut best: Option<(usize, Cascade)> = None;
    for generation in 1.. {
        let (wave_of, after) = run_generation(&state);
        for (cost, window) in cascades(&state, &wave_of) {
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, Cascade { generation, window }));
            }
        }
        state = after;
        if best.is_some() && (generation >= generations || is_in_step(&state)) {
            break;
        }
    }
    best.expect("the search ends only with a cascade").1
}

/// For each cell, the wave that it flashes in or else 0, and the cavern afterwards.
fn run_generation(before: &Cavern) -> (Vec<u8>, Cavern) {
    let mut waves = before.clone().waves();
    let mut wave_of = vec![0; before.energies().len()];
    for wave in 1..=LATE_WAVE {
        let flashed = if wave < LATE_WAVE { waves.next() } else { waves.by_ref().last() };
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

/// Each group of flashes that touch: how poor an example it is, and its window.
fn cascades(before: &Cavern, wave_of: &[u8]) -> Vec<(usize, Window)> {
    let (whole, columns) = (Window::whole(before), before.columns());
    let all_flashes = wave_of.iter().filter(|&&wave| wave > 0).count();
    let mut is_seen = vec![false; wave_of.len()];
    let mut found = Vec::new();
    for first in (0..wave_of.len()).filter(|&cell| wave_of[cell] > 0).take(CELLS) {
        if is_seen[first] {
            continue;
        }
        // A flood fill.
        is_seen[first] = true;
        let mut group = vec![first];
        let mut window = single(first, columns);
        let mut next = 0;
        while let Some(&cell) = group.get(next) {
            let around = single(cell, columns).grown(&whole);
            for neighbour in around.cells(columns) {
                if wave_of[neighbour] > 0 && !std::mem::replace(&mut is_seen[neighbour], true) {
                    group.push(neighbour);
                }
            }
            window.rows =
                window.rows.start.min(around.rows.start)..window.rows.end.max(around.rows.end);
            window.columns = window.columns.start.min(around.columns.start)
                ..window.columns.end.max(around.columns.end);
            next += 1;
        }
        for (side, most) in [(&mut window.rows, before.rows()), (&mut window.columns, columns)] {
            side.end = side.end.max(side.start + LEAST_SIDE).min(most);
            side.start = side.start.min(side.end.saturating_sub(LEAST_SIDE));
        }

        let waves = group.iter().map(|&cell| usize::from(wave_of[cell])).max().unwrap_or(0);
        let starters = group.iter().filter(|&&cell| wave_of[cell] == 1).count();
        let nearby = window.grown(&whole).cells(columns).filter(|&cell| wave_of[cell] > 0).count();
        let old_flashes =
            window.cells(columns).filter(|&cell| before.energies()[cell] == 0).count();
        let is_on_edge = |cell| single(cell, columns).grown(&whole).cells(columns).count() < 9;
        let starts_on_edge = group.iter().any(|&cell| wave_of[cell] == 1 && is_on_edge(cell));
        // Too few waves matter most. Then come other flashes in view, a first flash with fewer
        // than eight neighbours, length, and size.
        let cost = 200 * 3usize.saturating_sub(waves)
            + 8 * waves.saturating_sub(3)
            + 20 * starters
            + 3 * (window.rows.len() + window.columns.len())
            + 30 * (nearby - group.len())
            + 5 * old_flashes
            + 25 * usize::from(starts_on_edge)
            + 8 * usize::from(group.len() < all_flashes);
        found.push((cost, window));
    }
    found
}

fn single(cell: usize, columns: usize) -> Window {
    let (row, column) = (cell / columns, cell % columns);
    Window { rows: row..row + 1, columns: column..column + 1 }
}

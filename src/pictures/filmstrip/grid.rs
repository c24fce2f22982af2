//! The octopuses of one panel, merged into blocks where there are too many to draw.

use std::ops::Range;

use octoviz_sim::cavern::{Cavern, Octopus};

/// A rectangle of a cavern's cells, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Window {
    pub fn whole(cavern: &Cavern) -> Self {
        Self { rows: 0..cavern.rows(), columns: 0..cavern.columns() }
    }

    /// The window with one more cell on each side, as far as it stays `within` another.
    pub fn grown(&self, within: &Self) -> Self {
        let grown = |range: &Range<usize>, most: &Range<usize>| {
            range.start.saturating_sub(1).max(most.start)..(range.end + 1).min(most.end)
        };
        Self {
            rows: grown(&self.rows, &within.rows),
            columns: grown(&self.columns, &within.columns),
        }
    }

    /// The indices of its cells, row by row, in a grid of so many `columns`.
    pub fn cells(&self, columns: usize) -> impl Iterator<Item = usize> + use<> {
        let Range { start, end } = self.columns;
        self.rows.clone().flat_map(move |row| row * columns + start..row * columns + end)
    }

    pub fn longer_side(&self) -> usize {
        self.rows.len().max(self.columns.len())
    }
}

#[derive(Clone)]
pub(super) struct Squares {
    pub columns: usize,
    /// Row by row.
    pub octopuses: Vec<Octopus>,
    /// Each stands for a block of the cavern with this many cells a side.
    pub block: usize,
}

impl Squares {
    pub fn rows(&self) -> usize {
        self.octopuses.len() / self.columns
    }

    /// One square for each block of `size` by `size`. It shows the octopus of the block whose state
    /// is rarest in and around it, so a border one cell thick is never lost.
    pub fn merged(self, size: usize) -> Self {
        if size == 1 {
            return self;
        }
        let whole = Window { rows: 0..self.rows(), columns: 0..self.columns };
        let mut octopuses = Vec::new();
        for top in whole.rows.clone().step_by(size) {
            for left in whole.columns.clone().step_by(size) {
                let rows = top..whole.rows.end.min(top + size);
                let block = Window { rows, columns: left..self.columns.min(left + size) };
                let mut counts = [0u32; STATES];
                for cell in block.grown(&whole).cells(self.columns) {
                    counts[state(self.octopuses[cell])] += 1;
                }
                let inside = block.cells(self.columns).map(|cell| self.octopuses[cell]);
                octopuses.extend(inside.min_by_key(|&octopus| counts[state(octopus)]));
            }
        }
        Self { columns: self.columns.div_ceil(size), octopuses, block: self.block * size }
    }
}

pub(super) const STATES: usize = 13;

/// A number under [`STATES`] for each way that a square can look.
pub(super) fn state(octopus: Octopus) -> usize {
    match octopus {
        Octopus::Resting(energy) => energy.into(),
        Octopus::Charged(_) => 10,
        Octopus::Flashing => 11,
        Octopus::Flashed => 12,
    }
}

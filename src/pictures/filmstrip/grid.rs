//! The octopuses of one panel, merged into blocks where there are too many to draw.

use octoviz_sim::cavern::Octopus;

use crate::pictures::window::Window;

#[derive(Clone)]
pub(super) struct Squares {
    pub columns: usize,
    /// Row by row.
    pub octopuses: Vec<Octopus>,
    /// Each square stands for `block` by `block` cells of the cavern.
    pub block: usize,
}

impl Squares {
    pub fn rows(&self) -> usize {
        self.octopuses.len() / self.columns
    }

    /// Merges each block of `size` by `size` squares into one. Of the block's states, the new square shows
    /// the one that is rarest in and around the block, so that a border one cell thick is never lost.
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

/// An index below [`STATES`] for each colour that a square can have.
pub(super) fn state(octopus: Octopus) -> usize {
    match octopus {
        Octopus::Resting(energy) => energy.into(),
        Octopus::Charged(_) => 10,
        Octopus::Flashing => 11,
        Octopus::Flashed => 12,
    }
}

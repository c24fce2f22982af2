//! One generation, wave by wave, exactly as the puzzle tells it.
//!
//! This is also the plain twin of the vector kernel: property tests hold the two equal.

use super::Cavern;

/// The waves of one generation. Each item is the number of octopuses that flash in a wave.
#[derive(Clone, Debug)]
pub struct Waves {
    /// Those that have flashed are 0, and those about to flash are still 9.
    cavern: Cavern,
    charged: Vec<bool>,
    next_wave: Vec<usize>,
}

impl Cavern {
    /// Starts the next generation: every octopus has gained 1, and none has flashed yet.
    pub fn waves(self) -> Waves {
        let cells = self.energies.len();
        let mut waves = Waves { cavern: self, charged: vec![false; cells], next_wave: Vec::new() };
        (0..cells).for_each(|cell| waves.gain(cell));
        waves
    }
}

impl Waves {
    /// The cavern after the waves so far: those that have flashed are 0, and those that flash in the
    /// next wave show as 9. After the last wave, this is the next generation.
    pub fn cavern(&self) -> &Cavern {
        &self.cavern
    }

    fn gain(&mut self, cell: usize) {
        if self.charged[cell] {
            return;
        }
        if self.cavern.energies[cell] < 9 {
            self.cavern.energies[cell] += 1;
        } else {
            self.charged[cell] = true;
            self.next_wave.push(cell);
        }
    }
}

impl Iterator for Waves {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let wave = std::mem::take(&mut self.next_wave);
        let (rows, columns) = (self.cavern.rows(), self.cavern.columns);
        for &cell in &wave {
            self.cavern.energies[cell] = 0;
            let (row, column) = (cell / columns, cell % columns);
            for row in row.saturating_sub(1)..rows.min(row + 2) {
                for column in column.saturating_sub(1)..columns.min(column + 2) {
                    self.gain(row * columns + column);
                }
            }
        }
        (!wave.is_empty()).then_some(wave.len())
    }
}

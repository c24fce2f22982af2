//! One generation, wave by wave, exactly as the puzzle describes it.
//!
//! This is also the reference implementation for the vector kernel: property tests check that the two agree.

use super::Cavern;

/// The most energy that an octopus holds without flashing.
const FULL: u8 = 9;

/// An octopus part of the way through a generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Octopus {
    /// Its energy is 9 or less.
    Resting(u8),
    /// Its energy has passed 9, so it flashes in the next wave.
    Charged(u8),
    /// It flashed in the latest wave.
    Flashing,
    /// It flashed in an earlier wave.
    Flashed,
}

/// The waves of one generation. Each item is the number of octopuses that flash in a wave.
#[derive(Clone, Debug)]
pub struct Waves {
    /// The energies so far. An octopus that has flashed is 0, and one that is about to flash is still 9.
    cavern: Cavern,
    octopuses: Vec<Octopus>,
    latest_wave: Vec<usize>,
    next_wave: Vec<usize>,
}

impl Cavern {
    /// Starts the next generation: every octopus has gained 1, and none has flashed yet.
    pub fn waves(self) -> Waves {
        let octopuses = self.energies.iter().copied().map(Octopus::Resting).collect();
        let mut waves =
            Waves { cavern: self, octopuses, latest_wave: Vec::new(), next_wave: Vec::new() };
        for cell in 0..waves.octopuses.len() {
            waves.gain(cell);
        }
        waves
    }
}

impl Waves {
    /// The cavern after the waves so far: those that have flashed are 0, and those that flash in the
    /// next wave show as 9. After the last wave, this is the next generation.
    pub fn cavern(&self) -> &Cavern {
        &self.cavern
    }

    /// Every octopus after the waves so far, row by row.
    pub fn octopuses(&self) -> &[Octopus] {
        &self.octopuses
    }

    fn gain(&mut self, cell: usize) {
        match self.octopuses[cell] {
            Octopus::Resting(FULL) => {
                self.octopuses[cell] = Octopus::Charged(FULL + 1);
                self.next_wave.push(cell);
            }
            Octopus::Resting(energy) => {
                self.octopuses[cell] = Octopus::Resting(energy + 1);
                self.cavern.energies[cell] = energy + 1;
            }
            Octopus::Charged(energy) => self.octopuses[cell] = Octopus::Charged(energy + 1),
            Octopus::Flashing | Octopus::Flashed => {}
        }
    }

    fn flash(&mut self, cell: usize) {
        self.octopuses[cell] = Octopus::Flashing;
        self.cavern.energies[cell] = 0;
        let (rows, columns) = (self.cavern.rows(), self.cavern.columns);
        let (row, column) = (cell / columns, cell % columns);
        for row in row.saturating_sub(1)..rows.min(row + 2) {
            for column in column.saturating_sub(1)..columns.min(column + 2) {
                self.gain(row * columns + column);
            }
        }
    }
}

impl Iterator for Waves {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        for &cell in &self.latest_wave {
            self.octopuses[cell] = Octopus::Flashed;
        }
        let wave = std::mem::take(&mut self.next_wave);
        for &cell in &wave {
            self.flash(cell);
        }
        self.latest_wave = wave;
        if self.latest_wave.is_empty() { None } else { Some(self.latest_wave.len()) }
    }
}

//! The octopus cavern of Advent of Code 2021, Day 11.
//!
//! In one *generation* every octopus gains 1 energy. Each one above 9 flashes, once at most, and
//! gives 1 to its eight neighbours. Those that flash together are a *wave*, and waves follow until
//! none is left. All that flashed end at 0.
//!
//! ```
//! use octoviz_sim::cavern::{Cavern, Simulation};
//!
//! let cavern: Cavern = "11111\n19991\n19191\n19991\n11111".parse()?;
//! assert_eq!(Simulation::new(&cavern).advance(), 9);
//! assert_eq!(cavern.fate(1000)?.sync, Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cycle;
mod kernel;
mod simulation;
mod waves;

use std::fmt;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::InvalidPuzzle;
pub use cycle::{Cycle, Fate, Undecided};
pub use simulation::Simulation;
pub use waves::{Octopus, Waves};

/// A rectangle of octopuses, each with an energy from 0 to 9. Parse one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cavern {
    columns: usize,
    energies: Vec<u8>,
}

impl Cavern {
    /// The most cells that a cavern may have: a square of 5,000 a side.
    pub const MAX_CELLS: usize = 25_000_000;

    /// A cavern of these energies, row by row, with `columns` in each row.
    pub fn new(columns: usize, energies: impl Into<Vec<u8>>) -> Result<Self, InvalidPuzzle> {
        let energies = energies.into();
        let cells = energies.len();
        if checked_cells(columns, cells.div_ceil(columns.max(1)))? != cells {
            return Err(InvalidPuzzle(format!("{cells} energies do not fill rows of {columns}")));
        }
        match energies.iter().find(|&&energy| energy > 9) {
            Some(energy) => Err(InvalidPuzzle(format!("found {energy}, expected 0 to 9"))),
            None => Ok(Self { columns, energies }),
        }
    }

    /// A cavern of random energies. A seed gives the same cavern in every release.
    pub fn random(columns: usize, rows: usize, seed: u64) -> Result<Self, InvalidPuzzle> {
        let cells = checked_cells(columns, rows)?;
        let mut source = Pcg32::seed_from_u64(seed);
        let energies = (0..cells).map(|_| ((u64::from(source.next_u32()) * 10) >> 32) as u8);
        Ok(Self { columns, energies: energies.collect() })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.energies.len() / self.columns
    }

    /// The number of cells in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell's energy, row by row.
    pub fn energies(&self) -> &[u8] {
        &self.energies
    }

    /// The energies as a vector, row by row.
    pub fn into_energies(self) -> Vec<u8> {
        self.energies
    }

    /// The cavern with rows and columns swapped. It behaves as the mirror image of this one.
    pub fn transposed(&self) -> Self {
        let mut energies = Vec::with_capacity(self.energies.len());
        for column in 0..self.columns {
            energies.extend(self.energies.chunks_exact(self.columns).map(|row| row[column]));
        }
        Self { columns: self.rows(), energies }
    }

    /// How many flashes happen in the next `generations`. Part 1 asks for 100.
    pub fn flashes(&self, generations: u64) -> u64 {
        let mut simulation = Simulation::new(self);
        (0..generations).map(|_| simulation.advance() as u64).sum()
    }
}

fn checked_cells(columns: usize, rows: usize) -> Result<usize, InvalidPuzzle> {
    const LIMIT: usize = Cavern::MAX_CELLS;
    columns.checked_mul(rows).filter(|cells| (1..=LIMIT).contains(cells)).ok_or_else(|| {
        InvalidPuzzle(format!(
            "a grid of {columns}x{rows} is outside the limit of 1 to {LIMIT} cells"
        ))
    })
}

/// The grid that is drawn when none is given. It synchronises at generation 487.
impl Default for Cavern {
    fn default() -> Self {
        include_str!("default.txt").parse().expect("the embedded grid is well formed")
    }
}

/// Writes the puzzle's own format: one line of digits for each row.
impl fmt::Display for Cavern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.energies.chunks(self.columns) {
            for energy in row {
                write!(f, "{energy}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

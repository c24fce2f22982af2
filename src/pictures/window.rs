//! A rectangular part of a cavern.

use std::ops::Range;

use octoviz_sim::cavern::Cavern;

/// Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Window {
    pub fn whole(cavern: &Cavern) -> Self {
        Self { rows: 0..cavern.rows(), columns: 0..cavern.columns() }
    }

    /// The cell at this index and its neighbours.
    pub fn around(cell: usize, cavern: &Cavern) -> Self {
        let (row, column) = (cell / cavern.columns(), cell % cavern.columns());
        Self { rows: row..row + 1, columns: column..column + 1 }.grown(&Self::whole(cavern))
    }

    /// The window with one more cell on each side, clipped to the `whole` grid.
    pub fn grown(&self, whole: &Self) -> Self {
        let grown = |range: &Range<usize>, end: usize| {
            range.start.saturating_sub(1)..end.min(range.end + 1)
        };
        Self {
            rows: grown(&self.rows, whole.rows.end),
            columns: grown(&self.columns, whole.columns.end),
        }
    }

    /// The smallest window that contains both.
    pub fn joined(&self, other: &Self) -> Self {
        let joined = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self {
            rows: joined(&self.rows, &other.rows),
            columns: joined(&self.columns, &other.columns),
        }
    }

    /// The indices of its cells, row by row, in a grid that is `columns` wide.
    pub fn cells(&self, columns: usize) -> impl Iterator<Item = usize> + use<> {
        let Range { start, end } = self.columns;
        self.rows.clone().flat_map(move |row| row * columns + start..row * columns + end)
    }

    pub fn longer_side(&self) -> usize {
        self.rows.len().max(self.columns.len())
    }
}

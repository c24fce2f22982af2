//! Reduces a whole frame to what has changed since the one before.
//!
//! The frame is cropped to its changes. Inside the crop, an unchanged stretch may be *masked*: replaced
//! by the "unchanged" index. Masking improves compression if the stretch is *detailed* (it has three or more
//! runs of one colour), and harms it if the stretch is part of a longer run.

use std::ops::Range;

use super::edges::{common_length, run_length};
use super::{Frame, ORIGIN_STEP};

/// Which unchanged stretches to mask.
#[derive(Clone, Copy, Debug)]
pub enum Masking {
    None,
    /// Detailed stretches that are also long. These are the fastest to find.
    LongDetailed,
    Detailed,
    /// All except short stretches of one colour, such as the gaps between the strokes of text.
    AllButSpecks,
}

impl Masking {
    pub const ALL: [Self; 4] = [Self::None, Self::LongDetailed, Self::Detailed, Self::AllButSpecks];
}

/// The least number of cells in a long stretch.
const LONG_CELLS: usize = 32;

/// Stores in `changes` the part of `frame` that differs from `before`. Those two must have the same size.
pub fn find_changes(
    frame: &Frame,
    before: &Frame,
    unchanged: u8,
    masking: Masking,
    changes: &mut Frame,
) {
    let (rows, columns) = changed_area(frame, before);
    let origin = ((columns.start * frame.scale) as u32, (rows.start * frame.scale) as u32);
    let mut cells = std::mem::take(&mut changes.cells);
    cells.clear();
    for row in rows {
        let start = cells.len();
        cells.extend_from_slice(&frame.row(row)[columns.clone()]);
        let (new, old) = (&mut cells[start..], &before.row(row)[columns.clone()]);
        match masking {
            Masking::None => {}
            Masking::LongDetailed => mask::<LONG_CELLS>(new, old, unchanged, is_detailed),
            Masking::Detailed => mask::<1>(new, old, unchanged, is_detailed),
            Masking::AllButSpecks => mask::<1>(new, old, unchanged, is_no_speck),
        }
    }
    *changes = Frame { origin, columns: columns.len(), cells, ..*frame };
}

/// The bounding box of the changes as rows and columns, or the first cell if nothing changed. It starts
/// at even coordinates, because WebP stores offsets divided by two.
fn changed_area(frame: &Frame, before: &Frame) -> (Range<usize>, Range<usize>) {
    let differs = |&row: &usize| frame.row(row) != before.row(row);
    let all_rows = 0..frame.rows().len();
    let (Some(top), Some(bottom)) = (all_rows.clone().find(differs), { all_rows }.rfind(differs))
    else {
        return (0..1, 0..1);
    };
    let (mut left, mut right) = (frame.columns, 0);
    for row in top..=bottom {
        let (new, old) = (frame.row(row), before.row(row));
        left = common_length(&new[..left], old);
        if new[right..] != old[right..] {
            right = new.len() - common_end(new, old);
        }
    }
    let aligned = |edge: usize| edge - edge % ORIGIN_STEP as usize;
    (aligned(top)..bottom + 1, aligned(left)..right)
}

/// The length of the common suffix.
fn common_end(one: &[u8], other: &[u8]) -> usize {
    one.iter().rev().zip(other.iter().rev()).take_while(|(one, other)| one == other).count()
}

/// Masks each unchanged stretch that contains a whole block of `BLOCK` cells and satisfies `worth`.
fn mask<const BLOCK: usize>(
    cells: &mut [u8],
    old: &[u8],
    unchanged: u8,
    worth: impl Fn(&[u8]) -> bool,
) {
    if cells == old {
        if worth(cells) {
            cells.fill(unchanged);
        }
        return;
    }
    let mut done = 0;
    loop {
        let blocks = cells[done..].as_chunks::<BLOCK>().0.iter().zip(old[done..].as_chunks().0);
        let Some(block) = { blocks }.position(|(new, old)| new == old) else { return };
        let found = done + block * BLOCK;
        let start = found - common_end(&cells[done..found], &old[done..found]);
        done = found + common_length(&cells[found..], &old[found..]);
        if worth(&cells[start..done]) {
            cells[start..done].fill(unchanged);
        }
    }
}

fn is_one_run(cells: &[u8]) -> bool {
    cells[1..] == cells[..cells.len() - 1]
}

/// Whether the cells form at least three runs.
fn is_detailed(cells: &[u8]) -> bool {
    !is_one_run(cells) && !is_one_run(&cells[run_length(cells)..])
}

fn is_no_speck(cells: &[u8]) -> bool {
    cells.len() >= LONG_CELLS || !is_one_run(cells)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::encode::samples::{patches, seeded};

    const UNCHANGED: u8 = 9;

    fn changes(frame: &Frame, before: &Frame, masking: Masking) -> Frame {
        let mut changes = before.clone();
        find_changes(frame, before, UNCHANGED, masking, &mut changes);
        changes
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_changes_laid_over_the_frame_before_give_the_frame(
            (columns, rows, seed) in (1..50usize, 1..20usize, any::<u64>()),
            edits in prop::collection::vec((any::<prop::sample::Index>(), 0..UNCHANGED), 0..20),
        ) {
            let before = Frame::new(columns, 3, patches(columns * rows, 9, 12, seed));
            let mut frame = before.clone();
            for (place, colour) in edits {
                *place.get_mut(&mut frame.cells) = colour;
            }
            for masking in Masking::ALL {
                let changes = changes(&frame, &before, masking);
                let (left, top) = (changes.origin.0 as usize, changes.origin.1 as usize);
                prop_assert_eq!((left % 2, top % 2), (0, 0));
                let mut shown = before.cells.clone();
                for (place, &cell) in changes.cells.iter().enumerate() {
                    let (x, y) = (left / 3 + place % changes.columns, top / 3 + place / changes.columns);
                    if cell != UNCHANGED {
                        shown[y * columns + x] = cell;
                    }
                }
                prop_assert_eq!(&shown, &frame.cells, "{:?}", masking);
            }
        }
    }

    #[test]
    fn detail_is_masked_but_a_plain_run_is_left_whole() {
        let before = Frame::new(13, 1, vec![5, 5, 0, 1, 2, 3, 0, 4, 4, 4, 0, 5, 5]);
        let frame = Frame::new(13, 1, vec![5, 5, 7, 1, 2, 3, 4, 4, 4, 4, 4, 5, 5]);
        let changes = changes(&frame, &before, Masking::Detailed);
        assert_eq!((changes.origin, changes.cells), ((2, 0), vec![7, 9, 9, 9, 4, 4, 4, 4, 4]));
    }
}

//! Paints cells that are each one colour, in an area of any size.

use std::ops::Range;

use super::cell;
use super::layout::CellGrid;
use super::surface::Surface;
use super::tones::Tones;
use crate::color::mix;
use crate::render::palette::Palette;

/// The brightness level of a flash; energies 1 to 9 are levels 1 to 9. Cells that share a pixel are averaged.
const FLASH_LEVEL: usize = 14;

pub(super) struct FlatBrush {
    grid: CellGrid,
    /// The palette index of each kind of cell, and of each level.
    by_kind: [u8; cell::KINDS],
    by_level: Vec<u8>,
}

impl FlatBrush {
    /// Adds the colours of the given `kinds` of cell to `palette`.
    pub fn new(grid: CellGrid, kinds: &[u8], tones: &Tones, palette: &mut Palette) -> Self {
        let mut by_kind = [0; cell::KINDS];
        for &kind in kinds.iter().filter(|&&kind| kind != cell::HIDDEN) {
            by_kind[usize::from(kind)] = palette.add(tones.of_cell(kind), u8::MAX);
        }
        let mut by_level = Vec::new();
        if grid.width < grid.columns || grid.height < grid.rows {
            by_level.push(0);
            by_level.extend(&by_kind[1..=9]);
            for level in 10..=FLASH_LEVEL {
                let share = (level - 9) as f32 / (FLASH_LEVEL - 9) as f32;
                let colour = mix(tones.of_cell(9), tones.of_cell(cell::FLASH), share);
                by_level.push(palette.add(colour, u8::MAX));
            }
        }
        Self { grid, by_kind, by_level }
    }

    pub fn paint(&self, cells: &[u8], surface: &mut Surface) {
        if !self.by_level.is_empty() {
            return self.paint_reduced(cells, surface);
        }
        let CellGrid { columns, rows, left, top, width, height, .. } = self.grid;
        let across: Vec<_> = (0..columns).map(|column| share(column, columns, width)).collect();
        for (row, kinds) in cells.chunks(columns).enumerate() {
            let lines = share(row, rows, height);
            let start = (top + lines.start) * surface.width + left;
            let line = &mut surface.pixels[start..start + width];
            for (pixels, &kind) in across.iter().zip(kinds) {
                line[pixels.clone()].fill(self.by_kind[usize::from(kind)]);
            }
            for later in 1..lines.len() {
                surface.pixels.copy_within(start..start + width, start + later * surface.width);
            }
        }
    }

    /// Shrinks the grid with a box filter. Skipping cells would lose the thin borders that make the pattern.
    fn paint_reduced(&self, cells: &[u8], surface: &mut Surface) {
        let CellGrid { columns, rows, left, top, width, height, .. } = self.grid;
        let level = |&kind: &u8| match kind {
            1..=9 => usize::from(kind),
            cell::FLASH | cell::FLASHING => FLASH_LEVEL,
            cell::UNLIT | cell::HIDDEN => 0,
            _ => 11,
        };
        let across: Vec<_> = (0..width).map(|x| share(x, width, columns)).collect();
        for (y, line) in surface.pixels.chunks_mut(surface.width).skip(top).take(height).enumerate()
        {
            let down = share(y, height, rows);
            for (pixel, across) in line[left..].iter_mut().zip(&across) {
                let block = down.clone().flat_map(|row| &cells[row * columns..][across.clone()]);
                let count = down.len() * across.len();
                *pixel = self.by_level[(block.map(level).sum::<usize>() + count / 2) / count];
            }
        }
    }
}

/// Splits `0..whole` into `count` nearly equal ranges, and returns the one at index `part`. It is never empty.
fn share(part: usize, count: usize, whole: usize) -> Range<usize> {
    let edge = |part: usize| (part as u64 * whole as u64 / count as u64) as usize;
    edge(part)..edge(part + 1).max(edge(part) + 1)
}

//! Turns a changing scene into frames that hold only what changed.
//!
//! Items that differ from the last frame mark tiles of the canvas. Only those tiles are painted
//! again, and matched to one fixed palette.

use std::collections::BTreeSet;

use tiny_skia::IntRect;

use super::palette::Palette;
use crate::encode::{Frame, ORIGIN_STEP};
use crate::scene::{Item, Painter, Scene, covered};

/// The side of a tile, in pixels.
const TILE: u32 = 64;

/// The canvas as the last frame left it.
pub struct Changes<'a> {
    backdrop: &'a Scene,
    scale: f32,
    painter: Painter,
    whole: IntRect,
    pub palette: Palette,
    canvas: Vec<u8>,
    groups: Option<Vec<Vec<Item>>>,
}

/// Tiles sort by row, and then by column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tile {
    row: u32,
    column: u32,
}

/// New pixels along one line, some of which may be "unchanged".
struct Change {
    x: u32,
    y: u32,
    indices: Vec<u8>,
}

impl<'a> Changes<'a> {
    pub fn new(
        backdrop: &'a Scene,
        scale: f32,
        (width, height): (u32, u32),
        palette: Palette,
    ) -> Self {
        let whole = IntRect::from_xywh(0, 0, width, height).expect("the canvas is not empty");
        let canvas = vec![palette.unchanged(); width as usize * height as usize];
        Self { backdrop, scale, painter: Painter::new(scale), whole, palette, canvas, groups: None }
    }

    /// The frame that shows `groups` over the backdrop. Each call must have as many groups.
    pub fn frame(&mut self, groups: Vec<Vec<Item>>) -> Frame {
        let mut changes = Vec::new();
        for region in self.stale_regions(&groups) {
            let items = self.backdrop.items.iter().chain(groups.iter().flatten());
            let painted = self.painter.paint(items, self.backdrop.background, region);
            let (pixels, _) = painted.data().as_chunks();
            for (y, line) in (region.y() as u32..).zip(pixels.chunks(region.width() as usize)) {
                changes.extend(self.update(region.x() as u32, y, line));
            }
        }
        self.groups = Some(groups);
        self.around(changes)
    }

    /// All of the canvas.
    pub fn whole_frame(&self) -> Frame {
        Frame::new(self.whole.width() as usize, 1, self.canvas.clone())
    }

    /// The palette index of one pixel of the canvas.
    pub fn index_at(&self, (x, y): (usize, usize)) -> u8 {
        self.canvas[y * self.whole.width() as usize + x]
    }

    /// The smallest frame that holds the changes. With none at all, it is one unchanged pixel.
    fn around(&self, changes: Vec<Change>) -> Frame {
        let left =
            changes.iter().map(|change| change.x).min().unwrap_or(0) / ORIGIN_STEP * ORIGIN_STEP;
        let top =
            changes.iter().map(|change| change.y).min().unwrap_or(0) / ORIGIN_STEP * ORIGIN_STEP;
        let ends = changes.iter().map(|change| change.x + change.indices.len() as u32);
        let right = ends.max().unwrap_or(1);
        let bottom = changes.iter().map(|change| change.y + 1).max().unwrap_or(1);
        let columns = (right - left) as usize;
        let mut cells = vec![self.palette.unchanged(); columns * (bottom - top) as usize];
        for Change { x, y, indices } in changes {
            let start = (y - top) as usize * columns + (x - left) as usize;
            cells[start..][..indices.len()].copy_from_slice(&indices);
        }
        Frame { origin: (left, top), ..Frame::new(columns, 1, cells) }
    }

    /// Runs of tiles under the items that came, went or changed.
    fn stale_regions(&self, groups: &[Vec<Item>]) -> Vec<IntRect> {
        let Some(before) = &self.groups else { return vec![self.whole] };
        let mut tiles = BTreeSet::new();
        for (old, new) in before.iter().zip(groups).filter(|(old, new)| old != new) {
            let gone = old.iter().filter(|item| !new.contains(item));
            let come = new.iter().filter(|item| !old.contains(item));
            for item in gone.chain(come) {
                self.mark(item, &mut tiles);
            }
        }
        let tiles = Vec::from_iter(tiles);
        let mut regions = Vec::new();
        for run in tiles.chunk_by(|one, next| next.row == one.row && next.column == one.column + 1)
        {
            let (x, y) = (run[0].column * TILE, run[0].row * TILE);
            let region = IntRect::from_xywh(x as i32, y as i32, run.len() as u32 * TILE, TILE);
            regions.extend(region.and_then(|region| region.intersect(&self.whole)));
        }
        regions
    }

    fn mark(&self, item: &Item, tiles: &mut BTreeSet<Tile>) {
        let Some(area) = covered(item, self.scale).intersect(&self.whole) else { return };
        let span = |from: i32, to: i32| from as u32 / TILE..(to as u32).div_ceil(TILE);
        for row in span(area.top(), area.bottom()) {
            for column in span(area.left(), area.right()) {
                tiles.insert(Tile { row, column });
            }
        }
    }

    /// Puts a line of pixels on the canvas, and returns the stretch of it that is new.
    fn update(&mut self, x: u32, y: u32, line: &[[u8; 4]]) -> Option<Change> {
        let unchanged = self.palette.unchanged();
        let mut indices = Vec::with_capacity(line.len());
        for run in line.chunk_by(PartialEq::eq) {
            indices.resize(indices.len() + run.len(), self.palette.nearest(run[0]));
        }
        let start = y as usize * self.whole.width() as usize + x as usize;
        for (index, shown) in indices.iter_mut().zip(&mut self.canvas[start..]) {
            if index == shown {
                *index = unchanged;
            } else {
                *shown = *index;
            }
        }
        let first = indices.iter().position(|&index| index != unchanged)?;
        let last = indices.iter().rposition(|&index| index != unchanged)?;
        Some(Change { x: x + first as u32, y, indices: indices[first..=last].into() })
    }
}

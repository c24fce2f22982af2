//! Paints shaped cells (discs, glows and numbers) by copying cached tiles.
//!
//! A glow reaches no further than a neighbour's centre. So the look of a quarter of a cell depends only on
//! the cell's own octopus, and on which of the three cells that touch the quarter are shining. Each such
//! combination is a *tile*, which is drawn when it is first needed.

use std::ops::Range;
use std::sync::OnceLock;

use tiny_skia::IntRect;

use super::body::Bodies;
use super::cell;
use super::glow::{self, Glow};
use super::layout::{CellGrid, Layout};
use super::surface::{SharedPainter, Surface, lay_over};
use crate::render::palette::{PAGE, Palette};
use crate::scene::Item;

/// A numbered cell is laid out at a size in this range, in points, and then scaled to its real size.
const SMALLEST_NUMBERED: f32 = 18.0;
const LARGEST_NUMBERED: f32 = 40.0;

/// Half of a row or column of cells. Cell 0 has halves 0 and 1, and -1 lies in the margin before it.
type Half = isize;

/// Everything that decides how a quarter of a cell looks.
#[derive(Clone, Copy)]
struct Tile {
    cell: u8,
    is_right: bool,
    is_lower: bool,
    /// Whether each cell that touches the quarter shines: the horizontal, vertical and diagonal neighbour.
    shining: [bool; 3],
}

impl Tile {
    const COUNT: usize = 256 << 5;

    fn number(self) -> usize {
        let [beside, upright, diagonal] = self.shining;
        let mut number = usize::from(self.cell);
        for bit in [self.is_right, self.is_lower, beside, upright, diagonal] {
            number = 2 * number + usize::from(bit);
        }
        number
    }
}

pub(super) struct TileBrush {
    grid: CellGrid,
    bodies: Bodies,
    /// The side of a cell, in `painter`'s units (points).
    side: f32,
    painter: SharedPainter,
    glow: Option<Glow>,
    /// The shapes of each cell, indexed by its byte.
    items: Vec<OnceLock<Vec<Item>>>,
    /// The pixels of each tile, indexed by [`Tile::number`].
    drawn: Vec<OnceLock<Vec<u8>>>,
}

impl TileBrush {
    /// Adds the colours of the given `cells` to `palette`.
    pub fn new(layout: &Layout, cells: &[u8], palette: &mut Palette) -> Self {
        let (grid, bodies) = (layout.grid, layout.bodies.clone());
        let mut side = grid.scale as f32 / layout.density;
        if bodies.numbers {
            side = side.clamp(SMALLEST_NUMBERED, LARGEST_NUMBERED);
        }
        let brush = Self {
            grid,
            side,
            painter: SharedPainter::new(grid.scale as f32 / side),
            glow: bodies.glows().then(|| Glow::new(&bodies.tones, palette)),
            bodies,
            items: vec![OnceLock::new(); 256],
            drawn: vec![OnceLock::new(); Tile::COUNT],
        };
        for &cell in cells {
            palette.add_items(brush.items(cell));
        }
        brush
    }

    fn items(&self, cell: u8) -> &[Item] {
        let centre = (self.side / 2.0, self.side / 2.0);
        self.items[usize::from(cell)].get_or_init(|| self.bodies.items(cell, centre, self.side))
    }

    pub fn paint(&self, cells: &[u8], surface: &mut Surface, palette: &Palette) {
        let CellGrid { left, top, .. } = self.grid;
        let mut lines = surface.pixels.chunks_mut(surface.width).skip(top);
        let mut tiles = Vec::new();
        for down in self.halves(self.grid.rows) {
            tiles.clear();
            for across in self.halves(self.grid.columns) {
                let width = self.span(across & 1 == 1).len();
                tiles.push(self.tile(cells, across, down, palette).chunks_exact(width));
            }
            for line in lines.by_ref().take(self.span(down & 1 == 1).len()) {
                let mut x = left;
                for piece in tiles.iter_mut().filter_map(Iterator::next) {
                    copy_short(&mut line[x..x + piece.len()], piece);
                    x += piece.len();
                }
            }
        }
    }

    fn halves(&self, cells: usize) -> Range<Half> {
        let margin = Half::from(self.grid.has_margin);
        -margin..2 * cells as Half + margin
    }

    /// The range of pixel offsets in the first or the second half of a cell.
    fn span(&self, is_second: bool) -> Range<usize> {
        let scale = self.grid.scale;
        if is_second { scale / 2..scale } else { 0..scale / 2 }
    }

    fn tile(&self, cells: &[u8], across: Half, down: Half, palette: &Palette) -> &[u8] {
        let CellGrid { columns, rows, .. } = self.grid;
        let cell_at = |x: isize, y: isize| {
            let is_inside = (0..columns as isize).contains(&x) && (0..rows as isize).contains(&y);
            if is_inside { cells[y as usize * columns + x as usize] } else { cell::OUTSIDE }
        };
        let (x, is_right) = (across >> 1, across & 1 == 1);
        let (y, is_lower) = (down >> 1, down & 1 == 1);
        let mut tile = Tile { cell: cell_at(x, y), is_right, is_lower, shining: [false; 3] };
        if self.glow.is_some() {
            let other_x = if is_right { x + 1 } else { x - 1 };
            let other_y = if is_lower { y + 1 } else { y - 1 };
            tile.shining = [cell_at(other_x, y), cell_at(x, other_y), cell_at(other_x, other_y)]
                .map(cell::shines);
        }
        self.cached(tile, palette)
    }

    fn cached(&self, tile: Tile, palette: &Palette) -> &[u8] {
        self.drawn[tile.number()].get_or_init(|| self.draw(tile, palette))
    }

    fn draw(&self, tile: Tile, palette: &Palette) -> Vec<u8> {
        let (across, down) = (self.span(tile.is_right), self.span(tile.is_lower));
        let mut pixels = Vec::new();
        if tile.cell == cell::OUTSIDE || cell::shines(tile.cell) {
            for y in down.clone() {
                pixels.extend(across.clone().map(|x| self.light(tile, x, y)));
            }
        } else {
            // An octopus that does not shine has the same background as an empty cell.
            pixels.extend(self.cached(Tile { cell: cell::OUTSIDE, ..tile }, palette));
        }
        let (left, top) = (across.start as i32, down.start as i32);
        let region = IntRect::from_ltrb(left, top, across.end as i32, down.end as i32);
        let body = self.painter.paint(self.items(tile.cell), region.expect("a tile has pixels"));
        lay_over(&mut pixels, body.data(), palette);
        pixels
    }

    /// The palette index of the glow at pixel `(x, y)` of the tile's cell.
    fn light(&self, tile: Tile, x: usize, y: usize) -> u8 {
        let Some(levels) = &self.glow else { return PAGE };
        let [x, y] =
            [x, y].map(|place| ((place as f32 + 0.5) / self.grid.scale as f32 - 0.5).abs());
        let [beside, upright, diagonal] = tile.shining;
        let sources = [
            (cell::shines(tile.cell), x, y),
            (beside, 1.0 - x, y),
            (upright, x, 1.0 - y),
            (diagonal, 1.0 - x, 1.0 - y),
        ];
        let wash =
            sources.iter().filter(|source| source.0).map(|&(_, x, y)| glow::wash(x, y)).sum();
        let bloom = match tile.cell {
            cell::FLASH | cell::FLASHING => {
                glow::bloom((x * x + y * y).sqrt(), self.bodies.flash_radius(self.side))
            }
            _ => 0.0,
        };
        levels.index(wash, bloom)
    }
}

/// Like `copy_from_slice`. For a tile's short lines, two overlapping fixed-size copies are faster than
/// a call to `memcpy`.
#[inline]
fn copy_short(to: &mut [u8], from: &[u8]) {
    fn ends<const BLOCK: usize>(to: &mut [u8], from: &[u8]) {
        let last = from.len() - BLOCK;
        to[..BLOCK].copy_from_slice(&from[..BLOCK]);
        to[last..last + BLOCK].copy_from_slice(&from[last..last + BLOCK]);
    }
    match from.len() {
        16..=32 => ends::<16>(to, from),
        33..=64 => ends::<32>(to, from),
        _ => to.copy_from_slice(from),
    }
}

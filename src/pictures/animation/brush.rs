//! Paints the cavern by copying tiles.
//!
//! Light reaches no further than a neighbour's centre. So a quarter of a cell looks the same wherever
//! its own octopus is the same, and the same of the three that it touches are shining. Each such
//! tile is drawn once, when it is first needed.

use std::ops::Range;
use std::sync::OnceLock;

use super::body::Body;
use super::glow::{self, Glow};
use super::layout::Grid;
use super::palette::{BACKGROUND, Palette, blend, nearest};
use super::surface::Surface;
use super::tones::Tones;
use super::{Options, Scale, Style, cell};
use crate::color::Rgb;

/// In a smaller cell no shape can be made out, and every style is a square.
const SMALLEST_SHAPE: usize = 4;
/// A cavern that fills a page with smaller cells is seen as a pattern, which squares show best.
const SMALLEST_SHAPE_ON_A_PAGE: usize = 8;

/// Whether each cell is one colour.
pub(super) fn is_flat(options: &Options, scale: usize) -> bool {
    let smallest =
        if options.scale == Scale::Page { SMALLEST_SHAPE_ON_A_PAGE } else { SMALLEST_SHAPE };
    (options.style == Style::Square && !options.numbers) || scale < smallest
}

pub(super) enum Brush {
    /// The palette index of each kind of cell.
    Flat {
        grid: Grid,
        indices: [u8; cell::KINDS],
    },
    Tiled(Box<Tiles>),
}

impl Brush {
    /// A brush for the given `kinds` of cell, whose colours it adds to `palette`.
    pub fn new(
        options: &Options,
        grid: Grid,
        kinds: &[u8],
        tones: &Tones,
        palette: &mut Palette,
    ) -> Self {
        if is_flat(options, grid.scale) {
            let mut indices = [BACKGROUND; cell::KINDS];
            for &kind in kinds.iter().filter(|&&kind| kind != cell::VEILED) {
                indices[usize::from(kind)] = palette.add(tones.of_cell(kind), 1.0);
            }
            return Self::Flat { grid, indices };
        }
        let glow = (options.style == Style::Glow).then(|| Glow::new(tones, palette));
        let mut bodies = [const { None }; cell::KINDS];
        for &kind in kinds {
            let body = Body::new(kind, options.style, options.numbers, grid.scale, tones, palette);
            bodies[usize::from(kind)] = Some(body);
        }
        let drawn = std::iter::repeat_with(OnceLock::new).take(Tile::COUNT).collect();
        Self::Tiled(Box::new(Tiles { grid, bodies, glow, colours: palette.colours.clone(), drawn }))
    }

    pub fn paint(&self, cells: &[u8], surface: &mut Surface) {
        match self {
            Self::Flat { grid, indices } => paint_flat(grid, indices, cells, surface),
            Self::Tiled(tiles) => tiles.paint(cells, surface),
        }
    }

    /// Where a pixel gets its colour. It is counted from the corner of [`Grid::painted_size`].
    pub fn locate(&self, x: usize, y: usize) -> Place {
        match self {
            Self::Flat { grid, .. } => Place::of_cell(grid, x, y),
            Self::Tiled(tiles) => tiles.locate(x, y),
        }
    }

    /// The palette index at each place. This is quickest if they are sorted.
    pub fn sample(&self, cells: &[u8], places: &[Place]) -> Vec<u8> {
        match self {
            Self::Flat { indices, .. } => {
                places.iter().map(|place| indices[usize::from(place.cell(cells))]).collect()
            }
            Self::Tiled(tiles) => tiles.sample(cells, places),
        }
    }
}

/// One pixel of the cavern: a tile and an offset in it, or for a flat brush only the offset of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    down: i32,
    across: i32,
    offset: u32,
}

impl Place {
    pub fn of_cell(grid: &Grid, x: usize, y: usize) -> Self {
        Self { down: 0, across: 0, offset: (y / grid.scale * grid.columns + x / grid.scale) as u32 }
    }

    pub fn cell(self, cells: &[u8]) -> u8 {
        cells[self.offset as usize]
    }
}

/// As `copy_from_slice`. A tile's line is so short that a call costs more than two overlapping blocks.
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

fn paint_flat(grid: &Grid, indices: &[u8], cells: &[u8], surface: &mut Surface) {
    let length = grid.columns * grid.scale;
    let mut start = grid.top * surface.width + grid.left;
    for row in cells.chunks(grid.columns) {
        let first_line = start..start + length;
        for (pixels, &cell) in surface.pixels[first_line.clone()].chunks_mut(grid.scale).zip(row) {
            pixels.fill(indices[usize::from(cell)]);
        }
        for line in 1..grid.scale {
            surface.pixels.copy_within(first_line.clone(), start + line * surface.width);
        }
        start += grid.scale * surface.width;
    }
}

/// Half of a row or column of cells. Cell 0 has halves 0 and 1, and -1 lies in the margin before it.
type Half = isize;

/// All that the look of a quarter of a cell depends on.
#[derive(Clone, Copy)]
struct Tile {
    cell: u8,
    is_right: bool,
    is_lower: bool,
    /// Whether the neighbours that it touches shine: beside it, above or below it, and diagonally.
    shining: [bool; 3],
}

impl Tile {
    const COUNT: usize = cell::KINDS << 5;

    fn number(self) -> usize {
        let [beside, upright, diagonal] = self.shining;
        let mut number = usize::from(self.cell);
        for bit in [self.is_right, self.is_lower, beside, upright, diagonal] {
            number = 2 * number + usize::from(bit);
        }
        number
    }
}

pub(super) struct Tiles {
    grid: Grid,
    /// By kind of cell.
    bodies: [Option<Body>; cell::KINDS],
    glow: Option<Glow>,
    colours: Vec<Rgb>,
    /// By [`Tile::number`].
    drawn: Vec<OnceLock<Vec<u8>>>,
}

impl Tiles {
    fn paint(&self, cells: &[u8], surface: &mut Surface) {
        let (left, top) = self.grid.painted_corner();
        let mut lines = surface.pixels.chunks_mut(surface.width).skip(top);
        let mut tiles = Vec::new();
        for down in self.halves(self.grid.rows) {
            tiles.clear();
            for across in self.halves(self.grid.columns) {
                let width = self.span(across & 1 == 1).len();
                tiles.push(self.tile(cells, across, down).chunks_exact(width));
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

    fn locate(&self, x: usize, y: usize) -> Place {
        let scale = self.grid.scale;
        let [(across, x), (down, y)] = [x, y].map(|place| {
            // Counted from a whole cell before the first, no place in the margin is negative.
            let place = place + scale - self.grid.margin_before();
            let (cell, within) = (place / scale, place % scale);
            let is_second = within >= scale / 2;
            (2 * (cell as Half - 1) + Half::from(is_second), within - self.span(is_second).start)
        });
        let offset = y * self.span(across & 1 == 1).len() + x;
        Place { down: down as i32, across: across as i32, offset: offset as u32 }
    }

    fn sample(&self, cells: &[u8], places: &[Place]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(places.len());
        for in_tile in
            places.chunk_by(|one, other| one.across == other.across && one.down == other.down)
        {
            let tile = self.tile(cells, in_tile[0].across as Half, in_tile[0].down as Half);
            indices.extend(in_tile.iter().map(|place| tile[place.offset as usize]));
        }
        indices
    }

    fn halves(&self, cells: usize) -> Range<Half> {
        let margin = Half::from(self.grid.has_margin);
        -margin..2 * cells as Half + margin
    }

    /// The pixels of a cell that make its first or its second half.
    fn span(&self, is_second: bool) -> Range<usize> {
        let scale = self.grid.scale;
        if is_second { scale / 2..scale } else { 0..scale / 2 }
    }

    fn tile(&self, cells: &[u8], across: Half, down: Half) -> &[u8] {
        let Grid { columns, rows, .. } = self.grid;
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
        self.drawn[tile.number()].get_or_init(|| self.draw(tile))
    }

    fn draw(&self, tile: Tile) -> Vec<u8> {
        let mut pixels = Vec::new();
        for y in self.span(tile.is_lower) {
            for x in self.span(tile.is_right) {
                let light = self.light(tile, x, y);
                pixels.push(match &self.bodies[usize::from(tile.cell)] {
                    Some(body) => self.body_over(light, body, x, y),
                    None => light,
                });
            }
        }
        pixels
    }

    /// The index of the light at a pixel of a tile's cell.
    fn light(&self, tile: Tile, x: usize, y: usize) -> u8 {
        let Some(levels) = &self.glow else { return BACKGROUND };
        let [x, y] =
            [x, y].map(|place| ((place as f32 + 0.5) / self.grid.scale as f32 - 0.5).abs());
        let shines = cell::shines(tile.cell);
        let mut wash = if shines { glow::wash(x, y) } else { 0.0 };
        for ((x, y), shines) in
            [(1.0 - x, y), (x, 1.0 - y), (1.0 - x, 1.0 - y)].into_iter().zip(tile.shining)
        {
            if shines {
                wash += glow::wash(x, y);
            }
        }
        let bloom = match (&self.bodies[usize::from(tile.cell)], tile.cell) {
            (Some(body), cell::FLASH | cell::FRONT) => {
                glow::bloom((x * x + y * y).sqrt(), body.radius)
            }
            _ => 0.0,
        };
        levels.index(wash, bloom)
    }

    /// A body's rim is drawn for the background. On light, it takes the nearest colour that there is.
    fn body_over(&self, light: u8, body: &Body, x: usize, y: usize) -> u8 {
        let on_background = body.sprite.pixels[y * self.grid.scale + x];
        if light == BACKGROUND {
            return on_background;
        }
        match body.cover(x, y, 0.0) {
            ..=0.0 => light,
            1.0.. => on_background,
            cover => {
                nearest(&self.colours, blend(self.colours[usize::from(light)], body.edge, cover))
            }
        }
    }
}

//! An encoder's input: a grid of palette indices, one for each *cell* (a square of pixels in one colour).

use std::borrow::Cow;

/// A part of the canvas, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

/// An indexed picture, in which each cell stands for `scale` by `scale` pixels.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The left and top of the frame on the canvas, in pixels.
    pub origin: (u32, u32),
    pub columns: usize,
    pub scale: usize,
    pub cells: Vec<u8>,
    /// Overrides the animation's delay. It is rounded to what the format can store.
    pub delay_ms: Option<u16>,
}

impl Frame {
    /// A frame at the top left of the canvas.
    pub fn new(columns: usize, scale: usize, cells: Vec<u8>) -> Self {
        Self { origin: (0, 0), columns, scale, cells, delay_ms: None }
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.columns)
    }

    pub fn row(&self, index: usize) -> &[u8] {
        &self.cells[index * self.columns..][..self.columns]
    }

    /// Appends one line of pixels to `line`, by repeating each cell of `row` `scale` times.
    pub fn widen(&self, row: &[u8], line: &mut Vec<u8>) {
        match self.scale {
            1 => line.extend_from_slice(row),
            scale => {
                for &cell in row {
                    line.extend(std::iter::repeat_n(cell, scale));
                }
            }
        }
    }

    /// The frame expanded into pixels, for the encoders that cannot compress cells directly.
    pub fn pixels(&self) -> Cow<'_, [u8]> {
        self.pixels_of(&self.cells)
    }

    /// Expands `rows`, which must be whole rows of cells, into pixels.
    pub fn pixels_of<'a>(&self, rows: &'a [u8]) -> Cow<'a, [u8]> {
        if self.scale == 1 {
            return Cow::Borrowed(rows);
        }
        let mut pixels = Vec::with_capacity(rows.len() * self.scale * self.scale);
        for row in rows.chunks_exact(self.columns) {
            let start = pixels.len();
            self.widen(row, &mut pixels);
            for _ in 1..self.scale {
                pixels.extend_from_within(start..start + row.len() * self.scale);
            }
        }
        Cow::Owned(pixels)
    }

    pub fn region(&self) -> Region {
        let (width, height) = (self.columns * self.scale, self.rows().len() * self.scale);
        Region {
            left: self.origin.0,
            top: self.origin.1,
            width: width as u32,
            height: height as u32,
        }
    }
}

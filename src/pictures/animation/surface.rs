//! A buffer of palette indices for some or all lines of a frame, on which scene items can be painted.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use tiny_skia::{IntRect, Pixmap};

use crate::render::palette::{PAGE, Palette};
use crate::scene::{Item, Painter, covered};

/// The number of anti-aliasing levels above zero opacity. Few levels keep a GIF small.
const EDGE_STEPS: u16 = 4;

pub(super) struct Surface {
    pub width: usize,
    /// The line of the frame at which this surface starts.
    pub top: usize,
    pub pixels: Vec<u8>,
}

/// A painter behind a lock, so that threads share its cache of glyphs.
pub(super) struct SharedPainter {
    painter: Mutex<Painter>,
    density: f32,
}

impl SharedPainter {
    pub fn new(density: f32) -> Self {
        Self { painter: Mutex::new(Painter::new(density)), density }
    }

    /// Paints the items on a transparent background, in premultiplied RGBA.
    pub fn paint(&self, items: &[Item], region: IntRect) -> Pixmap {
        self.painter.lock().unwrap_or_else(PoisonError::into_inner).paint(items, None, region)
    }
}

impl Surface {
    pub fn new(width: usize, lines: Range<usize>) -> Self {
        Self { width, top: lines.start, pixels: vec![PAGE; width * lines.len()] }
    }

    /// Copies the first `columns` of each line of a surface that lies within this one.
    pub fn copy_from(&mut self, other: &Self, columns: usize) {
        let lines = self.pixels.chunks_mut(self.width).skip(other.top - self.top);
        for (line, other) in lines.zip(other.pixels.chunks(other.width)) {
            line[..columns].copy_from_slice(&other[..columns]);
        }
    }

    pub fn draw(&mut self, items: &[Item], painter: &SharedPainter, palette: &Palette) {
        let height = self.pixels.len() / self.width;
        let whole = IntRect::from_xywh(0, self.top as i32, self.width as u32, height as u32);
        for item in items {
            let Some(region) =
                whole.and_then(|whole| covered(item, painter.density).intersect(&whole))
            else {
                continue;
            };
            let painted = painter.paint(std::slice::from_ref(item), region);
            let lines = self.pixels.chunks_mut(self.width).skip(region.y() as usize - self.top);
            for (line, new) in lines.zip(painted.data().chunks(4 * region.width() as usize)) {
                lay_over(&mut line[region.x() as usize..], new, palette);
            }
        }
    }
}

/// Composites premultiplied RGBA pixels over palette indices.
pub(super) fn lay_over(indices: &mut [u8], rgba: &[u8], palette: &Palette) {
    for (index, &pixel) in indices.iter_mut().zip(rgba.as_chunks::<4>().0) {
        let alpha = u16::from(pixel[3]);
        let rounded = (alpha * EDGE_STEPS + 127) / 255 * 255 / EDGE_STEPS;
        if rounded > 0 {
            *index = palette
                .over(*index, pixel.map(|channel| (u16::from(channel) * rounded / alpha) as u8));
        }
    }
}

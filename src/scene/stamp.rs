//! A stamp: the coverage mask of a small shape that recurs, such as a glyph, rasterised only once.

use tiny_skia::{FillRule, Mask, Path, PixmapMut, Transform};

use crate::color::Rgb;

/// How much of each pixel a shape covers.
pub struct Stamp {
    /// The offset of the mask's top left from the pixel at which it is drawn.
    left: i32,
    top: i32,
    mask: Mask,
}

impl Stamp {
    /// Rasterises a path, or returns `None` if the path has no extent.
    pub fn new(path: &Path, transform: Transform) -> Option<Self> {
        let bounds = path.bounds().transform(transform)?.round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let moved = transform.post_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(path, FillRule::Winding, true, moved);
        Some(Self { left: bounds.x(), top: bounds.y(), mask })
    }

    /// Blends `colour` into the pixmap through the mask, clipped to the pixmap.
    pub fn press(&self, pixmap: &mut PixmapMut, (x, y): (i32, i32), colour: Rgb) {
        let (left, top) = (x + self.left, y + self.top);
        let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
        let columns = left.max(0)..width.min(left + self.mask.width() as i32);
        if columns.is_empty() {
            return;
        }
        let ink = [colour.red, colour.green, colour.blue, u8::MAX];
        let (pixels, _) = pixmap.data_mut().as_chunks_mut();
        for (line, coverages) in
            (top..height).zip(self.mask.data().chunks(self.mask.width() as usize))
        {
            if line < 0 {
                continue;
            }
            let start = line as usize * width as usize + columns.start as usize;
            let coverages = &coverages[(columns.start - left) as usize..][..columns.len()];
            for (pixel, &coverage) in pixels[start..].iter_mut().zip(coverages) {
                match coverage {
                    0 => {}
                    u8::MAX => *pixel = ink,
                    _ => *pixel = blend(*pixel, ink, coverage),
                }
            }
        }
    }
}

/// Blends two premultiplied colours.
fn blend(paper: [u8; 4], ink: [u8; 4], coverage: u8) -> [u8; 4] {
    let coverage = u16::from(coverage);
    std::array::from_fn(|channel| {
        let sum = u16::from(paper[channel]) * (255 - coverage) + u16::from(ink[channel]) * coverage;
        ((sum + 127) / 255) as u8
    })
}

#[cfg(test)]
mod tests {
    use tiny_skia::{Color, Paint, PathBuilder, Pixmap};

    use super::*;

    #[test]
    fn a_stamp_looks_like_a_fill_even_where_an_edge_cuts_it() {
        let triangle = {
            let mut path = PathBuilder::new();
            path.move_to(-4.25, -3.5);
            path.line_to(5.5, -1.0);
            path.line_to(0.5, 6.25);
            path.finish().unwrap()
        };
        let stamp = Stamp::new(&triangle, Transform::identity()).unwrap();
        let colour = Rgb::new(250, 120, 10);
        let mut paint = Paint::default();
        paint.set_color_rgba8(colour.red, colour.green, colour.blue, 255);

        for paper in [Color::TRANSPARENT, Color::from_rgba8(20, 40, 200, 255)] {
            for (x, y) in [(8, 8), (0, 0), (15, 15), (1, 14), (-9, 8), (8, 30), (30, 8), (8, -9)] {
                let mut pressed = Pixmap::new(16, 16).unwrap();
                pressed.fill(paper);
                stamp.press(&mut pressed.as_mut(), (x, y), colour);

                // Fill on a larger pixmap, and then crop it.
                let mut filled = Pixmap::new(96, 96).unwrap();
                filled.fill(paper);
                let place = Transform::from_translate(x as f32 + 40.0, y as f32 + 40.0);
                filled.fill_path(&triangle, &paint, FillRule::Winding, place, None);
                let filled =
                    filled.clone_rect(tiny_skia::IntRect::from_xywh(40, 40, 16, 16).unwrap());

                for (ours, theirs) in pressed.data().iter().zip(filled.unwrap().data()) {
                    assert!(ours.abs_diff(*theirs) <= 2, "{ours} and {theirs} at {x},{y}");
                }
            }
        }
    }
}

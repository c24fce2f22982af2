//! A still figure as pixels, and as a PNG.

use std::io::{self, Write};
use std::ops::Range;

use image::RgbaImage;
use tiny_skia::IntRect;

use crate::Encoding;
use crate::encode::{BAND_LINES, Still, write_png};
use crate::page::Drawn;
use crate::scene::{Painter, Scene};

/// What gives the RGBA pixels of a range of the scene's lines.
fn band_painter(scene: &Scene, scale: f32) -> impl FnMut(Range<u32>) -> Vec<u8> {
    let (width, _) = scene.pixels(scale);
    let mut painter = Painter::new(scale);
    move |lines| {
        let region = IntRect::from_xywh(0, lines.start as i32, width, lines.end - lines.start);
        let region = region.expect("a band is not empty");
        let painted = painter.paint(&scene.items, scene.background, region);
        if scene.background.is_some() { painted.take() } else { painted.take_demultiplied() }
    }
}

/// It is painted in the same bands as the file, since an edge may be rounded otherwise where it is cut.
pub(super) fn image(scene: &Scene, scale: f32) -> RgbaImage {
    let (width, height) = scene.pixels(scale);
    let mut band = band_painter(scene, scale);
    let mut pixels = Vec::new();
    for top in (0..height).step_by(BAND_LINES as usize) {
        pixels.extend(band(top..height.min(top + BAND_LINES)));
    }
    RgbaImage::from_vec(width, height, pixels).expect("the bands cover the scene")
}

pub(super) fn write(
    drawn: &Drawn,
    scale: f32,
    encoding: &Encoding,
    out: impl Write,
) -> io::Result<()> {
    let Drawn { title, alt, scene, .. } = drawn;
    let (width, height) = scene.pixels(scale);
    let still = Still {
        width,
        height,
        opaque: scene.background.is_some(),
        texts: &[("Title", title), ("Description", alt)],
        encoding,
    };
    write_png(&still, || band_painter(scene, scale), out)
}

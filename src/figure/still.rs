//! A still figure as pixels, and as a PNG.

use std::io::{self, Write};

use image::RgbaImage;
use tiny_skia::{IntRect, Pixmap};

use super::{Drawn, Figure};
use crate::encode::write_png;
use crate::scene::{self, Scene};

/// Lines of pixels painted at once: few enough to stay in the cache.
const BAND: u32 = 128;

/// The scene, painted a band at a time from the top.
fn bands(scene: &Scene, scale: f32) -> impl Iterator<Item = Pixmap> {
    let (width, height) = scene.pixels(scale);
    (0..height).step_by(BAND as usize).map(move |top| {
        let region = IntRect::from_xywh(0, top as i32, width, BAND.min(height - top));
        scene::paint(&scene.items, scene.background, scale, region.expect("a band is not empty"))
    })
}

pub(super) fn image(scene: &Scene, scale: f32) -> RgbaImage {
    let (width, height) = scene.pixels(scale);
    let mut pixels = Vec::new();
    for band in bands(scene, scale) {
        pixels.extend(band.take_demultiplied());
    }
    RgbaImage::from_vec(width, height, pixels).expect("the bands cover the scene")
}

pub(super) fn write(figure: &Figure, out: impl Write) -> io::Result<()> {
    let Drawn { title, alt, scene, .. } = &figure.drawn;
    let pixels = match scene.background {
        Some(_) => opaque_pixels(scene, figure.scale),
        None => image(scene, figure.scale).into_raw(),
    };
    let texts = [("Title", title.as_str()), ("Description", alt.as_str())];
    write_png(out, &pixels, scene.pixels(figure.scale), &texts, figure.encoding.optimize)
}

/// Red, green and blue, with no alpha.
fn opaque_pixels(scene: &Scene, scale: f32) -> Vec<u8> {
    let (width, height) = scene.pixels(scale);
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for band in bands(scene, scale) {
        let (rgba, _) = band.data().as_chunks();
        pixels.extend(rgba.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    }
    pixels.into_flattened()
}

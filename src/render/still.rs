//! Renders a still figure as an RGBA image or as a PNG. Both are reduced to one palette, so their pixels agree.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::Range;

use image::RgbaImage;
use tiny_skia::IntRect;

use crate::Encoding;
use crate::encode::{IndexedImage, write_png};
use crate::page::Drawn;
use crate::scene::{Painter, Scene};

fn paint(scene: &Scene, scale: f32, encoding: &Encoding) -> IndexedImage {
    let (width, height) = scene.pixels(scale);
    IndexedImage::new((width, height), encoding, || {
        let mut painter = Painter::new(scale);
        move |lines: Range<u32>| {
            let band = IntRect::from_xywh(0, lines.start as i32, width, lines.end - lines.start);
            painter.paint(&scene.items, scene.background, band.expect("a band is not empty")).take()
        }
    })
}

pub(super) fn image(scene: &Scene, scale: f32) -> RgbaImage {
    let on_one_thread = Encoding { threads: Some(NonZeroUsize::MIN), ..Encoding::default() };
    let image = paint(scene, scale, &on_one_thread);
    RgbaImage::from_vec(image.width, image.height, image.to_rgba())
        .expect("the bands cover the scene")
}

pub(super) fn write(
    drawn: &Drawn,
    scale: f32,
    encoding: &Encoding,
    out: impl Write,
) -> io::Result<()> {
    let Drawn { title, alt, scene, .. } = drawn;
    let texts = [("Title", title.as_str()), ("Description", alt.as_str())];
    write_png(&paint(scene, scale, encoding), &texts, scale, encoding, out)
}

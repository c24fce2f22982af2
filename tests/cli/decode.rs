//! Reads pictures back with the `image` crate, which shares no code with our LZW or with libwebp.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frames, ImageFormat, RgbaImage};

#[derive(PartialEq)]
pub struct Movie {
    pub frames: Vec<RgbaImage>,
    /// In milliseconds. A still has none.
    pub delays: Vec<u128>,
    /// 0 is for ever.
    pub plays: u32,
}

/// The frames as a viewer composes them, and the plays, or `None` for a still.
pub fn frames(bytes: &[u8]) -> Option<(Frames<'_>, u32)> {
    let source = Cursor::new(bytes);
    Some(match image::guess_format(bytes).unwrap() {
        ImageFormat::Gif => {
            let plays = match gif::Decoder::new(bytes).unwrap().repeat() {
                gif::Repeat::Infinite => 0,
                gif::Repeat::Finite(repeats) => u32::from(repeats) + 1,
            };
            (GifDecoder::new(source).unwrap().into_frames(), plays)
        }
        ImageFormat::Png => {
            let plays = png::Decoder::new(source.clone())
                .read_info()
                .unwrap()
                .info()
                .animation_control?
                .num_plays;
            (PngDecoder::new(source).unwrap().apng().unwrap().into_frames(), plays)
        }
        _ => {
            let decoder =
                Some(WebPDecoder::new(source).unwrap()).filter(WebPDecoder::has_animation)?;
            let plays = match decoder.loop_count() {
                image::metadata::LoopCount::Infinite => 0,
                image::metadata::LoopCount::Finite(plays) => plays.get(),
            };
            (decoder.into_frames(), plays)
        }
    })
}

impl Movie {
    pub fn decode(bytes: &[u8]) -> Self {
        let Some((frames, plays)) = frames(bytes) else {
            return Self {
                frames: vec![image::load_from_memory(bytes).unwrap().into()],
                delays: Vec::new(),
                plays: 0,
            };
        };
        let frames = frames.collect_frames().unwrap();
        let delays = frames.iter().map(|frame| Duration::from(frame.delay()).as_millis()).collect();
        Self { frames: frames.into_iter().map(image::Frame::into_buffer).collect(), delays, plays }
    }

    pub fn size(&self) -> (u32, u32) {
        self.frames[0].dimensions()
    }

    pub fn last(&self) -> &RgbaImage {
        self.frames.last().unwrap()
    }
}

/// The pixels that differ by more than `tolerance` in some channel, white on black.
pub fn difference(one: &RgbaImage, other: &RgbaImage, tolerance: u8) -> (usize, RgbaImage) {
    assert_eq!(one.dimensions(), other.dimensions());
    let mut count = 0;
    let picture = RgbaImage::from_fn(one.width(), one.height(), |x, y| {
        let differs = one[(x, y)]
            .0
            .iter()
            .zip(other[(x, y)].0)
            .any(|(one, other)| one.abs_diff(other) > tolerance);
        count += usize::from(differs);
        [255 * u8::from(differs), 255 * u8::from(differs), 255 * u8::from(differs), 255].into()
    });
    (count, picture)
}

/// Asserts that a picture is the one at `expected`, but for rounding that differs between processors.
/// If not, the first frame that differs is saved under the target folder, with the difference.
/// With `BLESS=1`, the picture replaces the one at `expected`.
pub fn assert_same_picture(actual: &[u8], expected: &Path) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(expected, actual).unwrap();
    }
    let remedy = "if that is meant, run the test with BLESS=1 and look at the result";
    let wanted = std::fs::read(expected)
        .unwrap_or_else(|error| panic!("{}: {error}; {remedy}", expected.display()));
    if actual == wanted {
        return;
    }
    assert!(image::guess_format(actual).is_ok(), "{} differs; {remedy}", expected.display());
    let (actual, wanted) = (Movie::decode(actual), Movie::decode(&wanted));
    let shape = |movie: &Movie| (movie.size(), movie.delays.clone(), movie.plays);
    assert!(
        shape(&actual) == shape(&wanted),
        "the size or timing of {} differs; {remedy}",
        expected.display()
    );
    for (actual, wanted) in actual.frames.iter().zip(&wanted.frames) {
        let (count, differing) = difference(actual, wanted, 4);
        if count > 20 {
            let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(expected.file_name().unwrap());
            for (kind, picture) in
                [("actual", actual), ("expected", wanted), ("difference", &differing)]
            {
                picture.save(stem.with_extension(format!("{kind}.png"))).unwrap();
            }
            panic!(
                "{count} pixels of {} differ: see {}; {remedy}",
                expected.display(),
                stem.with_extension("*.png").display()
            );
        }
    }
}

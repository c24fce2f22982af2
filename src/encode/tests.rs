//! Whole files in every format, read back by the `image` crate.

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;

use super::*;
use crate::color::Rgb;

const FORMATS: [Format; 3] = [Format::Gif, Format::Apng, Format::Webp];
const SIZE: (u32, u32) = (70, 240);
const COLOURS: u8 = 20;

fn palette() -> Vec<Rgb> {
    (0..COLOURS).map(|index| Rgb::new(12 * index, 200 - index, index % 3)).collect()
}

/// Frames that share most of their pixels.
fn scenes(count: usize) -> Vec<Frame> {
    let (width, height) = (SIZE.0 as usize, SIZE.1 as usize);
    let backdrop = samples::patches(width * height, COLOURS.into(), 4, 1);
    let scene = |index: usize| {
        let mut cells = backdrop.clone();
        cells[(3 * index + 1) * width + 5 * index..][..9].fill(index as u8);
        cells[(7 * index + 40) * width + 11] = 0;
        Frame::new(width, 1, cells)
    };
    (0..count).map(scene).collect()
}

/// Plays `frames`, and then repeats the last `period` of them for ever.
struct Looping<'a> {
    frames: &'a [Frame],
    period: usize,
    next: usize,
}

impl Iterator for Looping<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.next == self.frames.len() {
            self.next -= self.period;
        }
        self.next += 1;
        Some(self.frames[self.next - 1].clone())
    }
}

impl FrameSource for Looping<'_> {
    fn period(&self) -> Option<u64> {
        (self.next + self.period >= self.frames.len()).then_some(self.period as u64)
    }
}

fn write(header: &Header, frames: &[Frame], period: usize) -> io::Result<Vec<u8>> {
    let (mut source, mut file) = (Looping { frames, period, next: 0 }, Vec::new());
    let mut go_on = |_| ControlFlow::Continue(());
    let written = write_frames(header, &mut source, |frame, _| frame, &mut file, &mut go_on)?;
    assert_eq!(written, ControlFlow::Continue(file.len() as u64));
    Ok(file)
}

fn decode(format: Format, file: &[u8]) -> Vec<image::Frame> {
    let file = Cursor::new(file);
    let frames = match format {
        Format::Gif => GifDecoder::new(file).unwrap().into_frames(),
        Format::Webp => WebPDecoder::new(file).unwrap().into_frames(),
        _ => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
    };
    frames.collect_frames().unwrap()
}

fn milliseconds(frame: &image::Frame) -> u128 {
    Duration::from(frame.delay()).as_millis()
}

/// Asserts that the file and the canvas show the same, whatever colour lies under a clear pixel.
fn assert_plays_as_the_canvas(
    header: &Header,
    frames: &[Frame],
    period: usize,
) -> Vec<image::Frame> {
    let format = header.encoding.format;
    let decoded = decode(format, &write(header, frames, period).unwrap());
    assert_eq!(decoded.len() as u64, header.frames);
    let mut canvas = Canvas::new(header);
    for ((decoded, frame), number) in
        decoded.iter().zip(Looping { frames, period, next: 0 }).zip(0..)
    {
        let expected = canvas.show(header, number, &frame);
        assert_eq!(milliseconds(decoded), milliseconds(&expected), "{format}");
        for (pixel, expected) in decoded.buffer().pixels().zip(expected.buffer().pixels()) {
            assert!(
                pixel == expected || (pixel[3], expected[3]) == (0, 0),
                "{format}: {pixel:?}, not {expected:?}"
            );
        }
    }
    decoded
}

#[test]
fn changes_and_pauses_are_kept_through_a_cycle() {
    let (palette, mut frames) = (palette(), scenes(6));
    frames[1].delay_ms = Some(504);
    frames[4].delay_ms = Some(3);
    for format in FORMATS {
        let encoding = Encoding { format, hold_ms: Some(900), ..Encoding::default() };
        let header = Header::new(SIZE, 14, &palette, "", &encoding);
        let decoded = assert_plays_as_the_canvas(&header, &frames, 3);
        let expected =
            if format == Format::Gif { [40, 500, 20, 20, 900] } else { [40, 504, 11, 11, 900] };
        assert_eq!([0, 1, 4, 10, 13].map(|frame| milliseconds(&decoded[frame])), expected);
    }
}

#[test]
fn a_frame_costs_only_its_changes_on_any_number_of_threads() {
    let (palette, frames) = (palette(), scenes(12));
    for format in FORMATS {
        let file = |count, threads| {
            let encoding =
                Encoding { format, threads: NonZeroUsize::new(threads), ..Encoding::default() };
            write(&Header::new(SIZE, count, &palette, "", &encoding), &frames, 1).unwrap()
        };
        assert!(file(11, 1) == file(11, 3), "{format}");
        assert!(file(11, 1).len() < 2 * file(1, 1).len(), "{format}");
    }
}

#[test]
fn the_page_shows_through_as_far_as_the_format_lets_it() {
    let (palette, mut frames) = (palette(), scenes(3));
    frames[0].cells[..3].copy_from_slice(&[9, 9, 9]);
    frames[1].cells[..3].copy_from_slice(&[0, 1, 2]);
    for format in FORMATS {
        let encoding = Encoding { format, ..Encoding::default() };
        let header =
            Header { alpha: &[0, 100, 200], ..Header::new(SIZE, 3, &palette, "", &encoding) };
        let decoded = assert_plays_as_the_canvas(&header, &frames, 1);
        let expected = if format == Format::Gif { [0, 0, 255] } else { [0, 100, 200] };
        assert_eq!([0, 1, 2].map(|x| decoded[1].buffer()[(x, 0)][3]), expected);
    }
}

#[test]
fn a_webp_past_four_gibibytes_is_refused_after_one_period() {
    let (palette, encoding) = (palette(), Encoding { format: Format::Webp, ..Encoding::default() });
    let header = Header::new(SIZE, 10_000_000, &palette, "", &encoding);
    let mut source = Looping { frames: &scenes(3), period: 2, next: 0 };
    let mut stop_soon = |now: crate::Progress| match now.frames {
        ..=3 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let written =
        write_frames(&header, &mut source, |frame, _| frame, &mut io::sink(), &mut stop_soon);
    assert_eq!(written.unwrap_err().kind(), io::ErrorKind::FileTooLarge);
}

#[test]
fn a_video_is_left_to_its_program() {
    let (palette, encoding) = (palette(), Encoding { format: Format::Mp4, ..Encoding::default() });
    let error = write(&Header::new(SIZE, 1, &palette, "", &encoding), &scenes(1), 1).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::Unsupported);
    assert!(error.to_string().contains("ffmpeg"));
}

//! Any grid, in any style, decodes from WebP to the picture's own frames with an independent decoder.
#![no_main]

use std::io::Cursor;
use std::num::{NonZeroU32, NonZeroUsize};

use image::AnimationDecoder;
use image::codecs::webp::WebPDecoder;
use libfuzzer_sys::fuzz_target;
use octoviz::Format;
use octoviz::settings::{Animate, Length, Settings, Style};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;

const MOST_PIXELS: usize = 100_000;

fuzz_target!(|input: (u8, u8, u8, [bool; 2], &[u8])| {
    let (columns, scale, style, [optimize, waves], bytes) = input;
    let (columns, scale) = (usize::from(columns % 64) + 1, usize::from(scale % 40) + 1);
    // Each byte is an energy or a run of it.
    let run = |&byte: &u8| vec![byte % 10; 1 + usize::from(byte / 50).pow(3)];
    let mut energies: Vec<_> =
        bytes.iter().flat_map(run).take(MOST_PIXELS / (scale * scale)).collect();
    energies.truncate(energies.len() / columns * columns);
    let Ok(cavern) = Cavern::new(columns, energies) else { return };

    let mut options = Animate::default();
    options.generations = Some(Length::Generations(2));
    options.scale = NonZeroU32::new(scale as u32);
    // Timing that is given is kept.
    options.file.delay = Some(octoviz::settings::Milliseconds(40));
    options.style = Some(Style::NAMES[usize::from(style) % Style::NAMES.len()].parse().unwrap());
    options.waves = waves && cavern.energies().len() <= 100;
    options.file.format = Some(Format::Webp);
    options.file.optimize = optimize;
    options.file.threads = NonZeroUsize::new(1);
    // A grid of one column may be too tall for the format.
    let Ok(planned) = Settings::from(options).plan(Some(&Puzzle::Cavern(cavern))) else { return };
    let picture = planned.picture;
    let mut file = Vec::new();
    picture.write(&mut file).unwrap();

    let mut decoded = WebPDecoder::new(Cursor::new(file)).unwrap().into_frames();
    for frame in picture.frames() {
        assert!(decoded.next().unwrap().unwrap().buffer() == frame.buffer());
    }
    assert!(decoded.next().is_none());
});

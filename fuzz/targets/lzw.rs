//! Any grid, at any scale, decodes to its own cells with an independent decoder.
#![no_main]

use std::num::{NonZeroU32, NonZeroUsize};

use libfuzzer_sys::fuzz_target;
use octoviz::settings::{Animate, Length, Settings};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::{Cavern, Simulation};

fuzz_target!(|input: (u8, u8, u8, bool, &[u8])| {
    let (columns, scale, generations, optimize, bytes) = input;
    let (columns, scale) = (usize::from(columns) + 1, usize::from(scale % 64) + 1);
    // Each byte is an energy, a run of one energy, or a stretch of noise, so that short inputs can fill a table.
    let stretch = |&byte: &u8| match byte {
        ..200 => vec![byte % 10; 1 + usize::from(byte / 50).pow(4)],
        _ => Cavern::random(400, 1, byte.into()).unwrap().into_energies(),
    };
    let cells: Vec<_> = bytes
        .iter()
        .flat_map(stretch)
        .take(300_000 / (scale * scale))
        .map(|energy| b'0' + energy)
        .collect();
    let rows: Vec<_> = cells.chunks_exact(columns).take(65_535 / scale).collect();
    let Ok(cavern) = str::from_utf8(&rows.join(&b'\n')).unwrap().parse::<Cavern>() else { return };

    let mut options = Animate::default();
    options.generations = Some(Length::Generations((generations % 6).into()));
    options.upright = true;
    options.scale = NonZeroU32::new(scale as u32);
    // Timing that is given is kept.
    options.file.delay = Some(octoviz::settings::Milliseconds(40));
    options.file.optimize = optimize;
    options.file.threads = NonZeroUsize::new(1);
    let mut file = Vec::new();
    let planned = Settings::from(options).plan(Some(&Puzzle::Cavern(cavern.clone()))).unwrap();
    let report = planned.picture.write(&mut file).unwrap();

    let mut decoding = gif::DecodeOptions::new();
    decoding.skip_frame_decoding(true);
    let mut decoder = decoding.read_info(&file[..]).unwrap();
    let mut simulation = Simulation::new(&cavern);
    let width = columns * scale;
    let mut shown = vec![0; width * cavern.rows() * scale];
    for _ in 0..report.frames {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let (&code_size, data) = frame.buffer.split_first().unwrap();
        // This fails unless it meets the end code.
        let pixels =
            weezl::decode::Decoder::new(weezl::BitOrder::Lsb, code_size).decode(data).unwrap();
        let [left, top, across, down] =
            [frame.left, frame.top, frame.width, frame.height].map(usize::from);
        assert_eq!(pixels.len(), across * down);
        for (place, pixel) in pixels.into_iter().enumerate() {
            if Some(pixel) != frame.transparent {
                shown[(top + place / across) * width + left + place % across] = pixel;
            }
        }

        let line = |row: &[u8]| {
            row.iter().flat_map(|&cell| vec![cell; scale]).collect::<Vec<_>>().repeat(scale)
        };
        assert!(
            simulation.cavern().energies().chunks(columns).flat_map(line).eq(shown.iter().copied())
        );
        simulation.advance();
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
});

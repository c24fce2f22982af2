//! Safe timing, held to a plain checker that reads every pixel of the decoded file.

use std::collections::HashMap;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::decode::Movie;
use crate::sandbox::Sandbox;

fn linear([red, green, blue, _]: [u8; 4]) -> [f64; 3] {
    [red, green, blue].map(|channel| match f64::from(channel) / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
}

/// WCAG's relative luminance.
pub fn luminance(pixel: [u8; 4]) -> f64 {
    let [red, green, blue] = linear(pixel);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The place in the CIE 1976 UCS diagram. Black is put with the greys.
fn chromaticity(pixel: [u8; 4]) -> (f64, f64) {
    let pixel = if pixel[..3] == [0; 3] { [255; 4] } else { pixel };
    let [red, green, blue] = linear(pixel);
    let x = 0.4124 * red + 0.3576 * green + 0.1805 * blue;
    let (y, z) = (luminance(pixel), 0.0193 * red + 0.1192 * green + 0.9505 * blue);
    (4.0 * x / (x + 15.0 * y + 3.0 * z), 9.0 * y / (x + 15.0 * y + 3.0 * z))
}

/// Whether a change from the first colour to the second is a transition: to light, or to red.
type Rule = fn([u8; 4], [u8; 4]) -> bool;

fn general(from: [u8; 4], to: [u8; 4]) -> bool {
    luminance(to) - luminance(from) >= 0.1 && luminance(from) < 0.8
}

fn red(from: [u8; 4], to: [u8; 4]) -> bool {
    let ([red, green, blue], from, to) = (linear(to), chromaticity(from), chromaticity(to));
    red / (red + green + blue) >= 0.8 && (from.0 - to.0).hypot(from.1 - to.1) > 0.2
}

/// A decoded file as the histories of its pixels.
struct Histories {
    colours: Vec<[u8; 4]>,
    /// Each distinct history, as indices into `colours`, and how many pixels have it.
    pixels: HashMap<Vec<u8>, usize>,
    delays: Vec<u128>,
    plays: u32,
}

impl Histories {
    fn of(file: &[u8]) -> Self {
        let Movie { frames, delays, plays } = Movie::decode(file);
        let mut colours = Vec::new();
        let mut histories = vec![0; frames[0].len() / 4 * frames.len()];
        for (number, frame) in frames.iter().enumerate() {
            let mut index = 0;
            for (history, &pixel) in histories.chunks_mut(frames.len()).zip(frame.as_chunks().0) {
                if colours.get(index) != Some(&pixel) {
                    index = colours.iter().position(|&seen| seen == pixel).unwrap_or(colours.len());
                    colours.extend((index == colours.len()).then_some(pixel));
                }
                history[number] = u8::try_from(index).unwrap();
            }
        }
        let histories: Vec<_> = histories.chunks(frames.len()).collect();
        let mut pixels = HashMap::new();
        for run in histories.chunk_by(|one, other| one == other) {
            *pixels.entry(run[0].to_vec()).or_default() += run.len();
        }
        Self { colours, pixels, delays, plays }
    }

    /// The most pixels that flash more than three times within one second.
    fn strobing_by(&self, rule: Rule) -> usize {
        let from = |&from: &_| Vec::from_iter(self.colours.iter().map(|&to| rule(from, to)));
        let rises: Vec<_> = self.colours.iter().map(from).collect();
        let rises = |from: u8, to: u8| rises[usize::from(from)][usize::from(to)];
        let enough_plays = 2 + 3000 / self.delays.iter().sum::<u128>() as usize;
        let plays = if self.plays == 0 { enough_plays } else { self.plays as usize };
        let mut times = vec![0];
        for delay in self.delays.repeat(plays) {
            times.push(times[times.len() - 1] + delay);
        }

        let mut areas = vec![0; times.len()];
        for (history, pixels) in &self.pixels {
            let history = history.repeat(plays);
            let (mut changes, mut rose_last) = (Vec::new(), None);
            for (frame, &now) in history.iter().enumerate() {
                let since = &history[changes.last().copied().unwrap_or(0)..frame];
                if rose_last != Some(true) && since.iter().any(|&then| rises(then, now)) {
                    rose_last = Some(true);
                    changes.push(frame);
                } else if rose_last != Some(false) && since.iter().any(|&then| rises(now, then)) {
                    rose_last = Some(false);
                    changes.push(frame);
                }
            }
            for (area, &start) in areas.iter_mut().zip(&times) {
                let first = changes.partition_point(|&change| times[change] < start);
                if changes.get(first + 6).is_some_and(|&seventh| times[seventh] < start + 1000) {
                    *area += pixels;
                }
            }
        }
        areas.into_iter().max().unwrap()
    }

    fn strobing(&self) -> usize {
        self.strobing_by(general).max(self.strobing_by(red))
    }
}

/// A quarter of 341 by 256 pixels.
const SAFE_AREA: usize = 21_824;

/// The number that follows `words` in `text`, if they are there.
fn number_after(words: &str, text: &str) -> Option<u128> {
    Some(text.split_once(words)?.1.split(' ').next().unwrap().parse().unwrap())
}

/// The delay that the warning advises, if there is a warning.
fn advice(sandbox: &Sandbox, request: &str) -> Option<u128> {
    let stderr = sandbox.run(&format!("animate {request} out.gif")).ok().stderr;
    assert!(!stderr.contains("slowed"), "{stderr}");
    number_after("(WCAG 2.3.1); --delay ", &stderr)
}

#[test]
fn with_no_timing_the_delay_is_the_shortest_at_which_the_decoded_frames_are_safe() {
    let sandbox = Sandbox::new();
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let mut pick = |choices: &[&'static str]| choices[random.next_u32() as usize % choices.len()];
    let grids = [
        "restless.txt --scale 15",
        "restless.txt --scale 16",
        "restless.txt --scale 21",
        "restless.txt --scale 27",
        "small.txt --scale 48",
        "--random 30x30 --scale 7",
        "--random 20x20",
        "--random 200x130 --scale 1",
    ];
    let looks = ["", "--style round --theme paper", "--style glow --theme deep-sea", "--caption"];
    let mut slowed = 0;
    for (grid, look) in grids.iter().flat_map(|grid| looks.map(|look| (grid, look))) {
        let length = pick(&[
            "--generations 20",
            "--generations 13 --start 190",
            "--generations 50 --every 5 --start 40",
            "--generations 6 --start 5",
            "--generations 2 --waves",
        ]);
        let plays = pick(&["", "", "", "--hold 20", "--hold 700", "--plays 1", "--plays 4"]);
        let request = format!("animate {grid} {look} {length} {plays} out.gif");
        let stderr = sandbox.run(&request).ok().stderr;
        let mut file = Histories::of(&sandbox.read("out.gif"));
        assert!(file.strobing() <= SAFE_AREA && !stderr.contains("warning"), "{request}: {stderr}");

        let delay = number_after("slowed to ", &stderr);
        assert_eq!(file.delays[1], delay.unwrap_or(40), "{request}");
        if let Some(delay) = delay {
            slowed += 1;
            assert!(stderr.contains("note: ") && stderr.contains("--delay 40"), "{stderr}");
            for own in file.delays.iter_mut().filter(|own| **own == delay) {
                *own -= 10;
            }
            // Shaped cells and large grids are judged by a sample, with a margin for its error.
            let margin = if look.is_empty() { 0 } else { SAFE_AREA / 6 };
            assert!(file.strobing() > SAFE_AREA - margin, "{request}: {delay} ms is too slow");
        }
    }
    assert!((8..=24).contains(&slowed), "{slowed} of 32 were slowed");
}

#[test]
fn a_given_delay_is_kept_and_judged_with_its_skips_seams_and_hold() {
    let sandbox = Sandbox::new();
    for (request, advised) in [
        ("--scale 40 --start 491 --every 5 --generations 200 --delay 40", Some(170)),
        ("--scale 40 --start 487 --every 5 --generations 200 --fps 10", Some(170)),
        ("--scale 40 --start 487 --every 5 --generations 200 --duration 4", Some(170)),
        ("--scale 40 --start 487 --every 5 --generations 200 --delay 170", None),
        ("--scale 14 --start 600 --generations 100 --delay 20", None),
        ("--scale 40 --delay 40 restless.txt cycle", Some(50)),
        ("--scale 40 --delay 40 --plays 1 restless.txt cycle", None),
        ("--scale 40 --delay 40 --hold 300 restless.txt cycle", None),
        ("--scale 40 --delay 30 small.txt 5000", Some(50)),
        ("--scale 40 --delay 40 --start 6 small.txt 5000", None),
        ("--scale 15 --start 600 --generations 30 --delay 20", Some(40)),
        ("--scale 40 --delay 40 small.txt 30", Some(50)),
    ] {
        assert_eq!(advice(&sandbox, request), advised, "{request}");
    }
    let file = Histories::of(&sandbox.read("out.gif"));
    assert!(file.delays == [40; 31] && file.strobing() > SAFE_AREA);
}

#[test]
fn saturated_red_is_unsafe_though_its_luminance_hardly_changes() {
    let sandbox = Sandbox::new();
    let run = "--scale 15 --start 487 --every 5 --generations 45 --delay 40";
    assert_eq!(advice(&sandbox, &format!("--colors navy,darkgreen {run}")), None);
    assert_eq!(advice(&sandbox, &format!("--colors blue,#440000 {run}")), Some(170));
    let file = Histories::of(&sandbox.read("out.gif"));
    assert!(file.strobing_by(red) > SAFE_AREA && file.strobing_by(general) == 0);
}

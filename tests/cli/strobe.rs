//! The warning about flashing, held to a plain checker that reads every pixel of the decoded file.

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

/// What a rule of WCAG measures in a pixel, and whether a change from or to that pixel can count.
type Level = (f64, bool);

fn general(pixel: [u8; 4]) -> Level {
    (luminance(pixel), luminance(pixel) < 0.8)
}

fn red(pixel: [u8; 4]) -> Level {
    let [red, green, blue] = linear(pixel);
    (((red - green - blue) * 320.0).max(0.0), red / (red + green + blue) >= 0.8)
}

/// The places in a pixel's history at which it has changed by `least`, the other way from the last time.
fn transitions(history: &[Level], least: f64) -> Vec<usize> {
    let differ = |low: Level, high: Level| high.0 - low.0 >= least && (low.1 || high.1);
    let mut places = Vec::new();
    let mut rose_last = None;
    for (place, &now) in history.iter().enumerate() {
        let since = &history[places.last().copied().unwrap_or(0)..place];
        if rose_last != Some(true) && since.iter().any(|&then| differ(then, now)) {
            rose_last = Some(true);
            places.push(place);
        } else if rose_last != Some(false) && since.iter().any(|&then| differ(now, then)) {
            rose_last = Some(false);
            places.push(place);
        }
    }
    places
}

fn is_unsafe(movie: &Movie) -> bool {
    breaks_rule(movie, general, 0.1) || breaks_rule(movie, red, 20.0)
}

/// Whether over 21,824 pixels each flash more than three times within some second.
fn breaks_rule(movie: &Movie, level: fn([u8; 4]) -> Level, least: f64) -> bool {
    let enough_plays = 2 + 3000 / movie.delays.iter().sum::<u128>() as usize;
    let plays = if movie.plays == 0 { enough_plays } else { movie.plays as usize };
    let mut times = vec![0];
    for delay in movie.delays.repeat(plays) {
        times.push(times[times.len() - 1] + delay);
    }
    times.pop();

    // Pixels with the same history are judged once.
    let mut histories = vec![Vec::new(); movie.frames[0].len() / 4];
    for frame in &movie.frames {
        for (history, colour) in histories.iter_mut().zip(frame.chunks_exact(4)) {
            history.extend_from_slice(colour);
        }
    }
    histories.sort_unstable();
    let mut areas = vec![0; times.len()];
    for alike in histories.chunk_by(|one, other| one == other) {
        let levels: Vec<_> = alike[0].as_chunks().0.iter().copied().map(level).collect();
        let changes = transitions(&levels.repeat(plays), least);
        if changes.len() <= 6 {
            continue;
        }
        for (area, &start) in areas.iter_mut().zip(&times) {
            let within =
                changes.iter().filter(|&&change| (start..start + 1000).contains(&times[change]));
            if within.count() > 6 {
                *area += alike.len();
            }
        }
    }
    areas.iter().any(|&area| area > 21_824)
}

/// The delay that the warning advises, if there is a warning.
fn advice(sandbox: &Sandbox, request: &str) -> Option<String> {
    let stderr = sandbox.run(&format!("animate {request} out.gif")).ok().stderr;
    let (_, warning) = stderr.split_once("three times a second")?;
    warning.split_once("--delay ").unwrap().1.split(' ').next().map(String::from)
}

#[test]
fn the_warning_agrees_with_the_decoded_frames_and_its_advice_is_safe() {
    let sandbox = Sandbox::new();
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let mut pick = |choices: &[&'static str]| choices[random.next_u32() as usize % choices.len()];
    let mut warned = 0;
    let cases = 24;
    for _ in 0..cases {
        let request = [
            pick(&[
                "restless.txt --scale 16",
                "restless.txt --scale 24",
                "small.txt --scale 48",
                "--random 30x30 --scale 7",
            ]),
            pick(&[
                "--generations 25",
                "--generations 12 --start 190",
                "--generations 70 --every 5 --start 40",
                "--generations 6 --start 5",
                "--generations 3 --waves",
            ]),
            pick(&["", "", "--theme viridis", "--theme paper", "--theme deep-sea"]),
            pick(&["", "", "--style round", "--style glow", "--caption"]),
            pick(&["", "", "--hold 20", "--hold 700"]),
            pick(&["", "", "--plays 1", "--plays 2"]),
        ]
        .join(" ");
        let delay = pick(&["20", "30", "40", "60", "100"]);
        let advice = advice(&sandbox, &format!("{request} --delay {delay}"));
        let movie = Movie::decode(&sandbox.read("out.gif"));
        assert_eq!(advice.is_some(), is_unsafe(&movie), "{request} --delay {delay}");
        if let Some(delay) = advice {
            warned += 1;
            let slower = sandbox.render(&format!("animate {request} --delay {delay} out.gif"));
            assert!(!is_unsafe(&slower), "{request} --delay {delay}");
        }
    }
    assert!((5..=cases - 5).contains(&warned), "{warned} of {cases} are unsafe");
}

#[test]
fn skipped_generations_seams_and_small_pictures_are_judged_as_shown() {
    let sandbox = Sandbox::new();
    for (request, advised) in [
        ("--scale 40 --start 491 --every 5 --generations 200", Some("170")),
        ("--scale 40 --start 487 --every 5 --generations 200 --delay 100", Some("170")),
        ("--scale 40 --start 487 --every 5 --generations 200 --delay 170", None),
        ("--scale 20 --start 600 --generations 100 --delay 20", Some("100")),
        ("--scale 14 --start 600 --generations 100 --delay 20", None),
        ("--scale 40 restless.txt cycle", Some("100")),
        ("--scale 40 --plays 1 restless.txt cycle", None),
        ("--scale 40 --hold 300 restless.txt cycle", None),
        ("--scale 80 --delay 30 small.txt 5000", Some("100")),
        ("--scale 80 --start 6 small.txt 5000", None),
    ] {
        assert_eq!(advice(&sandbox, request).as_deref(), advised, "{request}");
    }
}

#[test]
fn saturated_red_is_unsafe_though_its_luminance_hardly_changes() {
    let sandbox = Sandbox::new();
    assert!(
        advice(
            &sandbox,
            "--colors navy,darkred --scale 20 --start 487 --generations 40 --delay 20"
        )
        .is_some()
    );
    let movie = Movie::decode(&sandbox.read("out.gif"));
    assert!(breaks_rule(&movie, red, 20.0) && !breaks_rule(&movie, general, 0.1));
    assert!(
        advice(
            &sandbox,
            "--colors navy,darkgreen --scale 20 --start 487 --generations 40 --delay 20"
        )
        .is_none()
    );
}

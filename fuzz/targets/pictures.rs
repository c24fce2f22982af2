//! Any mix of any kind's settings is either refused or drawn: planning and writing never panic.
#![no_main]

use std::io::sink;

use libfuzzer_sys::fuzz_target;
use octoviz::settings::{Key, Kind, PuzzleKind, Settings};
use octoviz::sim::Puzzle;
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::Numbers;

/// Settings that keep a run short, for the kinds that have them. The fuzzer may set them again.
const SMALL: [(&str, &str); 4] =
    [("generations", "12"), ("max-generations", "200"), ("max-candidates", "400"), ("scale", "1")];
/// These would only make a run long.
const LEFT_ALONE: [&str; 4] = ["max-generations", "max-candidates", "threads", "random"];
/// Values that text would seldom hit on.
const WORDS: [&str; 9] =
    ["sync", "cycle", "auto", "0,1,sync", "0.25", "700", "9kB", "navy", "navy,gold"];
/// A larger picture is planned, but not written.
const MAX_PIXELS: u64 = 4_000_000;

/// A value for `key`: one of its choices, a small number, a word, or any text.
fn value(key: &Key, dial: u8, text: &str) -> String {
    let pick = |count: usize| usize::from(dial) % count;
    if key.value_name.is_none() {
        return "true".into();
    }
    if !key.choices.is_empty() {
        return key.choices[pick(key.choices.len())].clone();
    }
    match dial {
        0..128 => (dial / 2).to_string(),
        128..192 => WORDS[pick(WORDS.len())].into(),
        _ => text.into(),
    }
}

fn puzzle(kind: PuzzleKind, bytes: &[u8]) -> Option<Puzzle> {
    match (kind, bytes) {
        (PuzzleKind::Cavern, &[columns, rows, seed, ..]) => {
            let side = |byte: u8| 1 + usize::from(byte % 5);
            Cavern::random(side(columns), side(rows), seed.into()).ok().map(Puzzle::Cavern)
        }
        (PuzzleKind::Cavern, _) => None,
        (PuzzleKind::Computer, _) => {
            let numbers: Vec<_> = bytes.iter().take(40).map(|byte| byte % 8).collect();
            Some(Puzzle::Computer(Numbers::new(numbers).ok()?.into()))
        }
    }
}

/// Which key to set, and the dial and text that [`value`] takes.
type Change<'a> = (u8, u8, &'a str);

fuzz_target!(|input: (u8, Vec<Change<'_>>, &[u8])| {
    let (kind, changes, bytes) = input;
    let kind = Kind::ALL[usize::from(kind) % Kind::ALL.len()];
    let mut settings = Settings::new(kind);
    for (name, value) in SMALL.into_iter().chain([("threads", "1")]) {
        _ = settings.set(name, value);
    }
    let mut keys = kind.keys();
    keys.retain(|key| !LEFT_ALONE.contains(&key.name.as_str()));
    for (key, dial, text) in changes {
        let key = &keys[usize::from(key) % keys.len()];
        _ = settings.set(&key.name, &value(key, dial, text));
    }

    let Ok(planned) = settings.plan(puzzle(kind.about().puzzle, bytes).as_ref()) else { return };
    let picture = planned.picture;
    let (width, height) = picture.size();
    let pixels = (u64::from(width) * u64::from(height)).saturating_mul(picture.frame_count());
    if pixels > MAX_PIXELS || picture.format().outside_program().is_some() {
        return;
    }
    let report = picture.write(sink()).unwrap();
    assert!(report.frames > 0 && report.frames == picture.frame_count());
    assert!(settings.file().max_bytes.is_none_or(|most| report.bytes <= most.0));
});

//! The library's puzzles, pictures, formats and settings, from which the page builds its controls.

use octoviz::settings::{Key, Kind, PuzzleKind};
use serde_json::{Value, json};

use crate::{input, limits};

/// Settings that mean nothing here: a worker has one thread, and a format is chosen on its own.
const UNUSED: [&str; 2] = ["threads", "format"];

pub fn catalogue() -> Value {
    json!({
        "examples": {
            "grid": input::example(PuzzleKind::Cavern),
            "program": input::example(PuzzleKind::Computer),
        },
        "kinds": Vec::from_iter(Kind::ALL.iter().copied().map(kind)),
        "maxInputBytes": limits::INPUT_BYTES,
    })
}

fn kind(kind: Kind) -> Value {
    let about = kind.about();
    let mut formats = Vec::new();
    for format in about.formats {
        if format.outside_program().is_none() {
            formats.push(json!({"name": format.to_string(), "moves": format.moves()}));
        }
    }

    // The page always has an input, so it needs no setting that stands in for one.
    let keys = kind.keys();
    let is_source = |name| keys.iter().any(|key| key.name == name && key.is_source);
    let offered = keys.iter().filter(|key| {
        !key.is_source && !key.requires.is_some_and(is_source) && !UNUSED.contains(&&*key.name)
    });
    json!({
        "name": kind.to_string(),
        "puzzle": about.puzzle.noun(),
        "formats": formats,
        "keys": Vec::from_iter(offered.map(key)),
    })
}

fn key(key: &Key) -> Value {
    json!({
        "name": key.name,
        "help": key.help,
        "valueName": key.value_name,
        "choices": key.choices,
        "default": key.default,
        "heading": key.heading,
        "common": key.is_common,
    })
}

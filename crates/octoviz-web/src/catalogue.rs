//! The library's puzzles, pictures, formats and settings, from which the page builds its controls.

use octoviz::settings::{Key, Kind, PuzzleKind, ValueType};
use octoviz::{Format, Preset, Theme};
use serde_json::{Map, Value, json};

use crate::{input, limits};

/// Settings that mean nothing here: a worker has one thread, the format has its own control, and the
/// page has one input.
const UNUSED: [&str; 3] = ["threads", "format", "compare"];

pub fn catalogue() -> Value {
    let mut swatches = Map::new();
    for name in Theme::NAMES {
        let theme: Theme = name.parse().expect("a theme's name is known");
        swatches.insert(name.to_string(), theme.swatch().map(|color| color.to_string()).into());
    }
    json!({
        "examples": {
            "grid": input::example(PuzzleKind::Cavern),
            "program": input::example(PuzzleKind::Computer),
        },
        "kinds": Vec::from_iter(Kind::ALL.iter().copied().map(kind)),
        "presets": Preset::NAMES,
        "swatches": swatches,
        "maxInputBytes": limits::INPUT_BYTES,
    })
}

/// The settings that get a control. `random` and `program` get none, as the page always supplies an input.
pub fn keys(kind: Kind) -> Vec<Key> {
    let all = kind.keys();
    let is_source = |name| all.iter().any(|key| key.name == name && key.is_source);
    let mut keys = all.clone();
    keys.retain(|key| {
        let is_for_source = key.is_source || key.requires.is_some_and(is_source);
        !is_for_source && !UNUSED.contains(&&*key.name)
    });
    keys
}

/// How the page shows a picture in this format.
pub fn motion(format: Format, moves: bool) -> &'static str {
    match (format.is_live(), moves) {
        (true, _) => "live",
        (false, true) => "moving",
        (false, false) => "still",
    }
}

fn kind(kind: Kind) -> Value {
    let about = kind.about();
    let mut formats = Map::new();
    for &format in about.formats.iter().filter(|format| format.outside_program().is_none()) {
        let moves = format.moves() || about.formats[0].moves();
        formats.insert(format.to_string(), motion(format, moves).into());
    }
    json!({
        "name": kind.to_string(),
        "puzzle": about.puzzle.noun(),
        "formats": formats,
        "keys": Vec::from_iter(keys(kind).iter().map(key)),
    })
}

fn key(key: &Key) -> Value {
    let control = match key.value_type {
        ValueType::Font => "font",
        _ if key.is_repeatable => "lines",
        _ if key.is_list => "text",
        ValueType::Switch => "switch",
        ValueType::Choice => "choice",
        ValueType::Number => "number",
        ValueType::Color => "color",
        _ => "text",
    };
    let slider = key.slider.map(|it| json!({"min": it.least, "max": it.most, "step": it.step}));
    json!({
        "name": key.name,
        "help": key.help,
        "type": control,
        "slider": slider,
        "words": key.words,
        "example": key.example,
        "heading": key.heading,
        "common": key.is_common,
    })
}

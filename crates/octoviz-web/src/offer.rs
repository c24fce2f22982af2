//! What a figure's choices come to: which of them apply, and which controls can do something.
//!
//! The page remembers every choice. One that cannot apply now, as waves cannot on a card, is left out
//! here, and applies again when it can.

use octoviz::Format;
use octoviz::settings::{Key, Kind, Refusal, Settings};
use serde_json::{Map, Value, json};

use crate::{Failure, catalogue, text};

/// The settings that never give way to another.
const FIRM: [&str; 2] = ["preset", "no-answer"];

/// A setting's name, and its value as it was typed.
type Choice<'a> = (&'a str, &'a str);

pub fn offer(call: &Value) -> Result<Value, Failure> {
    let kind: Kind = text(call, "kind").parse().map_err(Failure::new)?;
    let choices = choices(call);
    let preset = Vec::from_iter(choices.iter().copied().filter(|&(name, _)| name == "preset"));

    let wanted = call["formats"].as_array().expect("formats are a list");
    let formats = Vec::from_iter(
        (wanted.iter().filter_map(|name| name.as_str()?.parse().ok()))
            .filter(|&format| is_valid(&lenient(kind, format, &preset))),
    );
    let format = *formats.first().ok_or_else(|| Failure::new("no format suits this preset"))?;
    let applied = applicable(kind, format, &choices);

    let keys = catalogue::keys(kind);
    let settings = lenient(kind, format, &applied);
    let mut controls = Map::new();
    for key in &keys {
        // Choosing a setting displaces one that it excludes, so that one does not stand in its way.
        let mut others = applied.clone();
        others
            .retain(|(name, _)| !keys.iter().any(|other| other.name == *name && clash(key, other)));
        if key.name == "preset" || lenient(kind, format, &others).can_affect(&key.name) {
            let allows = |choice: &&String| {
                let changed = [&others[..], &[(&key.name, choice)]].concat();
                !is_valid(&settings) || is_valid(&lenient(kind, format, &changed))
            };
            let allowed = Vec::from_iter(key.choices.iter().filter(allows));
            let value = settings.in_force(&key.name);
            controls.insert(key.name.clone(), json!({"value": value, "choices": allowed}));
        }
    }
    Ok(json!({
        "formats": Vec::from_iter(formats.iter().map(Format::to_string)),
        "settings": Map::from_iter(applied.into_iter().map(|(name, value)| (name.into(), value.into()))),
        "controls": controls,
    }))
}

/// A call's settings, oldest first.
pub fn choices(call: &Value) -> Vec<Choice<'_>> {
    let settings = call["settings"].as_object().expect("settings are a map");
    Vec::from_iter(settings.keys().map(|name| (name.as_str(), text(&call["settings"], name))))
}

/// A setting that may be given several times has a value on each line.
pub fn set(settings: &mut Settings, (name, value): Choice) -> Result<(), Refusal> {
    if !settings.kind().keys().iter().any(|key| key.name == name && key.is_repeatable) {
        return settings.set(name, value);
    }
    value
        .lines()
        .filter(|line| !line.trim().is_empty())
        .try_for_each(|line| settings.set(name, line))
}

/// Adds to `applied` the choices that can do something. Of two that clash, the newer wins.
/// One whose value is merely wrong stays, so that planning says what is wrong with it.
fn applicable<'a>(kind: Kind, format: Format, choices: &[Choice<'a>]) -> Vec<Choice<'a>> {
    let mut applied = choices.to_vec();
    applied.retain(|(name, _)| FIRM.contains(name));
    let mut left = Vec::from_iter(choices.iter().rev().filter(|choice| !applied.contains(choice)));
    let fits = |applied: &[Choice], choice: Choice| {
        is_valid(&lenient(kind, format, &[applied, &[choice]].concat()))
    };
    while let Some(index) = left.iter().position(|&&choice| fits(&applied, choice)) {
        applied.push(*left.remove(index));
    }

    let keys = kind.keys();
    let key = |name: &str| keys.iter().find(|key| key.name == name);
    let valid = lenient(kind, format, &applied);
    left.retain(|(name, _)| {
        let mut applied_keys = applied.iter().filter_map(|(name, _)| key(name));
        key(name)
            .is_some_and(|key| key.choices.is_empty() && !applied_keys.any(|it| clash(key, it)))
    });
    applied.extend(left);
    applied
        .retain(|&(name, _)| FIRM.contains(&name) || key(name).is_none() || valid.can_affect(name));
    applied
}

/// The settings of those choices that can be parsed.
fn lenient(kind: Kind, format: Format, choices: &[Choice]) -> Settings {
    let mut settings = Settings::new(kind);
    settings.file_mut().format = Some(format);
    for &choice in choices {
        // Planning reports a value that cannot be parsed.
        let _ = set(&mut settings, choice);
    }
    settings
}

fn is_valid(settings: &Settings) -> bool {
    settings.check(true).is_ok()
}

fn clash(one: &Key, other: &Key) -> bool {
    one.excludes.contains(&other.name.as_str()) || other.excludes.contains(&one.name.as_str())
}

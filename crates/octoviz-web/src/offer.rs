//! Works out which of the user's choices (the settings they have changed) apply, and which controls to offer.
//!
//! The page remembers every choice. A choice that conflicts with the others, such as waves with the `card`
//! preset, is left out here, and applies again once the conflict is gone.

use octoviz::Format;
use octoviz::settings::{Key, Kind, Refusal, Settings};
use serde_json::{Map, Value, json};

use crate::{Failure, catalogue, text};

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
        // Choosing this setting would replace the choices that it excludes, so test it without them.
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

/// Applies one choice. For a repeatable setting, each line of `value` that is not blank is a separate value.
pub fn set(settings: &mut Settings, (name, value): Choice) -> Result<(), Refusal> {
    if !settings.kind().keys().iter().any(|key| key.name == name && key.is_repeatable) {
        return settings.set(name, value);
    }
    value
        .lines()
        .filter(|line| !line.trim().is_empty())
        .try_for_each(|line| settings.set(name, line))
}

/// The choices that have an effect. In a conflict the preset wins, and otherwise the newer choice.
/// A choice with an invalid value is kept, so that planning reports it.
fn applicable<'a>(kind: Kind, format: Format, choices: &[Choice<'a>]) -> Vec<Choice<'a>> {
    let keys = kind.keys();
    let key = |name: &str| keys.iter().find(|key| key.name == name);
    let mut applied: Vec<Choice> = Vec::new();
    // An old link may hold a setting that has since been retired.
    for &(name, value) in choices.iter().filter(|(name, _)| !kind.is_retired(name)) {
        applied.retain(|(older, _)| !key(older).zip(key(name)).is_some_and(|(a, b)| clash(a, b)));
        applied.push((name, value));
    }
    let newest_first = applied.iter().rev().map(|(name, _)| name.to_string());
    let optional = Vec::from_iter(newest_first.filter(|name| name != "preset"));
    let dropped = lenient(kind, format, &applied).inapplicable(&optional);
    applied.retain(|(name, _)| !dropped.iter().any(|dropped| dropped == name));
    applied
}

/// Builds settings from `choices`, skipping any choice that cannot be parsed.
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

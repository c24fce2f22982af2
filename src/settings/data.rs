//! Reads settings from JSON, or any other data that serde reads, by the rules that flags follow.

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{Kind, Refusal, Settings};

impl Settings {
    /// Reads a map from the names of settings to their values: text, numbers, `true` or `false`,
    /// lists of those, or `null` for no value. A list gives a repeatable setting several values.
    pub fn from_map<'de>(kind: Kind, map: impl Deserializer<'de>) -> Result<Self, Refusal> {
        let mut settings = Self::new(kind);
        let keys = kind.keys();
        for (name, value) in Map::deserialize(map).map_err(Refusal::unreadable)? {
            let items = match value {
                _ if value.is_null() || kind.is_retired(&name) => continue,
                Value::Array(items) => items.iter().map(as_typed).collect::<Result<_, _>>()?,
                value => vec![as_typed(&value)?],
            };
            let is_repeatable = keys.iter().any(|key| key.name == name && key.is_repeatable);
            for text in if is_repeatable { items } else { vec![items.join(",")] } {
                settings.set(&name, &text)?;
            }
        }
        Ok(settings)
    }
}

/// A value as it would be typed after a flag.
fn as_typed(value: &Value) -> Result<String, Refusal> {
    match value {
        Value::String(text) => Ok(text.clone()),
        // Rust prints `20.0` as `20`, which a setting that takes a whole number accepts.
        Value::Number(number) if number.is_f64() => Ok(number.as_f64().unwrap_or(0.0).to_string()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(Refusal::unreadable(format!("{value} is not text, a number, true or false"))),
    }
}

//! Reads settings from JSON, or any other data that serde reads, by the rules that flags follow.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::{Kind, Refusal, Settings};
use crate::Error;

impl Settings {
    /// Reads a map from the names of settings to their values: text, numbers, `true` or `false`,
    /// lists of those, or `null` for no value.
    pub fn from_map<'de>(kind: Kind, map: impl Deserializer<'de>) -> Result<Self, Refusal> {
        let entries = BTreeMap::<String, Option<Text>>::deserialize(map)
            .map_err(|error| Error::BadValue(error.to_string()))?;
        let mut settings = Self::new(kind);
        for (name, value) in entries {
            if let Some(Text(text)) = value {
                settings.set(&name, &text)?;
            }
        }
        Ok(settings)
    }
}

/// A value as it would be typed after its flag.
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(data: D) -> Result<Self, D::Error> {
        data.deserialize_any(TextVisitor).map(Self)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, true or false, or a list of them")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<String, E> {
        Ok(truth.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<String, A::Error> {
        let mut items = Vec::new();
        while let Some(Text(item)) = list.next_element()? {
            items.push(item);
        }
        Ok(items.join(","))
    }
}

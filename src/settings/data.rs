//! Reads settings from JSON, or any other data that serde reads, by the rules that flags follow.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::{Kind, Refusal, Settings};

impl Settings {
    /// Reads a map from the names of settings to their values: text, numbers, `true` or `false`,
    /// lists of those, or `null` for no value. A list gives a repeatable setting several values.
    pub fn from_map<'de>(kind: Kind, map: impl Deserializer<'de>) -> Result<Self, Refusal> {
        let entries =
            BTreeMap::<String, Option<Text>>::deserialize(map).map_err(Refusal::unreadable)?;
        let mut settings = Self::new(kind);
        let keys = kind.keys();
        for (name, value) in entries {
            let Some(Text(items)) = value.filter(|_| !kind.is_retired(&name)) else { continue };
            let is_repeatable = keys.iter().any(|key| key.name == name && key.is_repeatable);
            for text in if is_repeatable { items } else { vec![items.join(",")] } {
                settings.set(&name, &text)?;
            }
        }
        Ok(settings)
    }
}

/// A value, or the items of a list, as they would be typed after a flag.
struct Text(Vec<String>);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(data: D) -> Result<Self, D::Error> {
        data.deserialize_any(TextVisitor)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, true or false, or a list of them")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Text, E> {
        Ok(Text(vec![text.into()]))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Text, E> {
        Ok(Text(vec![truth.to_string()]))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Text, E> {
        Ok(Text(vec![number.to_string()]))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Text, E> {
        Ok(Text(vec![number.to_string()]))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Text, E> {
        Ok(Text(vec![number.to_string()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Text, A::Error> {
        let mut items = Vec::new();
        while let Some(Text(item)) = list.next_element()? {
            items.extend(item);
        }
        Ok(Text(items))
    }
}

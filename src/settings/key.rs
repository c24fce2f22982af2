//! Declares a setting once, as a field. Its flag, manifest key, JSON key and help all follow.

use super::value::Value;

pub(super) const LOOK: &str = "Look";
pub(super) const TIMING: &str = "Timing";
pub(super) const FILE: &str = "File";
pub(super) const LIMITS: &str = "Limits";

/// What a front end needs to offer a setting: as a flag, a key of a manifest, or a control.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// Its name, such as `max-bytes`. The flag is this after two hyphens.
    pub name: String,
    /// Another name that it answers to.
    pub alias: Option<&'static str>,
    /// One line of help.
    pub help: String,
    /// More help, or nothing.
    pub details: String,
    /// What help calls its value, such as `SIZE`. A switch has none, and is `true` or `false`.
    pub value_name: Option<&'static str>,
    /// Every value that it takes, if they are a few words.
    pub choices: Vec<String>,
    /// The value that it has when nothing is set, if one value says that.
    pub default: Option<String>,
    /// The heading that it is listed under. Without one, it says what is shown.
    pub heading: Option<&'static str>,
    /// Whether it is among the few that a short help lists.
    pub is_common: bool,
    /// Whether it means the same on every picture that has it, so that a site may set it for all.
    pub is_shared: bool,
    /// Whether one value is itself a list, with commas between its items.
    pub is_list: bool,
    /// Whether it supplies the puzzle, in place of an input.
    pub is_source: bool,
    /// The settings that it cannot be used with. Of two, only one names the other.
    pub excludes: Vec<&'static str>,
    /// The setting without which it means nothing.
    pub requires: Option<&'static str>,
}

/// What may stand in a field's `#[key(...)]`.
impl Key {
    /// The key of the field `name`. The first paragraph of its doc comment is the help.
    pub(super) fn new(name: &str, doc: &[&str]) -> Self {
        let lines: Vec<_> = doc.iter().map(|line| line.trim()).collect();
        let doc = lines.join("\n");
        let (help, details) = doc.split_once("\n\n").unwrap_or((&doc, ""));
        Self {
            name: name.replace('_', "-"),
            help: help.replace('\n', " ").trim_end_matches('.').into(),
            details: details.into(),
            ..Self::default()
        }
    }

    pub(super) fn value(self, name: &'static str) -> Self {
        Self { value_name: Some(name), ..self }
    }

    pub(super) fn alias(self, name: &'static str) -> Self {
        Self { alias: Some(name), ..self }
    }

    pub(super) fn heading(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    pub(super) fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    pub(super) fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    pub(super) fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    pub(super) fn source(self) -> Self {
        Self { is_source: true, ..self }
    }

    pub(super) fn excludes(mut self, other: &'static str) -> Self {
        self.excludes.push(other);
        self
    }

    pub(super) fn requires(self, other: &'static str) -> Self {
        Self { requires: Some(other), ..self }
    }
}

/// Where one setting is kept, whatever its type.
pub(super) trait Slot {
    fn set(&mut self, text: &str) -> Result<(), String>;
    fn clear(&mut self);
}

/// A field of some settings: an optional value, a switch, or a whole group of further fields.
///
/// `field` is the name that it has in its struct.
pub(super) trait Field {
    /// Adds its keys to `keys`, each with its value as text if it is set.
    fn describe(&self, key: Key, keys: &mut Vec<(Key, Option<String>)>);

    /// The slot of the field named `wanted`.
    fn slot(&mut self, field: &str, wanted: &str) -> Option<&mut dyn Slot>;
}

impl<T: Value> Slot for Option<T> {
    fn set(&mut self, text: &str) -> Result<(), String> {
        *self = Some(T::parse(text)?);
        Ok(())
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl<T: Value> Field for Option<T> {
    fn describe(&self, mut key: Key, keys: &mut Vec<(Key, Option<String>)>) {
        key.choices = T::CHOICES.iter().map(|choice| choice.to_string()).collect();
        key.value_name.get_or_insert(if key.choices.is_empty() { "N" } else { "NAME" });
        keys.push((key, self.as_ref().map(T::spell)));
    }

    fn slot(&mut self, field: &str, wanted: &str) -> Option<&mut dyn Slot> {
        if field == wanted { Some(self) } else { None }
    }
}

impl Slot for bool {
    fn set(&mut self, text: &str) -> Result<(), String> {
        *self = text.parse().map_err(|_| "expected true or false")?;
        Ok(())
    }

    fn clear(&mut self) {
        *self = false;
    }
}

impl Field for bool {
    fn describe(&self, key: Key, keys: &mut Vec<(Key, Option<String>)>) {
        keys.push((key, self.then(|| self.to_string())));
    }

    fn slot(&mut self, field: &str, wanted: &str) -> Option<&mut dyn Slot> {
        if field == wanted { Some(self) } else { None }
    }
}

/// Defines a struct of settings. A field is an `Option` of a [`Value`], a `bool`, or another such
/// struct, whose keys it then has too. `#[key(common, value = "MS")]` calls those methods of [`Key`].
macro_rules! settings {
    (
        $(#[$about:meta])*
        pub struct $name:ident {
            $(
                $(#[doc = $doc:literal])*
                $(#[key($($method:ident $(= $argument:expr)?),*)])?
                pub $field:ident: $type:ty,
            )*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        #[allow(rustdoc::broken_intra_doc_links, reason = "help gives a default in brackets")]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        const _: () = {
            use $crate::settings::key::{Field, Key, Slot};

            impl Field for $name {
                fn describe(&self, _: Key, keys: &mut Vec<(Key, Option<String>)>) {
                    $(
                        let key = Key::new(stringify!($field), &[$($doc),*]);
                        self.$field.describe(key$($(.$method($($argument)?))*)?, keys);
                    )*
                }

                fn slot(&mut self, _: &str, wanted: &str) -> Option<&mut dyn Slot> {
                    None$(.or(self.$field.slot(stringify!($field), wanted)))*
                }
            }
        };
    };
}

pub(super) use settings;

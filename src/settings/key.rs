//! Declares each setting once, as a field from which its flag, manifest key, JSON key and help are derived.

use super::value::{Value, ValueType};

pub(super) const LOOK: &str = "Look";
pub(super) const TIMING: &str = "Timing";
pub(super) const FILE: &str = "File";
pub(super) const LIMITS: &str = "Limits";

/// Describes a setting, so that a front end can make it a flag, a manifest key or a form control.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// Its name, such as `max-bytes`. The flag is this after two hyphens.
    pub name: String,
    /// Another name for it.
    pub alias: Option<&'static str>,
    /// One line of help.
    pub help: String,
    /// Longer help, which may be empty.
    pub details: String,
    /// The type of its value, or of each item if it is a list.
    pub value_type: ValueType,
    /// The placeholder for its value in help, such as `SIZE`. A switch, which is `true` or `false`, has none.
    pub value_name: Option<&'static str>,
    /// Its allowed values, if it is a choice.
    pub choices: Vec<String>,
    /// The words that it takes in place of a number, such as `forever`.
    pub words: &'static [&'static str],
    /// The useful range of a number. It may take numbers beyond that.
    pub slider: Option<Slider>,
    /// Its default, unless that depends on the input or on other settings.
    pub default: Option<String>,
    /// A typical value other than the default. Switches, choices and fonts have none.
    pub example: Option<&'static str>,
    /// The heading that help lists it under. Settings that choose what is shown have none.
    pub heading: Option<&'static str>,
    /// Whether the short help (`-h`) lists it.
    pub is_common: bool,
    /// Whether it means the same on every picture that has it, so that `[defaults]` may set it.
    pub is_shared: bool,
    /// Whether one value is itself a list, with commas between its items.
    pub is_list: bool,
    /// Whether it may be given several times, each adding a value.
    pub is_repeatable: bool,
    /// Whether it supplies the puzzle in place of an input file, as `random` and `program` do.
    pub is_source: bool,
    /// The settings that it cannot be used with. Only one of each pair lists the other.
    pub excludes: Vec<&'static str>,
    /// Another setting that must be given with it.
    pub requires: Option<&'static str>,
}

/// The range and the step of a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slider {
    /// Its lowest value.
    pub least: f64,
    /// Its highest value.
    pub most: f64,
    /// The distance between its values.
    pub step: f64,
}

pub(super) fn slider<T: Into<f64>>(least: T, most: T, step: T) -> Slider {
    Slider { least: least.into(), most: most.into(), step: step.into() }
}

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

    /// Fills in the parts that depend on the field's type.
    fn of_type<T: Value>(self) -> Self {
        let usual_name = if T::TYPE == ValueType::Choice { "NAME" } else { "N" };
        Self {
            value_type: T::TYPE,
            value_name: self.value_name.or(Some(usual_name)),
            choices: T::CHOICES.iter().map(|choice| choice.to_string()).collect(),
            words: T::WORDS,
            ..self
        }
    }
}

/// A key, and the values that it has been given, as text.
pub(super) type KeyValues = (Key, Vec<String>);

/// The field that holds one setting, whatever its type.
pub(super) trait Slot {
    /// Parses and stores `text`. The error says what was expected.
    fn set(&mut self, text: &str) -> Result<(), String>;

    fn clear(&mut self);

    /// Adds the field's type to the declared `key`, and returns that key with the field's current values.
    fn with_values(&self, key: Key) -> KeyValues;
}

impl<T: Value> Slot for Option<T> {
    fn set(&mut self, text: &str) -> Result<(), String> {
        T::parse(text).map(|value| *self = Some(value))
    }

    fn clear(&mut self) {
        *self = None;
    }

    fn with_values(&self, key: Key) -> KeyValues {
        (key.of_type::<T>(), self.iter().map(T::spell).collect())
    }
}

impl<T: Value> Slot for Vec<T> {
    fn set(&mut self, text: &str) -> Result<(), String> {
        T::parse(text).map(|value| self.push(value))
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn with_values(&self, key: Key) -> KeyValues {
        (Key { is_repeatable: true, ..key.of_type::<T>() }, self.iter().map(T::spell).collect())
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

    fn with_values(&self, key: Key) -> KeyValues {
        (key, if *self { vec!["true".into()] } else { Vec::new() })
    }
}

/// A field of a `settings!` struct: one [`Slot`], or a struct of several.
pub(super) trait Slots {
    /// Adds an entry for each of its settings. `key` holds the field's `#[key]` attributes.
    fn describe(&self, key: Key, entries: &mut Vec<KeyValues>);

    /// Finds the setting `wanted`. `field` is the name of this field in its struct.
    fn slot(&mut self, field: &str, wanted: &str) -> Option<&mut dyn Slot>;
}

impl<S: Slot> Slots for S {
    fn describe(&self, key: Key, entries: &mut Vec<KeyValues>) {
        entries.push(self.with_values(key));
    }

    fn slot(&mut self, field: &str, wanted: &str) -> Option<&mut dyn Slot> {
        if field == wanted { Some(self) } else { None }
    }
}

/// Defines a struct of settings. A field is an `Option` or a `Vec` of a [`Value`], a `bool`, or
/// another such struct, whose keys are included. `#[key(is_common, value_name = "MS")]` sets those
/// fields of its [`Key`].
macro_rules! settings {
    (@value) => { true };
    (@value $value:expr) => { $value.into() };
    (
        $(#[$about:meta])*
        pub struct $name:ident {
            $(
                $(#[doc = $doc:literal])*
                $(#[key($($attribute:ident $(= $value:expr)?),*)])*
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
            use $crate::settings::key::{KeyValues, Slots, Key, Slot};

            impl Slots for $name {
                fn describe(&self, _: Key, entries: &mut Vec<KeyValues>) {
                    $(
                        let key = Key {
                            $($($attribute: settings!(@value $($value)?),)*)*
                            ..Key::new(stringify!($field), &[$($doc),*])
                        };
                        self.$field.describe(key, entries);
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

//! The settings of each picture, shared by the command line, manifests and the web page.
//!
//! A setting has one name everywhere: the flag `--max-bytes` is the key `max-bytes` and the field
//! `max_bytes`. Settings hold only what was asked for, and no paths. Planning fills in the defaults.
//!
//! ```
//! use octoviz::settings::{Kind, Settings};
//!
//! let mut settings = Settings::new(Kind::Animate);
//! settings.set("generations", "20")?;
//! settings.set("fps", "10")?;
//! assert_eq!(settings.words(), ["animate", "--generations=20", "--fps=10"]);
//!
//! let planned = settings.plan(None)?;
//! assert_eq!(planned.picture.frame_count(), 21);
//!
//! let refusal = settings.set("scale", "0").unwrap_err();
//! assert_eq!(refusal.setting.as_deref(), Some("scale"));
//! # Ok::<(), octoviz::settings::Refusal>(())
//! ```

mod about;
mod animate;
mod chart;
mod data;
mod defaults;
mod file;
mod filmstrip;
mod in_force;
mod key;
mod kind;
mod look;
mod planned;
mod puzzle;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
mod unused;
mod value;

use octoviz_sim::Puzzle;

pub use about::About;
pub use animate::Animate;
pub use chart::Chart;
pub use file::File;
pub use filmstrip::Filmstrip;
pub use key::{Key, Slider};
use key::{KeyValues, Slot};
use kind::PictureSettings;
pub use kind::{Kind, Settings};
pub use look::{Look, Page};
pub use planned::Planned;
pub use puzzle::{Grid, Program, PuzzleKind};
pub use trace::Trace;
pub use tree::Tree;
pub use value::{Bytes, Cells, FrameRate, Milliseconds, Plays, Seconds, ValueType};

use crate::Format;
pub use crate::error::{Cause, Refusal};
pub use crate::look::Colors;
pub use crate::pictures::animation::{Length, Style};
pub use crate::pictures::chart::NamedCavern;
pub use crate::pictures::filmstrip::Moments;
pub use crate::pictures::trace::TraceView;
pub use crate::pictures::tree::{Labels, Repeats, Show};

impl Settings {
    /// Sets one setting from its value as it would be typed, or adds the value to a repeatable one.
    /// A switch is `true` or `false`. Setting `caption` to `false` turns on `no-caption`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let kind = self.kind();
        let Some(slot) = self.slot(name).filter(|_| !kind.is_retired(name)) else {
            return match kind.keys().iter().find(|key| key.alias == Some(name)) {
                Some(key) => self.set(&key.name, value),
                None => Err(Refusal::bad_value(name, format!("{kind} has no setting {name:?}"))),
            };
        };
        if let Err(expected) = slot.set(value) {
            let name = name.replace('_', "-");
            let message = format!("invalid value {value:?} for --{name}: {expected}");
            return Err(Refusal::bad_value(&name, message));
        }
        if let Some(opposite) = self.slot(&format!("no-{name}")) {
            let is_off = value == "false";
            opposite.set(&is_off.to_string()).expect("an opposite is a switch");
        }
        Ok(())
    }

    /// Unsets a setting. An unknown name is ignored.
    pub fn clear(&mut self, name: &str) {
        if let Some(slot) = self.slot(name) {
            slot.clear();
        }
    }

    /// The values that a setting has been given, as they could be typed.
    pub fn values(&self, name: &str) -> Vec<String> {
        let entry = self.entries().into_iter().find(|(key, _)| key.name == name);
        entry.map(|(_, values)| values).unwrap_or_default()
    }

    /// The command and flags that make the same picture, not yet quoted for a shell.
    pub fn words(&self) -> Vec<String> {
        let mut words = vec![self.kind().to_string()];
        for (key, values) in self.entries() {
            words.extend(values.iter().map(|value| match key.value_type {
                ValueType::Switch => format!("--{}", key.name),
                _ => format!("--{}={value}", key.name),
            }));
        }
        words
    }

    /// Whether a setting supplies the puzzle, as `random` and `program` do.
    pub fn has_source(&self) -> bool {
        self.given().iter().any(|(key, _)| key.is_source)
    }

    /// Runs the quick checks that do not depend on the input. [`plan`](Self::plan) runs them too.
    pub fn check(&self, has_input: bool) -> Result<(), Refusal> {
        let given = self.given();
        let is_given = |name: &str| given.iter().any(|(key, _)| key.name == name);
        for (Key { name, excludes, requires, is_source, .. }, _) in &given {
            let misuse = |message: String| Err(Refusal::bad_value(name, message));
            if let Some(other) = excludes.iter().find(|other| is_given(other)) {
                return misuse(format!("--{name} cannot be used with --{other}"));
            }
            if let Some(other) = requires.filter(|other| !is_given(other)) {
                return misuse(format!("--{name} needs --{other}"));
            }
            if *is_source && has_input {
                return misuse(format!("give an input or --{name}, not both"));
            }
        }
        // A library caller can assign these fields directly, which skips the range check in their parsers.
        for name in ["duration", "fps"] {
            for value in self.values(name) {
                self.clone().set(name, &value)?;
            }
        }
        let (kind, format) = (self.kind(), self.format());
        if !kind.about().formats.contains(&format) {
            let message = format!("{kind} writes no {format}, only {}", kind.about().extensions());
            return Err(Refusal::bad_value("format", message));
        }
        if self.fields().moves() {
            let can_skip = matches!(self, Self::Animate(Animate { waves: false, .. }));
            self.file().check_timing(format, can_skip)?;
        }
        self.fields().check()
    }

    /// Plans the picture of `input`. Without one, it shows the puzzle that the settings supply, or
    /// else the embedded example. This can be slow if it has to search.
    pub fn plan(&self, input: Option<&Puzzle>) -> Result<Planned, Refusal> {
        self.check(input.is_some())?;
        let mut warnings = self.unused_warnings();
        if self.fields().moves() {
            warnings.extend(self.file().timing_warnings(self.format()));
        }
        Ok(Planned { picture: self.fields().plan(input)?.with_warnings(warnings) })
    }

    fn format(&self) -> Format {
        self.file().format_for(&self.kind().about())
    }

    fn slot(&mut self, name: &str) -> Option<&mut dyn Slot> {
        self.fields_mut().slot("", &name.replace('-', "_"))
    }

    fn entries(&self) -> Vec<KeyValues> {
        let mut entries = Vec::new();
        self.fields().describe(Key::default(), &mut entries);
        entries
    }

    /// The entries of the settings that have a value.
    fn given(&self) -> Vec<KeyValues> {
        self.entries().into_iter().filter(|(_, values)| !values.is_empty()).collect()
    }
}

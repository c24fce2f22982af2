//! What can be asked of each picture, as the command line, a manifest and a web page ask it.
//!
//! A setting has one name everywhere: the flag `--max-bytes` is the key `max-bytes` and the field
//! `max_bytes`. Settings hold only what was asked for, and no paths. Planning fills in the rest.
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

mod advice;
mod animate;
mod chart;
mod data;
mod file;
mod filmstrip;
mod key;
mod kind;
mod look;
mod planned;
mod puzzle;
mod refusal;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
pub(crate) mod value;

use octoviz_sim::Puzzle;

pub use advice::advice;
pub use animate::Animate;
pub use chart::Chart;
pub use file::File;
pub use filmstrip::Filmstrip;
pub use key::Key;
use key::Slot;
use kind::PictureSettings;
pub use kind::{About, Kind, Settings};
pub use look::{Look, Page};
pub use planned::Planned;
pub use puzzle::{Grid, Program, PuzzleKind};
pub use refusal::Refusal;
pub use trace::Trace;
pub use tree::Tree;
pub use value::{Bytes, Cells, FrameRate, Milliseconds, Plays, Seconds};

use crate::Error;
pub use crate::pictures::filmstrip::Moments;

impl Settings {
    /// Sets one setting from its value as it would be typed. A switch is `true` or `false`, and
    /// `false` for `caption` means `no-caption`, as for any switch with such an opposite.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let kind = self.kind();
        let Some(slot) = self.slot(name) else {
            return match kind.keys().iter().find(|key| key.alias == Some(name)) {
                Some(key) => self.set(&key.name, value),
                None => Err(Refusal::misuse(name, format!("{kind} has no setting {name:?}"))),
            };
        };
        if let Err(expected) = slot.set(value) {
            let name = name.replace('_', "-");
            let message = format!("invalid value {value:?} for --{name}: {expected}");
            return Err(Refusal::misuse(&name, message));
        }
        if value == "false"
            && let Some(opposite) = self.slot(&format!("no-{name}"))
        {
            opposite.set("true").expect("an opposite is a switch");
        }
        Ok(())
    }

    /// Becomes `changed`, which has one more of a site's defaults, unless that cannot apply to this
    /// picture, as a delay cannot to a still. Returns whether it did.
    pub fn offer(&mut self, changed: Self) -> bool {
        let is_contradicted =
            |settings: &Self| matches!(settings.check_picture(), Err(Error::Contradiction(_)));
        let has_no_effect = changed.unused().len() > self.unused().len();
        let contradicts = is_contradicted(&changed) && !is_contradicted(self);
        // A picture that would give the answer away is better refused than made.
        let hides_answer = changed.value("no-answer") != self.value("no-answer");
        if (has_no_effect || contradicts) && !hides_answer {
            return false;
        }
        *self = changed;
        true
    }

    /// The command and flags that make the same picture, not yet quoted for a shell.
    pub fn words(&self) -> Vec<String> {
        let mut words = vec![self.kind().to_string()];
        for (key, value) in self.given() {
            words.push(match key.value_name {
                Some(_) => format!("--{}={value}", key.name),
                None => format!("--{}", key.name),
            });
        }
        words
    }

    /// Whether a setting supplies the puzzle, as `random` and `program` do.
    pub fn has_source(&self) -> bool {
        self.given().iter().any(|(key, _)| key.is_source)
    }

    /// Refuses, quickly, all that is wrong whatever the input holds. [`plan`](Self::plan) does too.
    pub fn check(&self, has_input: bool) -> Result<(), Refusal> {
        let given = self.given();
        let is_given = |name: &str| given.iter().any(|(key, _)| key.name == name);
        for (Key { name, excludes, requires, is_source, .. }, _) in &given {
            let misuse = |message| Err(Refusal::misuse(name, message));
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

        let Err(cause) = self.check_picture() else { return self.check_format() };
        let mut refusal = self.refusal(cause, None);
        // The setting at fault is the first without which this complaint goes away.
        let complaint = refusal.cause.to_string();
        for (key, _) in given {
            let mut rest = self.clone();
            rest.slot(&key.name).expect("each key has a slot").clear();
            if !rest.check_picture().is_err_and(|other| other.to_string() == complaint) {
                refusal.setting = Some(key.name);
                break;
            }
        }
        if refusal.setting.as_deref() == Some("from") {
            refusal.advice = self.for_decimal_prefix();
        }
        Err(refusal)
    }

    /// Plans the picture of `input`. Without one, it shows the puzzle that the settings supply, or
    /// else the embedded example. This takes time where it must search.
    pub fn plan(&self, input: Option<&Puzzle>) -> Result<Planned, Refusal> {
        self.check(input.is_some())?;
        let mut warnings = self.unused();
        match self.plan_picture(input, &mut warnings) {
            Ok(picture) => Ok(Planned { picture, about_settings: warnings }),
            Err(cause) => Err(self.refusal(cause, input)),
        }
    }

    fn check_format(&self) -> Result<(), Refusal> {
        let kind = self.kind();
        let formats = kind.about().formats;
        match self.file().format {
            Some(format) if !formats.contains(&format) => {
                let known: Vec<_> = formats.iter().map(|format| format!(".{format}")).collect();
                let message = format!("{kind} writes no {format}, only {}", known.join(", "));
                Err(Refusal::misuse("format", message))
            }
            _ => Ok(()),
        }
    }

    fn unused(&self) -> Vec<String> {
        let leaves_one_frame = |(key, value): &(Key, String)| {
            matches!((key.name.as_str(), value.as_str()), ("generations", "0") | ("preset", "card"))
        };
        self.file().unused(&self.kind().about(), self.given().iter().any(leaves_one_frame))
    }

    fn slot(&mut self, name: &str) -> Option<&mut dyn Slot> {
        self.fields_mut().slot("", &name.replace('-', "_"))
    }

    /// Every key, with its value if it is set.
    fn entries(&self) -> Vec<(Key, Option<String>)> {
        let mut entries = Vec::new();
        self.fields().describe(Key::default(), &mut entries);
        entries
    }

    fn has(&self, name: &str) -> bool {
        self.entries().iter().any(|(key, _)| key.name == name)
    }

    /// The value of a setting as text, if it is set.
    fn value(&self, name: &str) -> Option<String> {
        self.entries().into_iter().find(|(key, _)| key.name == name)?.1
    }

    /// The keys that are set, with their values.
    fn given(&self) -> Vec<(Key, String)> {
        self.entries().into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

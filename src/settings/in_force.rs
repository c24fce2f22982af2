//! Each setting's effective value, and whether it can have any effect, given the other settings.

use std::collections::HashSet;

use super::unused::Unused;
use super::{Settings, ValueType};

impl Settings {
    /// The value of a setting as text: the one given, or else the preset's or the default. It is
    /// `None` for a switch that is off, and where the value depends on the input.
    pub fn in_force(&self, name: &str) -> Option<String> {
        self.values(name).pop().or_else(|| self.defaults().values(name).pop())
    }

    /// Whether changing a setting can change the picture. The answer is false if the other settings and the
    /// format leave the setting with no effect, or if they contradict all its choices and its example value.
    pub fn can_affect(&self, name: &str) -> bool {
        let Some(key) = self.kind().keys().into_iter().find(|key| key.name == name) else {
            return false;
        };
        if self.unused().iter().any(|unused| unused.setting == name) {
            return false;
        }
        // If the user set it, unsetting it is a change. If the settings are invalid, any change may fix them.
        if !self.values(name).is_empty() || self.check(false).is_err() {
            return true;
        }
        let values = match key.value_type {
            ValueType::Font => return true,
            // A switch that a preset has turned on can be turned off only by its opposite.
            ValueType::Switch if self.in_force(name).is_some() => {
                return self.can_affect(&format!("no-{name}"));
            }
            ValueType::Switch => vec!["true"],
            _ => key.choices.iter().map(String::as_str).chain(key.example).collect(),
        };
        values.into_iter().any(|value| {
            let mut changed = self.clone();
            changed.set(name, value).is_ok() && !changed.is_contradicted()
        })
    }

    /// The value that each setting has when it is left out, given the preset and the rest.
    pub fn defaults(&self) -> Self {
        let mut defaults = self.fields().defaults();
        let theme = &mut defaults.look_mut().theme;
        *theme = self.look().theme_of_format(self.file().format).or(*theme);
        defaults
    }

    pub(super) fn unused(&self) -> Vec<Unused> {
        let mut unused = self.fields().unused();
        unused.extend(self.file().unused(&self.kind().about(), self.fields().moves()));
        unused
    }

    /// Warns of the settings that the user set but that have no effect, grouped by the reason.
    pub(crate) fn unused_warnings(&self) -> Vec<String> {
        let mut unused = self.unused();
        let mut seen = HashSet::new();
        unused.retain(|it| !self.values(it.setting).is_empty() && seen.insert(it.setting));
        let mut warnings = Vec::new();
        for group in unused.chunk_by(|one, other| one.why == other.why) {
            let flags: Vec<_> =
                group.iter().map(|unused| format!("--{}", unused.setting)).collect();
            let verb = if flags.len() == 1 { "has" } else { "have" };
            warnings.push(format!("{} {verb} no effect: {}", flags.join(" and "), group[0].why));
        }
        warnings
    }
}

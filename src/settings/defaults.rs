//! Decides which of a site's defaults, such as a manifest's `[defaults]`, apply to one picture.

use super::Settings;
use crate::{Cause, Theme};

impl Settings {
    /// Clears each of the settings named in `defaults` that cannot apply to this picture: one that
    /// has no effect, that contradicts another, or that takes the effect from one of the picture's own.
    ///
    /// The order of `defaults` does not matter. Of two that contradict each other, the one that help
    /// lists first is kept. A theme `auto` that cannot apply becomes `light`, which is what the
    /// SVGs beside the picture show by default.
    pub fn keep_defaults_that_apply(&mut self, defaults: &[&str]) {
        // A picture that would give the answer away is better refused than made.
        let is_optional = |name: &String| defaults.contains(&name.as_str()) && name != "no-answer";
        let given = self.given().into_iter().map(|(key, _)| key.name);
        let (optional, own): (Vec<_>, Vec<_>) = given.partition(is_optional);

        let mut rejected = self.rejected(&optional, &own);
        if self.look().theme == Some(Theme::Auto) && rejected.iter().any(|name| name == "theme") {
            self.look_mut().theme = Some(Theme::Light);
            rejected = self.rejected(&optional, &own);
        }
        *self = self.without(&rejected);
        *self = self.without(&self.unused_among(&optional));
        // A site's width is that of its pages. A cavern with no words has no page, and keeps its pixels.
        if let Self::Animate(animate) = self
            && defaults.contains(&"width")
            && !animate.options().has_page()
        {
            animate.width = None;
        }
    }

    /// Those of the `optional` settings that cannot be added to the picture's `own`.
    fn rejected(&self, optional: &[String], own: &[String]) -> Vec<String> {
        let unused_alone = self.without(optional).unused_among(own).len();
        let is_sound = |settings: &Self| {
            !settings.is_contradicted() && settings.unused_among(own).len() <= unused_alone
        };
        if is_sound(self) {
            return Vec::new();
        }

        // One default can make room for another, as a title does for a font. So after each that is
        // accepted, the rest are all tried again.
        let mut rejected = optional.to_vec();
        let mut index = 0;
        while index < rejected.len() {
            let mut others = rejected.clone();
            others.remove(index);
            if is_sound(&self.without(&others)) {
                rejected = others;
                index = 0;
            } else {
                index += 1;
            }
        }
        rejected
    }

    fn without(&self, names: &[String]) -> Self {
        let mut rest = self.clone();
        for name in names {
            rest.clear(name);
        }
        rest
    }

    fn unused_among(&self, names: &[String]) -> Vec<String> {
        let unused = self.unused();
        let is_unused = |name: &&String| unused.iter().any(|unused| unused.setting == *name);
        names.iter().filter(is_unused).cloned().collect()
    }

    pub(crate) fn is_contradicted(&self) -> bool {
        self.check_picture().is_err_and(|refusal| refusal.cause == Cause::Contradiction)
    }
}

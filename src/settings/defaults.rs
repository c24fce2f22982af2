//! Decides which *optional* settings apply to one picture. These were not chosen for it in particular, and so
//! may be dropped: a manifest's `[defaults]`, or the choices that the web app remembers.

use super::Settings;
use crate::{Cause, Theme};

impl Settings {
    /// Clears each of the settings named in `defaults` that is [inapplicable](Self::inapplicable).
    ///
    /// The order of `defaults` does not matter. If two contradict each other, the one that help lists first
    /// is kept. A theme of `auto` that cannot apply becomes `light`, so that the picture matches what an SVG
    /// with the same settings shows by default.
    pub fn keep_defaults_that_apply(&mut self, defaults: &[&str]) {
        let mut optional = Vec::from_iter(self.given().into_iter().map(|(key, _)| key.name));
        optional.retain(|name| defaults.contains(&name.as_str()));
        let is_auto = self.look().theme == Some(Theme::Auto);
        if is_auto && self.inapplicable(&optional).iter().any(|name| name == "theme") {
            self.look_mut().theme = Some(Theme::Light);
        }
        *self = self.without(&self.inapplicable(&optional));
        // A default `width` is not applied to an animation with nothing around its cells, which keep their size.
        if let Self::Animate(animate) = self
            && defaults.contains(&"width")
            && !animate.options().has_page()
        {
            animate.width = None;
        }
    }

    /// The `optional` settings that cannot apply: each has no effect, contradicts another,
    /// or would leave a setting that is not in `optional` without effect. Earlier names take priority.
    pub fn inapplicable(&self, optional: &[String]) -> Vec<String> {
        // Dropping `no-answer` would reveal the answer, so it is never optional.
        let optional = Vec::from_iter(optional.iter().filter(|name| *name != "no-answer").cloned());
        let mut own = Vec::from_iter(self.given().into_iter().map(|(key, _)| key.name));
        own.retain(|name| !optional.contains(name));
        let mut rejected = self.rejected(&optional, &own);
        rejected.extend(self.without(&rejected).unused_among(&optional));
        rejected
    }

    /// The `optional` settings that cannot be combined with the picture's `own` settings.
    fn rejected(&self, optional: &[String], own: &[String]) -> Vec<String> {
        let unused_alone = self.without(optional).unused_among(own).len();
        let is_consistent = |settings: &Self| {
            !settings.is_contradicted() && settings.unused_among(own).len() <= unused_alone
        };
        if is_consistent(self) {
            return Vec::new();
        }

        // One setting can make another valid: for example, a title gives a font some text to draw. So each
        // time a setting is accepted, all the rejected ones are tried again.
        let mut rejected = optional.to_vec();
        let mut index = 0;
        while index < rejected.len() {
            let mut others = rejected.clone();
            others.remove(index);
            if is_consistent(&self.without(&others)) {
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
        self.fields().check().is_err_and(|refusal| refusal.cause == Cause::Contradiction)
    }
}

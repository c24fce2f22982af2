//! `Settings::offer`, which `Settings::keep_defaults_that_apply` has replaced.

use crate::settings::Settings;

impl Settings {
    /// Becomes `changed`, which has one more of a site's defaults, unless that cannot apply. Returns
    /// whether it did. The result depends on the order of the calls.
    #[doc(hidden)]
    pub fn offer(&mut self, changed: Self) -> bool {
        let has_no_effect = changed.unused_warnings().len() > self.unused_warnings().len();
        let contradicts = changed.is_contradicted() && !self.is_contradicted();
        let hides_answer = changed.look().no_answer != self.look().no_answer;
        let applies = hides_answer || !(has_no_effect || contradicts);
        if applies {
            *self = changed;
        }
        applies
    }
}

//! How a picture says that a setting has no effect.

/// A setting that cannot have any effect, whether or not it is given, and the reason.
pub(super) struct Unused {
    pub setting: &'static str,
    pub why: String,
}

/// Marks each of `settings` as unused, all for the same reason.
pub(super) fn unused(settings: &[&'static str], why: &str) -> Vec<Unused> {
    settings.iter().map(|&setting| Unused { setting, why: why.into() }).collect()
}

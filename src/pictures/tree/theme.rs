//! The tree's names for the themes.

use crate::named::named_enum;

named_enum! {
    /// The themes of [`crate::Theme`]. This is a type of its own, in an order of its own, so that
    /// programs that rely on either keep working.
    pub enum Theme {
        /// [`crate::Theme::Light`].
        Light = "light",
        /// [`crate::Theme::Dark`].
        Dark = "dark",
        /// [`crate::Theme::Pil`].
        Pil = "pil",
        /// [`crate::Theme::DeepSea`].
        DeepSea = "deep-sea",
        /// [`crate::Theme::Viridis`].
        Viridis = "viridis",
        /// [`crate::Theme::Magma`].
        Magma = "magma",
        /// [`crate::Theme::Paper`].
        Paper = "paper",
        /// [`crate::Theme::Auto`].
        Auto = "auto",
    }
}

impl From<Theme> for crate::Theme {
    fn from(theme: Theme) -> Self {
        theme.to_string().parse().expect("both types have the same names")
    }
}

impl From<crate::Theme> for Theme {
    fn from(theme: crate::Theme) -> Self {
        theme.to_string().parse().expect("both types have the same names")
    }
}

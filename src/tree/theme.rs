//! The tree's colours.

use crate::look::Inks;
use crate::named::named_enum;

named_enum! {
    /// The page that a tree is drawn for.
    pub enum Theme {
        /// Dark ink on white.
        Light = "light",
        /// Light ink on near-black.
        Dark = "dark",
    }
}

impl Theme {
    pub(super) const fn inks(self) -> Inks {
        match self {
            Self::Light => Inks::LIGHT,
            Self::Dark => Inks::DARK,
        }
    }
}

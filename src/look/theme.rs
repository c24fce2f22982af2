//! The themes and the presets.

use crate::color::Scheme;
use crate::named::named_enum;

named_enum! {
    /// A set of colours. Every picture takes every theme.
    pub enum Theme {
        /// The greys of the well-known Python PIL visualisation, in which a flash is black.
        Pil = "pil",
        /// Dark water, and flashes of pale bioluminescence.
        DeepSea = "deep-sea",
        /// Matplotlib's viridis.
        Viridis = "viridis",
        /// Matplotlib's magma.
        Magma = "magma",
        /// For light pages: pale blues on white, and deep red flashes.
        Paper = "paper",
        /// Dark ink and rust on white.
        Light = "light",
        /// Light ink and amber on near-black.
        Dark = "dark",
        /// `Light` or `Dark`, as the reader prefers. Only for an SVG or a live figure.
        Auto = "auto",
    }
}

impl Theme {
    /// Which colour of a `light-dark()` pair the theme takes. `Auto` takes the light one.
    pub(crate) fn scheme(self) -> Scheme {
        match self {
            Self::Light | Self::Paper | Self::Auto => Scheme::Light,
            Self::Dark | Self::Pil | Self::DeepSea | Self::Viridis | Self::Magma => Scheme::Dark,
        }
    }
}

named_enum! {
    /// The place that a picture is made for.
    pub enum Preset {
        /// A column of 720 pixels, within the limits of upload sites.
        Blog = "blog",
        /// A phone's 390 pixels, within the same limits.
        Phone = "phone",
        /// A still of 1200 by 630 pixels, for the preview of a link.
        Card = "card",
        /// 1080 by 1080 pixels, still or moving, for a feed.
        Square = "square",
    }
}

//! The embedded fonts. `fonts/subset.py` makes them. Each is opened when first needed.

use std::sync::{LazyLock, OnceLock};

use super::face::{Face, SyntheticBold};

static SANS: LazyLock<Face> = LazyLock::new(|| open(include_bytes!("fonts/Inter-Regular.ttf")));
static SANS_BOLD: LazyLock<Face> =
    LazyLock::new(|| open(include_bytes!("fonts/Inter-SemiBold.ttf")));
static MONO: LazyLock<Face> =
    LazyLock::new(|| open(include_bytes!("fonts/JetBrainsMono-Regular.ttf")));
static MONO_BOLD: LazyLock<Face> =
    LazyLock::new(|| open(include_bytes!("fonts/JetBrainsMono-Bold.ttf")));
static EMOJI: LazyLock<Face> = LazyLock::new(|| open(include_bytes!("fonts/NotoEmoji.ttf")));
/// DejaVu Sans Bold, which has Arabic, Hebrew and thousands of symbols.
static LAST_FALLBACK: OnceLock<Face> = OnceLock::new();

/// Returns a face, or `None` if the web page has not fetched it yet.
pub type Embedded = fn() -> Option<&'static Face>;

pub fn sans(bold: bool) -> Embedded {
    if bold { || Some(&SANS_BOLD) } else { || Some(&SANS) }
}

pub fn mono(bold: bool) -> Embedded {
    if bold { || Some(&MONO_BOLD) } else { || Some(&MONO) }
}

pub fn emoji() -> Option<&'static Face> {
    Some(&EMOJI)
}

pub fn last_fallback() -> Option<&'static Face> {
    #[cfg(not(feature = "fetched-fallback-font"))]
    LAST_FALLBACK.get_or_init(|| open(include_bytes!("fonts/DejaVuSans-Bold.ttf")));
    LAST_FALLBACK.get()
}

pub fn set_last_fallback(font: harfrust::Font) {
    LAST_FALLBACK.get_or_init(|| Face::new(font, SyntheticBold::No));
}

fn open(file: &'static [u8]) -> Face {
    Face::new(harfrust::Font::new(file, 0).expect("an embedded font opens"), SyntheticBold::No)
}

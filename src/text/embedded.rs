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

pub type Embedded = fn() -> &'static Face;

pub fn sans(bold: bool) -> Embedded {
    if bold { || &SANS_BOLD } else { || &SANS }
}

pub fn mono(bold: bool) -> Embedded {
    if bold { || &MONO_BOLD } else { || &MONO }
}

pub fn emoji() -> &'static Face {
    &EMOJI
}

/// The last font to try. The web build fetches it on demand, and until then gets Inter in its place, so the
/// characters that only the fetched font has are reported as missing.
pub fn last_fallback() -> &'static Face {
    #[cfg(not(feature = "fetched-fallback-font"))]
    LAST_FALLBACK.get_or_init(|| open(include_bytes!("fonts/DejaVuSans-Bold.ttf")));
    LAST_FALLBACK.get().unwrap_or_else(|| &SANS)
}

pub fn set_last_fallback(font: harfrust::Font) {
    LAST_FALLBACK.get_or_init(|| Face::new(font, SyntheticBold::No));
}

fn open(file: &'static [u8]) -> Face {
    Face::new(harfrust::Font::new(file, 0).expect("an embedded font opens"), SyntheticBold::No)
}

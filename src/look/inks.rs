//! The colours of a figure, by what they are for.

use crate::color::{Rgb, hex, mix};

/// How much of an ink is in its tint.
const TINT: f32 = 0.22;

#[derive(Clone, Copy, Debug)]
pub struct Inks {
    pub page: Rgb,
    /// Behind every other row.
    pub band: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// Outlines and edges that matter least.
    pub line: Rgb,
    /// Rules and marks that need not be read.
    pub faint: Rgb,
    /// What the figure is about: the answer, or a flash.
    pub accent: Rgb,
    /// What matters next, such as other solutions.
    pub second: Rgb,
    /// Where a moving figure has got to.
    pub active: Rgb,
}

impl Inks {
    pub const LIGHT: Self = Self {
        page: hex(0xffffff),
        band: hex(0xf3f5f8),
        text: hex(0x1b2330),
        muted: hex(0x535e70),
        line: hex(0x7d8898),
        faint: hex(0xc3cbd6),
        accent: hex(0xb04e06),
        second: hex(0x0b746b),
        active: hex(0x1d4ed8),
    };

    pub const DARK: Self = Self {
        page: hex(0x0f141a),
        band: hex(0x181f29),
        text: hex(0xe9eef4),
        muted: hex(0xa3aebc),
        line: hex(0x7b8899),
        faint: hex(0x434e5e),
        accent: hex(0xf5b53a),
        second: hex(0x45cdb5),
        active: hex(0x86b8ff),
    };

    /// The page with a little of an ink in it, to fill a shape with.
    pub fn tint(&self, ink: Rgb) -> Rgb {
        mix(self.page, ink, TINT)
    }

    /// What a moving figure draws on. With [`foregrounds`](Self::foregrounds), they make its palette.
    pub fn papers(&self) -> Vec<Rgb> {
        vec![self.page, self.band]
    }

    /// What a moving figure draws with.
    pub fn foregrounds(&self) -> Vec<Rgb> {
        let Self { text, muted, line, faint, accent, second, active, .. } = *self;
        vec![text, muted, line, faint, accent, second, active, self.tint(second), self.tint(line)]
    }
}

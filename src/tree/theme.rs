//! The tree's colours.

use crate::color::{Rgb, hex, mix};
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

pub(super) struct Inks {
    pub page: Rgb,
    /// Behind every other layer.
    pub band: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// The outlines of dead branches.
    pub line: Rgb,
    /// Rejected digits.
    pub faint: Rgb,
    pub answer: Rgb,
    pub solution: Rgb,
    /// Where the search is, in an animation.
    pub active: Rgb,
}

impl Inks {
    /// The inside of a folded branch.
    pub fn wedge(&self, has_solutions: bool) -> Rgb {
        mix(self.page, if has_solutions { self.solution } else { self.line }, 0.22)
    }
}

impl Theme {
    pub(super) const fn inks(self) -> Inks {
        let [page, band, text, muted, line, faint, answer, solution, active] = match self {
            Self::Light => [
                0xffffff, 0xf3f5f8, 0x1b2330, 0x535e70, 0x7d8898, 0xc3cbd6, 0xb04e06, 0x0b746b,
                0x1d4ed8,
            ],
            Self::Dark => [
                0x0f141a, 0x181f29, 0xe9eef4, 0xa3aebc, 0x7b8899, 0x434e5e, 0xf5b53a, 0x45cdb5,
                0x86b8ff,
            ],
        };
        Inks {
            page: hex(page),
            band: hex(band),
            text: hex(text),
            muted: hex(muted),
            line: hex(line),
            faint: hex(faint),
            answer: hex(answer),
            solution: hex(solution),
            active: hex(active),
        }
    }
}

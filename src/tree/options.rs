//! What can be asked of a tree.

use std::num::NonZeroUsize;

use super::Theme;
use crate::figure::PageOptions;
use crate::named::named_enum;
use crate::{Encoding, Error, Format};

named_enum! {
    /// Which candidates are drawn as nodes.
    pub enum Show {
        /// Those that matched. A strip under each shows its eight next digits.
        Matches = "matches",
        /// Only those that lead to a solution.
        Solutions = "solutions",
        /// Every candidate, with what it printed.
        All = "all",
    }
}

named_enum! {
    /// What is written in a node.
    pub enum Labels {
        /// Its last octal digit.
        Digit = "digit",
        /// The whole prefix of A, in octal.
        Octal = "octal",
        /// The whole prefix of A, in decimal.
        Decimal = "decimal",
    }
}

/// What to draw of a search, and how.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which candidates are nodes.
    pub show: Show,
    /// How many layers to draw below the top node, or `None` for all, up to 100.
    pub depth: Option<NonZeroUsize>,
    /// The octal digits of a prefix, to draw only the subtree under it.
    pub from: Option<String>,
    /// What is written in a node. `None` is the digit, or the octal prefix when all candidates of up
    /// to three layers are shown.
    pub labels: Option<Labels>,
    /// Add the program's listing and formula.
    pub listing: bool,
    /// A heading to put above the answer.
    pub title: Option<String>,
    /// The colours.
    pub theme: Theme,
    /// Leave the page transparent. For stills only.
    pub transparent: bool,
    /// The width in points, from 320 to 10,000, or `None` for 720.
    pub width: Option<u32>,
    /// Pixels a point, from 0.25 to 8. SVG is sized in points.
    pub scale: f32,
    /// The format and, for an animated one, the timing.
    pub encoding: Encoding,
    /// The whole page as the settings ask for it, in place of the fields from `title` on.
    pub(crate) page: Option<PageOptions>,
}

/// A light PNG of the matches, at two pixels a point.
impl Default for Options {
    fn default() -> Self {
        Self {
            show: Show::Matches,
            depth: None,
            from: None,
            labels: None,
            listing: false,
            title: None,
            theme: Theme::Light,
            transparent: false,
            width: None,
            scale: 2.0,
            encoding: Encoding {
                format: Format::Png,
                delay_ms: 60,
                hold_ms: Some(3000),
                ..Encoding::default()
            },
            page: None,
        }
    }
}

impl Options {
    pub(crate) fn page(&self) -> PageOptions {
        if let Some(page) = &self.page {
            return page.clone();
        }
        PageOptions {
            theme: self.theme.into(),
            title: self.title.clone(),
            transparent: self.transparent,
            width: self.width,
            scale: Some(self.scale),
            encoding: self.encoding.clone(),
            ..PageOptions::default()
        }
    }

    /// Refuses options that are wrong whatever the search. [`Tree::new`](super::Tree::new) does too.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(octal) = self.prefix()
            && (octal.is_empty() || octal.contains(|digit| !matches!(digit, '0'..='7')))
        {
            return Err(Error::BadValue(format!(
                "{octal:?} is not a prefix of A in octal: expected digits from 0 to 7"
            )));
        }
        self.page().check()
    }

    /// The digits of `from`.
    pub(super) fn prefix(&self) -> Option<&str> {
        self.from.as_deref().map(|octal| octal.strip_prefix("0o").unwrap_or(octal))
    }

    pub(super) fn label_kind(&self) -> Labels {
        let teaching = self.show == Show::All
            && self.depth.is_some_and(|depth| depth.get() <= 3)
            && self.from.is_none();
        self.labels.unwrap_or(if teaching { Labels::Octal } else { Labels::Digit })
    }
}

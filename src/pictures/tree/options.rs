//! A tree's options.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::error::Refusal;
use crate::named::named_enum;
use crate::page::{PageOptions, timing};

/// A *teaching diagram* shows how digits are tried. It has `--show all`, no `--from`, and at most this `--depth`.
const TEACHING_LAYERS: usize = 3;

named_enum! {
    /// Which candidates are drawn as nodes.
    pub enum Show {
        /// Those that matched.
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

named_enum! {
    /// How often a repeated branch is drawn.
    pub enum Repeats {
        /// Once, with a tag in place of each copy, if the tree is otherwise too crowded to label its nodes.
        Once = "once",
        /// Wherever it occurs.
        All = "all",
    }
}

/// What to draw of a search, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeOptions {
    /// Which candidates are nodes.
    pub show: Show,
    /// How many layers to draw below the top node, or `None` for all, up to 100.
    pub depth: Option<NonZeroUsize>,
    /// The octal digits of a prefix, to draw only the subtree under it.
    pub from: Option<String>,
    /// What is written in a node. `None` means the octal prefix in a teaching diagram, and otherwise the digit.
    pub labels: Option<Labels>,
    /// Add the program's listing and formula.
    pub listing: bool,
    /// Stop at the smallest answer, as a solver does, and point out the first backtrack.
    pub first: bool,
    /// How often a repeated branch is drawn.
    pub repeats: Repeats,
    /// How long one play lasts, including the hold on the last frame. `None` plays at the usual speed.
    pub duration: Option<Duration>,
    pub page: PageOptions,
}

/// A PNG of the matches, in the light theme.
impl Default for TreeOptions {
    fn default() -> Self {
        let mut page = PageOptions::default();
        page.encoding.delay_ms = 60;
        page.encoding.hold_ms = Some(3000);
        Self {
            show: Show::Matches,
            depth: None,
            from: None,
            labels: None,
            listing: false,
            first: false,
            repeats: Repeats::All,
            duration: None,
            page,
        }
    }
}

impl TreeOptions {
    /// Checks the options that do not depend on the search.
    pub fn check(&self) -> Result<(), Refusal> {
        if let Some(octal) = self.prefix()
            && (octal.is_empty() || octal.contains(|digit| !matches!(digit, '0'..='7')))
        {
            let message =
                format!("{octal:?} is not a prefix of A in octal: expected digits from 0 to 7");
            return Err(self.with_octal_advice(Refusal::bad_value("from", message)));
        }
        let page = &self.page;
        page.check()?;
        if self.listing && page.fixed_scale().is_some() {
            let why = "a card or a square has no room for a listing";
            return Err(Refusal::contradiction("listing", why));
        }
        match self.duration {
            Some(duration) if page.moves() => {
                timing::check_duration(duration, &page.encoding, page.encoding.delay_ms)
            }
            _ => Ok(()),
        }
    }

    /// With decimal labels, `from` was probably given in decimal, so this adds its octal form as advice.
    pub(super) fn with_octal_advice(&self, refusal: Refusal) -> Refusal {
        match (self.labels, self.from.as_deref().map(str::parse::<u128>)) {
            (Some(Labels::Decimal), Some(Ok(decimal))) => refusal.advise(format!(
                "--from takes octal, whatever the labels: the node labelled {decimal} is --from {decimal:o}"
            )),
            _ => refusal,
        }
    }

    /// The digits of `from`, without any leading `0o`.
    pub(super) fn prefix(&self) -> Option<&str> {
        self.from.as_deref().map(|octal| octal.strip_prefix("0o").unwrap_or(octal))
    }

    pub(super) fn is_teaching(&self) -> bool {
        self.show == Show::All
            && self.depth.is_some_and(|depth| depth.get() <= TEACHING_LAYERS)
            && self.from.is_none()
    }

    pub(super) fn label_kind(&self) -> Labels {
        self.labels.unwrap_or(if self.is_teaching() { Labels::Octal } else { Labels::Digit })
    }
}

//! What a trace is asked for.

use super::script::MachinePace;
use crate::error::Refusal;
use crate::named::named_enum;
use crate::page::PageOptions;

named_enum! {
    /// What a trace shows of a run.
    pub enum TraceView {
        /// A row for each pass or, in a format that moves, the machine running.
        Passes = "passes",
        /// The instructions, each with its result as a formula.
        Listing = "listing",
        /// A's digits, over what each prints and the program.
        Answer = "answer",
    }
}

/// How to draw a run.
#[derive(Clone, Debug)]
pub struct TraceOptions {
    pub page: PageOptions,
    pub view: TraceView,
    /// Add the listing under the view.
    pub listing: bool,
    pub pace: MachinePace,
}

impl TraceOptions {
    /// Refuses what is wrong whatever the run.
    pub fn check(&self) -> Result<(), Refusal> {
        self.page.check()?;
        if self.listing && self.view != TraceView::Listing && self.page.fixed_scale().is_some() {
            return Err(Refusal::contradiction(
                "listing",
                "a card or a square has no room for a listing as well; --show listing draws it alone",
            ));
        }
        if !self.page.moves() || self.page.encoding.format.is_live() {
            return Ok(());
        }
        if self.view != TraceView::Passes {
            let why = "the listing and the answer are stills: write .png, .svg or .html";
            return Err(Refusal::contradiction("show", why));
        }
        self.pace.check(&self.page.encoding)
    }
}

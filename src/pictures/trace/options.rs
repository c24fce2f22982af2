//! The options of a trace, and the timing of an animated trace.

use std::time::Duration;

use crate::error::Refusal;
use crate::named::named_enum;
use crate::page::{PageOptions, TimedStep, timing};

/// The longest default running time. It leaves time for the last frame's hold within one minute.
const DEFAULT_LONGEST_MS: f64 = 45_000.0;
/// Delays are multiples of this, which every format can store and every browser honours.
const TICK_MS: u16 = 20;

named_enum! {
    /// What a trace shows of a run.
    pub enum TraceView {
        /// A row for each pass, with the bits of A that it reads.
        Passes = "passes",
        /// The machine running, an instruction at a time.
        Machine = "machine",
        /// The instructions, each with its result as a formula.
        Listing = "listing",
        /// A's octal digits, each drawn above the number that it prints.
        Answer = "answer",
    }
}

/// How quickly a trace plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Each step takes its default time.
    Default,
    /// The default times, scaled to this duration.
    Lasting(Duration),
    /// Each step takes the encoding's delay.
    Even,
}

/// How to draw a run.
#[derive(Clone, Debug)]
pub struct TraceOptions {
    pub page: PageOptions,
    pub view: TraceView,
    /// Add the listing under the view.
    pub listing: bool,
    pub pace: Pace,
}

impl TraceOptions {
    /// Checks the options that do not depend on the run.
    pub fn check(&self) -> Result<(), Refusal> {
        self.page.check()?;
        if self.listing && self.view != TraceView::Listing && self.page.fixed_scale().is_some() {
            let why =
                "a card or a square has no room for a listing too; --show listing draws it alone";
            return Err(Refusal::contradiction("listing", why));
        }
        if !self.page.moves() || self.page.is_live() {
            return Ok(());
        }
        if matches!(self.view, TraceView::Listing | TraceView::Answer) {
            let why = "the listing and the answer are stills: write .png, .svg or .html";
            return Err(Refusal::contradiction("show", why));
        }
        match self.pace {
            Pace::Lasting(duration) => {
                timing::check_duration(duration, &self.page.encoding, TICK_MS)
            }
            Pace::Default | Pace::Even => Ok(()),
        }
    }

    /// Turns steps into frames. `default_ms` has the time of each step except the last, which gets one frame.
    pub(super) fn schedule(&self, default_ms: &[u32]) -> Vec<TimedStep> {
        let at_given_delay = |step| TimedStep { step, delay_ms: self.page.encoding.delay_ms };
        let default_ms = default_ms.iter().copied().map(f64::from);
        let running_ms = match self.pace {
            Pace::Default => default_ms.clone().sum::<f64>().min(DEFAULT_LONGEST_MS),
            Pace::Lasting(duration) => timing::running_ms(duration, &self.page.encoding),
            Pace::Even => return (0..=default_ms.len()).map(at_given_delay).collect(),
        };
        let weights = Vec::from_iter(default_ms.enumerate());
        let mut frames = timing::divide_time(&weights, running_ms, TICK_MS);
        frames.push(at_given_delay(weights.len()));
        frames
    }
}

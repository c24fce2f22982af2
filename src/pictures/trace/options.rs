//! The options of a trace, and the timing of an animated trace.

use crate::error::Refusal;
use crate::named::named_enum;
use crate::page::{PageOptions, TimedStep};

/// The longest default running time. It leaves time for the last frame's hold within one minute.
const DEFAULT_LONGEST_MS: u64 = 45_000;
/// Delays are multiples of this, which every format can store and every browser honours.
const TICK_MS: u64 = 20;
const LONGEST_DELAY_MS: u64 = 60_000;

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
    /// The default times, scaled to this many milliseconds in all.
    Lasting(u64),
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
        if matches!(self.pace, Pace::Lasting(ms) if ms < self.fixed_ms() + TICK_MS) {
            let why = "the duration includes the last frame's hold, so it must be longer than that";
            return Err(Refusal::contradiction("duration", why));
        }
        Ok(())
    }

    /// Turns steps into frames. `default_ms` has the time of each step except the last, which gets one frame.
    /// A step that gets less than a tick is skipped, and a very long one takes several frames.
    pub(super) fn schedule(&self, default_ms: &[u32]) -> Vec<TimedStep> {
        let at_given_delay = |step| TimedStep { step, delay_ms: self.page.encoding.delay_ms };
        let total_ms: u64 = default_ms.iter().copied().map(u64::from).sum();
        let running_ms = match self.pace {
            Pace::Default => total_ms.min(DEFAULT_LONGEST_MS),
            Pace::Lasting(ms) => ms.saturating_sub(self.fixed_ms()),
            Pace::Even => return (0..=default_ms.len()).map(at_given_delay).collect(),
        };
        let mut frames = Vec::new();
        let (mut default_so_far, mut clock) = (0, 0);
        for (step, &ms) in default_ms.iter().enumerate() {
            default_so_far += u64::from(ms);
            let until = running_ms * default_so_far / total_ms / TICK_MS * TICK_MS;
            while clock < until {
                let delay_ms = (until - clock).min(LONGEST_DELAY_MS);
                frames.push(TimedStep { step, delay_ms: delay_ms as u16 });
                clock += delay_ms;
            }
        }
        frames.push(at_given_delay(default_ms.len()));
        frames
    }

    /// The time taken by the poster frame and the last frame.
    fn fixed_ms(&self) -> u64 {
        let encoding = &self.page.encoding;
        u64::from(encoding.delay_ms) + u64::from(encoding.hold_ms.unwrap_or(encoding.delay_ms))
    }
}

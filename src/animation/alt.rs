//! An animation in words, for those who cannot see it.

use super::plan::Plan;
use super::{Options, Theme};
use crate::words::grouped;

pub(super) fn alt_text(plan: &Plan, options: &Options) -> String {
    let Plan { ref first, start, end, seamless, frames, sync, .. } = *plan;
    let grid = format!("a {} by {} grid of octopuses", first.columns(), first.rows());
    let what = match (frames, grouped(start), grouped(end)) {
        (1, start, _) => format!("Generation {start} of {grid}"),
        (_, start, _) if seamless => {
            format!("A seamless loop of {grid}, from generation {start}")
        }
        (_, start, end) => format!("An animation of {grid}, from generation {start} to {end}"),
    };
    let look = match (&options.colors, options.theme) {
        (None, Theme::Pil) => {
            "Each grows lighter as it gains energy, and turns black when it flashes"
        }
        _ => "Each changes colour as it gains energy, then flashes and sets off its neighbours",
    };
    let sync = sync.filter(|sync| (start..=end).contains(sync));
    let sync = sync.map_or(String::new(), |sync| {
        format!(" At generation {} they all flash together.", grouped(sync))
    });
    format!("{what}. {look}.{sync}")
}

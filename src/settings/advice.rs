//! What would help with an error. Advice names only flags that the picture has and that can help.

use std::error::Error as StdError;

use octoviz_sim::Puzzle;
use octoviz_sim::cavern::Undecided;
use octoviz_sim::computer::{Limit, RunError};

use super::value::Value;
use super::{Cells, Refusal, Settings};
use crate::words::grouped;
use crate::{Error, Format};

const SEARCH_LONGER: &str = "a larger --max-generations searches further";

/// The flag that helps with an error of the simulations, if one does. A [`Refusal`] has its own.
pub fn advice(error: &(dyn StdError + 'static)) -> Option<&'static str> {
    if error.is::<Undecided>() {
        return Some(SEARCH_LONGER);
    }
    if let Some(Limit::Candidates(_)) = error.downcast_ref() {
        return Some("a larger --max-candidates searches further");
    }
    if let Some(RunError::StepLimit(_)) = error.downcast_ref() {
        return Some("a larger --max-steps lets it run on");
    }
    match error.downcast_ref()? {
        Error::NeverSynchronises(_) => Some("--generations cycle renders that loop"),
        Error::Undecided(_) => Some(SEARCH_LONGER),
        _ => None,
    }
}

impl Settings {
    /// Adds to `cause` the setting that usually brings it about, and what would help.
    pub(super) fn refusal(&self, cause: Error, input: Option<&Puzzle>) -> Refusal {
        if let Some(refusal) = self.starts_too_late(&cause) {
            return refusal;
        }
        let (setting, advice) = match &cause {
            Error::DelayNotHeld { .. } => ("delay", Some(self.for_delay_not_held())),
            Error::DelayTooShort { .. } => ("delay", Some(self.for_short_delay())),
            Error::SideTooLong { limit, .. } => ("scale", Some(self.for_long_side(*limit, input))),
            Error::TooManyPixels { .. } => ("scale", Some(self.for_smaller_picture())),
            Error::TooLong { .. } => ("generations", self.for_shorter_run()),
            Error::NoScaleFits { .. } | Error::TooManyBytes { .. } => {
                ("max-bytes", self.for_smaller_file())
            }
            Error::NeverSynchronises(_) if self.has("at") => {
                ("at", Some("cycle in place of sync shows where that loop starts".into()))
            }
            Error::NeverSynchronises(_) => ("generations", advice(&cause).map(String::from)),
            Error::Undecided(_) => ("max-generations", Some(SEARCH_LONGER.into())),
            Error::NoSuchPrefix { .. } => ("from", self.for_decimal_prefix()),
            _ => return cause.into(),
        };
        Refusal { cause, setting: self.has(setting).then(|| setting.into()), advice }
    }

    /// A short run is too long only if it starts where generations can no longer be counted.
    fn starts_too_late(&self, cause: &Error) -> Option<Refusal> {
        let Error::TooLong { limit } = cause else { return None };
        let start: u64 = self.value("start")?.parse().ok()?;
        let asked = self.value("generations").and_then(|text| text.parse::<u64>().ok());
        if start.checked_add(*limit).is_some() || asked.is_some_and(|asked| asked > *limit) {
            return None;
        }
        Some(Refusal {
            cause: Error::PastLastGeneration,
            setting: Some("start".into()),
            advice: Some("use a smaller --start".into()),
        })
    }

    /// The flags of timing that are set, or else the usual one.
    fn timing_flags(&self) -> String {
        let given: Vec<_> = ["--delay", "--fps", "--hold"]
            .into_iter()
            .filter(|flag| self.value(flag.trim_start_matches('-')).is_some())
            .collect();
        if given.is_empty() { "--delay".into() } else { given.join(" or ") }
    }

    fn for_delay_not_held(&self) -> String {
        format!(
            "change {}, or write .webp or .apng, which hold any whole number",
            self.timing_flags()
        )
    }

    fn for_short_delay(&self) -> String {
        let is_about_pace = self.timing_flags() != "--hold";
        let instead = if is_about_pace && self.can_skip() {
            "; --every speeds a cavern up instead"
        } else {
            ""
        };
        format!("change {}{instead}", self.timing_flags())
    }

    fn for_long_side(&self, limit: u64, input: Option<&Puzzle>) -> String {
        let random = self.value("random").and_then(|text| Cells::parse(&text).ok());
        let cells = match (input, random) {
            (Some(Puzzle::Cavern(cavern)), _) => cavern.rows().max(cavern.columns()) as u64,
            (_, Some(Cells { width, height })) => width.max(height).get() as u64,
            _ => 0,
        };
        if cells <= limit {
            return self.for_smaller_picture();
        }
        let fits_png = Format::Png.abilities().max_side.is_none_or(|side| cells <= side);
        let way_out =
            if fits_png { "write .gif or .png" } else { "only a smaller grid can be drawn" };
        format!(
            "the grid is {} cells long, too long even at one pixel a cell: {way_out}",
            grouped(cells)
        )
    }

    fn for_smaller_picture(&self) -> String {
        let flags = if self.value("width").is_some() { "--scale or --width" } else { "--scale" };
        format!("use a smaller {flags}")
    }

    fn for_shorter_run(&self) -> Option<String> {
        let waves = if self.value("waves").is_some() { ", or leave out --waves" } else { "" };
        self.has("generations").then(|| format!("use fewer --generations{waves}"))
    }

    fn for_smaller_file(&self) -> Option<String> {
        let format = self.file().format.unwrap_or(self.kind().about().formats[0]);
        let has_frames = self.value("generations").is_none_or(|length| length != "0");
        let is_animation = self.has("every") && has_frames;
        let ways = [
            ("fewer --generations", is_animation),
            ("--every", is_animation && self.can_skip()),
            ("a smaller --depth", self.has("depth")),
            ("--optimize", !self.file().optimize && format != Format::Svg),
            (".webp", format == Format::Gif),
        ];
        let mut helpful = vec!["a larger --max-bytes"];
        helpful.extend(ways.into_iter().filter(|&(_, helps)| helps).map(|(way, _)| way));
        let (last, others) = helpful.split_last()?;
        let others = if others.is_empty() { String::new() } else { others.join(", ") + " or " };
        Some(format!("{others}{last} would help"))
    }

    /// Labels in decimal invite a prefix in decimal.
    pub(super) fn for_decimal_prefix(&self) -> Option<String> {
        if self.value("labels")? != "decimal" {
            return None;
        }
        let decimal: u128 = self.value("from")?.parse().ok()?;
        Some(format!(
            "--from takes octal, whatever the labels: the node labelled {decimal} is --from {decimal:o}"
        ))
    }

    fn can_skip(&self) -> bool {
        self.has("every") && self.value("waves").is_none()
    }
}

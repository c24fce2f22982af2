//! Adds to a refusal what would help. Advice names only flags that the picture has and that can help.

use octoviz_sim::Puzzle;

use super::{
    Animate, Cells, Chart, File, Labels, Length, Milliseconds, Refusal, Settings, Tree, advice,
};
use crate::words::grouped;
use crate::{Error, Format};

impl Settings {
    /// Completes a picture's refusal with the setting that brings its cause about, and what would help.
    pub(super) fn advise(&self, mut refusal: Refusal, input: Option<&Puzzle>) -> Refusal {
        if let Error::TooLong { limit } = refusal.cause
            && self.starts_too_late(limit)
        {
            refusal.cause = Error::PastLastGeneration;
        }
        let (setting, advice) = match (&refusal.cause, self) {
            (Error::DelayNotHeld { ms, .. }, _) => {
                let setting = timing_setting(self.file(), *ms);
                let others = "write .webp or .apng, which hold any whole number";
                (setting, Some(format!("change --{setting}, or {others}")))
            }
            (Error::DelayTooShort { ms, .. }, _) => {
                let setting = timing_setting(self.file(), *ms);
                let can_skip = setting != "hold" && self.can_skip();
                let instead = if can_skip { "; --every speeds a cavern up instead" } else { "" };
                (setting, Some(format!("change --{setting}{instead}")))
            }
            (Error::SideTooLong { limit, .. }, _) => {
                ("scale", Some(self.for_long_side(*limit, input)))
            }
            (Error::TooManyPixels { .. }, _) => ("scale", Some(self.for_smaller_picture())),
            (Error::TooLong { .. }, Self::Animate(Animate { waves: true, .. })) => {
                ("generations", Some("use fewer --generations, or leave out --waves".into()))
            }
            (Error::TooLong { .. }, Self::Animate(_) | Self::Chart(_)) => {
                ("generations", Some("use fewer --generations".into()))
            }
            (Error::PastLastGeneration, Self::Animate(_) | Self::Chart(_)) => {
                ("start", Some("use a smaller --start".into()))
            }
            (Error::NoScaleFits { .. } | Error::TooManyBytes { .. }, _) => {
                ("max-bytes", Some(self.for_smaller_file()))
            }
            (Error::NeverSynchronises(_), Self::Filmstrip(_)) => {
                ("at", Some("cycle in place of sync shows where that loop starts".into()))
            }
            (cause @ Error::NeverSynchronises(_), _) => {
                ("generations", advice(cause).map(String::from))
            }
            (cause @ Error::Undecided(_), _) => {
                ("max-generations", advice(cause).map(String::from))
            }
            (Error::TooManyCells { .. }, _) => ("random", None),
            (Error::NoSuchPrefix { .. }, Self::Tree(tree)) => {
                ("from", tree.decimal_prefix_advice())
            }
            (_, Self::Tree(tree)) if refusal.setting.as_deref() == Some("from") => {
                ("from", tree.decimal_prefix_advice())
            }
            _ => return refusal,
        };
        Refusal {
            cause: refusal.cause,
            setting: refusal.setting.or(Some(setting.into())),
            advice: refusal.advice.or(advice),
        }
    }

    /// Whether a run of at most `limit` generations would pass the last that a `u64` can count.
    fn starts_too_late(&self, limit: u64) -> bool {
        let (Self::Animate(Animate { start: Some(start), generations, .. })
        | Self::Chart(Chart { start: Some(start), generations, .. })) = self
        else {
            return false;
        };
        let asks_too_many =
            matches!(generations, Some(Length::Generations(asked)) if *asked > limit);
        start.checked_add(limit).is_none() && !asks_too_many
    }

    fn for_long_side(&self, limit: u64, input: Option<&Puzzle>) -> String {
        let random = if let Self::Animate(animate) = self { animate.grid.random } else { None };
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
        let flags = if self.values("width").is_empty() { "--scale" } else { "--scale or --width" };
        format!("use a smaller {flags}")
    }

    fn for_smaller_file(&self) -> String {
        let format = self.format();
        let is_animation = matches!(self, Self::Animate(_)) && self.moves();
        let ways = [
            ("fewer --generations", is_animation),
            ("--every", is_animation && self.can_skip()),
            ("a smaller --depth", matches!(self, Self::Tree(_))),
            ("--optimize", !self.file().optimize && format.has_pixels()),
            (".webp", format.abilities().is_larger_than_webp),
        ];
        let mut helpful = vec!["a larger --max-bytes"];
        helpful.extend(ways.into_iter().filter(|&(_, helps)| helps).map(|(way, _)| way));
        match helpful.as_slice() {
            [others @ .., last] if !others.is_empty() => {
                format!("{} or {last} would help", others.join(", "))
            }
            _ => format!("{} would help", helpful[0]),
        }
    }

    fn can_skip(&self) -> bool {
        matches!(self, Self::Animate(Animate { waves: false, .. }))
    }
}

/// The setting that asked for a frame of `ms`.
fn timing_setting(file: &File, ms: u16) -> &'static str {
    let asked = Some(Milliseconds(ms));
    if file.fps.map(|rate| rate.delay()) == asked {
        "fps"
    } else if file.hold == asked && file.delay != asked {
        "hold"
    } else {
        "delay"
    }
}

impl Tree {
    /// Someone who reads labels in decimal is likely to give `from` in decimal too.
    fn decimal_prefix_advice(&self) -> Option<String> {
        let from = self.from.as_ref().filter(|_| self.labels == Some(Labels::Decimal))?;
        let decimal: u128 = from.parse().ok()?;
        Some(format!(
            "--from takes octal, whatever the labels: the node labelled {decimal} is --from {decimal:o}"
        ))
    }
}

//! The settings of every picture's file: its format, and its timing if it moves.

use std::num::NonZeroUsize;

use super::key::{FILE, TIMING, settings, slider};
use super::unused::{Unused, unused};
use super::value::{Bytes, FrameRate, Milliseconds, Plays};
use super::{About, PuzzleKind};
use crate::encode::DelayRule;
use crate::page::PageOptions;
use crate::{Encoding, Format, Refusal};

settings! {
    /// How any picture becomes a file.
    pub struct File {
        /// Milliseconds a frame.
        #[key(value_name = "MS", example = "200", slider = slider(20, 2000, 10), heading = TIMING)]
        #[key(is_shared)]
        pub delay: Option<Milliseconds>,
        /// Frames a second, in place of --delay.
        #[key(value_name = "FPS", example = "5", heading = TIMING, is_shared, excludes = ["delay"])]
        pub fps: Option<FrameRate>,
        /// Milliseconds for the last frame; 0 for no hold.
        #[key(value_name = "MS", example = "1500", slider = slider(0, 10_000, 100))]
        #[key(heading = TIMING, is_shared)]
        pub hold: Option<Milliseconds>,
        /// How many times to play in all.
        #[key(value_name = "N|forever", example = "3", slider = slider(1, 10, 1), heading = TIMING)]
        #[key(is_shared)]
        pub plays: Option<Plays>,

        /// The format, if not the one of the output's extension.
        #[key(value_name = "FORMAT", heading = FILE)]
        pub format: Option<Format>,
        /// Choose a scale at which the file fits this size, such as 10MB, but not above a given --scale.
        #[key(value_name = "SIZE", example = "2MB", heading = FILE, is_shared)]
        pub max_bytes: Option<Bytes>,
        /// Spend time on a smaller file with the same pixels.
        #[key(heading = FILE, is_shared)]
        pub optimize: bool,
        /// Threads to compress with [default: one a core].
        #[key(example = "1", heading = FILE, is_shared)]
        pub threads: Option<NonZeroUsize>,
    }
}

impl File {
    /// The values of `encoding`, for help to show as defaults.
    pub(super) fn of(encoding: &Encoding) -> Self {
        Self {
            delay: Some(Milliseconds(encoding.delay_ms)),
            hold: Some(Milliseconds(encoding.hold_ms.unwrap_or(0))),
            plays: Some(Plays(encoding.plays)),
            ..Self::default()
        }
    }

    /// Copies the settings that are given into `page`.
    pub(super) fn apply(&self, page: &mut PageOptions) {
        let Self { delay, fps, hold, plays, format, max_bytes, optimize, threads } = *self;
        let encoding = &mut page.encoding;
        if let Some(Milliseconds(delay)) = delay.or(fps.map(FrameRate::delay)) {
            encoding.delay_ms = delay;
            encoding.is_timing_given = true;
        }
        if let Some(Milliseconds(hold)) = hold {
            encoding.hold_ms = (hold > 0).then_some(hold);
        }
        if let Some(Plays(plays)) = plays {
            encoding.plays = plays;
        }
        encoding.format = format.unwrap_or(encoding.format);
        encoding.optimize = optimize;
        encoding.threads = threads;
        page.max_bytes = max_bytes.map(|bytes| bytes.0);
    }

    /// The format that is asked for, or else the usual one of this kind of picture.
    pub(super) fn format_for(&self, about: &About) -> Format {
        self.format.unwrap_or(about.formats[0])
    }

    /// The settings that have no effect in this format. `moves` is false for a still.
    pub(super) fn unused(&self, about: &About, moves: bool) -> Vec<Unused> {
        let format = self.format_for(about);
        let mut all = Vec::new();
        if !moves {
            let could_move = !about.formats[0].moves() && about.can_move();
            let advice = if could_move { "; .gif, .apng or .webp plays it" } else { "" };
            let why = format!("a still has no timing{advice}");
            all.extend(unused(&["duration", "delay", "fps", "hold", "plays"], &why));
        } else if format.is_live() {
            all.extend(unused(&["hold"], "a live figure comes to rest on a frame of its own"));
            if about.puzzle != PuzzleKind::Cavern {
                all.extend(unused(&["plays"], "this live figure plays only when its reader asks"));
            }
        } else if format.moves() && !format.counts_plays() {
            all.extend(unused(&["plays"], &format!("an {format} leaves looping to its player")));
        }
        if !format.has_pixels() {
            all.extend(unused(&["scale", "optimize"], &format!("an {format} has no pixels")));
        }
        all
    }

    /// Refuses a delay or a hold that `format` cannot store, or that browsers would play at another
    /// speed. If `can_skip`, the error may suggest `--every`. A *hold* is the delay of the last frame.
    pub(super) fn check_timing(&self, format: Format, can_skip: bool) -> Result<(), Refusal> {
        let Some(DelayRule { shortest_ms, step_ms, .. }) = format.abilities().delays else {
            return Ok(());
        };
        let hold = self.hold.filter(|&Milliseconds(ms)| ms > 0);
        let given =
            [("delay", self.delay), ("fps", self.fps.map(FrameRate::delay)), ("hold", hold)];
        for (setting, time) in given {
            let Some(Milliseconds(ms)) = time else { continue };
            let message = if ms < shortest_ms {
                let can_skip = can_skip && setting != "hold";
                let instead = if can_skip { "; --every speeds a cavern up instead" } else { "" };
                format!(
                    "browsers slow a {format} frame of {ms} ms down to 100 ms; the shortest that they honour is {shortest_ms} ms; change --{setting}{instead}"
                )
            } else if ms % step_ms != 0 {
                let below = u32::from(ms - ms % step_ms);
                let above = below + u32::from(step_ms);
                format!(
                    "{format} counts time in steps of {step_ms} ms, so it cannot hold {ms} ms; the nearest are {below} and {above} ms; change --{setting}, or write .webp or .apng, which hold any whole number"
                )
            } else {
                continue;
            };
            return Err(Refusal::bad_value(setting, message));
        }
        Ok(())
    }

    /// Warns if the given timing will not be played exactly.
    pub(super) fn timing_warnings(&self, format: Format) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(rate @ FrameRate(fps)) = self.fps
            && let Milliseconds(ms) = rate.delay()
            && (1000.0 / fps - f64::from(ms)).abs() > 0.001
        {
            let rounded = 1000.0 / f64::from(ms);
            warnings.push(format!(
                "--fps {fps} is rounded to {ms} ms a frame, which is {rounded:.2} frames a second"
            ));
        }
        let times = [self.delay, self.fps.map(FrameRate::delay), self.hold];
        if let Some(slowed) = format.abilities().delays.and_then(|rule| rule.slowed_by_webkit_ms)
            && times.contains(&Some(Milliseconds(slowed)))
        {
            warnings.push(format!(
                "Safari may slow a frame of {slowed} ms down to 100 ms; every browser honours {} ms",
                slowed + 1
            ));
        }
        warnings
    }
}

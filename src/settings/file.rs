//! The settings of every picture's file: its format, and its timing if it moves.

use std::num::NonZeroUsize;

use super::key::{FILE, TIMING, settings};
use super::value::{FrameRate, Milliseconds, Plays};
use crate::{Encoding, Format};

settings! {
    /// How any picture becomes a file.
    pub struct File {
        /// Milliseconds a frame.
        #[key(value = "MS", heading = TIMING)]
        pub delay: Option<Milliseconds>,
        /// Frames a second, in place of --delay.
        #[key(value = "FPS", heading = TIMING, excludes = "delay")]
        pub fps: Option<FrameRate>,
        /// Milliseconds for the last frame; 0 for no hold.
        #[key(value = "MS", heading = TIMING)]
        pub hold: Option<Milliseconds>,
        /// How many times to play in all.
        #[key(value = "N|forever", heading = TIMING)]
        pub plays: Option<Plays>,

        /// The format, if not the one of the output's extension.
        #[key(value = "FORMAT", heading = FILE)]
        pub format: Option<Format>,
        /// Spend time on a smaller file with the same pixels.
        #[key(heading = FILE)]
        pub optimize: bool,
        /// Threads to compress with [default: one a core].
        #[key(heading = FILE)]
        pub threads: Option<NonZeroUsize>,
    }
}

impl File {
    /// The settings that say what `encoding` does, for help to show as defaults.
    pub(super) fn of(encoding: &Encoding) -> Self {
        Self {
            delay: Some(Milliseconds(encoding.delay_ms)),
            hold: Some(Milliseconds(encoding.hold_ms.unwrap_or(0))),
            plays: Some(Plays(encoding.plays)),
            ..Self::default()
        }
    }

    pub(super) fn has_timing(&self) -> bool {
        self.delay.is_some() || self.fps.is_some() || self.hold.is_some() || self.plays.is_some()
    }

    /// Overrides the parts of `encoding` that are set.
    pub(super) fn apply(&self, encoding: &mut Encoding, warnings: &mut Vec<String>) {
        if let Some(FrameRate(fps)) = self.fps {
            let exact = 1000.0 / fps;
            let ms = exact.round();
            if (exact - ms).abs() > 0.001 {
                warnings.push(format!(
                    "--fps {fps} is rounded to {ms} ms a frame, which is {:.2} frames a second",
                    1000.0 / ms
                ));
            }
            encoding.delay_ms = ms as u16;
        }
        if let Some(Milliseconds(delay)) = self.delay {
            encoding.delay_ms = delay;
        }
        if let Some(Milliseconds(hold)) = self.hold {
            encoding.hold_ms = (hold > 0).then_some(hold);
        }
        if let Some(Plays(plays)) = self.plays {
            encoding.plays = plays;
        }
        encoding.format = self.format.unwrap_or(encoding.format);
        encoding.optimize |= self.optimize;
        encoding.threads = self.threads;
    }
}

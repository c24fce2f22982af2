//! The settings of every picture's file: its format, and its timing if it moves.

use std::num::NonZeroUsize;

use super::About;
use super::key::{FILE, TIMING, settings};
use super::value::{Bytes, FrameRate, Milliseconds, Plays};
use crate::{Encoding, Format};

/// Browsers play this delay as it is, but for those built on WebKit.
const SLOWED_BY_WEBKIT_MS: u16 = 11;

settings! {
    /// How any picture becomes a file.
    pub struct File {
        /// Milliseconds a frame.
        #[key(value = "MS", heading = TIMING, shared)]
        pub delay: Option<Milliseconds>,
        /// Frames a second, in place of --delay.
        #[key(value = "FPS", heading = TIMING, shared, excludes = "delay")]
        pub fps: Option<FrameRate>,
        /// Milliseconds for the last frame; 0 for no hold.
        #[key(value = "MS", heading = TIMING, shared)]
        pub hold: Option<Milliseconds>,
        /// How many times to play in all.
        #[key(value = "N|forever", heading = TIMING, shared)]
        pub plays: Option<Plays>,

        /// The format, if not the one of the output's extension.
        #[key(value = "FORMAT", heading = FILE)]
        pub format: Option<Format>,
        /// Choose a scale at which the file fits this size, such as 10MB, but not above a given --scale.
        #[key(value = "SIZE", heading = FILE, shared)]
        pub max_bytes: Option<Bytes>,
        /// Write a GIF that even strict decoders read, at some cost in size.
        #[key(heading = FILE, shared)]
        pub careful: bool,
        /// Spend time on a smaller file with the same pixels.
        #[key(heading = FILE, shared)]
        pub optimize: bool,
        /// Threads to compress with [default: one a core].
        #[key(heading = FILE, shared)]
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

    /// A kind of picture whose `usual` format moves does so as a PNG too.
    fn moves(&self, usual: Format) -> bool {
        usual.moves() || self.format.is_some_and(Format::moves)
    }

    /// Why some of these settings will have no effect on a picture of this kind.
    /// `is_one_frame` says that other settings leave a single frame.
    pub(super) fn unused(&self, about: &About, is_one_frame: bool) -> Vec<String> {
        let usual = about.formats[0];
        let format = self.format.unwrap_or(usual);
        let has_timing = self.delay.is_some()
            || self.fps.is_some()
            || self.hold.is_some()
            || self.plays.is_some();

        let mut reasons = Vec::new();
        if has_timing && (is_one_frame && !format.moves() || !self.moves(usual)) {
            let can_move = !is_one_frame && about.formats.iter().any(|format| format.moves());
            let advice = if can_move { "; .gif, .apng or .webp plays it" } else { "" };
            reasons.push(format!("a still has no timing{advice}"));
        }
        if self.plays.is_some() && format.moves() && !format.counts_plays() {
            reasons
                .push(format!("--plays has no effect: an {format} leaves looping to its player"));
        }
        if self.careful && format != Format::Gif {
            reasons.push("--careful has no effect: only a GIF needs it".into());
        }
        reasons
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
        let moves = self.moves(encoding.format);
        encoding.format = self.format.unwrap_or(encoding.format);
        encoding.careful |= self.careful;
        encoding.optimize |= self.optimize;
        encoding.threads = self.threads;

        let is_slowed =
            [Some(encoding.delay_ms), encoding.hold_ms].contains(&Some(SLOWED_BY_WEBKIT_MS));
        if is_slowed && moves && encoding.format != Format::Mp4 {
            warnings.push(format!(
                "Safari may slow a frame of {SLOWED_BY_WEBKIT_MS} ms down to 100 ms; every browser honours {} ms",
                SLOWED_BY_WEBKIT_MS + 1
            ));
        }
    }
}

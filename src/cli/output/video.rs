//! Makes a picture an MP4 that sites and phones accept: H.264 in yuv420p, at a constant frame rate.
//!
//! A frame that shows for longer is sent several times. That costs almost no bytes, and it survives
//! a site's own re-encoding, which a long last frame does not.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::DecimalBytes;
use octoviz::{Picture, Report};

use super::atomic::NamedDraft;
use super::forecast::Forecast;
use super::{delay_ms, ffmpeg, yuv};
use crate::cli::console::{ProgressDisplay, output_name};

/// x264's "constant rate factor", where less is better. At the first, small text is still crisp.
const BEST_CRF: f64 = 23.5;
const BLURRED_CRF: f64 = 33.0;
const WORST_CRF: f64 = 51.0;
/// About this much more of it halves a file.
const CRF_PER_HALVING: f64 = 7.0;

/// Sites take up to 60 frames a second, and some players falter at very few.
const SHORTEST_TICK_MS: u64 = 20;
const LONGEST_TICK_MS: u64 = 120;
/// Delays are known only by painting frames. So many are painted to choose the tick.
const SURVEY_PIXELS: u64 = 300_000_000;

/// A pause may be longer or shorter, unseen, by this part of it and at most this time.
const UNSEEN_PART: u64 = 20;
const UNSEEN_MS: u64 = 40;

/// The `veryfast` preset takes a third of the default's time. These win back its size on flat
/// colours: no tuning for grain, and a longer look ahead over repeated frames.
const X264_PARAMETERS: &str = "psy=0:aq-mode=0:rc-lookahead=30:ref=2";
/// What [`yuv`] makes. Untagged, players would guess at it. ffmpeg 4 takes the tags only from its
/// options, and ffmpeg 7 converts frames that are not tagged as those say, so it is given both.
const COLOUR_TAGS: &str =
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// Fills `draft` with the video that is meant for `path`. Quality gives way to `max_bytes`.
pub fn encode(
    picture: &Picture,
    draft: &NamedDraft,
    path: &Path,
    max_bytes: Option<u64>,
    progress: &ProgressDisplay,
) -> Result<Report> {
    let video = Video::plan(picture);
    let mut crf = BEST_CRF;
    let mut bytes = video.encode(crf, draft, path, progress)?;
    while let Some(limit) = max_bytes.filter(|&limit| bytes > limit) {
        ensure!(
            crf < WORST_CRF,
            "even at the lowest quality the video is {}, past the limit of {}; use fewer frames or a \
             smaller --scale",
            DecimalBytes(bytes),
            DecimalBytes(limit)
        );
        let halvings = (bytes as f64 / limit as f64).log2();
        crf = (crf + 1.0 + halvings * CRF_PER_HALVING).min(WORST_CRF);
        bytes = video.encode(crf, draft, path, progress)?;
    }
    if crf > BLURRED_CRF {
        progress.note(format!(
            "warning: {} is blurred to fit; fewer frames or a smaller --scale would keep it sharp",
            output_name(path)
        ));
    }
    let mut report = picture.report(bytes);
    report.width = video.width;
    report.height = video.height;
    Ok(report)
}

struct Video<'a> {
    picture: &'a Picture,
    /// Both sides are even, since yuv420p has one colour for each 2x2 pixels.
    width: u32,
    height: u32,
    /// How long one frame of the video shows.
    tick_ms: u64,
}

impl<'a> Video<'a> {
    fn plan(picture: &'a Picture) -> Self {
        let (width, height) = picture.size();
        let surveyed = SURVEY_PIXELS.div_ceil(u64::from(width) * u64::from(height));
        let delays = picture.frames().take(surveyed as usize).map(|frame| delay_ms(&frame));
        Self {
            picture,
            width: width.next_multiple_of(2),
            height: height.next_multiple_of(2),
            tick_ms: best_tick(delays),
        }
    }

    /// Returns the size of the file.
    fn encode(
        &self,
        crf: f64,
        draft: &NamedDraft,
        path: &Path,
        progress: &ProgressDisplay,
    ) -> Result<u64> {
        let size = || draft.file.metadata().map(|file| file.len());
        let frame_count = self.picture.frame_count();
        let mut forecast = Forecast::new(path, &draft.file, progress);
        ffmpeg::run(&self.arguments(crf, &std::path::absolute(draft.name.path())?), |mut pipe| {
            let mut clock = Clock { tick_ms: self.tick_ms, elapsed_ms: 0, ticks: 0 };
            for (done, frame) in (1..).zip(self.picture.frames()) {
                let ticks = clock.advance(delay_ms(&frame));
                let pixels = yuv::planes(frame.buffer());
                for _ in 0..ticks {
                    pipe.write_all(&pixels)?;
                }
                progress.set(done, frame_count);
                forecast.update(done, frame_count, size()?)?;
            }
            Ok(())
        })?;
        let bytes = size()?;
        ensure!(bytes > 0, "ffmpeg wrote nothing");
        Ok(bytes)
    }

    fn arguments(&self, crf: f64, file: &Path) -> Vec<OsString> {
        let size = format!("{}x{}", self.width, self.height);
        let rate = format!("1000/{}", self.tick_ms);
        let crf = format!("{crf:.1}");
        let comment = format!("comment={}", self.picture.alt().replace(char::is_control, " "));
        let options = [
            ["-loglevel", "error"],
            ["-f", "rawvideo"],
            ["-pixel_format", "yuv420p"],
            ["-video_size", &size],
            ["-framerate", &rate],
            ["-i", "pipe:0"],
            ["-vf", COLOUR_TAGS],
            ["-color_range", "tv"],
            ["-colorspace", "bt709"],
            ["-color_primaries", "bt709"],
            ["-color_trc", "iec61966-2-1"],
            ["-c:v", "libx264"],
            ["-pix_fmt", "yuv420p"],
            ["-preset", "veryfast"],
            ["-x264-params", X264_PARAMETERS],
            ["-crf", &crf],
            ["-metadata", &comment],
            // The index goes first, so that it plays while it downloads.
            ["-movflags", "+faststart+write_colr"],
            ["-f", "mp4"],
        ];
        let mut arguments: Vec<OsString> = options.as_flattened().iter().map(Into::into).collect();
        arguments.extend(["-y".into(), file.into()]);
        arguments
    }
}

/// The longest of the ticks that measure these delays most exactly, since each repeat of a frame
/// costs time. It is shorter than sites take only if the usual delay is.
fn best_tick(delays: impl Iterator<Item = u64>) -> u64 {
    let mut counts = BTreeMap::new();
    for delay in delays {
        *counts.entry(delay.max(1)).or_insert(0) += 1;
    }
    let usual = counts.iter().rev().max_by_key(|&(_, count)| count);
    let usual = usual.map_or(LONGEST_TICK_MS, |(&delay, _)| delay);
    let error = |&tick: &u64| -> u64 {
        let seen = |delay: u64| {
            let off = (delay % tick).min(tick - delay % tick);
            if delay != usual && off <= UNSEEN_MS.min(delay / UNSEEN_PART) { 0 } else { off }
        };
        counts.iter().map(|(&delay, count)| seen(delay) * count).sum()
    };
    let shortest = SHORTEST_TICK_MS.min(usual);
    let longest =
        counts.keys().next().map_or(usual, |&delay| delay).clamp(shortest, LONGEST_TICK_MS);
    (shortest..=longest).rev().min_by_key(error).expect("the range is not empty")
}

/// Turns delays into ticks, so that what is rounded away never adds up.
struct Clock {
    tick_ms: u64,
    elapsed_ms: u64,
    ticks: u64,
}

impl Clock {
    /// How many ticks the next frame shows for. None is left out.
    fn advance(&mut self, delay_ms: u64) -> u64 {
        self.elapsed_ms += delay_ms;
        let due = (self.elapsed_ms + self.tick_ms / 2) / self.tick_ms;
        let ticks = due.saturating_sub(self.ticks).max(1);
        self.ticks += ticks;
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tick_is_exact_where_a_usual_frame_rate_can_be() {
        for (delay, hold, tick) in [
            (40, 40, 40),
            (60, 3000, 60),
            (60, 1000, 60),
            (60, 210, 30),
            (120, 1400, 120),
            (40, 5, 20),
            (500, 1250, 50),
            (11, 3000, 11),
            (33, 1000, 33),
            (40, 1230, 40),
        ] {
            assert_eq!(best_tick([delay; 100].into_iter().chain([hold])), tick, "{delay}, {hold}");
        }
    }

    #[test]
    fn rounding_to_ticks_does_not_add_up() {
        let mut clock = Clock { tick_ms: 40, elapsed_ms: 0, ticks: 0 };
        assert_eq!([50, 50, 50, 50].map(|delay| clock.advance(delay)), [1, 2, 1, 1]);
    }
}

//! Encodes a picture as an MP4 that sites and phones accept: H.264 in yuv420p, at a constant frame rate.
//!
//! A *tick* is the duration of one video frame. A picture's frame that lasts longer is repeated. Repeats cost
//! almost no bytes, and they survive a site's re-encoding, whereas one long last frame does not.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::DecimalBytes;
use octoviz::{Picture, Report};
use tempfile::NamedTempFile;

use super::{delay_ms, ffmpeg, yuv};
use crate::cli::console::ProgressDisplay;

/// x264's constant rate factor (CRF), where lower is sharper. Small text is still crisp at this value.
const BEST_CRF: f64 = 23.5;
const BLURRED_CRF: f64 = 33.0;
const WORST_CRF: f64 = 51.0;
/// Raising the CRF by about this much halves the file.
const CRF_PER_HALVING: f64 = 7.0;

/// Sites accept up to 60 frames a second, and some players stutter at very low rates.
const SHORTEST_TICK_MS: u64 = 20;
const LONGEST_TICK_MS: u64 = 120;
/// A frame must be painted to learn its delay, which is slow. So the tick is chosen from the first frames only,
/// up to this many pixels in all.
const SURVEY_PIXELS: u64 = 300_000_000;

/// `best_tick` ignores a rounding error of up to 5% of a delay, and at most 40 ms, except in the commonest delay.
const TOLERANCE_PERCENT: u64 = 5;
const MAX_TOLERANCE_MS: u64 = 40;

/// The `veryfast` preset takes a third of the default's time. On flat colours its files are just as small,
/// given a longer lookahead and no psychovisual tuning. `chromaloc=1` tags the chroma samples as centred,
/// which is where [`yuv`] takes them.
const X264_PARAMETERS: &str = "psy=0:aq-mode=0:rc-lookahead=30:ref=2:chromaloc=1";
/// Tags the frames with the colour space of [`yuv`], so that players need not guess. `arguments` sets it again:
/// ffmpeg 4 reads it only from options, and ffmpeg 7 converts any frames whose tags differ from the options.
const COLOUR_TAGS: &str =
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// Encodes the video into `file`, lowering its quality until it fits in `max_bytes`.
pub fn encode(
    picture: &Picture,
    file: &NamedTempFile,
    max_bytes: Option<u64>,
    progress: &ProgressDisplay,
) -> Result<Report> {
    let (width, height) = picture.size();
    let surveyed = SURVEY_PIXELS.div_ceil(u64::from(width) * u64::from(height));
    let delays = picture.frames().take(surveyed as usize).map(|frame| delay_ms(&frame));
    let (width, height) = (width.next_multiple_of(2), height.next_multiple_of(2));
    let video = Video { picture, width, height, tick_ms: best_tick(delays) };
    let mut crf = BEST_CRF;
    let mut bytes = video.encode(crf, file, progress)?;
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
        bytes = video.encode(crf, file, progress)?;
    }
    let mut report = picture.report(bytes);
    if crf > BLURRED_CRF {
        let advice = "fewer frames or a smaller --scale would keep it sharp";
        report.warnings.push(format!("it is blurred to fit --max-bytes; {advice}"));
    }
    report.width = width;
    report.height = height;
    Ok(report)
}

struct Video<'a> {
    picture: &'a Picture,
    /// The width and the height are even, since yuv420p has one chroma sample for each 2x2 block of pixels.
    width: u32,
    height: u32,
    tick_ms: u64,
}

impl Video<'_> {
    /// Returns the size of the file.
    fn encode(&self, crf: f64, file: &NamedTempFile, progress: &ProgressDisplay) -> Result<u64> {
        ffmpeg::run(&self.arguments(crf, file.path()), |mut pipe| {
            let mut clock = Clock { tick_ms: self.tick_ms, elapsed_ms: 0, ticks: 0 };
            for (done, frame) in (1..).zip(self.picture.frames()) {
                let ticks = clock.advance(delay_ms(&frame));
                let pixels = yuv::planes(frame.buffer());
                for _ in 0..ticks {
                    pipe.write_all(&pixels)?;
                }
                progress.set(done, self.picture.frame_count());
            }
            Ok(())
        })?;
        let bytes = file.as_file().metadata()?.len();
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
            // Put the index at the start of the file, so that playback can begin during the download.
            ["-movflags", "+faststart+write_colr"],
            ["-f", "mp4"],
        ];
        let mut arguments: Vec<OsString> = options.as_flattened().iter().map(Into::into).collect();
        arguments.extend(["-y".into(), file.into()]);
        arguments
    }
}

/// The tick that divides these delays with the least error. A tie goes to the longest, since each repeated
/// frame takes time to encode. The tick is under [`SHORTEST_TICK_MS`] only if the commonest delay is too.
fn best_tick(delays: impl Iterator<Item = u64>) -> u64 {
    let mut counts = BTreeMap::new();
    for delay in delays {
        *counts.entry(delay.max(1)).or_insert(0) += 1;
    }
    let usual = counts.iter().rev().max_by_key(|&(_, count)| count);
    let usual = usual.map_or(LONGEST_TICK_MS, |(&delay, _)| delay);
    let error = |&tick: &u64| -> u64 {
        let rounding = |delay: u64| {
            let off = (delay % tick).min(tick - delay % tick);
            let tolerance = MAX_TOLERANCE_MS.min(delay * TOLERANCE_PERCENT / 100);
            if delay != usual && off <= tolerance { 0 } else { off }
        };
        counts.iter().map(|(&delay, count)| rounding(delay) * count).sum()
    };
    let shortest = SHORTEST_TICK_MS.min(usual);
    let longest =
        counts.keys().next().map_or(usual, |&delay| delay).clamp(shortest, LONGEST_TICK_MS);
    (shortest..=longest).rev().min_by_key(error).expect("the range is not empty")
}

/// Turns delays into ticks, without accumulating rounding errors.
struct Clock {
    tick_ms: u64,
    elapsed_ms: u64,
    ticks: u64,
}

impl Clock {
    /// The number of ticks for the next frame: at least one.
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

//! Projects an output's size from its first frames, to say early that it is huge or cannot fit.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use indicatif::DecimalBytes;
use octoviz::Format;

use crate::cli::console::{ProgressDisplay, output_name};

/// A size that no site accepts, and that is seldom meant.
const HUGE_BYTES: u64 = 100_000_000;
/// A sample is fair once it has these frames, and has taken these bytes or this time.
const SAMPLE_FRAMES: u64 = 10;
const SAMPLE_BYTES: u64 = 16_000_000;
const SAMPLE_TIME: Duration = Duration::from_secs(1);
const REMEDY: &str = "use fewer frames or a smaller --scale";

pub struct Forecast<'a> {
    path: &'a Path,
    /// Any file on the disk that is being filled.
    on_disk: &'a File,
    progress: &'a ProgressDisplay,
    /// The format, if it is all one file.
    format: Option<Format>,
    started: Instant,
    /// The sample starts after the first frame, which is whole where others hold only changes.
    first: Option<Written>,
    /// The size at which to check again.
    next_check: u64,
    has_warned: bool,
}

#[derive(Clone, Copy)]
struct Written {
    frames: u64,
    bytes: u64,
}

impl<'a> Forecast<'a> {
    pub fn new(path: &'a Path, on_disk: &'a File, progress: &'a ProgressDisplay) -> Self {
        let started = Instant::now();
        Self {
            path,
            on_disk,
            progress,
            format: None,
            started,
            first: None,
            next_check: 0,
            has_warned: false,
        }
    }

    /// Holds the file to the largest size that this format can describe.
    pub fn of_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Takes in that `frames` of `frame_count` came to `bytes`. Fails if the rest has no room.
    pub fn update(&mut self, frames: u64, frame_count: u64, bytes: u64) -> Result<()> {
        if frames == 0 || bytes == 0 || bytes < self.next_check {
            return Ok(());
        }
        let first = *self.first.get_or_insert(Written { frames, bytes });
        let sampled = frames.saturating_sub(first.frames);
        if sampled < SAMPLE_FRAMES || (bytes < SAMPLE_BYTES && self.started.elapsed() < SAMPLE_TIME)
        {
            return Ok(());
        }
        self.next_check = bytes + bytes / 4;

        let bytes_per_frame = bytes.saturating_sub(first.bytes) as f64 / sampled as f64;
        let to_come = (bytes_per_frame * frame_count.saturating_sub(frames) as f64) as u64;
        let size = DecimalBytes(bytes + to_come);
        // A large cavern's frames shrink by up to a third as it falls into order, so a near miss
        // waits for a longer sample.
        let at_best = to_come / 3 * 2;
        let overflows = |room: u64| at_best > room || to_come > room && bytes > room / 50;
        if let Some(format) = self.format
            && let Some(limit) = format.max_file_bytes()
            && size.0 > limit
        {
            ensure!(
                !overflows(limit.saturating_sub(bytes)),
                "it would be about {size}, and {format} is limited to {}; {REMEDY}",
                DecimalBytes(limit)
            );
            return Ok(());
        }
        if let Some(free) = free_bytes(self.on_disk).filter(|&free| overflows(free)) {
            let room = DecimalBytes(bytes + free);
            bail!("it would be about {size}, and the disk has room for {room}; {REMEDY}");
        }
        if size.0 >= HUGE_BYTES && to_come > bytes && !self.has_warned {
            self.has_warned = true;
            self.progress.note(format!("warning: {} will be about {size}", output_name(self.path)));
        }
        Ok(())
    }
}

/// The room left on the disk that holds `file`. A pipe has none to run out of, and some file systems
/// state no size.
#[cfg(unix)]
fn free_bytes(file: &File) -> Option<u64> {
    let kind = file.metadata().ok()?.file_type();
    let disk = rustix::fs::fstatvfs(file).ok()?;
    let is_known = (kind.is_file() || kind.is_dir()) && disk.f_blocks > 0;
    is_known.then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &File) -> Option<u64> {
    None
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Tells of 20 frames of a megabyte each, the first of `frame_count`.
    fn start_of(frame_count: u64, file: &File) -> Result<()> {
        let progress = ProgressDisplay::hidden();
        let mut forecast = Forecast::new(Path::new("a.gif"), file, &progress);
        (1..=20).try_for_each(|frames| forecast.update(frames, frame_count, frames * 1_000_000))
    }

    #[test]
    fn a_file_is_stopped_early_if_its_format_cannot_hold_it() {
        let (device, progress) = (File::open("/dev/null").unwrap(), ProgressDisplay::hidden());
        let start_as = |format| {
            let mut forecast = Forecast::new(Path::new("a"), &device, &progress).of_format(format);
            (1..=150).try_for_each(|frames| forecast.update(frames, 5000, frames * 1_000_000))
        };
        start_as(Format::Gif).unwrap();
        let refusal = start_as(Format::Webp).unwrap_err().to_string();
        assert!(refusal.contains("about 5.00 GB, and webp is limited to 4.29 GB"), "{refusal}");
    }

    #[test]
    fn only_what_a_disk_cannot_hold_is_refused() {
        let file = tempfile::tempfile().unwrap();
        start_of(20, &file).unwrap();
        let refusal = start_of(50_000_000_000, &file).unwrap_err().to_string();
        assert!(refusal.contains("about 50.00 PB, and the disk has room for"), "{refusal}");

        let device = File::open("/dev/null").unwrap();
        start_of(50_000_000_000, &device).unwrap();
    }
}

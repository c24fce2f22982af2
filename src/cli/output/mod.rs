//! Writes a picture, or any other output, to a file, a pipe or stdout.
//!
//! A file is written under a temporary name in the same folder and then renamed, so the old file stays intact
//! until the new one is complete. Symlinks are followed. Pipes and devices are written directly.

mod ffmpeg;
pub mod frames;
mod guard;
mod paths;
mod signals;
mod temporary;
mod video;
mod yuv;

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use indicatif::DecimalBytes;
use octoviz::{Picture, Report};
use tempfile::NamedTempFile;

use super::console::{ProgressDisplay, output_name};
use super::input::is_dash;
pub use guard::{check, keep_users_text, protect};
pub use paths::{folder, identity};

/// Writes `picture` to `path`. Only a video uses `max_bytes`: planning keeps other pictures within the limit.
pub fn save(
    picture: &Picture,
    path: &Path,
    max_bytes: Option<u64>,
    progress: &ProgressDisplay,
) -> Result<Report> {
    fill(path, |output| match output {
        _ if !picture.format().is_video() => encode(picture, output.file(), progress),
        Output::Replacement(file) => video::encode(picture, file, max_bytes, progress),
        // ffmpeg seeks in its output, so it cannot write to a pipe.
        Output::Stream(_) => {
            let mut file = temporary::file(&std::env::temp_dir())?;
            let report = video::encode(picture, &file, max_bytes, progress)?;
            io::copy(&mut file, &mut output.file())?;
            Ok(report)
        }
    })
}

/// Encodes the picture, but stops early if the file is going to exceed its format's size limit.
fn encode(picture: &Picture, file: &File, progress: &ProgressDisplay) -> Result<Report> {
    let format = picture.format();
    let limit = format.max_file_bytes().unwrap_or(u64::MAX);
    let mut projected = 0;
    let report = picture.write_with_progress(file, |now| {
        progress.set(now.frames, now.frame_count);
        projected = now.bytes / now.frames.max(1) * now.frame_count;
        let is_hopeless = will_exceed(limit, now.bytes, projected);
        if is_hopeless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    report.ok_or_else(|| {
        let [size, limit] = [projected, limit].map(DecimalBytes);
        anyhow!("it would be about {size}, and {format} is limited to {limit}; use fewer frames or a smaller --scale")
    })
}

/// Whether the `projected` size exceeds `limit`, and enough bytes are `written` to trust the projection. A
/// cavern's later frames can be a third smaller, so a projection near the limit needs a larger sample.
fn will_exceed(limit: u64, written: u64, projected: u64) -> bool {
    let sample = if projected / 3 * 2 > limit { limit / 250 } else { limit / 50 };
    projected > limit && written > sample
}

/// Creates or replaces the file at `path` with what `contents` writes.
pub fn write<T>(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    fill(path, |output| Ok(contents(&mut output.file())?))
}

/// Opens the output, creating its folder. An old file is replaced only if `contents` succeeds.
fn fill<T>(path: &Path, contents: impl FnOnce(&Output) -> Result<T>) -> Result<T> {
    create_folder(folder(path))?;
    let filled = Output::open(path).and_then(|output| {
        let result = contents(&output)?;
        if let Output::Replacement(file) = output {
            file.persist(paths::target(path)).map_err(|failure| failure.error)?;
        }
        Ok(result)
    });
    signals::wait_if_ending();
    filled.with_context(|| cannot_write(path))
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot create the folder {}", folder.display()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", output_name(path))
}

fn delay_ms(frame: &image::Frame) -> u64 {
    Duration::from(frame.delay()).as_millis() as u64
}

enum Output {
    /// Stdout, a pipe or a device.
    Stream(File),
    Replacement(NamedTempFile),
}

impl Output {
    fn open(path: &Path) -> Result<Self> {
        if is_dash(path) {
            Ok(Self::Stream(paths::stdout()?))
        } else if paths::is_stream(path) {
            Ok(Self::Stream(File::options().append(true).open(path)?))
        } else {
            Ok(Self::Replacement(temporary::replacement(&paths::target(path))?))
        }
    }

    fn file(&self) -> &File {
        match self {
            Self::Stream(file) => file,
            Self::Replacement(file) => file.as_file(),
        }
    }
}

#[test]
fn a_near_miss_needs_a_larger_sample_than_a_far_one() {
    let verdicts = [(5, 9000), (3, 9000), (5, 1100), (21, 1100), (900, 1000)];
    let verdicts = verdicts.map(|(written, projected)| will_exceed(1000, written, projected));
    assert_eq!(verdicts, [true, false, false, true, false]);
}

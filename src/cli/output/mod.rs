//! Puts a picture, or any other output, where it was asked for.
//!
//! [`guard`] makes every check that needs no picture first. A file is then replaced atomically,
//! by a temporary one in the same directory. A symlink is written through. Pipes and devices cannot be
//! replaced, so they are written into.

mod atomic;
mod ffmpeg;
mod forecast;
pub mod frames;
mod guard;
mod paths;
mod signals;
mod video;
mod yuv;

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use octoviz::{Picture, Report};

use super::console::ProgressDisplay;
use super::input::is_dash;
use atomic::{AtomicFile, NamedDraft};
use forecast::Forecast;
pub use guard::{check, protect, require_folder};
pub use paths::{folder, identity};
pub use signals::survive_file_size_limit;

/// Writes `picture` to `path`, whose folder is created if need be. Only a video needs `max_bytes`:
/// any other picture was planned to fit.
pub fn save(
    picture: &Picture,
    path: &Path,
    max_bytes: Option<u64>,
    progress: &ProgressDisplay,
) -> Result<Report> {
    if picture.format().is_video() {
        return save_video(picture, path, max_bytes, progress);
    }
    fill(path, |output| {
        let mut forecast = Forecast::new(path, output.file(), progress).of_format(picture.format());
        let mut room = Ok(());
        let report = picture.write_with_progress(output.file(), |now| {
            progress.set(now.frames, now.frame_count);
            room = forecast.update(now.frames, now.frame_count, now.bytes);
            if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        room?;
        Ok(report.expect("only a lack of room cancels it"))
    })
}

fn save_video(
    picture: &Picture,
    path: &Path,
    max_bytes: Option<u64>,
    progress: &ProgressDisplay,
) -> Result<Report> {
    // ffmpeg seeks in its output, and may run in a container, so it is given a file with a name.
    fill(path, |output| {
        let mut draft = match output {
            OpenOutput::Replacement(_) => NamedDraft::new_in(folder(&paths::target(path)))?,
            OpenOutput::Stream(_) => NamedDraft::new_in(&std::env::temp_dir())?,
        };
        let report = video::encode(picture, &draft, path, max_bytes, progress)?;
        io::copy(&mut draft.file, &mut output.file())?;
        Ok(report)
    })
}

/// Lets `contents` write the whole of the output at `path`, whose folder is created if need be.
pub fn write<T>(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    fill(path, |output| Ok(contents(&mut output.file())?))
}

/// Opens the output, and keeps what `contents` puts there only if that succeeds.
fn fill<T>(path: &Path, contents: impl FnOnce(&OpenOutput) -> Result<T>) -> Result<T> {
    if !is_dash(path) {
        create_folder(folder(path))?;
    }
    let filled = OpenOutput::open(path).and_then(|output| {
        let result = contents(&output)?;
        if let OpenOutput::Replacement(file) = output {
            file.finish()?;
        }
        Ok(result)
    });
    filled.with_context(|| cannot_write(path))
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot create the folder {}", folder.display()))
}

fn cannot_write(path: &Path) -> String {
    if is_dash(path) {
        return "cannot write to stdout".into();
    }
    format!("cannot write {}", path.display())
}

fn delay_ms(frame: &image::Frame) -> u64 {
    Duration::from(frame.delay()).as_millis() as u64
}

/// An output that is open.
enum OpenOutput {
    /// Stdout, a pipe or a device, which gets each byte as it is written.
    Stream(File),
    Replacement(AtomicFile),
}

impl OpenOutput {
    fn open(path: &Path) -> Result<Self> {
        if is_dash(path) {
            Ok(Self::Stream(paths::as_file(io::stdout())?))
        } else if paths::is_stream(path) {
            Ok(Self::Stream(File::options().append(true).open(path)?))
        } else {
            Ok(Self::Replacement(AtomicFile::create(&paths::target(path))?))
        }
    }

    fn file(&self) -> &File {
        match self {
            Self::Stream(file) => file,
            Self::Replacement(replacement) => replacement.file(),
        }
    }
}

//! Puts a picture, or any other output, where it was asked for.
//!
//! What can be refused is refused first, in [`guard`]. A file is then written beside its place, and
//! takes that place when it is whole. A symlink is written through. Pipes and devices cannot be
//! replaced, so they are written into.

mod atomic;
mod forecast;
mod guard;
mod paths;
mod signals;

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use octoviz::{Picture, Report};

use super::console::Progress;
use super::input::is_dash;
use atomic::AtomicFile;
use forecast::Forecast;
pub use guard::{check, protect, require_folder};
pub use paths::{folder, identity};
pub use signals::survive_file_size_limit;

/// Writes `picture` to `path`, whose folder is created if need be.
pub fn save(
    picture: &Picture,
    path: &Path,
    _max_bytes: Option<u64>,
    progress: &Progress,
) -> Result<Report> {
    fill(path, |output| {
        let mut forecast = Forecast::new(path, output.file(), progress);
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

/// Lets `contents` write the whole of the output at `path`, whose folder is created if need be.
pub fn write<T>(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    fill(path, |output| Ok(contents(&mut output.file())?))
}

/// Opens the output, and keeps what `contents` puts there only if that succeeds.
fn fill<T>(path: &Path, contents: impl FnOnce(&Output) -> Result<T>) -> Result<T> {
    if !is_dash(path) {
        create_folder(folder(path))?;
    }
    let filled = Output::open(path).and_then(|output| {
        let result = contents(&output)?;
        if let Output::Replacement(file) = output {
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

/// An output that is open.
enum Output {
    /// Stdout, a pipe or a device, which gets each byte as it is written.
    Stream(File),
    Replacement(AtomicFile),
}

impl Output {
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

//! Resolves paths: symlinks, `..`, and the names of open descriptors.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::cli::input::is_dash;

/// The most symlinks that Linux follows in one path.
const MAX_LINKS: usize = 40;

/// The parent folder of `path`, or `.` for a bare file name.
pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path`, and then each step of the chain of symlinks that starts there. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |hop: &PathBuf| Some(hop.parent()?.join(fs::read_link(hop).ok()?));
    std::iter::successors(Some(path.to_path_buf()), next).take(MAX_LINKS)
}

/// The path that remains after following every symlink in [`links`].
pub fn target(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// Like `fs::canonicalize`, but the file need not exist.
pub fn identity(path: &Path) -> PathBuf {
    let target = target(path);
    let mut real = PathBuf::new();
    for part in std::path::absolute(&target).unwrap_or(target).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        if real.is_symlink() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

/// Whether the path is a pipe, a device, or an open descriptor such as `/dev/stdout`. None of these can
/// be replaced by a rename.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = links(path).any(|hop| {
        hop.starts_with("/dev/fd") || hop.starts_with("/proc") && folder(&hop).ends_with("fd")
    });
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Stdout as a file, which has no line buffer.
pub fn stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    Ok(handle?.into())
}

/// Whether `path` is `-` or, on Unix, any other name of stdout. `/dev/null` does not count.
pub fn is_stdout(path: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(file), Ok(stdout)) = (fs::metadata(path), stdout().and_then(|file| file.metadata()))
    {
        use std::os::unix::fs::MetadataExt;
        let is_same = file.dev() == stdout.dev() && file.ino() == stdout.ino();
        return is_dash(path) || is_same && identity(path) != Path::new("/dev/null");
    }
    is_dash(path)
}

//! What a path really leads to, whatever its spelling.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The folder that holds `path`.
pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path itself, and then each place that a symlink there leads to, even if nothing is there yet.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |hop: &PathBuf| Some(hop.parent()?.join(fs::read_link(hop).ok()?));
    std::iter::successors(Some(path.to_path_buf()), next).take(MAX_LINKS)
}

/// The last of the [`links`].
pub fn target(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// One spelling for all the paths that lead to a file, whether it exists yet or not.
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

/// Whether the path names something that is already open, as `/dev/stdout` does.
pub fn is_descriptor(path: &Path) -> bool {
    links(path).any(|hop| {
        hop.starts_with("/dev/fd") || hop.starts_with("/proc") && folder(&hop).ends_with("fd")
    })
}

/// Whether the path is written into rather than replaced. A descriptor may lead to a plain file, but
/// the shell has that file open.
pub fn is_stream(path: &Path) -> bool {
    is_descriptor(path) || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Stdin or stdout as a file, which has metadata and no line buffer.
#[cfg(unix)]
pub fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
pub fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// Whether these are one file, perhaps under two names. Only Unix tells.
#[cfg(unix)]
pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.dev() == other.dev() && one.ino() == other.ino()
}

#[cfg(not(unix))]
pub fn is_same_file(_: &Metadata, _: &Metadata) -> bool {
    false
}

#[cfg(unix)]
pub fn has_hard_links(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
pub fn has_hard_links(_: &Metadata) -> bool {
    false
}

/// Asks the system, without opening the file, whether this user may write it.
#[cfg(unix)]
pub fn may_write(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?)
}

#[cfg(not(unix))]
pub fn may_write(_: &Path) -> io::Result<()> {
    Ok(())
}

//! Writes an output so that a failure leaves the previous one whole.
//!
//! A file is written beside its place, and takes that place when whole. A symlink is written
//! through. Pipes and devices cannot be replaced, so they are written into.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::failure::usage;
use super::input::is_dash;
use super::litter::Unfinished;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Refuses, before any work is done, an output that plainly cannot be written.
pub fn check(path: &Path) -> Result<()> {
    if is_dash(path) && io::stdout().is_terminal() {
        return Err(usage(
            "the picture would be written to the terminal: redirect stdout, or name a file",
        ));
    } else if !is_dash(path) && !folder(path).is_dir() {
        bail!(
            "cannot write {}: the folder {} does not exist",
            path.display(),
            folder(path).display()
        );
    }
    Ok(())
}

/// Lets `fill` write the whole of the output at `path`, whose folder is created if need be.
pub fn write<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    if is_dash(path) {
        return fill(&mut io::stdout().lock()).context("cannot write to stdout");
    }
    fs::create_dir_all(folder(path))
        .with_context(|| format!("cannot create the folder {}", folder(path).display()))?;
    write_file(path, fill).with_context(|| format!("cannot write {}", path.display()))
}

fn write_file<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    // `/dev/stdout` leads to a file when it is redirected to one, but the shell has that file open.
    let is_descriptor = links(path).any(|hop| {
        hop.starts_with("/dev/fd") || hop.starts_with("/proc") && folder(&hop).ends_with("fd")
    });
    if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&mut File::options().append(true).open(path)?);
    }
    let permissions = existing.map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }

    let target = links(path).last().unwrap_or_default();
    let mut unfinished = Unfinished::new_in(folder(&target))?;
    let written = fill(&mut unfinished.file)?;
    permissions.map_or(Ok(()), |permissions| unfinished.file.set_permissions(permissions))?;
    unfinished.finish(&target).map(|()| written)
}

/// The path itself, and then each place that a symlink there leads to, even if nothing is there yet.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(path.to_path_buf()), |hop| {
        Some(folder(hop).join(fs::read_link(hop).ok()?))
    })
    .take(MAX_LINKS)
}

pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// One spelling for all the paths that lead to a file, whether it exists yet or not.
pub fn identity(path: &Path) -> PathBuf {
    let target = links(path).last().unwrap_or_default();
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

//! Hidden temporary files and folders, which are removed when dropped or when a signal ends the run.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile, TempDir};

use super::{paths, signals};

const PREFIX: &str = ".octoviz-";

pub fn file(folder: &Path) -> Result<NamedTempFile> {
    // `create_new` gives the default permissions, whereas `tempfile_in` would let only the owner read the file.
    let create = || Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path));
    signals::remove_on_signal(create)
        .with_context(|| format!("cannot create a file in the folder {}", folder.display()))
}

pub fn folder(parent: &Path) -> io::Result<TempDir> {
    signals::remove_on_signal(|| TempDir::with_prefix_in(PREFIX, parent))
}

/// Creates a file that will be renamed to `target`. If `target` exists, its permissions are copied.
pub fn replacement(target: &Path) -> Result<NamedTempFile> {
    let new = file(paths::folder(target))?;
    if target.try_exists()? {
        // A rename ignores the old file's permissions, so they are checked here.
        let permissions = fs::metadata(target)?.permissions();
        ensure!(!permissions.readonly(), "the file is read-only");
        File::options().write(true).open(target).context("this user may not write the file")?;
        new.as_file().set_permissions(permissions)?;
    }
    Ok(new)
}

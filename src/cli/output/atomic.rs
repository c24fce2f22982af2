//! Replaces a file atomically: a temporary file is written in the same directory, and then renamed.
//!
//! On Linux that file is opened with `O_TMPFILE`. It has no name until it is linked, so even SIGKILL
//! leaves nothing. Elsewhere it has a hidden name, and an error or a signal removes it.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::paths::{folder, may_write};
use super::signals;

pub struct AtomicFile {
    draft: Draft,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts a file that is to be at `target`, which is no symlink.
    pub fn create(target: &Path) -> Result<Self> {
        if let Some(old) = existing(target)? {
            // A rename needs write permission only on the directory, and root needs none, so the
            // file's own permissions are checked here.
            ensure!(!old.permissions().readonly(), "the file is read-only");
            may_write(target).context("this user may not write the file")?;
        }
        Ok(Self { draft: Draft::new_in(folder(target))?, target: target.into() })
    }

    pub fn file(&self) -> &File {
        &self.draft.file
    }

    /// Puts the file in its place, with the owner and permissions of the one that was there.
    pub fn finish(self) -> io::Result<()> {
        let Draft { file, hidden_name } = &self.draft;
        if let Some(old) = existing(&self.target)? {
            if give_owner(file, &old).is_err() {
                return self.copy_into_old();
            }
            file.set_permissions(old.permissions())?;
        } else if hidden_name.is_none() && nameless::link(file, &self.target).is_ok() {
            return Ok(());
        }
        // `linkat` cannot overwrite, so the file is linked to a hidden name, and that is renamed.
        let _signals_wait = signals::hold();
        match hidden_name {
            Some(name) => fs::rename(name.path(), &self.target),
            None => {
                let link = |path: &Path| nameless::link(file, path);
                let linked = hidden().make_in(folder(&self.target), link)?;
                linked.persist(&self.target).map_err(|failed| failed.error)
            }
        }
    }

    /// Only root may `chown`, so another user's file keeps its owner by being overwritten in place.
    /// The bytes past its old end go first: if the disk is full, truncating it undoes that.
    fn copy_into_old(&self) -> io::Result<()> {
        let _signals_wait = signals::hold();
        let mut new = &self.draft.file;
        let mut old = File::options().write(true).open(&self.target)?;
        let old_length = old.seek(SeekFrom::End(0))?;
        new.seek(SeekFrom::Start(old_length))?;
        if let Err(error) = io::copy(&mut new, &mut old) {
            old.set_len(old_length)?;
            return Err(error);
        }
        new.rewind()?;
        old.rewind()?;
        io::copy(&mut new.take(old_length), &mut old)?;
        old.set_len(new.metadata()?.len())
    }
}

fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

#[cfg(unix)]
fn give_owner(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let new = file.metadata()?;
    if new.uid() == old.uid() && new.gid() == old.gid() {
        return Ok(());
    }
    fchown(file, Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// A temporary file, which is removed when it is dropped.
struct Draft {
    file: File,
    hidden_name: Option<HiddenName>,
}

impl Draft {
    fn new_in(folder: &Path) -> Result<Self> {
        match nameless::create(folder) {
            Ok(file) => Ok(Self { file, hidden_name: None }),
            Err(_) => NamedDraft::new_in(folder).map(Self::from),
        }
    }
}

impl From<NamedDraft> for Draft {
    fn from(NamedDraft { file, name }: NamedDraft) -> Self {
        Self { file, hidden_name: Some(name) }
    }
}

/// A temporary file that another program can open by its name.
pub struct NamedDraft {
    pub file: File,
    pub name: HiddenName,
}

impl NamedDraft {
    pub fn new_in(folder: &Path) -> Result<Self> {
        let mut unfinished = signals::hold();
        let created = hidden().make_in(folder, |path| File::create_new(path));
        let (file, path) = created.and_then(|file| Ok(file.keep()?)).with_context(|| {
            let folder = std::path::absolute(folder).unwrap_or(folder.into());
            format!("cannot create a file in the folder {}", folder.display())
        })?;
        unfinished.paths.push(path.clone());
        Ok(Self { file, name: HiddenName(path) })
    }
}

fn hidden() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".octoviz-");
    builder
}

/// The path of a temporary file or folder, which is removed when this is dropped or a signal comes.
pub struct HiddenName(PathBuf);

impl HiddenName {
    pub fn new_folder(parent: &Path) -> io::Result<Self> {
        let mut unfinished = signals::hold();
        let path = hidden().tempdir_in(parent)?.keep();
        unfinished.paths.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for HiddenName {
    fn drop(&mut self) {
        let mut unfinished = signals::hold();
        signals::remove(&self.0);
        unfinished.paths.retain(|path| *path != self.0);
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags};

    use super::{File, Path, fs, io};

    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> io::Result<File> {
        // `link` needs /proc, so without it the file could never be given a name.
        fs::metadata(DESCRIPTORS)?;
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, 0o666.into())?.into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let descriptor = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::*;

    /// As on a file system that has no nameless files.
    fn named(target: &Path, contents: &[u8]) -> AtomicFile {
        let mut draft = Draft::from(NamedDraft::new_in(folder(target)).unwrap());
        draft.file.write_all(contents).unwrap();
        AtomicFile { draft, target: target.into() }
    }

    fn count(folder: &Path) -> usize {
        folder.read_dir().unwrap().count()
    }

    #[test]
    fn a_named_file_is_removed_unless_it_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        let dropped = named(&target, b"part");
        let kept = named(&target, b"whole");
        assert_eq!(count(folder.path()), 2);
        kept.finish().unwrap();
        drop(dropped);
        assert_eq!(count(folder.path()), 1);
        assert_eq!(fs::read(target).unwrap(), b"whole");
    }

    #[test]
    fn a_copy_into_the_old_file_may_be_longer_or_shorter() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        for contents in ["new", "the new and longer one"] {
            fs::write(&target, "the old one").unwrap();
            named(&target, contents.as_bytes()).copy_into_old().unwrap();
            assert_eq!(fs::read_to_string(&target).unwrap(), contents);
        }
    }

    /// The test runs itself again, as the process that gets a hang-up, an interrupt, and then the
    /// signal to terminate. It ends by the first that it was not told to ignore.
    #[test]
    fn a_signal_removes_a_named_file_unless_it_is_ignored() {
        if let Some(target) = std::env::var_os("SIGNALLED_TARGET") {
            let _file = named(target.as_ref(), b"part");
            for signal in [SIGHUP, SIGINT, SIGTERM] {
                signal_hook::low_level::raise(signal).unwrap();
            }
            return std::thread::sleep(std::time::Duration::from_secs(60));
        }
        for (ignored, fatal) in [("USR1", SIGHUP), ("HUP", SIGINT), ("HUP INT", SIGTERM)] {
            // This process may itself have been started with some ignored.
            if signals::is_ignored(fatal) {
                continue;
            }
            let folder = tempfile::tempdir().unwrap();
            let ended = Command::new("sh")
                .args(["-c", &format!("trap '' {ignored}; exec \"$0\" a_signal_removes")])
                .arg(std::env::current_exe().unwrap())
                .env("SIGNALLED_TARGET", folder.path().join("out"))
                .output()
                .unwrap();
            assert_eq!(ended.status.signal(), Some(fatal));
            assert_eq!(count(folder.path()), 0);
        }
    }
}

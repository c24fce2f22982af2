//! Unfinished files, which leave no litter however the run ends.
//!
//! On Linux such a file has no name until it is whole, so even a kill leaves nothing. Where the system
//! or the file system cannot do that, it has a hidden name, which an error or a signal removes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

pub struct Unfinished {
    pub file: File,
    folder: PathBuf,
    name: Option<Name>,
}

impl Unfinished {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        match nameless::create(folder) {
            Ok(file) => Ok(Self { file, folder: folder.into(), name: None }),
            Err(_) => Self::named_in(folder),
        }
    }

    fn named_in(folder: &Path) -> io::Result<Self> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(watch_signals);
        let mut names = names();
        let (file, path) = hidden(folder, |path| File::create_new(path))?.keep()?;
        names.push(path.clone());
        Ok(Self { file, folder: folder.into(), name: Some(Name(path)) })
    }

    /// Puts the file in place of `target`, in one step.
    pub fn finish(self, target: &Path) -> io::Result<()> {
        match &self.name {
            Some(Name(path)) => std::fs::rename(path, target),
            None => {
                Ok(hidden(&self.folder, |path| nameless::link(&self.file, path))?
                    .persist(target)?)
            }
        }
    }
}

/// Has `make` create a file under a fresh hidden name, which is removed when the result is dropped.
fn hidden<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".octoviz-").make_in(folder, make)
}

/// A hidden name that is listed in [`names`]. Dropping it removes the file.
struct Name(PathBuf);

impl Drop for Name {
    fn drop(&mut self) {
        let mut names = names();
        _ = std::fs::remove_file(&self.0);
        names.retain(|path| *path != self.0);
    }
}

/// The hidden names that exist. A signal's handler takes the lock and never gives it back.
fn names() -> MutexGuard<'static, Vec<PathBuf>> {
    static NAMES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags};

    use super::{File, Path, io};

    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> io::Result<File> {
        std::fs::metadata(DESCRIPTORS)?;
        Ok(rustix::fs::open(
            folder,
            OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC,
            0o666.into(),
        )?
        .into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(
            CWD,
            format!("{DESCRIPTORS}/{}", file.as_raw_fd()),
            CWD,
            path,
            AtFlags::SYMLINK_FOLLOW,
        )?)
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

fn watch_signals() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

        // `nohup` takes stderr off the terminal, and a hang-up must then stay ignored.
        let hang_up = io::IsTerminal::is_terminal(&io::stderr()).then_some(SIGHUP);
        let Ok(mut signals) = signal_hook::iterator::Signals::new(
            [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up),
        ) else {
            return;
        };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                let names = names();
                names.iter().for_each(|path| _ = std::fs::remove_file(path));
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    fn count(folder: &Path) -> usize {
        folder.read_dir().unwrap().count()
    }

    #[test]
    fn a_named_file_is_removed_unless_it_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let (dropped, mut kept) = (
            Unfinished::named_in(folder.path()).unwrap(),
            Unfinished::named_in(folder.path()).unwrap(),
        );
        assert_eq!(count(folder.path()), 2);
        kept.file.write_all(b"whole").unwrap();
        kept.finish(&folder.path().join("out")).unwrap();
        drop(dropped);
        assert_eq!(
            (count(folder.path()), std::fs::read(folder.path().join("out")).unwrap()),
            (1, b"whole".into())
        );
    }

    /// The test runs itself again, as the process that gets the signal.
    #[test]
    fn a_signal_removes_a_named_file() {
        if let Some(folder) = std::env::var_os("LITTER_FOLDER") {
            let _file = Unfinished::named_in(folder.as_ref()).unwrap();
            signal_hook::low_level::raise(signal_hook::consts::SIGTERM).unwrap();
            return std::thread::sleep(std::time::Duration::from_secs(60));
        }
        let folder = tempfile::tempdir().unwrap();
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let ended = again
            .arg("a_signal_removes")
            .env("LITTER_FOLDER", folder.path())
            .output()
            .unwrap()
            .status;
        assert_eq!((ended.signal(), count(folder.path())), (Some(signal_hook::consts::SIGTERM), 0));
    }
}

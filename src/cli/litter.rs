//! Temporary files that are removed however the run ends, by an error or by a signal.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

/// The temporary files that exist. A signal's handler takes the lock and never gives it back.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Temporary {
    file: NamedTempFile,
    /// Dropped after the file is.
    _listed: Listed,
}

struct Listed(PathBuf);

impl Temporary {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(watch_signals);
        let mut unfinished = unfinished();
        // Made like any new file, so that it gets the usual permissions.
        let file = tempfile::Builder::new()
            .prefix(".octoviz-")
            .make_in(folder, |path| File::create_new(path))?;
        unfinished.push(file.path().into());
        Ok(Self { _listed: Listed(file.path().into()), file })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    pub fn rename(self, target: &Path) -> io::Result<()> {
        self.file.persist(target).map(drop).map_err(|failed| failed.error)
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

#[cfg(unix)]
fn watch_signals() {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // `nohup` takes stderr off the terminal, and a hang-up must then stay ignored.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(
        [SIGINT, SIGTERM, SIGQUIT, SIGXFSZ].into_iter().chain(hang_up),
    ) else {
        return;
    };
    std::thread::spawn(move || {
        // With SIGXFSZ caught, a write past the file size limit fails like any other.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let unfinished = unfinished();
            unfinished.iter().for_each(|path| _ = std::fs::remove_file(path));
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn watch_signals() {}

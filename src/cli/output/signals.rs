//! Clears unfinished work away when a signal ends the run.
//!
//! One mutex guards the list of temporary files and child processes. The thread that handles a signal
//! locks it and ends the process, so code that holds it is never interrupted halfway.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

/// The child processes and temporary files to clear away.
pub struct Unfinished {
    pub programs: Vec<Arc<Mutex<Child>>>,
    pub paths: Vec<PathBuf>,
}

static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { programs: Vec::new(), paths: Vec::new() });

/// Makes signals wait until the result is dropped. They are caught from the first call on.
pub fn hold() -> MutexGuard<'static, Unfinished> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(watch);
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends a program, unless it has ended.
pub fn stop(program: &Mutex<Child>) {
    let mut program = program.lock().unwrap_or_else(PoisonError::into_inner);
    _ = program.kill();
    _ = program.wait();
}

/// Removes an unfinished file or folder, if it is still there.
pub fn remove(path: &Path) {
    _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

    // `nohup`, and a script's `&`, start a program with some ignored so that it runs on.
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGALRM, SIGTERM, SIGXCPU];
    let caught = fatal.into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let unfinished = hold();
            // A program that still ran could make its file again.
            for program in &unfinished.programs {
                stop(program);
            }
            for path in &unfinished.paths {
                remove(path);
            }
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn watch() {}

#[cfg(unix)]
#[allow(unsafe_code, reason = "neither std nor signal-hook can ask how a signal is handled")]
pub fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. Given no new action, the call only fills in that one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// With SIGXFSZ caught, a write past the file size limit fails like one to a full disk.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

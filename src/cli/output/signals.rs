//! Removes temporary files and stops child processes when a signal ends the run.
//!
//! One mutex guards the list of both. The signal handler's thread locks it before it cleans up and exits,
//! so code that holds the lock is never interrupted.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

pub struct Unfinished {
    programs: Vec<Weak<Mutex<Child>>>,
    paths: Vec<PathBuf>,
}

static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { programs: Vec::new(), paths: Vec::new() });

/// Defers signals until the guard is dropped. The first call installs the handler.
pub fn hold() -> MutexGuard<'static, Unfinished> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(watch);
    lock(&UNFINISHED)
}

/// Never returns if a signal is ending the run. Call it before reporting a failure: the handler stops ffmpeg and
/// removes temporary files, so it may be the cause.
pub fn wait_if_ending() {
    drop(lock(&UNFINISHED));
}

/// Locks a mutex, even if a thread has panicked while holding it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a child process, which is killed if a signal ends the run.
pub fn kill_on_signal(command: &mut Command) -> io::Result<Arc<Mutex<Child>>> {
    let mut unfinished = hold();
    let child = Arc::new(Mutex::new(command.spawn()?));
    unfinished.programs.push(Arc::downgrade(&child));
    Ok(child)
}

/// Creates a temporary file or folder, which is removed if a signal ends the run.
pub fn remove_on_signal<T: AsRef<Path>>(create: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let mut unfinished = hold();
    let created = create()?;
    unfinished.paths.retain(|path| path.exists());
    unfinished.paths.push(created.as_ref().into());
    Ok(created)
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

    // Catching SIGXFSZ makes a write past `ulimit -f` return an error, instead of killing the process.
    _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    // A signal that the parent chose to ignore, as `nohup` does, stays ignored.
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGALRM, SIGTERM, SIGXCPU];
    let caught = fatal.into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let unfinished = hold();
            // Kill child processes first, since a running one could recreate a file that has been removed.
            for program in unfinished.programs.iter().filter_map(Weak::upgrade) {
                let mut program = lock(&program);
                _ = program.kill();
                _ = program.wait();
            }
            for path in &unfinished.paths {
                _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
            }
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn watch() {}

#[cfg(unix)]
#[allow(unsafe_code, reason = "neither std nor signal-hook can ask how a signal is handled")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: a zeroed `sigaction` is valid. With a null new action, the call only reads the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

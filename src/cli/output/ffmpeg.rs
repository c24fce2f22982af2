//! Runs the `ffmpeg` program, fed through a pipe, and says why it failed.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::signals;
use crate::cli::failure::is_broken_pipe;

const REMEDY: &str = "install ffmpeg with `sudo apt install ffmpeg`, `brew install ffmpeg`, \
    `winget install ffmpeg` or `conda install 'ffmpeg=*=gpl*'`, \
    or write .gif, .apng or .webp, which need nothing else";
/// The first lines of ffmpeg's stderr name the cause of a failure.
const MAX_ERROR_LINES: usize = 5;

/// Runs ffmpeg until it exits, while `feed` writes its stdin.
pub fn run(arguments: &[OsString], feed: impl FnOnce(ChildStdin) -> Result<()>) -> Result<()> {
    let mut command = Command::new("ffmpeg");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    // In a process group of its own, ffmpeg does not get Ctrl-C, which would look like its failure.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let running = Running::start(&mut command)
        .with_context(|| format!("MP4 needs the ffmpeg program: {REMEDY}"))?;
    let stdin = running.with(|child| child.stdin.take()).expect("it is piped");
    let stderr = running.with(|child| child.stderr.take()).expect("it is piped");
    let reader = thread::spawn(|| first_lines(stderr));

    let stopped_reading = match feed(stdin) {
        Ok(()) => false,
        Err(error) if is_broken_pipe(&error) => true,
        Err(error) => return Err(error),
    };
    // Wait for stderr to close first, so that `wait` does not hold the lock that a signal needs for long.
    let errors = reader.join().expect("reading does not panic");
    let status = running.with(Child::wait)?;
    if !status.success() {
        bail!("{}", failure(status, &errors));
    }
    ensure!(!stopped_reading, "ffmpeg ended before it had read every frame");
    Ok(())
}

/// Reads to the end, so that the program never blocks on a full pipe, and keeps the first lines.
fn first_lines(stderr: impl Read) -> Vec<String> {
    let mut lines = Vec::new();
    for line in BufReader::new(stderr).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(line.trim_ascii()).replace(char::is_control, " ");
        if !line.is_empty() && lines.len() < MAX_ERROR_LINES {
            lines.push(line);
        }
    }
    lines
}

fn failure(status: ExitStatus, errors: &[String]) -> String {
    if errors.is_empty() {
        return format!("ffmpeg failed ({status})");
    }
    let lacks_x264 = |line: &String| {
        line.contains("Unknown encoder 'libx264'") || line.contains("Unrecognized option")
    };
    if errors.iter().any(lacks_x264) {
        return format!("this ffmpeg was built without libx264, which MP4 needs: {REMEDY}");
    }
    format!("ffmpeg failed ({status}): {}", errors.join("; "))
}

/// A program that is stopped when this is dropped, or when a signal ends the run.
struct Running(Arc<Mutex<Child>>);

impl Running {
    fn start(command: &mut Command) -> io::Result<Self> {
        let mut unfinished = signals::hold();
        let child = Arc::new(Mutex::new(command.spawn()?));
        unfinished.programs.push(Arc::clone(&child));
        Ok(Self(child))
    }

    fn with<T>(&self, action: impl FnOnce(&mut Child) -> T) -> T {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut unfinished = signals::hold();
        signals::stop(&self.0);
        unfinished.programs.retain(|program| !Arc::ptr_eq(program, &self.0));
    }
}

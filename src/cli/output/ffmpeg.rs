//! Runs the `ffmpeg` program, fed through a pipe, and reports its failures.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::signals;

const REMEDY: &str = "install ffmpeg with `sudo apt install ffmpeg`, `brew install ffmpeg`, \
    `winget install ffmpeg` or `conda install 'ffmpeg=*=gpl*'`, \
    or write .gif, .apng or .webp, which need nothing else";
/// The first lines of ffmpeg's stderr name the cause of a failure.
const MAX_ERROR_LINES: usize = 5;

/// Runs ffmpeg until it exits, while `feed` writes its stdin.
pub fn run(arguments: &[OsString], feed: impl FnOnce(ChildStdin) -> io::Result<()>) -> Result<()> {
    let mut command = Command::new("ffmpeg");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    // Its own process group keeps Ctrl-C from reaching ffmpeg, whose exit would be reported as a failure.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let child = signals::kill_on_signal(&mut command)
        .with_context(|| format!("MP4 needs the ffmpeg program: {REMEDY}"))?;
    let stdin = signals::lock(&child).stdin.take().expect("it is piped");
    let mut stderr = signals::lock(&child).stderr.take().expect("it is piped");
    // Another thread drains stderr, so that ffmpeg never blocks on a full pipe.
    let reader = thread::spawn(move || {
        let mut errors = Vec::new();
        stderr.read_to_end(&mut errors).map(|_| errors)
    });

    let fed = feed(stdin);
    // Stderr closes when ffmpeg exits, so `wait` returns at once. The signal handler needs the child's lock
    // too, and is therefore never kept waiting for it.
    let errors = reader.join().expect("reading does not panic")?;
    let status = signals::lock(&child).wait()?;
    ensure!(status.success(), failure(status, &String::from_utf8_lossy(&errors)));
    ensure!(fed.is_ok(), "ffmpeg ended before it had read every frame");
    Ok(())
}

fn failure(status: ExitStatus, errors: &str) -> String {
    if errors.contains("Unknown encoder 'libx264'") || errors.contains("Unrecognized option") {
        return format!("this ffmpeg was built without libx264, which MP4 needs: {REMEDY}");
    }
    let lines = errors.lines().map(str::trim).filter(|line| !line.is_empty());
    let causes: String = lines.take(MAX_ERROR_LINES).map(|line| format!("; {line}")).collect();
    format!("ffmpeg failed ({status}){causes}")
}

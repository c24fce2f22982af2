//! Refuses, before any work is done, an output that must not or cannot be written.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use octoviz::Format;

use super::atomic::AtomicFile;
use super::paths::{self, as_file, folder, identity, is_same_file};
use super::{cannot_write, ffmpeg};
use crate::cli::failure::usage;
use crate::cli::input::{self, is_dash};

/// Refuses an output that would take the place of one of `inputs`, or of any puzzle input.
pub fn protect(output: &Path, inputs: &[&Path]) -> Result<()> {
    if inputs.iter().any(|input| is_overwritten(input, output)) {
        return Err(usage(format!("the output {} is also the input", output.display())));
    }
    if !is_dash(output) && is_puzzle_input(output) {
        let target = paths::target(output);
        let subject = if target == output {
            output.display().to_string()
        } else {
            format!("{} leads to {}, which", output.display(), target.display())
        };
        return Err(usage(format!(
            "{subject} looks like a puzzle input, and would be overwritten: name the output last"
        )));
    }
    Ok(())
}

fn is_overwritten(input: &Path, output: &Path) -> bool {
    if !is_dash(input) && !is_dash(output) && identity(input) == identity(output) {
        return true;
    }
    let read = if is_dash(input) { stdin_metadata() } else { fs::metadata(input) };
    let written = if is_dash(output) { stdout_metadata() } else { fs::metadata(output) };
    match (read, written) {
        (Ok(read), Ok(written)) => read.is_file() && is_same_file(&read, &written),
        _ => false,
    }
}

/// If the output is forgotten, the input is taken for it: --format allows any extension, and a link
/// can give any file a picture's. So the file is parsed, unless every name it has is a picture's.
fn is_puzzle_input(path: &Path) -> bool {
    let Some(file) = fs::metadata(path).ok().filter(Metadata::is_file) else {
        return false;
    };
    let extensions: Vec<String> = paths::links(path)
        .map(|name| name.extension().unwrap_or_default().to_string_lossy().to_lowercase())
        .collect();
    if extensions.iter().any(|extension| extension == "txt") && !paths::is_descriptor(path) {
        return true;
    }
    let is_named_as_picture = !paths::has_hard_links(&file)
        && extensions.iter().all(|extension| extension.parse::<Format>().is_ok());
    !is_named_as_picture && !starts_as_picture(path) && input::load(path, None).is_ok()
}

/// Checks the magic bytes, since a picture's alt text may quote a program that would parse as one.
fn starts_as_picture(path: &Path) -> bool {
    let mut start = [0; 12];
    if File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_err() {
        return false;
    }
    let is_svg = start.starts_with(b"<svg") || start.starts_with(b"<?xml");
    let is_mp4 = start[4..].starts_with(b"ftyp");
    is_svg || is_mp4 || image::guess_format(&start).is_ok()
}

/// Refuses an output whose folder is missing, which in a single command is most often a slip.
pub fn require_folder(path: &Path) -> Result<()> {
    ensure!(
        is_dash(path) || folder(path).is_dir(),
        "cannot write {}: the folder {} does not exist",
        path.display(),
        folder(path).display()
    );
    Ok(())
}

/// Refuses an output that cannot be written. `json` says that stdout is taken by `--json`.
pub fn check(path: &Path, format: Format, json: bool) -> Result<()> {
    if json && is_stdout(path) {
        return Err(usage("--json and the picture cannot both go to stdout"));
    }
    if format.is_video() {
        ffmpeg::require()?;
    }
    if !is_dash(path) {
        return check_writable(path).with_context(|| cannot_write(path));
    }
    if io::stdout().is_terminal() {
        return Err(usage(
            "the picture would be written to the terminal: redirect stdout, or name a file",
        ));
    }
    Ok(())
}

fn is_stdout(path: &Path) -> bool {
    if is_dash(path) {
        return true;
    }
    let (Ok(file), Ok(stdout)) = (fs::metadata(path), stdout_metadata()) else {
        return false;
    };
    // Both may go to /dev/null.
    let is_discarded = fs::metadata("/dev/null").is_ok_and(|null| is_same_file(&null, &stdout));
    is_same_file(&file, &stdout) && !is_discarded
}

pub fn check_writable(path: &Path) -> Result<()> {
    let last_byte = path.as_os_str().as_encoded_bytes().last();
    if path.is_dir() || last_byte.is_some_and(|&byte| std::path::is_separator(byte.into())) {
        bail!("it is a folder");
    }
    if paths::is_stream(path) {
        // Opening a FIFO would block until it has a reader, and closing it would send that one EOF.
        return Ok(paths::may_write(path)?);
    }
    // Where folders are still to be made, the first of them stands in for the file.
    let is_missing = |ancestor: &&Path| !ancestor.as_os_str().is_empty() && !ancestor.exists();
    let first_new = path.ancestors().take_while(is_missing).last().unwrap_or(path);
    ensure!(folder(first_new).is_dir(), "{} is not a folder", folder(first_new).display());
    AtomicFile::create(&paths::target(first_new)).map(drop)
}

fn stdin_metadata() -> io::Result<Metadata> {
    as_file(io::stdin())?.metadata()
}

fn stdout_metadata() -> io::Result<Metadata> {
    as_file(io::stdout())?.metadata()
}

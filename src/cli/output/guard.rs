//! Refuses, before any work is done, an output that must not or cannot be written.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quick_xml::events::Event;

use super::paths::{self, folder, identity, is_stdout};
use super::{cannot_write, temporary};
use crate::cli::failure::usage;
use crate::cli::input::{self, is_dash};

/// As in git, a file is text unless it has a NUL in this many bytes at its start.
const SAMPLE_BYTES: u64 = 8000;
/// The text by which a gallery page is recognised. It must match the start of `batch/gallery.html`.
const GALLERY_START: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
    <title>octoviz gallery</title>";
/// The opening and closing tags of a live figure (our HTML output). Older releases wrote the second pair.
const LIVE_TAGS: [(&str, &str); 2] =
    [("<div class='octoviz'", "</div>"), ("<figure class='octoviz", "</figure>")];

/// Refuses an output that would destroy one of `inputs`, or any text file of the user's.
pub fn protect<'a>(output: &Path, inputs: impl Iterator<Item = &'a Path>) -> Result<()> {
    for input in inputs.filter(|input| input.is_file() && !is_dash(input)) {
        if identity(input) == identity(output) || is_stdout(input) && is_stdout(output) {
            return Err(usage(format!("the output {} is also the input", output.display())));
        }
    }
    keep_users_text(output).map_err(|error| usage(format!("{error:#}")))
}

/// Refuses to replace a text file that octoviz did not write. Any SVG is a picture, and may be replaced.
pub fn keep_users_text(path: &Path) -> Result<()> {
    if is_dash(path) || !path.is_file() || paths::is_stream(path) {
        return Ok(());
    }
    let name = path.display();
    ensure!(
        is_replaceable(path).with_context(|| format!("cannot tell what {name} holds"))?,
        "{name} is a text file that octoviz did not write: name another output, or delete it first"
    );
    Ok(())
}

fn is_replaceable(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(SAMPLE_BYTES).read_to_end(&mut start)?;
    // `decode` obeys a byte order mark, so UTF-16 text has no NULs here. Carriage returns are dropped
    // so that our own files are still recognised after Git on Windows has converted them.
    let start = encoding_rs::UTF_8.decode(&start).0.replace('\r', "");
    if start.contains('\0') {
        // Protect a binary `.txt` too, since it may be an input that git-crypt has encrypted.
        return Ok(paths::target(path)
            .extension()
            .is_none_or(|end| !end.eq_ignore_ascii_case("txt")));
    }
    if let Some((_, closing)) = LIVE_TAGS.iter().find(|(opening, _)| start.starts_with(opening)) {
        // A user's post may also start with a live figure, so check that nothing follows the figure.
        let text = input::read(path)?;
        let end = text.find(closing).and_then(|at| text[at..].split_once('>'));
        return Ok(end.is_some_and(|(_, rest)| rest.trim().is_empty()));
    }
    let is_man_page = start.starts_with(".ie ") && start.contains("\n.TH octoviz");
    Ok(start.is_empty() || start.starts_with(GALLERY_START) || is_man_page || is_svg(&start))
}

fn is_svg(text: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => return tag.local_name().as_ref() == "svg",
            Ok(Event::Text(text)) if !text.trim().is_empty() => return false,
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

/// Refuses an output that cannot be written. `json` says that `--json` is using stdout.
pub fn check(path: &Path, json: bool) -> Result<()> {
    if json && is_stdout(path) {
        return Err(usage("--json and the picture cannot both go to stdout"));
    }
    if is_dash(path) && io::stdout().is_terminal() {
        return Err(usage(
            "the picture would be written to the terminal: redirect stdout, or name a file",
        ));
    }
    check_writable(path).with_context(|| cannot_write(path))
}

pub fn check_writable(path: &Path) -> Result<()> {
    let ends_with_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(is_dash(path) || !path.is_dir() && !ends_with_slash, "it is a folder");
    // Opening a FIFO to test it would block, and closing it would end its reader's input.
    if is_dash(path) || paths::is_stream(path) {
        return Ok(());
    }
    if folder(path).is_dir() {
        return temporary::replacement(&paths::target(path)).map(drop);
    }
    // The folder is still to be created, so test the nearest one that exists.
    let nearest =
        folder(path).ancestors().find(|ancestor| ancestor.exists()).unwrap_or(".".as_ref());
    ensure!(nearest.is_dir(), "{} is not a folder", nearest.display());
    temporary::file(nearest).map(drop)
}

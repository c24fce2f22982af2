//! Reads a file or stdin as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use octoviz::sim::ParseError;
use octoviz::sim::cavern::Cavern;

/// Room for the largest grid, with a separator after each digit.
const MAX_MIB: u64 = 64;

/// Whether a path stands for stdin or stdout.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn parse<T: FromStr<Err = ParseError>>(path: &Path) -> Result<T> {
    read(path)?.parse().with_context(|| name(path))
}

/// What to tell the user about a grid that was read from `path`, without the word "warning".
pub fn warning(path: &Path, cavern: &Cavern) -> Option<String> {
    cavern.warning().map(|warning| format!("{}: {warning}", name(path)))
}

pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let source: io::Result<Box<dyn Read>> = if is_dash(path) {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    source
        .and_then(|source| source.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(
        bytes.len() as u64 <= MAX_MIB << 20,
        "{} is past the limit of {MAX_MIB} MiB for an input",
        name(path)
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn name(path: &Path) -> String {
    if is_dash(path) { "stdin".into() } else { path.display().to_string() }
}

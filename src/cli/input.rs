//! Reads a file or stdin, as text or as a puzzle.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use octoviz::settings::PuzzleKind;
use octoviz::sim::Puzzle;

/// Room for the largest grid, with a separator after each digit.
const MAX_MIB: u64 = 64;

/// Whether a path stands for stdin or stdout.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a puzzle of this `kind`, or of either.
pub fn load(path: &Path, kind: Option<PuzzleKind>) -> Result<Puzzle> {
    let text = read(path)?;
    let puzzle = match kind {
        Some(kind) => kind.parse(&text),
        None => text.parse(),
    };
    puzzle.with_context(|| name(path))
}

/// Reads a file or stdin as text: UTF-8, or UTF-16 with a byte order mark.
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

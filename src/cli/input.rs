//! Reads a file or stdin, as text or as a puzzle.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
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
    let bytes = read_bytes(path, MAX_MIB, "an input")?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads a file or stdin. If it exceeds `max_mib`, the error describes it by its `role`, such as "a font".
pub fn read_bytes(path: &Path, max_mib: u64, role: &str) -> Result<Vec<u8>> {
    let (name, limit, mut bytes) = (name(path), max_mib << 20, Vec::new());
    let mut read = |source: &mut dyn Read| source.take(limit + 1).read_to_end(&mut bytes);
    let length = if is_dash(path) {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    let length = length.with_context(|| format!("cannot read {name}"))?;
    ensure!(length as u64 <= limit, "{name} is past the limit of {max_mib} MiB for {role}");
    Ok(bytes)
}

/// A hash for detecting changes. It may differ between builds, but `--update` compares only within one build.
pub fn digest(contents: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(contents)
}

pub fn name(path: &Path) -> String {
    if is_dash(path) { "stdin".into() } else { path.display().to_string() }
}

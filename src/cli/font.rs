//! Reads the file of `--font`, since the library's settings hold no paths.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use octoviz::Typeface;

/// The name of the font setting.
pub const KEY: &str = "font";
/// Enough for a collection that covers Chinese, Japanese and Korean.
const MAX_MIB: u64 = 256;

pub fn contents(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    ensure!(
        path.extension().is_some() || path.exists(),
        "there is no file {name}: a font is given as its .ttf, .otf or .woff2 file, not by its name"
    );
    let limit = MAX_MIB << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read the font {name}"))?;
    ensure!(bytes.len() as u64 <= limit, "{name} is past the limit of {MAX_MIB} MiB for a font");
    Ok(bytes)
}

pub fn parse(path: &Path, contents: Vec<u8>) -> Result<Typeface> {
    Typeface::new(contents).with_context(|| path.display().to_string())
}

//! Reads the file of `--font`, since the library's settings hold no paths.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use octoviz::Typeface;

/// The name of its setting.
pub const KEY: &str = "font";
/// Room for a collection that covers Chinese, Japanese and Korean.
const MAX_MIB: u64 = 256;

pub fn read(path: &Path) -> Result<Typeface> {
    let name = path.display();
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
    read.with_context(|| match path.extension() {
        None if !path.exists() => {
            format!("cannot read the font {name} (give its .ttf or .otf file, not its name)")
        }
        _ => format!("cannot read the font {name}"),
    })?;
    ensure!(
        bytes.len() as u64 <= MAX_MIB << 20,
        "{name} is past the limit of {MAX_MIB} MiB for a font"
    );
    Typeface::new(bytes).with_context(|| name.to_string())
}

//! Reads the file of `--font`, since the library's settings hold no paths.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use octoviz::Typeface;

use super::input;

/// The name of the font setting.
pub const KEY: &str = "font";
/// Enough for a collection that covers Chinese, Japanese and Korean.
const MAX_MIB: u64 = 256;

/// The font, and a hash of its file.
pub fn load(path: &Path) -> Result<(Typeface, u64)> {
    let name = path.display();
    ensure!(
        path.extension().is_some() || path.exists(),
        "there is no file {name}: a font is given as its .ttf, .otf or .woff2 file, not by its name"
    );
    let bytes = input::read_bytes(path, MAX_MIB, "a font")?;
    let digest = input::digest(&bytes);
    Ok((Typeface::new(bytes).with_context(|| name.to_string())?, digest))
}

//! Short names for input files, for use in pictures and galleries, which must not reveal a path.

use std::collections::HashMap;
use std::path::Path;

use super::input::is_dash;
use super::output::{folder, identity};

/// The file's name without its extension.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if is_dash(path) { "stdin".into() } else { stem.into() }
}

/// The name of the file's folder, even if the path spells that as `.` or `..`.
pub fn folder_name(path: &Path) -> String {
    let resolved = identity(folder(path));
    folder(path).file_name().or(resolved.file_name()).unwrap_or_default().to_string_lossy().into()
}

/// A unique name for each path. Its stem is tried first, then its folder's name, then both together.
pub fn distinct(paths: &[&Path]) -> Vec<String> {
    let both = |path: &Path| format!("{}/{}", folder_name(path), stem(path));
    let choices: Vec<_> =
        paths.iter().map(|path| [stem(path), folder_name(path), both(path)]).collect();
    let mut uses = HashMap::new();
    for name in choices.iter().flatten() {
        *uses.entry(name).or_insert(0) += 1;
    }
    let pick = |(choices, number): (&[String; 3], usize)| {
        let unique = choices.iter().find(|name| uses[name] == 1);
        unique.cloned().unwrap_or_else(|| format!("{} ({number})", choices[0]))
    };
    choices.iter().zip(1..).map(pick).collect()
}

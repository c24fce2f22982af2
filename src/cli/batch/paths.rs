//! Turns the paths and globs of a manifest into files.

use std::collections::{HashSet, VecDeque};
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};

use crate::cli::input::is_dash;
use crate::cli::output::identity;

/// Splits a path from a manifest into its base folder (home for `~/`, otherwise the manifest's) and the rest.
pub fn split_start<'p>(manifest_folder: &Path, path: &'p str) -> Result<(PathBuf, &'p str)> {
    match path.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator)) {
        Some(rest) => Ok((std::env::home_dir().context("the home folder is not known")?, rest)),
        None => Ok((manifest_folder.into(), path)),
    }
}

/// Joins two paths. In a manifest, `-` names a file, and not stdin or stdout.
pub fn joined(start: &Path, rest: impl AsRef<Path>) -> PathBuf {
    let path = start.join(rest);
    if is_dash(&path) { Path::new(".").join(path) } else { path }
}

/// The files that `pattern` names, sorted. A plain path is returned even if missing, so only its job fails.
pub fn inputs(manifest_folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let (start, rest) = split_start(manifest_folder, pattern)?;
    let plain = joined(&start, rest);
    if !rest.contains(['*', '?', '[']) || plain.exists() {
        return Ok(vec![plain]);
    }
    // The leading folders that exist are not treated as a glob, since one may be named `day[11]`.
    let folder = plain.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new(""));
    let rest = plain.strip_prefix(folder)?.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let rest = if rest.ends_with("**") { rest + "/*" } else { rest };
    let mut files =
        search(folder, &rest).with_context(|| format!("cannot search for {pattern:?}"))?;
    files.retain(|path| !path.is_dir());
    ensure!(!files.is_empty(), "no file matches {pattern:?} (paths are relative to the manifest)");
    files.sort();
    files.dedup();
    Ok(files.iter().map(|file| joined(Path::new(""), file)).collect())
}

/// Expands `**` one folder at a time, because `glob` would follow cycles of symlinks without end.
fn search(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let Some((before, after)) = pattern.split_once("**/") else { return matches(folder, pattern) };
    let roots = if before.is_empty() { vec![folder.into()] } else { matches(folder, before)? };
    let mut queue = VecDeque::from(roots);
    let mut entered = HashSet::new();
    let mut found = Vec::new();
    while let Some(folder) = queue.pop_front() {
        if entered.insert(identity(&Path::new(".").join(&folder))) {
            found.extend(search(&folder, after)?);
            queue.extend(matches(&folder, "*/")?);
        }
    }
    Ok(found)
}

fn matches(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let folder = glob::Pattern::escape(folder.to_str().context("the folder's name is not UTF-8")?);
    let found = glob::glob(&Path::new(&folder).join(pattern).to_string_lossy())?;
    let mut found = found.collect::<Result<Vec<_>, _>>()?;
    // A wildcard must not match a leading dot. This is checked here because glob's own option for it,
    // `require_literal_leading_dot`, panics on a name that is not UTF-8.
    let has_dot = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    found.retain(|path| {
        let mut pairs = path.iter().rev().zip(Path::new(pattern).iter().rev());
        pairs.all(|(name, part)| !has_dot(name) || has_dot(part))
    });
    Ok(found)
}

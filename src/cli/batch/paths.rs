//! Turns the paths and globs of a manifest into files.
//!
//! A pattern is UTF-8, but the names that it matches, and the manifest's folder, need not be.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use glob::{MatchOptions, Pattern};

use crate::cli::input::is_dash;
use crate::cli::output::identity;

const WILDCARDS: [char; 3] = ['*', '?', '['];

/// The folder that a manifest's path starts from, and the rest of that path.
pub fn split_start<'p>(manifest_folder: &Path, path: &'p str) -> Result<(PathBuf, &'p str)> {
    match path.strip_prefix('~') {
        Some(rest) if rest.is_empty() || rest.starts_with(std::path::is_separator) => {
            let home =
                env::home_dir().context("~ stands for the home folder, which is not known")?;
            Ok((home, rest.trim_start_matches(std::path::is_separator)))
        }
        _ => Ok((manifest_folder.into(), path)),
    }
}

/// Joins the two. In a manifest, `-` names a file, and not stdin or stdout.
pub fn joined(start: &Path, rest: impl AsRef<Path>) -> PathBuf {
    let path = start.join(rest);
    if is_dash(&path) { Path::new(".").join(path) } else { path }
}

/// The files that `pattern` names, in order. A plain name that is missing is left to fail later.
pub fn inputs(manifest_folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let (start, rest) = split_start(manifest_folder, pattern)?;
    let plain = joined(&start, rest);
    if !rest.contains(WILDCARDS) || plain.exists() {
        return Ok(vec![plain]);
    }

    let parts: Vec<_> = Path::new(rest).iter().filter_map(OsStr::to_str).collect();
    let mut walk = GlobWalk::default();
    walk.visit(&start, &parts).with_context(|| format!("cannot search for {pattern:?}"))?;
    let mut files = walk.files;
    ensure!(!files.is_empty(), "no file matches {pattern:?} (paths are relative to the manifest)");
    files.sort();
    files.dedup();
    Ok(files)
}

#[derive(Default)]
struct GlobWalk {
    files: Vec<PathBuf>,
    /// The folders that `**` has entered, to detect a cycle of symbolic links.
    entered: Vec<PathBuf>,
}

impl GlobWalk {
    /// Finds the files under `path` that the rest of the pattern, `parts`, matches.
    fn visit(&mut self, path: &Path, parts: &[&str]) -> Result<()> {
        let Some((&part, rest)) = parts.split_first() else {
            if path.symlink_metadata().is_ok() && !path.is_dir() {
                self.files.push(joined(Path::new(""), path));
            }
            return Ok(());
        };
        if part == "**" {
            return self.visit_tree(path, parts);
        }
        // A folder may really be named `day[11]`.
        let as_written = path.join(part);
        if !part.contains(WILDCARDS) || part.contains('[') && as_written.exists() {
            return self.visit(&as_written, rest);
        }
        for child in children(path, &Pattern::new(part)?)? {
            self.visit(&child, rest)?;
        }
        Ok(())
    }

    /// `parts` starts with `**`, which stands for any number of folders.
    fn visit_tree(&mut self, folder: &Path, parts: &[&str]) -> Result<()> {
        let real = identity(&Path::new(".").join(folder));
        if self.entered.contains(&real) {
            return Ok(());
        }
        self.visit(folder, &parts[1..])?;
        self.entered.push(real);
        for child in children(folder, &Pattern::new("*")?)? {
            if child.is_dir() {
                self.visit_tree(&child, parts)?;
            }
        }
        self.entered.pop();
        Ok(())
    }
}

/// As in a shell, a name that starts with a dot is matched only by a pattern that does.
fn children(folder: &Path, pattern: &Pattern) -> Result<Vec<PathBuf>> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let cannot_read = || format!("cannot read the folder {}", folder.display());
    let entries = match fs::read_dir(Path::new(".").join(folder)) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(Vec::new());
        }
        entries => entries.with_context(cannot_read)?,
    };
    let mut children = Vec::new();
    for entry in entries {
        let name = entry.with_context(cannot_read)?.file_name();
        if pattern.matches_with(&name.to_string_lossy(), options) {
            children.push(folder.join(name));
        }
    }
    Ok(children)
}

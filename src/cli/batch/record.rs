//! The cache of `--update`: a hidden file beside the manifest, with a line of JSON for each picture.
//!
//! A line holds a hash of a job's *recipe* (its settings, its inputs and the build of octoviz), and a hash of
//! the file that the job wrote. A picture is kept only if both still match. So an old, truncated or lost
//! record only causes an extra render, and can never keep a stale picture.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use octoviz::Report;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::job::Job;
use crate::cli::input::{self, digest, is_dash};
use crate::cli::{names, output};

/// One picture that was made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    recipe: u64,
    file: u64,
    pub picture: Report,
}

pub struct Record {
    path: PathBuf,
    /// The size and date of the octoviz executable, since builds between two releases share a version number.
    build: Option<(u64, Option<SystemTime>)>,
    earlier: HashMap<u64, Entry>,
}

impl Record {
    pub fn path(manifest: &Path) -> PathBuf {
        let manifest = if is_dash(manifest) { Path::new("stdin") } else { manifest };
        let name = manifest.file_name().unwrap_or_default().display();
        manifest.with_file_name(format!(".{name}.rendered"))
    }

    /// Skips any line that cannot be parsed.
    pub fn read(path: PathBuf) -> Self {
        let program = std::env::current_exe().and_then(fs::metadata).ok();
        let build = program.map(|program| (program.len(), program.modified().ok()));
        let text = if path.is_file() { fs::read(&path).unwrap_or_default() } else { Vec::new() };
        let entries = text.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Entry>);
        Self { earlier: entries.map(|entry| (entry.recipe, entry)).collect(), path, build }
    }

    /// The hash of everything that decides `job`'s file. `None` if it reads a pipe or writes frames.
    pub fn recipe(&self, job: &Job) -> Option<u64> {
        let files = &job.request.files;
        let paths = Vec::from_iter(files.puzzles());
        if files.frames.is_some() || !paths.iter().all(|path| path.is_file()) {
            return None;
        }
        let texts: Vec<_> =
            paths.iter().map(|path| input::read(path).ok()).collect::<Option<_>>()?;
        let mut settings = job.request.settings.clone();
        settings.file_mut().threads = None;
        let program = (env!("CARGO_PKG_VERSION"), self.build);
        let inputs = (names::distinct(&paths), texts, &job.font_digests);
        Some(digest((program, settings.words(), inputs, files.output.file_name())))
    }

    /// The recorded entry for `recipe`, if the file at `output` has not changed since it was recorded.
    pub fn current(&self, recipe: u64, output: &Path) -> Option<Entry> {
        let entry = self.earlier.get(&recipe)?;
        (file_digest(output, entry.picture.bytes)? == entry.file).then(|| entry.clone())
    }

    /// Records a picture that has just been written, so that an interrupted run need not make it again.
    pub fn append(&self, recipe: u64, output: &Path, picture: &Report) -> Option<Entry> {
        let entry =
            Entry { recipe, file: file_digest(output, picture.bytes)?, picture: picture.clone() };
        // The line break comes first, in case the last run was cut off within a line.
        let line = format!("\n{}", json!(entry));
        // A failure is ignored here, because `replace` writes the same file later and reports it once.
        let file = File::options().create(true).append(true).open(&self.path);
        _ = file.and_then(|mut file| file.write_all(line.as_bytes()));
        Some(entry)
    }

    /// Rewrites the record with only `entries`.
    pub fn replace<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
        let lines: String = entries.map(|entry| format!("{}\n", json!(entry))).collect();
        output::write(&self.path, |out| out.write_all(lines.as_bytes()))
    }
}

/// The hash of a regular file, if it has the expected size.
fn file_digest(path: &Path, size: u64) -> Option<u64> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() == size)?;
    let mut file = File::open(path).ok()?;
    let (mut hasher, mut block) = (DefaultHasher::new(), [0; 1 << 16]);
    loop {
        match file.read(&mut block).ok()? {
            0 => return Some(hasher.finish()),
            length => hasher.write(&block[..length]),
        }
    }
}

//! The cache of `--update`: a hidden file beside the manifest, with a line of JSON for each picture.
//!
//! A line holds two hashes: of a job's recipe (its settings, inputs and program), and of the file that
//! the job wrote. A picture is kept only if both still match. So a record that is old, truncated or lost
//! costs a render, and can never keep a stale picture.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use octoviz::Report;
use serde_json::{Value, json};

use super::digest::{Digest, digest};
use super::job::Job;
use crate::cli::input::{self, is_dash};
use crate::cli::output;

/// One picture that was made.
#[derive(Clone)]
pub struct RecordLine {
    recipe: Digest,
    file: Digest,
    pub rendered: Report,
}

pub struct UpdateRecord {
    path: PathBuf,
    /// Builds between two releases have one version number, so the program's size and date count too.
    build: Option<(u64, Option<SystemTime>)>,
    earlier: HashMap<Digest, RecordLine>,
}

impl UpdateRecord {
    /// Where the record of `manifest` is kept.
    pub fn path(manifest: &Path) -> PathBuf {
        let name = if is_dash(manifest) { Path::new("stdin") } else { manifest };
        let mut hidden = OsString::from(".");
        hidden.push(name.file_name().unwrap_or_default());
        hidden.push(".rendered");
        name.with_file_name(hidden)
    }

    /// Skips any line that cannot be parsed.
    pub fn read(path: PathBuf) -> Self {
        let program = std::env::current_exe().and_then(fs::metadata).ok();
        let build = program.map(|program| (program.len(), program.modified().ok()));
        let contents =
            if path.is_file() { fs::read(&path).unwrap_or_default() } else { Vec::new() };
        let entries = contents.split(|&byte| byte == b'\n').filter_map(RecordLine::parse);
        Self { earlier: entries.map(|entry| (entry.recipe, entry)).collect(), path, build }
    }

    /// The hash of all that decides `job`'s file and report. It is `None` if the job reads a pipe or
    /// writes frames.
    pub fn recipe(&self, job: &Job) -> Option<Digest> {
        let files = &job.request.files;
        if files.frames.is_some() {
            return None;
        }
        let input = match &files.input {
            Some(path) if !path.is_file() => return None,
            Some(path) => Some((path.file_name(), input::read(path).ok()?)),
            None => None,
        };
        let mut settings = job.request.settings.clone();
        settings.file_mut().threads = None;
        let program = (env!("CARGO_PKG_VERSION"), self.build);
        Some(digest(&(
            program,
            settings.words(),
            input,
            &job.font_digests,
            files.output.file_name(),
        )))
    }

    /// The entry of `recipe`, if `output` is still the file that it gave.
    pub fn current(&self, recipe: Digest, output: &Path) -> Option<RecordLine> {
        let entry = self.earlier.get(&recipe)?;
        (file_digest(output, entry.rendered.bytes)? == entry.file).then(|| entry.clone())
    }

    /// Records a picture at once, so that an interrupted run need not make it again.
    pub fn append(&self, entry: &RecordLine) -> io::Result<()> {
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        // The line break comes first, in case the last run was cut off within a line.
        file.write_all(format!("\n{}", entry.json()).as_bytes())
    }

    /// Rewrites the record with only `entries`.
    pub fn replace(&self, entries: &[RecordLine]) -> Result<()> {
        let lines: String = entries.iter().map(|entry| format!("{}\n", entry.json())).collect();
        output::write(&self.path, |out| out.write_all(lines.as_bytes()))
    }
}

impl RecordLine {
    /// Of a picture that has just been written to `output`.
    pub fn new(recipe: Digest, output: &Path, rendered: &Report) -> Option<Self> {
        Some(Self {
            recipe,
            file: file_digest(output, rendered.bytes)?,
            rendered: rendered.clone(),
        })
    }

    fn json(&self) -> Value {
        json!({"recipe": self.recipe, "file": self.file, "picture": self.rendered})
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let line: Value = serde_json::from_slice(line).ok()?;
        Some(Self {
            recipe: line["recipe"].as_u64()?,
            file: line["file"].as_u64()?,
            rendered: serde_json::from_value(line["picture"].clone()).ok()?,
        })
    }
}

/// The digest of a plain file, if it has the size expected.
fn file_digest(path: &Path, size: u64) -> Option<Digest> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() == size)?;
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut hasher = DefaultHasher::new();
    loop {
        let block = file.fill_buf().ok()?;
        if block.is_empty() {
            return Some(hasher.finish());
        }
        hasher.write(block);
        let length = block.len();
        file.consume(length);
    }
}

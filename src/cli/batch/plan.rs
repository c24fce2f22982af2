//! Multiplies a manifest's tables into jobs, and checks them all before any runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use octoviz::settings::{Key, Kind, Refusal, Settings};

use super::manifest::{self, Setting, Table, flag_name};
use crate::cli::failure::advice;
use crate::cli::font;
use crate::cli::input::{is_dash, name};
use crate::cli::output::identity;
use crate::cli::request::{Files, Request};

const MAX_JOBS: usize = 100_000;
/// Past this many, faults are only counted.
const MAX_FAULTS: usize = 20;

pub struct Job {
    /// The line of its table.
    line: usize,
    /// Its settings, as they would be typed.
    pub flags: Vec<String>,
    pub request: Request,
}

impl Job {
    /// The words of its command line up to the output, quoted for a shell, with the input as `spell` has it.
    pub fn command(&self, spell: impl FnOnce(&Path) -> PathBuf) -> Vec<String> {
        let quoted = |word: &str| shlex::try_quote(word).map_or_else(|_| word.into(), String::from);
        let flags = self.flags.iter().map(|flag| match flag.split_once('=') {
            Some((name, value)) => format!("{name}={}", quoted(value)),
            None => flag.clone(),
        });
        let input =
            self.request.files.input.as_ref().map(|path| quoted(&spell(path).to_string_lossy()));
        [self.request.settings.kind().to_string()].into_iter().chain(flags).chain(input).collect()
    }
}

/// The jobs of the manifest `text`, which was read from `path`, or else all its faults.
pub fn jobs(text: &str, path: &Path, gallery: Option<&Path>) -> Result<Vec<Job>> {
    let (mut jobs, mut faults) = (Vec::new(), Vec::new());
    for table in manifest::tables(text, &mut faults).with_context(|| name(path))? {
        if let Err(fault) = expand(table, path.parent().unwrap_or(Path::new("")), &mut jobs) {
            faults.push(advice(&fault));
        }
    }
    faults.extend(clashes(&jobs, path, gallery));
    let mut faults: Vec<_> =
        faults.iter().map(|fault| format!("{}: {fault}", name(path))).collect();
    faults.dedup();
    if faults.len() > MAX_FAULTS {
        faults.splice(MAX_FAULTS.., [format!("and {} more", faults.len() - MAX_FAULTS)]);
    }
    ensure!(faults.is_empty(), "{}\nnothing was rendered", faults.join("\nerror: "));
    ensure!(
        !jobs.is_empty(),
        "{}: found no jobs, expected [[animate]] or [[tree]] tables",
        name(path)
    );
    Ok(jobs)
}

/// Adds a job for each combination of the table's values.
fn expand(
    Table { kind, line, mut settings }: Table,
    folder: &Path,
    jobs: &mut Vec<Job>,
) -> Result<()> {
    let inputs = match settings.iter().position(|setting| setting.key == "input") {
        Some(place) => files(&settings.remove(place), folder)?.into_iter().map(Some).collect(),
        None => vec![None],
    };
    let count = settings
        .iter()
        .fold(inputs.len(), |count, setting| count.saturating_mul(setting.values.len()));
    ensure!(
        count <= MAX_JOBS - jobs.len(),
        "line {line}: the batch is past the limit of {MAX_JOBS} jobs"
    );

    let keys = kind.keys();
    jobs.reserve(count);
    for mut number in 0..count {
        let mut pick = |choices: usize| {
            let choice = number % choices;
            number /= choices;
            choice
        };
        let mut chosen: Vec<_> = settings
            .iter()
            .rev()
            .map(|setting| (setting, setting.values[pick(setting.values.len())].as_str()))
            .collect();
        chosen.reverse();
        jobs.push(
            Choice { kind, line, input: inputs[pick(inputs.len())].as_deref(), chosen }
                .job(&keys, folder)?,
        );
    }
    Ok(())
}

/// The files that an `input` names. A plain name that is missing is left to fail alone, later.
fn files(Setting { values, line, .. }: &Setting, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for pattern in values {
        let path = beside(folder, pattern);
        if path.exists() || !pattern.contains(['*', '?', '[']) {
            files.push(path);
            continue;
        }
        let whole = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
        let visible =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let found = glob::glob_with(&whole.to_string_lossy(), visible)
            .map_err(anyhow::Error::from)
            .and_then(|paths| Ok(paths.collect::<Result<Vec<_>, _>>()?));
        let before = files.len();
        files.extend(
            found
                .with_context(|| format!("line {line}: cannot search for {pattern:?}"))?
                .into_iter()
                .filter(|path| !path.is_dir()),
        );
        ensure!(
            files.len() > before,
            "line {line}: no file matches {pattern:?} (paths are relative to the manifest)"
        );
    }
    Ok(files)
}

/// A manifest's path. In a manifest, `-` is a file like any other.
fn beside(folder: &Path, path: &str) -> PathBuf {
    Some(folder.join(path)).filter(|path| !is_dash(path)).unwrap_or_else(|| "./-".into())
}

/// One value for each setting of a table.
struct Choice<'a> {
    kind: Kind,
    line: usize,
    input: Option<&'a Path>,
    chosen: Vec<(&'a Setting, &'a str)>,
}

impl Choice<'_> {
    fn job(&self, keys: &[Key], folder: &Path) -> Result<Job> {
        let line = self.line;
        let mut settings = Settings::new(self.kind);
        let mut flags = Vec::new();
        let mut output = None;
        let mut font = None;
        for &(Setting { key, line, .. }, value) in &self.chosen {
            let Some(known) = keys.iter().find(|known| known.name == *key) else {
                output = Some(beside(
                    folder,
                    &self.fill(value).with_context(|| format!("line {line}"))?,
                ));
                continue;
            };
            if key == font::KEY {
                let path = font.insert(beside(folder, value));
                settings.look_mut().font =
                    Some(font::read(path).with_context(|| format!("line {line}"))?);
            } else {
                settings.set(key, value).with_context(|| format!("line {line}"))?;
            }
            if known.value_name.is_some() {
                flags.push(format!("--{key}={value}"));
            } else if value == "true" {
                flags.push(format!("--{key}"));
            } else if keys.iter().any(|other| other.name.strip_prefix("no-") == Some(key)) {
                flags.push(format!("--no-{key}"));
            }
        }
        let output = output.with_context(|| format!("line {line}: this table has no `output`"))?;
        let request = Request::new(
            settings,
            Files { input: self.input.map(Path::to_path_buf), font, output, frames: None },
        );
        Ok(Job { line, flags, request: request.map_err(|error| self.locate(error))? })
    }

    /// Adds the line of the setting at fault, or else that of the table.
    fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        let at_fault = error.downcast_ref::<Refusal>().and_then(|refusal| refusal.setting.as_ref());
        let setting = self.chosen.iter().find(|(setting, _)| Some(&setting.key) == at_fault);
        let line = setting.map_or(self.line, |(setting, _)| setting.line);
        error.context(format!("line {line}"))
    }

    /// Replaces `{input}` with the input's stem, and `{key}` with that key's value.
    fn fill(&self, pattern: &str) -> Result<String> {
        let mut pieces = pattern.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let (name, rest) = piece
                .split_once('}')
                .with_context(|| format!("the output {pattern:?} has a {{ without its }}"))?;
            let stem =
                self.input.and_then(Path::file_stem).map(|stem| ("input", stem.to_string_lossy()));
            let settings = self.chosen.iter().filter(|(setting, _)| setting.key != "output");
            let known: Vec<_> = stem
                .into_iter()
                .chain(settings.map(|&(setting, value)| (setting.key.as_str(), value.into())))
                .collect();
            let Some((_, value)) = known.iter().find(|(key, _)| *key == flag_name(name)) else {
                let names: Vec<_> = known.iter().map(|(key, _)| format!("{{{key}}}")).collect();
                bail!(
                    "the placeholder {{{name}}} is not a key of this job, which has: {}",
                    if names.is_empty() { "none".into() } else { names.join(", ") }
                );
            };
            // A value names a file, and must not lead to another folder.
            filled += &match value.as_ref() {
                "" | "." | ".." => "-".into(),
                value => value.replace(['/', '\\'], "-"),
            };
            filled += rest;
        }
        Ok(filled)
    }
}

/// Outputs that would overwrite each other, an input, or the manifest.
fn clashes(jobs: &[Job], manifest: &Path, gallery: Option<&Path>) -> Vec<String> {
    enum Use {
        Read,
        Written(usize),
    }
    let read = jobs.iter().filter_map(|job| job.request.files.input.as_deref()).chain([manifest]);
    let mut uses: HashMap<_, _> = read.map(|path| (identity(path), Use::Read)).collect();
    let mut faults = Vec::new();
    for Job { line, request: Request { files: Files { output, .. }, .. }, .. } in jobs {
        let shown = output.display();
        match uses.insert(identity(output), Use::Written(*line)) {
            Some(Use::Read) => {
                faults.push(format!("line {line}: the output {shown} is also an input"))
            }
            Some(Use::Written(other)) if other == *line => {
                faults.push(format!("line {line}: two jobs write {shown}; name each key that varies in the output, such as {{input}} or {{theme}}"));
            }
            Some(Use::Written(other)) => faults
                .push(format!("line {line}: two jobs write {shown}; the other is at line {other}")),
            None => {}
        }
    }
    let taken = gallery.filter(|gallery| uses.contains_key(&identity(gallery)));
    faults.extend(
        taken.map(|gallery| {
            format!("the gallery {} is also an input or an output", gallery.display())
        }),
    );
    faults
}

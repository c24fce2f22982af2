//! Expands a manifest's tables into jobs, and checks them all before any runs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use octoviz::settings::Kind;

use super::job::{Job, JobMaker};
use super::manifest::{self, INPUT, JobTable, Setting};
use super::paths;
use crate::cli::input::name;
use crate::cli::output::{folder, frames, identity};

const MAX_JOBS: usize = 100_000;
/// The limit on the total size of all jobs' values. Each job holds its own copy of every default.
const MAX_SETTINGS_MIB: usize = 64;
/// The most errors that are listed. The rest are only counted.
const MAX_FAULTS: usize = 20;

/// The jobs of the manifest `text`, which was read from `path`, or else all its faults.
pub fn jobs(
    text: &str,
    path: &Path,
    gallery: Option<&Path>,
    warn: impl Fn(String),
) -> Result<Vec<Job>> {
    let manifest = name(path);
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut faults = Vec::new();
    let warn = |warning| warn(format!("warning: {manifest}: {warning}"));
    let tables = manifest::read(text, &mut faults, warn).context(manifest.clone())?;

    let mut jobs = Vec::new();
    let mut maker = JobMaker::new(folder);
    for (table, inputs) in count(&tables, folder, &mut faults).context(manifest.clone())? {
        if let Err(fault) = expand(table, &inputs, &mut maker, &mut jobs) {
            faults.push(format!("{fault:#}"));
        }
    }
    faults.extend(clashes(&jobs, path, gallery));
    ensure!(faults.is_empty(), "{}\nnothing was rendered", listed(faults, &manifest));
    let names = Kind::NAMES.join("]], [[");
    ensure!(!jobs.is_empty(), "{manifest}: found no jobs, expected tables such as [[{names}]]");
    Ok(jobs)
}

/// A line for each distinct fault. Duplicates arise because a bad default is found in every table.
fn listed(faults: Vec<String>, manifest: &str) -> String {
    let mut seen = HashSet::new();
    let distinct: Vec<_> = faults.iter().filter(|&fault| seen.insert(fault)).collect();
    let mut lines: Vec<_> =
        distinct.iter().take(MAX_FAULTS).map(|fault| format!("{manifest}: {fault}")).collect();
    if distinct.len() > MAX_FAULTS {
        lines.push(format!("and {} more", distinct.len() - MAX_FAULTS));
    }
    lines.join("\nerror: ")
}

/// Finds each table's inputs, and refuses a batch past the limits before any job is made.
fn count<'t>(
    tables: &'t [JobTable],
    folder: &Path,
    faults: &mut Vec<String>,
) -> Result<Vec<(&'t JobTable, Vec<PathBuf>)>> {
    let mut counted = Vec::new();
    let mut all_jobs: usize = 0;
    let mut all_bytes: usize = 0;
    for table in tables {
        let Ok(inputs) = inputs(table, folder).map_err(|fault| faults.push(format!("{fault:#}")))
        else {
            continue;
        };

        let line = table.line;
        let jobs = combinations(table).saturating_mul(inputs.len().max(1));
        all_jobs = all_jobs.saturating_add(jobs);
        ensure!(
            all_jobs <= MAX_JOBS,
            "line {line}: the batch is past the limit of {MAX_JOBS} jobs"
        );
        for setting in multiplying(table) {
            let bytes: usize = setting.values.iter().flatten().map(String::len).sum();
            all_bytes = all_bytes.saturating_add(bytes.saturating_mul(jobs / setting.values.len()));
        }
        ensure!(
            all_bytes <= MAX_SETTINGS_MIB << 20,
            "line {line}: the settings of all the jobs are past the limit of {MAX_SETTINGS_MIB} MiB"
        );
        counted.push((table, inputs));
    }
    Ok(counted)
}

/// The files that a table's `input` names. No more patterns are expanded once the files exceed [`MAX_JOBS`].
fn inputs(table: &JobTable, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for input in table.settings.iter().filter(|setting| setting.name == INPUT) {
        for pattern in input.values.iter().flatten() {
            if files.len() <= MAX_JOBS {
                files.extend(paths::inputs(folder, pattern).with_context(|| input.place())?);
            }
        }
    }
    Ok(files)
}

/// The settings other than `input`. Each input gets a job for every combination of their values.
fn multiplying(table: &JobTable) -> impl Iterator<Item = &Setting> {
    table.settings.iter().map(|setting| &**setting).filter(|setting| setting.name != INPUT)
}

fn combinations(table: &JobTable) -> usize {
    multiplying(table).map(|setting| setting.values.len()).fold(1, usize::saturating_mul)
}

/// Adds a job for each input and each combination of the table's values. The last key varies fastest.
fn expand(
    table: &JobTable,
    inputs: &[PathBuf],
    maker: &mut JobMaker,
    jobs: &mut Vec<Job>,
) -> Result<()> {
    let combinations = combinations(table);
    for input in 0..inputs.len().max(1) {
        for combination in 0..combinations {
            let mut chosen = Vec::new();
            let mut stride = combinations;
            for setting in multiplying(table) {
                let count = setting.values.len();
                stride /= count;
                chosen.push((setting, setting.values[combination / stride % count].as_slice()));
            }
            jobs.push(maker.job(table, inputs.get(input).map(PathBuf::as_path), &chosen)?);
        }
    }
    Ok(())
}

/// An error message for each output that would overwrite another, an input, a font, the manifest or a frame.
fn clashes(jobs: &[Job], manifest: &Path, gallery: Option<&Path>) -> Vec<String> {
    enum Use {
        Read,
        Written { line: usize },
    }
    let read = jobs.iter().flat_map(|job| job.request.files.sources()).chain([manifest]);
    let mut uses: HashMap<_, _> = read.map(|path| (identity(path), Use::Read)).collect();
    let frames_folder = |job: &Job| Some((identity(job.request.files.frames.as_ref()?), job.line));
    let frames_folders: HashMap<_, _> = jobs.iter().filter_map(frames_folder).collect();
    let mut faults = Vec::new();
    for &Job { line, ref request, .. } in jobs {
        for output in request.files.destinations() {
            let real = identity(output);
            if let Some(other) = frames_folders.get(folder(&real))
                && frames::clash(folder(&real), output)
            {
                let output = output.display();
                faults.push(format!(
                    "line {line}: {output} has the name of a frame, in the folder of the `frames` at line {other}"
                ));
            }
            let Some(earlier) = uses.insert(real, Use::Written { line }) else { continue };
            let output = output.display();
            faults.push(match earlier {
                Use::Read => format!("line {line}: the output {output} is also an input"),
                Use::Written { line: other } if other == line => format!(
                    "line {line}: two jobs write {output}; name what varies in the output, such as {{input}}, {{dir}} or {{theme}}"
                ),
                Use::Written { line: other } => {
                    format!("line {line}: two jobs write {output}; the other is at line {other}")
                }
            });
        }
    }
    if let Some(gallery) = gallery
        && uses.contains_key(&identity(gallery))
    {
        faults.push(format!("the gallery {} is also an input or an output", gallery.display()));
    }
    faults
}

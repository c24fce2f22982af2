//! `batch`: turns a manifest into checked jobs, and runs them in parallel.

mod answers;
mod gallery;
mod job;
mod manifest;
mod paths;
mod placeholders;
mod plan;
mod record;
mod snippet;
mod workers;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use octoviz::Report;
use serde_json::json;

use super::console::{Console, ProgressDisplay, json_failure, json_line, print, say};
use super::{input, output, shell};
use job::Job;
use record::{Entry, Record};

pub const EXAMPLES: &str = r#"A table is named after a picture's command. Its keys are that command's long flags, plus input and
output. A glob or a list multiplies a job. Paths are relative to the manifest.

  [defaults]
  theme = "dark"

  [[animate]]
  input = "inputs/*/day11.txt"
  style = ["round", "glow"]
  output = "out/{dir}-{style}.gif"

  [[tree]]
  input = "day17.txt"
  output = "out/tree.png""#;

#[derive(clap::Args)]
pub struct BatchFlags {
    #[arg(help = "A TOML file of tables such as [[animate]] and [[tree]]")]
    manifest: PathBuf,
    /// Check the manifest and list the jobs, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Render only what has changed since the last --update
    #[arg(long)]
    update: bool,
    /// Also write a web page of the results
    #[arg(long, value_name = "FILE.html", value_parser = web_page)]
    gallery: Option<PathBuf>,
    /// Cores to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    console: Console,
}

/// A job that succeeded.
struct Done {
    report: Report,
    /// Whether its file was up to date, and so was not rendered.
    is_kept: bool,
    entry: Option<Entry>,
}

impl BatchFlags {
    pub fn run(self) -> Result<()> {
        let text = input::read(&self.manifest)?;
        if let Some(path) = &self.gallery {
            output::keep_users_text(path)?;
        }
        let progress = self.console.progress("jobs");
        progress.start();
        let warn = |warning| progress.suspend(|| self.console.note(warning));
        let jobs = plan::jobs(&text, &self.manifest, self.gallery.as_deref(), warn)?;

        // Only --update creates the cache file, but every run keeps an existing one up to date.
        let path = Record::path(&self.manifest);
        let record = (self.update || path.is_file()).then(|| Record::read(path));
        if self.dry_run {
            self.dry_run(jobs, record.as_ref().filter(|_| self.update), &progress)
        } else {
            self.render(jobs, record.as_ref(), progress)
        }
    }

    /// Lists the jobs, and plans each to see whether it would fail.
    fn dry_run(
        &self,
        jobs: Vec<Job>,
        record: Option<&Record>,
        progress: &ProgressDisplay,
    ) -> Result<()> {
        let all = jobs.len();
        let mut failing = 0;
        let work = |job: &Job| {
            let output = &job.request.files.output;
            let entry = record.and_then(|record| record.current(record.recipe(job)?, output));
            let is_kept = entry.is_some();
            let plan = || job.check().and_then(|()| job.request.dry_run());
            (is_kept, if is_kept { Ok(()) } else { plan() })
        };
        let finished = |job: Job, (is_kept, planned): (bool, Result<()>)| {
            let listed = self.list(&job, is_kept);
            let Err(error) = planned else { return listed };
            let output = job.request.files.output.display();
            // If the job reads an input, only warn, since that file may change before the real run.
            if job.request.files.puzzles().next().is_some() {
                self.console.note(format!("warning: {output} would not be made: {error:#}"));
            } else {
                failing += 1;
                say(format!("error: line {}: {output} would not be made: {error:#}", job.line));
            }
            listed
        };
        let printed = workers::run(jobs, self.threads, progress, work, finished);
        ensure!(failing == 0, "{failing} of {all} jobs would fail");
        printed
    }

    fn list(&self, job: &Job, is_kept: bool) -> Result<()> {
        let files = &job.request.files;
        if !self.console.json {
            let output = shell::visible(&files.output.to_string_lossy());
            let line = format!("{} -> {output}", job.command(Path::to_path_buf));
            return if is_kept { Ok(()) } else { print(line) };
        }
        let mut line = json!({
            "command": job.request.settings.kind().to_string(),
            "input": files.input.as_ref().map(|path| path.to_string_lossy()),
            "path": files.output.to_string_lossy(),
            "flags": job.flags(Path::to_path_buf),
        });
        if self.update {
            line["kept"] = is_kept.into();
        }
        print(line)
    }

    fn render(
        &self,
        jobs: Vec<Job>,
        record: Option<&Record>,
        progress: ProgressDisplay,
    ) -> Result<()> {
        let mut results = Vec::new();
        let work = |job: &Job| self.bring_up_to_date(job, record);
        let printed = workers::run(jobs, self.threads, &progress, work, |job, result| {
            let reported = self.report(&job.request.files.output, &result);
            results.push((job, result.ok()));
            reported
        });
        drop(progress);

        let done = Vec::from_iter(results.iter().flat_map(|(_, done)| done));
        if let Some(record) = record
            && let Err(error) = record.replace(done.iter().flat_map(|done| &done.entry))
        {
            self.console
                .note(format!("warning: the next --update will render these again: {error:#}"));
        }
        if let Some(path) = &self.gallery {
            let reports =
                results.iter().map(|(job, done)| (job, done.as_ref().map(|it| &it.report)));
            let html = gallery::page(path, reports).into_bytes();
            let is_kept = self.update && path.is_file() && std::fs::read(path)? == html;
            if !is_kept {
                output::write(path, |out| out.write_all(&html))?;
                self.console.note(format!("wrote {}", path.display()));
            }
        }
        let (all, kept) = (results.len(), done.iter().filter(|done| done.is_kept).count());
        ensure!(done.len() == all, "{} of {all} jobs failed", all - done.len());
        let counts = self.update.then(|| format!(": {} rendered, {kept} up to date", all - kept));
        self.console.note(format!("{all} of {all} jobs done{}", counts.unwrap_or_default()));
        printed
    }

    fn bring_up_to_date(&self, job: &Job, record: Option<&Record>) -> Result<Done> {
        job.check()?;
        let output = &job.request.files.output;
        let recorded = record.and_then(|record| Some((record, record.recipe(job)?)));
        if self.update
            && let Some((record, recipe)) = recorded
            && let Some(entry) = record.current(recipe, output)
        {
            return Ok(Done { report: entry.picture.clone(), is_kept: true, entry: Some(entry) });
        }

        job.request.check_destinations(self.console.json)?;
        let report = job.request.render(&ProgressDisplay::hidden())?;
        // If an input changed during the render, it is not known which version was drawn.
        let unchanged = recorded.filter(|&(record, recipe)| record.recipe(job) == Some(recipe));
        let entry = unchanged.and_then(|(record, recipe)| record.append(recipe, output, &report));
        Ok(Done { report, is_kept: false, entry })
    }

    fn report(&self, path: &Path, result: &Result<Done>) -> Result<()> {
        let line = match result {
            Ok(Done { report, is_kept, .. }) => {
                if !is_kept {
                    self.console.wrote(path, report);
                }
                let mut line = json_line(path, report);
                if self.update {
                    line["kept"] = (*is_kept).into();
                }
                line
            }
            Err(error) => {
                say(format!("error: {} was not made: {error:#}", path.display()));
                json_failure(path, error)
            }
        };
        if self.console.json { print(line) } else { Ok(()) }
    }
}

/// Requires the extension, so that a mistyped command cannot replace a picture with the gallery.
fn web_page(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|end| text.to_ascii_lowercase().ends_with(end));
    if is_page { Ok(text.into()) } else { Err("expected a name that ends in .html") }
}

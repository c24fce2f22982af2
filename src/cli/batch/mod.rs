//! `batch`: turns a manifest into checked jobs, and runs them in parallel.

mod digest;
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

use super::console::{Console, ProgressDisplay, print, say};
use super::rendered::json;
use super::{input, output, shell};
use gallery::Gallery;
use job::Job;
use record::{RecordLine, UpdateRecord};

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
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    console: Console,
}

/// A job that succeeded.
struct Done {
    rendered: Report,
    /// Whether its file was up to date, and so was not rendered.
    is_kept: bool,
    entry: Option<RecordLine>,
}

impl BatchFlags {
    pub fn run(self) -> Result<()> {
        let text = input::read(&self.manifest)?;
        if let Some(path) = &self.gallery {
            output::keep_users_text(path)?;
        }
        let progress = self.console.progress("jobs");
        progress.start();
        let jobs = plan::jobs(&text, &self.manifest, self.gallery.as_deref(), &progress)?;

        // Only --update creates a record, but every run updates one that exists.
        let path = UpdateRecord::path(&self.manifest);
        let record = (self.update || path.is_file()).then(|| UpdateRecord::read(path));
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
        record: Option<&UpdateRecord>,
        progress: &ProgressDisplay,
    ) -> Result<()> {
        let all = jobs.len() as u64;
        let mut seen = 0;
        let mut failing = 0;
        let mut printed = Ok(());
        let work = |job: &Job| {
            let output = &job.request.files.output;
            let entry = record.and_then(|record| record.current(record.recipe(job)?, output));
            let is_kept = entry.is_some();
            (is_kept, if is_kept { Ok(()) } else { job.request.dry_run() })
        };
        workers::run(jobs, self.threads, work, |job, (is_kept, planned)| {
            if printed.is_ok() {
                printed = progress.suspend(|| self.list(&job, is_kept));
            }
            let output = job.request.files.output.display();
            match (&job.request.files.input, planned) {
                (Some(input), _) if !input.exists() => {
                    progress.note(format!("warning: the input {} does not exist", input.display()));
                }
                // Only a warning: the input may be mended before the real run.
                (Some(_), Err(error)) => {
                    progress.note(format!("warning: {output} would not be made: {error:#}"));
                }
                (None, Err(error)) => {
                    failing += 1;
                    let place = format!("{}: line {}", input::name(&self.manifest), job.line);
                    progress.suspend(|| say(format!("error: {place}: {error:#}")));
                }
                (_, Ok(())) => {}
            }
            seen += 1;
            progress.set(seen, all);
        });
        ensure!(failing == 0, "{failing} of {all} jobs would fail");
        printed
    }

    fn list(&self, job: &Job, is_kept: bool) -> Result<()> {
        let files = &job.request.files;
        if !self.console.json {
            if is_kept {
                return Ok(());
            }
            let command = job.command(Path::to_path_buf).join(" ");
            return print(format!(
                "{command} -> {}",
                shell::visible(&files.output.to_string_lossy())
            ));
        }
        let flags = job.flags(Path::to_path_buf);
        let mut line = json!({
            "command": job.request.settings.kind().to_string(),
            "input": files.input.as_ref().map(|path| path.to_string_lossy()),
            "path": files.output.to_string_lossy(),
            "flags": flags.iter().map(|flag| flag.to_string_lossy()).collect::<Vec<_>>(),
        });
        if self.update {
            line["kept"] = is_kept.into();
        }
        print(line)
    }

    fn render(
        &self,
        jobs: Vec<Job>,
        record: Option<&UpdateRecord>,
        progress: ProgressDisplay,
    ) -> Result<()> {
        let all = jobs.len() as u64;
        let mut seen = 0;
        let mut failed = 0;
        let mut kept = 0;
        let mut entries = Vec::new();
        let mut page = self.gallery.as_deref().map(Gallery::new);
        // The jobs finish even if no one reads stdout any more.
        let mut printed = Ok(());
        let work = |job: &Job| self.bring_up_to_date(job, record, &progress.of_a_part());
        workers::run(jobs, self.threads, work, |job, result| {
            if let Some(page) = &mut page {
                page.add(&job, result.as_ref().map(|done| &done.rendered));
            }
            let reported = progress.suspend(|| self.report(&job.request.files.output, &result));
            if printed.is_ok() {
                printed = reported;
            }
            match result {
                Ok(done) => {
                    kept += u64::from(done.is_kept);
                    entries.extend(done.entry);
                }
                Err(_) => failed += 1,
            }
            seen += 1;
            progress.set(seen, all);
        });
        drop(progress);

        if let Some(record) = record
            && let Err(error) = record.replace(&entries)
        {
            self.console
                .note(format!("warning: the next --update will render these again: {error:#}"));
        }
        if let (Some(path), Some(page)) = (&self.gallery, page) {
            output::write(path, |out| page.write(out))?;
            self.console.note(format!("wrote {}", path.display()));
        }
        ensure!(failed == 0, "{failed} of {all} jobs failed");
        let counts = if self.update {
            format!(": {} rendered, {kept} up to date", all - kept)
        } else {
            String::new()
        };
        self.console.note(format!("{all} of {all} jobs done{counts}"));
        printed
    }

    fn bring_up_to_date(
        &self,
        job: &Job,
        record: Option<&UpdateRecord>,
        progress: &ProgressDisplay,
    ) -> Result<Done> {
        let output = &job.request.files.output;
        let recorded = record.and_then(|record| Some((record, record.recipe(job)?)));
        if self.update
            && let Some((record, recipe)) = recorded
            && let Some(entry) = record.current(recipe, output)
        {
            return Ok(Done {
                rendered: entry.rendered.clone(),
                is_kept: true,
                entry: Some(entry),
            });
        }

        job.request.check_destinations(self.console.json)?;
        let rendered = job.request.render(progress)?;
        let mut entry = None;
        // An input that changed meanwhile may have been read before the change or after it.
        if let Some((record, recipe)) = recorded
            && record.recipe(job) == Some(recipe)
            && let Some(made) = RecordLine::new(recipe, output, &rendered)
        {
            // If the record cannot be written, `render` warns of that once, at the end.
            _ = record.append(&made);
            entry = Some(made);
        }
        Ok(Done { rendered, is_kept: false, entry })
    }

    fn report(&self, path: &Path, result: &Result<Done>) -> Result<()> {
        let line = match result {
            Ok(Done { rendered, is_kept, .. }) => {
                self.console.warnings(path, rendered);
                if !is_kept {
                    self.console.wrote(path, rendered);
                }
                let mut line = json(path, rendered);
                if self.update {
                    line["kept"] = (*is_kept).into();
                }
                line
            }
            Err(error) => {
                say(format!("error: {} was not made: {error:#}", path.display()));
                json!({"path": path.to_string_lossy(), "error": format!("{error:#}")})
            }
        };
        if self.console.json { print(line) } else { Ok(()) }
    }
}

fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number of 1 or more")
}

/// Requiring the extension stops a mistyped command from replacing some other file.
fn web_page(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|end| text.to_ascii_lowercase().ends_with(end));
    if is_page { Ok(text.into()) } else { Err("expected a name that ends in .html") }
}

//! `batch`: a manifest becomes a checked plan of requests, which then share the cores.

mod gallery;
mod manifest;
mod plan;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, ensure};
use serde_json::json;

use super::console::{Console, Progress, Rendered, print, say};
use super::failure::advice;
use super::{input, output};
use plan::Job;

const MAX_THREADS: usize = 256;

pub const EXAMPLES: &str = r#"A manifest's keys are the long flags of animate and tree, plus input and output.
A glob or a list multiplies a job. Paths are relative to the manifest.

  [defaults.animate]
  scale = 16

  [[animate]]
  input = "inputs/*.txt"
  theme = ["pil", "magma"]
  output = "out/{input}-{theme}.gif"

  [[tree]]
  input = "day17.txt"
  output = "out/tree.png""#;

#[derive(clap::Args)]
pub struct Flags {
    #[arg(help = "A TOML file of [[animate]] and [[tree]] tables")]
    manifest: PathBuf,
    /// Check the manifest and list the jobs, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Also write a web page of the results
    #[arg(long, value_name = "FILE.html", value_parser = web_page)]
    gallery: Option<PathBuf>,
    /// Cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    console: Console,
}

impl Flags {
    pub fn run(self) -> Result<()> {
        let text = input::read(&self.manifest)?;
        let jobs = plan::jobs(&text, &self.manifest, self.gallery.as_deref())?;
        if self.dry_run {
            return jobs.iter().try_for_each(|job| self.list(job));
        }

        let (all, mut done, mut failed) = (jobs.len() as u64, 0, 0);
        let mut page = self.gallery.as_deref().map(gallery::Page::new);
        let progress = self.console.progress("jobs");
        progress.start();
        // The jobs finish even if no one reads stdout any more.
        let mut printed = Ok(());
        render_all(jobs, self.threads, |job, result| {
            (done, failed) = (done + 1, failed + u64::from(result.is_err()));
            page.iter_mut().for_each(|page| page.add(&job, &result));
            printed = std::mem::replace(&mut printed, Ok(()))
                .and(progress.suspend(|| self.tell(&job, &result)));
            progress.set(done, all);
        });
        drop(progress);

        if let Some((path, page)) = self.gallery.as_ref().zip(page) {
            output::write(path, |out| page.write(out))?;
            self.console.note(format!("wrote {}", path.display()));
        }
        ensure!(failed == 0, "{failed} of {all} jobs failed");
        self.console.note(format!("{all} of {all} jobs done"));
        printed
    }

    fn list(&self, job: &Job) -> Result<()> {
        let (input, path) =
            (job.request.files.input.as_deref(), job.request.files.output.to_string_lossy());
        if let Some(missing) = input.filter(|input| !input.exists()) {
            self.console.note(format!("warning: the input {} does not exist", missing.display()));
        }
        if self.console.json {
            let input = input.map(|path| path.to_string_lossy());
            print(
                json!({"command": job.request.settings.kind().to_string(), "input": input, "path": path, "flags": job.flags}),
            )
        } else {
            print(format!("{} -> {path}", job.command(|input| input.into()).join(" ")))
        }
    }

    fn tell(&self, job: &Job, result: &Result<Rendered>) -> Result<()> {
        let path = &job.request.files.output;
        match result {
            Ok(rendered) => self.console.rendered(path, rendered),
            Err(error) => {
                say(format!("error: {} was not made: {}", path.display(), advice(error)));
                if self.console.json {
                    print(json!({"path": path.to_string_lossy(), "error": advice(error)}))
                } else {
                    Ok(())
                }
            }
        }
    }
}

/// Renders a job on each core, and hands the results to `finished` in the manifest's order.
fn render_all(
    jobs: Vec<Job>,
    threads: Option<NonZeroUsize>,
    mut finished: impl FnMut(Job, Result<Rendered>),
) {
    let cores =
        threads.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let count = jobs.len();
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let (results, arrivals) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..cores.get().min(count).min(MAX_THREADS) {
            let (queue, results) = (&queue, results.clone());
            scope.spawn(move || {
                for (index, mut job) in std::iter::from_fn(|| queue.lock().ok()?.next()) {
                    // The last jobs may use every core, so that none idles while one long job ends.
                    let share =
                        if count - index <= cores.get() { cores } else { NonZeroUsize::MIN };
                    job.request.settings.file_mut().threads.get_or_insert(share);
                    let result = job.request.render(&Progress::hidden());
                    _ = results.send((index, (job, result)));
                }
            });
        }
        drop(results);
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, outcome) in arrivals {
            early.insert(index, outcome);
            while let Some((job, result)) = early.remove(&next) {
                finished(job, result);
                next += 1;
            }
        }
    });
}

fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number of 1 or more")
}

/// The extension keeps a slip from putting the page in the place of some other file.
fn web_page(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|end| text.to_ascii_lowercase().ends_with(end));
    is_page.then(|| text.into()).ok_or("expected a name that ends in .html")
}

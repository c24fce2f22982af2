//! What the user sees: results on stdout, and notes and progress on stderr.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{DecimalBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use octoviz::Report;
use serde_json::{Value, json};

use super::input::is_dash;
use super::shell::visible;

/// Work that ends sooner than this never shows a progress bar.
const BAR_DELAY: Duration = Duration::from_millis(400);

#[derive(Default, clap::Args)]
pub struct Console {
    /// Print nothing but errors
    #[arg(short, long, help_heading = "Messages", hide_short_help = true)]
    pub quiet: bool,
    /// Print a line of JSON for each picture: path, format, width, height, frames, bytes, alt
    #[arg(long, help_heading = "Messages", hide_short_help = true)]
    pub json: bool,
}

/// Prints a result of any number of lines. Unlike `println!`, it does not panic if stdout is closed or full.
pub fn print(result: impl Display) -> Result<()> {
    let lines: Vec<_> = result.to_string().split('\n').map(visible).collect();
    writeln!(io::stdout(), "{}", lines.join("\n")).context("cannot write to stdout")
}

/// Prints one line to stderr. A failure is ignored, since it could not be reported.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{}\n", visible(&message.to_string())).as_bytes());
}

impl Console {
    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            say(note);
        }
    }

    /// Prints a picture's notes and warnings, and then what was written.
    pub fn wrote(&self, path: &Path, report: &Report) {
        for (label, lines) in [("note", &report.notes), ("warning", &report.warnings)] {
            for line in lines {
                self.note(format!("{label}: {}: {line}", output_name(path)));
            }
        }
        let scale = match &report.fitted_scale {
            Some(scale) => format!(", at scale {scale}, which fits"),
            None => String::new(),
        };
        self.note(format!("wrote {}: {}{scale}", output_name(path), measures(report, "x")));
    }

    pub fn progress(&self, unit: &'static str) -> ProgressDisplay {
        let is_shown = !self.quiet && io::stderr().is_terminal();
        ProgressDisplay { bar: ProgressBar::hidden(), unit, is_shown }
    }
}

/// A summary such as `80x80, 601 frames, 320 kB`. `times` goes between the width and the height.
pub fn measures(report: &Report, times: &str) -> String {
    let Report { width, height, frames, bytes, .. } = *report;
    let frames = if frames > 1 { format!(", {frames} frames") } else { String::new() };
    format!("{width}{times}{height}{frames}, {}", DecimalBytes(bytes))
}

/// The line that --json prints.
pub fn json_line(path: &Path, report: &Report) -> Value {
    let mut line = json!({"path": path.to_string_lossy()});
    for (key, value) in json!(report).as_object().expect("a report is an object") {
        line[key] = value.clone();
    }
    line
}

/// The line that --json prints when one of several files fails.
pub fn json_failure(path: &Path, error: &anyhow::Error) -> Value {
    json!({"path": path.to_string_lossy(), "error": format!("{error:#}")})
}

/// What to call an output in a message.
pub fn output_name(path: &Path) -> Cow<'_, str> {
    if is_dash(path) { "stdout".into() } else { path.to_string_lossy() }
}

/// A spinner that becomes a bar once the total is known. Dropping the display clears it from the terminal.
pub struct ProgressDisplay {
    bar: ProgressBar,
    unit: &'static str,
    is_shown: bool,
}

impl ProgressDisplay {
    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), unit: "", is_shown: false }
    }

    /// Shows the spinner after a short delay. Read the input first, since the user may be typing it.
    pub fn start(&self) {
        if !self.is_shown {
            return;
        }
        self.bar.set_style(style("{spinner} working, {elapsed}"));
        let bar = self.bar.downgrade();
        std::thread::spawn(move || {
            std::thread::sleep(BAR_DELAY);
            if let Some(bar) = bar.upgrade() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
    }

    pub fn set(&self, done: u64, all: u64) {
        if !self.is_shown {
            return;
        }
        if self.bar.length().is_none() {
            self.bar.set_length(all);
            self.bar.reset_eta();
            self.bar.set_message(self.unit);
            self.bar.set_style(style("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"));
        }
        self.bar.set_position(done);
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

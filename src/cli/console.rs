//! What the user sees: results on stdout, and notes and progress on stderr.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{DecimalBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use octoviz::Report;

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

/// Prints a result of any number of lines. Unlike `println!`, it does not panic when stdout is closed or full.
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
        let bar = (!self.quiet && io::stderr().is_terminal()).then(ProgressBar::hidden);
        ProgressDisplay { bar, unit, counting: Once::new() }
    }
}

/// Such as `80x80, 601 frames, 320 kB`, with `times` between the width and the height.
pub fn measures(report: &Report, times: &str) -> String {
    let Report { width, height, frames, bytes, .. } = *report;
    let frames = if frames > 1 { format!(", {frames} frames") } else { String::new() };
    format!("{width}{times}{height}{frames}, {}", DecimalBytes(bytes))
}

/// The line that --json prints.
pub fn json_line(path: &Path, report: &Report) -> serde_json::Value {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        path: Cow<'a, str>,
        #[serde(flatten)]
        report: &'a Report,
    }
    serde_json::json!(Line { path: path.to_string_lossy(), report })
}

/// What to call an output in a message.
pub fn output_name(path: &Path) -> Cow<'_, str> {
    if is_dash(path) { "stdout".into() } else { path.to_string_lossy() }
}

/// A spinner, and then a bar once there is something to count. It clears itself when dropped.
pub struct ProgressDisplay {
    bar: Option<ProgressBar>,
    unit: &'static str,
    counting: Once,
}

impl ProgressDisplay {
    pub fn hidden() -> Self {
        Self { bar: None, unit: "", counting: Once::new() }
    }

    /// Shows the spinner after a short delay. Call it after reading the input, which may be typed at the terminal.
    pub fn start(&self) {
        let Some(bar) = &self.bar else { return };
        bar.set_style(style("{spinner} working, {elapsed}"));
        let bar = bar.downgrade();
        std::thread::spawn(move || {
            std::thread::sleep(BAR_DELAY);
            if let Some(bar) = bar.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
    }

    pub fn set(&self, done: u64, all: u64) {
        let Some(bar) = &self.bar else { return };
        self.counting.call_once(|| {
            bar.set_length(all);
            bar.reset_eta();
            bar.set_message(self.unit);
            bar.set_style(style("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"));
        });
        bar.set_position(done);
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

//! What the user sees: results on stdout, and notes and progress on stderr.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{DecimalBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use octoviz::Report;
use serde_json::{Value, json};

use super::input::is_dash;

/// Work that ends sooner than this never shows a progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default, clap::Args)]
pub struct Console {
    /// Print nothing but errors
    #[arg(short, long, help_heading = "Messages", hide_short_help = true)]
    pub quiet: bool,
    /// Print a line of JSON for each picture: path, format, width, height, frames, bytes, alt
    #[arg(long, help_heading = "Messages", hide_short_help = true)]
    pub json: bool,
}

/// A picture that has been written.
pub struct Rendered {
    pub report: Report,
    /// The scale that --max-bytes chose.
    pub fitted_scale: Option<f32>,
    pub warnings: Vec<String>,
}

/// Prints a result. Unlike `println!`, it does not panic when stdout is closed or full.
pub fn print(result: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{result}").context("cannot write to stdout")
}

/// Prints to stderr. If that fails, there is nowhere left to say so.
pub fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

impl Console {
    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            say(note);
        }
    }

    /// Says what was written.
    pub fn rendered(&self, path: &Path, rendered: &Rendered) -> Result<()> {
        let Rendered { report, fitted_scale, warnings } = rendered;
        let name = if is_dash(path) { "stdout".into() } else { path.to_string_lossy() };
        let frames =
            if report.frames > 1 { format!(", {} frames", report.frames) } else { String::new() };
        let scale = fitted_scale.map_or(String::new(), |scale| {
            format!(", at scale {scale}, the largest allowed that fits")
        });
        warnings.iter().for_each(|warning| self.note(format!("warning: {name}: {warning}")));
        self.note(format!(
            "wrote {name}: {}x{}{frames}, {}{scale}",
            report.width,
            report.height,
            DecimalBytes(report.bytes)
        ));
        if self.json { print(rendered.json(path)) } else { Ok(()) }
    }

    pub fn progress(&self, unit: &'static str) -> Progress {
        let bar = (!self.quiet && io::stderr().is_terminal()).then(ProgressBar::hidden);
        Progress { bar, quiet: self.quiet, unit, counting: Once::new() }
    }
}

impl Rendered {
    fn json(&self, path: &Path) -> Value {
        let Report { format, width, height, frames, bytes, alt, .. } = &self.report;
        let mut line = json!({
            "path": path.to_string_lossy(),
            "format": format.to_string(),
            "width": width,
            "height": height,
            "frames": frames,
            "bytes": bytes,
            "alt": alt,
            "warnings": self.warnings,
        });
        if let Some(scale) = self.fitted_scale {
            // A whole scale has no decimal point, so that it reads as an integer.
            line["scale"] = scale.to_string().parse().unwrap_or_default();
        }
        line
    }
}

/// A spinner, and then a bar once there is something to count. It clears itself when dropped.
pub struct Progress {
    bar: Option<ProgressBar>,
    quiet: bool,
    unit: &'static str,
    counting: Once,
}

impl Progress {
    /// Shows nothing.
    pub fn hidden() -> Self {
        Console { quiet: true, json: false }.progress("")
    }

    /// Starts the clock. Call it after reading the input, which may be typed at the same terminal.
    pub fn start(&self) {
        let Some(bar) = &self.bar else { return };
        bar.set_style(style("{spinner} working, {elapsed}"));
        let bar = bar.downgrade();
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE);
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
            bar.set_style(style(&format!(
                "{{wide_bar}} {{human_pos}}/{{human_len}} {}, {{eta}} left",
                self.unit
            )));
        });
        bar.set_position(done);
    }

    /// Says something about the work while it goes on.
    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            self.suspend(|| say(note));
        }
    }

    /// Prints without tearing the bar.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use octoviz::sim::computer::{Numbers, SearchOptions};
use octoviz::{Encoding, Format};

use super::failure::usage;
use super::input::is_dash;
use super::values::{self, Plays, one_of, positive};

#[derive(clap::Args)]
pub struct EncodingFlags {
    /// Milliseconds a frame [default: 40 for a cavern, 60 for a tree]
    #[arg(long, value_name = "MS", value_parser = values::milliseconds, help_heading = "Timing", hide_short_help = true)]
    delay: Option<u16>,
    /// Frames a second, in place of --delay
    #[arg(long, value_parser = values::frame_rate, conflicts_with = "delay", help_heading = "Timing", hide_short_help = true)]
    fps: Option<f64>,
    /// Milliseconds for the last frame; 0 for no hold [default: 0 for a cavern, 3000 for a tree]
    #[arg(long, value_name = "MS", value_parser = values::milliseconds, help_heading = "Timing", hide_short_help = true)]
    hold: Option<u16>,
    /// How many times to play in all [default: forever]
    #[arg(long, value_name = "N|forever", value_parser = values::plays, help_heading = "Timing", hide_short_help = true)]
    plays: Option<Plays>,

    /// The format, if not the one of OUTPUT's extension
    #[arg(long, value_parser = one_of::<Format>(Format::NAMES), ignore_case = true, help_heading = "File", hide_short_help = true)]
    format: Option<Format>,
    /// Spend time on a smaller file with the same pixels
    #[arg(long, help_heading = "File", hide_short_help = true)]
    optimize: bool,
    /// Threads to compress with [default: one a core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>, help_heading = "File", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
}

impl EncodingFlags {
    pub fn has_timing(&self) -> bool {
        self.delay.or(self.hold).is_some() || self.fps.is_some() || self.plays.is_some()
    }

    /// Sets what the flags and `output` say, and returns what the user should be warned of.
    /// `formats` are those that the command writes.
    pub fn apply(
        &self,
        encoding: &mut Encoding,
        output: &Path,
        formats: &[&str],
    ) -> Result<Vec<String>> {
        let mut warnings = Vec::new();

        encoding.format = match (self.format, format_by_name(output)) {
            (Some(format), Some(other))
                if format != other && (format, other) != (Format::Apng, Format::Png) =>
            {
                warnings
                    .push(format!("the file is named .{other}, but --format makes it a {format}"));
                format
            }
            (Some(format), _) | (None, Some(format)) => format,
            (None, None) if is_dash(output) => encoding.format,
            (None, None) => {
                let known = formats.join(", .");
                return Err(usage(format!(
                    "cannot tell the format of the output {}: name the output last, ending in .{known}, or give --format",
                    output.display()
                )));
            }
        };

        let rounded = self.fps.map(|fps| (1000.0 / fps).round());
        if let Some((fps, ms)) =
            self.fps.zip(rounded).filter(|(fps, ms)| (1000.0 / fps - ms).abs() > 0.001)
        {
            warnings.push(format!(
                "--fps {fps} is rounded to {ms} ms a frame, which is {:.2} frames a second",
                1000.0 / ms
            ));
        }
        encoding.delay_ms = self.delay.or(rounded.map(|ms| ms as u16)).unwrap_or(encoding.delay_ms);
        encoding.hold_ms = self.hold.or(encoding.hold_ms).filter(|&hold| hold > 0);
        encoding.plays = self.plays.map_or(encoding.plays, |Plays(plays)| plays);
        encoding.optimize |= self.optimize;
        encoding.threads = self.threads;
        Ok(warnings)
    }
}

/// Splits a command's paths, of which it takes at `most` so many.
pub fn output_and_inputs(files: &[PathBuf], most: usize) -> Result<(&PathBuf, &[PathBuf])> {
    let too_many = || {
        usage(format!(
            "found {} arguments, expected up to {most}; `octoviz batch` renders many inputs",
            files.len()
        ))
    };
    files.split_last().filter(|_| files.len() <= most).ok_or_else(too_many)
}

/// The format that a path's extension names, in any letter case.
pub fn format_by_name(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// A program, in place of a file
    #[arg(long, value_name = "2,4,...")]
    pub program: Option<Numbers>,
    /// The output to search for [default: the program]
    #[arg(long, value_name = "1,2,...")]
    pub target: Option<Numbers>,
    /// How many candidates to try before giving up
    #[arg(long, value_name = "N", default_value_t = SearchOptions::default().max_candidates, help_heading = "Limits", hide_short_help = true)]
    max_candidates: u32,
}

impl SearchFlags {
    pub fn options(&self) -> SearchOptions {
        let mut options = SearchOptions::default();
        options.target.clone_from(&self.target);
        options.max_candidates = self.max_candidates;
        options
    }
}

#[derive(clap::Args)]
pub struct CycleFlags {
    /// How many generations to search for synchronisation or a cycle [default: a few seconds' worth]
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    pub max_generations: Option<u64>,
}

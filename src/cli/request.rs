//! One picture to make. Flags and batch jobs both end up as this.

use std::path::{Path, PathBuf};

use anyhow::Result;
use octoviz::Format;
use octoviz::Report;
use octoviz::settings::Settings;
use octoviz::sim::{Input, Puzzle};

use super::console::{Console, ProgressDisplay, print};
use super::failure::usage;
use super::input::{self, is_dash};
use super::output;
use super::rendered::json;

/// The paths of a request, which the library's settings do not hold.
pub struct Files {
    pub input: Option<PathBuf>,
    pub fonts: Vec<PathBuf>,
    pub output: PathBuf,
    /// A folder for each frame as a PNG. If it is also the output, there is no other file.
    pub frames: Option<PathBuf>,
}

impl Files {
    /// The files that are read.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.input.iter().chain(&self.fonts).map(PathBuf::as_path)
    }

    /// The files and folders that are written.
    pub fn destinations(&self) -> impl Iterator<Item = &Path> {
        let picture = self.has_picture_file().then_some(self.output.as_path());
        picture.into_iter().chain(self.frames.as_deref())
    }

    /// The format, unless the settings give another.
    pub fn implied_format(&self) -> Option<Format> {
        // Frames alone are planned as an APNG, which holds the same pixels.
        if self.has_picture_file() { format_by_name(&self.output) } else { Some(Format::Apng) }
    }

    pub fn has_picture_file(&self) -> bool {
        self.frames.as_ref() != Some(&self.output)
    }
}

pub struct Request {
    pub settings: Settings,
    pub files: Files,
    format: Format,
    /// Warnings about the names of its files.
    warnings: Vec<String>,
}

impl Request {
    /// Takes the format from the output's name, and checks all that needs no reading.
    pub fn new(mut settings: Settings, files: Files) -> Result<Self> {
        let mut warnings = Vec::new();
        let format = format_of(&settings, &files, &mut warnings)?;
        settings.file_mut().format = Some(format);
        settings.check(files.input.is_some())?;
        if files.has_picture_file() {
            output::protect(&files.output, &Vec::from_iter(files.sources()))?;
            if files
                .frames
                .as_ref()
                .is_some_and(|folder| output::frames::clash(folder, &files.output))
            {
                let output = files.output.display();
                return Err(usage(format!(
                    "the output {output} has the name of a frame in the folder of --frames"
                )));
            }
        }
        Ok(Self { settings, files, format, warnings })
    }

    /// Makes the picture, as the only job of the command.
    pub fn run(self, console: &Console) -> Result<()> {
        let Files { input, output, .. } = &self.files;
        if self.files.has_picture_file() {
            output::require_folder(output)?;
        }
        self.check_destinations(console.json)?;
        if input.is_none() && !self.settings.has_source() {
            let noun = self.settings.kind().about().puzzle.noun();
            let hint = if is_stdin_fed() { "; to read stdin, put - before the output" } else { "" };
            console.note(format!("no {noun} given: using the embedded one{hint}"));
        }
        let rendered = self.render(&console.progress("frames"))?;
        console.warnings(output, &rendered);
        console.wrote(output, &rendered);
        if console.json { print(json(output, &rendered)) } else { Ok(()) }
    }

    /// Refuses what cannot be written, before any work. `json` says that --json has taken stdout.
    pub fn check_destinations(&self, json: bool) -> Result<()> {
        if self.files.has_picture_file() {
            output::check(&self.files.output, self.format, json)?;
        }
        if let Some(folder) = &self.files.frames {
            output::frames::check(folder)?;
        }
        Ok(())
    }

    /// Plans the picture and writes nothing. Planning is skipped if it would consume a pipe, or make
    /// trial renders to fit a size.
    pub fn dry_run(&self) -> Result<()> {
        let is_readable_again =
            self.files.input.as_ref().is_none_or(|input| input.is_file() || input.is_dir());
        if is_readable_again && self.settings.file().max_bytes.is_none() {
            self.settings.plan(self.read()?.map(|(_, input)| input.puzzle).as_ref())?;
        }
        Ok(())
    }

    /// Reads the input, plans the picture, and only then touches the output.
    pub fn render(&self, progress: &ProgressDisplay) -> Result<Report> {
        let mut warnings = self.warnings.clone();
        let puzzle = self.read()?.map(|(path, input)| {
            if let Some(note) = input::note(path, &input) {
                progress.note(note);
            }
            warnings.extend(input::warnings(path, &input));
            input.puzzle
        });
        progress.start();
        let planned = self.settings.plan(puzzle.as_ref())?;
        let with_warnings = |mut report: Report| {
            report.warnings.splice(..0, warnings);
            report
        };
        let max_bytes = self.settings.file().max_bytes.map(|bytes| bytes.0);
        if let Some(folder) = &self.files.frames {
            let report = output::frames::save(&planned.picture, folder, progress)?;
            if !self.files.has_picture_file() {
                return Ok(with_warnings(report));
            }
            progress.note(format!("wrote {}: {} PNGs", folder.display(), report.frames));
        }
        let report = output::save(&planned.picture, &self.files.output, max_bytes, progress)?;
        Ok(with_warnings(report))
    }

    fn read(&self) -> Result<Option<(&Path, Input<Puzzle>)>> {
        let Some(path) = &self.files.input else { return Ok(None) };
        Ok(Some((path, input::load(path, Some(self.settings.kind().about().puzzle))?)))
    }
}

/// The format that a path's extension names, in any letter case.
pub fn format_by_name(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

/// The format that is asked for, or else the one that the output's name implies.
fn format_of(settings: &Settings, files: &Files, warnings: &mut Vec<String>) -> Result<Format> {
    let output = &files.output;
    let formats = settings.kind().about().formats;
    match (settings.file().format, files.implied_format()) {
        (Some(format), Some(named)) if format != named && format != named.when_moving() => {
            warnings.push(format!("the file is named .{named}, but --format makes it a {format}"));
            Ok(format)
        }
        (Some(format), _) | (None, Some(format)) => Ok(format),
        (None, None) if is_dash(output) => Ok(formats[0]),
        (None, None) => {
            let known: Vec<_> = formats.iter().map(|format| format!(".{format}")).collect();
            Err(usage(format!(
                "cannot tell the format of the output {}: name the output last, ending in {}, or give --format",
                output.display(),
                known.join(", ")
            )))
        }
    }
}

/// Whether a pipe or a file is waiting on stdin, where a terminal or nothing usually is.
#[cfg(unix)]
fn is_stdin_fed() -> bool {
    use std::os::unix::fs::FileTypeExt;
    std::fs::metadata("/dev/stdin")
        .is_ok_and(|stdin| stdin.is_file() || stdin.file_type().is_fifo())
}

#[cfg(not(unix))]
fn is_stdin_fed() -> bool {
    !std::io::IsTerminal::is_terminal(&std::io::stdin())
}

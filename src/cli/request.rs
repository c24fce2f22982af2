//! One picture to make, from flags or from a batch job. [`Request::render`] reads the input and writes the file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use octoviz::settings::{Chart, Kind, NamedCavern, Settings};
use octoviz::sim::Puzzle;
use octoviz::{Format, Report};

use super::console::{Console, ProgressDisplay, json_line, print};
use super::failure::usage;
use super::input::{self, is_dash};
use super::{names, output};

/// The name of the chart setting that lists the grids to compare.
pub const COMPARE: &str = "compare";

/// The paths of a request, which the library's settings do not hold.
#[derive(Default)]
pub struct Files {
    pub input: Option<PathBuf>,
    /// The grids that a chart shows after `input`.
    pub compared: Vec<PathBuf>,
    pub fonts: Vec<PathBuf>,
    pub output: PathBuf,
    /// The folder that receives each frame as a PNG. If it equals `output`, no picture file is written.
    pub frames: Option<PathBuf>,
}

impl Files {
    pub fn puzzles(&self) -> impl Iterator<Item = &Path> {
        self.input.iter().chain(&self.compared).map(PathBuf::as_path)
    }

    /// The files that are read.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.puzzles().chain(self.fonts.iter().map(PathBuf::as_path))
    }

    /// Whether a puzzle comes from a pipe or a device, which can be read only once.
    pub fn reads_a_pipe(&self) -> bool {
        self.puzzles().any(|path| path.exists() && !path.is_file() && !path.is_dir())
    }

    pub fn read_input(&self, kind: Kind) -> Result<Option<Puzzle>> {
        self.input.as_deref().map(|path| input::load(path, Some(kind.about().puzzle))).transpose()
    }

    /// The files and folders that are written.
    pub fn destinations(&self) -> impl Iterator<Item = &Path> {
        let picture = self.has_picture_file().then_some(self.output.as_path());
        picture.into_iter().chain(self.frames.as_deref())
    }

    /// The format that the output's name implies.
    pub fn implied_format(&self) -> Option<Format> {
        // If only frames are written, the picture is planned as an APNG, which holds the same pixels.
        if self.has_picture_file() { format_by_name(&self.output) } else { Some(Format::Apng) }
    }

    pub fn has_picture_file(&self) -> bool {
        self.frames.as_ref() != Some(&self.output)
    }
}

pub struct Request {
    pub settings: Settings,
    pub files: Files,
}

impl Request {
    /// Takes the format from the output's name, and makes every check that does not need the input.
    pub fn new(mut settings: Settings, mut files: Files) -> Result<Self> {
        // A glob under `compare` often matches the input too, so drop duplicates: each file gets one panel.
        let is_comparison = !files.compared.is_empty();
        let mut seen: HashSet<_> = files.input.iter().map(|path| output::identity(path)).collect();
        files.compared.retain(|path| seen.insert(output::identity(path)));
        if is_comparison {
            Chart::check_comparison(seen.len() + usize::from(settings.has_source()))?;
        }
        settings.file_mut().format = Some(format_of(&settings, &files)?);
        settings.check(files.input.is_some())?;
        if files.has_picture_file() {
            output::protect(&files.output, files.sources())?;
        }
        if let Some(folder) = &files.frames
            && output::frames::clash(folder, &files.output)
        {
            return Err(usage("the output has the name of a frame in the folder of --frames"));
        }
        Ok(Self { settings, files })
    }

    /// Makes the picture, as the only job of the command.
    pub fn run(self, console: &Console) -> Result<()> {
        let output = &self.files.output;
        // A batch creates folders, but in a single command a missing one is usually a typo.
        let folder = output::folder(output);
        if !folder.is_dir() && self.files.has_picture_file() {
            bail!(
                "cannot write {}: the folder {} does not exist",
                output.display(),
                folder.display()
            );
        }
        self.check_destinations(console.json)?;
        if self.files.puzzles().next().is_none() && !self.settings.has_source() {
            let noun = self.settings.kind().about().puzzle.noun();
            console.note(format!("no {noun} given (- reads stdin): using the embedded one"));
        }
        let report = self.render(&console.progress("frames"))?;
        console.wrote(output, &report);
        if console.json { print(json_line(output, &report)) } else { Ok(()) }
    }

    /// Refuses what cannot be written, before any work. `json` says that `--json` is using stdout.
    pub fn check_destinations(&self, json: bool) -> Result<()> {
        if self.files.has_picture_file() {
            output::check(&self.files.output, json)?;
        }
        if let Some(folder) = &self.files.frames {
            output::frames::check(folder)?;
        }
        Ok(())
    }

    /// Plans the picture and writes nothing. Planning is skipped if it would consume a pipe, or if it would
    /// make trial renders to meet `--max-bytes`.
    pub fn dry_run(&self) -> Result<()> {
        if !self.files.reads_a_pipe() && self.settings.file().max_bytes.is_none() {
            let (settings, puzzle) = self.read_puzzles()?;
            settings.plan(puzzle.as_ref())?;
        }
        Ok(())
    }

    /// Reads the input, plans the picture, and only then touches the output.
    pub fn render(&self, progress: &ProgressDisplay) -> Result<Report> {
        let (settings, puzzle) = self.read_puzzles()?;
        progress.start();
        let picture = settings.plan(puzzle.as_ref())?.picture;
        if let Some(folder) = &self.files.frames {
            let report = output::frames::save(&picture, folder, progress)?;
            if !self.files.has_picture_file() {
                return Ok(report);
            }
        }
        let max_bytes = self.settings.file().max_bytes.map(|bytes| bytes.0);
        let mut report = output::save(&picture, &self.files.output, max_bytes, progress)?;
        if let Some(folder) = &self.files.frames {
            report.notes.push(format!("its frames are in {}", folder.display()));
        }
        if let Some(format) = self.settings.file().format
            && let Some(named) = format_by_name(&self.files.output)
            && ![named, named.when_moving()].contains(&format)
        {
            report.warnings.push(format!("it is named .{named}, but --format makes it a {format}"));
        }
        Ok(report)
    }

    /// Returns the settings and the parsed input. A comparison's grids are added to the settings instead.
    fn read_puzzles(&self) -> Result<(Settings, Option<Puzzle>)> {
        let mut settings = self.settings.clone();
        if self.files.compared.is_empty() {
            return Ok((settings, self.files.read_input(self.settings.kind())?));
        }
        let paths = Vec::from_iter(self.files.puzzles());
        for (path, name) in paths.iter().zip(names::distinct(&paths)) {
            let cavern = input::read(path)?.parse().with_context(|| input::name(path))?;
            settings.add_cavern(NamedCavern::new(&name, cavern));
        }
        Ok((settings, None))
    }
}

/// The format that a path's extension names, in any letter case.
pub fn format_by_name(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

/// The format that is asked for, or else the one that the output's name implies.
fn format_of(settings: &Settings, files: &Files) -> Result<Format> {
    let about = settings.kind().about();
    let for_stdout = is_dash(&files.output).then_some(about.formats[0]);
    settings.file().format.or(files.implied_format()).or(for_stdout).ok_or_else(|| {
        let (output, known) = (files.output.display(), about.extensions());
        usage(format!(
            "cannot tell the format of the output {output}: name the output last, ending in {known}, or give --format"
        ))
    })
}

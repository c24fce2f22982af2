//! One picture to make. Flags and batch jobs both end up as this.

use std::path::{Path, PathBuf};

use anyhow::Result;
use octoviz::Format;
use octoviz::settings::{PuzzleKind, Settings};
use octoviz::sim::Puzzle;

use super::console::{Console, Progress, Rendered};
use super::failure::usage;
use super::input::{self, is_dash};
use super::output;

pub struct Request {
    pub settings: Settings,
    pub input: Option<PathBuf>,
    pub output: PathBuf,
    /// A folder for each frame as a PNG. If it is also the output, there is no other file.
    frames: Option<PathBuf>,
    format: Format,
    /// Those about the names of its files.
    warnings: Vec<String>,
}

impl Request {
    /// Takes the format from the output's name, and checks all that needs no reading.
    pub fn new(mut settings: Settings, input: Option<PathBuf>, output: PathBuf) -> Result<Self> {
        let mut warnings = Vec::new();
        let formats = settings.kind().about().formats;
        let named = output.extension().and_then(|extension| extension.to_str()?.parse().ok());
        let format = match (settings.file_mut().format, named) {
            (Some(Format::Apng), Some(Format::Png)) => Format::Apng,
            (Some(format), Some(named)) if format != named => {
                warnings
                    .push(format!("the file is named .{named}, but --format makes it a {format}"));
                format
            }
            (Some(format), _) | (None, Some(format)) => format,
            (None, None) if is_dash(&output) => formats[0],
            (None, None) => {
                let known: Vec<_> = formats.iter().map(|format| format!(".{format}")).collect();
                return Err(usage(format!(
                    "cannot tell the format of the output {}: name the output last, ending in {}, or give --format",
                    output.display(),
                    known.join(", ")
                )));
            }
        };
        settings.file_mut().format = Some(format);
        settings.check(input.is_some())?;
        output::protect(&output, input.as_deref().as_slice())?;
        Ok(Self { settings, input, output, frames: None, format, warnings })
    }

    /// As [`new`](Self::new), but the frames go into `folder` too, or only there.
    pub fn with_frames(
        mut settings: Settings,
        input: Option<PathBuf>,
        output: Option<PathBuf>,
        folder: PathBuf,
    ) -> Result<Self> {
        if let Some(output) = output {
            if output::identity(&output) == output::identity(&folder) {
                return Err(usage("the output and --frames have the same name"));
            }
            return Ok(Self { frames: Some(folder), ..Self::new(settings, input, output)? });
        }
        // The frames of an APNG are PNGs in all but name.
        let format = Format::Apng;
        settings.file_mut().format = Some(format);
        settings.check(input.is_some())?;
        let frames = Some(folder.clone());
        Ok(Self { settings, input, output: folder, frames, format, warnings: Vec::new() })
    }

    fn has_file(&self) -> bool {
        self.frames.as_ref() != Some(&self.output)
    }

    /// Makes the picture, as the only job of the command.
    pub fn run(self, console: &Console) -> Result<()> {
        if self.has_file() {
            output::require_folder(&self.output)?;
            output::check(&self.output, self.format, console.json)?;
        }
        if let Some(folder) = &self.frames {
            output::frames::check(folder)?;
        }
        if self.input.is_none() && !self.settings.has_source() {
            let noun = self.settings.kind().about().puzzle.noun();
            console.note(format!("no {noun} given: using the embedded one"));
        }
        let rendered = self.render(&console.progress("frames"))?;
        console.rendered(&self.output, &rendered)
    }

    /// Reads the input, plans the picture, and only then touches the output.
    pub fn render(&self, progress: &Progress) -> Result<Rendered> {
        let mut warnings = self.warnings.clone();
        let puzzle = match &self.input {
            Some(path) => Some(self.read(path, &mut warnings)?),
            None => None,
        };
        progress.start();
        let planned = self.settings.plan(puzzle.as_ref())?;
        warnings.extend(planned.warnings);
        let max_bytes = match &self.settings {
            Settings::Animate(animate) => animate.max_bytes.map(|bytes| bytes.0),
            _ => None,
        };
        if let Some(folder) = &self.frames {
            let report = output::frames::save(&planned.picture, folder, progress)?;
            if !self.has_file() {
                return Ok(Rendered { report, fitted_scale: None, warnings });
            }
            progress.note(format!("wrote {}: {} PNGs", folder.display(), report.frames));
        }
        let report = output::save(&planned.picture, &self.output, max_bytes, progress)?;
        Ok(Rendered { report, fitted_scale: planned.picture.fitted_scale(), warnings })
    }

    fn read(&self, path: &Path, warnings: &mut Vec<String>) -> Result<Puzzle> {
        match self.settings.kind().about().puzzle {
            PuzzleKind::Cavern => {
                let cavern = input::parse(path)?;
                warnings.extend(input::warning(path, &cavern));
                Ok(Puzzle::Cavern(cavern))
            }
            PuzzleKind::Computer => input::parse(path).map(Puzzle::Computer),
        }
    }
}

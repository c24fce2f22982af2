//! One picture to make. Flags and batch jobs both end up as this.

use std::path::{Path, PathBuf};

use anyhow::Result;
use octoviz::animation::{self, Animation};
use octoviz::sim::cavern::Cavern;
use octoviz::sim::computer::{Computer, Numbers, Outcome, SearchOptions};
use octoviz::tree::{self, Tree};
use octoviz::{Encoding, Report};

use super::console::{Console, Progress, Rendered};
use super::failure::advice;
use super::input;
use super::output;

pub enum Grid {
    Embedded,
    File(PathBuf),
    Random { width: usize, height: usize, seed: u64 },
}

pub enum Program {
    Embedded,
    File(PathBuf),
    Given(Numbers),
}

pub enum Picture {
    Animation(Grid, animation::Options),
    Tree(Program, SearchOptions, tree::Options),
}

pub struct Request {
    picture: Picture,
    pub output: PathBuf,
    warnings: Vec<String>,
}

impl Request {
    pub fn new(picture: Picture, output: &Path, warnings: Vec<String>) -> Result<Self> {
        let request = Self { picture, output: output.into(), warnings };
        output::protect(output, request.input().as_slice())?;
        Ok(request)
    }

    pub fn input(&self) -> Option<&Path> {
        match &self.picture {
            Picture::Animation(Grid::File(path), _) | Picture::Tree(Program::File(path), ..) => {
                Some(path)
            }
            _ => None,
        }
    }

    pub fn encoding(&mut self) -> &mut Encoding {
        match &mut self.picture {
            Picture::Animation(_, options) => &mut options.encoding,
            Picture::Tree(.., options) => &mut options.encoding,
        }
    }

    /// Makes the picture, as the only job of the command.
    pub fn run(mut self, console: &Console) -> Result<()> {
        let format = self.encoding().format;
        output::require_folder(&self.output)?;
        output::check(&self.output, format, console.json)?;
        match self.picture {
            Picture::Animation(Grid::Embedded, _) => {
                console.note("no grid given: using the embedded one")
            }
            Picture::Tree(Program::Embedded, ..) => {
                console.note("no program given: using the embedded one")
            }
            _ => {}
        }
        let rendered = self.render(&console.progress("frames"))?;
        console.rendered(&self.output, &rendered)
    }

    /// Reads the input, plans the picture, and only then touches the output.
    pub fn render(&self, progress: &Progress) -> Result<Rendered> {
        let mut warnings = self.warnings.clone();
        let (report, fitted_scale): (Report, _) = match &self.picture {
            Picture::Animation(grid, options) => {
                let cavern = match *grid {
                    Grid::Embedded => Cavern::default(),
                    Grid::File(ref path) => input::parse(path)?,
                    Grid::Random { width, height, seed } => Cavern::random(width, height, seed)?,
                };
                progress.start();
                let animation = Animation::new(&cavern, options)?;
                let scale = options.max_bytes.map(|_| animation.scale());
                (output::save(&animation.into(), &self.output, options.max_bytes, progress)?, scale)
            }
            Picture::Tree(program, search, options) => {
                let computer = match program {
                    Program::Embedded => Computer::default(),
                    Program::File(path) => input::parse(path)?,
                    Program::Given(numbers) => numbers.clone().into(),
                };
                progress.start();
                let search = computer.search(search);
                if let Outcome::GaveUp(limit) = search.outcome() {
                    warnings.push(advice(&(*limit).into()));
                }
                let tree = Tree::new(&search, options)?;
                (output::save(&tree.into(), &self.output, None, progress)?, None)
            }
        };
        warnings.extend(report.warnings.iter().map(|warning| match warning {
            octoviz::Warning::RapidFlashing => {
                format!("{warning}; a longer --delay helps, such as 100")
            }
            _ => warning.to_string(),
        }));
        Ok(Rendered { report, fitted_scale, warnings })
    }
}

//! The flags of `tree`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use octoviz::Format;
use octoviz::tree::{Labels, Options, Show, Theme};

use super::failure::usage;
use super::flags::{EncodingFlags, SearchFlags, output_and_inputs};
use super::request::{Picture, Program, Request};
use super::values::{one_of, positive};

pub const USAGE: &str = "octoviz tree [OPTIONS] [PROGRAM] OUTPUT";
pub const EXAMPLES: &str = "\
Examples:
  octoviz tree day17.txt tree.png
  octoviz tree --theme dark --listing day17.txt tree.svg
  octoviz tree --show all --depth 2 teaching.png
  octoviz tree --program 0,3,5,4,3,0 small.png
  octoviz tree day17.txt search.gif";

#[derive(clap::Args)]
pub struct Flags {
    /// The program (- for stdin), then the output: .png, .svg or -; or, in motion, .gif, .apng or .webp
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,

    #[arg(long, value_name = "WHAT", help = Show::NAMES.join(", "), value_parser = one_of::<Show>(Show::NAMES), ignore_case = true, hide_possible_values = true)]
    show: Option<Show>,
    /// Draw only this many layers
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    depth: Option<NonZeroUsize>,
    /// Draw only the branch under this prefix of A
    #[arg(long, value_name = "OCTAL", hide_short_help = true)]
    from: Option<String>,

    #[arg(long, value_name = "NAME", help = Theme::NAMES.join(", "), value_parser = one_of::<Theme>(Theme::NAMES), ignore_case = true, hide_possible_values = true, help_heading = "Look")]
    theme: Option<Theme>,
    /// A heading above the answer
    #[arg(long, value_name = "TEXT", help_heading = "Look")]
    title: Option<String>,
    /// Add the program's listing and formula
    #[arg(long, help_heading = "Look")]
    listing: bool,
    /// What a node says [default: digit; octal with --show all and a depth up to 3]
    #[arg(long, value_name = "KIND", value_parser = one_of::<Labels>(Labels::NAMES), ignore_case = true, help_heading = "Look", hide_short_help = true)]
    labels: Option<Labels>,
    /// Leave the page of a still transparent
    #[arg(long, help_heading = "Look", hide_short_help = true)]
    transparent: bool,
    /// The width in points [default: what the tree needs, from 800 to 1200]
    #[arg(long, value_name = "POINTS", help_heading = "Look", hide_short_help = true)]
    width: Option<u32>,
    /// Pixels a point
    #[arg(long, value_name = "N", default_value_t = Options::default().scale, help_heading = "Look", hide_short_help = true)]
    scale: f32,

    #[command(flatten)]
    encoding: EncodingFlags,
}

impl Flags {
    pub fn request(self) -> Result<Request> {
        let (output, inputs) = output_and_inputs(&self.files, 2)?;
        let program = match (inputs.first(), &self.search.program) {
            (Some(_), Some(_)) => return Err(usage("give a file or --program, not both")),
            (Some(path), None) => Program::File(path.clone()),
            (None, Some(numbers)) => Program::Given(numbers.clone()),
            (None, None) => Program::Embedded,
        };

        let mut options = Options::default();
        options.show = self.show.unwrap_or(options.show);
        options.depth = self.depth;
        options.from = self.from;
        options.labels = self.labels;
        options.listing = self.listing;
        options.title = self.title;
        options.theme = self.theme.unwrap_or(options.theme);
        options.transparent = self.transparent;
        options.width = self.width;
        options.scale = self.scale;
        let mut warnings = self.encoding.apply(&mut options.encoding, output, Format::NAMES)?;
        if self.encoding.has_timing()
            && matches!(options.encoding.format, Format::Png | Format::Svg)
        {
            warnings.push("a still has no timing; .gif, .apng or .webp plays the search".into());
        }
        options.check()?;
        Request::new(Picture::Tree(program, self.search.options(), options), output, warnings)
    }
}

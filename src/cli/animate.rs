//! The flags of `animate`.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use octoviz::Format;
use octoviz::animation::{Colors, Length, Options, Scale, Style, Theme};
use octoviz::sim::cavern::Cavern;

use super::failure::usage;
use super::flags::{CycleFlags, EncodingFlags, output_and_inputs};
use super::request::{Grid, Picture, Request};
use super::values::{self, one_of, positive};

pub const USAGE: &str = "octoviz animate [OPTIONS] [GRID [GENERATIONS]] OUTPUT";
pub const EXAMPLES: &str = "\
Examples:
  octoviz animate --generations 600 out.gif
  octoviz animate day11.txt 600 out.gif
  octoviz animate --preset blog day11.txt blog.webp
  octoviz animate --theme magma --generations cycle day11.txt loop.gif
  octoviz animate --random 40x20 --seed 7 --max-bytes 2MB wide.gif
  octoviz animate --start 100 --generations 0 --style glow poster.png";

const FORMATS: &[&str] = &["gif", "png", "apng", "webp"];
/// With --max-bytes and no --scale, the most pixels a side that are tried.
const LARGEST_FITTED: u32 = 4096;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    Blog,
}

#[derive(clap::Args)]
#[command(mut_arg("format", |flag| flag.value_parser(one_of::<Format>(FORMATS))))]
pub struct Flags {
    /// The grid (- for stdin), then the output: .gif, .png, .webp or -
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,

    /// A number, sync, cycle or auto [default: 600]
    #[arg(long, value_name = "N", value_parser = values::length, long_help = GENERATIONS)]
    generations: Option<Length>,
    /// The generation of the first frame
    #[arg(long, value_name = "N", hide_short_help = true)]
    start: Option<u64>,
    /// Show only every Nth generation
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>, hide_short_help = true)]
    every: Option<NonZeroU64>,
    /// Show each cascade spreading, wave by wave
    #[arg(long)]
    waves: bool,
    /// A random grid of this many cells across and down the picture
    #[arg(long, value_name = "WxH", value_parser = values::cells, hide_short_help = true)]
    random: Option<(usize, usize)>,
    /// The seed of the random grid [default: 0]
    #[arg(long, value_name = "N", requires = "random", hide_short_help = true)]
    seed: Option<u64>,

    /// blog: a captioned glow that needs no tuning
    #[arg(
        long,
        value_name = "NAME",
        value_enum,
        hide_possible_values = true,
        help_heading = "Look"
    )]
    preset: Option<Preset>,
    /// Pixels a cell [default: 8]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU32>, help_heading = "Look")]
    scale: Option<NonZeroU32>,
    #[arg(long, value_name = "NAME", help = Theme::NAMES.join(", "), value_parser = one_of::<Theme>(Theme::NAMES), ignore_case = true, hide_possible_values = true, help_heading = "Look")]
    theme: Option<Theme>,
    /// Hex or CSS colours, from the background to a flash: navy,teal,#ffd700
    #[arg(
        long,
        value_name = "LIST",
        conflicts_with = "theme",
        help_heading = "Look",
        hide_short_help = true
    )]
    colors: Option<Colors>,
    #[arg(long, value_name = "NAME", help = Style::NAMES.join(", "), value_parser = one_of::<Style>(Style::NAMES), ignore_case = true, hide_possible_values = true, help_heading = "Look")]
    style: Option<Style>,
    /// Add the generation, its flashes and a chart
    #[arg(long, help_heading = "Look")]
    caption: bool,
    /// Leave out a preset's caption
    #[arg(long, conflicts_with = "caption", help_heading = "Look", hide_short_help = true)]
    no_caption: bool,
    /// Draw text lines as rows; the PIL version draws them as columns
    #[arg(long, help_heading = "Look", hide_short_help = true)]
    upright: bool,

    #[command(flatten)]
    encoding: EncodingFlags,
    /// Use the largest scale that fits this size, such as 10MB, but not above a given --scale
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, help_heading = "File", hide_short_help = true)]
    max_bytes: Option<u64>,
    #[command(flatten)]
    limits: CycleFlags,
}

const GENERATIONS: &str = "\
How long to run [default: 600]

N: the start state and N generations; 0 with .png is a still
sync: to the first full flash, and 20 generations past it
cycle: exactly one period, for a loop without a seam
auto: as sync if that comes within 1000 generations, otherwise 300";

impl Flags {
    pub fn request(self) -> Result<Request> {
        let (output, inputs) = output_and_inputs(&self.files, 3)?;
        let generations = match (inputs.get(1).map(|text| text.to_string_lossy()), self.generations)
        {
            (Some(_), Some(_)) => {
                return Err(usage(
                    "the generations are given twice: as an argument and with --generations",
                ));
            }
            (Some(text), None) => Some(values::length(&text).map_err(|why| {
                usage(format!("the second of three arguments is {text:?}: {why}"))
            })?),
            (None, generations) => generations,
        };
        let grid = match (inputs.first(), self.random) {
            (Some(path), _)
                if !path.exists() && values::length(&path.to_string_lossy()).is_ok() =>
            {
                let path = path.display();
                return Err(usage(format!(
                    "there is no file {path}: did you mean --generations {path}?"
                )));
            }
            (Some(_), Some(_)) => return Err(usage("give a grid or --random, not both")),
            (Some(path), None) => Grid::File(path.clone()),
            (None, Some((width, height))) => {
                ensure!(
                    width.saturating_mul(height) <= Cavern::MAX_CELLS,
                    "a grid of {width}x{height} is past the limit of {} cells",
                    Cavern::MAX_CELLS
                );
                Grid::Random { width, height, seed: self.seed.unwrap_or(0) }
            }
            (None, None) => Grid::Embedded,
        };

        let mut options = self.preset.map_or_else(Options::default, |Preset::Blog| Options::blog());
        options.length = generations.unwrap_or(options.length);
        options.start = self.start.unwrap_or(options.start);
        options.every = self.every.unwrap_or(options.every);
        options.waves |= self.waves;
        let fitted = self.max_bytes.map(|_| Scale::Within(LARGEST_FITTED));
        options.scale = self.scale.map(Scale::Cell).or(fitted).unwrap_or(options.scale);
        options.max_bytes = self.max_bytes;
        options.upright |= self.upright || self.random.is_some();
        options.theme = self.theme.unwrap_or(options.theme);
        options.colors = self.colors;
        options.style = self.style.unwrap_or(options.style);
        options.caption = (options.caption || self.caption) && !self.no_caption;
        options.max_generations = self.limits.max_generations;
        let warnings = self.encoding.apply(&mut options.encoding, output, FORMATS)?;
        options.check()?;
        Request::new(Picture::Animation(grid, options), output, warnings)
    }
}

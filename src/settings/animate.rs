//! The settings of `animate`.

use std::num::{NonZeroU32, NonZeroU64};

use octoviz_sim::Puzzle;

use super::key::{LOOK, settings};
use super::value::{Bytes, Value, text_values};
use super::{About, File, Grid, Look, PictureSettings, PuzzleKind};
use crate::pictures::animation::{Animation, Colors, Length, Options, Scale, Style};
use crate::{Error, Format, Picture};

/// With --max-bytes and no --scale or preset, the most pixels a side that are tried.
const LARGEST_FITTED: u32 = 4096;
/// Numbers are there to be read, so by default there are few generations of them, and they go slowly.
const NUMBERED_GENERATIONS: u64 = 10;
const NUMBERED_DELAY_MS: u16 = 800;

settings! {
    /// A cavern in motion.
    pub struct Animate {
        /// A number, sync, cycle, story or auto.
        ///
        /// N: the start state and N generations; 0 with .png is a still
        /// sync: to the first full flash, and 20 generations past it
        /// cycle: exactly one period, for a loop without a seam
        /// story: chaos, order forming and how it ends, with the rest skipped
        /// auto: as sync if that comes within 1000 generations, otherwise 300
        #[key(common, alias = "steps")]
        pub generations: Option<Length>,
        /// The generation of the first frame.
        pub start: Option<u64>,
        /// Show only every Nth generation.
        pub every: Option<NonZeroU64>,
        /// Show each cascade spreading, wave by wave.
        #[key(common)]
        pub waves: bool,

        /// The look.
        pub look: Look,
        /// Pixels a cell.
        #[key(heading = LOOK, common)]
        pub scale: Option<NonZeroU32>,
        /// Hex or CSS colours, from the background to a flash: navy,teal,#ffd700.
        #[key(value = "LIST", heading = LOOK, list, excludes = "theme")]
        pub colors: Option<Colors>,
        /// How an octopus is drawn.
        #[key(heading = LOOK, common)]
        pub style: Option<Style>,
        /// Write each energy in its cell.
        ///
        /// The defaults become upright cells that fill a column, 10 generations and 800 ms a frame.
        #[key(heading = LOOK, common)]
        pub numbers: bool,
        /// Add the generation, its flashes and a chart.
        #[key(heading = LOOK, common, excludes = "bare")]
        pub caption: bool,
        /// Leave out a preset's caption.
        #[key(heading = LOOK, excludes = "caption")]
        pub no_caption: bool,
        /// Draw text lines as rows; the default is transposed.
        #[key(heading = LOOK, common)]
        pub upright: bool,

        /// The format and timing.
        pub file: File,
        /// The cavern, where there is no input.
        pub grid: Grid,
    }
}

impl Animate {
    /// What the preset and `numbers` make the defaults.
    fn usual_options(&self) -> Options {
        let mut options = self.look.preset.map_or_else(Options::default, Options::for_preset);
        if self.numbers {
            options.numbers = true;
            options.upright = true;
            options.scale = Scale::Page;
            options.encoding.delay_ms = NUMBERED_DELAY_MS;
            if self.look.preset.is_none() {
                options.length = Length::Generations(NUMBERED_GENERATIONS);
            }
        }
        options
    }

    fn options(&self, warnings: &mut Vec<String>) -> Options {
        let mut options = self.usual_options();
        self.file.apply(&mut options.encoding, warnings);
        options.length = self.generations.unwrap_or(options.length);
        options.start = self.start.unwrap_or(options.start);
        options.every = self.every.unwrap_or(options.every);
        options.waves |= self.waves;
        if let Some(Bytes(most)) = self.file.max_bytes {
            options.max_bytes = Some(most);
            let is_video = options.encoding.format.outside_program().is_some();
            if options.scale != Scale::Page && !is_video {
                options.scale = Scale::Within(LARGEST_FITTED);
            }
        }
        if let Some(scale) = self.scale {
            options.scale = Scale::Cell(scale);
        }
        options.upright |= self.upright || self.grid.random.is_some();
        options.theme = self.look.theme.unwrap_or(options.theme);
        options.colors.clone_from(&self.colors);
        options.style = self.style.unwrap_or(options.style);
        options.caption = (options.caption || self.caption) && !self.no_caption && !self.look.bare;
        options.brand = self.look.brand();
        options.title.clone_from(&self.look.title);
        options.no_answer = self.look.no_answer;
        options.transparent = self.look.transparent;
        options.max_generations = self.grid.max_generations;
        options
    }
}

impl PictureSettings for Animate {
    const ABOUT: About = About {
        summary: "Render a cavern as a GIF, APNG, WebP or MP4",
        puzzle: PuzzleKind::Cavern,
        formats: &[Format::Gif, Format::Png, Format::Apng, Format::Webp, Format::Mp4],
        examples: &[
            "--generations 600 out.gif",
            "day11.txt 600 out.gif",
            "--preset blog day11.txt blog.webp",
            "--numbers --waves --theme light day11.txt rule.gif",
            "--theme magma --generations cycle day11.txt loop.gif",
            "--random 40x20 --seed 7 --max-bytes 2MB wide.gif",
            "--start 100 --generations 0 --style glow poster.png",
        ],
    };

    fn defaults() -> Self {
        let options = Options::default();
        Self {
            generations: Some(options.length),
            scale: match options.scale {
                Scale::Cell(pixels) => Some(pixels),
                _ => None,
            },
            look: Look { theme: Some(options.theme), ..Look::default() },
            style: Some(options.style),
            file: File::of(&options.encoding),
            grid: Grid::defaults(),
            ..Self::default()
        }
    }

    fn check(&self) -> Result<(), Error> {
        self.grid.check()?;
        self.options(&mut Vec::new()).check()
    }

    fn plan(&self, input: Option<&Puzzle>, warnings: &mut Vec<String>) -> Result<Picture, Error> {
        let cavern = self.grid.cavern(input)?;
        Ok(Animation::new(&cavern, &self.options(warnings))?.into())
    }
}

text_values!(Colors);

impl Value for Length {
    fn parse(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "sync" => Ok(Self::Sync),
            "cycle" => Ok(Self::Cycle),
            "story" => Ok(Self::Story),
            "auto" => Ok(Self::Auto),
            number => match number.parse() {
                Ok(generations) => Ok(Self::Generations(generations)),
                Err(_) => {
                    Err("expected a number of generations, sync, cycle, story or auto".into())
                }
            },
        }
    }

    fn spell(&self) -> String {
        match self {
            Self::Generations(generations) => generations.to_string(),
            Self::Sync => "sync".into(),
            Self::Cycle => "cycle".into(),
            Self::Auto => "auto".into(),
            Self::Story => "story".into(),
        }
    }
}

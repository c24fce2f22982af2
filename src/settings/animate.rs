//! The settings of `animate`.

use std::num::{NonZeroU32, NonZeroU64};

use octoviz_sim::Puzzle;

use super::effect::{Unused, unused};
use super::key::{LOOK, settings};
use super::{About, File, Grid, Look, PictureSettings, PuzzleKind, Refusal};
use crate::page::PageOptions;
use crate::pictures::animation::{Animation, Colors, Length, Options, Scale, Style};
use crate::{Format, Picture, Preset};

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
        #[key(example = "4", slider = (0, 1000, 1), common, alias = "steps")]
        pub generations: Option<Length>,
        /// The generation of the first frame.
        #[key(example = "2", slider = (0, 1000, 1))]
        pub start: Option<u64>,
        /// Show only every Nth generation.
        #[key(example = "2", slider = (1, 20, 1))]
        pub every: Option<NonZeroU64>,
        /// Show each cascade spreading, wave by wave.
        #[key(common)]
        pub waves: bool,

        /// The look.
        pub look: Look,
        /// Pixels a cell.
        #[key(example = "20", slider = (1, 100, 1), heading = LOOK, common)]
        pub scale: Option<NonZeroU32>,
        /// Hex or CSS colours, from the background to a flash: navy,teal,#ffd700.
        #[key(value = "LIST", example = "navy,gold", heading = LOOK, shared, list, excludes = "theme")]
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
            options.upright = true;
            options.scale = Scale::Page;
            options.encoding.delay_ms = NUMBERED_DELAY_MS;
            if self.look.preset.is_none() {
                options.length = Length::Generations(NUMBERED_GENERATIONS);
            }
        }
        options
    }

    fn options(&self) -> Options {
        let Self {
            generations,
            start,
            every,
            waves,
            look,
            scale,
            colors,
            style,
            numbers,
            caption,
            no_caption,
            upright,
            file,
            grid,
        } = self.clone();
        let mut options = self.usual_options();
        let mut page = PageOptions {
            theme: options.theme,
            colors,
            encoding: options.encoding.clone(),
            ..PageOptions::default()
        };
        look.apply(&mut page);
        file.apply(&mut page);

        options.length = generations.unwrap_or(options.length);
        options.start = start.unwrap_or(options.start);
        options.every = every.unwrap_or(options.every);
        options.waves = waves;
        let is_video = page.encoding.format.is_video();
        if let Some(scale) = scale {
            options.scale = Scale::Cell(scale);
        } else if page.max_bytes.is_some() && options.scale != Scale::Page && !is_video {
            options.scale = Scale::Within(LARGEST_FITTED);
        }
        options.style = style.unwrap_or(options.style);
        options.numbers = numbers;
        options.caption = (options.caption || caption) && !no_caption && !page.bare;
        options.upright |= upright || grid.random.is_some();
        options.max_generations = grid.max_generations;

        options.theme = page.theme;
        options.colors = page.colors;
        options.brand = page.brand;
        options.title = page.title;
        options.no_answer = page.no_answer;
        options.transparent = page.transparent;
        options.max_bytes = page.max_bytes;
        options.encoding = page.encoding;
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

    fn defaults(&self) -> Self {
        let options = self.usual_options();
        Self {
            generations: Some(options.length),
            start: Some(options.start),
            every: Some(options.every),
            scale: match options.scale {
                Scale::Cell(pixels) => Some(pixels),
                _ => None,
            },
            look: Look {
                preset: None,
                theme: Some(options.theme),
                ..Look::of(&PageOptions::default())
            },
            style: Some(options.style),
            caption: self.options().caption,
            upright: self.options().upright,
            file: File::of(&options.encoding),
            grid: Grid::defaults(),
            ..Self::default()
        }
    }

    fn moves(&self) -> bool {
        let is_one_frame = self.generations == Some(Length::Generations(0))
            || self.look.preset == Some(Preset::Card);
        !is_one_frame || self.options().encoding.format.moves()
    }

    fn unused(&self) -> Vec<Unused> {
        let mut all = Vec::new();
        if self.usual_options().upright || self.grid.random.is_some() {
            all.extend(unused(&["upright"], "this cavern is upright already"));
        }
        all
    }

    fn check(&self) -> Result<(), Refusal> {
        self.grid.check()?;
        Ok(self.options().check()?)
    }

    fn plan(&self, input: Option<&Puzzle>, _: &mut Vec<String>) -> Result<Picture, Refusal> {
        let cavern = self.grid.cavern(input)?;
        Ok(Animation::new(&cavern, &self.options())?.into())
    }
}

//! The settings of `animate`.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};

use octoviz_sim::Puzzle;

use super::key::{LOOK, TIMING, settings, slider};
use super::unused::{Unused, unused};
use super::value::{Milliseconds, Seconds};
use super::{About, File, Grid, Look, PictureSettings, PuzzleKind, Refusal, Settings};
use crate::look::Colors;
use crate::page::PageOptions;
use crate::pictures::animation::{AnimationOptions, CavernAnimation, CellSize, Length, Style};
use crate::{Format, Picture, Preset, Theme, Typeface};

/// The longest side, in pixels, that --max-bytes tries when there is no --scale or preset.
const LARGEST_FITTED: u32 = 4096;
/// The defaults with --numbers are short and slow, since digits take time to read.
const NUMBERED_GENERATIONS: u64 = 10;
const NUMBERED_DELAY_MS: u16 = 800;
/// --numbers --waves explains the puzzle's rule on one generation, slowly, as each frame has a sentence to read.
const RULE_GENERATIONS: u64 = 1;
const RULE_DELAY_MS: u16 = 1200;
/// A preset's delay for `--generations cycle`. It is long, since most cycles have only seven generations.
const CYCLE_DELAY_MS: u16 = 250;
/// Roughly how many frames a generation takes with --waves.
const USUAL_WAVES: u64 = 6;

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
        #[key(example = "4", slider = slider(0, 1000, 1), is_common, alias = "steps")]
        pub generations: Option<Length>,
        /// The generation of the first frame.
        #[key(example = "2", slider = slider(0, 1000, 1))]
        pub start: Option<u64>,
        /// Show only every Nth generation.
        #[key(example = "2", slider = slider(1, 20, 1))]
        pub every: Option<NonZeroU64>,
        /// Show each cascade spreading, wave by wave.
        #[key(is_common)]
        pub waves: bool,

        /// The look.
        pub look: Look,
        /// Pixels a cell.
        #[key(example = "20", slider = slider(1, 100, 1), heading = LOOK, is_common)]
        pub scale: Option<NonZeroU32>,
        /// The width in points, which the cavern fills.
        #[key(value_name = "POINTS", example = "600", slider = slider(320, 1600, 10))]
        #[key(heading = LOOK, is_shared)]
        pub width: Option<u32>,
        /// Hex or CSS colours, from the background to a flash: navy,teal,#ffd700.
        #[key(value_name = "LIST", example = "navy,gold", heading = LOOK, is_shared, is_list)]
        #[key(excludes = ["theme"])]
        pub colors: Option<Colors>,
        /// How an octopus is drawn.
        #[key(heading = LOOK, is_common)]
        pub style: Option<Style>,
        /// Write each energy in its cell.
        ///
        /// The defaults become a light, captioned page of upright cells, 10 generations and 800 ms a frame.
        /// With --waves it teaches the rule on one small cascade, unless --start picks another.
        #[key(heading = LOOK, is_common)]
        pub numbers: bool,
        /// Add a heading, the generation, its flashes, a chart and a legend.
        #[key(heading = LOOK, is_common, excludes = ["bare"])]
        pub caption: bool,
        /// Leave out the caption that a preset or --numbers adds.
        #[key(heading = LOOK, excludes = ["caption"])]
        pub no_caption: bool,
        /// Draw text lines as rows; the default is transposed.
        #[key(heading = LOOK, is_common)]
        pub upright: bool,

        /// The length of one play. It sets the delay and, unless they are given, the generations.
        #[key(value_name = "SECONDS", example = "10", slider = slider(1, 60, 1), heading = TIMING)]
        #[key(excludes = ["delay", "fps"])]
        pub duration: Option<Seconds>,
        /// The format and timing.
        pub file: File,
        /// The cavern, where there is no input.
        pub grid: Grid,
    }
}

impl Animate {
    pub(super) const ABOUT: About = About {
        summary: "Render a cavern as a GIF, APNG, WebP, MP4 or live HTML",
        puzzle: PuzzleKind::Cavern,
        formats: &[Format::Gif, Format::Png, Format::Apng, Format::Webp, Format::Mp4, Format::Html],
        examples: &[
            "--generations 600 out.gif",
            "day11.txt 600 out.gif",
            "--preset blog day11.txt blog.webp",
            "--numbers --waves day11.txt rule.gif",
            "--theme magma --generations cycle day11.txt loop.gif",
            "--random 40x20 --seed 7 --max-bytes 2MB wide.gif",
            "--start 100 --generations 0 --style glow poster.png",
        ],
    };

    /// The default options, which depend on the preset and on some other settings.
    fn usual_options(&self) -> AnimationOptions {
        let Look { preset, mark, .. } = &self.look;
        // A live figure is embedded in a post, so it defaults to the blog preset.
        let is_live = self.file.format.is_some_and(Format::is_live);
        let is_for_blog = is_live && !self.numbers;
        let preset = preset.or(is_for_blog.then_some(Preset::Blog));
        let mut options =
            preset.map_or_else(AnimationOptions::default, AnimationOptions::for_preset);
        if self.numbers || self.width.is_some() {
            options.cell_size = CellSize::Fill;
        }
        let is_cycle = self.generations == Some(Length::Cycle);
        if is_cycle && preset.is_some() && !self.waves {
            options.page.encoding.delay_ms = CYCLE_DELAY_MS;
        }
        if is_live && !is_cycle {
            // A live figure plays once, so as not to distract from the text. Only a cycle loops.
            options.page.encoding.plays = Some(NonZeroU16::MIN);
        }
        options.caption |= !mark.is_empty();
        if self.numbers {
            options.upright = true;
            options.caption |= self.waves || self.scale.is_none();
            options.page.encoding.delay_ms =
                if self.waves { RULE_DELAY_MS } else { NUMBERED_DELAY_MS };
            if preset.is_none() {
                options.length = Length::Generations(NUMBERED_GENERATIONS);
                options.page.theme = Theme::Light;
            }
            if self.waves {
                options.length = Length::Generations(RULE_GENERATIONS);
            }
        } else if let (Some(duration), None) = (self.duration, preset) {
            let delay_ms = self.file.delay.map_or(options.page.encoding.delay_ms, |delay| delay.0);
            let frames = duration.duration().as_millis() as u64 / u64::from(delay_ms.max(1));
            let generations =
                if self.waves { frames / USUAL_WAVES } else { frames.saturating_sub(1) };
            let every = self.every.map_or(1, NonZeroU64::get);
            options.length = Length::Generations(generations.saturating_mul(every));
        }
        options
    }

    pub(super) fn options(&self) -> AnimationOptions {
        let usual = self.usual_options();
        let mut page = PageOptions { width: self.width, colors: self.colors.clone(), ..usual.page };
        self.file.apply(&mut page);
        self.look.apply(&mut page);
        page.encoding.is_timing_given |= self.duration.is_some();

        let is_fitted = page.max_bytes.is_some() && !page.encoding.format.is_video();
        let mut options = AnimationOptions {
            length: self.generations.unwrap_or(usual.length),
            start: self.start,
            every: self.every.unwrap_or(usual.every),
            waves: self.waves,
            cell_size: match (self.scale, usual.cell_size) {
                (Some(pixels), _) => CellSize::Pixels(pixels),
                (None, CellSize::Pixels(_)) if is_fitted => CellSize::Within(LARGEST_FITTED),
                (None, usual) => usual,
            },
            upright: usual.upright || self.upright || self.grid.random.is_some(),
            style: self.style.unwrap_or(usual.style),
            numbers: self.numbers,
            caption: (usual.caption || self.caption) && !self.no_caption && !page.bare,
            max_generations: self.grid.max_generations,
            duration: self.duration.map(Seconds::duration),
            has_preset: usual.has_preset,
            page,
        };
        if let (None, Length::Generations(usual)) = (self.generations, options.length) {
            options.length = Length::Generations(usual.max(options.length_to_last_mark()));
        }
        options
    }
}

impl PictureSettings for Animate {
    fn defaults(&self) -> Settings {
        let options = self.usual_options();
        Settings::from(Self {
            generations: Some(options.length),
            start: (!self.numbers || !self.waves).then_some(0),
            every: Some(options.every),
            scale: match options.cell_size {
                CellSize::Pixels(pixels) => Some(pixels),
                _ => None,
            },
            look: Look {
                preset: None,
                theme: Some(options.page.theme),
                ..Look::of(&PageOptions::default())
            },
            style: Some(options.style),
            caption: self.options().caption,
            upright: self.options().upright,
            file: File::of(&options.page.encoding),
            grid: Grid::defaults(),
            ..Self::default()
        })
    }

    fn moves(&self) -> bool {
        let has_fixed_size = matches!(self.look.preset, Some(Preset::Card | Preset::Square));
        let is_one_frame = match self.options().length {
            Length::Story => has_fixed_size,
            length => length == Length::Generations(0),
        };
        !is_one_frame || self.options().page.encoding.format.moves()
    }

    fn unused(&self) -> Vec<Unused> {
        let mut all = Vec::new();
        let options = self.options();
        if self.scale.is_some() && !options.has_page() {
            all.extend(unused(&["width"], "with no words around them, --scale sizes the cells"));
        }
        let has_monospace = |font: &Typeface| !font.ranked(true, false).is_empty();
        if !options.has_page()
            && !self.look.font.is_empty()
            && !self.look.font.iter().any(has_monospace)
        {
            all.extend(unused(&["font"], "there are no words, and numbers need a monospace"));
        }
        if options.length == Length::Generations(0) && !self.numbers {
            all.extend(unused(&["waves"], "only one generation is shown"));
        }
        if options.length == Length::Generations(0) {
            all.extend(unused(&["every", "duration"], "only one generation is shown"));
        }
        all
    }

    fn check(&self) -> Result<(), Refusal> {
        self.grid.check()?;
        self.options().check()
    }

    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal> {
        let cavern = self.grid.cavern(input)?;
        let mut animation = CavernAnimation::new(&cavern, &self.options())?;
        // With --duration but no --generations, show fewer generations, more slowly, to pass the seizure check.
        let mut slower = self.clone();
        while self.duration.is_some()
            && self.generations.is_none()
            && let Some(safe) = animation.safe_delay_ms().map(Milliseconds)
            && slower.file.delay.is_none_or(|tried| tried.0 < safe.0)
        {
            slower.file.delay = Some(safe);
            animation = CavernAnimation::new(&cavern, &slower.options())?;
        }
        Ok(Picture::new(animation))
    }
}

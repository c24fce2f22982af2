//! The settings of `filmstrip`.

use octoviz_sim::Puzzle;

use super::key::settings;
use super::{About, File, Grid, Look, Page, PictureSettings, PuzzleKind, Refusal, Settings};
use crate::page::PageOptions;
use crate::pictures::filmstrip::{self, FilmstripOptions, Moments};
use crate::{Format, Picture};

settings! {
    /// A cavern as a still of labelled panels.
    pub struct Filmstrip {
        /// The generations, such as 0,1-3,100,sync.
        ///
        /// sync is the first full flash, and cycle is the first generation that repeats later.
        /// cascade is a small cascade of several waves; on its own, it is shown wave by wave.
        /// The default runs from the start to sync or the cycle, and includes every --mark.
        /// With --waves, it is the first generation that has a flash.
        #[key(value_name = "LIST", example = "2", is_list, is_common)]
        pub at: Option<Moments>,
        /// Show one generation, wave by wave.
        #[key(is_common)]
        pub waves: bool,

        /// The look.
        pub look: Look,
        /// The size.
        pub page: Page,
        /// The format.
        pub file: File,
        /// The cavern to use when there is no input.
        pub grid: Grid,
    }
}

impl Filmstrip {
    pub(super) const ABOUT: About = About {
        summary: "Draw a cavern's generations, or one cascade, side by side",
        puzzle: PuzzleKind::Cavern,
        formats: &[Format::Png, Format::Svg, Format::Html],
        examples: &[
            "day11.txt story.png",
            "--at 0,10,100,sync day11.txt order.png",
            "--at cascade day11.txt cascade.png",
            "--at 0-5 --theme auto day11.txt first.svg",
            "--preset card --title Octopuses day11.txt card.png",
        ],
    };

    fn options(&self) -> FilmstripOptions {
        let Self { at, waves, look, page, file, grid } = self;
        FilmstripOptions {
            at: at.clone(),
            waves: *waves,
            max_generations: grid.max_generations,
            page: page.options(look, file, PageOptions::default()),
        }
    }
}

impl PictureSettings for Filmstrip {
    fn defaults(&self) -> Settings {
        Settings::from(Self {
            look: Look::of(&PageOptions::default()),
            page: Page::of(&self.options().page),
            grid: Grid::defaults(),
            ..Self::default()
        })
    }

    fn check(&self) -> Result<(), Refusal> {
        self.grid.check()?;
        self.options().check()
    }

    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal> {
        let cavern = self.grid.cavern(input)?;
        Ok(Picture::new(filmstrip::figure(&cavern, &self.options())?))
    }
}

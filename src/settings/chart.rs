//! The settings of `chart`.

use octoviz_sim::Puzzle;

use super::key::{settings, slider};
use super::{About, File, Grid, Length, Look, Page, PictureSettings, PuzzleKind, Refusal};
use crate::pictures::chart::{self, ChartOptions};
use crate::{Format, Picture};

settings! {
    /// The flashes of each generation, as a bar chart.
    pub struct Chart {
        /// A number, sync, cycle or auto.
        ///
        /// N: that many generations
        /// sync: to a little past the first time that all flash together
        /// cycle: exactly one period
        /// auto: as sync, or to a little past the start of the cycle
        #[key(example = "20", slider = slider(1, 1000, 1), is_common, alias = "steps")]
        pub generations: Option<Length>,
        /// Plot the generations after this one.
        #[key(example = "2", slider = slider(0, 1000, 1))]
        pub start: Option<u64>,

        /// The look.
        pub look: Look,
        /// The size.
        pub page: Page,
        /// The format.
        pub file: File,
        /// The cavern, where there is no input.
        pub grid: Grid,
    }
}

impl Chart {
    fn options(&self) -> ChartOptions {
        let Self { generations, start, look, page, file, grid } = self;
        let usual = ChartOptions::default();
        ChartOptions {
            length: generations.unwrap_or(usual.length),
            start: start.unwrap_or(usual.start),
            max_generations: grid.max_generations,
            page: page.options(look, file, usual.page),
        }
    }
}

impl PictureSettings for Chart {
    const ABOUT: About = About {
        summary: "Plot the flashes of each generation of a cavern",
        puzzle: PuzzleKind::Cavern,
        formats: &[Format::Png, Format::Svg, Format::Html],
        examples: &[
            "day11.txt chart.png",
            "--generations 100 --no-answer day11.txt part1.png",
            "--start 180 --generations 40 day11.txt close.png",
            "--theme auto day11.txt chart.svg",
            "--preset phone --unit step day11.txt phone.png",
        ],
    };

    fn defaults(&self) -> Self {
        let options = ChartOptions::default();
        Self {
            generations: Some(options.length),
            start: Some(options.start),
            look: Look::of(&options.page),
            page: Page::of(&self.options().page),
            grid: Grid::defaults(),
            ..Self::default()
        }
    }

    fn check(&self) -> Result<(), Refusal> {
        self.grid.check()?;
        self.options().check()
    }

    fn plan(&self, input: Option<&Puzzle>, _: &mut Vec<String>) -> Result<Picture, Refusal> {
        let cavern = self.grid.cavern(input)?;
        Ok(Picture::new(chart::figure(&cavern, &self.options())?))
    }
}

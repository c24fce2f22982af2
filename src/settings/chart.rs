//! The settings of `chart`.

use octoviz_sim::Puzzle;

use super::key::{settings, slider};
use super::value::{Value, ValueType};
use super::{
    About, File, Grid, Length, Look, Page, PictureSettings, PuzzleKind, Refusal, Settings,
};
use crate::pictures::chart::{self, ChartOptions, NamedCavern};
use crate::{Format, Picture};

const MAX_COMPARED: usize = 24;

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
        /// Another grid to compare, in a panel of its own.
        ///
        /// It may be given several times, for up to 24 grids in all.
        #[key(value_name = "FILE", is_common)]
        pub compare: Vec<NamedCavern>,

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

impl Value for NamedCavern {
    const TYPE: ValueType = ValueType::Cavern;

    fn parse(_: &str) -> Result<Self, String> {
        Err("a grid to compare is given as a parsed cavern, not by name".into())
    }

    fn spell(&self) -> String {
        self.name.clone()
    }
}

impl Settings {
    /// Adds a cavern to a chart's comparison, as each `--compare` does. Other pictures ignore it.
    pub fn add_cavern(&mut self, cavern: NamedCavern) {
        if let Self::Chart(chart) = self {
            chart.compare.push(cavern);
        }
    }
}

impl Chart {
    pub(super) const ABOUT: About = About {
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

    /// Refuses a comparison of too few caverns, or of too many.
    pub fn check_comparison(count: usize) -> Result<(), Refusal> {
        if (2..=MAX_COMPARED).contains(&count) {
            return Ok(());
        }
        let message = format!("--compare needs 2 to {MAX_COMPARED} grids in all, not {count}");
        Err(Refusal::bad_value("compare", message))
    }

    fn options(&self) -> ChartOptions {
        let Self { generations, start, look, page, file, grid, .. } = self;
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
    fn defaults(&self) -> Settings {
        let options = ChartOptions::default();
        Settings::from(Self {
            generations: Some(options.length),
            start: Some(options.start),
            look: Look::of(&options.page),
            page: Page::of(&self.options().page),
            grid: Grid::defaults(),
            ..Self::default()
        })
    }

    fn check(&self) -> Result<(), Refusal> {
        self.grid.check()?;
        if !self.compare.is_empty() && self.generations == Some(Length::Cycle) {
            let why = "compared grids share one axis, so they cannot each show exactly one cycle";
            return Err(Refusal::contradiction("generations", why));
        }
        self.options().check()
    }

    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal> {
        let cavern = self.grid.cavern(input)?;
        if self.compare.is_empty() {
            return Ok(Picture::new(chart::figure(&cavern, &self.options())?));
        }
        // An input or a random grid comes first. The embedded example is never compared.
        let name = input.map(|_| "input").or(self.grid.random.map(|_| "random"));
        let first = name.map(|name| NamedCavern::new(name, cavern.into_owned()));
        let caverns = Vec::from_iter(first.iter().chain(&self.compare));
        Self::check_comparison(caverns.len())?;
        Ok(Picture::new(chart::comparison(&caverns, &self.options())?))
    }
}

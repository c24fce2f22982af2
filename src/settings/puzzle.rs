//! The settings that say which puzzle a picture shows, and how far to search it.

use std::borrow::Cow;

use octoviz_sim::cavern::Cavern;
use octoviz_sim::computer::{Computer, Numbers, SearchOptions};
use octoviz_sim::{ParseError, Puzzle};

use super::key::{LIMITS, settings};
use super::value::Cells;
use crate::{Cause, Refusal};

/// Which of the two puzzles a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// 2021, Day 11.
    Cavern,
    /// 2024, Day 17.
    Computer,
}

impl PuzzleKind {
    /// What its input is called: `grid` or `program`.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Cavern => "grid",
            Self::Computer => "program",
        }
    }

    /// Reads `text` as this puzzle's input.
    pub fn parse(self, text: &str) -> Result<Puzzle, ParseError> {
        match self {
            Self::Cavern => text.parse().map(Puzzle::Cavern),
            Self::Computer => text.parse().map(Puzzle::Computer),
        }
    }
}

settings! {
    /// The cavern to show when no input is given, and how far to search any cavern for its fate.
    pub struct Grid {
        /// A random grid of this many columns and rows.
        #[key(value_name = "WxH", example = "6x4", is_source)]
        pub random: Option<Cells>,
        /// The seed of the random grid.
        #[key(example = "7", requires = "random")]
        pub seed: Option<u64>,
        /// How many generations to search for synchronisation or a cycle
        /// [default: a few seconds' worth].
        #[key(example = "5", heading = LIMITS)]
        pub max_generations: Option<u64>,
    }
}

impl Grid {
    pub(super) fn defaults() -> Self {
        Self { seed: Some(0), ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        let Some(Cells { width, height }) = self.random else { return Ok(()) };
        if width.saturating_mul(height).get() <= Cavern::MAX_CELLS {
            return Ok(());
        }
        let limit = Cavern::MAX_CELLS;
        let message = format!("a grid of {width}x{height} is past the limit of {limit} cells");
        Err(Refusal::limit("random", message))
    }

    /// The input, or else a random cavern if one is asked for, or else the embedded one.
    pub fn cavern<'a>(&self, input: Option<&'a Puzzle>) -> Result<Cow<'a, Cavern>, Refusal> {
        match (input, self.random) {
            (Some(Puzzle::Cavern(cavern)), _) => Ok(Cow::Borrowed(cavern)),
            (Some(Puzzle::Computer(_)), _) => Err(Refusal::new(
                Cause::Contradiction,
                "this picture shows a Day 11 grid, not a Day 17 program",
            )),
            (None, Some(Cells { width, height })) => {
                let (width, height) = (width.get(), height.get());
                let random = Cavern::random(width, height, self.seed.unwrap_or_default());
                random.map(Cow::Owned).map_err(|error| Refusal::limit("random", error))
            }
            (None, None) => Ok(Cow::Owned(Cavern::default())),
        }
    }
}

settings! {
    /// The program that a picture shows when there is no input, and the output to search for.
    pub struct Program {
        /// A program, in place of a file.
        #[key(value_name = "2,4,...", example = "0,3,5,4,3,0", is_list, is_source, is_common)]
        pub program: Option<Numbers>,
        /// The output to search for [default: the program].
        #[key(value_name = "1,2,...", example = "3,0", is_list)]
        pub target: Option<Numbers>,
        /// How many candidates to try before giving up.
        #[key(example = "10", heading = LIMITS)]
        pub max_candidates: Option<u32>,
    }
}

impl Program {
    pub(super) fn defaults() -> Self {
        Self { max_candidates: Some(SearchOptions::default().max_candidates), ..Self::default() }
    }

    /// The input, or else the program that is given, or else the embedded one.
    pub fn computer(&self, input: Option<&Puzzle>) -> Result<Computer, Refusal> {
        match (input, &self.program) {
            (Some(Puzzle::Computer(computer)), _) => Ok(computer.clone()),
            (Some(Puzzle::Cavern(_)), _) => Err(Refusal::new(
                Cause::Contradiction,
                "this picture shows a Day 17 program, not a Day 11 grid",
            )),
            (None, Some(numbers)) if numbers.as_slice().len() % 2 == 1 => {
                let message = "the last opcode of --program has no operand: is it cut short?";
                Err(Refusal::bad_value("program", message))
            }
            (None, Some(numbers)) => Ok(numbers.clone().into()),
            (None, None) => Ok(Computer::default()),
        }
    }

    /// What to search for, and how far.
    pub fn search_options(&self) -> SearchOptions {
        let mut options = SearchOptions::default();
        options.target.clone_from(&self.target);
        options.max_candidates = self.max_candidates.unwrap_or(options.max_candidates);
        options
    }
}

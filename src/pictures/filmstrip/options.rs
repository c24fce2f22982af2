//! The options of a filmstrip.

use super::moments::{Moments, When};
use crate::error::Refusal;
use crate::page::PageOptions;

#[derive(Clone, Debug, Default)]
pub struct FilmstripOptions {
    /// `None` chooses generations from the start to the fate, or with `waves`, the first that flashes.
    pub at: Option<Moments>,
    pub waves: bool,
    pub max_generations: Option<u64>,
    pub page: PageOptions,
}

impl FilmstripOptions {
    /// Checks the options that do not depend on the cavern.
    pub fn check(&self) -> Result<(), Refusal> {
        match self.at.as_ref().filter(|_| self.waves).map(|at| &at.0[..]) {
            Some([When::Generation(0)]) => Err(Refusal::contradiction(
                "at",
                "generation 0 is the start, and has no waves: the first is 1",
            )),
            Some([_, _, ..]) => Err(Refusal::contradiction(
                "at",
                "waves are shown for one generation, not for a list of them",
            )),
            _ => self.page.check(),
        }
    }

    /// A cascade on its own is always shown wave by wave.
    pub fn shows_waves(&self) -> bool {
        self.waves || self.at.as_ref().is_some_and(|at| at.0 == [When::Cascade])
    }
}

//! The options of a filmstrip, including the list of generations for `--at`.

use std::fmt;
use std::str::FromStr;

use octoviz_sim::cavern::Cavern;

use super::panel::MAX_PANELS;
use crate::Refusal;
use crate::page::PageOptions;
use crate::pictures::cascade::small_cascade;

#[derive(Clone, Debug, Default)]
pub struct FilmstripOptions {
    /// `None` picks generations from the start to the fate or, with `waves`, the first one with a flash.
    pub at: Option<Moments>,
    pub waves: bool,
    pub max_generations: Option<u64>,
    pub page: PageOptions,
}

impl FilmstripOptions {
    /// Checks the options that do not depend on the cavern.
    pub fn check(&self) -> Result<(), Refusal> {
        let why = match self.at.as_ref().filter(|_| self.waves).map(|at| &at.0[..]) {
            Some([When::Generation(0)]) => {
                "generation 0 is the start, and has no waves: the first is 1"
            }
            Some([_, _, ..]) => "waves are shown for one generation, not for a list of them",
            _ => return self.page.check(),
        };
        Err(Refusal::contradiction("at", why))
    }

    /// Whether the panels are the waves of one generation. `--at cascade` on its own implies `--waves`.
    pub fn shows_waves(&self) -> bool {
        self.waves || self.at.as_ref().is_some_and(|at| at.0 == [When::Cascade])
    }
}

/// A list of generations, such as `0,10,100,sync`. It may also hold ranges such as `1-5`, `cycle` for the
/// first generation of the cycle, and `cascade` for a generation that has a small cascade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moments(pub(super) Vec<When>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    Generation(u64),
    Sync,
    Cycle,
    Cascade,
}

impl When {
    /// Whether this generation's number is a spoiler: the answer to part 2, or the start of the cycle.
    pub fn is_answer(self) -> bool {
        matches!(self, Self::Sync | Self::Cycle)
    }

    /// The generation's number in this cavern. The search for `sync` or `cycle` stops at `limit`.
    pub fn generation(self, cavern: &Cavern, limit: u64) -> Result<u64, Refusal> {
        match self {
            Self::Generation(generation) => Ok(generation),
            Self::Cascade => Ok(small_cascade(cavern).0),
            Self::Cycle => Ok(cavern.fate(limit)?.cycle.start),
            Self::Sync => {
                let fate = cavern.fate(limit)?;
                fate.sync.ok_or_else(|| {
                    Refusal::never_synchronises(fate.cycle)
                        .blame("at")
                        .advise("cycle in place of sync shows where that loop starts")
                })
            }
        }
    }
}

impl FromStr for Moments {
    type Err = Refusal;

    fn from_str(list: &str) -> Result<Self, Refusal> {
        let unknown = |word: &str| {
            Refusal::unreadable(format!(
                "{word:?} is not a generation: expected numbers, ranges, sync, cycle or cascade, such as 0,1-3,100,sync"
            ))
        };
        let mut moments = Vec::new();
        for word in list.split([',', ' ']).filter(|word| !word.is_empty()) {
            let (first, last) =
                word.split_once('-').or(word.split_once("..")).unwrap_or((word, word));
            match (word.to_ascii_lowercase().as_str(), first.parse::<u64>(), last.parse()) {
                ("sync", ..) => moments.push(When::Sync),
                ("cascade", ..) => moments.push(When::Cascade),
                ("cycle", ..) => moments.push(When::Cycle),
                (_, Ok(first), Ok(last)) if first <= last => {
                    moments.extend((first..=last).take(MAX_PANELS + 1).map(When::Generation));
                }
                _ => return Err(unknown(word)),
            }
            if moments.len() > MAX_PANELS {
                let message = format!("a filmstrip is limited to {MAX_PANELS} panels");
                return Err(Refusal::unreadable(message));
            }
        }
        if moments.is_empty() { Err(unknown(list)) } else { Ok(Self(moments)) }
    }
}

impl fmt::Display for Moments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |moment: &When| match moment {
            When::Generation(generation) => generation.to_string(),
            When::Sync => "sync".into(),
            When::Cascade => "cascade".into(),
            When::Cycle => "cycle".into(),
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(word)).join(","))
    }
}

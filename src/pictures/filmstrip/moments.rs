//! The generations that a filmstrip is asked for.

use std::fmt;
use std::str::FromStr;

use octoviz_sim::cavern::Cavern;

use super::panel::MAX_PANELS;
use crate::Error;

/// Generations, written as a list such as `0,10,100,sync`. It may hold `cycle`, for the first
/// generation that comes back, and ranges such as `1-5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moments(pub(super) Vec<Moment>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Generation(u64),
    Sync,
    Cycle,
}

impl Moment {
    /// Which generation it is in this cavern, searching up to `limit`.
    pub fn generation(self, cavern: &Cavern, limit: u64) -> Result<u64, Error> {
        match self {
            Self::Generation(generation) => Ok(generation),
            Self::Cycle => Ok(cavern.fate(limit)?.cycle.start),
            Self::Sync => {
                let fate = cavern.fate(limit)?;
                fate.sync.ok_or(Error::NeverSynchronises(fate.cycle))
            }
        }
    }
}

impl FromStr for Moments {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let unknown = |word: &str| {
            Error::BadValue(format!(
                "{word:?} is no generation: expected numbers, ranges, sync or cycle, such as 0,1-3,100,sync"
            ))
        };
        let mut moments = Vec::new();
        for word in list.split([',', ' ']).filter(|word| !word.is_empty()) {
            let (first, last) =
                word.split_once('-').or(word.split_once("..")).unwrap_or((word, word));
            match (word.to_ascii_lowercase().as_str(), first.parse::<u64>(), last.parse()) {
                ("sync", ..) => moments.push(Moment::Sync),
                ("cycle", ..) => moments.push(Moment::Cycle),
                (_, Ok(first), Ok(last)) if first <= last => {
                    moments.extend((first..=last).take(MAX_PANELS + 1).map(Moment::Generation));
                }
                _ => return Err(unknown(word)),
            }
            if moments.len() > MAX_PANELS {
                return Err(Error::BadValue(format!(
                    "a filmstrip is limited to {MAX_PANELS} panels"
                )));
            }
        }
        if moments.is_empty() { Err(unknown(list)) } else { Ok(Self(moments)) }
    }
}

impl fmt::Display for Moments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, moment) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(",")?;
            }
            match moment {
                Moment::Generation(generation) => write!(f, "{generation}")?,
                Moment::Sync => f.write_str("sync")?,
                Moment::Cycle => f.write_str("cycle")?,
            }
        }
        Ok(())
    }
}

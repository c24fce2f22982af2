//! The user's word for a generation, from `--unit`.

use std::fmt;
use std::str::FromStr;

use crate::Refusal;
use crate::words::{counted, grouped, one_line, plural};

const MAX_LETTERS: usize = 20;

/// What a picture calls a generation. Parse one from its singular, such as `step`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit(String);

impl Unit {
    /// `generations`.
    pub(crate) fn plural(&self) -> String {
        plural(&self.0)
    }

    /// `1 generation`, `1,200 generations`.
    pub(crate) fn counted(&self, number: u64) -> String {
        counted(number, &self.0)
    }

    /// `generation 1,200`.
    pub(crate) fn numbered(&self, number: u64) -> String {
        format!("{self} {}", grouped(number))
    }

    /// `generations 1 to 20`, or `generation 1` if `first` and `last` are equal.
    pub(crate) fn span(&self, first: u64, last: u64) -> String {
        if first == last {
            return self.numbered(first);
        }
        format!("{} {} to {}", self.plural(), grouped(first), grouped(last))
    }
}

impl Default for Unit {
    fn default() -> Self {
        Self("generation".into())
    }
}

impl FromStr for Unit {
    type Err = Refusal;

    fn from_str(word: &str) -> Result<Self, Refusal> {
        let word = one_line(word).filter(|word| word.chars().count() <= MAX_LETTERS);
        let why = format!(
            "expected a word in the singular, such as step, of up to {MAX_LETTERS} letters"
        );
        word.map(Self).ok_or_else(|| Refusal::unreadable(why))
    }
}

/// The singular.
impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

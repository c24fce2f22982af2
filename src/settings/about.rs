//! What the settings file of each kind of picture supplies.

use octoviz_sim::Puzzle;

use super::effect::Unused;
use super::key::Slots;
use super::{PuzzleKind, Refusal};
use crate::{Format, Picture};

/// What there is to know of a kind of picture, whatever its settings.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// What it makes, in one line.
    pub summary: &'static str,
    /// The puzzle that it shows.
    pub puzzle: PuzzleKind,
    /// The formats that it is written in. The first is the default.
    pub formats: &'static [Format],
    /// Arguments that its command might be given, with inputs named `day11.txt` and `day17.txt`.
    pub examples: &'static [&'static str],
}

impl About {
    /// Whether any of its formats plays it as frames.
    pub fn can_move(&self) -> bool {
        self.formats.iter().any(|format| format.moves() && !format.is_live())
    }
}

/// The settings of one kind of picture.
pub(super) trait PictureSettings: Slots {
    const ABOUT: About;

    /// The value that each setting has when it is left out, given the others. The values come from
    /// the picture's own options.
    fn defaults(&self) -> Self;

    /// Whether the picture plays, and is not a still.
    fn moves(&self) -> bool {
        false
    }

    /// The settings that the others leave without an effect, besides those of the file.
    fn unused(&self) -> Vec<Unused> {
        Vec::new()
    }

    /// Refuses what is wrong whatever the input. This must be quick.
    fn check(&self) -> Result<(), Refusal>;

    /// Plans the picture. `warnings` takes those about the settings; the picture has its own.
    fn plan(&self, input: Option<&Puzzle>, warnings: &mut Vec<String>) -> Result<Picture, Refusal>;
}

//! The trait that each kind of picture's settings implement, and its fixed facts.

use octoviz_sim::Puzzle;

use super::effect::Unused;
use super::key::Slots;
use super::{PuzzleKind, Refusal};
use crate::{Format, Picture};

/// Fixed facts about a kind of picture, for help and forms.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// What it makes, in one line.
    pub summary: &'static str,
    /// The puzzle that it shows.
    pub puzzle: PuzzleKind,
    /// The formats that it is written in. The first is the default.
    pub formats: &'static [Format],
    /// Example arguments for its command, with inputs named `day11.txt` and `day17.txt`.
    pub examples: &'static [&'static str],
}

impl About {
    /// Whether it can be written as an animation or a video.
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

    /// Whether the picture is animated.
    fn moves(&self) -> bool {
        false
    }

    /// The settings that can have no effect, given the others. [`File`](super::File) lists its own.
    fn unused(&self) -> Vec<Unused> {
        Vec::new()
    }

    /// Runs the checks that do not depend on the input. This must be quick.
    fn check(&self) -> Result<(), Refusal>;

    /// Plans the picture, and adds any warnings about the settings to `warnings`.
    fn plan(&self, input: Option<&Puzzle>, warnings: &mut Vec<String>) -> Result<Picture, Refusal>;
}

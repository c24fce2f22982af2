//! What each kind of picture must supply: its description, defaults, checks and planning.

use octoviz_sim::Puzzle;

use super::in_force::Unused;
use super::key::Slots;
use super::{PuzzleKind, Refusal, Settings};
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

/// The formats of a figure that can be still or moving.
pub(super) const ALL_FORMATS: &[Format] =
    &[Format::Png, Format::Svg, Format::Gif, Format::Apng, Format::Webp, Format::Mp4, Format::Html];

impl About {
    /// Whether it can be written as an animation or a video.
    pub fn can_move(&self) -> bool {
        self.formats.iter().any(|format| format.moves() && !format.is_live())
    }

    /// Its formats as a list for a message: `.png, .svg`.
    pub fn extensions(&self) -> String {
        Vec::from_iter(self.formats.iter().map(|format| format!(".{format}"))).join(", ")
    }
}

/// The settings of one kind of picture.
pub(super) trait PictureSettings: Slots {
    /// The value that each setting has when it is left out, given the others.
    fn defaults(&self) -> Settings;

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

    /// Plans the picture of `input`, or of the puzzle that the settings supply.
    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal>;
}

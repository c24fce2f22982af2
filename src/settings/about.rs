//! Fixed facts about each kind of picture.

use super::PuzzleKind;
use crate::Format;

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

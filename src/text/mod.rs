//! Text, shaped into outlines. No picture depends on the fonts that are installed on the system.
//!
//! A [`Font`] is a style at a size. It shapes a line into a [`TextRun`] with a stack of faces: the
//! user's [`Typeface`], if there is one, and then the embedded fonts.

mod embedded;
mod face;
mod file;
mod outline;
mod run;
mod stack;
#[cfg(test)]
mod tests;
mod typeface;
mod wrap;

use std::sync::{Arc, LazyLock};

pub use outline::EM;
pub use run::{Coverage, TextRun, TextStyle};
pub use typeface::Typeface;
pub use wrap::{longest_word, wrap};

/// The height of a digit, in ems.
pub const DIGIT_HEIGHT: f32 = 0.73;

static ONLY_EMBEDDED: LazyLock<Typeface> = LazyLock::new(|| Typeface::of(Vec::new()));

/// A style at a size. Take one from a [`ResolvedLook`](crate::look::ResolvedLook), which knows the user's fonts.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    pub typeface: Option<&'a Typeface>,
    pub style: TextStyle,
    /// In points.
    pub size: f32,
}

impl Font<'_> {
    /// The same font with digits that are all equally wide, for numbers that change or line up.
    pub fn tabular(self) -> Self {
        Self { style: TextStyle { tabular: true, ..self.style }, ..self }
    }

    /// Shapes a line. Results are cached.
    pub fn shape(self, line: &str) -> Arc<TextRun> {
        let typeface = self.typeface.unwrap_or_else(|| &ONLY_EMBEDDED);
        typeface.stack(self.style).shape(line, self.style.tabular)
    }

    pub fn width(self, line: &str) -> f32 {
        self.shape(line).width * self.size
    }

    /// The width of the longest of these lines, or 0 if there are none.
    pub fn widest(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> f32 {
        lines.into_iter().map(|line| self.width(line.as_ref())).fold(0.0, f32::max)
    }
}

/// Whether a paragraph's first letter is of a script that is read from the right, such as Arabic.
pub fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

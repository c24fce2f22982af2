//! A puzzle together with what its reader has to say about the text that it came from.

/// A puzzle, and how it was read from a text. Parse one with [`str::parse`], as an `Input` of a
/// [`Puzzle`](crate::Puzzle), a [`Cavern`](crate::cavern::Cavern) or a
/// [`Computer`](crate::computer::Computer).
///
/// ```
/// use octoviz_sim::{Input, Puzzle};
///
/// let input: Input<Puzzle> = "My cave:\n548\n274\n526".parse()?;
/// assert_eq!(input.note.unwrap(), "read a grid of 3 rows by 3 columns from lines 2 to 4");
/// # Ok::<(), octoviz_sim::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input<T> {
    /// What was read.
    pub puzzle: T,
    /// One line that says what was read and from where, unless the text held that and nothing else.
    pub note: Option<String>,
    /// Each sign that it may not be what was meant.
    pub warnings: Vec<String>,
}

impl<T> Input<T> {
    /// The same input, with its puzzle as another type.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Input<U> {
        Input { puzzle: convert(self.puzzle), note: self.note, warnings: self.warnings }
    }
}

/// A puzzle that came from no text, so that there is nothing to say of it.
impl<T> From<T> for Input<T> {
    fn from(puzzle: T) -> Self {
        Self { puzzle, note: None, warnings: Vec::new() }
    }
}

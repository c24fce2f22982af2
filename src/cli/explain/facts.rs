//! The ways in which `explain` tells of one input.

use serde_json::Value;

/// Stands in JSON and in the table for what a limit left open.
pub const UNDECIDED: &str = "undecided";
/// The table's headings after the file's, and the width that each column has at least.
pub const COLUMNS: [(&str, usize); 4] =
    [("Puzzle", 21), ("Part 1", 17), ("Part 2", 15), ("Notes", 0)];

/// What is known about one input.
pub trait Facts {
    fn text(&self) -> String;
    fn json(&self) -> Value;
    /// Its cells under [`COLUMNS`].
    fn row(&self) -> [String; 4];
}

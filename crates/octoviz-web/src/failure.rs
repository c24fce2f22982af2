//! A failed call: the message that the command line would print, and the input line or setting at fault.

use octoviz::sim::ParseError;
use octoviz::{Cause, Refusal};
use serde::Serialize;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    pub message: String,
    /// The line of the input at fault, from 1.
    pub line: Option<usize>,
    pub setting: Option<String>,
    /// The command to run instead, if the only problem is that the picture is too large for a browser tab.
    pub command: Option<String>,
    /// Whether the fallback font, which is fetched on demand, might help.
    pub lacks_glyphs: bool,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self { line: error.position().map(|(line, _)| line), ..Self::new(error) }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let lacks_glyphs = refusal.cause == Cause::MissingGlyphs;
        Self { setting: refusal.setting.clone(), lacks_glyphs, ..Self::new(refusal) }
    }
}

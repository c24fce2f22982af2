//! Why a call failed, in the command line's words, and where the page should point.

use octoviz::settings::Refusal;
use octoviz::sim::ParseError;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Failure {
    message: String,
    /// The line of the input at fault, from 1.
    line: Option<usize>,
    setting: Option<String>,
    /// The command to run instead, if only a tab cannot do it.
    command: Option<String>,
    /// Whether the fallback font, which is fetched on demand, might help.
    lacks_glyphs: bool,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    pub fn too_large(reason: String, command: String) -> Self {
        let message = format!("this is too large for a browser tab: {reason}");
        Self { command: Some(command), ..Self::new(message) }
    }

    /// Lays the fault on one setting.
    pub fn of(self, setting: &str) -> Self {
        Self { setting: Some(setting.into()), ..self }
    }

    pub fn json(self) -> Value {
        json!({"failure": {
            "message": self.message,
            "line": self.line,
            "setting": self.setting,
            "command": self.command,
            "lacksGlyphs": self.lacks_glyphs,
        }})
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self { line: error.position().map(|(line, _)| line), ..Self::new(error) }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let lacks_glyphs = refusal.cause == octoviz::Cause::MissingGlyphs;
        Self { setting: refusal.setting.clone(), lacks_glyphs, ..Self::new(refusal) }
    }
}

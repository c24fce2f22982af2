//! One picture as the page asks for it, and the command and Markdown that go with it.

use octoviz::settings::{Kind, Planned, Settings};
use octoviz::{Format, Typeface};
use serde_json::Value;

use crate::{Failure, text};

pub struct Request<'a> {
    /// Without the format, which the command gives by its output's extension.
    settings: Settings,
    format: Format,
    text: &'a str,
    /// What the command calls the input. The examples are embedded, and need no file.
    input_name: Option<&'a str>,
    font_name: Option<&'a str>,
}

impl<'a> Request<'a> {
    pub fn new(call: &'a Value, font: &[u8]) -> Result<Self, Failure> {
        let kind: Kind = text(call, "kind").parse().map_err(Failure::new)?;
        let mut settings = Settings::from_map(kind, &call["settings"])?;
        let font_name = call["fontName"].as_str();
        if font_name.is_some() {
            let typeface =
                Typeface::new(font.to_vec()).map_err(|error| Failure::new(error).of("font"))?;
            settings.look_mut().font = Some(typeface);
        }
        Ok(Self {
            settings,
            font_name,
            format: text(call, "format").parse().map_err(Failure::new)?,
            text: text(call, "text"),
            input_name: call["inputName"].as_str(),
        })
    }

    pub fn plan(&self) -> Result<Planned, Failure> {
        let puzzle = self.settings.kind().about().puzzle.parse(self.text)?;
        let mut settings = self.settings.clone();
        settings.file_mut().format = Some(self.format);
        Ok(settings.plan(Some(&puzzle))?)
    }

    pub fn file_name(&self) -> String {
        format!("{}.{}", self.settings.kind(), self.format)
    }

    /// The line that makes the same file, quoted for a POSIX shell.
    pub fn command(&self) -> String {
        let mut line = vec!["octoviz".to_string()];
        for word in self.settings.words() {
            let Some((flag, value)) = word.split_once('=') else {
                line.push(word);
                continue;
            };
            let value = self.font_name.filter(|_| flag == "--font").unwrap_or(value);
            // Apart from its flag, a value such as `-1` would be read as another flag.
            let joint = if value.starts_with('-') { '=' } else { ' ' };
            line.push(format!("{flag}{joint}{}", quote(value)));
        }
        if let Some(name) = self.input_name {
            let folder = if name.starts_with('-') { "./" } else { "" };
            line.push(format!("{folder}{}", quote(name)));
        }
        line.push(self.file_name());
        line.join(" ")
    }

    /// An image in Markdown, whose alt text stays text whatever the title holds.
    pub fn markdown(&self, alt: &str) -> String {
        let mut escaped = String::new();
        for character in alt.chars() {
            if r"\`*_[]<>&~|$".contains(character) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        format!("![{escaped}]({})", self.file_name())
    }
}

/// A terminal obeys a pasted control character even inside quotes. In a title, it is only a space.
fn quote(word: &str) -> String {
    let word = word.replace(char::is_control, " ");
    shlex::try_quote(&word).expect("only NUL cannot be quoted").into_owned()
}

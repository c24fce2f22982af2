//! One picture as the page asks for it, and the command and Markdown that go with it.

use octoviz::settings::{Kind, Planned, Settings};
use octoviz::{Format, Typeface, escape_markdown};
use serde_json::Value;

use crate::{Failure, offer, text};

pub struct Request<'a> {
    /// The settings apart from the format, which the command gives through its output's extension.
    settings: Settings,
    format: Format,
    text: &'a str,
    /// The file name of the input in the command, or `None` for an example, which is embedded.
    input_name: Option<&'a str>,
    font_names: Vec<&'a str>,
}

impl<'a> Request<'a> {
    pub fn new(call: &'a Value, fonts: &[Vec<u8>]) -> Result<Self, Failure> {
        let kind: Kind = text(call, "kind").parse().map_err(Failure::new)?;
        let mut settings = Settings::new(kind);
        for choice in offer::choices(call) {
            offer::set(&mut settings, choice)?;
        }
        let names = call["fonts"].as_array().expect("fonts are a list");
        let font_names = Vec::from_iter(names.iter().filter_map(Value::as_str));
        for (name, bytes) in font_names.iter().zip(fonts) {
            let typeface = Typeface::new(bytes.clone()).map_err(|error| Failure {
                setting: Some("font".into()),
                ..Failure::new(format!("“{name}”: {error}"))
            })?;
            settings.look_mut().add_font(typeface);
        }
        Ok(Self {
            settings,
            font_names,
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

    pub fn kind(&self) -> Kind {
        self.settings.kind()
    }

    pub fn file_name(&self) -> String {
        format!("{}.{}", self.settings.kind(), self.format)
    }

    /// The command line that makes the same file, quoted for a POSIX shell.
    pub fn command(&self) -> String {
        let mut line = vec!["octoviz".to_string()];
        let mut font_names = self.font_names.iter().copied();
        for word in self.settings.words() {
            let Some((flag, value)) = word.split_once('=') else {
                line.push(word);
                continue;
            };
            let value = if flag == "--font" { font_names.next().unwrap_or(value) } else { value };
            // As a separate word, a value such as `-1` would be read as a flag.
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

    /// The Markdown that embeds the picture. It is empty for a live figure, which is HTML and not an image.
    pub fn markdown(&self, alt: &str) -> String {
        if self.format.is_live() {
            return String::new();
        }
        format!("![{}]({})", escape_markdown(alt), self.file_name())
    }
}

/// Quotes a word for a POSIX shell. Control characters become spaces, because a terminal acts on them even
/// inside quotes. The picture is unchanged, since a title draws them as spaces too.
fn quote(word: &str) -> String {
    let word = word.replace(char::is_control, " ");
    shlex::try_quote(&word).expect("only NUL cannot be quoted").into_owned()
}

//! Fills `{input}`, `{dir}` and a job's own keys into its output and its title.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result, bail};
use octoviz::settings::Look;

use super::manifest::{FRAMES, INPUT, OUTPUT, Setting};
use crate::cli::font;
use crate::cli::output::{folder, identity};

pub const TITLE: &str = "title";
const DIR: &str = "dir";

pub struct Placeholders<'a> {
    pub input: Option<&'a Path>,
    pub chosen: &'a [(&'a Setting, &'a [String])],
}

impl Placeholders<'_> {
    /// Fills a path. Every brace in it must belong to a placeholder.
    pub fn path(&self, pattern: &str) -> Result<OsString> {
        let mut pieces = pattern.split('{');
        let mut path = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (name, rest) = piece
                .split_once('}')
                .with_context(|| format!("the output {pattern:?} has a {{ without its }}"))?;
            let Some(mut value) = self.value(name) else {
                bail!(
                    "the placeholder {{{name}}} is not a key of this job, which has: {}",
                    self.names()
                );
            };
            if name == TITLE {
                value = self.title(&value.to_string_lossy()).into();
            }
            path.push(as_one_name(&value));
            path.push(rest);
        }
        Ok(path)
    }

    /// Fills a title, in which other braces are only text, and `{{input}}` is written `{input}`.
    pub fn title(&self, pattern: &str) -> String {
        let value = |name: &str| if name == TITLE { None } else { self.value(name) };
        let mut pieces = pattern.split('{');
        let mut title = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            if let Some((name, rest)) = piece.split_once('}')
                && let Some(value) = value(name)
            {
                let is_doubled = title.ends_with('{') && rest.starts_with('}');
                title += &if is_doubled { name.into() } else { value.to_string_lossy() };
                title += rest;
            } else {
                title.push('{');
                title += piece;
            }
        }

        // A long name must not make a valid title too long.
        let is_too_long = |text: &str| text.chars().count() > Look::MAX_TITLE;
        if is_too_long(&title) && !is_too_long(pattern) {
            title = title.chars().take(Look::MAX_TITLE - 1).chain(['…']).collect();
        }
        title
    }

    fn value(&self, name: &str) -> Option<OsString> {
        match name {
            INPUT => self.input?.file_stem().map(OsString::from),
            DIR => {
                let folder = folder(self.input?);
                // `.` and `..` have no name of their own.
                let real = || identity(folder).file_name().map(OsString::from);
                Some(folder.file_name().map(OsString::from).or_else(real).unwrap_or_default())
            }
            OUTPUT | FRAMES => None,
            _ => {
                let &(setting, items) =
                    self.chosen.iter().find(|(setting, _)| setting.is_named(name))?;
                match items.first().filter(|_| setting.name == font::KEY) {
                    Some(path) => Path::new(path).file_stem().map(OsString::from),
                    None => Some(items.join(",").into()),
                }
            }
        }
    }

    fn names(&self) -> String {
        let keys = self.chosen.iter().map(|(setting, _)| setting.name.as_str());
        let known = [INPUT, DIR].into_iter().chain(keys).filter(|name| self.value(name).is_some());
        let names: Vec<_> = known.map(|name| format!("{{{name}}}")).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    }
}

/// Makes a value one component of a path, so that it cannot lead to another folder.
fn as_one_name(value: &OsStr) -> OsString {
    match value.to_str() {
        Some("" | "." | "..") => "-".into(),
        Some(text) => text.replace(['/', '\\'], "-").into(),
        // Only a file's name can be invalid UTF-8, and that has no separator.
        None => value.into(),
    }
}

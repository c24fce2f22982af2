//! Expands the placeholders in a job's output path and title: `{input}`, `{dir}`, its keys and its answers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use octoviz::settings::Look;

use super::manifest::{FRAMES, INPUT, OUTPUT, Setting};
use crate::cli::request::COMPARE;
use crate::cli::{font, names};

pub const TITLE: &str = "title";
const DIR: &str = "dir";
/// Windows allows none of these in a name. They are replaced on every system, so that names are portable.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

pub struct Placeholders<'a> {
    pub input: Option<&'a Path>,
    pub chosen: &'a [(&'a Setting, &'a [String])],
    /// The job's title, once its own placeholders are filled.
    pub title: Option<String>,
}

impl<'a> Placeholders<'a> {
    /// The job's setting `name`, and its value before any placeholder is filled.
    pub fn written(&self, name: &str) -> Option<(&'a Setting, &'a str)> {
        let &(setting, items) = self.chosen.iter().find(|(setting, _)| setting.name == name)?;
        Some((setting, items.first()?))
    }

    /// Fills a path. Every brace in it must belong to a placeholder.
    pub fn path(&self, pattern: &str) -> Result<PathBuf> {
        let parts = Path::new(pattern).iter();
        parts.map(|part| self.path_component(&part.to_string_lossy())).collect()
    }

    fn path_component(&self, pattern: &str) -> Result<String> {
        let Some((start, placeholders)) = pattern.split_once('{') else {
            return Ok(pattern.into());
        };
        let mut filled = start.to_string();
        for piece in placeholders.split('{') {
            let (name, rest) = piece
                .split_once('}')
                .with_context(|| format!("the output {pattern:?} has a {{ without its }}"))?;
            let Some(value) = self.value(name) else {
                bail!(
                    "{{{name}}} is not a placeholder of this output, which has: {}",
                    self.names()
                );
            };
            let is_forbidden =
                |character: char| FORBIDDEN.contains(&character) || character.is_control();
            filled += &if value.is_empty() { "-".into() } else { value.replace(is_forbidden, "-") };
            filled += rest;
        }
        Ok(portable(filled))
    }

    /// Fills a title. Braces that are not a known placeholder are kept, and `{{input}}` gives `{input}`.
    pub fn fill_title(
        &self,
        pattern: &str,
        answer: impl Fn(&str) -> Result<String>,
    ) -> Result<String> {
        let mut pieces = pattern.split('{');
        let mut title = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or_default();
            let is_doubled = title.ends_with('{') && rest.starts_with('}');
            let filled = match (name, self.value(name)) {
                ("part1" | "part2", _) | (_, Some(_)) if is_doubled => Some(name.into()),
                ("part1" | "part2", _) => Some(answer(name)?),
                (_, value) => value,
            };
            title += &filled.map_or(format!("{{{piece}"), |value| value + rest);
        }

        // Truncate a title that only its placeholders have made too long.
        let is_too_long = |text: &str| text.chars().count() > Look::MAX_TITLE;
        if is_too_long(&title) && !is_too_long(pattern) {
            title = title.chars().take(Look::MAX_TITLE - 1).chain(['…']).collect();
        }
        Ok(title)
    }

    fn value(&self, name: &str) -> Option<String> {
        match name {
            INPUT => self.input.map(names::stem),
            DIR => self.input.map(names::folder_name),
            TITLE => self.title.clone(),
            OUTPUT | FRAMES | COMPARE => None,
            _ => match self.chosen.iter().find(|(setting, _)| setting.is_named(name))? {
                (setting, [path, ..]) if setting.name == font::KEY => {
                    Some(names::stem(path.as_ref()))
                }
                (_, items) => Some(items.join(",")),
            },
        }
    }

    fn names(&self) -> String {
        let keys = self.chosen.iter().map(|(setting, _)| setting.name.as_str());
        let known = [INPUT, DIR].into_iter().chain(keys).filter(|name| self.value(name).is_some());
        let names: Vec<_> = known.map(|name| format!("{{{name}}}")).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    }
}

/// Changes a name that Windows forbids: a device such as `nul.png`, or one that ends in a dot or a space.
/// That includes `..`, so a value cannot lead to another folder.
fn portable(mut name: String) -> String {
    if name.ends_with(['.', ' ']) {
        name = format!("{}-", name.trim_end_matches(['.', ' ']));
    }
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let numbered = stem.strip_suffix(|last: char| last.is_ascii_digit());
    let is_port = matches!(numbered, Some("com" | "lpt"));
    if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        name.insert(stem.len(), '-');
    }
    name
}

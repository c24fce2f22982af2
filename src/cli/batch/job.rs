//! Makes one job from one value for each of a table's keys.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use octoviz::settings::{Refusal, Settings};
use octoviz::{Theme, Typeface};

use super::manifest::{FRAMES, OUTPUT, Setting, Table};
use super::paths;
use super::placeholders::{Placeholders, TITLE};
use super::record::{Digest, digest};
use crate::cli::request::{Files, Request};
use crate::cli::{font, shell};

pub struct Job {
    /// The line of its table.
    pub line: usize,
    /// Its settings as they would be typed, but for those that are paths.
    flags: Vec<String>,
    /// Of the font's file as it was read.
    pub font_digest: Option<Digest>,
    pub request: Request,
}

impl Job {
    /// Its flags, with each path as `spell` has it.
    pub fn flags(&self, spell: impl Fn(&Path) -> PathBuf) -> Vec<OsString> {
        let mut flags: Vec<_> = self.flags.iter().map(OsString::from).collect();
        let Files { font, frames, .. } = &self.request.files;
        for (name, path) in [(font::KEY, font), (FRAMES, frames)] {
            if let Some(path) = path {
                let mut flag = OsString::from(format!("--{name}="));
                flag.push(spell(path));
                flags.push(flag);
            }
        }
        flags
    }

    /// The words of its command line up to the output, quoted for a shell.
    pub fn command(&self, spell: impl Fn(&Path) -> PathBuf) -> Vec<String> {
        let mut words = vec![self.request.settings.kind().to_string()];
        words.extend(self.flags(&spell).iter().map(|flag| shell::quote(flag)));
        if let Some(input) = &self.request.files.input {
            words.push(shell::quote_path(&spell(input)));
        }
        words
    }
}

/// What the jobs of one manifest share.
pub struct JobMaker<'a> {
    manifest_folder: &'a Path,
    fonts: HashMap<PathBuf, (Typeface, Digest)>,
}

impl<'a> JobMaker<'a> {
    pub fn new(manifest_folder: &'a Path) -> Self {
        Self { manifest_folder, fonts: HashMap::new() }
    }

    pub fn job(
        &mut self,
        table: &Table,
        input: Option<&Path>,
        chosen: &[(&Setting, &str)],
    ) -> Result<Job> {
        let placeholders = Placeholders { input, chosen };
        let mut files = self.files(table, &placeholders)?;
        let mut settings = Settings::new(table.kind);
        let mut font_digest = None;
        // Each setting that applies, by its place among the chosen, with the value that it was given.
        let mut applied = Vec::new();

        // The job's own settings go first, since they decide which of those for all can apply.
        for is_for_all in [false, true] {
            if is_for_all && settings.file().format.is_none() {
                settings.file_mut().format = files.implied_format();
            }
            for (place, &(setting, value)) in chosen.iter().enumerate() {
                if setting.key.is_none() || setting.is_for_all != is_for_all {
                    continue;
                }
                let at_line = || format!("line {}", setting.line);
                if setting.name == font::KEY {
                    let (path, typeface, digest) = self.font(value).with_context(at_line)?;
                    let mut changed = settings.clone();
                    changed.look_mut().font = Some(typeface);
                    if adopt(&mut settings, changed, setting) {
                        files.font = Some(path);
                        font_digest = Some(digest);
                    }
                    continue;
                }
                let value =
                    if setting.name == TITLE { placeholders.title(value) } else { value.into() };
                if let Some(value) = set(&mut settings, setting, value).with_context(at_line)? {
                    applied.push((place, value));
                }
            }
        }

        applied.sort();
        let flags = applied
            .iter()
            .filter_map(|(place, value)| flag(&settings, chosen[*place].0, value))
            .collect();
        let request = Request::new(settings, files).map_err(|error| {
            let at_fault =
                error.downcast_ref::<Refusal>().and_then(|refusal| refusal.setting.as_ref());
            let setting = chosen.iter().find(|(setting, _)| Some(&setting.name) == at_fault);
            let line = setting.map_or(table.line, |(setting, _)| setting.line);
            error.context(format!("line {line}"))
        })?;
        Ok(Job { line: table.line, flags, font_digest, request })
    }

    fn files(&self, table: &Table, placeholders: &Placeholders) -> Result<Files> {
        let written = |name: &str| -> Result<Option<PathBuf>> {
            let found = placeholders.chosen.iter().find(|(setting, _)| setting.name == name);
            let Some(&(setting, pattern)) = found else { return Ok(None) };
            let at_line = || format!("line {}", setting.line);
            let (start, rest) =
                paths::split_start(self.manifest_folder, pattern).with_context(at_line)?;
            Ok(Some(paths::joined(&start, placeholders.path(rest).with_context(at_line)?)))
        };
        let frames = written(FRAMES)?;
        let output = written(OUTPUT)?.or(frames.clone());
        let output =
            output.with_context(|| format!("line {}: this table has no `output`", table.line))?;
        Ok(Files { input: placeholders.input.map(PathBuf::from), font: None, output, frames })
    }

    /// Reads each font once, however many jobs have it.
    fn font(&mut self, written: &str) -> Result<(PathBuf, Typeface, Digest)> {
        let (start, rest) = paths::split_start(self.manifest_folder, written)?;
        let path = paths::joined(&start, rest);
        if !self.fonts.contains_key(&path) {
            let contents = font::contents(&path)?;
            let digest = digest(&contents);
            self.fonts.insert(path.clone(), (font::parse(&path, contents)?, digest));
        }
        let (typeface, digest) = self.fonts[&path].clone();
        Ok((path, typeface, digest))
    }
}

/// Returns the value that was set, which for a setting for all may be another, or none.
fn set(settings: &mut Settings, setting: &Setting, value: String) -> Result<Option<String>> {
    let mut changed = settings.clone();
    changed.set(&setting.name, &value)?;
    if adopt(settings, changed, setting) {
        return Ok(Some(value));
    }
    // A picture that cannot follow the reader's scheme is what the SVGs beside it are by default.
    if setting.name == "theme" && value.parse().is_ok_and(|theme: Theme| theme == Theme::Auto) {
        return set(settings, setting, Theme::Light.to_string());
    }
    Ok(None)
}

/// Makes the change that `setting` asks for, unless it is for all and cannot apply.
fn adopt(settings: &mut Settings, changed: Settings, setting: &Setting) -> bool {
    if setting.is_for_all {
        return settings.offer(changed);
    }
    *settings = changed;
    true
}

/// A switch that is off has no flag, unless it has an opposite.
fn flag(settings: &Settings, setting: &Setting, value: &str) -> Option<String> {
    let name = &setting.name;
    if setting.key.as_ref()?.value_name.is_some() {
        return Some(format!("--{name}={value}"));
    }
    if value == "true" {
        return Some(format!("--{name}"));
    }
    let opposite = format!("--no-{name}");
    settings.words().contains(&opposite).then_some(opposite)
}

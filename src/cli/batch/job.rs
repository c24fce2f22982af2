//! Makes one job from one value for each of a table's keys.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use octoviz::Typeface;
use octoviz::settings::{Key, Refusal, Settings, ValueType};

use super::digest::{Digest, digest};
use super::manifest::{FRAMES, JobTable, OUTPUT, Setting};
use super::paths;
use super::placeholders::{Placeholders, TITLE};
use crate::cli::request::{Files, Request};
use crate::cli::{font, shell};

pub struct Job {
    /// The line of its table.
    pub line: usize,
    /// Its settings as they would be typed, except those that are paths.
    flags: Vec<String>,
    /// Of the fonts' files as they were read.
    pub font_digests: Vec<Digest>,
    pub request: Request,
}

impl Job {
    /// Its flags, with each path as `spell` has it.
    pub fn flags(&self, spell: impl Fn(&Path) -> PathBuf) -> Vec<OsString> {
        let mut flags: Vec<_> = self.flags.iter().map(OsString::from).collect();
        let Files { fonts, frames, .. } = &self.request.files;
        let fonts = fonts.iter().map(|path| (font::KEY, path));
        for (name, path) in fonts.chain(frames.iter().map(|path| (FRAMES, path))) {
            let mut flag = OsString::from(format!("--{name}="));
            flag.push(spell(path));
            flags.push(flag);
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
        table: &JobTable,
        input: Option<&Path>,
        chosen: &[(&Setting, &[String])],
    ) -> Result<Job> {
        let placeholders = Placeholders { input, chosen };
        let mut files = self.files(table, &placeholders)?;
        let mut settings = Settings::new(table.kind);
        let mut font_digests = Vec::new();
        let mut written = Vec::new();
        let mut defaults = Vec::new();
        for &(setting, items) in chosen {
            let Some(key) = &setting.key else { continue };
            let at_line = || format!("line {}", setting.line);
            for item in items {
                if key.value_type == ValueType::Font {
                    let (path, typeface, digest) = self.font(item).with_context(at_line)?;
                    settings.look_mut().add_font(typeface);
                    files.fonts.push(path);
                    font_digests.push(digest);
                } else {
                    let value =
                        if key.name == TITLE { placeholders.title(item) } else { item.clone() };
                    settings.set(&key.name, &value).with_context(at_line)?;
                    written.push((key, value));
                }
            }
            if setting.is_for_all {
                defaults.push(key.name.as_str());
            }
        }

        let file = settings.file_mut();
        file.format = file.format.or(files.implied_format());
        settings.keep_defaults_that_apply(&defaults);
        if settings.look().font.is_empty() {
            files.fonts.clear();
            font_digests.clear();
        }
        let flags = written.iter().filter_map(|(key, value)| flag(&settings, key, value)).collect();
        let request = Request::new(settings, files).map_err(|error| {
            let at_fault =
                error.downcast_ref::<Refusal>().and_then(|refusal| refusal.setting.as_ref());
            let setting = chosen.iter().find(|(setting, _)| Some(&setting.name) == at_fault);
            let line = setting.map_or(table.line, |(setting, _)| setting.line);
            error.context(format!("line {line}"))
        })?;
        Ok(Job { line: table.line, flags, font_digests, request })
    }

    fn files(&self, table: &JobTable, placeholders: &Placeholders) -> Result<Files> {
        let written = |name: &str| -> Result<Option<PathBuf>> {
            let found = placeholders.chosen.iter().find(|(setting, _)| setting.name == name);
            let Some(&(setting, [pattern])) = found else { return Ok(None) };
            let at_line = || format!("line {}", setting.line);
            let (start, rest) =
                paths::split_start(self.manifest_folder, pattern).with_context(at_line)?;
            Ok(Some(paths::joined(&start, placeholders.path(rest).with_context(at_line)?)))
        };
        let frames = written(FRAMES)?;
        let output = written(OUTPUT)?.or(frames.clone());
        let output =
            output.with_context(|| format!("line {}: this table has no `output`", table.line))?;
        Ok(Files {
            input: placeholders.input.map(PathBuf::from),
            fonts: Vec::new(),
            output,
            frames,
        })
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

/// The flag for a value that the manifest has `written`, unless `settings` have dropped it.
fn flag(settings: &Settings, key: &Key, written: &str) -> Option<String> {
    let name = &key.name;
    let kept = settings.values(name).pop();
    match key.value_type {
        // A switch that is off has no flag, unless it has an opposite.
        ValueType::Switch if kept.is_none() => {
            settings.values(&format!("no-{name}")).pop().map(|_| format!("--no-{name}"))
        }
        ValueType::Switch => Some(format!("--{name}")),
        // A default theme may have been replaced.
        ValueType::Choice => Some(format!("--{name}={}", kept?)),
        _ => kept.map(|_| format!("--{name}={written}")),
    }
}

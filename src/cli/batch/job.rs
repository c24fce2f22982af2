//! Makes one job from one value for each of a table's keys.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use octoviz::settings::{Key, Settings, ValueType};
use octoviz::{Refusal, Typeface};

use super::answers::{Part, answer};
use super::manifest::{FRAMES, JobTable, OUTPUT, Setting};
use super::paths;
use super::placeholders::{Placeholders, TITLE};
use super::record::digest;
use crate::cli::request::{COMPARE, Files, Request};
use crate::cli::{font, shell};

pub struct Job {
    /// The line of its table.
    pub line: usize,
    /// Its settings as they would be typed, except those that are paths.
    flags: Vec<String>,
    /// The hashes of its font files.
    pub font_digests: Vec<u64>,
    /// Why an answer in its title could not be found. That fails this job, and not the whole manifest.
    title_error: Option<anyhow::Error>,
    pub request: Request,
}

impl Job {
    pub fn check(&self) -> Result<()> {
        self.title_error.as_ref().map_or(Ok(()), |error| Err(anyhow!("{error:#}")))
    }

    /// Its flags, with each path passed through `spell`.
    pub fn flags(&self, spell: impl Fn(&Path) -> PathBuf) -> Vec<OsString> {
        let mut flags: Vec<_> = self.flags.iter().map(OsString::from).collect();
        let Files { fonts, compared, frames, .. } = &self.request.files;
        for (name, paths) in
            [(font::KEY, &fonts[..]), (COMPARE, compared), (FRAMES, frames.as_slice())]
        {
            for path in paths {
                flags.push(
                    [format!("--{name}=").into(), spell(path).into_os_string()]
                        .into_iter()
                        .collect(),
                );
            }
        }
        flags
    }

    /// Its command line up to the output, quoted for a shell.
    pub fn command(&self, spell: impl Fn(&Path) -> PathBuf) -> String {
        let mut words = vec![self.request.settings.kind().to_string()];
        words.extend(self.flags(&spell).iter().map(|flag| shell::quote(flag)));
        words.extend(self.request.files.input.iter().map(|input| shell::quote_path(&spell(input))));
        words.join(" ")
    }
}

/// What the jobs of one manifest share.
pub struct JobMaker<'a> {
    manifest_folder: &'a Path,
    fonts: HashMap<PathBuf, (Typeface, u64)>,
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
        let mut files = Files { input: input.map(PathBuf::from), ..Files::default() };
        let mut settings = Settings::new(table.kind);
        let mut font_digests = Vec::new();
        let mut written = Vec::new();
        for &(setting, items) in chosen {
            let Some(key) = &setting.key else { continue };
            for item in items {
                let at_line = || setting.place();
                if key.value_type == ValueType::Font {
                    let (path, typeface, digest) = self.font(item).with_context(at_line)?;
                    settings.look_mut().add_font(typeface);
                    files.fonts.push(path);
                    font_digests.push(digest);
                } else if key.name == COMPARE {
                    files
                        .compared
                        .extend(paths::inputs(self.manifest_folder, item).with_context(at_line)?);
                } else {
                    settings.set(&key.name, item).with_context(at_line)?;
                    written.push((key, item));
                }
            }
        }

        let mut placeholders = Placeholders { input, chosen, answers: Vec::new() };
        let mut title_error = None;
        if let Some((setting, pattern)) = placeholders.written(TITLE) {
            for (name, part) in [("part1", Part::One), ("part2", Part::Two)] {
                let mut value = Ok(String::new());
                if pattern.replace(&format!("{{{{{name}}}}}"), "").contains(&format!("{{{name}}}"))
                {
                    let is_hidden = part == Part::Two && settings.look().no_answer;
                    ensure!(
                        !is_hidden,
                        "{}: `no-answer` forbids {{part2}} in the title",
                        setting.place()
                    );
                    value = answer(part, &settings, &files);
                }
                placeholders.answers.push((name, value.as_deref().unwrap_or("?").into()));
                title_error = title_error.or(value.err());
            }
            settings.look_mut().title = Some(placeholders.title(pattern));
        }
        files.frames = self.destination(FRAMES, &placeholders)?;
        let output = self.destination(OUTPUT, &placeholders)?.or(files.frames.clone());
        files.output =
            output.with_context(|| format!("line {}: this table has no `output`", table.line))?;

        let file = settings.file_mut();
        file.format = file.format.or(files.implied_format());
        let defaults = chosen.iter().filter(|(setting, _)| setting.is_for_all);
        settings
            .keep_defaults_that_apply(&Vec::from_iter(defaults.map(|(setting, _)| &*setting.name)));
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
        Ok(Job { line: table.line, flags, font_digests, title_error, request })
    }

    /// The path under the key `name`, with its placeholders filled.
    fn destination(&self, name: &str, placeholders: &Placeholders) -> Result<Option<PathBuf>> {
        let Some((setting, pattern)) = placeholders.written(name) else { return Ok(None) };
        let at_line = || setting.place();
        let (start, rest) =
            paths::split_start(self.manifest_folder, pattern).with_context(at_line)?;
        Ok(Some(paths::joined(&start, placeholders.path(rest).with_context(at_line)?)))
    }

    /// Reads each font once, however many jobs have it.
    fn font(&mut self, written: &str) -> Result<(PathBuf, Typeface, u64)> {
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
        // A default theme may have been replaced, and a title has had its placeholders filled.
        _ if key.value_type == ValueType::Choice || name == TITLE => {
            Some(format!("--{name}={}", kept?))
        }
        _ => kept.map(|_| format!("--{name}={written}")),
    }
}

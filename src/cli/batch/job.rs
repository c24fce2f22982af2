//! Builds a job (one picture to render) from a manifest's table, given one chosen value for each of its keys.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use octoviz::settings::Settings;
use octoviz::{Refusal, Typeface};

use super::answers::answer;
use super::manifest::{FRAMES, JobTable, OUTPUT, Setting};
use super::paths;
use super::placeholders::{Placeholders, TITLE};
use crate::cli::request::{COMPARE, Files, Request};
use crate::cli::{font, shell};

pub struct Job {
    /// The line of the manifest at which the job's table starts.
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
    /// Fails if the answers in its title could not be found.
    pub fn check(&self) -> Result<()> {
        self.title_error.as_ref().map_or(Ok(()), |error| Err(anyhow!("{error:#}")))
    }

    /// The job's flags. `spell` converts each path to the form in which it is shown.
    pub fn flags(&self, spell: impl Fn(&Path) -> PathBuf) -> Vec<String> {
        let Files { fonts, compared, frames, .. } = &self.request.files;
        let lists = [(font::KEY, &fonts[..]), (COMPARE, compared), (FRAMES, frames.as_slice())];
        let mut flags = self.flags.clone();
        for (name, paths) in lists {
            flags.extend(paths.iter().map(|path| format!("--{name}={}", spell(path).display())));
        }
        flags
    }

    /// The job's subcommand, flags and input, quoted for a shell. The output is left out.
    pub fn command(&self, spell: impl Fn(&Path) -> PathBuf) -> String {
        let mut words = vec![self.request.settings.kind().to_string()];
        words.extend(self.flags(&spell).iter().map(|flag| shell::quote(flag.as_ref())));
        words.extend(self.request.files.input.iter().map(|input| shell::quote_path(&spell(input))));
        words.join(" ")
    }
}

/// Makes the jobs of one manifest, and caches their fonts.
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
        for &(setting, items) in chosen.iter().filter(|(setting, _)| setting.key.is_some()) {
            let at_line = || setting.place();
            for item in items {
                match setting.name.as_str() {
                    font::KEY => {
                        let (path, typeface, digest) = self.font(item).with_context(at_line)?;
                        settings.look_mut().add_font(typeface);
                        files.fonts.push(path);
                        font_digests.push(digest);
                    }
                    COMPARE => {
                        let matched = paths::inputs(self.manifest_folder, item);
                        files.compared.extend(matched.with_context(at_line)?);
                    }
                    name => settings.set(name, item).with_context(at_line)?,
                }
            }
        }

        let mut placeholders = Placeholders { input, chosen, title: None };
        let mut title_error = None;
        if let Some((setting, pattern)) = placeholders.written(TITLE) {
            let has_part2 = pattern.replace("{{part2}}", "").contains("{part2}");
            let is_refused = has_part2 && settings.look().no_answer;
            ensure!(!is_refused, "{}: `no-answer` forbids {{part2}} in a title", setting.place());
            let filled = placeholders.fill_title(pattern, |part| answer(part, &settings, &files));
            placeholders.title = Some(filled.as_deref().unwrap_or(pattern).into());
            settings.look_mut().title = placeholders.title.clone();
            title_error = filled.err();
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
        let implied = files.implied_format().map(|format| format!("--format={format}"));
        let mut flags = settings.words().split_off(1);
        flags.retain(|flag| !flag.starts_with("--font=") && Some(flag) != implied.as_ref());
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

    /// Returns a font's path, typeface and hash. Each file is read once, however many jobs use it.
    fn font(&mut self, written: &str) -> Result<(PathBuf, Typeface, u64)> {
        let (start, rest) = paths::split_start(self.manifest_folder, written)?;
        let path = paths::joined(&start, rest);
        if !self.fonts.contains_key(&path) {
            self.fonts.insert(path.clone(), font::load(&path)?);
        }
        let (typeface, digest) = self.fonts[&path].clone();
        Ok((path, typeface, digest))
    }
}

//! The commands that make a picture: one for each of the library's kinds, with its keys as flags.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use octoviz::settings::{Kind, Settings, ValueType};

use super::arguments::{FILES, FRAMES, OUTPUT, kind_named, takes_generations, with_arguments};
use super::console::Console;
use super::failure::usage;
use super::font;
use super::output::identity;
use super::request::{COMPARE, Files, Request, format_by_name};

/// A picture's command, as it was typed.
pub struct PictureCommand {
    kind: Kind,
    matches: ArgMatches,
}

impl PictureCommand {
    pub fn run(self) -> Result<()> {
        let console = Console::from_arg_matches(&self.matches)?;
        self.request()?.run(&console)
    }

    fn request(&self) -> Result<Request> {
        let mut settings = self.settings()?;
        let frames = self.paths(FRAMES).pop();
        let (mut inputs, output) = self.inputs_and_output(frames.is_some())?;
        let mut compared = self.paths(COMPARE);
        // A shell expands `--compare in/*.txt` into one value and many arguments.
        if !compared.is_empty() && inputs.len() > 1 {
            compared.append(&mut inputs);
        }
        if let Some(generations) = inputs.get(1) {
            if self.matches.contains_id("generations") {
                return Err(usage("the generations are given twice"));
            }
            let set = settings.set("generations", &generations.to_string_lossy());
            set.map_err(|refusal| usage(format!("the second of three arguments: {refusal}")))?;
        }
        if output.as_deref().map(identity) == frames.as_deref().map(identity) {
            return Err(usage("the output and --frames have the same name"));
        }
        if output.is_none() && settings.file().max_bytes.is_some() {
            return Err(usage("--max-bytes limits a file: name an output besides --frames"));
        }

        let fonts = self.paths(font::KEY);
        for path in &fonts {
            settings.look_mut().add_font(font::parse(path, font::contents(path)?)?);
        }
        let input = inputs.into_iter().next();
        let output = output.or(frames.clone()).expect("clap requires somewhere to write");
        Request::new(settings, Files { input, compared, fonts, output, frames })
    }

    /// Splits off the output, which is the last argument. With --frames there may be none.
    fn inputs_and_output(&self, has_frames: bool) -> Result<(Vec<PathBuf>, Option<PathBuf>)> {
        let mut files = [self.paths(FILES), self.paths(OUTPUT)].concat();
        let most = if takes_generations(self.kind) { 3 } else { 2 };
        if files.len() > most && self.paths(COMPARE).is_empty() {
            return Err(usage(format!(
                "found {} arguments, expected up to {most}; `octoviz batch` renders many inputs",
                files.len()
            )));
        }
        let has_output = !has_frames
            || files.len() == most
            || self.matches.contains_id(OUTPUT)
            || self.matches.contains_id("format")
            || files.last().is_some_and(|last| format_by_name(last).is_some());
        let output = if has_output { files.pop() } else { None };
        Ok((files, output))
    }

    /// The values of a path argument. There are none if this command lacks that argument.
    fn paths(&self, id: &str) -> Vec<PathBuf> {
        self.matches.try_get_many(id).unwrap_or_default().unwrap_or_default().cloned().collect()
    }

    /// All the settings but those that are read from files.
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::new(self.kind);
        for key in self.kind.keys() {
            if !matches!(key.value_type, ValueType::Font | ValueType::Cavern) {
                for value in self.matches.get_many::<String>(&key.name).unwrap_or_default() {
                    settings.set(&key.name, value)?;
                }
            }
        }
        Ok(settings)
    }
}

impl Subcommand for PictureCommand {
    fn augment_subcommands(root: Command) -> Command {
        root.subcommands(Kind::ALL.iter().zip(Kind::NAMES).map(|(kind, name)| {
            Command::new(name).about(kind.about().summary).defer(with_arguments)
        }))
    }

    fn augment_subcommands_for_update(root: Command) -> Command {
        Self::augment_subcommands(root)
    }

    fn has_subcommand(name: &str) -> bool {
        Kind::NAMES.contains(&name)
    }
}

impl FromArgMatches for PictureCommand {
    fn from_arg_matches(root: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, matches) = root.subcommand().expect("clap requires a command");
        Ok(Self { kind: kind_named(name), matches: matches.clone() })
    }

    fn update_from_arg_matches(&mut self, root: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(root)?;
        Ok(())
    }
}

//! The commands that make a picture: one for each of the library's kinds, with its keys as flags.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use octoviz::settings::{Kind, Settings, ValueType};

use super::arguments::{FILES, FRAMES, OUTPUT, kind_named, takes_generations, with_arguments};
use super::console::Console;
use super::failure::usage;
use super::input::is_dash;
use super::output::identity;
use super::request::{Files, Request, format_by_name};
use super::{font, shell};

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
        let frames = self.frames_folder()?;
        let (inputs, output) = self.inputs_and_output(frames.is_some())?;
        if let Some(generations) = inputs.get(1) {
            self.set_generations(&mut settings, generations)?;
        }
        let input = inputs.into_iter().next();
        if let Some(input) = &input
            && self.is_generations(input)
        {
            return Err(meant_generations(input));
        }

        let fonts: Vec<PathBuf> =
            self.matches.get_many(font::KEY).unwrap_or_default().cloned().collect();
        for path in &fonts {
            settings.look_mut().add_font(font::parse(path, font::contents(path)?)?);
        }
        if let (Some(output), Some(folder)) = (&output, &frames)
            && identity(output) == identity(folder)
        {
            return Err(usage("the output and --frames have the same name"));
        }
        let output = output.or(frames.clone()).expect("clap requires somewhere to write");
        Request::new(settings, Files { input, fonts, output, frames })
    }

    /// The arguments before the output, and the output, which only --frames may leave out.
    fn inputs_and_output(&self, has_frames: bool) -> Result<(Vec<PathBuf>, Option<PathBuf>)> {
        let mut files: Vec<PathBuf> =
            self.matches.get_many(FILES).unwrap_or_default().cloned().collect();
        let named_output = self.matches.get_one::<PathBuf>(OUTPUT);
        if named_output.is_some()
            && let Some(last) = files.last()
            && format_by_name(last).is_some()
        {
            return Err(usage(format!(
                "the output is given twice: as {} and with -o",
                last.display()
            )));
        }
        files.extend(named_output.cloned());
        let most = if takes_generations(self.kind) { 3 } else { 2 };
        if files.len() > most {
            if let Some(number) = files.iter().skip(1).find(|file| self.is_generations(file))
                && !takes_generations(self.kind)
            {
                return Err(meant_generations(number));
            }
            return Err(usage(format!(
                "found {} arguments, expected up to {most}; `octoviz batch` renders many inputs",
                files.len()
            )));
        }

        let is_plainly_output = named_output.is_some()
            || files.len() == most
            || self.matches.contains_id("format")
            || files.last().is_some_and(|last| format_by_name(last).is_some());
        if !is_plainly_output && has_frames {
            self.refuse_flags_of_a_file()?;
            return Ok((files, None));
        }
        let output = files.pop();
        match &output {
            None => self.refuse_flags_of_a_file()?,
            Some(last) if !is_plainly_output => {
                self.refuse_forgotten_output(last, !files.is_empty())?
            }
            Some(_) => {}
        }
        Ok((files, output))
    }

    /// Refuses a command whose `last` argument is an input or a length, and shows it with an output.
    fn refuse_forgotten_output(&self, last: &Path, has_input: bool) -> Result<()> {
        let is_input = !has_input && last.is_file() && !is_dash(last);
        let is_length = has_input && self.is_generations(last);
        if !is_input && !is_length {
            return Ok(());
        }
        let typed: Vec<_> = std::env::args_os().skip(1).map(|word| shell::quote(&word)).collect();
        let format = self.kind.about().formats[0];
        Err(usage(format!("name the output last, as in: octoviz {} out.{format}", typed.join(" "))))
    }

    /// Whether an argument is not a file, but reads as a number of generations.
    fn is_generations(&self, argument: &Path) -> bool {
        !argument.exists()
            && Settings::new(self.kind).set("generations", &argument.to_string_lossy()).is_ok()
    }

    fn set_generations(&self, settings: &mut Settings, argument: &Path) -> Result<()> {
        if self.matches.contains_id("generations") {
            return Err(usage(
                "the generations are given twice: as an argument and with --generations",
            ));
        }
        let set = settings.set("generations", &argument.to_string_lossy());
        set.map_err(|refusal| usage(format!("the second of three arguments: {refusal}")))
    }

    fn frames_folder(&self) -> Result<Option<PathBuf>> {
        let Ok(Some(folder)) = self.matches.try_get_one::<PathBuf>(FRAMES) else {
            return Ok(None);
        };
        let word = folder.to_string_lossy();
        if word == "-" {
            return Err(usage("--frames takes a folder, and cannot write to stdout"));
        }
        if word.parse::<u64>().is_ok() && !folder.is_dir() {
            let guess = if takes_generations(self.kind) {
                format!(", or did you mean --generations {word}?")
            } else {
                String::new()
            };
            return Err(usage(format!("--frames takes a folder: write ./{word} for one{guess}")));
        }
        Ok(Some(folder.clone()))
    }

    fn refuse_flags_of_a_file(&self) -> Result<()> {
        for name in ["format", "max-bytes", "optimize", "careful", "plays"] {
            if self.matches.try_contains_id(name).unwrap_or(false) {
                return Err(usage(format!(
                    "--{name} is about a file, and --frames alone writes none: name an output too"
                )));
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::new(self.kind);
        for key in self.kind.keys() {
            if key.value_type != ValueType::Font {
                for value in self.matches.get_many::<String>(&key.name).unwrap_or_default() {
                    settings.set(&key.name, value)?;
                }
            }
        }
        Ok(settings)
    }
}

fn meant_generations(argument: &Path) -> anyhow::Error {
    let word = argument.display();
    usage(format!("there is no file {word}: did you mean --generations {word}?"))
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

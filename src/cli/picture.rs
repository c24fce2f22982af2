//! The commands that make a picture: one for each of the library's kinds, with its keys as flags.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand, value_parser};
use octoviz::settings::{Key, Kind, Settings};

use super::console::Console;
use super::failure::usage;
use super::font;
use super::output::identity;
use super::request::{Files, Request, format_by_name};

const FILES: &str = "files";
const OUTPUT: &str = "output";
const FRAMES: &str = "frames";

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
        let mut files: Vec<PathBuf> =
            self.matches.get_many(FILES).unwrap_or_default().cloned().collect();
        files.extend(self.matches.get_one(OUTPUT).cloned());
        let most = if takes_generations(self.kind) { 3 } else { 2 };
        if files.len() > most {
            return Err(usage(format!(
                "found {} arguments, expected up to {most}; `octoviz batch` renders many inputs",
                files.len()
            )));
        }
        let frames = self.frames_folder()?;
        // With --frames, the last argument is an output only if it plainly is one.
        let has_output = frames.is_none()
            || self.matches.contains_id(OUTPUT)
            || files.len() == most
            || settings.file().format.is_some()
            || files.last().is_some_and(|last| format_by_name(last).is_some());
        let output = if has_output { files.pop() } else { None };
        if output.is_none() {
            self.refuse_flags_of_a_file()?;
        }

        if let Some(generations) = files.get(1) {
            if self.matches.contains_id("generations") {
                return Err(usage(
                    "the generations are given twice: as an argument and with --generations",
                ));
            }
            if let Err(refusal) = settings.set("generations", &generations.to_string_lossy()) {
                return Err(usage(format!("the second of three arguments: {refusal}")));
            }
        }
        let input = files.into_iter().next();
        if let Some(input) = &input
            && !input.exists()
            && Settings::new(self.kind).set("generations", &input.to_string_lossy()).is_ok()
        {
            let word = input.display();
            return Err(usage(format!(
                "there is no file {word}: did you mean --generations {word}?"
            )));
        }
        let font = self.matches.get_one::<PathBuf>(font::KEY).cloned();
        if let Some(path) = &font {
            settings.look_mut().font = Some(font::read(path)?);
        }
        if output.is_some() && output.as_deref().map(identity) == frames.as_deref().map(identity) {
            return Err(usage("the output and --frames have the same name"));
        }
        let output = output.or(frames.clone()).expect("clap requires somewhere to write");
        Request::new(settings, Files { input, font, output, frames })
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
            if key.name != font::KEY
                && let Some(value) = self.matches.get_one::<String>(&key.name)
            {
                settings.set(&key.name, value)?;
            }
        }
        Ok(settings)
    }
}

/// The PIL version's command has the generations between its two files.
fn takes_generations(kind: Kind) -> bool {
    kind == Kind::Animate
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

fn kind_named(name: &str) -> Kind {
    name.parse().expect("each of these commands is named after a kind")
}

fn with_arguments(command: Command) -> Command {
    let kind = kind_named(command.get_name());
    let about = kind.about();
    let noun = about.puzzle.noun();
    let generations = if takes_generations(kind) { " [GENERATIONS]" } else { "" };
    let extensions: Vec<_> = about.formats.iter().map(|format| format!(".{format}")).collect();
    let files = Arg::new(FILES)
        .value_name("FILES")
        .help(format!("The {noun}, then a {}", extensions.join(" ")))
        .long_help(format!(
            "The {noun} (- for stdin), then the output: {}, or - for stdout",
            extensions.join(", ")
        ))
        .num_args(1..)
        .action(ArgAction::Append)
        .required_unless_present(OUTPUT)
        .value_parser(value_parser!(PathBuf));

    let output = Arg::new(OUTPUT)
        .short('o')
        .long(OUTPUT)
        .value_name("FILE")
        .help("The output, in place of the last argument")
        .hide_short_help(true)
        .value_parser(value_parser!(PathBuf));

    let mut examples = String::from("Examples:");
    for arguments in about.examples {
        examples += &format!("\n  octoviz {kind} {arguments}");
    }
    let mut command = command
        .override_usage(format!(
            "octoviz {kind} [OPTIONS] [{}{generations}] OUTPUT",
            noun.to_uppercase()
        ))
        .after_help("See --help for all options, and examples.")
        .after_long_help(examples)
        .args([files, output])
        .args(kind.keys().into_iter().map(flag));
    if about.formats.iter().any(|format| format.moves()) {
        command = command
            .mut_arg(FILES, |files| files.required_unless_present(FRAMES))
            .arg(frames_flag());
    }
    Console::augment_args(command)
}

fn frames_flag() -> Arg {
    Arg::new(FRAMES)
        .long(FRAMES)
        .value_name("DIR")
        .value_parser(value_parser!(PathBuf))
        .help("Write each frame as a numbered PNG in this folder; OUTPUT may then be left out")
        .help_heading("File")
        .hide_short_help(true)
}

fn flag(key: Key) -> Arg {
    let mut long_help = key.help.clone();
    if let Some(default) = &key.default {
        long_help += &format!(" [default: {default}]");
    }
    let short_help =
        if key.choices.is_empty() { long_help.clone() } else { key.choices.join(", ") };
    if !key.details.is_empty() {
        long_help += &format!("\n\n{}", key.details);
    }
    if !key.choices.is_empty() {
        long_help += &format!("\n\nOne of: {}", key.choices.join(", "));
    }

    let flag = Arg::new(&key.name)
        .long(&key.name)
        .aliases(key.alias)
        .help(short_help)
        .long_help(long_help)
        .help_heading(key.heading)
        .hide_short_help(!key.is_common);
    match key.value_name {
        None => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        Some(name) if key.name == font::KEY => {
            flag.value_name(name).value_parser(value_parser!(PathBuf))
        }
        Some(name) if key.choices.is_empty() => flag.value_name(name),
        Some(name) => flag
            .value_name(name)
            .value_parser(PossibleValuesParser::new(key.choices))
            .ignore_case(true)
            .hide_possible_values(true),
    }
}

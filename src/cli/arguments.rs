//! Turns each setting's [`Key`] into a clap argument, and the parsed arguments back into settings.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};
use octoviz::settings::{Key, Kind, Refusal, Settings, ValueType};

use super::console::Console;
use super::input::is_dash;

pub const FILES: &str = "files";
pub const OUTPUT: &str = "output";
pub const FRAMES: &str = "frames";

/// Whether the number of generations may be a positional argument, as in `animate day11.txt 600 out.gif`.
pub fn takes_generations(kind: Kind) -> bool {
    kind == Kind::Animate
}

/// The command that makes one kind of picture. Its arguments are built only if it is used.
pub fn picture_command(kind: &Kind) -> Command {
    Command::new(kind.to_string()).about(kind.about().summary).defer(with_arguments)
}

fn with_arguments(command: Command) -> Command {
    let kind: Kind = command.get_name().parse().expect("the command is named after a kind");
    let about = kind.about();
    let noun = about.puzzle.noun();
    let generations = if takes_generations(kind) { " [GENERATIONS]" } else { "" };
    let extensions = about.extensions();
    let files = Arg::new(FILES)
        .value_name("FILES")
        .help(format!("The {noun}, then the output: {}", extensions.replace(',', "")))
        .long_help(format!(
            "The {noun} (- for stdin), then the output: {extensions}, or - for stdout"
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
    let input = noun.to_uppercase();
    let mut command = command
        .override_usage(format!("octoviz {kind} [OPTIONS] [{input}{generations}] OUTPUT"))
        .after_help("See --help for all options, and examples.")
        .after_long_help(examples)
        .args([files, output])
        .args(kind.keys().into_iter().map(flag));
    if about.can_move() {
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
        .value_parser(PathBufValueParser::new().try_map(frames_folder))
        .help("Write each frame as a numbered PNG in this folder; OUTPUT may then be left out")
        .help_heading("File")
        .hide_short_help(true)
}

/// Refuses a bare number that names no folder: it is probably a frame count, which other tools' `--frames` takes.
fn frames_folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_count = path.to_string_lossy().parse::<u64>().is_ok() && !path.is_dir();
    if is_count || is_dash(&path) { Err("expected a folder, such as ./frames") } else { Ok(path) }
}

pub fn flag(key: Key) -> Arg {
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
        .hide_short_help(!key.is_common)
        .value_names(key.value_name)
        .action(if key.is_repeatable { ArgAction::Append } else { ArgAction::Set });
    match key.value_type {
        ValueType::Switch => flag.num_args(0).default_missing_value("true"),
        ValueType::Font | ValueType::Cavern => flag.value_parser(value_parser!(PathBuf)),
        ValueType::Choice => flag
            .value_parser(PossibleValuesParser::new(key.choices))
            .ignore_case(true)
            .hide_possible_values(true),
        // Pass a negative number to the setting's parser, so that clap does not report it as an unknown flag.
        _ => flag.allow_negative_numbers(true),
    }
}

/// Reads the settings of `kind` from `matches`. Those whose values are paths are left for the caller to load.
pub fn settings(kind: Kind, matches: &ArgMatches) -> Result<Settings, Refusal> {
    let mut settings = Settings::new(kind);
    for key in kind.keys() {
        for value in values::<String>(matches, &key.name) {
            settings.set(&key.name, &value)?;
        }
    }
    Ok(settings)
}

/// The values of an argument. There are none if the command lacks it, or if it has another type.
pub fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Vec<T> {
    matches.try_get_many(id).unwrap_or_default().unwrap_or_default().cloned().collect()
}

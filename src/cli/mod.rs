//! The command line: flags become a checked request, and the library does the rest.

mod arguments;
mod batch;
mod console;
mod explain;
pub mod failure;
mod font;
mod input;
mod manual;
mod names;
pub mod output;
mod picture;
mod request;
mod shell;
mod solve;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  octoviz animate --generations 600 out.gif
  octoviz animate --preset blog day11.txt cavern.gif
  octoviz tree day17.txt tree.png
  octoviz batch renders.toml --gallery index.html

Exit codes: 0 done; 1 bad input, I/O failure or a limit reached; 2 usage;
3 proved that no answer exists.";

/// Pictures of Advent of Code's octopus cavern (2021/11) and computer (2024/17)
#[derive(Parser)]
#[command(name = "octoviz", version, after_long_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Picture(picture::PictureCommand),
    /// Print the answer to part 1 of either puzzle
    Part1(solve::Part1),
    /// Print the answer to part 2 of either puzzle
    Part2(solve::Part2),
    /// Print all that is known about either puzzle
    Explain(explain::Explain),
    /// Render every picture in a manifest
    #[command(after_long_help = batch::EXAMPLES)]
    Batch(batch::BatchFlags),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the man pages into a folder
    Man(manual::Man),
    /// Print the licence notices of all that is in this program
    #[command(alias = "licences", alias = "notices")]
    Licenses,
}

impl Cli {
    pub fn from_arguments() -> Result<Self, clap::Error> {
        Self::try_parse().map_err(name_owner_of_flag)
    }

    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Picture(command) => command.run(),
            Command::Part1(flags) => flags.run(),
            Command::Part2(question) => question.run(),
            Command::Explain(flags) => flags.run(),
            Command::Batch(flags) => flags.run(),
            Command::Completions(flags) => flags.run(),
            Command::Man(flags) => flags.run(),
            Command::Licenses => manual::licenses(),
        }
    }
}

/// If an unknown flag belongs to other commands, names those in place of clap's guess at a typo.
fn name_owner_of_flag(mut error: clap::Error) -> clap::Error {
    let (ErrorKind::UnknownArgument, Some(ContextValue::String(flag))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    else {
        return error;
    };
    let Some(name) = flag.strip_prefix("--") else { return error };
    let is_flag = |arg: &clap::Arg| {
        let is_alias = arg.get_all_aliases().unwrap_or_default().contains(&name);
        !arg.is_hide_set() && (arg.get_long() == Some(name) || is_alias)
    };
    let mut root = Cli::command();
    root.build();
    let owners = root.get_subcommands().filter(|command| command.get_arguments().any(is_flag));
    let owners: Vec<_> = owners.map(|command| format!("`{}`", command.get_name())).collect();
    if !owners.is_empty() {
        let tip = format!("{flag} is a flag of {}", owners.join(", "));
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

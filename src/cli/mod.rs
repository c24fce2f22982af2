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
mod output;
mod picture;
mod request;
mod shell;
mod solve;

use anyhow::Result;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use octoviz::settings::Kind;

const EXAMPLES: &str = "\
Examples:
  octoviz animate --generations 600 out.gif
  octoviz animate --preset blog day11.txt cavern.gif
  octoviz tree day17.txt tree.png
  octoviz batch renders.toml --gallery index.html

Exit codes: 0 done; 1 bad input, I/O failure or a limit reached; 2 usage;
3 proved that no answer exists.";

// The commands that make no single picture.
#[derive(Subcommand)]
enum Tool {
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
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Man {
        /// Where the pages go, such as ~/.local/share/man/man1
        folder: std::path::PathBuf,
    },
    /// Print the licence notices of all that is in this program
    #[command(alias = "licences", alias = "notices")]
    Licenses,
}

pub fn command() -> Command {
    let root = Command::new("octoviz")
        .about("Pictures of Advent of Code's octopus cavern (2021/11) and computer (2024/17)")
        .version(env!("CARGO_PKG_VERSION"))
        .after_long_help(EXAMPLES)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(Kind::ALL.iter().map(arguments::picture_command));
    Tool::augment_subcommands(root)
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    if let Some((name, matches)) = matches.subcommand()
        && let Ok(kind) = name.parse()
    {
        return picture::run(kind, matches);
    }
    let invalid = |error: clap::Error| failure::usage(error.to_string().replacen("error: ", "", 1));
    match Tool::from_arg_matches(matches).map_err(invalid)? {
        Tool::Part1(flags) => flags.run(),
        Tool::Part2(flags) => flags.run(),
        Tool::Explain(flags) => flags.run(),
        Tool::Batch(flags) => flags.run(),
        Tool::Completions { shell } => manual::completions(shell),
        Tool::Man { folder } => manual::man(&folder),
        Tool::Licenses => manual::licenses(),
    }
}

//! The command line: flags become a checked request, and the library does the rest.

mod arguments;
mod batch;
mod console;
mod explain;
pub mod failure;
mod flags;
mod font;
mod input;
mod manual;
pub mod output;
mod picture;
mod rendered;
mod request;
mod shell;
mod solve;

use anyhow::Result;
use clap::{Parser, Subcommand};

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
    Explain(explain::Flags),
    /// Render every picture in a manifest
    #[command(after_long_help = batch::EXAMPLES)]
    Batch(batch::Flags),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the man pages into a folder
    Man(manual::Man),
    /// Print the licence notices of all that is in this program
    #[command(alias = "licences", alias = "notices")]
    Licenses,
}

impl Cli {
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

//! The command line: flags become a checked request, and the library does the rest.

mod animate;
mod batch;
mod console;
mod explain;
pub mod failure;
mod flags;
mod input;
mod manual;
pub mod output;
mod request;
mod solve;
mod tree;
mod values;

use anyhow::Result;
use clap::{Parser, Subcommand};

use console::Console;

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
    /// Render a cavern as a GIF, APNG or WebP
    #[command(override_usage = animate::USAGE, after_help = MORE, after_long_help = animate::EXAMPLES)]
    Animate(Render<animate::Flags>),
    /// Draw a program's search as a tree, still or in motion
    #[command(override_usage = tree::USAGE, after_help = MORE, after_long_help = tree::EXAMPLES)]
    Tree(Render<tree::Flags>),
    /// Print the answer to part 1 of either puzzle
    Part1(solve::Part1),
    /// Print the answer to part 2 of either puzzle
    Part2(solve::Question),
    /// Print all that is known about either puzzle
    Explain(explain::Flags),
    /// Render every picture in a manifest
    #[command(after_long_help = batch::EXAMPLES)]
    Batch(batch::Flags),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the man pages into a folder
    Man(manual::Man),
}

const MORE: &str = "See --help for all options, and examples.";

/// The flags of one picture, which a batch job has too, and those of the run.
#[derive(clap::Args)]
struct Render<F: clap::Args> {
    #[command(flatten)]
    picture: F,
    #[command(flatten)]
    console: Console,
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Animate(Render { picture, console }) => picture.request()?.run(&console),
            Command::Tree(Render { picture, console }) => picture.request()?.run(&console),
            Command::Part1(flags) => flags.run(),
            Command::Part2(question) => question.part2(),
            Command::Explain(flags) => flags.run(),
            Command::Batch(flags) => flags.run(),
            Command::Completions(flags) => flags.run(),
            Command::Man(flags) => flags.run(),
        }
    }
}

//! The `octoviz` command.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    cli::output::survive_file_size_limit();
    let command = match cli::Cli::try_parse() {
        Ok(command) => command,
        Err(error) => return cli::failure::report_usage(&error),
    };
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => cli::failure::report(&error),
    }
}

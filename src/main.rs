//! The `octoviz` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::output::survive_file_size_limit();
    let command = match cli::Cli::from_arguments() {
        Ok(command) => command,
        Err(error) => return cli::failure::report_usage(&error),
    };
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => cli::failure::report(&error),
    }
}

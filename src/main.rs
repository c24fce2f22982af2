//! The `octoviz` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::command().try_get_matches().map(|matches| cli::run(&matches)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => cli::failure::report(&error),
        Err(error) => cli::failure::report_usage(error),
    }
}

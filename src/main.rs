//! The `octoviz` command.

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    #[cfg(unix)]
    survive_file_size_limit();
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => cli::failure::report(&error),
    }
}

/// With this signal caught, a write past the file size limit fails like one to a full disk.
#[cfg(unix)]
fn survive_file_size_limit() {
    let caught = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, caught);
}

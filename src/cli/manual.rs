//! Completions and man pages, made from the one definition of the command line, and the licences.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::console::say;
use super::{Cli, output};

#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // `generate` panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "octoviz", &mut script);
        output::write(Path::new("-"), |out| out.write_all(&script))
    }
}

#[derive(clap::Args)]
pub struct Man {
    /// Where the pages go, such as ~/.local/share/man/man1
    folder: PathBuf,
}

impl Man {
    pub fn run(self) -> Result<()> {
        let written = fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &self.folder));
        written.with_context(|| {
            format!("cannot write the man pages into {}", self.folder.display())
        })?;
        say(format!("wrote the man pages into {}", self.folder.display()));
        Ok(())
    }
}

/// Prints the notices that `.ci/notices.py` gathers.
pub fn licenses() -> Result<()> {
    output::write(Path::new("-"), |out| out.write_all(include_bytes!("../../NOTICES.txt")))
}

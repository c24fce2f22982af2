//! The commands that print completions, man pages and licences.

use std::path::{Path, PathBuf};

use anyhow::Result;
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
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let commands = root.get_subcommands().chain([&root]);
        let pages: Vec<_> = commands.cloned().map(clap_mangen::Man::new).collect();
        for page in &pages {
            output::keep_users_text(&self.folder.join(page.get_filename()))?;
        }
        for page in &pages {
            output::write(&self.folder.join(page.get_filename()), |out| page.render(out))?;
        }
        say(format!("wrote the man pages into {}", self.folder.display()));
        Ok(())
    }
}

/// Prints the notices that `.ci/notices.py` gathers.
pub fn licenses() -> Result<()> {
    output::write(Path::new("-"), |out| out.write_all(include_bytes!("../../NOTICES.txt")))
}

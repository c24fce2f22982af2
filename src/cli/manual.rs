//! The commands that print completions, man pages and licences.

use std::path::Path;

use anyhow::Result;

use super::console::say;
use super::{command, output};

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // `generate` panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "octoviz", &mut script);
    output::write(Path::new("-"), |out| out.write_all(&script))
}

pub fn man(folder: &Path) -> Result<()> {
    let mut root = command().disable_help_subcommand(true);
    root.build();
    let commands = root.get_subcommands().chain([&root]);
    let pages: Vec<_> = commands.cloned().map(clap_mangen::Man::new).collect();
    for page in &pages {
        output::keep_users_text(&folder.join(page.get_filename()))?;
    }
    for page in &pages {
        output::write(&folder.join(page.get_filename()), |out| page.render(out))?;
    }
    say(format!("wrote the man pages into {}", folder.display()));
    Ok(())
}

/// Prints the notices that `.ci/notices.py` gathers.
pub fn licenses() -> Result<()> {
    output::write(Path::new("-"), |out| out.write_all(include_bytes!("../../NOTICES.txt")))
}

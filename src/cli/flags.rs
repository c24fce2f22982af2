//! The flags that the solving commands share.

use octoviz::sim::computer::{Numbers, SearchOptions};

#[derive(clap::Args)]
pub struct SearchFlags {
    /// A program, in place of a file
    #[arg(long, value_name = "2,4,...")]
    pub program: Option<Numbers>,
    /// The output to search for [default: the program]
    #[arg(long, value_name = "1,2,...")]
    pub target: Option<Numbers>,
    /// How many candidates to try before giving up
    #[arg(long, value_name = "N", default_value_t = SearchOptions::default().max_candidates, help_heading = "Limits", hide_short_help = true)]
    max_candidates: u32,
}

impl SearchFlags {
    pub fn options(&self) -> SearchOptions {
        let mut options = SearchOptions::default();
        options.target.clone_from(&self.target);
        options.max_candidates = self.max_candidates;
        options
    }
}

#[derive(clap::Args)]
pub struct CycleFlags {
    /// How many generations to search for synchronisation or a cycle [default: a few seconds' worth]
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    pub max_generations: Option<u64>,
}

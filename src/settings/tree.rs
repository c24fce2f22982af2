//! The settings of `tree`.

use std::num::NonZeroUsize;

use octoviz_sim::Puzzle;
use octoviz_sim::computer::Outcome;

use super::about::ALL_FORMATS;
use super::key::{LOOK, TIMING, settings, slider};
use super::unused::{Unused, unused};
use super::value::Seconds;
use super::{About, File, Look, Page, PictureSettings, Program, PuzzleKind, Refusal, Settings};
use crate::Picture;
use crate::pictures::tree::{self, Labels, Repeats, Show, TreeOptions};

settings! {
    /// A program's search, as a tree.
    pub struct Tree {
        /// Stop at the smallest answer, and show where the search backs up.
        #[key(is_common)]
        pub first: bool,
        /// Which candidates are nodes.
        #[key(value_name = "WHAT", is_common)]
        pub show: Option<Show>,
        /// Draw only this many layers.
        #[key(example = "2", slider = slider(1, 16, 1), is_common)]
        pub depth: Option<NonZeroUsize>,
        /// Draw only the branch under this prefix of A.
        #[key(value_name = "OCTAL", example = "7")]
        pub from: Option<String>,
        /// Draw every copy of a repeated branch, or in a crowded tree just one.
        #[key(value_name = "HOW")]
        pub repeats: Option<Repeats>,

        /// The look.
        pub look: Look,
        /// Add the program's listing and formula.
        #[key(heading = LOOK)]
        pub listing: bool,
        /// What a node says [default: digit; octal with --show all and a depth up to 3].
        #[key(value_name = "KIND", heading = LOOK)]
        pub labels: Option<Labels>,
        /// The size.
        pub page: Page,
        /// The length of a moving search [default: what its moves need, under half a minute].
        #[key(value_name = "SECONDS", example = "10", slider = slider(1, 60, 1), heading = TIMING)]
        pub duration: Option<Seconds>,
        /// The format and timing.
        pub file: File,
        /// The program, where there is no input, and what to search it for.
        pub program: Program,
    }
}

impl Tree {
    pub(super) const ABOUT: About = About {
        summary: "Draw a program's search as a tree, still or in motion",
        puzzle: PuzzleKind::Computer,
        formats: ALL_FORMATS,
        examples: &[
            "day17.txt tree.png",
            "--first --preset phone day17.txt first.png",
            "--theme dark --listing day17.txt tree.svg",
            "--show all --depth 2 teaching.png",
            "day17.txt search.gif",
        ],
    };

    fn options(&self) -> TreeOptions {
        let mut usual = TreeOptions::default();
        if let Some(seconds) = self.duration {
            seconds.limit_hold(&mut usual.page.encoding);
        }
        TreeOptions {
            show: self.show.unwrap_or(usual.show),
            depth: self.depth,
            from: self.from.clone(),
            labels: self.labels,
            listing: self.listing,
            first: self.first,
            repeats: self.repeats.unwrap_or(usual.repeats),
            duration: self.duration.map(Seconds::duration),
            page: self.page.options(&self.look, &self.file, usual.page),
        }
    }
}

impl PictureSettings for Tree {
    fn defaults(&self) -> Settings {
        let options = TreeOptions::default();
        Settings::from(Self {
            show: Some(options.show),
            repeats: Some(options.repeats),
            look: Look::of(&options.page),
            page: Page::of(&self.options().page),
            file: File::of(&options.page.encoding),
            program: Program::defaults(),
            ..Self::default()
        })
    }

    fn moves(&self) -> bool {
        self.options().page.moves()
    }

    fn unused(&self) -> Vec<Unused> {
        unused(&["unit"], "a search has no generations")
    }

    fn check(&self) -> Result<(), Refusal> {
        self.options().check()
    }

    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal> {
        let search = self.program.computer(input)?.search(&self.program.search_options());
        let mut warnings = Vec::new();
        if let Outcome::GaveUp(limit) = search.outcome() {
            warnings.push(Refusal::from(*limit).to_string());
        }
        if self.first && search.tried_to_first_answer().is_none() {
            warnings.push("--first has nowhere to stop, since backtracking finds no answer".into());
        }
        Ok(tree::picture(&search, &self.options())?.with_warnings(warnings))
    }
}

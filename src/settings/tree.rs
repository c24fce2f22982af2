//! The settings of `tree`.

use std::num::NonZeroUsize;

use octoviz_sim::Puzzle;

use super::key::{LOOK, settings};
use super::{About, File, Look, Page, PictureSettings, Program, PuzzleKind};
use crate::tree::{self, Labels, Options, Show};
use crate::{Error, Format, Picture};

settings! {
    /// A program's search, as a tree.
    pub struct Tree {
        /// Which candidates are nodes.
        #[key(value = "WHAT", common)]
        pub show: Option<Show>,
        /// Draw only this many layers.
        #[key(common)]
        pub depth: Option<NonZeroUsize>,
        /// Draw only the branch under this prefix of A.
        #[key(value = "OCTAL")]
        pub from: Option<String>,

        /// The look.
        pub look: Look,
        /// Add the program's listing and formula.
        #[key(heading = LOOK, common)]
        pub listing: bool,
        /// What a node says [default: digit; octal with --show all and a depth up to 3].
        #[key(value = "KIND", heading = LOOK)]
        pub labels: Option<Labels>,
        /// The size.
        pub page: Page,
        /// The format and timing.
        pub file: File,
        /// The program, where there is no input, and what to search it for.
        pub program: Program,
    }
}

impl Tree {
    fn options(&self, warnings: &mut Vec<String>) -> Options {
        let mut options = Options::default();
        options.show = self.show.unwrap_or(options.show);
        options.depth = self.depth;
        options.from.clone_from(&self.from);
        options.labels = self.labels;
        options.listing = self.listing;
        options.page = Some(self.page.options(&self.look, &self.file, options.page(), warnings));
        options
    }
}

impl PictureSettings for Tree {
    const ABOUT: About = About {
        summary: "Draw a program's search as a tree, still or in motion",
        puzzle: PuzzleKind::Computer,
        formats: &[Format::Png, Format::Svg, Format::Gif, Format::Apng, Format::Webp, Format::Mp4],
        examples: &[
            "day17.txt tree.png",
            "--theme dark --listing day17.txt tree.svg",
            "--show all --depth 2 teaching.png",
            "--program 0,3,5,4,3,0 small.png",
            "day17.txt search.gif",
        ],
    };

    fn defaults() -> Self {
        let options = Options::default();
        Self {
            show: Some(options.show),
            look: Look::of(&options.page()),
            file: File::of(&options.encoding),
            program: Program::defaults(),
            ..Self::default()
        }
    }

    fn check(&self) -> Result<(), Error> {
        self.options(&mut Vec::new()).check()
    }

    fn plan(&self, input: Option<&Puzzle>, warnings: &mut Vec<String>) -> Result<Picture, Error> {
        let options = self.options(warnings);
        let search = self.program.search(&self.program.computer(input)?, warnings);
        Ok(tree::Tree::new(&search, &options)?.into())
    }
}

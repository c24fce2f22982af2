//! The first API for trees, as an adapter of today's. New programs use [`crate::settings`].

use std::fmt;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use octoviz_sim::computer::Search;

use crate::named::named_enum;
use crate::page::PageOptions;
use crate::pictures::tree::{self, TreeOptions};
pub use crate::pictures::tree::{Labels, Repeats, Show};
use crate::{Encoding, Error, Picture, Report};

named_enum! {
    /// The themes of [`crate::Theme`]. This is a type of its own, in an order of its own, so that
    /// programs that rely on either keep working.
    pub enum Theme {
        /// [`crate::Theme::Light`].
        Light = "light",
        /// [`crate::Theme::Dark`].
        Dark = "dark",
        /// [`crate::Theme::Pil`].
        Pil = "pil",
        /// [`crate::Theme::DeepSea`].
        DeepSea = "deep-sea",
        /// [`crate::Theme::Viridis`].
        Viridis = "viridis",
        /// [`crate::Theme::Magma`].
        Magma = "magma",
        /// [`crate::Theme::Paper`].
        Paper = "paper",
        /// [`crate::Theme::Auto`].
        Auto = "auto",
    }
}

impl From<Theme> for crate::Theme {
    fn from(theme: Theme) -> Self {
        theme.to_string().parse().expect("both types have the same names")
    }
}

impl From<crate::Theme> for Theme {
    fn from(theme: crate::Theme) -> Self {
        theme.to_string().parse().expect("both types have the same names")
    }
}

/// What to draw of a search, and how.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which candidates are nodes.
    pub show: Show,
    /// How many layers to draw below the top node, or `None` for all, up to 100.
    pub depth: Option<NonZeroUsize>,
    /// The octal digits of a prefix, to draw only the subtree under it.
    pub from: Option<String>,
    /// What is written in a node. `None` is the digit, or the octal prefix when all candidates of up
    /// to three layers are shown.
    pub labels: Option<Labels>,
    /// Add the program's listing and formula.
    pub listing: bool,
    /// A heading in place of the tree's own.
    pub title: Option<String>,
    /// The colours.
    pub theme: Theme,
    /// Leave the page transparent. For stills only.
    pub transparent: bool,
    /// The width in points, from 320 to 10,000, or `None` for 720.
    pub width: Option<u32>,
    /// Pixels a point, from 0.25 to 8. SVG is sized in points.
    pub scale: f32,
    /// The format and, for an animated one, the timing.
    pub encoding: Encoding,
    /// Stop at the smallest answer, as a solver does, and point out dead ends and the first backtrack.
    pub first: bool,
    /// How often a repeated branch is drawn.
    pub repeats: Repeats,
    /// The time of one play with its hold, up to ten minutes, or `None` for what suits the search.
    pub duration: Option<Duration>,
}

/// A light PNG of the matches, at two pixels a point.
impl Default for Options {
    fn default() -> Self {
        let TreeOptions { show, depth, from, labels, listing, first, repeats, duration, page } =
            TreeOptions::default();
        Self {
            show,
            depth,
            from,
            labels,
            listing,
            title: None,
            theme: Theme::Light,
            transparent: false,
            width: None,
            scale: 2.0,
            encoding: page.encoding,
            first,
            repeats,
            duration,
        }
    }
}

impl Options {
    /// Refuses options that are wrong whatever the search. [`Tree::new`] does too.
    pub fn check(&self) -> Result<(), Error> {
        Ok(self.adapted().check()?)
    }

    fn adapted(&self) -> TreeOptions {
        let Self { show, depth, labels, listing, first, repeats, duration, .. } = *self;
        let page = PageOptions {
            theme: self.theme.into(),
            title: self.title.clone(),
            transparent: self.transparent,
            width: self.width,
            scale: Some(self.scale),
            encoding: self.encoding.clone(),
            ..PageOptions::default()
        };
        let from = self.from.clone();
        TreeOptions { show, depth, from, labels, listing, first, repeats, duration, page }
    }
}

/// A picture of a search that has been laid out and checked, and is ready to write.
///
/// ```
/// use octoviz::sim::computer::{Computer, SearchOptions};
/// use octoviz::tree::{Options, Tree};
///
/// let search = Computer::default().search(&SearchOptions::default());
/// let mut png = Vec::new();
/// let report = Tree::new(&search, &Options::default())?.write(&mut png)?;
/// assert!(report.alt.contains("265652340990875"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tree<'a> {
    picture: Picture,
    /// Released programs name the lifetime, though nothing is borrowed.
    search: PhantomData<&'a Search>,
}

impl<'a> Tree<'a> {
    /// Checks the options and lays the tree out.
    pub fn new(search: &'a Search, options: &Options) -> Result<Self, Error> {
        Ok(Self { picture: tree::picture(search, &options.adapted())?, search: PhantomData })
    }

    /// Writes the file.
    pub fn write(&self, out: impl Write) -> io::Result<Report> {
        self.picture.write(out)
    }

    /// As [`write`](Self::write), telling `progress` the frames written and the frames in all.
    pub fn write_with_progress(
        &self,
        out: impl Write,
        mut progress: impl FnMut(u64, u64),
    ) -> io::Result<Report> {
        let report = self.picture.write_with_progress(out, |now| {
            progress(now.frames, now.frame_count);
            ControlFlow::Continue(())
        })?;
        Ok(report.expect("nothing cancels it"))
    }
}

impl From<Tree<'_>> for Picture {
    fn from(tree: Tree) -> Self {
        tree.picture
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tree").field(&self.picture).finish()
    }
}

//! The Day 17 search as a layered tree: search, view, layout, scene, then pixels or SVG.
//!
//! ```
//! use octoviz::sim::computer::{Computer, SearchOptions};
//! use octoviz::tree::{Options, Tree};
//!
//! let search = Computer::default().search(&SearchOptions::default());
//! let mut png = Vec::new();
//! let report = Tree::new(&search, &Options::default())?.write(&mut png)?;
//! assert!(report.alt.contains("265652340990875"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod detail;
mod draw;
mod glyph;
mod layout;
mod legend;
mod motion;
mod options;
mod prose;
#[cfg(test)]
mod rules;
mod table;
mod theme;
mod view;

use std::fmt;
use std::io::{self, Write};
use std::marker::PhantomData;

use draw::Diagram;
use octoviz_sim::computer::Search;
pub use options::{Labels, Options, Show};
pub use theme::Theme;

use crate::figure::Figure;
use crate::picture::{Source, write_whole};
use crate::{Error, Picture, Report};

/// A picture of a search that has been laid out and checked, and is ready to write.
///
/// PNG and SVG are stills. GIF, APNG and WebP play the search, in about twenty seconds.
pub struct Tree<'a> {
    figure: Figure,
    search: PhantomData<&'a Search>,
}

impl<'a> Tree<'a> {
    /// Checks the options and lays the tree out.
    pub fn new(search: &'a Search, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let page = options.page();
        let figure = Figure::new(&page, |look| {
            let (diagram, mut drawn) = Diagram::new(search, options, look)?;
            if page.moves() {
                drawn.motion = Some(Box::new(diagram));
            } else {
                drawn.scene.items.extend(diagram.after(view::NEVER).concat());
            }
            Ok(drawn)
        })?;
        Ok(Self { figure, search: PhantomData })
    }

    /// Writes the file.
    pub fn write(&self, out: impl Write) -> io::Result<Report> {
        self.write_with_progress(out, |_, _| {})
    }

    /// As [`write`](Self::write), telling `progress` the frames written and the frames in all.
    pub fn write_with_progress(
        &self,
        mut out: impl Write,
        mut progress: impl FnMut(u64, u64),
    ) -> io::Result<Report> {
        write_whole(&self.figure, &mut out, &mut progress)
    }
}

impl From<Tree<'_>> for Picture {
    fn from(tree: Tree) -> Self {
        Self::new(tree.figure)
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tree").field(self.figure.summary()).finish()
    }
}

//! The Day 17 search as a layered tree.
//!
//! The search's candidates (`record`) are narrowed to the nodes that are shown (`view`). Those become
//! as many marks as the width allows (`fit`), in their places (`diagram`), among words (`page`).
//! A moving tree shows the same marks, move by move (`motion`).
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

mod diagram;
mod draw;
mod fit;
mod glyph;
mod hotspots;
mod labels;
mod layout;
mod legend;
mod marks;
mod motion;
mod moves;
mod options;
mod page;
mod prose;
mod record;
mod repeats;
#[cfg(test)]
mod rules;
mod schedule;
mod table;
mod theme;
mod view;

use std::fmt;
use std::io::{self, Write};
use std::marker::PhantomData;

use motion::Playback;
use octoviz_sim::computer::Search;
pub use options::{Labels, Options, Repeats, Show};
pub use theme::Theme;
use view::View;

use crate::picture::{Source, write_whole};
use crate::render::Figure;
use crate::{Error, Picture, Report};

/// A picture of a search that has been laid out and checked, and is ready to write.
///
/// PNG and SVG are stills. GIF, APNG and WebP play the search, in under half a minute.
pub struct Tree<'a> {
    figure: Figure,
    search: PhantomData<&'a Search>,
}

impl<'a> Tree<'a> {
    /// Checks the options and lays the tree out.
    pub fn new(search: &'a Search, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let page = options.page();
        let view = View::new(search, options)?;
        let figure = Figure::new(&page, |look| {
            let (mut drawn, diagram) = page::compose(&view, look, &page);
            if page.moves() {
                drawn.motion = Some(Box::new(Playback::new(&view, diagram, &page)));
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

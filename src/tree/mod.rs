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
mod page;
mod prose;
#[cfg(test)]
mod rules;
mod theme;
mod view;

use std::fmt;
use std::io::{self, Write};

use draw::Picture;
use octoviz_sim::computer::Search;
pub use options::{Labels, Options, Show};
use page::Page;
pub use theme::Theme;
use view::View;

use crate::encode::Counted;
use crate::scene::{self, Scene};
use crate::{Error, Format, Report, Warning};

/// A picture of a search that has been laid out and checked, and is ready to write.
///
/// PNG and SVG are stills. GIF, APNG and WebP play the search, in about twenty seconds.
pub struct Tree<'a> {
    picture: Picture<'a>,
}

impl<'a> Tree<'a> {
    /// Checks the options and lays the tree out.
    pub fn new(search: &'a Search, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let view = View::new(search, options)?;
        let page = Page::new(search, &view, options);
        if options.encoding.format != Format::Svg {
            let (width, height) = page.backdrop.pixels(options.scale);
            options.encoding.check_size(width.into(), height.into(), false)?;
        }
        Ok(Self { picture: Picture { search, options: options.clone(), view, page } })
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
        self.write_to(&mut out, &mut progress)
    }

    fn write_to(
        &self,
        out: &mut dyn Write,
        progress: &mut dyn FnMut(u64, u64),
    ) -> io::Result<Report> {
        let Picture { search, options, view, page } = &self.picture;
        let (format, alt) = (options.encoding.format, prose::alt(search, view));
        let title = options.clean_title().unwrap_or_else(|| prose::headline(search));
        let mut out = Counted::new(out);
        match format {
            Format::Svg => scene::write_svg(&self.still(), &title, &alt, &mut out)?,
            Format::Png => scene::paint_png(
                &self.still(),
                options.scale,
                &[("Title", &title), ("Description", &alt)],
                options.encoding.optimize,
                &mut out,
            )?,
            _ => {
                _ = motion::write(&self.picture, &alt, &mut out, &mut |now| {
                    progress(now.frames, now.frame_count);
                    std::ops::ControlFlow::Continue(())
                })?
            }
        }
        out.flush()?;

        let (width, height) =
            page.backdrop.pixels(if format == Format::Svg { 1.0 } else { options.scale });
        let frames = if options.is_animated() { motion::frames(&self.picture) } else { 1 };
        let missing: String =
            title.chars().filter(|&character| !page::TITLE.0.has(character)).collect();
        let warnings =
            Vec::from_iter((!missing.is_empty()).then_some(Warning::MissingGlyphs(missing)));
        Ok(Report { format, width, height, frames, bytes: out.bytes, alt, warnings })
    }

    fn still(&self) -> Scene {
        let backdrop = &self.picture.page.backdrop;
        let items = backdrop
            .items
            .iter()
            .cloned()
            .chain(self.picture.groups(view::NEVER).into_iter().flatten());
        Scene { items: items.collect(), ..*backdrop }
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("options", &self.picture.options).finish_non_exhaustive()
    }
}

//! The Day 17 search as a layered tree.
//!
//! The search's candidates (`record`) are narrowed to the nodes that are shown (`view`). Those become
//! as many marks as the width allows (`fit`), in their places (`diagram`), among words (`page`).
//! A moving tree shows the same marks, move by move (`motion`).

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
mod view;

use motion::Playback;
use octoviz_sim::computer::Search;
pub use options::{Labels, Repeats, Show, TreeOptions};
use view::View;

use crate::render::Figure;
use crate::{Error, Picture};

/// Checks the options and lays the tree out. A format that moves plays the search.
pub fn picture(search: &Search, options: &TreeOptions) -> Result<Picture, Error> {
    options.check()?;
    let page = &options.page;
    let view = View::new(search, options)?;
    let figure = Figure::new(page, |look| {
        let (mut drawn, diagram) = page::compose(&view, look, page);
        if page.moves() {
            drawn.motion = Some(Box::new(Playback::new(&view, diagram, page)));
        }
        Ok(drawn)
    })?;
    Ok(Picture::new(figure))
}

//! The cavern as a still of labelled panels: chosen generations, or one generation wave by wave.

mod cells;
mod generations;
mod layout;
mod moments;
mod panel;
#[cfg(test)]
mod tests;
mod waves;

use octoviz_sim::cavern::{Cavern, Octopus};

use cells::Painter;
use layout::Layout;
pub use moments::Moments;
use panel::Strip;

use crate::Error;
use crate::look::Look;
use crate::page::{CardWords, Drawn, Page, PageOptions};
use crate::render::Figure;
use crate::scene::Item;

/// What a filmstrip shows.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `None` tells the cavern's story, or with `waves`, shows its first cascade.
    pub at: Option<Moments>,
    pub waves: bool,
    pub max_generations: Option<u64>,
    pub page: PageOptions,
}

impl Options {
    /// Refuses options that are wrong whatever the cavern.
    pub fn check(&self) -> Result<(), Error> {
        if self.waves
            && let Some(at) = &self.at
        {
            waves::check(at)?;
        }
        self.page.check()
    }
}

pub fn figure(cavern: &Cavern, options: &Options) -> Result<Figure, Error> {
    options.check()?;
    let strip = strip(cavern, options)?;
    Figure::plan(&options.page, |look, page| Ok(draw(&strip, look, page)))
}

fn strip(cavern: &Cavern, options: &Options) -> Result<Strip, Error> {
    if options.waves { waves::strip(cavern, options) } else { generations::strip(cavern, options) }
}

fn draw(strip: &Strip, look: &Look, options: &PageOptions) -> Drawn {
    let mut page = Page::new(look, options, CardWords::Above);
    page.heading(&strip.heading);
    page.caption(&strip.explanation);

    let layout = Layout::new(strip, look, page.room());
    let painter = Painter { look, is_cascade: strip.is_cascade };
    let mut items = Vec::new();
    for (index, panel) in strip.panels.iter().enumerate() {
        let (left, top) = layout.corner(index);
        let has_flashes = panel.octopuses.contains(&Octopus::Flashing);
        let detail_ink = if has_flashes { look.inks.accent } else { look.inks.muted };
        let (name_y, detail_y) = layout.label_lines(top);
        items.push(Item::text(
            &panel.name,
            look.sans_bold(layout.label_size),
            (left, name_y),
            look.inks.text,
        ));
        items.push(Item::text(
            &panel.detail,
            look.sans(layout.label_size),
            (left, detail_y),
            detail_ink,
        ));
        items.extend(painter.panel(panel, (left, top + layout.label_height()), layout.cell));
    }
    page.draw(items, layout.height());

    for omission in &strip.omissions {
        page.caption(omission);
    }
    page.legend(painter.legend(layout.cell));
    page.finish(strip.alt())
}

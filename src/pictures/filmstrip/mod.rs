//! The cavern as a still of labelled panels: chosen generations, or one generation wave by wave.

mod cascade;
mod draw;
mod generations;
mod grid;
mod layout;
mod moments;
mod options;
mod panel;
#[cfg(test)]
mod tests;
mod waves;

use draw::StripDrawing;
use layout::PanelLayout;
pub use moments::Moments;
use octoviz_sim::cavern::Cavern;
pub use options::FilmstripOptions;
use panel::Strip;

use crate::Refusal;
use crate::look::ResolvedLook;
use crate::page::sizes::SMALL;
use crate::page::{CardWords, Drawn, Mark, PageBuilder, PageOptions, Room};
use crate::pictures::cells::Tiles;
use crate::render::Figure;
use crate::scene::Item;
use crate::text::wrap;

/// A line of small print under the panels, and the space above the first.
const NOTE_HEIGHT: f32 = 15.0;
const ABOVE_NOTES: f32 = 6.0;
/// A page of fixed height has room for this many marks on one panel.
const MARKS_ON_A_CARD: usize = 1;

pub fn figure(cavern: &Cavern, options: &FilmstripOptions) -> Result<Figure, Refusal> {
    options.check()?;
    let strip = strip(cavern, options)?;
    Figure::plan(&options.page, |look, page| Ok(draw(&strip, look, page)))
}

fn strip(cavern: &Cavern, options: &FilmstripOptions) -> Result<Strip, Refusal> {
    match options.shows_waves() {
        true => waves::strip(cavern, options),
        false => generations::strip(cavern, options),
    }
}

fn draw(strip: &Strip, look: &ResolvedLook, options: &PageOptions) -> Drawn {
    let mut page = PageBuilder::new(look, options, CardWords::Above);
    page.heading(&strip.heading);
    page.caption(&strip.explanation);
    page.reserve_legend(2);
    let marks = marks_of_panels(strip, options, &mut page);

    // Small print says what is left out. On a page of fixed height, it has a line kept for each note.
    let room = page.room();
    let is_large = strip.window.longer_side() > 100;
    let kept = (strip.omissions.len() + usize::from(is_large)) as f32 * (NOTE_HEIGHT + ABOVE_NOTES);
    let for_panels = Room { height: room.height.map(|height| height - kept), ..room };
    let layout = PanelLayout::new(strip, &marks, look, for_panels);
    let drawing = StripDrawing { strip, marks: &marks, layout: &layout, look };
    let mut items = drawing.items();
    let mut notes = strip.omissions.clone();
    if let block @ 2.. = strip.panels[0].squares.block * drawing.merging() {
        notes.push(format!(
            "Each square shows the rarest energy among {block} by {block} octopuses."
        ));
    }
    let mut height = layout.height();
    if !notes.is_empty() {
        page.caption(&notes.join(" "));
    }
    if !notes.is_empty() && !options.bare {
        height += ABOVE_NOTES;
        for line in wrap(&notes.join(" "), look.sans(SMALL), room.width) {
            let start = (room.left, room.top + height + NOTE_HEIGHT / 2.0);
            items.push(Item::text(&line, look.sans(SMALL), start, look.inks.muted));
            height += NOTE_HEIGHT;
        }
    }
    let placement = page.draw(items, height);
    page.legend(Tiles { look, is_cascade: strip.is_cascade }.legend(layout.cell, &options.unit));

    let hotspots = drawing.hotspots().into_iter().map(|spot| spot.placed(placement)).collect();
    Drawn { hotspots, ..page.finish(strip.alt()) }
}

/// The writer's marks, under the first panel that shows the generation of each.
fn marks_of_panels<'a>(
    strip: &Strip,
    options: &'a PageOptions,
    page: &mut PageBuilder,
) -> Vec<Vec<&'a Mark>> {
    let mut marks = vec![Vec::new(); strip.panels.len()];
    let most = if page.room().height.is_some() { MARKS_ON_A_CARD } else { usize::MAX };
    for mark in &options.marks {
        match strip.panels.iter().position(|panel| panel.generation == Some(mark.number())) {
            Some(index) if marks[index].len() < most => marks[index].push(mark),
            Some(_) => page.unplaced(mark, "its panel has room for only one"),
            None => page.unplaced(
                mark,
                &format!("no panel shows that {}; --at chooses them", options.unit),
            ),
        }
    }
    marks
}

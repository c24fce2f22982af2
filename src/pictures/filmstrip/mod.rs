//! The cavern as a still of labelled panels: chosen generations, or one generation wave by wave.

mod draw;
mod generations;
mod grid;
mod layout;
mod legend;
mod options;
mod panel;
#[cfg(test)]
mod tests;
mod waves;

use draw::StripDrawing;
use layout::{Detail, Fitter};
use octoviz_sim::cavern::Cavern;
pub use options::{FilmstripOptions, Moments};
use panel::Strip;

use crate::Refusal;
use crate::look::ResolvedLook;
use crate::page::sizes::SMALL;
use crate::page::{CardWords, Drawn, Mark, PageBuilder, PageOptions};
use crate::pictures::cells::GAIN_CELL;
use crate::render::Figure;
use crate::scene::{Anchor, TextBlock};

/// The height of a line of small print under the panels, and the gap above the first line.
const NOTE_HEIGHT: f32 = 15.0;
const ABOVE_NOTES: f32 = 6.0;
/// A grid with a side longer than this may need its cells merged, which a note then explains.
const MAY_MERGE: usize = 100;

pub fn figure(cavern: &Cavern, options: &FilmstripOptions) -> Result<Figure, Refusal> {
    options.check()?;
    let strip = strip(cavern, options)?;
    Figure::plan(&options.page, |look, page| draw(&strip, look, page))
}

fn strip(cavern: &Cavern, options: &FilmstripOptions) -> Result<Strip, Refusal> {
    match options.shows_waves() {
        true => waves::strip(cavern, options),
        false => generations::strip(cavern, options),
    }
}

fn draw(strip: &Strip, look: &ResolvedLook, options: &PageOptions) -> Result<Drawn, Refusal> {
    let mut page = PageBuilder::new(look, options, CardWords::Above);
    page.heading(&strip.heading);
    page.caption(&strip.caption);
    let legend = |cell| legend::entries(strip, look, cell, &options.unit);
    page.reserve_legend(page.legend_rows(&legend(GAIN_CELL)));
    let marks = marks_of_panels(strip, &mut page);

    // Notes under the panels say what is left out. Reserve room for them before the layout.
    let room = page.room();
    let small_print = |text: &str| TextBlock::new(text, look.sans(SMALL), room.width, NOTE_HEIGHT);
    let mut notes = strip.omissions.clone();
    let note_lines = small_print(&notes.join(" ")).lines.len()
        + if strip.window.longer_side() > MAY_MERGE { 2 } else { 0 };
    let notes_height =
        if note_lines > 0 { ABOVE_NOTES + note_lines as f32 * NOTE_HEIGHT } else { 0.0 };
    // Readers on a phone scroll anyway, so legible numbers matter more than a short page.
    let needed = if page.is_narrow() { Detail::Numbers } else { Detail::Colours };
    let fitter = Fitter { strip, marks: &marks, look, room };
    let layout = fitter.best(room.max_height() - notes_height, needed);
    let layout = layout.ok_or_else(|| {
        let why = format!("a {} has no room for {} legible panels", options.preset, marks.len());
        Refusal::contradiction("preset", why).advise("show fewer with --at, or use --preset blog")
    })?;
    let drawing = StripDrawing { strip, marks: &marks, layout: &layout, look };
    let mut items = drawing.items();
    if let block @ 2.. = strip.panels[0].squares.block * drawing.merging() {
        notes.push(format!(
            "Each square shows the rarest energy among {block} by {block} octopuses."
        ));
    }
    let mut height = layout.height();
    if !notes.is_empty() {
        page.caption(&notes.join(" "));
        if !options.bare {
            let text = small_print(&notes.join(" "));
            let corner = (room.left, room.top + height + ABOVE_NOTES);
            items.extend(text.items(corner, Anchor::Start, look.inks.muted));
            height += ABOVE_NOTES + text.height;
        }
    }
    let placement = page.draw(items, height);
    page.legend(legend(layout.cell));

    let hotspots = drawing.hotspots().into_iter().map(|spot| spot.placed(placement)).collect();
    Ok(Drawn { hotspots, ..page.finish(strip.alt()) })
}

/// The marks of each panel. A mark goes under the first panel that shows its generation.
fn marks_of_panels<'a>(strip: &Strip, page: &mut PageBuilder<'a>) -> Vec<Vec<&'a Mark>> {
    let options = page.options;
    let mut marks = vec![Vec::new(); strip.panels.len()];
    let not_shown = format!("no panel shows that {}; --at chooses them", options.unit);
    for mark in &options.marks {
        match strip.panels.iter().position(|panel| panel.generation == Some(mark.number())) {
            Some(index) => marks[index].push(mark),
            None => page.unplaced(mark, &not_shown),
        }
    }
    marks
}

//! The Day 17 search as a layered tree.
//!
//! `record` holds the search's candidates, and `view` and `nodes` choose which of them to show. `annotations`
//! measures the labels, `diagram` places the nodes with room for the labels, and `draw` turns the result into
//! shapes. `playback` reveals the same shapes move by move.
//!
//! | Word | Meaning |
//! |---|---|
//! | candidate, try | A prefix of A (its leading octal digits) that the search tested |
//! | official program | A program of the form that Advent of Code gives as puzzle input |
//! | greedy path | The path that always takes the lowest digit that matches |
//! | main path | The path to the smallest answer, or else to the deepest match |
//! | trunk | The answer's path, drawn as a straight line |
//! | upright, sideways | A tree that grows downwards; one that grows to the right |
//! | symbol | A node as it is drawn (a disc, a box or a dot), or a reference |
//! | reference | With `--repeats once`, a lettered tag that replaces a copy of a branch |
//! | settled | In an animation, a node is settled once the search knows what the node leads to |

mod annotations;
mod columns;
mod diagram;
mod draw;
mod fit;
mod goal;
mod hotspots;
mod labels;
mod layout;
mod legend;
mod moves;
mod nodes;
mod options;
mod pen;
mod playback;
mod prose;
mod record;
mod rows;
mod schedule;
mod sizes;
mod symbols;
#[cfg(test)]
mod tests;
mod view;

use annotations::Annotations;
use diagram::Diagram;
use goal::AnswerLabel;
use octoviz_sim::computer::Search;
pub use options::{Labels, Repeats, Show, TreeOptions};
use playback::{Playback, STATUS_HEIGHT};
use view::TreeView;

use crate::Picture;
use crate::error::Refusal;
use crate::look::ResolvedLook;
use crate::page::sizes::LABEL;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions, Room};
use crate::render::Figure;

/// On the card and square presets, an upright tree with more layers than this needs the page's full height.
const FEW_LAYERS: usize = 3;
/// The type size of labels on a card, in points. It is large because a card is displayed small.
const CARD_LABEL: f32 = 17.0;

/// Checks the options and lays the tree out. In an animated or live format, the picture replays the search.
pub fn picture(search: &Search, options: &TreeOptions) -> Result<Picture, Refusal> {
    options.check()?;
    let view = TreeView::new(search, options)?;
    let figure = Figure::plan(&options.page, |look, page| Ok(compose(&view, look, page)?.0))?;
    Ok(Picture::new(figure))
}

/// The finished page, and the diagram on it.
fn compose<'a>(
    view: &TreeView,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
) -> Result<(Drawn, Diagram<'a>), Refusal> {
    let is_tall = options.size().1.is_some() && !view.is_sideways() && view.layers > FEW_LAYERS;
    let card_words = if is_tall { CardWords::Beside } else { CardWords::Above };
    let size = if options.is_card() && !is_tall { CARD_LABEL } else { LABEL };
    let mut page = PageBuilder::new(look, options, card_words);
    page.heading(&prose::heading(view));

    // On a card, a subtitle replaces the lines above the tree that state the search's goal.
    let has_subtitle = options.is_card() && options.title_and_subtitle().1.is_some();
    let (mut items, goal_height) = match options.bare || is_tall || has_subtitle {
        true => (Vec::new(), 0.0),
        false => goal::goal(view, &page, size),
    };
    let status_room = view.is_film.then(|| inset(page.room(), goal_height, 0.0));
    let above = goal_height + status_room.map_or(0.0, |_| STATUS_HEIGHT);
    let answer = AnswerLabel::new(view, &page, size);
    let mut annotations = Annotations::new(view, &mut page, size);
    let diagram = fit_above_legend(view, &mut page, &mut annotations, (above, answer.height()))?;

    let mut parts = diagram.edges(view.moves);
    parts.extend(diagram.nodes(view));
    parts.extend(diagram.annotations(&annotations));
    parts.push(answer.part(&diagram));
    let explains = !options.bare && !view.is_sideways() && !view.record.is_solver_path();
    if explains && view.layers > 0 && !annotations.is_beside(0) {
        parts.extend(diagram.method(size));
    }

    items.extend(diagram.columns.items(&diagram.rows, &diagram.pen));
    let counts = diagram.columns.counts(view, &diagram.rows);
    if !view.moves {
        items.extend(parts.drain(..).flat_map(|part| part.settled));
        items.extend(counts.items(look, usize::MAX));
    }
    let placement = page.draw(items, diagram.bottom() + answer.height() - page.room().top);

    page.legend(legend::entries(view, &diagram));
    if view.options.listing {
        page.listing(view.record.search.computer());
    }
    for paragraph in prose::caption(view, &diagram) {
        page.caption(&paragraph);
    }
    let mut drawn = page.finish(prose::alt(view));
    let playback =
        view.moves.then(|| Playback::new(view, &diagram, parts, counts, status_room, placement));
    drawn.hotspots = hotspots::hotspots(view, &diagram, placement, playback.as_ref());
    drawn.motion = playback.map(|playback| Box::new(playback) as _);
    Ok((drawn, diagram))
}

/// Lays the tree out in the page's room, less `margins` above and below it. The legend depends on the
/// layout, so the tree is laid out again if the legend needs more rows than were reserved.
fn fit_above_legend<'a>(
    view: &TreeView,
    page: &mut PageBuilder<'a>,
    annotations: &mut Annotations,
    margins: (f32, f32),
) -> Result<Diagram<'a>, Refusal> {
    let mut reserved = 1;
    loop {
        page.reserve_legend(reserved);
        let room = inset(page.room(), margins.0, margins.1);
        match Diagram::new(view, page, room, annotations) {
            Some(diagram) => match page.legend_rows(&legend::entries(view, &diagram)) {
                needed if needed > reserved => reserved = needed,
                _ => return Ok(diagram),
            },
            // The annotations do not fit. Drop the greedy path's labels, since the legend explains that path.
            None if !annotations.labels.is_empty() => annotations.labels.clear(),
            None => {
                let setting = if annotations.marks.is_empty() { "labels" } else { "mark" };
                let message = format!("the tree has no room for so much text from --{setting}");
                return Err(Refusal::limit(setting, message).advise("use less, or a wider page"));
            }
        }
    }
}

/// A room with some height taken off its top and its bottom.
fn inset(room: Room, top: f32, bottom: f32) -> Room {
    let height = room.height.map(|height| height - top - bottom);
    Room { top: room.top + top, bottom: room.bottom - bottom, height, ..room }
}

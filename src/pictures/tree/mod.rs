//! The Day 17 search as a layered tree.
//!
//! The search's candidates (`record`) are narrowed to the nodes that are shown (`view`). Those become
//! as many symbols (discs, dots and triangles) as the width allows (`fit`), in their places
//! (`diagram`), with labels (`goal`, `annotations`). A moving tree shows the same shapes (`draw`),
//! move by move (`playback`).
//!
//! | Word | Meaning |
//! |---|---|
//! | main path | To the smallest answer, or else to the deepest match. Drawn straight, it is the *trunk*. |
//! | fold | A triangle that stands for whole branches |
//! | tag | A letter that names a branch, so that a copy of it need not be drawn |
//! | settled | Of a node in a moving tree: the search now knows what it leads to |

mod annotations;
mod diagram;
mod draw;
mod fit;
mod free_space;
mod goal;
mod hotspots;
mod labels;
mod layout;
mod legend;
mod moves;
mod options;
mod pen;
mod playback;
mod prose;
mod record;
mod rows;
mod schedule;
mod shapes;
mod sizes;
mod symbols;
#[cfg(test)]
mod tests;
mod view;

use diagram::Diagram;
use goal::AnswerLabel;
use octoviz_sim::computer::Search;
pub use options::{Labels, Repeats, Show, TreeOptions};
use playback::{Playback, STATUS_HEIGHT};
use view::TreeView;

use crate::Picture;
use crate::error::Refusal;
use crate::look::ResolvedLook;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions, Room};
use crate::render::Figure;

/// With more layers than this, an upright tree needs all the height of a card or a square.
const FEW_LAYERS: usize = 3;
/// The size of labels on a card, which is seen small, in points.
const CARD_LABEL: f32 = 17.0;

/// Checks the options and lays the tree out. A format that moves plays the search.
pub fn picture(search: &Search, options: &TreeOptions) -> Result<Picture, Refusal> {
    options.check()?;
    let view = TreeView::new(search, options)?;
    let figure = Figure::plan(&options.page, |look, page| Ok(compose(&view, look, page).0))?;
    Ok(Picture::new(figure))
}

/// The finished page, and the diagram on it.
fn compose<'a>(
    view: &TreeView,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
) -> (Drawn, Diagram<'a>) {
    let is_tall =
        options.size().1.is_some() && !diagram::lies_sideways(view) && view.layers > FEW_LAYERS;
    let card_words = if is_tall { CardWords::Beside } else { CardWords::Above };
    let size = if options.is_card() && !is_tall { CARD_LABEL } else { crate::page::sizes::LABEL };
    let mut page = PageBuilder::new(look, options, card_words);
    page.heading(&prose::heading(view));
    if !is_tall {
        page.reserve_legend(1);
    }

    let whole_room = page.room();
    let mut room = whole_room;
    let mut items = Vec::new();
    if !options.bare && !is_tall {
        items = goal::goal(view, look, &mut room, size);
    }
    let status_room = view.is_film.then_some(room);
    if status_room.is_some() {
        room = goal::below(room, STATUS_HEIGHT);
    }
    let answer = AnswerLabel::new(view, look, room, size);
    room = Room { height: room.height.map(|height| height - answer.height()), ..room };
    // Greed is the point of a first search. Any other gives up room to its labels only if it must.
    let font = look.sans_bold(size);
    let margins = annotations::margins(view, font);
    let unpadded = (!view.options.first).then(|| Diagram::new(view, &page, room, &[]));
    let diagram = unpadded
        .filter(|it| margins.is_empty() || annotations::greed_has_room(view, it, font))
        .unwrap_or_else(|| Diagram::new(view, &page, room, &margins));

    let mut nodes = diagram.nodes(view.moves);
    nodes.extend(diagram.backtrack_arrow());
    nodes.push(answer.part(&diagram));
    nodes.extend(annotations::annotate(view, &diagram, &nodes, size, &mut page));
    let bottoms = nodes.iter().flat_map(|part| &part.settled).map(|item| item.bounds.bottom());
    let bottom = bottoms.fold(diagram.area().bottom() + answer.height(), f32::max);
    let mut parts = diagram.edges(view.moves);
    parts.extend(nodes);

    items.extend(diagram.row_labels.items(&diagram.rows, &diagram.pen));
    let counts = diagram.row_labels.counts(view, &diagram.rows);
    if !view.moves {
        items.extend(parts.drain(..).flat_map(|part| part.settled));
        items.extend(counts.items(look, usize::MAX));
    }
    let placement = page.draw(items, bottom - whole_room.top);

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
    (drawn, diagram)
}

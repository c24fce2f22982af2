//! Puts a tree on its page, among its words.

use super::diagram::Diagram;
use super::draw::Moment;
use super::hotspots::hotspots;
use super::view::View;
use super::{legend, prose};
use crate::look::Look;
use crate::page::{CardWords, Drawn, Page, PageOptions};

/// The page and the diagram on it. The page of a moving tree has only what never moves.
pub(super) fn compose(view: &View, look: &Look, options: &PageOptions) -> (Drawn, Diagram) {
    let mut page = Page::new(look, options, CardWords::Beside);
    page.heading(&prose::heading(view));
    page.caption(&prose::opening(view));

    let diagram = Diagram::new(view, look, options, page.room(), page.is_narrow());
    let mut items = diagram.backdrop();
    if !view.moves {
        items.extend(Moment::finished(&diagram).groups().into_iter().flatten());
    }
    let placement = page.draw(items, diagram.height());

    page.legend(legend::entries(view, &diagram));
    let has_references = diagram.placed.iter().any(|one| one.mark.repeats.is_some());
    for note in prose::notes(view, has_references) {
        page.caption(&note);
    }
    if view.options.listing {
        page.listing(view.record.search.computer());
    }
    let mut drawn = page.finish(prose::alt(view));
    drawn.hotspots = hotspots(view, &diagram, placement);
    (drawn, diagram)
}

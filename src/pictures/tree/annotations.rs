//! The words beside single nodes: the tree's own labels, and the writer's marks.

use tiny_skia::Rect;

use super::diagram::Diagram;
use super::draw::TreePart;
use super::free_space::{BESIDE, BoxKind, FreeSpace};
use super::labels;
use super::view::TreeView;
use crate::color::Rgb;
use crate::page::{Callout, PageBuilder};
use crate::scene::{Item, Line};
use crate::text::{Font, wrap};

/// The width that a label is wrapped to as a last resort, in ems.
const NARROWEST: f32 = 7.0;
/// The widths that a mark is wrapped to, in points.
const MARK_WIDTHS: [f32; 3] = [200.0, 130.0, 95.0];
const LEADING: f32 = 1.2;

/// A label is set on one line, or else broken where it has a newline.
const METHOD: &str = "A’s top digit comes first;\neach row tries 0 to 7";
const METHOD_IN_A_BRANCH: &str = "each row tries 0 to 7,\nleft to right";

/// The nodes where greed goes wrong and where it is stuck, with their labels. Only a search that
/// stops at its answer has both.
fn greed(view: &TreeView) -> Vec<(usize, String)> {
    if view.options.page.bare || view.stuck.is_none() {
        return Vec::new();
    }
    let mistake = view.node_of(view.record.greedy_mistake());
    let mut labels = Vec::from_iter(mistake.map(|node| (node, "greed goes\nwrong here".into())));
    if let Some(node) = view.node_of(view.stuck).filter(|&it| Some(it) != mistake)
        && view.options.first
    {
        let why = labels::why_stuck(view, view.stuck).replace("digit ", "digit\n");
        labels.push((node, format!("stuck: {why}, so back up")));
    }
    labels
}

/// The room to keep on the left of some nodes, for labels in this `font`.
pub(super) fn margins(view: &TreeView, font: Font) -> Vec<(usize, f32)> {
    let width = |text: &str| text.lines().map(|line| font.width(line)).fold(0.0, f32::max);
    greed(view).into_iter().map(|(node, text)| (node, width(&text) + 2.0 * BESIDE)).collect()
}

/// The labels of the greedy path. One that has no room is empty.
fn greed_labels(
    view: &TreeView,
    diagram: &Diagram,
    space: &mut FreeSpace,
    font: Font,
) -> Vec<TreePart> {
    let mut parts = Vec::new();
    for (node, text) in greed(view) {
        let Some(symbol) = diagram.symbol_of(node) else { continue };
        let mut beside = diagram.bounds(symbol);
        if let Some(arrow) = diagram.backtrack_arrow().filter(|arrow| arrow.symbol == symbol) {
            beside = beside.join(&arrow.settled[0].bounds).unwrap_or(beside);
        }
        parts.push(TreePart::after(
            symbol,
            label(space, &text, font, diagram.pen.inks.text, beside),
        ));
    }
    parts
}

/// Whether all the labels of the greedy path find a place.
pub(super) fn greed_has_room(view: &TreeView, diagram: &Diagram, font: Font) -> bool {
    let mut space = FreeSpace::new(diagram, &diagram.nodes(false));
    greed_labels(view, diagram, &mut space, font).iter().all(|label| !label.settled.is_empty())
}

/// The labels, in type of this `size`, and the marks. `drawn` is all but the edges of the tree.
pub(super) fn annotate(
    view: &TreeView,
    diagram: &Diagram,
    drawn: &[TreePart],
    size: f32,
    page: &mut PageBuilder,
) -> Vec<TreePart> {
    let (look, ink) = (diagram.pen.look, diagram.pen.inks.text);
    let mut space = FreeSpace::new(diagram, drawn);
    let mut parts = greed_labels(view, diagram, &mut space, look.sans_bold(size));
    let explains = !view.options.page.bare && !diagram.pen.sizes.is_compact;
    if explains && view.layers > 0 && !view.record.is_solver_path() {
        let text = if view.top.is_none() { METHOD } else { METHOD_IN_A_BRANCH };
        let items = label(&mut space, text, look.sans(size), ink, diagram.bounds(0));
        parts.push(TreePart { symbol: 0, entered: items.clone(), settled: items });
    }
    for mark in &view.options.page.marks {
        let placed = view.locate(mark).and_then(|candidate| {
            let symbol = view.node_of(Some(candidate)).and_then(|node| diagram.symbol_of(node));
            let symbol =
                symbol.ok_or("its node is folded away; try --from, or a larger --width")?;
            let callouts = MARK_WIDTHS.map(|room| Callout::new(mark, look, room));
            let sizes = callouts.each_ref().map(|it| (it.width, it.height));
            let place = space.take(diagram.bounds(symbol), &sizes, BoxKind::Mark);
            let place = place.ok_or("there is no room near its node; try a larger --width")?;
            Ok(TreePart::after(symbol, callouts[place.choice].items(place.centre, place.target)))
        });
        match placed {
            Ok(part) => parts.push(part),
            Err(why) => page.unplaced(mark, why),
        }
    }
    parts
}

/// A label beside `node`, or nothing if there is no room for it.
fn label(space: &mut FreeSpace, text: &str, font: Font, ink: Rgb, node: Rect) -> Vec<Item> {
    let line_height = font.size * LEADING;
    let one_line = text.replace('\n', " ");
    let narrow = wrap(&one_line, font, NARROWEST * font.size);
    let wrapped = [vec![one_line], text.lines().map(String::from).collect(), narrow];
    let sizes = wrapped.each_ref().map(|lines| {
        let width = lines.iter().map(|line| font.width(line)).fold(0.0, f32::max);
        (width, lines.len() as f32 * line_height)
    });
    let Some(place) = space.take(node, &sizes, BoxKind::Label) else { return Vec::new() };
    let ((x, y), (width, height)) = (place.centre, sizes[place.choice]);
    let mut items = Vec::new();
    for (number, line) in wrapped[place.choice].iter().enumerate() {
        let y = y - height / 2.0 + (number as f32 + 0.5) * line_height;
        items.push(match x < place.target.0 {
            true => Item::text_to(line, font, (x + width / 2.0, y), ink),
            false => Item::text(line, font, (x - width / 2.0, y), ink),
        });
    }
    if place.gap > BESIDE {
        items.push(Item::polyline(&[place.start, place.target], Line::dotted(1.3), ink));
    }
    items
}

//! The words beside single nodes: the tree's own labels, and the writer's marks.
//!
//! Each is put in the free space that is nearest to its node, with a line to it if that is far.

use tiny_skia::Rect;

use super::diagram::Diagram;
use super::draw::TreePart;
use super::labels;
use super::view::TreeView;
use crate::color::Rgb;
use crate::page::{Callout, Page};
use crate::scene::{Item, Line, Point};
use crate::text::{Font, wrap};

/// The distances from a node that are tried, in points. The first needs no line.
const GAPS: [f32; 12] =
    [5.0, 12.0, 20.0, 30.0, 44.0, 62.0, 85.0, 115.0, 160.0, 230.0, 330.0, 480.0];
/// The width that a label is wrapped to as a last resort, in ems.
const NARROWEST: f32 = 7.0;
/// The widths that a mark is wrapped to, in points.
const MARK_WIDTHS: [f32; 3] = [200.0, 130.0, 95.0];
const LEADING: f32 = 1.2;
/// What a place costs, in points of distance: for each edge that its box hides, for each symbol
/// that its line crosses, and for being wrapped to the next width.
const HIDDEN_EDGE_COST: f32 = 45.0;
const CROSSING_COST: f32 = 30.0;
const REWRAP_COST: f32 = 3.0;
/// An edge is kept clear of as this many boxes.
const EDGE_PIECES: usize = 8;
/// How far under the tree a mark may go, where the page can grow.
const BELOW_TREE: f32 = 160.0;
/// How far a label with a line keeps from other nodes, so that it is not taken for theirs.
const CLEARANCE: f32 = 6.0;

/// A label is set on one line, or else broken where it has a newline.
const METHOD: &str = "A's top digit comes first;\neach row tries 0 to 7";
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
    greed(view).into_iter().map(|(node, text)| (node, width(&text) + GAPS[1])).collect()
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
        parts
            .push(TreePart::after(symbol, space.label(&text, font, diagram.pen.inks.text, beside)));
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
    page: &mut Page,
) -> Vec<TreePart> {
    let (look, ink) = (diagram.pen.look, diagram.pen.inks.text);
    let mut space = FreeSpace::new(diagram, drawn);
    let mut parts = greed_labels(view, diagram, &mut space, look.sans_bold(size));
    let explains = !view.options.page.bare && !diagram.pen.sizes.is_compact;
    if explains && view.layers > 0 && !view.record.is_solver_path() {
        let text = if view.top.is_none() { METHOD } else { METHOD_IN_A_BRANCH };
        let items = space.label(text, look.sans(size), ink, diagram.bounds(0));
        parts.push(TreePart { symbol: 0, entered: items.clone(), settled: items });
    }
    if diagram.room.height.is_none() {
        space.area = between(
            (space.area.left(), space.area.top()),
            (space.area.right(), space.area.bottom() + BELOW_TREE),
            0.0,
        );
    }
    for mark in &view.options.page.marks {
        let placed = view.locate(mark).and_then(|candidate| {
            let symbol = view.node_of(Some(candidate)).and_then(|node| diagram.symbol_of(node));
            let symbol =
                symbol.ok_or("its node is folded away; try --from, or a larger --width")?;
            let callouts = MARK_WIDTHS.map(|room| Callout::new(mark, look, room));
            let sizes = callouts.each_ref().map(|it| (it.width, it.height));
            let place = space.take(diagram.bounds(symbol), &sizes, true);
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

/// Where a box goes.
struct FreePlace {
    /// Which of the sizes that were offered.
    choice: usize,
    centre: Point,
    /// The ends of the line from the box to its node, and its length.
    start: Point,
    target: Point,
    gap: f32,
}

struct FreeSpace {
    area: Rect,
    /// What may never be covered.
    taken: Vec<Rect>,
    /// For each edge, boxes along it.
    edges: Vec<[Rect; EDGE_PIECES]>,
}

impl FreeSpace {
    fn new(diagram: &Diagram, drawn: &[TreePart]) -> Self {
        let taken = drawn.iter().flat_map(|part| &part.settled).map(|item| item.bounds).collect();
        let mut edges = Vec::new();
        for one in &diagram.placed[1..] {
            let (from, to) = (diagram.placed[one.symbol.parent].at, one.at);
            let (top, bottom) = diagram.rows.bend(one.symbol.layer);
            // Near enough to the curve that the pen draws.
            let point = |step: usize| {
                let t =
                    step.saturating_sub(1).min(EDGE_PIECES - 2) as f32 / (EDGE_PIECES - 2) as f32;
                let x = from.0 + (to.0 - from.0) * t * t * (3.0 - 2.0 * t);
                let y = match step {
                    0 => from.1,
                    EDGE_PIECES => to.1,
                    _ => top + (bottom - top) * t,
                };
                diagram.pen.sizes.transposed((x, y))
            };
            edges.push(std::array::from_fn(|step| between(point(step), point(step + 1), 2.0)));
        }
        Self { area: diagram.area(), taken, edges }
    }

    /// A label beside `node`, or nothing if there is no room for it.
    fn label(&mut self, text: &str, font: Font, ink: Rgb, node: Rect) -> Vec<Item> {
        let line_height = font.size * LEADING;
        let one_line = text.replace('\n', " ");
        let narrow = wrap(&one_line, font, NARROWEST * font.size);
        let wrapped = [vec![one_line], text.lines().map(String::from).collect(), narrow];
        let sizes = wrapped.each_ref().map(|lines| {
            let width = lines.iter().map(|line| font.width(line)).fold(0.0, f32::max);
            (width, lines.len() as f32 * line_height)
        });
        let Some(place) = self.take(node, &sizes, false) else { return Vec::new() };
        let ((x, y), (width, height)) = (place.centre, sizes[place.choice]);
        let mut items = Vec::new();
        for (number, line) in wrapped[place.choice].iter().enumerate() {
            let y = y - height / 2.0 + (number as f32 + 0.5) * line_height;
            items.push(match x < place.target.0 {
                true => Item::text_to(line, font, (x + width / 2.0, y), ink),
                false => Item::text(line, font, (x - width / 2.0, y), ink),
            });
        }
        if place.gap > GAPS[0] {
            items.push(Item::polyline(&[place.start, place.target], Line::dotted(1.3), ink));
        }
        items
    }

    /// Takes the best place beside `node` for a box of one of these `sizes`. Only a mark, which is
    /// opaque and must be placed, may hide edges or have its line cross symbols.
    fn take(&mut self, node: Rect, sizes: &[(f32, f32)], is_mark: bool) -> Option<FreePlace> {
        let mut best: Option<(f32, Rect, FreePlace)> = None;
        // A mark always has a line, which needs some length.
        for gap in &GAPS[usize::from(is_mark)..] {
            if best.as_ref().is_some_and(|(cost, ..)| cost < gap) {
                break;
            }
            for (choice, &size) in sizes.iter().enumerate() {
                for (order, centre) in self.centres_around(node, size, *gap).enumerate() {
                    let (place, bounds) = place_at(node, centre, size, choice);
                    let mut cost = place.gap + choice as f32 * REWRAP_COST + order as f32 / 2.0;
                    let clearance = if is_mark || place.gap <= GAPS[0] { 0.0 } else { CLEARANCE };
                    let kept_clear = bounds.outset(clearance, 0.0).unwrap_or(bounds);
                    if best.as_ref().is_some_and(|(least, ..)| *least <= cost)
                        || self.taken.iter().any(|&it| overlaps(it, kept_clear))
                    {
                        continue;
                    }
                    let is_hidden = |edge: &&[Rect; _]| edge.iter().any(|&it| overlaps(it, bounds));
                    let hidden = self.edges.iter().filter(is_hidden).count();
                    cost += hidden as f32 * HIDDEN_EDGE_COST;
                    let crossings = self.crossings(&place, node);
                    cost += crossings as f32 * CROSSING_COST;
                    if (is_mark || hidden + crossings == 0)
                        && best.as_ref().is_none_or(|it| cost < it.0)
                    {
                        best = Some((cost, bounds, place));
                    }
                }
            }
        }
        let (_, bounds, place) = best?;
        self.taken.push(bounds);
        self.taken.extend(along(&place).map(|point| between(point, point, 1.0)));
        Some(place)
    }

    /// Centres for a box at `gap` from a node, inside the area: level with it first, left before right.
    fn centres_around(
        &self,
        node: Rect,
        size: (f32, f32),
        gap: f32,
    ) -> impl Iterator<Item = Point> {
        let (half_width, half_height) = (size.0 / 2.0, size.1 / 2.0);
        let (x, y) = (node.x() + node.width() / 2.0, node.y() + node.height() / 2.0);
        let (far_x, far_y) =
            (node.width() / 2.0 + gap + half_width, node.height() / 2.0 + gap + half_height);
        let shifts = [0.0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1.0, 1.0];
        let beside =
            shifts.into_iter().flat_map(move |it| [(-far_x, it * far_y), (far_x, it * far_y)]);
        let over =
            shifts.into_iter().flat_map(move |it| [(it * far_x, -far_y), (it * far_x, far_y)]);
        let inside = self.area.inset(half_width, half_height);
        beside.chain(over).filter_map(move |(dx, dy)| Some(nearest(inside?, (x + dx, y + dy))))
    }

    /// How many things the line from a box to its `node` runs over.
    fn crossings(&self, place: &FreePlace, node: Rect) -> usize {
        let around = between(place.start, place.target, 0.5);
        let near = self.taken.iter().filter(|&&it| overlaps(it, around) && !overlaps(it, node));
        near.filter(|&&it| along(place).any(|point| nearest(it, point) == point)).count()
    }
}

/// A box of this `size` at `centre`, and its bounds with the space that it keeps clear.
fn place_at(node: Rect, centre: Point, size: (f32, f32), choice: usize) -> (FreePlace, Rect) {
    let corner = |sign: f32| (centre.0 + sign * size.0 / 2.0, centre.1 + sign * size.1 / 2.0);
    let bounds = between(corner(-1.0), corner(1.0), 2.0);
    let middle = (node.x() + node.width() / 2.0, node.y() + node.height() / 2.0);
    let start = nearest(bounds, middle);
    // Where the line from the middle leaves the ellipse in the node's bounds.
    let (dx, dy) = (start.0 - middle.0, start.1 - middle.1);
    let radii = (dx / (node.width() / 2.0 + 1.0)).hypot(dy / (node.height() / 2.0 + 1.0)).max(1.0);
    let target = (middle.0 + dx / radii, middle.1 + dy / radii);
    let gap = (start.0 - target.0).hypot(start.1 - target.1);
    (FreePlace { choice, centre, start, target, gap }, bounds)
}

/// Points on the line from a box to its node, a few points apart.
fn along(&FreePlace { start, target, gap, .. }: &FreePlace) -> impl Iterator<Item = Point> {
    (0..gap as usize).step_by(4).map(move |distance| {
        let t = distance as f32 / gap;
        (start.0 + (target.0 - start.0) * t, start.1 + (target.1 - start.1) * t)
    })
}

fn nearest(rect: Rect, (x, y): Point) -> Point {
    (x.clamp(rect.left(), rect.right()), y.clamp(rect.top(), rect.bottom()))
}

/// The box with these corners, and a `margin` around it.
fn between(one: Point, other: Point, margin: f32) -> Rect {
    let (left, top) = (one.0.min(other.0) - margin, one.1.min(other.1) - margin);
    let (right, bottom) = (one.0.max(other.0) + margin, one.1.max(other.1) + margin);
    Rect::from_ltrb(left, top, right, bottom).expect("points are finite")
}

fn overlaps(one: Rect, other: Rect) -> bool {
    one.left() < other.right()
        && other.left() < one.right()
        && one.top() < other.bottom()
        && other.top() < one.bottom()
}

//! Finds the free place nearest to a node for a box of words, by trying places in rings around it.

use tiny_skia::Rect;

use super::diagram::Diagram;
use super::draw::TreePart;
use crate::scene::{Point, overlap};

/// The distance from a node at which a box needs no line to it, in points.
pub(super) const BESIDE: f32 = 5.0;
const RINGS: [f32; 12] =
    [BESIDE, 12.0, 20.0, 30.0, 44.0, 62.0, 85.0, 115.0, 160.0, 230.0, 330.0, 480.0];
/// What a place costs, in points of distance: for each edge that its box hides, for each symbol
/// that its line crosses, and for each size before its own.
const HIDDEN_EDGE_COST: f32 = 45.0;
const CROSSING_COST: f32 = 70.0;
const SIZE_COST: f32 = 3.0;
/// How far a label with a line keeps from other nodes, so that it is not taken for theirs.
const CLEARANCE: f32 = 6.0;
/// How far under the tree a mark may go, where the page can grow.
const BELOW_TREE: f32 = 160.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BoxKind {
    /// It is left out sooner than touch an edge, or have its line cross a symbol.
    Label,
    /// It is opaque, always has a line, and must be placed.
    Mark,
}

pub(super) struct FreePlace {
    /// Which of the sizes that were offered.
    pub choice: usize,
    pub centre: Point,
    /// The ends of the line from the box to its node, and its length.
    pub start: Point,
    pub target: Point,
    pub gap: f32,
    bounds: Rect,
}

pub(super) struct FreeSpace {
    area: Rect,
    can_grow: bool,
    /// What may never be covered.
    taken: Vec<Rect>,
    /// For each edge, boxes along it.
    edges: Vec<Vec<Rect>>,
}

impl FreeSpace {
    /// `drawn` is all but the edges of the tree.
    pub fn new(diagram: &Diagram, drawn: &[TreePart]) -> Self {
        let taken = drawn.iter().flat_map(|part| &part.settled).map(|item| item.bounds).collect();
        let mut edges = Vec::new();
        for one in &diagram.placed[1..] {
            let (from, to) = (diagram.placed[one.symbol.parent].at, one.at);
            let (top, bottom) = diagram.rows.bend(one.symbol.layer);
            // Smoothstep is near enough to the curve that the pen draws.
            let bend = [0.0, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0].map(|t: f32| {
                (from.0 + (to.0 - from.0) * t * t * (3.0 - 2.0 * t), top + (bottom - top) * t)
            });
            let points = [&[from], &bend[..], &[to]].concat();
            let on_page = |point: Point| diagram.pen.sizes.transposed(point);
            let piece = |ends: &[Point]| between(on_page(ends[0]), on_page(ends[1]), 2.0);
            edges.push(points.windows(2).map(piece).collect());
        }
        Self { area: diagram.area(), can_grow: diagram.room.height.is_none(), taken, edges }
    }

    /// Takes the best place near `node` for a box of one of these `sizes`.
    pub fn take(&mut self, node: Rect, sizes: &[(f32, f32)], kind: BoxKind) -> Option<FreePlace> {
        let (mut best, mut least) = (None, f32::MAX);
        for &ring in &RINGS[usize::from(kind == BoxKind::Mark)..] {
            if least < ring {
                break;
            }
            for (choice, &size) in sizes.iter().enumerate() {
                for (order, centre) in self.centres(node, size, ring, kind).into_iter().enumerate()
                {
                    let place = FreePlace::new(node, centre, size, choice);
                    let cost = place.gap + choice as f32 * SIZE_COST + order as f32 / 2.0;
                    if cost < least
                        && let Some(harm) = self.harm(&place, node, kind)
                        && cost + harm < least
                    {
                        (best, least) = (Some(place), cost + harm);
                    }
                }
            }
        }
        let place = best?;
        self.taken.push(place.bounds);
        self.taken.extend(place.line().map(|point| between(point, point, 1.0)));
        Some(place)
    }

    /// Centres for a box at `gap` from a node, inside the area: level with it first, left before right.
    fn centres(&self, node: Rect, size: (f32, f32), gap: f32, kind: BoxKind) -> Vec<Point> {
        let Some(inside) = self.area.inset(size.0 / 2.0, size.1 / 2.0) else { return Vec::new() };
        let below = if kind == BoxKind::Mark && self.can_grow { BELOW_TREE } else { 0.0 };
        let inside =
            between((inside.left(), inside.top()), (inside.right(), inside.bottom() + below), 0.0);
        let (x, y) = middle(node);
        let (across, down) =
            ((node.width() + size.0) / 2.0 + gap, (node.height() + size.1) / 2.0 + gap);
        let shifts = [0.0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1.0, 1.0];
        let beside = shifts.map(|it| [(x - across, y + it * down), (x + across, y + it * down)]);
        let over = shifts.map(|it| [(x + it * across, y - down), (x + it * across, y + down)]);
        beside.iter().chain(&over).flatten().map(|&centre| nearest(inside, centre)).collect()
    }

    /// The cost of what a place hides and crosses, or `None` if it cannot be had.
    fn harm(&self, place: &FreePlace, node: Rect, kind: BoxKind) -> Option<f32> {
        let clearance = if kind == BoxKind::Label && place.gap > BESIDE { CLEARANCE } else { 0.0 };
        let kept_clear = place.bounds.outset(clearance, 0.0)?;
        if self.taken.iter().any(|&it| overlap(it, kept_clear)) {
            return None;
        }
        let hidden =
            self.edges.iter().filter(|edge| edge.iter().any(|&it| overlap(it, place.bounds)));
        let around_line = between(place.start, place.target, 0.5);
        let near = self.taken.iter().filter(|&&it| overlap(it, around_line) && !overlap(it, node));
        let crossed = near.filter(|&&it| place.line().any(|point| nearest(it, point) == point));
        let harm =
            hidden.count() as f32 * HIDDEN_EDGE_COST + crossed.count() as f32 * CROSSING_COST;
        (kind == BoxKind::Mark || harm == 0.0).then_some(harm)
    }
}

impl FreePlace {
    fn new(node: Rect, centre: Point, size: (f32, f32), choice: usize) -> Self {
        let corner = |sign: f32| (centre.0 + sign * size.0 / 2.0, centre.1 + sign * size.1 / 2.0);
        let bounds = between(corner(-1.0), corner(1.0), 2.0);
        let (x, y) = middle(node);
        let start = nearest(bounds, (x, y));
        // The line ends where it meets the ellipse in the node's bounds.
        let (dx, dy) = (start.0 - x, start.1 - y);
        let radii = length(dx / (node.width() / 2.0 + 1.0), dy / (node.height() / 2.0 + 1.0));
        let target = (x + dx / radii.max(1.0), y + dy / radii.max(1.0));
        let gap = length(start.0 - target.0, start.1 - target.1);
        Self { choice, centre, start, target, gap, bounds }
    }

    /// Points on its line, a few points apart.
    fn line(&self) -> impl Iterator<Item = Point> {
        let Self { start, target, gap, .. } = *self;
        (0..gap as usize).step_by(4).map(move |distance| {
            let t = distance as f32 / gap;
            (start.0 + (target.0 - start.0) * t, start.1 + (target.1 - start.1) * t)
        })
    }
}

fn middle(rect: Rect) -> Point {
    (rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0)
}

/// `f32::hypot` is the platform's own, and would give a browser other pixels than the binary.
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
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

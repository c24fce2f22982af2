//! Places the nodes of a layered tree across the page. Order within a row is kept, so edges
//! cannot cross.
//!
//! [`tidy`] is Reingold and Tilford's algorithm. Subtrees are laid out from the bottom up, then pushed
//! together until their contours touch, with the parent centred above. They are packed once from the left and
//! once from the right. The mean of the two keeps a small subtree centred between large ones.
//!
//! [`squeeze`] makes such a layout narrower, by letting parents stand off centre. [`stretch`] widens it.

/// How many iterations [`squeeze`] makes to pull parents and children back into line.
const RELAXATIONS: usize = 12;
/// How much harder the trunk is to push aside than any other node.
const TRUNK_WEIGHT: f32 = 1000.0;

/// What the layout needs to know of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayoutNode {
    /// The index of the parent. The nodes are in depth-first order, and the root is its own parent.
    pub parent: usize,
    pub row: usize,
    pub extent: Extent,
    /// Whether it is part of the trunk, which stays vertical even in a squeezed layout.
    pub is_trunk: bool,
    /// Whether its parent stands straight above it, instead of centred over all its children.
    pub is_under_parent: bool,
}

/// How far something extends to the left and right of its centre, including the clear space around it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub left: f32,
    pub right: f32,
}

impl Extent {
    pub fn around(width: f32) -> Self {
        Self { left: width / 2.0, right: width / 2.0 }
    }

    /// The smallest extent that covers all of these.
    pub fn around_all(extents: impl Iterator<Item = Self>) -> Self {
        extents.fold(Self::default(), |all, one| Self {
            left: all.left.max(one.left),
            right: all.right.max(one.right),
        })
    }

    pub fn width(self) -> f32 {
        self.left + self.right
    }

    fn mirrored(self) -> Self {
        Self { left: self.right, right: self.left }
    }
}

/// The centre of each node, measured from the tree's left edge, and the tree's width.
pub(super) struct TreeLayout {
    pub centres: Vec<f32>,
    pub width: f32,
}

/// A subtree's extent in each of its rows, from its root down.
type Contour = Vec<Extent>;

pub(super) fn tidy(nodes: &[LayoutNode]) -> TreeLayout {
    let children = children(nodes);
    let mut contours = vec![Contour::new(); nodes.len()];
    // Each centre is relative to the parent's centre, until the last loop below makes it absolute.
    let mut centres = vec![0.0; nodes.len()];

    for (index, node) in nodes.iter().enumerate().rev() {
        let siblings = &children[index];
        let below = siblings.iter().map(|&child| &contours[child]);
        let rightwards = pack(below.clone(), |extent| extent);
        let leftwards = pack(below.rev(), Extent::mirrored);
        for (place, &child) in siblings.iter().enumerate() {
            centres[child] = (rightwards[place] - leftwards[siblings.len() - 1 - place]) / 2.0;
        }
        let middle = middle(nodes, siblings, &centres).unwrap_or(0.0);
        let mut contour = vec![node.extent];
        for &child in siblings {
            centres[child] -= middle;
            for (row, extent) in (1..).zip(&contours[child]) {
                let right = extent.right + centres[child];
                match contour.get_mut(row) {
                    Some(whole) => whole.right = right,
                    None => contour.push(Extent { left: extent.left - centres[child], right }),
                }
            }
        }
        contours[index] = contour;
    }

    let Extent { left, right } = Extent::around_all(contours[0].iter().copied());
    centres[0] = left;
    for index in 1..nodes.len() {
        centres[index] += centres[nodes[index].parent];
    }
    TreeLayout { centres, width: left + right }
}

/// Moves the nodes apart by a factor of up to `most`, as far as `width` allows.
pub(super) fn stretch(nodes: &[LayoutNode], layout: &mut TreeLayout, width: f32, most: f32) {
    let centres = &mut layout.centres;
    let leftmost = centres.iter().copied().fold(f32::MAX, f32::min);
    let span = centres.iter().copied().fold(leftmost, f32::max) - leftmost;
    let factor = (1.0 + (width - layout.width) / span.max(1.0)).clamp(1.0, most);
    let whole = Extent::around_all(nodes.iter().zip(&*centres).map(|(node, centre)| {
        let x = (centre - leftmost) * factor;
        Extent { left: node.extent.left - x, right: node.extent.right + x }
    }));
    for centre in centres {
        *centre = (*centre - leftmost) * factor + whole.left;
    }
    layout.width = whole.width();
}

/// Narrows a layout to `width`, which must be at least the width that [`least_room`] returns.
pub(super) fn squeeze(nodes: &[LayoutNode], layout: &mut TreeLayout, width: f32) {
    let children = children(nodes);
    let rows = rows(nodes);
    let centres = &mut layout.centres;
    for centre in centres.iter_mut() {
        *centre *= width / layout.width;
    }
    let needed = least_room(nodes);
    let trunk = centres[0].max(needed.left).min(width - needed.right);
    for _ in 0..RELAXATIONS {
        for row in &rows[1..] {
            let under_parent = |&index: &usize| {
                let parent = nodes[index].parent;
                let middle = middle(nodes, &children[parent], centres).expect("it has this child");
                centres[index] + centres[parent] - middle
            };
            let targets = row.iter().map(under_parent).collect();
            separate(nodes, row, targets, trunk, width, centres);
        }
        for row in rows.iter().rev() {
            let over_children =
                |&index: &usize| middle(nodes, &children[index], centres).unwrap_or(centres[index]);
            let targets = row.iter().map(over_children).collect();
            separate(nodes, row, targets, trunk, width, centres);
        }
    }
    layout.width = width;
}

fn children(nodes: &[LayoutNode]) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); nodes.len()];
    for (child, node) in nodes.iter().enumerate().skip(1) {
        children[node.parent].push(child);
    }
    children
}

/// The position at which the parent of these siblings should stand.
fn middle(nodes: &[LayoutNode], siblings: &[usize], centres: &[f32]) -> Option<f32> {
    match siblings.iter().find(|&&child| nodes[child].is_under_parent) {
        Some(&anchor) => Some(centres[anchor]),
        None => Some((centres[*siblings.first()?] + centres[*siblings.last()?]) / 2.0),
    }
}

/// Places each contour as close as possible after the ones before it. `orient` mirrors each extent
/// when packing from the right.
fn pack<'a>(contours: impl Iterator<Item = &'a Contour>, orient: fn(Extent) -> Extent) -> Vec<f32> {
    let mut frontier: Vec<f32> = Vec::new();
    let mut places = Vec::new();
    for contour in contours {
        let pushes =
            frontier.iter().zip(contour).map(|(taken, &extent)| taken + orient(extent).left);
        let place = pushes.reduce(f32::max).unwrap_or(0.0);
        frontier.resize(frontier.len().max(contour.len()), 0.0);
        for (taken, &extent) in frontier.iter_mut().zip(contour) {
            *taken = place + orient(extent).right;
        }
        places.push(place);
    }
    places
}

/// The indices of the nodes in each row, from left to right.
pub(super) fn rows(nodes: &[LayoutNode]) -> Vec<Vec<usize>> {
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        rows.resize(rows.len().max(node.row + 1), Vec::new());
        rows[node.row].push(index);
    }
    rows
}

/// The least room on each side of a straight trunk that is enough for every row.
pub(super) fn least_room(nodes: &[LayoutNode]) -> Extent {
    let taken = |side: &[usize]| side.iter().map(|&it| nodes[it].extent.width()).sum::<f32>();
    Extent::around_all(rows(nodes).iter().map(|row| {
        let Some(place) = row.iter().position(|&index| nodes[index].is_trunk) else {
            return Extent::around(taken(row));
        };
        let own = nodes[row[place]].extent;
        Extent {
            left: taken(&row[..place]) + own.left,
            right: taken(&row[place + 1..]) + own.right,
        }
    }))
}

/// Puts the nodes of a row as near to their `targets` as they can be without overlapping. A node of the
/// trunk aims for `trunk` instead. Neighbours that collide form a cluster, which goes to the weighted
/// mean of their targets. This is the pool-adjacent-violators algorithm.
fn separate(
    nodes: &[LayoutNode],
    row: &[usize],
    targets: Vec<f32>,
    trunk: f32,
    width: f32,
    centres: &mut [f32],
) {
    struct Cluster {
        nodes: usize,
        weight: f32,
        /// The free space on its left.
        space: f32,
    }
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut taken = 0.0;
    for (&index, target) in row.iter().zip(targets) {
        let (towards, weight) =
            if nodes[index].is_trunk { (trunk, TRUNK_WEIGHT) } else { (target, 1.0) };
        centres[index] = taken + nodes[index].extent.left;
        taken += nodes[index].extent.width();
        let mut cluster = Cluster { nodes: 1, weight, space: towards - centres[index] };
        while let Some(before) = clusters.pop_if(|before| before.space > cluster.space) {
            let sum = before.space * before.weight + cluster.space * cluster.weight;
            cluster.nodes += before.nodes;
            cluster.weight += before.weight;
            cluster.space = sum / cluster.weight;
        }
        clusters.push(cluster);
    }
    let mut members = row.iter();
    for cluster in clusters {
        for &index in members.by_ref().take(cluster.nodes) {
            centres[index] += cluster.space.min(width - taken).max(0.0);
        }
    }
}

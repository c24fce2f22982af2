//! Places the nodes of a layered tree across the page. Order within a layer is kept, so edges
//! cannot cross.
//!
//! [`tidy`] follows Reingold and Tilford. Subtrees are laid out from the bottom up, then pushed
//! together until their contours touch, with the parent centred above. Packing from the left and from
//! the right and taking the mean keeps a small subtree central between large ones.
//!
//! [`squeeze`] makes such a layout narrower, by letting parents stand off centre.

/// The passes in which a squeezed layout moves parents and children back towards each other.
const RELAXATIONS: usize = 12;
/// How much harder the trunk is to push aside than any other node.
const TRUNK_WEIGHT: f32 = 1000.0;

/// What the layout needs to know of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayoutNode {
    /// The first node is the root, and its own parent. Each is followed by its subtree.
    pub parent: usize,
    pub layer: usize,
    pub extent: Extent,
    /// Whether it is part of the trunk: its parent stands straight above it, and not over the middle
    /// of its siblings.
    pub is_trunk: bool,
}

/// How far something extends to either side of a centre, with the space that it keeps clear.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub left: f32,
    pub right: f32,
}

impl Extent {
    pub fn around(width: f32) -> Self {
        Self { left: width / 2.0, right: width / 2.0 }
    }

    pub fn width(self) -> f32 {
        self.left + self.right
    }

    fn mirrored(self) -> Self {
        Self { left: self.right, right: self.left }
    }
}

/// The centre of each node, measured from the left edge of the whole.
pub(super) struct TreeLayout {
    pub centres: Vec<f32>,
    pub width: f32,
}

/// A subtree's extent in each of its layers, from its root down.
type Contour = Vec<Extent>;

pub(super) fn tidy(nodes: &[LayoutNode]) -> TreeLayout {
    let children = children(nodes);
    let mut contours = vec![Contour::new(); nodes.len()];
    // At first, from the parent's centre.
    let mut centres = vec![0.0; nodes.len()];

    for (index, node) in nodes.iter().enumerate().rev() {
        let siblings = &children[index];
        if let [only] = siblings[..] {
            contours[index] = std::mem::take(&mut contours[only]);
            contours[index].insert(0, node.extent);
            continue;
        }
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
            for (layer, extent) in (1..).zip(&contours[child]) {
                let right = extent.right + centres[child];
                match contour.get_mut(layer) {
                    Some(whole) => whole.right = right,
                    None => contour.push(Extent { left: extent.left - centres[child], right }),
                }
            }
        }
        contours[index] = contour;
    }

    let left = contours[0].iter().map(|extent| extent.left).fold(0.0, f32::max);
    let right = contours[0].iter().map(|extent| extent.right).fold(0.0, f32::max);
    centres[0] = left;
    for index in 1..nodes.len() {
        centres[index] += centres[nodes[index].parent];
    }
    TreeLayout { centres, width: left + right }
}

/// Narrows a layout to `width`, which must hold each of its layers.
pub(super) fn squeeze(nodes: &[LayoutNode], layout: &mut TreeLayout, width: f32) {
    let children = children(nodes);
    let layers = layers(nodes);
    let centres = &mut layout.centres;
    for centre in centres.iter_mut() {
        *centre *= width / layout.width;
    }
    let needed = around_trunk(nodes);
    let trunk = centres[0].max(needed.left).min(width - needed.right);
    let settle = |layer: &[usize], targets: Vec<f32>, centres: &mut [f32]| {
        let pull = |(&index, target): (&usize, f32)| match nodes[index].is_trunk {
            true => Pull { towards: trunk, weight: TRUNK_WEIGHT },
            false => Pull { towards: target, weight: 1.0 },
        };
        separate(nodes, layer, layer.iter().zip(targets).map(pull), width, centres);
    };
    for _ in 0..RELAXATIONS {
        for layer in &layers[1..] {
            let under_parent = |&index: &usize| {
                let parent = nodes[index].parent;
                let middle = middle(nodes, &children[parent], centres).expect("it has this child");
                centres[index] + centres[parent] - middle
            };
            let targets = layer.iter().map(under_parent).collect();
            settle(layer, targets, centres);
        }
        for layer in layers.iter().rev() {
            let over_children =
                |&index: &usize| middle(nodes, &children[index], centres).unwrap_or(centres[index]);
            let targets = layer.iter().map(over_children).collect();
            settle(layer, targets, centres);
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

/// Where the parent of these siblings belongs.
fn middle(nodes: &[LayoutNode], siblings: &[usize], centres: &[f32]) -> Option<f32> {
    match siblings.iter().find(|&&child| nodes[child].is_trunk) {
        Some(&anchor) => Some(centres[anchor]),
        None => Some((centres[*siblings.first()?] + centres[*siblings.last()?]) / 2.0),
    }
}

/// Places each contour as close after the ones before it as it can go. `seen` may mirror them.
fn pack<'a>(contours: impl Iterator<Item = &'a Contour>, seen: fn(Extent) -> Extent) -> Vec<f32> {
    let mut frontier: Vec<f32> = Vec::new();
    let mut places = Vec::new();
    for contour in contours {
        let pushes = frontier.iter().zip(contour).map(|(taken, &extent)| taken + seen(extent).left);
        let place = pushes.reduce(f32::max).unwrap_or(0.0);
        frontier.resize(frontier.len().max(contour.len()), 0.0);
        for (taken, &extent) in frontier.iter_mut().zip(contour) {
            *taken = place + seen(extent).right;
        }
        places.push(place);
    }
    places
}

fn layers(nodes: &[LayoutNode]) -> Vec<Vec<usize>> {
    let mut layers: Vec<Vec<usize>> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        layers.resize(layers.len().max(node.layer + 1), Vec::new());
        layers[node.layer].push(index);
    }
    layers
}

/// The room that a straight trunk needs on either side. With less, a squeeze bends it.
pub(super) fn around_trunk(nodes: &[LayoutNode]) -> Extent {
    let taken = |side: &[usize]| side.iter().map(|&it| nodes[it].extent.width()).sum::<f32>();
    let mut needed = Extent::around(0.0);
    for layer in layers(nodes) {
        if let Some(place) = layer.iter().position(|&index| nodes[index].is_trunk) {
            let own = nodes[layer[place]].extent;
            needed.left = needed.left.max(taken(&layer[..place]) + own.left);
            needed.right = needed.right.max(taken(&layer[place + 1..]) + own.right);
        }
    }
    needed
}

/// A node's target position, and its weight.
struct Pull {
    towards: f32,
    weight: f32,
}

/// Puts the nodes of a layer as near to where they are pulled as they can be without overlapping.
/// Neighbours that collide join in a cluster, which stands at the mean of their pulls: this is
/// the pool-adjacent-violators algorithm.
fn separate(
    nodes: &[LayoutNode],
    layer: &[usize],
    pulls: impl Iterator<Item = Pull>,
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
    for (&index, Pull { towards, weight }) in layer.iter().zip(pulls) {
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
    let mut members = layer.iter();
    for cluster in clusters {
        for &index in members.by_ref().take(cluster.nodes) {
            centres[index] += cluster.space.min(width - taken).max(0.0);
        }
    }
}

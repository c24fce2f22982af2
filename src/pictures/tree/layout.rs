//! Places the nodes of a layered tree across the page. Order within a layer is kept, so edges
//! cannot cross.
//!
//! [`tidy`] follows Reingold and Tilford. Subtrees are laid out from the bottom up, then pushed
//! together until their outlines touch, with the parent centred above. Packing from the left and from
//! the right and taking the mean keeps a small subtree central between large ones.
//!
//! [`squeeze`] makes such a layout narrower, by letting parents stand off centre.

/// How often a squeezed layout draws parents and children together again.
const RELAXATIONS: usize = 12;
/// How much harder the trunk is to push aside than any other block.
const TRUNK_WEIGHT: f32 = 1000.0;

/// What the layout needs to know of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    /// The first block is the root, and its own parent. Each is followed by its subtree.
    pub parent: usize,
    pub layer: usize,
    pub reach: Reach,
    /// Whether it is part of the trunk: its parent stands straight above it, and not over the middle
    /// of its siblings.
    pub anchors: bool,
}

/// How far something extends to either side of a centre, with the space that it keeps clear.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub left: f32,
    pub right: f32,
}

impl Reach {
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

/// The centre of each block, measured from the left edge of the whole.
pub(super) struct Layout {
    pub centres: Vec<f32>,
    pub width: f32,
}

/// A subtree's reach in each of its layers, from its root down.
type Outline = Vec<Reach>;

pub(super) fn tidy(blocks: &[Block]) -> Layout {
    let children = children(blocks);
    let mut outlines = vec![Outline::new(); blocks.len()];
    // At first, from the parent's centre.
    let mut centres = vec![0.0; blocks.len()];

    for (index, block) in blocks.iter().enumerate().rev() {
        let family = &children[index];
        if let [only] = family[..] {
            outlines[index] = std::mem::take(&mut outlines[only]);
            outlines[index].insert(0, block.reach);
            continue;
        }
        let below = family.iter().map(|&child| &outlines[child]);
        let rightwards = pack(below.clone(), |reach| reach);
        let leftwards = pack(below.rev(), Reach::mirrored);
        for (place, &child) in family.iter().enumerate() {
            centres[child] = (rightwards[place] - leftwards[family.len() - 1 - place]) / 2.0;
        }
        let middle = middle(blocks, family, &centres).unwrap_or(0.0);
        let mut outline = vec![block.reach];
        for &child in family {
            centres[child] -= middle;
            for (layer, reach) in (1..).zip(&outlines[child]) {
                let right = reach.right + centres[child];
                match outline.get_mut(layer) {
                    Some(whole) => whole.right = right,
                    None => outline.push(Reach { left: reach.left - centres[child], right }),
                }
            }
        }
        outlines[index] = outline;
    }

    let left = outlines[0].iter().map(|reach| reach.left).fold(0.0, f32::max);
    let right = outlines[0].iter().map(|reach| reach.right).fold(0.0, f32::max);
    centres[0] = left;
    for index in 1..blocks.len() {
        centres[index] += centres[blocks[index].parent];
    }
    Layout { centres, width: left + right }
}

/// Narrows a layout to `width`, which must hold each of its layers.
pub(super) fn squeeze(blocks: &[Block], layout: &mut Layout, width: f32) {
    let children = children(blocks);
    let mut layers: Vec<Vec<usize>> = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        layers.resize(layers.len().max(block.layer + 1), Vec::new());
        layers[block.layer].push(index);
    }
    let centres = &mut layout.centres;
    for centre in centres.iter_mut() {
        *centre *= width / layout.width;
    }
    let trunk = trunk(blocks, &layers, centres[0], width);
    let settle = |layer: &[usize], wishes: Vec<f32>, centres: &mut [f32]| {
        let pull = |(&index, wish): (&usize, f32)| match blocks[index].anchors {
            true => Pull { towards: trunk, weight: TRUNK_WEIGHT },
            false => Pull { towards: wish, weight: 1.0 },
        };
        separate(blocks, layer, layer.iter().zip(wishes).map(pull), width, centres);
    };
    for _ in 0..RELAXATIONS {
        for layer in &layers[1..] {
            let under_parent = |&index: &usize| {
                let parent = blocks[index].parent;
                let middle = middle(blocks, &children[parent], centres).expect("it has this child");
                centres[index] + centres[parent] - middle
            };
            let wishes = layer.iter().map(under_parent).collect();
            settle(layer, wishes, centres);
        }
        for layer in layers.iter().rev() {
            let over_children = |&index: &usize| {
                middle(blocks, &children[index], centres).unwrap_or(centres[index])
            };
            let wishes = layer.iter().map(over_children).collect();
            settle(layer, wishes, centres);
        }
    }
    layout.width = width;
}

fn children(blocks: &[Block]) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); blocks.len()];
    for (child, block) in blocks.iter().enumerate().skip(1) {
        children[block.parent].push(child);
    }
    children
}

/// Where the parent of a family belongs.
fn middle(blocks: &[Block], family: &[usize], centres: &[f32]) -> Option<f32> {
    match family.iter().find(|&&child| blocks[child].anchors) {
        Some(&anchor) => Some(centres[anchor]),
        None => Some((centres[*family.first()?] + centres[*family.last()?]) / 2.0),
    }
}

/// Places each outline, as `seen`, as close after the ones before it as it can go.
fn pack<'a>(outlines: impl Iterator<Item = &'a Outline>, seen: fn(Reach) -> Reach) -> Vec<f32> {
    let mut frontier: Vec<f32> = Vec::new();
    let mut places = Vec::new();
    for outline in outlines {
        let pushes = frontier.iter().zip(outline).map(|(taken, &reach)| taken + seen(reach).left);
        let place = pushes.reduce(f32::max).unwrap_or(0.0);
        frontier.resize(frontier.len().max(outline.len()), 0.0);
        for (taken, &reach) in frontier.iter_mut().zip(outline) {
            *taken = place + seen(reach).right;
        }
        places.push(place);
    }
    places
}

/// The place nearest to `wish` where a trunk leaves room on both sides in every layer, if any does.
fn trunk(blocks: &[Block], layers: &[Vec<usize>], wish: f32, width: f32) -> f32 {
    let taken = |side: &[usize]| side.iter().map(|&it| blocks[it].reach.width()).sum::<f32>();
    let mut needed = Reach::around(0.0);
    for layer in layers {
        if let Some(place) = layer.iter().position(|&index| blocks[index].anchors) {
            let own = blocks[layer[place]].reach;
            needed.left = needed.left.max(taken(&layer[..place]) + own.left);
            needed.right = needed.right.max(taken(&layer[place + 1..]) + own.right);
        }
    }
    wish.max(needed.left).min(width - needed.right)
}

/// Where something would like to be, and how much that matters.
struct Pull {
    towards: f32,
    weight: f32,
}

/// Puts the blocks of a layer as near to where they are pulled as they can be without overlapping.
/// Neighbours that collide join in a run, which stands at the mean of their pulls.
fn separate(
    blocks: &[Block],
    layer: &[usize],
    pulls: impl Iterator<Item = Pull>,
    width: f32,
    centres: &mut [f32],
) {
    struct Run {
        blocks: usize,
        weight: f32,
        /// The free space on its left.
        space: f32,
    }
    let mut runs: Vec<Run> = Vec::new();
    let mut taken = 0.0;
    for (&index, Pull { towards, weight }) in layer.iter().zip(pulls) {
        centres[index] = taken + blocks[index].reach.left;
        taken += blocks[index].reach.width();
        let mut run = Run { blocks: 1, weight, space: towards - centres[index] };
        while let Some(before) = runs.pop_if(|before| before.space > run.space) {
            let sum = before.space * before.weight + run.space * run.weight;
            run.blocks += before.blocks;
            run.weight += before.weight;
            run.space = sum / run.weight;
        }
        runs.push(run);
    }
    let mut members = layer.iter();
    for run in runs {
        for &index in members.by_ref().take(run.blocks) {
            centres[index] += run.space.min(width - taken).max(0.0);
        }
    }
}

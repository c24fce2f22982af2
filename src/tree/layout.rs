//! A tidy layout for a layered tree, after Reingold and Tilford.
//!
//! Subtrees are laid out from the bottom up, then pushed together until their outlines touch, with
//! the parent centred above. Order within a layer is kept, so edges cannot cross. Packing from the
//! left and from the right and taking the mean keeps a small subtree central between large ones.

/// What the layout needs to know of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    /// The first block is the root, and its own parent. Every other comes after its parent.
    pub parent: usize,
    /// Its width, with the space that it keeps clear.
    pub width: f32,
    /// The layers that it fills: more than one only for a leaf.
    pub layers: usize,
    /// Whether its parent stands straight above it, and not over the middle of its siblings.
    pub anchors: bool,
}

/// The left and right edge in each layer of a subtree, from its root down.
type Outline = Vec<(f32, f32)>;

/// The centre of each block, measured from the left edge of the whole, and the width of the whole.
pub(super) fn tidy(blocks: &[Block]) -> (Vec<f32>, f32) {
    let mut children = vec![Vec::new(); blocks.len()];
    blocks.iter().enumerate().skip(1).for_each(|(child, block)| children[block.parent].push(child));
    let mut outlines = vec![Outline::new(); blocks.len()];
    let mut centres = vec![0.0; blocks.len()];

    for (index, block) in blocks.iter().enumerate().rev() {
        let below: Vec<_> =
            children[index].iter().map(|&child| std::mem::take(&mut outlines[child])).collect();
        let rightwards = pack(below.iter(), |(left, right)| (left, right));
        let leftwards = pack(below.iter().rev(), |(left, right)| (-right, -left));
        let places: Vec<_> = rightwards
            .iter()
            .zip(leftwards.iter().rev())
            .map(|(one, other)| (one - other) / 2.0)
            .collect();
        let anchor = children[index].iter().position(|&child| blocks[child].anchors);
        let middle = anchor.map_or_else(
            || places.first().zip(places.last()).map_or(0.0, |(first, last)| (first + last) / 2.0),
            |child| places[child],
        );

        let mut outline = vec![(-block.width / 2.0, block.width / 2.0); block.layers];
        for ((&child, place), edges) in children[index].iter().zip(places).zip(below) {
            centres[child] = place - middle;
            for (layer, (left, right)) in (1..).zip(edges) {
                let (left, right) = (left + centres[child], right + centres[child]);
                match outline.get_mut(layer) {
                    Some(edges) => edges.1 = right,
                    None => outline.push((left, right)),
                }
            }
        }
        outlines[index] = outline;
    }

    let (left, right) = outlines[0]
        .iter()
        .fold((0f32, 0f32), |all, layer| (all.0.min(layer.0), all.1.max(layer.1)));
    centres[0] = -left;
    (1..blocks.len()).for_each(|index| centres[index] += centres[blocks[index].parent]);
    (centres, right - left)
}

/// Places each outline, as `seen`, as close after the ones before it as it can go.
fn pack<'a>(
    outlines: impl Iterator<Item = &'a Outline>,
    seen: fn((f32, f32)) -> (f32, f32),
) -> Vec<f32> {
    let mut frontier: Vec<f32> = Vec::new();
    let place = |outline: &Outline| {
        let pushes = frontier.iter().zip(outline).map(|(taken, &edges)| taken - seen(edges).0);
        let place = pushes.reduce(f32::max).unwrap_or(0.0);
        frontier.resize(frontier.len().max(outline.len()), 0.0);
        frontier.iter_mut().zip(outline).for_each(|(taken, &edges)| *taken = place + seen(edges).1);
        place
    };
    outlines.map(place).collect()
}

//! Fits a tree into the available width, using the first of these layouts that is narrow and short enough:
//!
//! 1. A digit in every node, from the largest discs to the smallest.
//! 2. With `--repeats once`, the same with repeated branches replaced by references.
//! 3. Dots in the crowded rows. Dots shrink as far as they must, so no node is ever left out.

use super::layout::{self, Extent, LayoutNode, TreeLayout};
use super::options::{Repeats, Show};
use super::sizes::{DOT_PITCH, NAME_WIDTH, PrintedLine, SymbolForm, SymbolSizes};
use super::symbols::{self, Ending, Sharing, Symbol};
use super::view::{Role, TreeView};
use crate::look::ResolvedLook;

/// The sizes to try. Each gives a disc's diameter, the style of a node's second line, and the greatest ratio
/// of the tidy layout's width to the room's. Squeezing slants the edges, which is better than losing digits.
const DISCS: [(f32, PrintedLine, f32); 4] = [
    (26.0, PrintedLine::None, 0.9),
    (22.0, PrintedLine::None, 1.0),
    (18.0, PrintedLine::None, 1.35),
    (16.0, PrintedLine::None, 1.6),
];
/// The sizes to try with `--show all`, which draws nodes as boxes.
const BOXES: [(f32, PrintedLine, f32); 3] = [
    (22.0, PrintedLine::Words, 1.0),
    (18.0, PrintedLine::Words, 1.6),
    (18.0, PrintedLine::Short, 1.6),
];
/// A disc's diameter in a tree that also has dots, and in the compact tree that is the last resort for height.
const DISC_AMONG_DOTS: f32 = 18.0;
const COMPACT_DISC: f32 = 16.0;
/// For each attempt, the fewest nodes that a repeated branch must have to be replaced by a reference.
const SHARED_SIZES: [usize; 4] = [24, 12, 6, 2];
/// In a tree with dots, a row keeps its discs if they fill no more than this share of its free width.
const DISC_FILL: f32 = 0.7;
/// The share of a row that dots may fill. The rest keeps the branches apart.
const DOT_FILL: f32 = 0.88;
const FEW_DOTS: f32 = 3.0 * DOT_PITCH;
/// The least width that is reserved for each dot when the trunk is placed.
const HAIRLINE: f32 = 0.1;
/// A narrow tree is stretched by up to this factor, and stays this far from the sides.
const MOST_STRETCH: f32 = 2.4;
const STRETCH_MARGIN: f32 = 14.0;
/// When the tree is a single path, the greatest distance between the columns of the digits 0 to 7.
const DIGIT_STEP: f32 = 44.0;

/// Symbols that have been placed across the room, measured from its left edge.
pub(super) struct Arrangement {
    pub sizes: SymbolSizes,
    pub symbols: Vec<Symbol>,
    /// Whether the answer's path is a straight line.
    pub has_trunk: bool,
}

impl Arrangement {
    pub fn is_on_trunk(&self, symbol: &Symbol) -> bool {
        self.has_trunk && symbol.role == Role::Answer
    }
}

pub(super) struct Fitter<'a> {
    pub view: &'a TreeView<'a>,
    pub width: f32,
    /// For each node, the room that is reserved beside it for labels.
    pub margins: Vec<Extent>,
}

impl Fitter<'_> {
    /// The most detailed upright arrangement that `is_short` accepts, or else the shortest.
    /// It is `None` only if the labels alone are wider than the room.
    pub fn upright(
        &self,
        look: &ResolvedLook,
        is_short: impl Fn(&Arrangement) -> bool,
    ) -> Option<Arrangement> {
        let shows_all = self.view.options.show == Show::All;
        let shapes =
            (self.view.options.repeats == Repeats::Once).then(|| symbols::shapes(self.view));
        let mut sharings = vec![None];
        if let Some(shapes) = &shapes {
            sharings.extend(SHARED_SIZES.map(|least_size| Some(Sharing { shapes, least_size })));
        }
        for &sharing in &sharings {
            for &(disc, printed, squeeze) in if shows_all { &BOXES[..] } else { &DISCS[..] } {
                let tree = self.labelled(SymbolSizes::new(look, disc, printed), squeeze, sharing);
                if tree.as_ref().is_some_and(&is_short) {
                    return tree;
                }
            }
        }
        let printed = if shows_all { PrintedLine::Short } else { PrintedLine::None };
        let sizes = SymbolSizes::new(look, DISC_AMONG_DOTS, printed);
        // With `--repeats once`, a tree of dots takes its threshold from the middle of `SHARED_SIZES`.
        let sharing = sharings[sharings.len() / 2];
        self.dotted(sizes, sharing).filter(is_short).or_else(|| {
            let mut sizes = SymbolSizes::new(look, COMPACT_DISC, PrintedLine::None);
            sizes.is_compact = true;
            self.dotted(sizes, None)
        })
    }

    /// An arrangement with every node labelled, if the tidy layout is at most `most_squeeze` times the room's width.
    fn labelled(
        &self,
        sizes: SymbolSizes,
        most_squeeze: f32,
        sharing: Option<Sharing>,
    ) -> Option<Arrangement> {
        let symbols = symbols::symbols(self.view, &sizes, sharing);
        let tree = Arrangement { sizes, symbols, has_trunk: self.wants_trunk() };
        let nodes = self.layout_nodes(&tree);
        if layout::least_room(&nodes).width() > self.width {
            return None;
        }
        let layout = layout::tidy(&nodes);
        let is_narrow_enough = layout.width <= self.width * most_squeeze;
        is_narrow_enough.then(|| self.place(tree, &nodes, layout))
    }

    /// An arrangement of dots, in which rows at the top and bottom keep their discs if there is room. The
    /// trunk is straight unless the labels beside it leave too little room for a straight one.
    pub fn dotted(&self, sizes: SymbolSizes, sharing: Option<Sharing>) -> Option<Arrangement> {
        let symbols = symbols::symbols(self.view, &sizes, sharing);
        let labelled = Arrangement { sizes, symbols, has_trunk: self.wants_trunk() };
        let bent = Arrangement { symbols: labelled.symbols.clone(), has_trunk: false, ..labelled };
        self.shrink(labelled).or_else(|| self.shrink(bent))
    }

    fn shrink(&self, mut tree: Arrangement) -> Option<Arrangement> {
        let discs: Vec<_> = tree.symbols.iter().map(|symbol| symbol.form.clone()).collect();
        let mut needed_with_dots = |pitch| {
            for symbol in &mut tree.symbols {
                let is_tagged = symbol.name.is_some() || symbol.is_reference();
                if !is_tagged && !self.view.nodes[symbol.node].is_kept {
                    symbol.form = SymbolForm::Dot { pitch };
                }
            }
            layout::least_room(&self.layout_nodes(&tree))
        };
        let (least, wanted) = (needed_with_dots(HAIRLINE), needed_with_dots(DOT_PITCH));
        if least.width() > self.width {
            return None;
        }
        // Each side of the trunk gets spare width in proportion to what its dots need. A left side
        // with only a few dots gets enough for them all, up to a quarter of the spare width.
        let (spare, left_wants) = (self.width - least.width(), wanted.left - least.left);
        let share = spare * left_wants / (wanted.width() - least.width()).max(1.0);
        let trunk = least.left + share.max(left_wants.min(FEW_DOTS).min(spare / 4.0));

        let nodes = self.layout_nodes(&tree);
        for side in self.sides(&tree, &nodes, trunk) {
            let disc_width = |&dot: &usize| tree.sizes.width_taken(&discs[dot], Role::Match);
            let has_room = |row: &&RowPart| {
                row.dots.iter().map(disc_width).sum::<f32>() <= row.free.max(0.0) * DISC_FILL
            };
            let at_top = side.iter().take_while(has_room).count();
            let at_bottom = side.iter().rev().take_while(has_room).count();
            for (row, RowPart { dots, free }) in side.iter().enumerate() {
                let has_discs = row < at_top || row + at_bottom >= side.len();
                let pitch = (free * DOT_FILL / dots.len() as f32).min(DOT_PITCH);
                for &dot in dots {
                    let symbol = &mut tree.symbols[dot];
                    let is_cross = tree.sizes.is_compact && symbol.ending == Some(Ending::Cross);
                    symbol.form = match has_discs && !is_cross {
                        true => discs[dot].clone(),
                        false => SymbolForm::Dot { pitch },
                    };
                }
            }
        }
        let nodes = self.layout_nodes(&tree);
        let layout = layout::tidy(&nodes);
        Some(self.place(tree, &nodes, layout))
    }

    /// The rows on the left of the trunk, and those on its right. With no trunk, all are on the left.
    fn sides(&self, tree: &Arrangement, nodes: &[LayoutNode], trunk: f32) -> [Vec<RowPart>; 2] {
        let part = |members: &[usize], width: f32| {
            let (dots, others): (Vec<usize>, Vec<usize>) =
                members.iter().partition(|&&index| tree.symbols[index].is_dot());
            let taken: f32 = others.iter().map(|&index| nodes[index].extent.width()).sum();
            RowPart { dots, free: width - taken }
        };
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for row in layout::rows(nodes) {
            let Some(place) = row.iter().position(|&index| nodes[index].is_trunk) else {
                left.push(part(&row, self.width));
                continue;
            };
            let own = nodes[row[place]].extent;
            left.push(part(&row[..place], trunk - own.left));
            right.push(part(&row[place + 1..], self.width - trunk - own.right));
        }
        [left, right]
    }

    /// Whether to draw the answer's path straight. A teaching diagram centres each parent instead.
    fn wants_trunk(&self) -> bool {
        self.view.shows_answer() && !self.view.options.is_teaching() && !self.view.is_lone_path
    }

    fn layout_nodes(&self, tree: &Arrangement) -> Vec<LayoutNode> {
        let node = |symbol: &Symbol| {
            let mut extent = Extent::around(tree.sizes.width_taken(&symbol.form, symbol.role));
            if !symbol.is_reference() {
                extent.left += self.margins[symbol.node].left;
                extent.right += self.margins[symbol.node].right;
            }
            if symbol.name.is_some() {
                extent.right += NAME_WIDTH;
            }
            let is_trunk = tree.is_on_trunk(symbol);
            // The greedy path is straight too, once it has left the trunk.
            let is_under_parent = is_trunk
                || (symbol.role == Role::Greedy
                    && tree.symbols[symbol.parent].role == Role::Greedy);
            LayoutNode { parent: symbol.parent, row: symbol.row, extent, is_trunk, is_under_parent }
        };
        tree.symbols.iter().map(node).collect()
    }

    /// Squeezes or stretches a tidy layout to suit the room.
    fn place(
        &self,
        mut tree: Arrangement,
        nodes: &[LayoutNode],
        mut layout: TreeLayout,
    ) -> Arrangement {
        if self.view.is_lone_path {
            for (centre, node) in layout.centres.iter_mut().zip(&self.view.nodes) {
                let digit = node.digit.filter(|_| node.row > 0);
                *centre = self.width / 2.0 + digit.map_or(0.0, |it| digit_offset(it, self.width));
            }
        } else if layout.width > self.width {
            layout::squeeze(nodes, &mut layout, self.width);
        } else {
            layout::stretch(nodes, &mut layout, self.width - 2.0 * STRETCH_MARGIN, MOST_STRETCH);
            for centre in &mut layout.centres {
                *centre += (self.width - layout.width) / 2.0;
            }
        }
        for (symbol, x) in tree.symbols.iter_mut().zip(layout.centres) {
            symbol.at.0 = x;
        }
        tree
    }
}

/// When the tree is a single path, each digit from 0 to 7 has its own column. Returns the offset of that
/// column from the top node, which stands in the middle of a room of this `width`.
pub(super) fn digit_offset(digit: u8, width: f32) -> f32 {
    (f32::from(digit) - 3.5) * (width / 8.0).min(DIGIT_STEP)
}

/// The dots in a row on one side of the trunk, and the width that the other symbols leave them.
struct RowPart {
    dots: Vec<usize>,
    free: f32,
}

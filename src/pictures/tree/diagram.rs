//! Places every symbol of a tree in the room: first horizontally (`fit`), and then vertically (`rows`).

use tiny_skia::Rect;

use super::annotations::Annotations;
use super::columns::Columns;
use super::fit::{Arrangement, Fitter};
use super::pen::TreePen;
use super::rows::{Reach, Rows};
use super::sizes::{ARROW_WIDTH, SymbolSizes};
use super::symbols::Symbol;
use super::view::TreeView;
use crate::page::{PageBuilder, Room};

/// The room around the top node, for the column headings and the note beside it.
const TOP_ROW: Reach = Reach { above: 18.0, below: 13.0 };
/// The least distance from the top node to the sides, so that the trunk is not pressed against one.
const TRUNK_INSET: f32 = 30.0;
/// A tree with more rows than this cannot keep to the page's height limit, so it does not try.
const MOST_LIMITED_ROWS: usize = 21;
/// The height that such a tree gets for each row.
const DEEP_ROW_HEIGHT: f32 = 48.0;

pub(super) struct Diagram<'a> {
    pub pen: TreePen<'a>,
    pub room: Room,
    pub columns: Columns,
    pub rows: Rows,
    /// In depth-first order.
    pub symbols: Vec<Symbol>,
}

impl<'a> Diagram<'a> {
    /// Lays the tree out in `room`. Returns `None` if there is no room for the annotations.
    pub fn new(
        view: &TreeView,
        page: &PageBuilder<'a>,
        room: Room,
        annotations: &Annotations,
    ) -> Option<Self> {
        let look = page.look;
        let columns = Columns::new(view, page, room);
        let (mut margins, mut reaches) = annotations.room_needed(view);
        for (margin, node) in margins.iter_mut().zip(&view.nodes).skip(1) {
            if view.rows[node.row].len() > 1 {
                margin.left = margin.left.max(columns.overhang(node.row, look) + ARROW_WIDTH);
            }
        }
        if !page.is_narrow() && !view.is_sideways() {
            margins[0].left = margins[0].left.max(TRUNK_INSET);
            margins[0].right = margins[0].right.max(TRUNK_INSET);
        }
        let fitter = Fitter { view, width: columns.across.end - columns.across.start, margins };

        let (tree, rows) = if view.is_sideways() {
            let widths = || reaches.iter().map(|reach| reach.above + reach.below);
            let even = room.width / view.rows.len() as f32;
            let excess: f32 = widths().map(|width| (width - even).max(0.0)).sum();
            let pitch = (room.width - excess) / view.rows.len() as f32;
            let tree = fitter.dotted(SymbolSizes::sideways(look, pitch), None)?;
            let rows = Rows::new(&tree, &reaches, room.left, room.width);
            if rows.is_too_tall && excess > 0.0 {
                return None;
            }
            (tree, rows)
        } else {
            reaches[0].include(TOP_ROW.above, TOP_ROW.below);
            let height = match view.rows.len() {
                rows if rows > MOST_LIMITED_ROWS && room.height.is_none() => {
                    rows as f32 * DEEP_ROW_HEIGHT
                }
                _ => room.max_height(),
            };
            let rows_of = |tree: &Arrangement| Rows::new(tree, &reaches, room.top, height);
            let tree = fitter.upright(look, |tree| !rows_of(tree).is_too_tall)?;
            let rows = rows_of(&tree);
            (tree, rows)
        };

        let Arrangement { sizes, mut symbols, .. } = tree;
        for symbol in &mut symbols {
            symbol.at = (columns.across.start + symbol.at.0, rows.centre(symbol.row));
        }
        let is_transparent = view.options.page.transparent;
        let pen = TreePen { look, inks: &look.inks, sizes, is_transparent };
        Some(Self { pen, room, columns, rows, symbols })
    }

    /// Where the tree ends on the page.
    pub fn bottom(&self) -> f32 {
        if self.pen.sizes.is_sideways { self.columns.across.end } else { self.rows.bottom }
    }

    /// The part of the page that a symbol covers.
    pub fn bounds(&self, symbol: &Symbol) -> Rect {
        let (x, y) = self.pen.sizes.transposed(symbol.at);
        let (width, height) = self.pen.sizes.size(&symbol.form, symbol.role);
        Rect::from_xywh(x - width / 2.0, y - height / 2.0, width, height).expect("it has a size")
    }

    /// The index of a node's symbol. The node must not be inside a branch that a reference replaces.
    pub fn symbol_of(&self, node: usize) -> usize {
        self.symbols.partition_point(|symbol| symbol.node < node)
    }
}

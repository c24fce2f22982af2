//! Gives every symbol of a tree its place in the room.

use tiny_skia::Rect;

use super::fit::{self, Arrangement};
use super::labels;
use super::options::{Labels, Show};
use super::pen::TreePen;
use super::rows::{RowContents, RowLabels, Rows};
use super::sizes::{self, SymbolForm, SymbolSizes};
use super::symbols::Symbol;
use super::view::{Role, TreeView};
use crate::page::{PageBuilder, Room};
use crate::scene::Point;

/// The most between one digit's column and the next, in the path of a solver.
const DIGIT_STEP: f32 = 44.0;
/// Above the top node, for the headings of the columns and the words beside it.
const HEADROOM: f32 = 12.0;

/// What hangs under a node that has no children in the picture.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum BranchEnd {
    Cross,
    Cut,
    Reference(String),
}

pub(super) struct PlacedSymbol {
    pub symbol: Symbol,
    /// Its centre, before a sideways tree is transposed.
    pub at: Point,
    pub ending: Option<BranchEnd>,
    /// The tag that other symbols refer to it by.
    pub name: Option<String>,
    /// The smaller digits that a solver ruled out in its place, and where they stand.
    pub ruled_out: Vec<(u8, f32)>,
}

pub(super) struct Diagram<'a> {
    pub pen: TreePen<'a>,
    pub room: Room,
    pub row_labels: RowLabels,
    pub rows: Rows,
    pub placed: Vec<PlacedSymbol>,
    /// The symbols from the fork that the search first backs up to, down to the first dead end.
    pub backtrack: Vec<usize>,
}

/// Whether a tree grows to the right: a card or a square is too low for a deep one to grow down.
/// Its nodes and the numbers over them must then be single digits.
pub(super) fn lies_sideways(view: &TreeView) -> bool {
    let targets = &view.record.search.must_print()[view.offset..][..view.layers];
    view.options.page.size().1.is_some()
        && (5..=20).contains(&view.layers)
        && view.options.label_kind() == Labels::Digit
        && targets.iter().all(|numbers| numbers.len() <= 1)
}

impl<'a> Diagram<'a> {
    /// `margins` is the room to keep on the left of some nodes, if there is any to spare.
    pub fn new(
        view: &TreeView,
        page: &PageBuilder<'a>,
        room: Room,
        margins: &[(usize, f32)],
    ) -> Self {
        let (look, is_sideways) = (page.look, lies_sideways(view));
        let row_labels = RowLabels::new(view, look, room, page.is_narrow(), is_sideways);
        let (start, length) = match is_sideways {
            true => (room.left, Some(room.width)),
            false => (room.top + HEADROOM, room.height.map(|height| height - HEADROOM)),
        };
        let choices = SymbolSizes::choices(look, view.options.show == Show::All);
        let compact = length
            .map(|length| length / (view.layers + 1) as f32)
            .filter(|&pitch| is_sideways || pitch < choices[0].least_pitch())
            .map(|pitch| SymbolSizes::compact(look, pitch, is_sideways));
        let across = &row_labels.across;
        let Arrangement { sizes, symbols, centres } =
            fit::fit(view, across.end - across.start, choices, compact, margins);

        let mut placed = Vec::new();
        let mut names = 0;
        for (symbol, centre) in symbols.into_iter().zip(centres) {
            let name = symbol.is_named.then(|| labels::tag(names));
            names += usize::from(symbol.is_named);
            let (at, ending) = ((across.start + centre, 0.0), ending(view, &symbol, &placed));
            placed.push(PlacedSymbol { symbol, at, ending, name, ruled_out: Vec::new() });
        }
        let shows_digits = view.options.label_kind() == Labels::Digit && !sizes.two_lines;
        if view.record.is_solver_path() && shows_digits {
            spread_by_digit(view, &mut placed, across.start, across.end);
        }
        let mut contents = vec![RowContents::default(); view.layers + 1];
        for one in placed.iter().filter(|_| !sizes.is_compact) {
            let row = &mut contents[one.symbol.layer];
            let (_, height) = sizes.size(&one.symbol.form, one.symbol.role);
            row.hanging = row.hanging.max(height / 2.0 + one.hanging() - sizes.half_height());
            row.sweep = row.sweep.max((one.at.0 - placed[one.symbol.parent].at.0).abs());
        }
        let rows = Rows::new(&sizes, contents, start, length);
        for one in &mut placed {
            one.at.1 = rows.centres[one.symbol.layer];
        }
        let is_transparent = view.options.page.transparent;
        let pen = TreePen { look, inks: &look.inks, sizes, is_transparent };
        Self { pen, room, row_labels, rows, backtrack: backtrack(view, &placed), placed }
    }

    /// The part of the page that the tree has, without the columns beside it.
    pub fn area(&self) -> Rect {
        let (across, sizes) = (&self.row_labels.across, &self.pen.sizes);
        let start = if sizes.is_sideways { self.room.left } else { self.room.top };
        let (left, top) = sizes.transposed((across.start, start));
        let (right, bottom) = sizes.transposed((across.end, self.rows.bottom));
        Rect::from_ltrb(left, top, right, bottom).expect("a tree has some room")
    }

    /// The part of the page that a symbol covers.
    pub fn bounds(&self, index: usize) -> Rect {
        let PlacedSymbol { symbol, at, .. } = &self.placed[index];
        let (x, y) = self.pen.sizes.transposed(*at);
        let (width, height) = self.pen.sizes.size(&symbol.form, symbol.role);
        Rect::from_xywh(x - width / 2.0, y - height / 2.0, width, height).expect("it has a size")
    }

    /// The symbol of a node, unless it is folded away.
    pub fn symbol_of(&self, node: usize) -> Option<usize> {
        self.placed.iter().position(|one| one.symbol.node == node && !one.is_fold())
    }
}

impl PlacedSymbol {
    pub fn is_fold(&self) -> bool {
        matches!(self.symbol.form, SymbolForm::Fold(_))
    }

    /// The height of what hangs under it. A dot that is a dead end is drawn as its cross.
    fn hanging(&self) -> f32 {
        match (&self.symbol.form, &self.ending) {
            (SymbolForm::Fold(_), _) => sizes::COUNT_HEIGHT,
            (_, None) | (SymbolForm::Dot, Some(BranchEnd::Cross)) => 0.0,
            (_, Some(BranchEnd::Cross)) => sizes::CROSS_HEIGHT,
            (_, Some(BranchEnd::Cut)) => sizes::CUT_HEIGHT,
            (_, Some(BranchEnd::Reference(_))) => sizes::REFERENCE_HEIGHT,
        }
    }
}

/// Gives each digit a column, so that a lone path shows which smaller digits were ruled out.
fn spread_by_digit(view: &TreeView, placed: &mut [PlacedSymbol], left: f32, right: f32) {
    let step = ((right - left) / 8.0).min(DIGIT_STEP);
    let x = |digit: u8| (left + right) / 2.0 + (f32::from(digit) - 3.5) * step;
    for one in &mut placed[1..] {
        if let Some(digit) = view.nodes[one.symbol.node].digit {
            one.at.0 = x(digit);
            one.ruled_out = (0..digit).map(|smaller| (smaller, x(smaller))).collect();
        }
    }
}

fn ending(view: &TreeView, symbol: &Symbol, earlier: &[PlacedSymbol]) -> Option<BranchEnd> {
    let node = &view.nodes[symbol.node];
    if let Some(first) = symbol.repeats {
        return earlier[first].name.clone().map(BranchEnd::Reference);
    }
    match symbol.form {
        SymbolForm::Fold(_) => None,
        SymbolForm::Labelled(_) if node.role == Role::Rejected => Some(BranchEnd::Cross),
        _ if view.is_crossed(node) => Some(BranchEnd::Cross),
        _ if node.is_cut => Some(BranchEnd::Cut),
        _ => None,
    }
}

/// The symbols of the first backtrack, if all are drawn with nothing on their left for its arrow to hit.
fn backtrack(view: &TreeView, placed: &[PlacedSymbol]) -> Vec<usize> {
    let leftmost = |node: usize| {
        let index = placed.iter().position(|one| one.symbol.layer == view.nodes[node].layer)?;
        (placed[index].symbol.node == node && !placed[index].is_fold()).then_some(index)
    };
    view.first_backtrack().into_iter().map(leftmost).collect::<Option<_>>().unwrap_or_default()
}

//! The legend, which explains only the symbols that this picture uses and its labels do not.

use super::diagram::{BranchEnd, Diagram, PlacedSymbol};
use super::options::Show;
use super::pen::{SWATCH, TreePen};
use super::sizes::{CUT_HEIGHT, NAME_WIDTH, REFERENCE_HEIGHT, SymbolForm, SymbolSizes};
use super::view::{Role, TreeView};
use crate::page::Entry;

/// A legend with this many entries leaves out those that a reader can guess. A square has one line.
const ENOUGH: usize = 4;
const ENOUGH_ON_A_SQUARE: usize = 2;
const SIGN_WIDTH: f32 = 12.0;

pub(super) fn entries<'a>(view: &TreeView, diagram: &Diagram<'a>) -> Vec<Entry<'a>> {
    let [_, sizes, _] = SymbolSizes::choices(diagram.pen.look, diagram.pen.sizes.two_lines);
    let pen = TreePen { sizes: SymbolSizes { is_compact: true, ..sizes }, ..diagram.pen };
    // The start is no digit, and needs no explaining.
    let digits = &diagram.placed[usize::from(view.top.is_none())..];
    let any = |test: &dyn Fn(&PlacedSymbol) -> bool| digits.iter().any(test);
    let has_role = |role| any(&|one| one.symbol.role == role);
    let node = |role, meaning| Entry::new(meaning, SWATCH, move |at| pen.swatch(role, at));

    let mut entries = Vec::new();
    let is_square = diagram.room.height.is_some();
    let fits = if view.prints_backwards && !is_square {
        "prints its row’s number"
    } else {
        "a digit that fits"
    };
    if !view.record.is_solver_path() && !digits.is_empty() {
        entries.push(node(Role::Match, fits));
    }
    if has_role(Role::Rejected) || any(&|one| one.ending == Some(BranchEnd::Cross)) {
        let meaning = if view.options.show == Show::All { "rejected" } else { "dead end" };
        entries.push(Entry::new(meaning, SIGN_WIDTH, move |at| vec![pen.cross(at, 7.0)]));
    }
    for (role, meaning) in
        [(Role::Solution, "leads to a larger A"), (Role::CutShort, "left unfinished")]
    {
        entries.extend(has_role(role).then(|| node(role, meaning)));
    }
    if any(&|one| one.symbol.is_named) {
        entries.push(Entry::new("the same branch below", 2.0 * NAME_WIDTH, move |(x, y)| {
            let copy = (x + NAME_WIDTH * 0.6, y - REFERENCE_HEIGHT * 0.55);
            [pen.name("a", (x - NAME_WIDTH, y)), pen.reference("a", copy, Role::Match)].concat()
        }));
    }
    if any(&PlacedSymbol::is_fold) {
        let fold = move |at| pen.symbol(&SymbolForm::Fold(0..0), Role::Match, at);
        entries.push(Entry::new("more nodes", SIGN_WIDTH, fold));
    }
    if any(&|one| one.ending == Some(BranchEnd::Cut)) && !diagram.pen.sizes.is_compact {
        let dots = move |(x, y)| pen.cut((x, y - CUT_HEIGHT * 0.6), Role::Match);
        entries.push(Entry::new("goes on", SIGN_WIDTH / 2.0, dots));
    }
    if any(&|one| !one.ruled_out.is_empty()) {
        entries.push(Entry::new("proved impossible", SIGN_WIDTH, move |at| pen.ruled_out(3, at)));
    }

    let enough = if is_square { ENOUGH_ON_A_SQUARE } else { ENOUGH };
    if has_role(Role::Greedy) && entries.len() < enough + usize::from(is_square) {
        entries.insert(0, node(Role::Greedy, "greed: always the smallest"));
    }
    // The answer's path ends on its label, unless it is cut.
    if has_role(Role::Answer) && (view.is_cut() || entries.len() < enough + usize::from(!is_square))
    {
        entries.insert(0, node(Role::Answer, "smallest A"));
    }
    if view.moves && entries.len() < enough {
        entries.push(node(Role::Active, "being tried"));
    }
    if is_square {
        // The first are the easiest to guess.
        entries.drain(..entries.len().saturating_sub(ENOUGH_ON_A_SQUARE + 1));
    }
    entries
}

//! The legend, which lists exactly the colours and signs that a tree uses.

use super::diagram::Diagram;
use super::options::Show;
use super::pen::{CROSS, SWATCH, TreePen};
use super::sizes::{DOT_PITCH, ENDING_HEIGHT, NAME_WIDTH, SymbolForm};
use super::symbols::{Ending, Symbol};
use super::view::{Role, TreeView};
use crate::page::Entry;
use crate::scene::{Item, arrow};

const SIGN_WIDTH: f32 = 12.0;

/// Each role's meaning, and a shorter one for a square.
const ROLES: [(Role, &str, &str); 6] = [
    (Role::Answer, "smallest A", "smallest A"),
    (Role::Solution, "leads to another solution", "other solutions"),
    (Role::Greedy, "greedy path: the lowest digit that fits", "greedy path"),
    (Role::Match, "a digit that fits", "a digit that fits"),
    (Role::Fruitless, "fits, but fails later", "fails later"),
    (Role::CutShort, "left unfinished", "unfinished"),
];

pub(super) fn entries<'a>(view: &TreeView, diagram: &Diagram<'a>) -> Vec<Entry<'a>> {
    let mut pen = diagram.pen;
    pen.sizes.is_sideways = false;
    // The node labelled "A" is not a digit, so it needs no entry.
    let digits = &diagram.symbols[usize::from(view.top.is_none())..];
    let any = |test: &dyn Fn(&Symbol) -> bool| digits.iter().any(test);
    let has_sign = |ending| any(&|it| it.ending == Some(ending) && !it.is_crowded());

    let mut entries = Vec::new();
    for (role, long, short) in ROLES {
        let meaning = if diagram.room.height.is_some() { short } else { long };
        if any(&|it| it.role == role && !it.is_dot()) {
            entries.push(Entry::new(meaning, SWATCH, move |at| pen.swatch(role, at)));
        } else if any(&|it| it.role == role) {
            entries.push(dot_on_a_line(pen, role, meaning));
        }
    }
    if has_sign(Ending::Cross) {
        let meaning = if view.options.show == Show::All { "rejected" } else { "dead end" };
        entries.push(Entry::new(meaning, SIGN_WIDTH, move |at| vec![pen.cross(at, CROSS)]));
    }
    if !view.first_backtrack().is_empty() {
        let up = move |(x, y)| arrow(&[(x, y + 7.0), (x, y - 7.0)], pen.inks.text).into();
        entries.push(Entry::new("back up", SIGN_WIDTH, up));
    }
    if has_sign(Ending::Cut) {
        let dots =
            move |(x, y)| pen.ending(Ending::Cut, (x, y - ENDING_HEIGHT * 0.6), Role::Fruitless);
        entries.push(Entry::new("goes on", SIGN_WIDTH / 2.0, dots));
    }
    if any(&Symbol::is_reference) {
        entries.push(Entry::new("a branch and its copy", 2.0 * NAME_WIDTH, move |(x, y)| {
            let copy = SymbolForm::Reference("a".into());
            let copy = pen.symbol(&copy, Role::Match, (x + NAME_WIDTH * 0.6, y));
            [pen.name("a", (x - NAME_WIDTH, y)), copy].concat()
        }));
    }
    if any(&|it| !diagram.ruled_out(view, it).is_empty()) {
        entries.push(Entry::new("ruled out", SIGN_WIDTH, move |at| pen.ruled_out(3, at)));
    }
    if view.moves {
        entries.push(Entry::new("being tried", SWATCH, move |at| pen.swatch(Role::Active, at)));
    }
    entries
}

/// The entry for a role whose nodes are all drawn as dots.
fn dot_on_a_line<'a>(pen: TreePen<'a>, role: Role, meaning: &str) -> Entry<'a> {
    Entry::new(meaning, SWATCH, move |(x, y)| {
        let (ink, line) = pen.stroke(role);
        let edge = Item::polyline(&[(x - SWATCH / 2.0, y), (x + SWATCH / 2.0, y)], line, ink);
        [vec![edge], pen.symbol(&SymbolForm::Dot { pitch: DOT_PITCH }, role, (x, y))].concat()
    })
}

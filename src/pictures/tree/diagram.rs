//! All that is decided about a tree's drawing, in a form that needs the search no more.

use super::fit::{self, Arrangement};
use super::glyph::{self, Pen};
use super::labels;
use super::marks::{Form, Mark};
use super::prose;
use super::table::{Columns, Rows};
use super::view::{Role, View};
use super::{Labels, Show};
use crate::look::Look;
use crate::page::{PageOptions, Room};
use crate::scene::{Item, Point};

/// The height of the line that tells a moving search's moves, and of the one with the answer.
pub(super) const STATUS_HEIGHT: f32 = 30.0;
pub(super) const RESULT_HEIGHT: f32 = 26.0;
/// The most between one digit's column and the next, in the path of a solver.
const DIGIT_STEP: f32 = 44.0;

/// What hangs under a node that has no children in the picture.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ending {
    Cross,
    Cut,
    Reference(String),
}

/// A mark in its place.
pub(super) struct Placed {
    pub mark: Mark,
    pub at: Point,
    pub ending: Option<Ending>,
    /// The tag that other marks refer to it by.
    pub name: Option<String>,
    /// The smaller digits that a solver ruled out in its place, and where they stand.
    pub ruled_out: Vec<(u8, f32)>,
}

pub(super) struct Diagram {
    pub look: Look,
    pub pen: Pen,
    pub room: Room,
    pub columns: Columns,
    pub rows: Rows,
    pub placed: Vec<Placed>,
    /// The marks from the fork that the search first backs up to, down to the first dead end.
    pub backtrack: Vec<usize>,
    /// For each layer below the top, the candidates that matched, whether they are drawn or not.
    pub matches: Vec<Vec<u32>>,
    /// The line under the tree that states the answer, in ways that get shorter.
    pub result: Vec<String>,
}

impl Diagram {
    pub fn new(view: &View, look: &Look, page: &PageOptions, room: Room, is_narrow: bool) -> Self {
        let columns = Columns::new(view, room, is_narrow);
        let result = if page.bare || page.is_card() { Vec::new() } else { prose::result(view) };
        let Arrangement { metrics, marks, centres } =
            fit::fit(view, columns.tree_width(), room.height);
        let pen = Pen { inks: look.inks, metrics, is_transparent: page.transparent };

        let mut placed = Vec::new();
        let mut names = 0;
        for (mark, centre) in marks.into_iter().zip(centres) {
            let name = mark.is_named.then(|| labels::tag(names));
            names += usize::from(mark.is_named);
            let ending = ending(view, &mark, &placed).filter(|_| !metrics.is_silhouette);
            let at = (columns.tree_left() + centre, 0.0);
            placed.push(Placed { mark, at, ending, name, ruled_out: Vec::new() });
        }
        let mut hanging = vec![0.0_f32; view.layers + 1];
        for one in placed.iter().filter(|_| !metrics.is_silhouette) {
            let below = one.size(&pen).1 / 2.0 + one.hanging_height() - metrics.half_height();
            hanging[one.mark.layer] = hanging[one.mark.layer].max(below);
        }
        let top = room.top + if page.moves() { STATUS_HEIGHT } else { 0.0 };
        let rows = Rows::new(&metrics, hanging, top, room.height.map(|it| it - metrics.disc));
        for one in &mut placed {
            one.at.1 = rows.y(one.mark.layer);
        }

        let backtrack = backtrack(view, &placed);
        let matches = matches(view);
        let look = look.clone();
        let mut diagram =
            Self { look, pen, room, columns, rows, placed, backtrack, matches, result };
        let shows_digits = view.options.label_kind() == Labels::Digit
            && view.options.show != Show::All
            && !view.hides_answer;
        if view.record.is_solver_path() && shows_digits {
            diagram.spread_by_digit(view);
        }
        diagram
    }

    pub fn height(&self) -> f32 {
        let result = if self.result.is_empty() { 0.0 } else { RESULT_HEIGHT };
        self.rows.bottom() + result - self.room.top
    }

    /// What never moves.
    pub fn backdrop(&self) -> Vec<Item> {
        self.columns.items(&self.rows, &self.pen, &self.look)
    }

    /// Gives each digit a column, so that a lone path shows which smaller digits were ruled out.
    fn spread_by_digit(&mut self, view: &View) {
        let width = self.columns.tree_width();
        let middle = self.columns.tree_left() + width / 2.0;
        let x = |digit: u8| middle + (f32::from(digit) - 3.5) * (width / 8.0).min(DIGIT_STEP);
        for one in &mut self.placed[1..] {
            let digit = view.nodes[one.mark.node].digit;
            one.at.0 = x(digit);
            one.ruled_out = (0..digit).map(|smaller| (smaller, x(smaller))).collect();
        }
    }
}

impl Placed {
    pub fn size(&self, pen: &Pen) -> (f32, f32) {
        pen.metrics.size(&self.mark.form, self.mark.role)
    }

    fn hanging_height(&self) -> f32 {
        match (&self.mark.form, &self.ending) {
            (Form::Fold(_), _) => glyph::COUNT_HEIGHT,
            (_, Some(Ending::Cross)) => glyph::CROSS_HEIGHT,
            (_, Some(Ending::Cut)) => glyph::CUT_HEIGHT,
            (_, Some(Ending::Reference(_))) => glyph::REFERENCE_HEIGHT,
            (_, None) => 0.0,
        }
    }
}

fn ending(view: &View, mark: &Mark, earlier: &[Placed]) -> Option<Ending> {
    let node = &view.nodes[mark.node];
    if let Some(first) = mark.repeats {
        return earlier[first].name.clone().map(Ending::Reference);
    }
    match mark.form {
        Form::Fold(_) => None,
        Form::Labelled(_) if node.role == Role::Rejected => Some(Ending::Cross),
        _ if view.is_crossed(node) => Some(Ending::Cross),
        _ if node.is_cut => Some(Ending::Cut),
        _ => None,
    }
}

/// The marks of the first backtrack, if all are drawn with nothing on their left for its arrow to hit.
fn backtrack(view: &View, placed: &[Placed]) -> Vec<usize> {
    let leftmost = |node: usize| {
        let index = placed.iter().position(|one| one.mark.layer == view.nodes[node].layer)?;
        let mark = &placed[index].mark;
        (mark.node == node && matches!(mark.form, Form::Labelled(_))).then_some(index)
    };
    view.first_backtrack().into_iter().map(leftmost).collect::<Option<_>>().unwrap_or_default()
}

fn matches(view: &View) -> Vec<Vec<u32>> {
    let mut matches = vec![Vec::new(); view.layers];
    for index in view.record.below(view.top) {
        let candidate = &view.record.candidates[index];
        if candidate.matched()
            && let Some(layer) = matches.get_mut(candidate.depth() - view.offset - 1)
        {
            layer.push(index as u32);
        }
    }
    matches
}

//! The search as a list of moves, each of which changes the picture.
//!
//! A move enters or leaves a symbol. Candidates that are not drawn get no move, but still count as tries.

use std::ops::Range;

use super::diagram::Diagram;
use super::labels;
use super::record::Prefix;
use super::sizes::SymbolForm;
use super::view::{Role, TreeView};
use crate::words::{capitalised, grouped};

/// Why the animation pauses on a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pause {
    FirstDeadEnd,
    Answer,
}

pub(super) struct Move {
    /// The symbol that this move enters or leaves.
    pub symbol: usize,
    /// How many candidates have been tried by the end of this move.
    pub tries: usize,
    /// The move's description, in several wordings from the longest to the shortest.
    pub words: Vec<String>,
    pub pause: Option<Pause>,
}

pub(super) struct Moves {
    pub list: Vec<Move>,
    /// For each symbol, the range of moves during which it is drawn but not yet settled.
    pub entered: Vec<Range<usize>>,
}

impl Moves {
    pub fn new(view: &TreeView, diagram: &Diagram) -> Self {
        let entered = vec![usize::MAX..usize::MAX; diagram.symbols.len()];
        let moves = Self { list: Vec::new(), entered };
        let mut recorder = MoveRecorder { view, diagram, moves, has_met_dead_end: false };
        let mut path: Vec<usize> = Vec::new();
        for (index, symbol) in diagram.symbols.iter().enumerate() {
            for left in path.drain(symbol.row..).rev() {
                recorder.leave(left);
            }
            recorder.enter(index);
            path.push(index);
        }
        for left in path.into_iter().rev() {
            recorder.leave(left);
        }
        recorder.moves
    }
}

struct MoveRecorder<'a> {
    view: &'a TreeView<'a>,
    diagram: &'a Diagram<'a>,
    moves: Moves,
    has_met_dead_end: bool,
}

impl MoveRecorder<'_> {
    fn enter(&mut self, index: usize) {
        let (view, symbol) = (self.view, &self.diagram.symbols[index]);
        let node = &view.nodes[symbol.node];
        self.moves.entered[index].start = self.moves.list.len();
        if let SymbolForm::Reference(tag) = &symbol.form {
            let tries = view.record.below(node.prefix).end;
            self.push(index, tries, node.prefix, &format!("goes on like branch {tag}"));
            return self.settle(index, view.record.solutions(node.prefix) > 0);
        }
        let tries = view.record.below(node.prefix).start;
        let words = match node.prefix {
            None => "A has no digits yet",
            Some(_) if view.record.is_solver_path() => "is the smallest that can work",
            Some(candidate) => &labels::result(view, candidate),
        };
        self.push(index, tries, node.prefix, words);
        if node.is_solution || node.role == Role::Rejected {
            self.settle(index, node.is_solution);
        }
    }

    /// Leaving a symbol that is already settled changes nothing, so it adds no move.
    fn leave(&mut self, index: usize) {
        if self.moves.entered[index].end != usize::MAX {
            return;
        }
        let (record, node) =
            (&self.view.record, &self.view.nodes[self.diagram.symbols[index].node]);
        let prefix = node.prefix;
        let has_solutions = record.solutions(prefix) > 0;
        let mut tries = record.below(prefix).end;
        let is_dead_end = record.is_dead_end(prefix);
        let words = match node.role {
            Role::Answer => {
                tries = record.search.tried_to_first_answer().unwrap_or(tries);
                "leads to the answer".into()
            }
            _ if has_solutions => "leads to a solution".into(),
            _ if record.is_cut_short(prefix) => "is left unfinished".into(),
            _ if node.is_cut && !is_dead_end => "goes on, but fails later".into(),
            _ if index == 0 => "has no digit left to try".into(),
            _ if is_dead_end => format!("is a dead end: {}", labels::why_stuck(self.view, prefix)),
            _ => "has no digit left: back up".into(),
        };
        self.push(index, tries, prefix, &words);
        self.settle(index, has_solutions);
        if is_dead_end && !self.has_met_dead_end {
            self.has_met_dead_end = true;
            self.moves.list[self.moves.entered[index].end].pause = Some(Pause::FirstDeadEnd);
        }
    }

    /// Marks a symbol as settled from the latest move on. A solution settles its ancestors too.
    fn settle(&mut self, mut index: usize, is_solved: bool) {
        let now = self.moves.list.len() - 1;
        while self.moves.entered[index].end == usize::MAX {
            self.moves.entered[index].end = now;
            if !is_solved {
                return;
            }
            if index == 0 && self.view.shows_answer() {
                self.moves.list[now].pause = Some(Pause::Answer);
            }
            index = self.diagram.symbols[index].parent;
        }
    }

    fn push(&mut self, symbol: usize, tries: usize, subject: Prefix, words: &str) {
        let name = match subject {
            None if symbol != 0 || tries == 0 => None,
            _ => Some(labels::name(self.view, subject)),
        };
        let mut wordings = match name {
            Some(name) => vec![format!("{name} {words}"), format!("it {words}")],
            None => vec![words.into()],
        };
        // The shortest wording leaves out the reason, which follows the colon.
        wordings.extend(words.split_once(':').map(|(what, _)| format!("it {what}")));
        for wording in &mut wordings {
            *wording = match tries > 0 && self.view.counts_tries() {
                true => format!("Try {}: {wording}", grouped(tries as u64)),
                false => capitalised(wording),
            };
        }
        self.moves.list.push(Move { symbol, tries, words: wordings, pause: None });
    }
}

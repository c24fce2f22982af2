//! The search as a list of moves, each of which changes the picture.
//!
//! Digits that are not drawn take no move of their own, and nor does what lies in a fold, in a
//! repeated branch or under a cut. They still count as tries.

use std::ops::Range;

use super::diagram::{BranchEnd, Diagram};
use super::labels;
use super::record::Prefix;
use super::sizes::SymbolForm;
use super::view::{Role, TreeView};
use crate::words::{capitalised, counted, grouped};

/// Why the search should rest on a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pause {
    FirstDeadEnd,
    Answer,
}

pub(super) struct Move {
    /// Where the search stands after it.
    pub symbol: usize,
    /// How many candidates have been tried by its end.
    pub tries: usize,
    /// Its label: several wordings, from the longest to the shortest.
    pub words: Vec<String>,
    pub pause: Option<Pause>,
}

pub(super) struct Moves {
    pub list: Vec<Move>,
    /// For each symbol, the moves after which it is drawn but not yet settled.
    pub entered: Vec<Range<usize>>,
}

impl Moves {
    pub fn new(view: &TreeView, diagram: &Diagram) -> Self {
        let entered = vec![usize::MAX..usize::MAX; diagram.placed.len()];
        let moves = Self { list: Vec::new(), entered };
        let mut recorder = MoveRecorder { view, diagram, moves, has_met_dead_end: false };
        let mut path: Vec<usize> = Vec::new();
        for (index, one) in diagram.placed.iter().enumerate() {
            for left in path.drain(one.symbol.layer..).rev() {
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
        let (view, symbol) = (self.view, &self.diagram.placed[index].symbol);
        let node = &view.nodes[symbol.node];
        self.moves.entered[index].start = self.moves.list.len();
        if let SymbolForm::Fold(nodes) = &symbol.form {
            let tops = view.children(self.diagram.placed[symbol.parent].symbol.node);
            let tops: Vec<_> = tops.filter(|top| nodes.contains(top)).collect();
            let prefixes = || tops.iter().map(|&top| view.nodes[top].prefix);
            let tries = prefixes().map(|prefix| view.record.below(prefix).end).max().unwrap_or(0);
            let has_solutions = prefixes().any(|prefix| view.record.solutions(prefix) > 0);
            self.push(
                index,
                tries,
                None,
                &format!("{}, folded", counted(nodes.len() as u64, "node")),
            );
            return self.settle(index, has_solutions);
        }
        let tries = view.record.below(node.prefix).start;
        match node.prefix {
            None => self.push(index, tries, None, "A has no digits yet"),
            Some(_) if view.record.is_solver_path() => {
                self.push(index, tries, node.prefix, "is the smallest that can work");
            }
            Some(candidate) => {
                self.push(index, tries, node.prefix, &labels::result(view, candidate))
            }
        }
        if node.is_solution || node.role == Role::Rejected {
            self.settle(index, node.is_solution);
        }
    }

    /// Leaving a symbol that is settled changes nothing, and is no move.
    fn leave(&mut self, index: usize) {
        if self.moves.entered[index].end != usize::MAX {
            return;
        }
        let (record, one) = (&self.view.record, &self.diagram.placed[index]);
        let prefix = self.view.nodes[one.symbol.node].prefix;
        let has_solutions = record.solutions(prefix) > 0;
        let mut tries = record.below(prefix).end;
        let is_dead_end = record.is_dead_end(prefix);
        let words = match &one.ending {
            Some(BranchEnd::Reference(tag)) => format!("goes on like branch {tag}"),
            _ if record.leads_to_answer(prefix) && !self.view.hides_answer => {
                tries = record.search.tried_to_first_answer().unwrap_or(tries);
                "leads to the answer".into()
            }
            _ if has_solutions => "leads to a solution".into(),
            _ if record.is_cut_short(prefix) => "is left unfinished".into(),
            _ if index == 0 => "has no digit left to try".into(),
            _ if is_dead_end => format!("is a dead end: {}", labels::why_stuck(self.view, prefix)),
            _ => "has no digit left: back up".into(),
        };
        self.push(index, tries, prefix, &words);
        self.settle(index, has_solutions);
        if is_dead_end && !self.has_met_dead_end {
            self.has_met_dead_end = true;
            self.pause(Pause::FirstDeadEnd);
        }
    }

    /// Settles a symbol with the last move. A solution settles all the symbols above it too.
    fn settle(&mut self, mut index: usize, is_solved: bool) {
        let now = self.moves.list.len() - 1;
        while self.moves.entered[index].end == usize::MAX {
            self.moves.entered[index].end = now;
            if !is_solved {
                return;
            }
            if index == 0 && self.view.shows_answer() {
                self.pause(Pause::Answer);
            }
            index = self.diagram.placed[index].symbol.parent;
        }
    }

    fn pause(&mut self, pause: Pause) {
        if let Some(last) = self.moves.list.last_mut() {
            last.pause = Some(pause);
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
        // The shortest leaves out the reason.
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

//! The part of a search that is shown: which candidates are nodes, and what each leads to.

use octoviz_sim::computer::{Search, Verdict};

use super::record::{Prefix, Record};
use super::{Show, TreeOptions};
use crate::Error;

/// More layers than this would make a picture too tall to read.
const MAX_LAYERS: usize = 100;

/// How a node is shown, from the most prominent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It leads to the smallest answer.
    Answer,
    /// A moving search is under it, and does not yet know what it leads to.
    Active,
    /// It is on the greedy path, which fails.
    Greedy,
    /// It leads to some other solution.
    Solution,
    /// The search reached its limit under it.
    CutShort,
    /// It matched, and what it leads to is kept from the reader.
    Match,
    /// It matched, but leads only to dead ends.
    Barren,
    Rejected,
}

#[derive(Debug)]
pub(super) struct Node {
    pub prefix: Prefix,
    /// The top node is in layer 0.
    pub layer: usize,
    pub digit: u8,
    pub role: Role,
    pub is_solution: bool,
    /// Whether it has children in layers that are not shown.
    pub is_cut: bool,
    /// Whether it is on the path to the first solution, or else to the deepest match. That path is
    /// always drawn in full.
    pub on_spine: bool,
    /// The node after its subtree.
    pub end: usize,
    pub leaves: usize,
}

/// Nodes in the order of visits, so each is followed by its subtree.
pub(super) struct View<'a> {
    pub record: Record<'a>,
    pub options: &'a TreeOptions,
    pub hides_answer: bool,
    pub moves: bool,
    pub nodes: Vec<Node>,
    /// The prefix of the top node, and its length.
    pub top: Prefix,
    pub offset: usize,
    /// The layers below the top node.
    pub layers: usize,
    /// Where the greedy path gets stuck, if that is pointed out.
    pub stuck: Prefix,
    spine_end: Prefix,
}

impl<'a> View<'a> {
    pub fn new(search: &'a Search, options: &'a TreeOptions) -> Result<Self, Error> {
        let page = &options.page;
        let hides_answer = page.no_answer;
        let record = Record::new(search, options.first);
        let top = match options.prefix() {
            Some(digits) => find_top(&record, digits)?,
            None => None,
        };
        let offset = record.depth(top);
        let reached = record.below(top).map(|index| record.candidates[index].depth()).max();
        let layers = (reached.unwrap_or(offset) - offset)
            .min(options.depth.map_or(MAX_LAYERS, usize::from))
            .min(MAX_LAYERS);
        let greedy_end = record.greedy_end(top);
        let shows_greed = options.first && top.is_none() && record.is_dead_end(greedy_end);
        let stuck = greedy_end.filter(|_| shows_greed);
        // A path drawn in full among dots would point to the answer.
        let spine_end = if hides_answer { greedy_end } else { record.deepest(top) };
        let mut view = Self {
            record,
            options,
            hides_answer,
            moves: page.moves(),
            nodes: Vec::new(),
            top,
            offset,
            layers,
            stuck,
            spine_end,
        };
        view.add(top);
        Ok(view)
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end;
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    /// Whether the answer's path is drawn, and may be pointed out.
    pub fn shows_answer(&self) -> bool {
        self.nodes[0].role == Role::Answer
    }

    /// Whether a node gets the cross of a dead end. In a still of all solutions, crosses would be
    /// clutter, and beside rejected digits they would say nothing new.
    pub fn is_crossed(&self, node: &Node) -> bool {
        let is_about_failure =
            self.options.first || self.moves || self.record.solutions(self.top) == 0;
        let shows_why = self.options.show == Show::All && !node.is_cut;
        is_about_failure && !shows_why && self.record.is_dead_end(node.prefix)
    }

    /// The nodes from where the search first goes on again, down to where the greedy path is stuck.
    /// It is empty unless all of them are shown.
    pub fn first_backtrack(&self) -> Vec<usize> {
        // The greedy path always takes the first match.
        let mut path = vec![0];
        while self.nodes[path[path.len() - 1]].prefix != self.stuck {
            let mut children = self.children(path[path.len() - 1]);
            let is_greedy = |&child: &usize| self.is_greedy(self.nodes[child].prefix);
            let Some(next) = children.find(is_greedy) else { return Vec::new() };
            path.push(next);
        }
        let has_choice = |&node: &usize| self.record.matches(self.nodes[node].prefix).count() > 1;
        match path.iter().rposition(has_choice) {
            Some(fork) if self.stuck.is_some() => path.split_off(fork),
            _ => Vec::new(),
        }
    }

    fn is_greedy(&self, prefix: Prefix) -> bool {
        prefix.is_some_and(|index| self.record.passes_through(self.stuck, index))
    }

    /// Adds a node and its subtree, and returns how many leaves they have.
    fn add(&mut self, prefix: Prefix) -> usize {
        let index = self.nodes.len();
        let candidate = prefix.map(|index| &self.record.candidates[index]);
        let layer = self.record.depth(prefix) - self.offset;
        let below = self.record.below(prefix);
        self.nodes.push(Node {
            prefix,
            layer,
            digit: candidate.map_or(0, |candidate| candidate.digit()),
            role: self.role(prefix),
            is_solution: candidate.is_some_and(|it| it.verdict() == Verdict::Solution),
            is_cut: layer == self.layers && !below.is_empty(),
            on_spine: self.is_on_spine(prefix),
            end: index + 1,
            leaves: 1,
        });
        let mut leaves = 0;
        let mut child = below.start;
        while layer < self.layers && child < below.end {
            if self.is_shown(child) {
                leaves += self.add(Some(child));
            }
            child = self.record.below(Some(child)).end;
        }
        self.nodes[index].end = self.nodes.len();
        self.nodes[index].leaves = leaves.max(1);
        leaves.max(1)
    }

    fn is_on_spine(&self, prefix: Prefix) -> bool {
        prefix.is_none_or(|index| self.record.passes_through(self.spine_end, index))
    }

    fn is_shown(&self, index: usize) -> bool {
        match self.options.show {
            Show::All => true,
            Show::Matches => self.record.candidates[index].matched(),
            Show::Solutions if self.record.solutions(self.top) == 0 => {
                self.is_on_spine(Some(index))
            }
            Show::Solutions => self.record.solutions(Some(index)) > 0,
        }
    }

    fn role(&self, prefix: Prefix) -> Role {
        let record = &self.record;
        if prefix.is_some_and(|index| !record.candidates[index].matched()) {
            Role::Rejected
        } else if record.leads_to_answer(prefix) && !self.hides_answer {
            Role::Answer
        } else if self.is_greedy(prefix) {
            Role::Greedy
        } else if self.hides_answer {
            Role::Match
        } else if record.solutions(prefix) > 0 {
            Role::Solution
        } else if record.is_cut_short(prefix) {
            Role::CutShort
        } else {
            Role::Barren
        }
    }
}

fn find_top(record: &Record, digits: &str) -> Result<Prefix, Error> {
    let found = record.find(digits);
    if found.is_err() && record.candidates.len() < record.search.candidates().len() {
        Record::new(record.search, false).find(digits)?;
        return Err(Error::Contradiction(
            "that prefix is tried only after the smallest answer, where a first search stops",
        ));
    }
    found
}

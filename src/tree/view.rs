//! The part of a search that is shown: which candidates are nodes, what each led to, and when.

use std::ops::Range;

use octoviz_sim::computer::{Search, Verdict};

use super::{Options, Show};
use crate::Error;

/// More layers than this would make a picture too tall to read.
const MAX_LAYERS: usize = 100;
/// The time of what never happens, which is also a time after everything.
pub(super) const NEVER: u32 = u32::MAX;

/// What a node leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The smallest answer.
    Answer,
    /// Some other solution.
    Solution,
    /// Nothing yet: the search is here, or was when it ran out.
    Open,
    DeadEnd,
    Rejected,
}

/// A candidate that is shown. Times are indices into [`View::steps`].
#[derive(Debug)]
pub(super) struct Node {
    /// `None` for the empty prefix at the top.
    pub candidate: Option<usize>,
    pub parent: usize,
    /// The top node is in layer 0.
    pub layer: usize,
    pub digit: u8,
    pub role: Role,
    pub is_solution: bool,
    /// The node after its subtree.
    pub end: usize,
    /// The leaves and the last layer of its subtree.
    pub leaves: usize,
    pub deepest: usize,
    /// The solutions among the candidates before it, shown or not.
    pub solutions_before: u32,
    pub solutions_below: u32,
    /// Whether it has children in layers that are not shown.
    pub is_cut: bool,
    /// For each next digit, when it was tried and whether it matched.
    pub slots: [(u32, bool); 8],
    pub tried_at: u32,
    pub solved_at: u32,
    pub left_at: u32,
}

/// One move of the search, made while it stands at `node`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub node: usize,
    /// The candidate that is tried, or `None` when backing up from the node.
    pub tries: Option<usize>,
}

/// Nodes in the order of visits, so each is followed by its subtree.
#[derive(Debug)]
pub(super) struct View {
    pub nodes: Vec<Node>,
    pub steps: Vec<Step>,
    /// The octal digits of A above the top node and in it.
    pub offset: usize,
    /// The layers below the top node.
    pub layers: usize,
    /// For each of them, when its candidates matched, whether they are nodes or not.
    pub matched_at: Vec<Vec<u32>>,
    /// The path that is never folded: to the first solution, or else to the deepest match.
    pub spine: Vec<usize>,
}

impl Node {
    /// What it is known to lead to after step `now`.
    pub fn role_at(&self, now: u32) -> Role {
        let known = self.role == Role::Rejected || now >= self.solved_at.min(self.left_at);
        if known { self.role } else { Role::Open }
    }
}

impl View {
    pub fn new(search: &Search, options: &Options) -> Result<Self, Error> {
        let candidates = search.candidates();
        let top = options.prefix().map(|digits| find(search, digits)).transpose()?;
        let offset = top.map_or(0, |top| candidates[top].depth());
        let first = top.map_or(0, |top| top + 1);
        let below = first
            ..first
                + candidates[first..]
                    .iter()
                    .take_while(|candidate| candidate.depth() > offset)
                    .count();
        let reached = candidates[below.clone()].iter().map(|candidate| candidate.depth()).max();
        let layers = (reached.unwrap_or(offset + 1).min(search.must_print().len()) - offset)
            .min(options.depth.map_or(MAX_LAYERS, usize::from))
            .min(MAX_LAYERS);

        let leads = Leads::new(search, top, below.clone());
        let mut view = Self {
            nodes: Vec::new(),
            steps: Vec::new(),
            offset,
            layers,
            matched_at: vec![Vec::new(); layers],
            spine: vec![0],
        };
        view.add(search, &leads, top, 0);
        let mut path = vec![0];
        for index in below.clone() {
            let (candidate, layer) = (&candidates[index], candidates[index].depth() - offset);
            view.back_up(&mut path, layer, true);
            let (parent, now) = (path[path.len() - 1], view.steps.len() as u32);
            if layer <= layers && candidate.matched() {
                view.matched_at[layer - 1].push(now);
            }
            if layer == path.len() && layer > layers {
                view.nodes[parent].is_cut = true;
            } else if layer == path.len() {
                view.nodes[parent].slots[usize::from(candidate.digit())] =
                    (now, candidate.matched());
                view.steps.push(Step { node: parent, tries: Some(index) });
                let shown = match options.show {
                    Show::All => true,
                    Show::Matches => candidate.matched(),
                    Show::Solutions => leads.solutions[index] > 0 || leads.on_spine[index],
                };
                if shown {
                    path.push(view.add(search, &leads, Some(index), parent));
                }
            }
            if candidate.verdict() == Verdict::Solution {
                let now = view.steps.len().saturating_sub(1) as u32;
                path.iter().for_each(|&node| {
                    view.nodes[node].solved_at = view.nodes[node].solved_at.min(now)
                });
            }
        }
        view.back_up(&mut path, 0, !ran_out(search) || below.end < candidates.len());
        Ok(view)
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end;
        let inside = move |child: usize| Some(child).filter(|&child| child < end);
        std::iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    pub fn is_on_spine(&self, node: usize) -> bool {
        self.spine.get(self.nodes[node].layer) == Some(&node)
    }

    /// Of whole subtrees that stand side by side: the nodes and the solutions found by step `now`.
    pub fn tally(&self, nodes: Range<usize>, now: u32) -> (usize, u32) {
        let nodes = &self.nodes[nodes];
        let found = nodes.partition_point(|node| node.tried_at <= now);
        let solutions = match nodes.get(found) {
            Some(next) => next.solutions_before,
            None => nodes.last().map_or(0, |last| last.solutions_before + last.solutions_below),
        };
        (found, solutions - nodes[0].solutions_before)
    }

    fn add(
        &mut self,
        search: &Search,
        leads: &Leads,
        index: Option<usize>,
        parent: usize,
    ) -> usize {
        let candidate = index.map(|index| &search.candidates()[index]);
        let (node, layer) =
            (self.nodes.len(), candidate.map_or(0, |candidate| candidate.depth() - self.offset));
        let solutions_below = index.map_or(leads.total, |index| leads.solutions[index]);
        let solutions_before = index.map_or(0, |index| leads.before[index]);
        let role = match (solutions_below, solutions_before) {
            _ if candidate.is_some_and(|candidate| !candidate.matched()) => Role::Rejected,
            (0, _) => Role::DeadEnd,
            (_, 0) => Role::Answer,
            _ => Role::Solution,
        };
        if layer > 0 && index.is_some_and(|index| leads.on_spine[index]) {
            self.spine.push(node);
        }
        let (digit, is_solution) = candidate.map_or((0, false), |candidate| {
            (candidate.digit(), candidate.verdict() == Verdict::Solution)
        });
        let tried_at = self.steps.len().saturating_sub(1) as u32;
        self.nodes.push(Node {
            candidate: index,
            parent,
            layer,
            digit,
            role,
            is_solution,
            end: node + 1,
            leaves: 0,
            deepest: layer,
            solutions_before,
            solutions_below,
            is_cut: false,
            slots: [(NEVER, false); 8],
            tried_at,
            solved_at: NEVER,
            left_at: NEVER,
        });
        node
    }

    /// Leaves the nodes of `path` from `layer` down. Those not `finished` are no proved dead ends.
    fn back_up(&mut self, path: &mut Vec<usize>, layer: usize, finished: bool) {
        for index in path.drain(layer.min(path.len())..).rev() {
            let (end, now) = (self.nodes.len(), self.steps.len() as u32);
            let node = &mut self.nodes[index];
            (node.end, node.leaves) = (end, node.leaves.max(1));
            if node.role == Role::DeadEnd && !finished {
                node.role = Role::Open;
            } else if finished && node.role != Role::Rejected {
                node.left_at = now;
                self.steps.push(Step { node: index, tries: None });
            }
            let Node { parent, leaves, deepest, .. } = *node;
            if index > 0 {
                let parent = &mut self.nodes[parent];
                (parent.leaves, parent.deepest) =
                    (parent.leaves + leaves, parent.deepest.max(deepest));
            }
        }
    }
}

/// For every candidate of the search, what lies under it and before it.
struct Leads {
    solutions: Vec<u32>,
    before: Vec<u32>,
    total: u32,
    on_spine: Vec<bool>,
}

impl Leads {
    fn new(search: &Search, top: Option<usize>, below: Range<usize>) -> Self {
        let candidates = search.candidates();
        let mut solutions: Vec<_> = candidates
            .iter()
            .map(|candidate| u32::from(candidate.verdict() == Verdict::Solution))
            .collect();
        let mut total = 0;
        let running = |&one: &u32| {
            total += one;
            total - one
        };
        let before = solutions.iter().map(running).collect();
        for (index, candidate) in candidates.iter().enumerate().rev() {
            candidate.parent().inspect(|&parent| solutions[parent] += solutions[index]);
        }
        let tip = below
            .rev()
            .filter(|&index| candidates[index].matched())
            .max_by_key(|&index| candidates[index].depth());
        let mut on_spine = vec![false; candidates.len()];
        std::iter::successors(tip.or(top), |&index| candidates[index].parent())
            .for_each(|index| on_spine[index] = true);
        Self { solutions, before, total, on_spine }
    }
}

/// Whether the search stopped inside this tree. A whole tree ends on a 7 at every depth.
pub(super) fn ran_out(search: &Search) -> bool {
    let candidates = search.candidates();
    let mut last_path = std::iter::successors(candidates.last(), |candidate| {
        Some(&candidates[candidate.parent()?])
    });
    candidates.last().is_none_or(|last| last.verdict() == Verdict::Match)
        || last_path.any(|candidate| candidate.digit() != 7)
}

/// The candidate with these octal `digits`.
fn find(search: &Search, digits: &str) -> Result<usize, Error> {
    let mut found = None;
    for (depth, digit) in digits.bytes().map(|digit| digit - b'0').enumerate() {
        let after = found.map_or(0, |parent| parent + 1);
        let all = (after..)
            .zip(&search.candidates()[after..])
            .take_while(|(_, candidate)| candidate.depth() > depth);
        let mut children =
            all.filter(|(_, candidate)| candidate.parent() == found && candidate.matched());
        let Some((child, _)) = children.clone().find(|(_, candidate)| candidate.digit() == digit)
        else {
            let choices: Vec<_> = children
                .by_ref()
                .map(|(_, candidate)| format!("{}{}", &digits[..depth], candidate.digit()))
                .collect();
            let choices = if choices.is_empty() { "none".into() } else { choices.join(", ") };
            return Err(Error::NoSuchPrefix { prefix: digits[..=depth].into(), choices });
        };
        found = Some(child);
    }
    Ok(found.expect("there is at least one digit"))
}

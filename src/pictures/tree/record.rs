//! The candidates of a search as a tree that can be walked: all of them, or those up to the answer.

use std::ops::Range;

use octoviz_sim::computer::{Candidate, Method, Outcome, Search, Verdict};

use crate::{Cause, Refusal};

/// A candidate's index, or `None` for the empty prefix that all of them extend.
pub(super) type Prefix = Option<usize>;

pub(super) struct SearchRecord<'a> {
    pub search: &'a Search,
    /// In depth-first order, so each is followed by its subtree.
    pub candidates: &'a [Candidate],
    /// For each candidate, the index after its subtree.
    ends: Vec<u32>,
    /// Prefix sums: the number of solutions before each index, and then their total.
    solutions_before: Vec<u32>,
}

impl<'a> SearchRecord<'a> {
    pub fn new(search: &'a Search, stop_at_answer: bool) -> Self {
        let mut candidates = search.candidates();
        if stop_at_answer && let Some(tries) = search.tried_to_first_answer() {
            candidates = &candidates[..tries];
        }
        let mut ends: Vec<u32> = (1..=candidates.len() as u32).collect();
        for (index, candidate) in candidates.iter().enumerate().rev() {
            if let Some(parent) = candidate.parent() {
                ends[parent] = ends[parent].max(ends[index]);
            }
        }
        let mut solutions = 0;
        let mut solutions_before = vec![0];
        for candidate in candidates {
            solutions += u32::from(candidate.verdict() == Verdict::Solution);
            solutions_before.push(solutions);
        }
        Self { search, candidates, ends, solutions_before }
    }

    /// Whether the candidates are only the path to an answer that a SAT solver found.
    pub fn is_solver_path(&self) -> bool {
        self.search.method() == Method::Sat && matches!(self.search.outcome(), Outcome::Found(_))
    }

    /// How many octal digits a prefix has.
    pub fn depth(&self, prefix: Prefix) -> usize {
        prefix.map_or(0, |index| self.candidates[index].depth())
    }

    /// The candidates that extend a prefix, by any number of digits.
    pub fn below(&self, prefix: Prefix) -> Range<usize> {
        match prefix {
            Some(index) => index + 1..self.ends[index] as usize,
            None => 0..self.candidates.len(),
        }
    }

    /// The candidates that extend a prefix by one digit.
    pub fn children(&self, prefix: Prefix) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.below(prefix);
        let inside = move |index: usize| (index < end).then_some(index);
        std::iter::successors(inside(start), move |&child| inside(self.ends[child] as usize))
    }

    pub fn matches(&self, prefix: Prefix) -> impl Iterator<Item = usize> {
        self.children(prefix).filter(|&child| self.candidates[child].matched())
    }

    /// How many solutions start with a prefix.
    pub fn solutions(&self, prefix: Prefix) -> u32 {
        self.solutions_before[self.below(prefix).end] - self.solutions_before[prefix.unwrap_or(0)]
    }

    pub fn leads_to_answer(&self, prefix: Prefix) -> bool {
        self.solutions(prefix) > 0 && self.solutions_before[prefix.unwrap_or(0)] == 0
    }

    /// Whether the search reached its limit somewhere under a prefix.
    pub fn is_cut_short(&self, prefix: Prefix) -> bool {
        !self.search.tree_is_complete()
            && self.below(prefix).end == self.search.candidates().len()
            && prefix.is_none_or(|index| self.candidates[index].verdict() == Verdict::Match)
    }

    /// Whether a prefix matched, and none of its eight next digits did.
    pub fn is_dead_end(&self, prefix: Prefix) -> bool {
        prefix.is_none_or(|index| self.candidates[index].verdict() == Verdict::Match)
            && self.matches(prefix).next().is_none()
            && !self.is_cut_short(prefix)
    }

    /// The end of the greedy path, which always takes the lowest digit that matches.
    pub fn greedy_end(&self, mut prefix: Prefix) -> Prefix {
        while let Some(first) = self.matches(prefix).next() {
            prefix = Some(first);
        }
        prefix
    }

    /// The first prefix on the greedy path that leads to no solution. It is `None` if that path reaches a
    /// solution, or if there is no solution at all.
    pub fn greedy_mistake(&self) -> Prefix {
        let mut path = std::iter::successors(Some(None), |&it| self.matches(it).next().map(Some));
        path.find(|&prefix| self.solutions(prefix) == 0).flatten()
    }

    /// The longest match that starts with `prefix`, or the first if several tie. If any solution starts with
    /// `prefix`, the result is a solution.
    pub fn deepest(&self, prefix: Prefix) -> Prefix {
        let matches = self.below(prefix).rev().filter(|&index| self.candidates[index].matched());
        matches.max_by_key(|&index| self.candidates[index].depth()).or(prefix)
    }

    /// Whether `prefix` starts with the candidate at `index`.
    pub fn passes_through(&self, prefix: Prefix, index: usize) -> bool {
        prefix.is_some_and(|last| (index..self.ends[index] as usize).contains(&last))
    }

    pub fn octal(&self, prefix: Prefix) -> String {
        let path = std::iter::successors(prefix, |&index| self.candidates[index].parent());
        let digits: Vec<_> = path.map(|index| self.candidates[index].digit()).collect();
        digits.iter().rev().map(|digit| char::from(b'0' + digit)).collect()
    }

    /// The longest candidate that is a prefix of these octal `digits`.
    pub fn longest_tried(&self, digits: &str) -> Prefix {
        let mut found = None;
        for digit in digits.bytes() {
            let is_next = |&child: &usize| self.candidates[child].digit() == digit - b'0';
            let Some(next) = self.children(found).find(is_next) else { break };
            found = Some(next);
        }
        found
    }

    /// The match with these octal `digits`.
    pub fn find(&self, digits: &str) -> Result<Prefix, Refusal> {
        let mut found = self.longest_tried(digits);
        if let Some(rejected) = found.filter(|&index| !self.candidates[index].matched()) {
            found = self.candidates[rejected].parent();
        }
        let Some(prefix) = digits.get(..=self.depth(found)) else { return Ok(found) };
        let choices: Vec<_> = self.matches(found).map(|child| self.octal(Some(child))).collect();
        let choices = if choices.is_empty() { "none".into() } else { choices.join(", ") };
        Err(no_such_prefix(prefix, &choices))
    }
}

pub(super) fn no_such_prefix(prefix: &str, choices: &str) -> Refusal {
    let message = format!(
        "the octal prefix {prefix} is not among the matches; those beside it, in octal, are: {choices}"
    );
    Refusal::new(Cause::Failed, message).blame("from")
}

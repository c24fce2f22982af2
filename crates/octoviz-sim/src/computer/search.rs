//! The search for A, recorded as plain data.
//!
//! A is built from its top octal digit down. A *candidate* is a prefix of A, and its eight children
//! each append a digit. It *matches* if no output that it determines contradicts the *target* (the
//! wanted output), though it may still be a dead end. Lengths and digits are tried in ascending order,
//! and only contradictions are pruned, so the first solution is the smallest.

use std::ops::Range;

use num_bigint::BigUint;

use super::{Computer, Numbers, Register};

/// The most outputs recorded for one candidate.
const MAX_PRINTED: usize = 16;

/// What to search for, and for how long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The output wanted, or `None` for the program itself.
    pub target: Option<Numbers>,
    /// How many candidates to try. Machine steps and the SAT method's work are limited in proportion. Once
    /// the smallest answer is found, at most a tenth of this number is spent on the rest of the tree.
    pub max_candidates: u32,
    /// The only method to use, or `None` to backtrack first and fall back on the SAT solver.
    pub method: Option<Method>,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { target: None, max_candidates: 1_000_000, method: None }
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The smallest positive A that prints the target. It has been checked by running the program.
    Found(Register),
    /// It is proved that no positive A gives the target.
    NoneExists,
    /// The search stopped at this limit. An answer may still exist.
    GaveUp(Limit),
}

/// The limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The limit of [`SearchOptions::max_candidates`], or a limit on work or memory that goes with it.
    #[error(
        "gave up at the limit of {0} candidates, or the work they allow; an answer may still exist"
    )]
    Candidates(u32),
    /// The most candidates that a recorded tree holds, whatever the budget.
    #[error("gave up at the limit of {0} candidates in a tree; an answer may still exist")]
    TreeSize(u32),
    /// No A of up to this many octal digits works, and longer ones could not be ruled out.
    #[error(
        "gave up: no positive A of up to {0} octal digits works, and longer ones cannot be ruled out"
    )]
    Digits(usize),
}

/// The way in which a search reached its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Prefixes of A were tried in ascending order, and the tree is the record of that.
    Backtracking,
    /// A SAT solver was given the program as a circuit, by request or because backtracking pruned too little.
    /// If it found an answer, the tree holds only the path to that answer: one candidate for each digit.
    Sat,
}

/// Why an answer is the smallest, or why none exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Every smaller A starts with a prefix that was tried, and that contradicts the target.
    SmallerPrefixesFail,
    /// The SAT solver showed that no smaller A prints the target.
    SmallerUnsatisfiable,
    /// The program has no instruction that prints.
    NeverPrints,
    /// Every positive A of up to this many octal digits starts with a prefix that contradicts the target,
    /// and the smallest answer is proved to be no longer than that.
    AllPrefixesFail(usize),
    /// The SAT solver showed that no positive A, of any length, prints the target.
    Unsatisfiable,
}

/// Whether a candidate matches and, if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing contradicts the target so far.
    Match,
    /// It is a complete value of A, and prints the target.
    Solution,
    /// A top digit of 0 would make A shorter, and shorter ones have been tried.
    LeadingZero,
    /// It prints a wrong number.
    WrongNumber,
    /// It prints too few numbers, or too many.
    WrongLength,
    /// It meets an invalid operand, or never halts.
    Fault,
}

/// A prefix of A that was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub(super) parent: Option<u32>,
    pub(super) depth: u16,
    pub(super) digit: u8,
    pub(super) verdict: Verdict,
    pub(super) printed: Range<u32>,
}

impl Candidate {
    /// The index of the prefix that it extends, or `None` for a top digit.
    pub fn parent(&self) -> Option<usize> {
        self.parent.map(|parent| parent as usize)
    }

    /// How many octal digits it has.
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// Its last octal digit.
    pub fn digit(&self) -> u8 {
        self.digit
    }

    /// Whether it matches and, if not, why.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether it is a [`Verdict::Match`] or a [`Verdict::Solution`].
    pub fn matched(&self) -> bool {
        matches!(self.verdict, Verdict::Match | Verdict::Solution)
    }
}

/// One number of the output that became known when a candidate's last digit was appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Printed {
    /// Its index in the output, from 0.
    pub position: u16,
    /// The number, or `None` if only some of its bits are known, and those are wrong.
    pub number: Option<u8>,
}

/// The candidates of one length of A.
#[derive(Clone, Debug, Default)]
pub(super) struct CandidateTree {
    pub digits: usize,
    pub candidates: Vec<Candidate>,
    pub printed: Vec<Printed>,
    pub complete: bool,
}

impl CandidateTree {
    /// Adds a candidate, and returns its index.
    pub fn push(
        &mut self,
        parent: Option<u32>,
        digit: u8,
        verdict: Verdict,
        printed: &[Printed],
    ) -> u32 {
        let depth = parent.map_or(0, |parent| self.candidates[parent as usize].depth) + 1;
        let first = self.printed.len() as u32;
        self.printed.extend_from_slice(&printed[printed.len().saturating_sub(MAX_PRINTED)..]);
        let printed = first..self.printed.len() as u32;
        self.candidates.push(Candidate { parent, depth, digit, verdict, printed });
        self.candidates.len() as u32 - 1
    }

    pub fn digits_of(&self, index: usize) -> Vec<u8> {
        let chain = std::iter::successors(Some(index), |&index| self.candidates[index].parent());
        let mut digits: Vec<_> = chain.map(|index| self.candidates[index].digit).collect();
        digits.reverse();
        digits
    }

    /// The index of the deepest match, or of the first one if several are equally deep.
    pub fn deepest(&self) -> Option<usize> {
        let matches =
            (0..self.candidates.len()).rev().filter(|&index| self.candidates[index].matched());
        matches.max_by_key(|&index| self.candidates[index].depth)
    }
}

/// A finished search. Its tree holds the candidates for one length of A: the length of the answer or, if
/// there is no answer, the length at which the search got furthest.
#[derive(Clone, Debug)]
pub struct Search {
    pub(super) computer: Computer,
    pub(super) target: Numbers,
    pub(super) outcome: Outcome,
    pub(super) method: Method,
    pub(super) proof: Option<Proof>,
    pub(super) tree: CandidateTree,
    pub(super) must_print: Vec<Vec<u8>>,
    pub(super) other_lengths: u64,
    pub(super) tried_in_all: u64,
}

impl Search {
    /// The computer that was searched, with its registers B and C.
    pub fn computer(&self) -> &Computer {
        &self.computer
    }

    /// The program that was searched.
    pub fn program(&self) -> &Numbers {
        &self.computer.program
    }

    /// The output that was searched for.
    pub fn target(&self) -> &Numbers {
        &self.target
    }

    /// The smallest answer, or why there is none.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The method that reached the outcome, or that was the last to give up.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Why the outcome is certain, or `None` if the search gave up.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// Whether every match in the tree has all eight of its children. A search that gave up at
    /// another length of A may still have a complete tree.
    pub fn tree_is_complete(&self) -> bool {
        self.tree.complete
    }

    /// How many of the tree's candidates were tried up to and including the smallest answer. The rejected top
    /// digit 0 is included. The result is `None` unless backtracking found an answer.
    pub fn tried_to_first_answer(&self) -> Option<usize> {
        let is_solution = |candidate: &Candidate| candidate.verdict == Verdict::Solution;
        let index = self.candidates().iter().position(is_solution)?;
        (self.method == Method::Backtracking).then_some(index + 1)
    }

    /// Whether the search ran to its end, so that the tree holds every solution of its length.
    pub fn is_complete(&self) -> bool {
        match self.outcome {
            Outcome::Found(_) => self.tree.complete,
            Outcome::NoneExists => true,
            Outcome::GaveUp(_) => false,
        }
    }

    /// Every candidate in depth-first order: each match is followed by its whole subtree.
    pub fn candidates(&self) -> &[Candidate] {
        &self.tree.candidates
    }

    /// The candidate at `index`, as a number.
    pub fn prefix(&self, index: usize) -> Register {
        let digits = self.tree.digits_of(index);
        Register(BigUint::from_radix_be(&digits, 8).expect("octal digits are below 8"))
    }

    /// The outputs that the candidate at `index` determines and its parent does not. Only the last sixteen
    /// are kept. If one of them is wrong, it comes last.
    pub fn printed(&self, index: usize) -> &[Printed] {
        let Range { start, end } = self.tree.candidates[index].printed;
        &self.tree.printed[start as usize..end as usize]
    }

    /// The solutions that were found, in ascending order. All are as long, in octal, as the smallest.
    pub fn solutions(&self) -> impl Iterator<Item = Register> {
        let is_solution = |&index: &usize| self.candidates()[index].verdict == Verdict::Solution;
        (0..self.candidates().len()).filter(is_solution).map(|index| self.prefix(index))
    }

    /// For each digit of A from the top, the numbers of the target that the digit determines on the way to
    /// the answer. In the puzzle's own inputs, each digit determines one number, from the last to the first.
    pub fn must_print(&self) -> &[Vec<u8>] {
        &self.must_print
    }

    /// For each digit of A from the top, how many candidates matched.
    pub fn matched_per_layer(&self) -> Vec<u64> {
        let mut layers = vec![0; self.tree.digits];
        for candidate in self.candidates() {
            layers[candidate.depth() - 1] += u64::from(candidate.matched());
        }
        layers
    }

    /// How many candidates it took to rule out the other lengths of A. Those candidates and the tree
    /// together prove that the answer is the smallest, or that none exists.
    pub fn tried_at_other_lengths(&self) -> u64 {
        self.other_lengths
    }

    /// How many candidates backtracking tried, at all lengths. With [`Method::Sat`], these were
    /// tried before the solver took over.
    pub fn tried_in_all(&self) -> u64 {
        self.tried_in_all
    }
}

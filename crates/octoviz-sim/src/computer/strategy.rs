//! Chooses between the two methods, and shares the budget between them.
//!
//! Backtracking goes first, since its tree is what pictures show. If it has no answer after the few
//! candidates that are enough wherever prefixes prune, the SAT method takes over. Should that run
//! out of work or memory, backtracking gets the whole budget after all.

use super::backtrack::{Backtracker, Recording, Walked};
use super::bound::{self, Longest};
use super::search::{Limit, Method, Outcome, Proof, Search, SearchOptions};
use super::{Computer, Numbers, sat};

/// The candidates that backtracking may try before it hands over: if all passes are alike, so that
/// each digit settles a part of the output; if not; and in either case for each number to print.
const TRIES_WITH_STRIDE: u32 = 100_000;
const TRIES_WITHOUT_STRIDE: u32 = 5_000;
const TRIES_PER_NUMBER: u32 = 100;
/// The SAT method's work that each candidate of the budget is worth.
const SAT_WORK_PER_CANDIDATE: u64 = 40;

impl Computer {
    /// Searches for the smallest positive A that makes the program print the target.
    pub fn search(&self, options: &SearchOptions) -> Search {
        let record =
            if options.smallest_only { Recording::UpToAnswer } else { Recording::WholeTree };
        let question = Question::new(self, options, record);
        let Answer { outcome, method, walked } = question.answer();
        let backtracker = &question.backtracker;
        let (tree, other_lengths) = match (&outcome, method) {
            (Outcome::Found(a), Method::Sat) => (backtracker.path_to(a), 0),
            _ => {
                let other_lengths = walked.tried - walked.tree.candidates.len() as u64;
                (walked.tree, other_lengths)
            }
        };
        Search {
            computer: self.clone(),
            target: question.target.clone(),
            proof: question.proof(&outcome, method),
            outcome,
            method,
            must_print: backtracker.must_print(&tree),
            tree,
            other_lengths,
            tried_in_all: walked.tried,
        }
    }

    /// The outcome of [`Self::search`] alone. It keeps no tree, so it is quicker, and its memory
    /// does not grow with the candidates tried.
    pub fn smallest_a(&self, options: &SearchOptions) -> Outcome {
        Question::new(self, options, Recording::Nothing).answer().outcome
    }
}

struct Question<'a> {
    computer: &'a Computer,
    target: &'a Numbers,
    options: &'a SearchOptions,
    longest: Longest,
    backtracker: Backtracker<'a>,
}

struct Answer {
    outcome: Outcome,
    method: Method,
    /// What backtracking did, whether or not the outcome is its own.
    walked: Walked,
}

impl<'a> Question<'a> {
    fn new(computer: &'a Computer, options: &'a SearchOptions, record: Recording) -> Self {
        let target = options.target.as_ref().unwrap_or(&computer.program);
        let longest = bound::longest_to_try(computer, target.0.len());
        let backtracker =
            Backtracker::new(computer, &target.0, longest, options.max_candidates, record);
        Self { computer, target, options, longest, backtracker }
    }

    fn answer(&self) -> Answer {
        let budget = self.options.max_candidates;
        let first_tries = match self.options.method {
            None => self.first_tries().min(budget),
            Some(Method::Backtracking) => budget,
            Some(Method::Sat) => 0,
        };
        let mut walked = self.backtracker.walk(first_tries);
        let hands_over = match walked.outcome {
            Outcome::Found(_) | Outcome::NoneExists => false,
            Outcome::GaveUp(Limit::Candidates(_)) => first_tries < budget,
            Outcome::GaveUp(Limit::Digits(_)) => self.options.method.is_none(),
        };
        if !hands_over {
            return Answer {
                outcome: walked.outcome.clone(),
                method: Method::Backtracking,
                walked,
            };
        }
        if let Some(outcome) = self.ask_sat() {
            return Answer { outcome, method: Method::Sat, walked };
        }

        let was_interrupted = matches!(walked.outcome, Outcome::GaveUp(Limit::Candidates(_)));
        if was_interrupted && self.options.method.is_none() {
            walked = self.backtracker.walk(budget);
        }
        let method = match walked.outcome {
            Outcome::GaveUp(_) => Method::Sat,
            _ => Method::Backtracking,
        };
        Answer { outcome: walked.outcome.clone(), method, walked }
    }

    fn first_tries(&self) -> u32 {
        let has_stride = self.backtracker.has_stride();
        let base = if has_stride { TRIES_WITH_STRIDE } else { TRIES_WITHOUT_STRIDE };
        base + TRIES_PER_NUMBER * self.target.0.len() as u32
    }

    /// The SAT method's outcome, if it reaches one. An answer is run in full before it is believed.
    fn ask_sat(&self) -> Option<Outcome> {
        let mut work = u64::from(self.options.max_candidates) * SAT_WORK_PER_CANDIDATE;
        let outcome = sat::solve(self.computer, &self.target.0, self.longest, work).ok()?;
        if let Outcome::Found(a) = &outcome {
            // The circuit spent work on every step of this run, so there are steps enough.
            let is_right = self.computer.prints(a, &self.target.0, &mut work)?;
            // If the circuit is wrong, so may be any proof that rests on it: that is a bug to stop at.
            assert!(is_right, "the circuit and the machine disagree about A = {a}");
        }
        Some(outcome)
    }

    fn proof(&self, outcome: &Outcome, method: Method) -> Option<Proof> {
        Some(match (outcome, method) {
            (Outcome::GaveUp(_), _) => return None,
            (Outcome::Found(_), Method::Backtracking) => Proof::SmallerPrefixesFail,
            (Outcome::Found(_), Method::Sat) => Proof::SmallerUnsatisfiable,
            (Outcome::NoneExists, _) if bound::never_prints(self.computer) => Proof::NeverPrints,
            (Outcome::NoneExists, Method::Backtracking) => {
                Proof::AllPrefixesFail(self.longest.digits)
            }
            (Outcome::NoneExists, Method::Sat) => Proof::Unsatisfiable,
        })
    }
}

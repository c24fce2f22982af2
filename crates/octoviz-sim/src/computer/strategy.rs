//! Chooses between backtracking and the SAT solver, and shares the budget between them.
//!
//! Backtracking goes first, since its tree is what pictures show. It gets a small budget, which is enough for
//! any program whose wrong prefixes can be pruned. If it finds no answer, the SAT solver takes over. If the
//! solver runs out of work or memory, backtracking is run again with the whole budget.

use super::backtrack::{Backtracker, Walked};
use super::judge::Goal;
use super::search::{Limit, Method, Outcome, Proof, Search, SearchOptions};
use super::{Computer, bound, sat};

/// The candidates that backtracking may try before the SAT solver takes over. A loop that shifts A by a fixed
/// amount (a *stride*) gets more, since each digit then determines a part of the output.
const TRIES_WITH_STRIDE: u32 = 100_000;
const TRIES_WITHOUT_STRIDE: u32 = 5_000;
/// The candidates that are added to either of those limits for each number of the target.
const TRIES_PER_NUMBER: u32 = 100;
/// The SAT solver's units of work for each candidate of the budget.
const SAT_WORK_PER_CANDIDATE: u64 = 40;

impl Computer {
    /// Searches for the smallest positive A that makes the program print the target.
    pub fn search(&self, options: &SearchOptions) -> Search {
        let problem = self.problem(options, true);
        let (Walked { outcome, mut tree, tried }, method) = solve(&problem, options.method);
        let mut other_lengths = tried - tree.candidates.len() as u64;
        if let (Outcome::Found(a), Method::Sat) = (&outcome, method) {
            (tree, other_lengths) = (problem.path_to(a), 0);
        }
        let proof = match (&outcome, method) {
            (Outcome::GaveUp(_), _) => None,
            (Outcome::Found(_), Method::Backtracking) => Some(Proof::SmallerPrefixesFail),
            (Outcome::Found(_), Method::Sat) => Some(Proof::SmallerUnsatisfiable),
            (Outcome::NoneExists, _) if bound::never_prints(self) => Some(Proof::NeverPrints),
            (_, Method::Backtracking) => Some(Proof::AllPrefixesFail(problem.longest.digits)),
            (_, Method::Sat) => Some(Proof::Unsatisfiable),
        };
        Search {
            computer: self.clone(),
            target: options.target.as_ref().unwrap_or(&self.program).clone(),
            proof,
            outcome,
            method,
            must_print: problem.must_print(&tree),
            tree,
            other_lengths,
            tried_in_all: tried,
        }
    }

    /// Like [`Self::search`], but returns only the outcome. It records no tree, so it is quicker, and its memory
    /// does not grow with the candidates tried.
    pub fn smallest_a(&self, options: &SearchOptions) -> Outcome {
        solve(&self.problem(options, false), options.method).0.outcome
    }

    fn problem<'a>(&'a self, options: &'a SearchOptions, records_tree: bool) -> Backtracker<'a> {
        let target = options.target.as_ref().unwrap_or(&self.program).as_slice();
        Backtracker {
            goal: Goal::new(self, target),
            longest: bound::longest_to_try(self, target.len()),
            max_candidates: options.max_candidates,
            records_tree,
        }
    }
}

/// Returns the outcome and the backtracking tree, and the method that reached the outcome or gave up last.
fn solve(problem: &Backtracker, only: Option<Method>) -> (Walked, Method) {
    let budget = problem.max_candidates;
    let base = if problem.goal.stride.is_some() { TRIES_WITH_STRIDE } else { TRIES_WITHOUT_STRIDE };
    let first_tries = match only {
        None => budget.min(base + TRIES_PER_NUMBER * problem.goal.target.len() as u32),
        Some(Method::Backtracking) => budget,
        Some(Method::Sat) => 0,
    };
    let mut walked = problem.walk(first_tries);
    let was_interrupted = match walked.outcome {
        Outcome::GaveUp(Limit::Candidates(_)) if first_tries < budget => true,
        Outcome::GaveUp(Limit::Digits(_)) if only.is_none() => false,
        _ => return (walked, Method::Backtracking),
    };
    if let Some(outcome) = solve_by_sat(problem) {
        return (Walked { outcome, ..walked }, Method::Sat);
    }
    if was_interrupted && only.is_none() {
        walked = problem.walk(budget);
    }
    let gave_up = matches!(walked.outcome, Outcome::GaveUp(_));
    (walked, if gave_up { Method::Sat } else { Method::Backtracking })
}

/// The SAT solver's outcome, if it reaches one. An answer is checked by running the program on it.
fn solve_by_sat(problem: &Backtracker) -> Option<Outcome> {
    let Backtracker { goal: Goal { computer, target, .. }, longest, max_candidates, .. } = *problem;
    let mut work = u64::from(max_candidates) * SAT_WORK_PER_CANDIDATE;
    let outcome = sat::solve(computer, target, longest, work).ok()?;
    if let Outcome::Found(a) = &outcome {
        // Each step of this run cost work when the circuit was built, so `work` is enough as a step limit.
        let is_right = computer.prints(a, target, &mut work)?;
        // Panic, because a wrong circuit is a bug that would also invalidate the solver's proofs.
        assert!(is_right, "the circuit and the machine disagree about A = {a}");
    }
    Some(outcome)
}

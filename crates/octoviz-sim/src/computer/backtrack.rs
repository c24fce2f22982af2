//! Depth-first search over the prefixes of A, within a budget.

use num_bigint::BigUint;

use super::bound::Longest;
use super::judge::{Goal, Judge};
use super::known::Bits;
use super::search::{CandidateTree, Limit, Outcome, Printed, Verdict};
use super::{Computer, Register};

/// The machine steps allowed for each candidate in the budget. A step on a big integer costs ten or more.
const STEPS_PER_CANDIDATE: u64 = 400;
/// The most candidates that are tried while the tree is recorded, whatever the budget.
const MAX_RECORDED: u32 = 5_000_000;

/// The goal and the limits of one search.
pub(super) struct Backtracker<'a> {
    pub goal: Goal<'a>,
    pub longest: Longest,
    pub max_candidates: u32,
    /// Whether to record the whole tree. Otherwise the search stops at the first answer.
    pub records_tree: bool,
}

/// The result of backtracking through the lengths of A.
pub(super) struct Walked {
    pub outcome: Outcome,
    /// The tree of the length of A that got furthest. A tie goes to the shortest.
    pub tree: CandidateTree,
    /// The number of candidates at all lengths.
    pub tried: u64,
}

#[derive(Default)]
struct Budget {
    tried: u64,
    steps_taken: u64,
    max_tried: u64,
    max_steps: u64,
}

/// The result for one length of A. Lengths are ranked by the last three fields, in order.
#[derive(Default)]
struct OneLength {
    tree: CandidateTree,
    smallest: Option<Register>,
    deepest_match: usize,
    prints_right_amount: bool,
}

/// A frame of the depth-first stack: a matching prefix whose children are being tried.
struct Frame<B> {
    /// Its index in the tree, or `None` for the empty prefix.
    index: Option<u32>,
    prefix: B,
    next_digit: u8,
    /// The outputs that the prefix's last digit determined.
    printed: Vec<Printed>,
}

impl Backtracker<'_> {
    /// Tries each length of A in turn, and gives up after `max_tries` candidates without an answer.
    pub fn walk(&self, max_tries: u32) -> Walked {
        let mut budget = Budget::default();
        self.set_limits(&mut budget, max_tries);
        let mut outcome = match self.longest {
            Longest { is_proved: true, .. } => Outcome::NoneExists,
            Longest { digits, .. } => Outcome::GaveUp(Limit::Digits(digits)),
        };
        let rank =
            |it: &OneLength| (it.smallest.is_some(), it.deepest_match, it.prints_right_amount);
        let mut furthest = OneLength::default();
        for digits in 1..=self.longest.digits {
            let length = match self.register_bits(digits) {
                0..128 => self.try_length::<u128>(digits, 1, &mut budget),
                // A step on a big integer costs about as much as ten on a small one.
                bits => self.try_length::<BigUint>(digits, 10 + bits / 512, &mut budget),
            };
            let is_complete = length.tree.complete;
            if digits == 1 || rank(&length) > rank(&furthest) {
                furthest = length;
            }
            if let Some(a) = furthest.smallest {
                outcome = Outcome::Found(a);
                break;
            } else if !is_complete {
                let limit = if self.records_tree && budget.tried == u64::from(MAX_RECORDED) {
                    Limit::TreeSize(MAX_RECORDED)
                } else {
                    Limit::Candidates(self.max_candidates)
                };
                outcome = Outcome::GaveUp(limit);
                break;
            }
        }
        Walked { outcome, tree: furthest.tree, tried: budget.tried }
    }

    /// A tree with only the prefixes of `answer`, for an answer that the SAT solver found.
    pub fn path_to(&self, answer: &Register) -> CandidateTree {
        let digits = answer.0.to_radix_be(8);
        let judge = Judge::<BigUint>::new(self.goal, digits.len());
        let mut tree = CandidateTree { digits: digits.len(), ..CandidateTree::default() };
        let mut is_known = vec![false; self.goal.target.len()];
        let mut steps = Computer::DEFAULT_STEPS / (1 + self.register_bits(digits.len()) / 128);
        let (mut prefix, mut printed, mut parent) = (BigUint::ZERO, Vec::new(), None);
        for (depth, &digit) in (1..).zip(&digits) {
            prefix = prefix.appended(digit);
            judge.verdict(&prefix, depth, &mut steps, &mut printed);
            printed.retain(|output| !is_known[usize::from(output.position)]);
            mark(&mut is_known, &printed, true);
            let verdict = if depth == digits.len() { Verdict::Solution } else { Verdict::Match };
            parent = Some(tree.push(parent, digit, verdict, &printed));
        }
        tree
    }

    /// The target's numbers that each digit of A determines, taking A as the deepest match padded with 1s.
    pub fn must_print(&self, tree: &CandidateTree) -> Vec<Vec<u8>> {
        let mut digits = tree.deepest().map(|index| tree.digits_of(index)).unwrap_or_default();
        digits.resize(tree.digits, 1);
        Judge::<BigUint>::new(self.goal, tree.digits).must_print(&digits, Computer::DEFAULT_STEPS)
    }

    /// Tries the values of A that have `digits` octal digits, in ascending order.
    fn try_length<B: Bits>(&self, digits: usize, step_cost: u64, budget: &mut Budget) -> OneLength {
        let judge = Judge::<B>::new(self.goal, digits);
        let mut length = OneLength::default();
        length.tree.digits = digits;
        // Which output positions the prefixes on the stack have determined.
        let mut is_known = vec![false; self.goal.target.len()];
        let mut printed = Vec::new();
        let mut stack =
            vec![Frame { index: None, prefix: B::zero(), next_digit: 0, printed: vec![] }];
        while let (depth, Some(frame)) = (stack.len(), stack.last_mut()) {
            let digit = frame.next_digit;
            if digit == 8 {
                mark(&mut is_known, &frame.printed, false);
                stack.pop();
                continue;
            }
            frame.next_digit += 1;
            let prefix = frame.prefix.appended(digit);
            let verdict = budget.try_one(step_cost, |steps| {
                match judge.verdict(&prefix, depth, steps, &mut printed)? {
                    Verdict::Match if depth == digits => self.run_in_full(&prefix, steps),
                    verdict => Some(verdict),
                }
            });
            let Some(verdict) = verdict else { return length };

            printed.retain(|output| !is_known[usize::from(output.position)]);
            let index =
                self.records_tree.then(|| length.tree.push(frame.index, digit, verdict, &printed));
            length.prints_right_amount |= verdict == Verdict::WrongNumber;
            if verdict == Verdict::Match {
                length.deepest_match = length.deepest_match.max(depth);
                mark(&mut is_known, &printed, true);
                stack.push(Frame { index, prefix, next_digit: 0, printed: printed.clone() });
            } else if verdict == Verdict::Solution && length.smallest.is_none() {
                length.smallest = Some(Register(prefix.into()));
                if !self.records_tree {
                    return length;
                }
                // The rest of the tree is needed only for the picture, and gets a tenth of the budget.
                self.set_limits(budget, self.max_candidates);
                let for_the_rest = u64::from(self.max_candidates / 10);
                budget.max_tried = budget.max_tried.min(budget.tried + for_the_rest);
            }
        }
        length.tree.complete = true;
        length
    }

    /// The verdict from running the program on a complete value of A, or `None` if `steps` run out.
    fn run_in_full<B: Bits>(&self, a: &B, steps: &mut u64) -> Option<Verdict> {
        let is_right =
            self.goal.computer.prints(&Register(a.clone().into()), self.goal.target, steps)?;
        Some(if is_right { Verdict::Solution } else { Verdict::WrongNumber })
    }

    fn set_limits(&self, budget: &mut Budget, candidates: u32) {
        let cap = if self.records_tree { MAX_RECORDED } else { u32::MAX };
        budget.max_tried = candidates.min(cap).into();
        budget.max_steps = u64::from(candidates) * STEPS_PER_CANDIDATE;
    }

    /// The bits in the longest register, when A has this many octal digits.
    fn register_bits(&self, digits: usize) -> u64 {
        let Computer { b, c, .. } = self.goal.computer;
        b.0.bits().max(c.0.bits()).max(3 * digits as u64)
    }
}

impl Budget {
    /// Runs `judge` on one more candidate with the steps that are left, unless a limit is reached.
    fn try_one(
        &mut self,
        step_cost: u64,
        judge: impl FnOnce(&mut u64) -> Option<Verdict>,
    ) -> Option<Verdict> {
        if self.tried >= self.max_tried {
            return None;
        }
        let allowed = (self.max_steps - self.steps_taken) / step_cost;
        let mut left = allowed;
        let verdict = judge(&mut left)?;
        self.steps_taken += (allowed - left) * step_cost;
        self.tried += 1;
        Some(verdict)
    }
}

fn mark(is_known: &mut [bool], outputs: &[Printed], value: bool) {
    for output in outputs {
        is_known[usize::from(output.position)] = value;
    }
}

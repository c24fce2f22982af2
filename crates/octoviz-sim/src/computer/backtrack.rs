//! Walks the tree of prefixes, depth first and within a budget.

use num_bigint::BigUint;

use super::bound::Longest;
use super::formula::Stride;
use super::judge::{self, Judge};
use super::known::Bits;
use super::search::{CandidateTree, Limit, Outcome, Printed, Verdict};
use super::{Computer, Register};

/// The machine steps that each candidate of the budget is worth, with registers of 128 bits.
const STEPS_PER_CANDIDATE: u64 = 400;
/// The most candidates that are tried while a tree is kept, whatever the budget.
const MAX_RECORDED: u32 = 5_000_000;

/// How much of the tree to keep.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recording {
    Nothing,
    UpToAnswer,
    WholeTree,
}

/// Backtracking, for one program and target.
pub(super) struct Backtracker<'a> {
    computer: &'a Computer,
    target: &'a [u8],
    stride: Option<Stride>,
    looks_ahead: bool,
    longest: Longest,
    max_candidates: u32,
    record: Recording,
}

/// A walk through the lengths of A that has ended.
pub(super) struct Walked {
    pub outcome: Outcome,
    /// The tree of the first length that got furthest.
    pub tree: CandidateTree,
    /// The candidates of all lengths.
    pub tried: u64,
}

/// What a walk has used, and what it may use.
struct Budget {
    tried: u64,
    steps_taken: u64,
    max_tried: u64,
    max_steps: u64,
}

/// The candidates of one length of A.
#[derive(Default)]
struct OneLength {
    tree: CandidateTree,
    smallest: Option<Register>,
    progress: LengthScore,
}

/// How far one length of A got, most significant first.
#[derive(Default, PartialEq, PartialOrd)]
struct LengthScore {
    is_solved: bool,
    deepest_match: usize,
    prints_right_amount: bool,
}

/// A match whose children are being tried.
struct Open<B> {
    /// Its place in the tree, or `None` for the empty prefix.
    index: Option<u32>,
    prefix: B,
    next_digit: u8,
    /// How many outputs had been settled before it.
    settled_before: usize,
}

/// The places of the output that the current prefix has settled.
struct Settled {
    is_settled: Vec<bool>,
    in_order: Vec<usize>,
}

/// The narrowest, and so the fastest, kind of [`Bits`] that holds the registers.
enum Width {
    U64,
    U128,
    Big { bits: u64 },
}

impl<'a> Backtracker<'a> {
    pub fn new(
        computer: &'a Computer,
        target: &'a [u8],
        longest: Longest,
        max_candidates: u32,
        record: Recording,
    ) -> Self {
        let stride = computer.formula().and_then(|formula| formula.stride());
        let program = computer.program.as_slice();
        let looks_ahead = stride.is_some_and(|stride| judge::pays_to_look_ahead(program, stride));
        Self { computer, target, stride, looks_ahead, longest, max_candidates, record }
    }

    pub fn has_stride(&self) -> bool {
        self.stride.is_some()
    }

    /// Tries each length of A in turn, and gives up if `max_tries` candidates bring no answer.
    pub fn walk(&self, max_tries: u32) -> Walked {
        let mut budget = Budget { tried: 0, steps_taken: 0, max_tried: 0, max_steps: 0 };
        self.allow(&mut budget, max_tries);
        let mut outcome = match self.longest {
            Longest { is_proved: true, .. } => Outcome::NoneExists,
            Longest { digits, .. } => Outcome::GaveUp(Limit::Digits(digits)),
        };
        let mut furthest = OneLength::default();
        for digits in 1..=self.longest.digits {
            let mut length = match self.width(digits) {
                Width::U64 => self.try_length::<u64>(digits, &mut budget),
                Width::U128 => self.try_length::<u128>(digits, &mut budget),
                Width::Big { .. } => self.try_length::<BigUint>(digits, &mut budget),
            };
            let smallest = length.smallest.take();
            let is_complete = length.tree.complete;
            if digits == 1 || length.progress > furthest.progress {
                furthest = length;
            }
            if let Some(a) = smallest {
                outcome = Outcome::Found(a);
                break;
            }
            if !is_complete {
                outcome = Outcome::GaveUp(Limit::Candidates(self.max_candidates));
                break;
            }
        }
        Walked { outcome, tree: furthest.tree, tried: budget.tried }
    }

    /// A tree of nothing but the prefixes of `answer`, which was found in another way.
    pub fn path_to(&self, answer: &Register) -> CandidateTree {
        let digits = answer.0.to_radix_be(8);
        let judge = self.judge::<BigUint>(digits.len());
        let mut tree = CandidateTree { digits: digits.len(), ..CandidateTree::default() };
        let mut settled = Settled::new(self.target.len());
        let mut steps = Computer::DEFAULT_STEPS / self.step_cost(digits.len());
        let mut prefix = BigUint::ZERO;
        let mut printed = Vec::new();
        let mut parent = None;
        for (depth, &digit) in (1..).zip(&digits) {
            prefix = prefix.appended(digit);
            judge.verdict(&prefix, depth, &mut steps, &mut printed);
            settled.drop_from(&mut printed);
            settled.add(&printed);
            let verdict = if depth == digits.len() { Verdict::Solution } else { Verdict::Match };
            parent = Some(tree.push(parent, digit, verdict, &printed));
        }
        tree
    }

    /// Follows the deepest match, and any digits after it, to see what each layer settles.
    pub fn must_print(&self, tree: &CandidateTree) -> Vec<Vec<u8>> {
        let mut guide = tree.deepest().map(|index| tree.digits_of(index)).unwrap_or_default();
        guide.resize(tree.digits, 1);
        let steps = Computer::DEFAULT_STEPS;
        match self.width(tree.digits) {
            Width::U64 => self.judge::<u64>(tree.digits).must_print(&guide, steps),
            Width::U128 => self.judge::<u128>(tree.digits).must_print(&guide, steps),
            Width::Big { .. } => self.judge::<BigUint>(tree.digits).must_print(&guide, steps),
        }
    }

    /// Tries the values of A that have `digits` octal digits, in ascending order.
    fn try_length<B: Bits>(&self, digits: usize, budget: &mut Budget) -> OneLength {
        let judge = self.judge::<B>(digits);
        let step_cost = self.step_cost(digits);
        let mut length = OneLength {
            tree: CandidateTree { digits, ..CandidateTree::default() },
            ..OneLength::default()
        };
        let mut settled = Settled::new(self.target.len());
        let mut printed = Vec::new();
        let mut path =
            vec![Open { index: None, prefix: B::zero(), next_digit: 0, settled_before: 0 }];
        while let (depth, Some(open)) = (path.len(), path.last_mut()) {
            if open.next_digit == 8 {
                settled.back_up_to(open.settled_before);
                path.pop();
                continue;
            }
            let digit = open.next_digit;
            open.next_digit += 1;
            let prefix = open.prefix.appended(digit);
            let verdict = budget.try_one(step_cost, |steps| {
                match judge.verdict(&prefix, depth, steps, &mut printed)? {
                    Verdict::Match if depth == digits => self.run_in_full(&prefix, steps),
                    verdict => Some(verdict),
                }
            });
            let Some(verdict) = verdict else { return length };

            length.progress.note(verdict, depth);
            let mut index = None;
            if self.record != Recording::Nothing {
                settled.drop_from(&mut printed);
                index = Some(length.tree.push(open.index, digit, verdict, &printed));
            }
            if verdict == Verdict::Match {
                let settled_before = settled.in_order.len();
                if self.record != Recording::Nothing {
                    settled.add(&printed);
                }
                path.push(Open { index, prefix, next_digit: 0, settled_before });
            } else if verdict == Verdict::Solution && length.smallest.is_none() {
                length.smallest = Some(Register(prefix.into()));
                if self.record != Recording::WholeTree {
                    return length;
                }
                self.allow(budget, self.max_candidates);
                let for_the_rest = u64::from(self.max_candidates / 10);
                budget.max_tried = budget.max_tried.min(budget.tried + for_the_rest);
            }
        }
        length.tree.complete = true;
        length
    }

    /// The verdict of the plain machine on a whole A, or `None` if `steps` run out.
    fn run_in_full<B: Bits>(&self, a: &B, steps: &mut u64) -> Option<Verdict> {
        let is_right = self.computer.prints(&Register(a.clone().into()), self.target, steps)?;
        Some(if is_right { Verdict::Solution } else { Verdict::WrongNumber })
    }

    fn allow(&self, budget: &mut Budget, candidates: u32) {
        let cap = if self.record == Recording::Nothing { u32::MAX } else { MAX_RECORDED };
        budget.max_tried = candidates.min(cap).into();
        budget.max_steps = u64::from(candidates) * STEPS_PER_CANDIDATE;
    }

    fn judge<B: Bits>(&self, digits: usize) -> Judge<'a, B> {
        Judge::new(self.computer, self.target, digits, self.stride, self.looks_ahead)
    }

    fn width(&self, digits: usize) -> Width {
        let Computer { b, c, .. } = self.computer;
        match b.0.bits().max(c.0.bits()).max(3 * digits as u64) {
            0..64 => Width::U64,
            64..128 => Width::U128,
            bits => Width::Big { bits },
        }
    }

    /// A step on long registers counts as several.
    fn step_cost(&self, digits: usize) -> u64 {
        match self.width(digits) {
            Width::U64 | Width::U128 => 1,
            Width::Big { bits } => 10 + bits / 512,
        }
    }
}

impl Budget {
    /// Gives `judge` the steps that are left for one more candidate, if one more is allowed.
    #[inline]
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

impl LengthScore {
    fn note(&mut self, verdict: Verdict, depth: usize) {
        if matches!(verdict, Verdict::Match | Verdict::Solution) {
            self.deepest_match = self.deepest_match.max(depth);
        }
        self.is_solved |= verdict == Verdict::Solution;
        self.prints_right_amount |= verdict == Verdict::WrongNumber;
    }
}

impl Settled {
    fn new(outputs: usize) -> Self {
        Self { is_settled: vec![false; outputs], in_order: Vec::new() }
    }

    /// Leaves in `printed` only what is new.
    fn drop_from(&self, printed: &mut Vec<Printed>) {
        printed.retain(|output| !self.is_settled[usize::from(output.position)]);
    }

    fn add(&mut self, printed: &[Printed]) {
        for output in printed {
            self.is_settled[usize::from(output.position)] = true;
            self.in_order.push(output.position.into());
        }
    }

    /// Forgets all but the first `count`.
    fn back_up_to(&mut self, count: usize) {
        for position in self.in_order.drain(count..) {
            self.is_settled[position] = false;
        }
    }
}

//! Walks the tree of prefixes, depth first and within a budget.

use num_bigint::BigUint;

use super::formula::Stride;
use super::judge::Judge;
use super::known::Bits;
use super::search::{
    Candidate, Limit, Method, Outcome, Printed, Proof, Search, SearchOptions, Tree, Verdict,
};
use super::{Computer, Register, bound};

/// The machine steps that each candidate of the budget is worth, with registers of 128 bits.
const STEPS_A_CANDIDATE: u64 = 400;
/// The most outputs recorded for one candidate.
const MAX_PRINTED: usize = 16;
/// The longest A that is tried, in octal digits.
const MAX_DIGITS: usize = 10_000;

impl Computer {
    /// Searches for the smallest positive A that makes the program print the target.
    pub fn search(&self, options: &SearchOptions) -> Search {
        let target = options.target.as_ref().unwrap_or(&self.program);
        let proved = bound::longest_answer(self, target.0.len())
            .filter(|&digits| digits <= MAX_DIGITS as u64);
        let longest = proved
            .map_or((64 + 3 * target.0.len()).min(MAX_DIGITS), |digits| digits.max(1) as usize);
        let mut walk = Walk {
            computer: self,
            target: &target.0,
            stride: self.formula().and_then(|formula| formula.stride()),
            options,
            candidates: options.max_candidates,
            steps: u64::from(options.max_candidates) * STEPS_A_CANDIDATE,
        };

        let mut outcome =
            proved.map_or(Outcome::GaveUp(Limit::Digits(longest)), |_| Outcome::NoneExists);
        let (mut shown, mut furthest, mut tried) = (Tree::default(), None, 0);
        for digits in 1..=longest {
            let tree = if walk.fits_u128(digits) {
                walk.tree::<u128>(digits)
            } else {
                walk.tree::<BigUint>(digits)
            };
            tried += tree.candidates.len() as u64;
            let deepest = tree.deepest().map(|index| (index, &tree.candidates[index]));
            let ended = match deepest {
                Some((index, candidate)) if candidate.verdict == Verdict::Solution => {
                    Some(Outcome::Found(Register::from_octal(&tree.digits_of(index))))
                }
                _ => (!tree.complete)
                    .then_some(Outcome::GaveUp(Limit::Candidates(options.max_candidates))),
            };
            let progress = Some(Progress {
                solved: matches!(ended, Some(Outcome::Found(_))),
                deepest_match: deepest.map(|(_, candidate)| candidate.depth),
                prints_right_amount: tree
                    .candidates
                    .iter()
                    .any(|candidate| candidate.verdict == Verdict::WrongNumber),
            });
            if progress > furthest {
                (shown, furthest) = (tree, progress);
            }
            if let Some(ended) = ended {
                outcome = ended;
                break;
            }
        }

        let must_print = if walk.fits_u128(shown.digits) {
            walk.must_print::<u128>(&shown)
        } else {
            walk.must_print::<BigUint>(&shown)
        };
        let other_lengths = tried - shown.candidates.len() as u64;
        let proof = match outcome {
            Outcome::Found(_) => Some(Proof::SmallerPrefixesFail),
            Outcome::NoneExists => Some(Proof::AllPrefixesFail(longest)),
            Outcome::GaveUp(_) => None,
        };
        Search {
            computer: self.clone(),
            method: Method::Backtracking,
            proof,
            target: target.clone(),
            outcome,
            tree: shown,
            must_print,
            other_lengths,
        }
    }
}

/// How far one length of A got, weightiest first. The tree that is kept is the first that got furthest.
#[derive(PartialEq, PartialOrd)]
struct Progress {
    solved: bool,
    deepest_match: Option<u16>,
    prints_right_amount: bool,
}

/// A search under way, with what is left of its budget.
struct Walk<'a> {
    computer: &'a Computer,
    target: &'a [u8],
    stride: Option<Stride>,
    options: &'a SearchOptions,
    candidates: u32,
    steps: u64,
}

/// A match whose children are being tried.
struct Open<B> {
    index: Option<u32>,
    prefix: B,
    next_digit: u8,
    /// The outputs that it settled.
    printed: Vec<Printed>,
}

impl Walk<'_> {
    fn fits_u128(&self, digits: usize) -> bool {
        self.bits(digits) < 128
    }

    fn bits(&self, digits: usize) -> u64 {
        self.computer.b.0.bits().max(self.computer.c.0.bits()).max(3 * digits as u64)
    }

    /// Lends `work` the steps that are left. A step on long registers counts as several.
    fn spend<T>(&mut self, digits: usize, work: impl FnOnce(&mut u64) -> T) -> T {
        let cost = if self.fits_u128(digits) { 1 } else { 10 + self.bits(digits) / 512 };
        let mut steps = self.steps / cost;
        let result = work(&mut steps);
        self.steps = steps * cost;
        result
    }

    /// Tries the values of A that have `digits` octal digits, in ascending order.
    fn tree<B: Bits>(&mut self, digits: usize) -> Tree {
        let (computer, target) = (self.computer, self.target);
        let judge = Judge::<B>::new(computer, target, digits, self.stride);
        let mut tree = Tree { digits, ..Tree::default() };
        let mut settled = vec![false; target.len()];
        let mut path =
            vec![Open { index: None, prefix: B::zero(), next_digit: 0, printed: Vec::new() }];
        while let (depth, Some(open)) = (path.len(), path.last_mut()) {
            if open.next_digit == 8 {
                open.printed
                    .iter()
                    .for_each(|output| settled[usize::from(output.position)] = false);
                path.pop();
                continue;
            }
            let Some(left) = self.candidates.checked_sub(1) else { return tree };
            let (parent, digit) = (open.index, open.next_digit);
            let prefix = open.prefix.clone() << 3 | digit.into();
            (self.candidates, open.next_digit) = (left, digit + 1);

            let mut printed = Vec::new();
            let note = |output: Printed| {
                printed.extend((!settled[usize::from(output.position)]).then_some(output))
            };
            let Some(mut verdict) =
                self.spend(digits, |steps| judge.verdict(&prefix, depth, steps, note))
            else {
                return tree;
            };
            if verdict == Verdict::Match && depth == digits {
                let a = Register::from_octal(
                    &path.iter().map(|open| open.next_digit - 1).collect::<Vec<_>>(),
                );
                let Some(right) = self.spend(digits, |steps| computer.prints(&a, target, steps))
                else {
                    return tree;
                };
                verdict = if right { Verdict::Solution } else { Verdict::WrongNumber };
            }

            let (index, first) = (tree.candidates.len() as u32, tree.printed.len() as u32);
            tree.printed.extend(&printed[printed.len().saturating_sub(MAX_PRINTED)..]);
            tree.candidates.push(Candidate {
                parent,
                depth: depth as u16,
                digit,
                verdict,
                printed: first..tree.printed.len() as u32,
            });
            match verdict {
                Verdict::Solution if self.options.smallest_only => return tree,
                Verdict::Solution => {
                    self.candidates = self.candidates.min(self.options.max_candidates / 10)
                }
                Verdict::Match => {
                    printed.iter().for_each(|output| settled[usize::from(output.position)] = true);
                    path.push(Open { index: Some(index), prefix, next_digit: 0, printed });
                }
                _ => {}
            }
        }
        Tree { complete: true, ..tree }
    }

    /// Follows the deepest match, and any digits after it, to see what each layer settles.
    fn must_print<B: Bits>(&self, tree: &Tree) -> Vec<Vec<u8>> {
        let mut guide = tree.deepest().map(|index| tree.digits_of(index)).unwrap_or_default();
        guide.resize(tree.digits, 1);
        Judge::<B>::new(self.computer, self.target, tree.digits, self.stride)
            .must_print(&guide, Computer::DEFAULT_STEPS)
    }
}

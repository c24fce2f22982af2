//! Finds A with a SAT solver, for programs in which a prefix of A determines no output.
//!
//! The machine is run on symbolic bits (*wires*) in place of numbers, which turns "this A prints the target"
//! into a logic circuit. The solver finds an A that makes the circuit true, or proves that there is none.
//! A is limited to a few octal digits at first, and the limit doubles each time that no answer is found.

mod circuit;
mod solver;
mod unroll;
mod word;

use num_bigint::BigUint;

use super::bound::Longest;
use super::search::{Limit, Outcome};
use super::{Computer, Register};
use circuit::Circuit;
pub use solver::OverBudget;
use solver::Solver;
use unroll::{Scope, can_print_target};
use word::Word;

/// The octal digits of A in the first circuit.
const FIRST_DIGITS: usize = 4;

/// The smallest A that prints `target`, or why there is none, unless `work` runs out.
pub(super) fn solve(
    computer: &Computer,
    target: &[u8],
    longest: Longest,
    mut work: u64,
) -> Result<Outcome, OverBudget> {
    let mut digits = FIRST_DIGITS.min(longest.digits);
    loop {
        if let Some(a) = smallest_within(computer, target, 3 * digits, &mut work)? {
            return Ok(Outcome::Found(a));
        }
        let is_last = digits == longest.digits;
        if is_last && longest.is_proved || is_impossible(computer, target, 3 * digits, &mut work)? {
            return Ok(Outcome::NoneExists);
        }
        if is_last {
            return Ok(Outcome::GaveUp(Limit::Digits(digits)));
        }
        digits = (2 * digits).min(longest.digits);
    }
}

/// The smallest answer of up to `width` bits. From the top down, each bit is fixed at 0 if an answer remains.
fn smallest_within(
    computer: &Computer,
    target: &[u8],
    width: usize,
    work: &mut u64,
) -> Result<Option<Register>, OverBudget> {
    let circuit = Circuit::new();
    let mut solver = Solver::new(&circuit, work);
    let a = Word::closed(circuit.builder(), width);
    if !can_print_target(computer, target, &a, Scope::Exact, &mut solver)? {
        return Ok(None);
    }

    let mut best = solver.example(a.bits());
    let mut smallest = BigUint::ZERO;
    for (place, &bit) in a.bits().iter().enumerate().rev() {
        if best[place] && solver.is_possible(!bit)? {
            best = solver.example(a.bits());
        }
        solver.require(if best[place] { bit } else { !bit })?;
        smallest.set_bit(place as u64, best[place]);
    }
    Ok(Some(Register(smallest)))
}

/// Whether the lowest `width` bits of A are enough to show that no A of any length works.
fn is_impossible(
    computer: &Computer,
    target: &[u8],
    width: usize,
    work: &mut u64,
) -> Result<bool, OverBudget> {
    let circuit = Circuit::new();
    let mut solver = Solver::new(&circuit, work);
    let a = Word::open(circuit.builder(), width);
    Ok(!can_print_target(computer, target, &a, Scope::Loose, &mut solver)?)
}

//! Runs the machine on [`Word`]s, to build one wire that means "the program prints the target, and halts".
//!
//! Register A only ever shifts right, so once it is 0 it stays 0. Every run therefore takes all its jumps up
//! to some point, and none after. However jumps nest, there is one main path, on which every jump is taken.
//! At each jump, a side path branches off and runs straight to the end with A at 0.
//!
//! The main path ends when it has printed too much, unless it is caught in a *silent* loop, which
//! prints nothing. [`Unroller::follow_exactly`] and [`Unroller::follow_loosely`] handle those.

use super::circuit::{Builder, Wire};
use super::solver::{OverBudget, Solver};
use super::word::Word;
use crate::computer::Computer;
use crate::computer::machine::{A, Event, Machine, RegisterValue};

/// If B and C have not repeated after this many passes of a silent loop, they are *forgotten*: replaced by
/// fresh unknown values.
const WATCHED_PASSES: usize = 8;
/// The number of wires in a forgotten register.
const FORGOTTEN_WIDTH: usize = 12;
/// Copying this many wires is one unit of work.
const WIRES_PER_WORK: usize = 16;

/// The values of A that a circuit covers.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The values that a closed [`Word`] can hold. The success wire is true exactly for the solutions.
    Exact,
    /// All values, as an open [`Word`]. No solution is missed, but values that are not solutions may pass too.
    Loose,
}

/// One execution path.
#[derive(Clone)]
struct Path<'c> {
    machine: Machine<Word<'c>>,
    printed: usize,
    /// True if the value of A leads to this point, and the output so far matches the target.
    reached: Wire,
}

struct Unroller<'a, 'c> {
    program: &'a [u8],
    target: &'a [u8],
    gates: Builder<'c>,
    solver: &'a mut Solver<'c>,
    /// Whether any of the paths that have ended printed the target.
    success: Wire,
}

/// Whether a positive `a` can make the program print the target and halt. That condition stays in `solver` as
/// a constraint on every later query.
pub fn can_print_target<'c>(
    computer: &Computer,
    target: &[u8],
    a: &Word<'c>,
    scope: Scope,
    solver: &mut Solver<'c>,
) -> Result<bool, OverBudget> {
    let (program, gates) = (computer.program.as_slice(), solver.circuit.builder());
    let mut unroller = Unroller { program, target, gates, solver, success: Wire::FALSE };
    let [b, c] = [&computer.b, &computer.c].map(|given| Word::constant(&given.0));
    let machine = Machine::new([a.clone(), b, c]);
    let mut path = Path { machine, printed: 0, reached: a.is_not_zero() };
    // For each jump target, how many numbers had been printed at the last jump to it.
    let mut printed_at = [None; 8];
    while unroller.take_next_jump(&mut path)? {
        if printed_at[path.machine.address].replace(path.printed) == Some(path.printed) {
            match scope {
                Scope::Exact => unroller.follow_exactly(path)?,
                Scope::Loose => unroller.follow_loosely(path)?,
            }
            break;
        }
    }
    unroller.solver.require(unroller.success)?;
    unroller.solver.is_possible(unroller.success)
}

impl<'c> Unroller<'_, 'c> {
    /// Runs until a jump has been taken, or returns false if the path ends first.
    fn take_next_jump(&mut self, path: &mut Path<'c>) -> Result<bool, OverBudget> {
        while path.reached != Wire::FALSE {
            let wires: usize = path.machine.registers.iter().map(|word| word.bits().len()).sum();
            self.solver.spend((1 + wires / WIRES_PER_WORK) as u64)?;
            match path.machine.step(self.program) {
                Event::Nothing => {}
                Event::Print(number) => {
                    let Some(&wanted) = self.target.get(path.printed) else { break };
                    let is_right = !number.differs_from(&Word::literal(wanted));
                    path.reached = self.gates.and(path.reached, is_right);
                    path.printed += 1;
                }
                Event::Branch(address) => {
                    let is_taken = path.machine.registers[A].is_not_zero();
                    if is_taken == Wire::FALSE {
                        continue;
                    }
                    let mut side_path = path.clone();
                    side_path.machine.registers[A] = Word::literal(0);
                    side_path.reached = self.gates.and(path.reached, !is_taken);
                    self.take_next_jump(&mut side_path)?;

                    path.reached = self.gates.and(path.reached, is_taken);
                    path.machine.address = address;
                    return Ok(true);
                }
                Event::Halt if path.printed == self.target.len() => {
                    self.success = self.gates.or(self.success, path.reached);
                    break;
                }
                Event::Halt | Event::Invalid => break,
            }
        }
        Ok(false)
    }

    /// Follows a silent loop until every A has left it or repeated a state. An A that repeats a state never
    /// leaves. The interval between comparisons grows by one pass each time, so any period is found.
    fn follow_exactly(&mut self, mut path: Path<'c>) -> Result<(), OverBudget> {
        let mut passes = 1;
        while self.solver.is_possible(path.reached)? {
            let saved = path.machine.clone();
            for _ in 0..passes {
                if !self.take_next_jump(&mut path)? {
                    return Ok(());
                }
            }
            let mut has_moved = Wire::constant(path.machine.address != saved.address);
            for (now, then) in path.machine.registers.iter().zip(&saved.registers) {
                has_moved = self.gates.or(has_moved, now.differs_from(then));
            }
            path.reached = self.gates.and(path.reached, has_moved);
            passes += 1;
        }
        Ok(())
    }

    /// Covers any number of passes of a silent loop, by forgetting A before each pass. Once B, C and the
    /// address repeat, later passes add nothing. If they do not repeat within [`WATCHED_PASSES`], B and C are
    /// forgotten too, and then only the address has to repeat.
    fn follow_loosely(&mut self, mut path: Path<'c>) -> Result<(), OverBudget> {
        let mut seen = Vec::new();
        loop {
            let Machine { registers: [a, b, c], address } = &mut path.machine;
            let is_watched = seen.len() < WATCHED_PASSES;
            let state = (*address, is_watched.then(|| [b.clone(), c.clone()]));
            if seen.contains(&state) {
                return Ok(());
            }
            seen.push(state);
            *a = Word::open(self.gates, FORGOTTEN_WIDTH);
            if !is_watched {
                *b = Word::open(self.gates, FORGOTTEN_WIDTH);
                *c = Word::open(self.gates, FORGOTTEN_WIDTH);
            }
            if !self.take_next_jump(&mut path)? {
                return Ok(());
            }
        }
    }
}

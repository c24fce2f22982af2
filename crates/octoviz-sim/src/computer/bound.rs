//! Bounds the length of the smallest answer, so that a search can prove that none exists.
//!
//! A long enough A is non-zero at every jump, so every jump is taken and the execution path is fixed. We
//! follow that path and count the bits that shifts can drop. If the path prints too many or too few numbers,
//! fails or never halts, every A with more bits than were dropped is ruled out. Otherwise, the bits above
//! the highest one that was read cannot matter.

use super::machine::{A, Event, Machine, Opcode, RegisterValue};
use super::{Computer, Register};
use crate::repeat::CycleDetector;

/// The longest A that is ever tried, in octal digits.
const MAX_DIGITS: usize = 10_000;
/// Where no bound can be proved, A is tried up to this many digits, plus three for each number of the target.
const SPARE_DIGITS: usize = 64;

/// What is known of a value, whatever A is. `None` means that there is no bound.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    largest: Option<u64>,
    /// An upper bound on how many low bits of the initial A were shifted out to compute the value.
    dropped: Option<u64>,
}

/// The longest A that is worth trying.
#[derive(Clone, Copy)]
pub(super) struct Longest {
    /// In octal digits.
    pub digits: usize,
    /// Whether the smallest answer is proved to have at most `digits` digits.
    pub is_proved: bool,
}

/// The longest A to try for a target of `outputs` numbers.
pub(super) fn longest_to_try(computer: &Computer, outputs: usize) -> Longest {
    match most_bits(computer, outputs).map(|bits| bits.div_ceil(3)) {
        Some(digits) if digits <= MAX_DIGITS as u64 => {
            Longest { digits: digits.max(1) as usize, is_proved: true }
        }
        _ => Longest { digits: (SPARE_DIGITS + 3 * outputs).min(MAX_DIGITS), is_proved: false },
    }
}

/// Whether the program has no `out` opcode, even at an odd address.
pub(super) fn never_prints(computer: &Computer) -> bool {
    let program = computer.program.as_slice();
    !program[..program.len() - 1].contains(&(Opcode::Out as u8))
}

/// The most bits in the smallest A that prints `outputs` numbers, if that can be proved.
fn most_bits(computer: &Computer, outputs: usize) -> Option<u64> {
    if never_prints(computer) {
        return Some(0);
    }
    let program = computer.program.as_slice();
    let given = |register: &Register| Bounds {
        largest: u32::try_from(&register.0).ok().map(u64::from),
        dropped: Some(0),
    };
    let a = Bounds { largest: None, dropped: Some(0) };
    let mut machine = Machine::new([a, given(&computer.b), given(&computer.c)]);
    let mut repeats = CycleDetector::new(&machine);
    let mut printed = 0;
    // An A with more bits than this takes every jump so far.
    let mut to_take_jumps = 0;
    // The number of low bits of A that the outputs so far can depend on.
    let mut looked_at = Some(0);
    // The path enters its loop within `program.len()` steps, so only a loop with no output runs this long.
    for _ in 0..(outputs + 16) * program.len() {
        match machine.step(program) {
            Event::Nothing => {}
            Event::Print(value) if printed < outputs => {
                printed += 1;
                looked_at =
                    looked_at.zip(value.dropped).map(|(so_far, dropped)| so_far.max(dropped + 3));
            }
            Event::Branch(target) => {
                machine.address = target;
                to_take_jumps = machine.registers[A].dropped?;
                if repeats.period(&machine).is_some() {
                    return Some(to_take_jumps);
                }
            }
            Event::Halt if printed == outputs => return Some(to_take_jumps.max(looked_at?) + 1),
            Event::Print(_) | Event::Halt | Event::Invalid => return Some(to_take_jumps),
        }
    }
    None
}

impl RegisterValue for Bounds {
    fn literal(number: u8) -> Self {
        Self { largest: Some(number.into()), dropped: Some(0) }
    }

    fn modulo_8(&self) -> Self {
        Self { largest: Some(self.largest.map_or(7, |largest| largest.min(7))), ..*self }
    }

    fn xor(&self, other: &Self) -> Self {
        let largest = self
            .largest
            .zip(other.largest)
            .map(|(one, other)| ((one | other) + 1).next_power_of_two() - 1);
        Self {
            largest,
            dropped: self.dropped.zip(other.dropped).map(|(one, other)| one.max(other)),
        }
    }

    fn shift_right(&self, amount: &Self) -> Self {
        let dropped = || Some((self.dropped? + amount.largest?).max(amount.dropped?));
        Self { dropped: dropped(), ..*self }
    }
}

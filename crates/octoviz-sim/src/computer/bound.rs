//! Proves how long the smallest answer can be, so that a search can end with "none exists".
//!
//! A long enough A is not zero at any jump, so it takes them all and its path is fixed. Follow that
//! path, counting the bits that shifts can drop. If it prints too much, fails, or never halts, every
//! A with more bits than were dropped is ruled out. If it halts, bits further up than it ever looked
//! cannot matter.

use super::Computer;
use super::machine::{A, Event, Machine, Opcode, Value};
use crate::repeat::Repeats;

/// What is known of a value, whatever A is. `None` means "no bound".
#[derive(Clone, Copy, PartialEq)]
struct Extent {
    largest: Option<u64>,
    /// The most low bits of the first A that were dropped in making it.
    dropped: Option<u64>,
}

/// The most octal digits in the smallest A that prints `outputs` numbers, if that can be proved.
pub(super) fn longest_answer(computer: &Computer, outputs: usize) -> Option<u64> {
    let program = computer.program.as_slice();
    if !program[..program.len() - 1].contains(&(Opcode::Out as u8)) {
        return Some(0);
    }
    let given = |largest: Option<u32>| Extent { largest: largest.map(u64::from), dropped: Some(0) };
    let mut machine = Machine::new(
        [None, (&computer.b.0).try_into().ok(), (&computer.c.0).try_into().ok()].map(given),
    );
    let mut repeats = Repeats::new(&machine);
    let (mut printed, mut to_take_jumps, mut looked_at) = (0, 0, Some(0));
    // The path repeats within the program's length, so after this long it has stopped printing.
    for _ in 0..(outputs + 16) * program.len() {
        let bits = match machine.step(program) {
            Event::Nothing => continue,
            Event::Print(value) if printed < outputs => {
                printed += 1;
                looked_at =
                    looked_at.zip(value.dropped).map(|(so_far, dropped)| so_far.max(dropped + 3));
                continue;
            }
            Event::Branch(target) => {
                (machine.address, to_take_jumps) = (target, machine.registers[A].dropped?);
                if repeats.period(&machine).is_none() {
                    continue;
                }
                to_take_jumps
            }
            Event::Halt if printed == outputs => to_take_jumps.max(looked_at?) + 1,
            Event::Print(_) | Event::Halt | Event::Invalid => to_take_jumps,
        };
        return Some(bits.div_ceil(3));
    }
    None
}

impl Value for Extent {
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

    fn is_positive(&self) -> Option<bool> {
        None
    }
}

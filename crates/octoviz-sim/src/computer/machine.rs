//! The instruction set, generic over the type of value that a register holds.
//!
//! With numbers it is the puzzle's machine. With partly known bits it tests a prefix of A, with
//! expressions it derives the formula, with upper bounds it limits the length of A, and with the outputs
//! of logic gates it builds a circuit for the SAT solver.

use std::ops::ControlFlow;

use crate::repeat::CycleDetector;

/// What a register can hold.
pub(super) trait RegisterValue: Clone + PartialEq {
    fn literal(number: u8) -> Self;
    fn modulo_8(&self) -> Self;
    fn xor(&self, other: &Self) -> Self;
    fn shift_right(&self, amount: &Self) -> Self;
    /// Whether the value is non-zero, or `None` if that is not known.
    fn is_positive(&self) -> Option<bool> {
        None
    }
}

/// The indices of the registers in [`Machine::registers`].
pub(super) const A: usize = 0;
pub(super) const B: usize = 1;
pub(super) const C: usize = 2;

/// The eight instructions, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opcode {
    /// `A = A >> combo`
    Adv,
    /// `B = B ^ literal`
    Bxl,
    /// `B = combo % 8`
    Bst,
    /// Jumps to the literal, unless A is 0.
    Jnz,
    /// `B = B ^ C`
    Bxc,
    /// Prints `combo % 8`.
    Out,
    /// `B = A >> combo`
    Bdv,
    /// `C = A >> combo`
    Cdv,
}

impl Opcode {
    /// The instruction that a number from 0 to 7 stands for.
    #[inline]
    pub fn of(number: u8) -> Self {
        use Opcode::*;
        [Adv, Bxl, Bst, Jnz, Bxc, Out, Bdv, Cdv][usize::from(number % 8)]
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Machine<V> {
    pub registers: [V; 3],
    pub address: usize,
}

/// What one instruction did, beyond changing a register.
pub(super) enum Event<V> {
    Nothing,
    Print(V),
    /// A jump to take if A is not zero. The machine has not taken it.
    Branch(usize),
    Halt,
    /// The combo operand was 7. The machine stays at that instruction.
    Invalid,
}

/// Why a run ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Halt,
    Invalid,
    /// A state repeated, so the machine never halts.
    Endless,
    /// A jump depends on unknown bits.
    Unsure,
    OutOfSteps,
    /// The `print` callback asked to stop.
    Stopped,
}

impl<V: RegisterValue> Machine<V> {
    pub fn new(registers: [V; 3]) -> Self {
        Self { registers, address: 0 }
    }

    #[inline(always)]
    pub fn step(&mut self, program: &[u8]) -> Event<V> {
        let Some(&[opcode, operand]) = program.get(self.address..self.address + 2) else {
            return Event::Halt;
        };
        let literal = V::literal(operand);
        let [a, b, c] = &self.registers;
        let combo = match operand {
            0..=3 => Some(&literal),
            4 => Some(a),
            5 => Some(b),
            6 => Some(c),
            _ => None,
        };
        let mut event = Event::Nothing;
        match (Opcode::of(opcode), combo) {
            (Opcode::Bxl, _) => self.registers[B] = b.xor(&literal),
            (Opcode::Jnz, _) => event = Event::Branch(operand.into()),
            (Opcode::Bxc, _) => self.registers[B] = b.xor(c),
            (_, None) => return Event::Invalid,
            (Opcode::Adv, Some(combo)) => self.registers[A] = a.shift_right(combo),
            (Opcode::Bst, Some(combo)) => self.registers[B] = combo.modulo_8(),
            (Opcode::Out, Some(combo)) => event = Event::Print(combo.modulo_8()),
            (Opcode::Bdv, Some(combo)) => self.registers[B] = a.shift_right(combo),
            (Opcode::Cdv, Some(combo)) => self.registers[C] = a.shift_right(combo),
        }
        self.address += 2;
        event
    }

    /// Runs the program, passing each output to `print` and counting `steps` down. Returns why the run ended.
    #[inline]
    pub fn run(
        &mut self,
        program: &[u8],
        steps: &mut u64,
        mut print: impl FnMut(V) -> ControlFlow<()>,
    ) -> End {
        let mut repeats = CycleDetector::new(self);
        loop {
            match self.step(program) {
                Event::Halt => return End::Halt,
                Event::Invalid => return End::Invalid,
                _ if *steps == 0 => return End::OutOfSteps,
                Event::Nothing => {}
                Event::Print(value) => {
                    if print(value).is_break() {
                        return End::Stopped;
                    }
                }
                Event::Branch(target) => match self.registers[A].is_positive() {
                    None => return End::Unsure,
                    Some(false) => {}
                    Some(true) => {
                        self.address = target;
                        if repeats.period(self).is_some() {
                            return End::Endless;
                        }
                    }
                },
            }
            *steps -= 1;
        }
    }
}

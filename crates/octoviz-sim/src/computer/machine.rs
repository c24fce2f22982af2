//! The instruction set, written once for every kind of value.
//!
//! With numbers it is the puzzle's machine. With partly known bits it judges a prefix of A, with
//! expressions it derives the formula, and with bounds it limits how long A can be.

use std::ops::ControlFlow;

use crate::repeat::Repeats;

/// What a register can hold.
pub(super) trait Value: Clone + PartialEq {
    fn literal(number: u8) -> Self;
    fn modulo_8(&self) -> Self;
    fn xor(&self, other: &Self) -> Self;
    fn shift_right(&self, amount: &Self) -> Self;
    /// Whether it is not zero, if that can be told.
    fn is_positive(&self) -> Option<bool>;
}

pub(super) const JNZ: u8 = 3;
pub(super) const OUT: u8 = 5;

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
    /// A state came back, so it will for ever.
    Endless,
    /// A jump depends on what is not known.
    Unsure,
    OutOfSteps,
    /// The caller had seen enough.
    Stopped,
}

impl<V: Value> Machine<V> {
    pub fn new(registers: [V; 3]) -> Self {
        Self { registers, address: 0 }
    }

    #[inline]
    pub fn step(&mut self, program: &[u8]) -> Event<V> {
        let Some(&[opcode, operand]) = program.get(self.address..self.address + 2) else {
            return Event::Halt;
        };
        let literal = V::literal(operand);
        let [a, b, c] = &self.registers;
        let combo =
            [&literal, &literal, &literal, &literal, a, b, c].get(usize::from(operand)).copied();
        let mut event = Event::Nothing;
        match (opcode, combo) {
            (1, _) => self.registers[1] = b.xor(&literal),
            (JNZ, _) => event = Event::Branch(operand.into()),
            (4, _) => self.registers[1] = b.xor(c),
            (_, None) => return Event::Invalid,
            (0, Some(combo)) => self.registers[0] = a.shift_right(combo),
            (2, Some(combo)) => self.registers[1] = combo.modulo_8(),
            (OUT, Some(combo)) => event = Event::Print(combo.modulo_8()),
            (6, Some(combo)) => self.registers[1] = a.shift_right(combo),
            (_, Some(combo)) => self.registers[2] = a.shift_right(combo),
        }
        self.address += 2;
        event
    }

    /// Runs until it ends, handing each output to `print` and taking each step off `steps`.
    pub fn run(
        &mut self,
        program: &[u8],
        steps: &mut u64,
        mut print: impl FnMut(V) -> ControlFlow<()>,
    ) -> End {
        let mut repeats = Repeats::new(self);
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
                Event::Branch(target) => match self.registers[0].is_positive() {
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

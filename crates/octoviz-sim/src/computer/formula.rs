//! What one pass of a program's loop computes, found by running it on expressions.

use super::Computer;
use super::expr::Expr;
use super::machine::{A, B, C, Event, Machine, Opcode};

/// The outputs and new registers of one pass, in terms of the registers at its start.
#[derive(Clone, Debug)]
pub struct Formula {
    outputs: Vec<Expr>,
    registers: [Expr; 3],
    /// Where the loop starts, or `None` if the program runs straight through.
    loop_start: Option<usize>,
}

/// A loop in which every pass reads only A, prints `outputs` numbers, and shifts A by `bits`.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub bits: usize,
    pub outputs: usize,
}

impl Computer {
    /// The formula of one pass.
    ///
    /// Returns `None` if the program has any jump but a final one back to an earlier instruction, if the
    /// pass has an invalid operand, or if the formula is too large to read.
    pub fn formula(&self) -> Option<Formula> {
        let program = self.program.as_slice();
        let (instructions, _) = program.as_chunks::<2>();
        let loop_start =
            match instructions.iter().position(|&[opcode, _]| Opcode::of(opcode) == Opcode::Jnz) {
                None => None,
                Some(last) if last + 1 == instructions.len() => {
                    Some(usize::from(instructions[last][1]))
                }
                Some(_) => return None,
            };
        if loop_start.is_some_and(|start| start % 2 == 1 || start >= 2 * instructions.len()) {
            return None;
        }

        let mut machine =
            Machine { registers: [A, B, C].map(Expr::register), address: loop_start.unwrap_or(0) };
        let mut outputs = Vec::new();
        loop {
            match machine.step(program) {
                Event::Nothing => {}
                Event::Print(output) => outputs.push(output),
                Event::Branch(_) | Event::Halt => break,
                Event::Invalid => return None,
            }
        }
        let formula = Formula { outputs, registers: machine.registers, loop_start };
        let readable = formula.assignments().all(|(_, value)| !value.is_too_large());
        readable.then_some(formula)
    }
}

impl Formula {
    /// Lines such as `out = A%8` and `A = A >> 3`. Every right side reads the registers as they were
    /// at the start of the pass. B and C have a line only if the next pass reads them.
    pub fn lines(&self) -> Vec<String> {
        self.assignments().map(|(name, value)| format!("{name} = {value}")).collect()
    }

    /// The address that the loop jumps back to, or `None` if there is no loop.
    pub fn loop_start(&self) -> Option<usize> {
        self.loop_start
    }

    pub(super) fn stride(&self) -> Option<Stride> {
        let (shifted, bits) = self.registers[A].as_constant_shift()?;
        let alike = self.loop_start == Some(0)
            && *shifted == Expr::register(A)
            && !self.carries(B)
            && !self.carries(C);
        (alike && !self.outputs.is_empty())
            .then_some(Stride { bits: bits as usize, outputs: self.outputs.len() })
    }

    fn assignments(&self) -> impl Iterator<Item = (&'static str, &Expr)> {
        let changed = |which: usize| self.registers[which] != Expr::register(which);
        let registers = [("B", B), ("C", C), ("A", A)]
            .into_iter()
            .filter(move |&(_, which)| which == A || self.carries(which) && changed(which));
        self.outputs
            .iter()
            .map(|output| ("out", output))
            .chain(registers.map(|(name, which)| (name, &self.registers[which])))
    }

    /// Whether the value that one pass leaves in register `which` (B or C) affects a later pass.
    fn carries(&self, which: usize) -> bool {
        let read =
            |which| self.outputs.iter().chain([&self.registers[A]]).any(|value| value.reads(which));
        let other = if which == B { C } else { B };
        self.loop_start.is_some()
            && (read(which) || read(other) && self.registers[other].reads(which))
    }
}

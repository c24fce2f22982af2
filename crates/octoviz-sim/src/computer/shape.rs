//! What the puzzle's programs look like, and what to tell of one that was found in a text.

use super::machine::{A, B, C, Opcode};
use super::{Computer, Numbers, Register};
use crate::Input;
use crate::text::counted;

const REGISTER_NAMES: [char; 3] = ['A', 'B', 'C'];
/// Those of B and C follow it.
const COMBO_OPERAND_OF_A: usize = 4;

/// Whether some digits are whole instructions, of which one prints.
pub(crate) fn is_plausible(digits: &[u8]) -> bool {
    digits.len().is_multiple_of(2)
        && digits.iter().all(|&digit| digit <= 7)
        && digits.iter().step_by(2).any(|&opcode| Opcode::of(opcode) == Opcode::Out)
}

/// Each of the puzzle's inputs does, so a list that does not may have been cut short.
pub(crate) fn ends_with_jump(numbers: &[u8]) -> bool {
    numbers.len().is_multiple_of(2)
        && matches!(numbers, [_, _, .., last, _] if Opcode::of(*last) == Opcode::Jnz)
}

/// Whether it starts as the puzzle's loops do, and has no jump at all.
fn opens_a_loop(numbers: &[u8]) -> bool {
    let has_jump = numbers.iter().step_by(2).any(|&opcode| Opcode::of(opcode) == Opcode::Jnz);
    matches!(numbers, [2, 4, 1, _, 7, 5, ..]) && !has_jump
}

/// Whether a program uses the value that B or C starts with, before it sets another.
pub(super) fn uses_start_of(register: usize, program: &[u8]) -> bool {
    for &[opcode, operand] in program.as_chunks().0 {
        let is_operand = usize::from(operand) == COMBO_OPERAND_OF_A + register;
        let (reads, writes) = match Opcode::of(opcode) {
            Opcode::Bxl => (register == B, false),
            Opcode::Bxc => (true, false),
            Opcode::Jnz => (false, false),
            Opcode::Adv | Opcode::Out => (is_operand, false),
            Opcode::Bst | Opcode::Bdv => (is_operand, register == B),
            Opcode::Cdv => (is_operand, register == C),
        };
        if reads || writes {
            return reads;
        }
    }
    false
}

/// What a reader found, and where.
pub(super) struct Found {
    pub program: Numbers,
    /// The program's lines, in words.
    pub lines: String,
    /// Each register that is given, with its line.
    pub registers: [Option<(Register, usize)>; 3],
    /// Whether the text holds anything else, if only a comma after an unfinished list.
    pub is_wrapped: bool,
}

impl Found {
    /// Adds to the reader's own `warnings`.
    pub fn into_input(self, mut warnings: Vec<String>) -> Input<Computer> {
        let numbers = self.program.as_slice();
        let given = self.registers.iter().flatten().count();
        let missing = Vec::from_iter([B, C].into_iter().filter(|&r| self.registers[r].is_none()));
        let is_clean = !self.is_wrapped && (given == 0 || missing.is_empty());

        let is_cut = !ends_with_jump(numbers) && (self.is_wrapped || opens_a_loop(numbers));
        if !numbers.len().is_multiple_of(2) {
            warnings.push("the program's last opcode has no operand: is a number missing?".into());
        } else if is_cut {
            warnings.push("the program does not end with a jump: check that it is whole".into());
        }
        for &register in missing.iter().filter(|&&r| !is_clean && uses_start_of(r, numbers)) {
            let name = REGISTER_NAMES[register];
            warnings.push(format!("the program uses register {name}, and none was found"));
        }
        let note = (!is_clean).then(|| self.note(&missing));
        let [a, b, c] = self.registers.map(|register| register.map(|(value, _)| value));
        let (b, c) = (b.unwrap_or(0.into()), c.unwrap_or(0.into()));
        Input { puzzle: Computer { a, b, c, program: self.program }, note, warnings }
    }

    fn note(&self, missing: &[usize]) -> String {
        let numbers = counted(self.program.as_slice().len(), "number");
        let mut note = format!("read a program of {numbers} from {}", self.lines);
        for register in [A, B, C] {
            if let Some((_, line)) = &self.registers[register] {
                note += &format!(", register {} from line {line}", REGISTER_NAMES[register]);
            }
        }
        match missing {
            [] => note,
            [one] => format!("{note}; register {} is taken as 0", REGISTER_NAMES[*one]),
            _ => format!("{note}; registers B and C are taken as 0"),
        }
    }
}

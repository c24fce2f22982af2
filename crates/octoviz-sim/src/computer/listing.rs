//! Disassembles a program.

use super::Computer;
use super::machine::Opcode;

/// One line of a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The index of its opcode in the program, from 0.
    pub address: usize,
    /// Its name and operand, such as `bst A`.
    pub text: String,
    /// What it does, such as `B = A % 8`.
    pub effect: String,
}

impl Computer {
    /// The instructions at even addresses. Those that a jump to an odd address would run are not listed.
    pub fn listing(&self) -> Vec<Instruction> {
        let (pairs, _) = self.program.as_slice().as_chunks::<2>();
        (0..)
            .step_by(2)
            .zip(pairs)
            .map(|(address, &[opcode, operand])| instruction(address, opcode, operand))
            .collect()
    }
}

pub(super) fn instruction(address: usize, opcode: u8, operand: u8) -> Instruction {
    let name = ["adv", "bxl", "bst", "jnz", "bxc", "out", "bdv", "cdv"][usize::from(opcode)];
    let combo = ["0", "1", "2", "3", "A", "B", "C", "7"][usize::from(operand)];
    let opcode = Opcode::of(opcode);
    let text = match opcode {
        Opcode::Bxl | Opcode::Jnz => format!("{name} {operand}"),
        Opcode::Bxc => name.into(),
        _ => format!("{name} {combo}"),
    };
    let effect = match opcode {
        Opcode::Bxl => format!("B = B ^ {operand}"),
        Opcode::Jnz => format!("if A != 0, jump to {operand}"),
        Opcode::Bxc => "B = B ^ C".into(),
        _ if operand == 7 => "invalid operand".into(),
        Opcode::Bst => format!("B = {combo} % 8"),
        Opcode::Out => format!("print {combo} % 8"),
        Opcode::Adv => format!("A = A >> {combo}"),
        Opcode::Bdv => format!("B = A >> {combo}"),
        Opcode::Cdv => format!("C = A >> {combo}"),
    };
    Instruction { address, text, effect }
}

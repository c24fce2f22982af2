//! A listing with a formula for each register after each instruction.

use super::expr::Expr;
use super::listing::instruction;
use super::machine::{A, B, C, Event, Machine, Opcode};
use super::{Computer, Instruction};

/// An instruction, and its results in terms of the registers at the start of its block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkedInstruction {
    /// The instruction.
    pub instruction: Instruction,
    /// Whether a block starts here. Blocks start at address 0 and at each jump target.
    pub starts_block: bool,
    /// Formulas for A, B and C after the instruction, such as `A%8 ^ 7`. A formula too long to read is `...`.
    pub registers: [String; 3],
    /// What it prints.
    pub printed: Option<String>,
}

impl Computer {
    /// The instructions at even addresses, and then those at odd ones that a jump leads to.
    pub fn worked_listing(&self) -> Vec<WorkedInstruction> {
        let program = self.program.as_slice();
        let addresses_from = |first: usize| (first..program.len() - 1).step_by(2);
        let target_of = |address: usize| {
            (Opcode::of(program[address]) == Opcode::Jnz).then(|| usize::from(program[address + 1]))
        };

        let mut addresses: Vec<_> = addresses_from(0).collect();
        let evens = addresses.len();
        // An instruction at an odd address may jump to a lower odd address, so repeat until none does.
        let mut first_odd = usize::MAX;
        let targets = loop {
            let targets: Vec<_> = addresses.iter().copied().filter_map(target_of).collect();
            match targets.iter().copied().filter(|target| target % 2 == 1).min() {
                Some(odd) if odd < first_odd => first_odd = odd,
                _ => break targets,
            }
            addresses.truncate(evens);
            addresses.extend(addresses_from(first_odd));
        };

        let fresh = || [A, B, C].map(Expr::register);
        let mut machine = Machine::new(fresh());
        let mut listing = Vec::new();
        for address in addresses {
            let starts_block = address == 0 || targets.contains(&address);
            if starts_block {
                machine.registers = fresh();
            }
            machine.address = address;
            let printed = match machine.step(program) {
                Event::Print(value) => Some(value.to_string()),
                _ => None,
            };
            listing.push(WorkedInstruction {
                instruction: instruction(address, program[address], program[address + 1]),
                starts_block,
                registers: machine.registers.each_ref().map(Expr::to_string),
                printed,
            });
        }
        listing
    }
}

//! A run, recorded a pass at a time, with the bits of A that each pass's output depends on.
//!
//! A *pass* lasts until the machine jumps backwards or stops. The whole run uses plain numbers, and keeps
//! only the starting states of its first and last passes. Those passes are run again on [`Tracked`] numbers.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::listing::instruction;
use super::machine::{A, Event, Machine, Opcode, RegisterValue};
use super::reads::{Reads, Tracked, last_bit};
use super::run::low_digit;
use super::{Computer, Instruction, Numbers, Register, RunError};
use crate::repeat::CycleDetector;

/// Long registers are slow, so every 1,024 bits in them count as one more step.
const BITS_PER_STEP: u64 = 1024;

/// A run of a program: its first passes and its last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The passes that were kept, in order. There is always at least one.
    pub passes: Vec<Pass>,
    /// How many passes were run.
    pub pass_count: u64,
    /// Why the run did not halt, if it did not.
    pub fault: Option<RunError>,
    /// The number of bits by which every pass shifts A, if it is constant and each pass's output depends on
    /// A alone. In such a program, A can be built digit by digit from the top.
    pub stride: Option<usize>,
}

/// The instructions from the start, or from a jump backwards, up to the next such jump.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pass {
    /// Its position in the run, from 1.
    pub number: u64,
    /// The address of its first instruction.
    pub address: usize,
    /// A, B and C at its start.
    pub registers: [Register; 3],
    /// What it prints.
    pub printed: Vec<u8>,
    reads: Reads,
}

/// The ways in which a pass's output depends on one bit of A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// It is read at a fixed position, such as in the low digit.
    pub direct: bool,
    /// It is read at a position that a variable shift selects.
    pub selected: bool,
    /// It decides a jump that the output depends on.
    pub tested: bool,
}

/// One instruction that was executed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The instruction.
    pub instruction: Instruction,
    /// A, B and C after it.
    pub registers: [Register; 3],
    /// What it printed.
    pub printed: Option<u8>,
}

impl Computer {
    /// Runs the program from `a`, and keeps the `first` passes (at least one) and, if the run comes to an
    /// end, the `last` passes. The run stops after [`DEFAULT_STEPS`](Self::DEFAULT_STEPS), or after fewer
    /// steps on long registers, so time and memory are bounded whatever the program.
    pub fn trace(&self, a: &Register, first: usize, last: usize) -> Trace {
        let program = self.program.as_slice();
        let mut machine = Machine::new([a, &self.b, &self.c].map(|register| register.0.clone()));
        let mut repeats = CycleDetector::new(&machine);
        let mut passes = Vec::new();
        let mut latest = VecDeque::new();
        let mut pass_count = 0;
        let mut steps = 0;
        let mut work = 0;
        let fault = loop {
            pass_count += 1;
            if passes.len() < first.max(1) {
                passes.push(Pass::new(pass_count, &machine, program));
            } else {
                latest.push_back((pass_count, machine.clone()));
                if latest.len() > last {
                    latest.pop_front();
                }
            }
            let ending = loop {
                steps += 1;
                work +=
                    1 + machine.registers.iter().map(BigUint::bits).sum::<u64>() / BITS_PER_STEP;
                if let (_, Some(ending)) = advance(&mut machine, program) {
                    break ending;
                }
            };
            match ending {
                Ending::Halt => break None,
                Ending::Invalid => break Some(RunError::InvalidOperand(machine.address)),
                Ending::JumpBack => {}
            }
            if repeats.period(&machine).is_some() {
                latest.clear();
                break Some(RunError::Endless(machine.address));
            }
            if work >= Self::DEFAULT_STEPS {
                latest.clear();
                break Some(RunError::StepLimit(steps));
            }
        };
        passes.extend(latest.iter().map(|(number, start)| Pass::new(*number, start, program)));
        let stride = self.formula().and_then(|formula| formula.stride()).map(|stride| stride.bits);
        Trace { passes, pass_count, fault, stride }
    }
}

impl Pass {
    fn new(number: u64, start: &Machine<BigUint>, program: &[u8]) -> Self {
        let may_print = may_print(program);
        // A jump affects the output if its two branches differ, and either may print in this pass.
        let matters = |jump: usize, target: usize| {
            target != jump + 2 && (may_print(jump + 2) || target > jump && may_print(target))
        };
        let mut machine =
            Machine { registers: Tracked::registers(&start.registers), address: start.address };
        let mut printed = Vec::new();
        let mut reads = Reads::default();
        loop {
            let address = machine.address;
            let (event, ending) = advance(&mut machine, program);
            match event {
                Event::Print(value) => {
                    printed.push(low_digit(&value.number));
                    reads = reads.with(&value.low_digit);
                }
                Event::Branch(target) if matters(address, target) => {
                    reads = reads.with(&machine.registers[A].zero_test());
                }
                _ => {}
            }
            if ending.is_some() {
                let registers = start.registers.clone().map(Register);
                return Self { number, address: start.address, registers, printed, reads };
            }
        }
    }

    /// How the pass's output depends on one bit of its initial A. Bit 0 is the lowest.
    ///
    /// Changing bits that the pass does not read, even above the top of A, never changes its output.
    pub fn reading(&self, bit: u64) -> Reading {
        let bit = bit.min(last_bit(&self.registers[A].0));
        let Reads { direct, selected, tested, .. } = &self.reads;
        Reading { direct: direct.bit(bit), selected: selected.bit(bit), tested: tested.bit(bit) }
    }

    /// Whether the pass's output depends on its initial B, and whether it depends on its initial C.
    pub fn reads_b_and_c(&self) -> [bool; 2] {
        [self.reads.b, self.reads.c]
    }

    /// Runs the pass again, an instruction at a time. `program` must be the one that was traced.
    pub fn steps(&self, program: &Numbers) -> impl Iterator<Item = Step> {
        let program = program.as_slice();
        let registers = self.registers.clone().map(|register| register.0);
        let mut running = Some(Machine { registers, address: self.address });
        std::iter::from_fn(move || {
            let mut machine = running.take()?;
            let address = machine.address;
            let &[opcode, operand] = program.get(address..)?.first_chunk()?;
            let (event, ending) = advance(&mut machine, program);
            let step = Step {
                instruction: instruction(address, opcode, operand),
                registers: machine.registers.clone().map(Register),
                printed: if let Event::Print(value) = event {
                    Some(low_digit(&value))
                } else {
                    None
                },
            };
            running = ending.is_none().then_some(machine);
            Some(step)
        })
    }
}

/// Why a pass is over.
enum Ending {
    JumpBack,
    Halt,
    Invalid,
}

/// Executes one instruction, and takes its jump if it has one.
fn advance<V: RegisterValue>(
    machine: &mut Machine<V>,
    program: &[u8],
) -> (Event<V>, Option<Ending>) {
    let address = machine.address;
    let event = machine.step(program);
    let ending = match event {
        Event::Halt => Some(Ending::Halt),
        Event::Invalid => Some(Ending::Invalid),
        Event::Branch(target) if machine.registers[A].is_positive() == Some(true) => {
            machine.address = target;
            (target <= address).then_some(Ending::JumpBack)
        }
        Event::Nothing | Event::Print(_) | Event::Branch(_) => None,
    };
    (event, ending)
}

/// Returns a test of whether a pass can still print once it has reached an address.
fn may_print(program: &[u8]) -> impl Fn(usize) -> bool {
    let from = |table: &[bool], address: usize| table.get(address) == Some(&true);
    let mut table = vec![false; program.len()];
    for (address, pair) in program.windows(2).enumerate().rev() {
        let target = usize::from(pair[1]);
        table[address] = match Opcode::of(pair[0]) {
            Opcode::Out => true,
            Opcode::Jnz if target > address && from(&table, target) => true,
            _ => from(&table, address + 2),
        };
    }
    move |address| from(&table, address)
}

//! A register as a row of wires, so that running the machine builds a circuit.
//!
//! A *closed* word is exact: all its bits have wires. An *open* word may have any number of bits
//! above its wires, and fresh unknowns replace them wherever they are needed. A circuit of open words
//! over-approximates the machine: if it cannot print the target, no A can.

use num_bigint::BigUint;

use super::circuit::{Builder, Wire};
use crate::computer::machine::RegisterValue;

#[derive(Clone)]
pub struct Word<'c> {
    gates: Builder<'c>,
    /// From the lowest bit up.
    bits: Vec<Wire>,
    /// Whether any bit above `bits` is set. Two words share this wire only if their higher bits are the same.
    more: Wire,
}

impl<'c> Word<'c> {
    pub fn constant(number: &BigUint) -> Self {
        let bits = (0..number.bits()).map(|place| Wire::constant(number.bit(place)));
        Self { gates: Builder::default(), bits: bits.collect(), more: Wire::FALSE }
    }

    /// Any number of up to `width` bits.
    pub fn closed(gates: Builder<'c>, width: usize) -> Self {
        Self { gates, bits: (0..width).map(|_| gates.unknown()).collect(), more: Wire::FALSE }
    }

    /// Any number at all, with wires for its lowest `width` bits.
    pub fn open(gates: Builder<'c>, width: usize) -> Self {
        Self { more: gates.unknown(), ..Self::closed(gates, width) }
    }

    pub fn bits(&self) -> &[Wire] {
        &self.bits
    }

    pub fn is_not_zero(&self) -> Wire {
        self.gates.or(self.more, self.gates.any(&self.bits))
    }

    pub fn differs_from(&self, other: &Self) -> Wire {
        self.xor(other).is_not_zero()
    }

    /// The same number, with wires for at least `width` bits.
    fn widened(&self, width: usize) -> Self {
        let Self { gates, mut bits, mut more } = self.clone();
        if width > bits.len() {
            bits.resize_with(width, || gates.unknown_if(more));
            let none_set = !gates.any(&bits[self.bits.len()..]);
            more = gates.or(gates.and(more, none_set), gates.unknown_if(more));
        }
        Self { gates, bits, more }
    }

    fn shifted(&self, places: usize) -> Self {
        match self.bits.get(places..) {
            Some(bits) => Self { bits: bits.to_vec(), ..*self },
            None => Self { bits: Vec::new(), more: self.gates.unknown_if(self.more), ..*self },
        }
    }

    fn shifted_if(self, when: Wire, places: usize) -> Self {
        match when {
            Wire::FALSE => self,
            Wire::TRUE => self.shifted(places),
            _ => {
                let shifted = self.shifted(places).widened(self.bits.len());
                let choose = |(&then, &otherwise)| self.gates.choose(when, then, otherwise);
                Self {
                    gates: self.gates,
                    bits: shifted.bits.iter().zip(&self.bits).map(choose).collect(),
                    more: choose((&shifted.more, &self.more)),
                }
            }
        }
    }
}

/// Words are equal if they have the same wires, and so the same value whatever the unknown bits are.
impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits && self.more == other.more
    }
}

impl RegisterValue for Word<'_> {
    fn literal(number: u8) -> Self {
        let bits = (0..3).map(|place| Wire::constant(number >> place & 1 == 1));
        Self { gates: Builder::default(), bits: bits.collect(), more: Wire::FALSE }
    }

    fn modulo_8(&self) -> Self {
        Self { gates: self.gates, bits: self.widened(3).bits[..3].to_vec(), more: Wire::FALSE }
    }

    fn xor(&self, other: &Self) -> Self {
        let gates = self.gates.join(other.gates);
        let width = self.bits.len().max(other.bits.len());
        let (one, other) = (self.widened(width), other.widened(width));
        let bits = one.bits.iter().zip(&other.bits).map(|(&one, &other)| gates.xor(one, other));
        // If both have bits above their wires, those may or may not cancel.
        let uncancelled = gates.unknown_if(gates.and(one.more, other.more));
        let more = gates.or(gates.xor(one.more, other.more), uncancelled);
        Self { gates, bits: bits.collect(), more }
    }

    /// A barrel shifter: each bit of the amount shifts by its place value, or not at all.
    fn shift_right(&self, amount: &Self) -> Self {
        if self == amount {
            return Self::literal(0);
        }
        let gates = self.gates.join(amount.gates);
        let stages = (self.bits.len() + 1).next_power_of_two().ilog2() as usize;
        let amount = amount.widened(stages);
        let mut result = Self { gates, ..self.clone() };
        for (stage, &bit) in amount.bits[..stages].iter().enumerate() {
            result = result.shifted_if(bit, 1 << stage);
        }
        let is_past_every_wire = amount.shifted(stages).is_not_zero();
        result.shifted_if(is_past_every_wire, usize::MAX)
    }
}

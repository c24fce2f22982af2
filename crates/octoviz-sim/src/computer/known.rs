//! Numbers of which only some bits are known.
//!
//! Every operation is conservative: whatever the unknown bits are, the true result agrees with the known bits
//! of the computed result. So a known output bit that contradicts the target rules out a subtree.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::machine::RegisterValue;

/// An unsigned integer. `u128` is many times faster than `BigUint`, and is used if the registers fit in it.
pub(super) trait Bits:
    Clone
    + Eq
    + Zero
    + ToPrimitive
    + From<u8>
    + Into<BigUint>
    + TryFrom<BigUint>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The number of bits, without leading zeros.
    fn length(&self) -> usize;

    /// The number with one more octal digit at its end.
    fn appended(&self, digit: u8) -> Self {
        self.clone() << 3 | digit.into()
    }

    /// A right shift by any amount.
    fn shifted(&self, places: usize) -> Self {
        if places >= self.length() { Self::zero() } else { self.clone() >> places }
    }
}

impl Bits for u128 {
    fn length(&self) -> usize {
        (Self::BITS - self.leading_zeros()) as usize
    }
}

impl Bits for BigUint {
    fn length(&self) -> usize {
        self.bits() as usize
    }
}

/// A number in which each bit is 1, unknown, or else 0. No bit is set in both fields.
#[derive(Clone, PartialEq)]
pub(super) struct Known<B> {
    ones: B,
    unknown: B,
}

impl<B: Bits> Known<B> {
    /// `prefix`, followed by `free` unknown bits.
    pub fn new(prefix: B, free: usize) -> Self {
        Self { ones: prefix << free, unknown: (B::from(1) << free) - B::from(1) }
    }

    /// The value of a printed number, if all its bits are known.
    pub fn digit(&self) -> Option<u8> {
        self.ones.to_u8().filter(|_| self.unknown.is_zero())
    }

    /// Whether some choice of the unknown bits gives `digit`.
    pub fn may_be(&self, digit: u8) -> bool {
        B::from(digit) | self.unknown.clone() == self.ones.clone() | self.unknown.clone()
    }

    fn shifted(&self, places: usize) -> Self {
        Self { ones: self.ones.shifted(places), unknown: self.unknown.shifted(places) }
    }

    /// What is known of a number that may be either `self` or `other`.
    fn either(self, other: Self) -> Self {
        let differing = self.ones.clone() ^ other.ones.clone();
        Self { ones: self.ones & other.ones, unknown: self.unknown | other.unknown | differing }
    }
}

impl<B: Bits> RegisterValue for Known<B> {
    fn literal(number: u8) -> Self {
        Self { ones: number.into(), unknown: B::zero() }
    }

    fn modulo_8(&self) -> Self {
        Self { ones: B::from(7) & self.ones.clone(), unknown: B::from(7) & self.unknown.clone() }
    }

    fn xor(&self, other: &Self) -> Self {
        let unknown = self.unknown.clone() | other.unknown.clone();
        let ones = ((self.ones.clone() ^ other.ones.clone()) | unknown.clone()) ^ unknown.clone();
        Self { ones, unknown }
    }

    fn shift_right(&self, amount: &Self) -> Self {
        let least = amount.ones.to_usize().unwrap_or(usize::MAX);
        let mut result = self.shifted(least);
        let Some(unknown @ 0..8) = amount.unknown.to_usize() else {
            return Self::new(B::zero(), result.ones.length().max(result.unknown.length()));
        };
        // Enumerates the subsets of the amount's unknown bits.
        let mut more = unknown;
        while more > 0 {
            result = result.either(self.shifted(least.saturating_add(more)));
            more = (more - 1) & unknown;
        }
        result
    }

    fn is_positive(&self) -> Option<bool> {
        if self.ones.is_zero() { self.unknown.is_zero().then_some(false) } else { Some(true) }
    }
}

//! Numbers of which only some bits are known.
//!
//! Every operation keeps one promise: whatever the unknown bits are, the true result lies within the
//! partly known one. So a known output bit that contradicts the target rules out a whole subtree.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::machine::Value;

/// A string of bits: a `u128` where the registers fit one, which is many times faster.
pub(super) trait Bits:
    Clone
    + Eq
    + Zero
    + ToPrimitive
    + From<u8>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// It must fit.
    fn from_big(number: &BigUint) -> Self;
    fn length(&self) -> usize;
    /// `count` ones.
    fn ones(count: usize) -> Self;

    fn down(&self, places: usize) -> Self {
        if places >= self.length() { Self::zero() } else { self.clone() >> places }
    }
}

impl Bits for u128 {
    fn from_big(number: &BigUint) -> Self {
        number.to_u128().expect("the caller chose u128 because it fits")
    }

    fn length(&self) -> usize {
        (Self::BITS - self.leading_zeros()) as usize
    }

    fn ones(count: usize) -> Self {
        Self::MAX.unbounded_shr(Self::BITS - count as u32)
    }
}

impl Bits for BigUint {
    fn from_big(number: &BigUint) -> Self {
        number.clone()
    }

    fn length(&self) -> usize {
        self.bits() as usize
    }

    fn ones(count: usize) -> Self {
        (Self::from(1u8) << count) - 1u8
    }
}

/// A number whose bits are 1, unknown, or else 0. No bit is in both fields.
#[derive(Clone, PartialEq)]
pub(super) struct Known<B> {
    ones: B,
    unknown: B,
}

impl<B: Bits> Known<B> {
    /// `prefix`, followed by `free` unknown bits.
    pub fn new(prefix: B, free: usize) -> Self {
        Self { ones: prefix << free, unknown: B::ones(free) }
    }

    /// The known ones and the unknown bits of a number below 8.
    pub fn digit(&self) -> (u8, u8) {
        let small = |bits: &B| bits.to_u8().expect("it has been taken modulo 8");
        (small(&self.ones), small(&self.unknown))
    }

    fn down(&self, places: usize) -> Self {
        Self { ones: self.ones.down(places), unknown: self.unknown.down(places) }
    }

    /// What is known of a number that may be either.
    fn either(self, other: Self) -> Self {
        let differing = self.ones.clone() ^ other.ones.clone();
        Self { ones: self.ones & other.ones, unknown: self.unknown | other.unknown | differing }
    }
}

impl<B: Bits> Value for Known<B> {
    fn literal(number: u8) -> Self {
        Self { ones: number.into(), unknown: B::zero() }
    }

    fn modulo_8(&self) -> Self {
        Self { ones: B::from(7) & self.ones.clone(), unknown: B::from(7) & self.unknown.clone() }
    }

    fn xor(&self, other: &Self) -> Self {
        let unknown = self.unknown.clone() | other.unknown.clone();
        Self {
            ones: ((self.ones.clone() ^ other.ones.clone()) | unknown.clone()) ^ unknown.clone(),
            unknown,
        }
    }

    fn shift_right(&self, amount: &Self) -> Self {
        let least = amount.ones.to_usize().unwrap_or(usize::MAX);
        let furthest_up = self.down(least);
        match amount.unknown.to_usize() {
            Some(unknown @ 0..8) => {
                let more = (1..=unknown).filter(|more| more & unknown == *more);
                more.map(|more| self.down(least.saturating_add(more)))
                    .fold(furthest_up, Self::either)
            }
            _ => Self::new(B::zero(), furthest_up.ones.length().max(furthest_up.unknown.length())),
        }
    }

    fn is_positive(&self) -> Option<bool> {
        if self.ones.is_zero() { self.unknown.is_zero().then_some(false) } else { Some(true) }
    }
}

//! Numbers of which only some bits are known.
//!
//! The invariant of every operation: whatever the unknown bits are, the true result lies within the
//! partly known one. So a known output bit that contradicts the target rules out a whole subtree.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::machine::RegisterValue;

/// A string of bits: a `u64` or `u128` where the registers fit one, which is many times faster.
pub(super) trait Bits:
    Clone
    + Eq
    + Zero
    + ToPrimitive
    + From<u8>
    + Into<BigUint>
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

    /// The number with one more octal digit at its end.
    fn appended(&self, digit: u8) -> Self {
        self.clone() << 3 | digit.into()
    }

    fn down(&self, places: usize) -> Self {
        if places >= self.length() { Self::zero() } else { self.clone() >> places }
    }
}

macro_rules! impl_bits {
    ($integer:ty) => {
        impl Bits for $integer {
            fn from_big(number: &BigUint) -> Self {
                number.try_into().expect("the caller chose this type because it fits")
            }

            fn length(&self) -> usize {
                (Self::BITS - self.leading_zeros()) as usize
            }

            fn ones(count: usize) -> Self {
                Self::MAX.unbounded_shr(Self::BITS - count as u32)
            }

            fn down(&self, places: usize) -> Self {
                if places < Self::BITS as usize { self >> places } else { 0 }
            }
        }
    };
}

impl_bits!(u64);
impl_bits!(u128);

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

/// What is known of a printed number.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    ones: u8,
    unknown: u8,
}

impl Digit {
    /// The number, if all its bits are known.
    pub fn exact(self) -> Option<u8> {
        (self.unknown == 0).then_some(self.ones)
    }

    pub fn may_be(self, number: u8) -> bool {
        number & !self.unknown == self.ones
    }
}

/// A register that the judge can run the machine on.
pub(super) trait Judged: RegisterValue {
    /// What is known of it, once it has been taken modulo 8.
    fn digit(&self) -> Digit;
}

fn small(bits: &impl Bits) -> u8 {
    bits.to_u8().expect("it has been taken modulo 8")
}

/// A number whose bits are all known, which is quicker to work with than a [`Known`].
#[derive(Clone, PartialEq)]
pub(super) struct Exact<B>(pub B);

impl<B: Bits> Judged for Exact<B> {
    fn digit(&self) -> Digit {
        Digit { ones: small(&self.0), unknown: 0 }
    }
}

impl<B: Bits> RegisterValue for Exact<B> {
    fn literal(number: u8) -> Self {
        Self(number.into())
    }

    fn modulo_8(&self) -> Self {
        Self(B::from(7) & self.0.clone())
    }

    fn xor(&self, other: &Self) -> Self {
        Self(self.0.clone() ^ other.0.clone())
    }

    fn shift_right(&self, amount: &Self) -> Self {
        Self(self.0.down(amount.0.to_usize().unwrap_or(usize::MAX)))
    }

    fn is_positive(&self) -> Option<bool> {
        Some(!self.0.is_zero())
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

    fn down(&self, places: usize) -> Self {
        Self { ones: self.ones.down(places), unknown: self.unknown.down(places) }
    }

    /// What is known of a number that may be either.
    fn either(self, other: Self) -> Self {
        let differing = self.ones.clone() ^ other.ones.clone();
        Self { ones: self.ones & other.ones, unknown: self.unknown | other.unknown | differing }
    }
}

impl<B: Bits> Judged for Known<B> {
    fn digit(&self) -> Digit {
        Digit { ones: small(&self.ones), unknown: small(&self.unknown) }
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
        Self {
            ones: ((self.ones.clone() ^ other.ones.clone()) | unknown.clone()) ^ unknown.clone(),
            unknown,
        }
    }

    fn shift_right(&self, amount: &Self) -> Self {
        let least = amount.ones.to_usize().unwrap_or(usize::MAX);
        let mut result = self.down(least);
        let Some(unknown @ 0..8) = amount.unknown.to_usize() else {
            return Self::new(B::zero(), result.ones.length().max(result.unknown.length()));
        };
        // Counts down through the numbers whose bits are among the unknown ones.
        let mut more = unknown;
        while more > 0 {
            result = result.either(self.down(least.saturating_add(more)));
            more = (more - 1) & unknown;
        }
        result
    }

    fn is_positive(&self) -> Option<bool> {
        if self.ones.is_zero() { self.unknown.is_zero().then_some(false) } else { Some(true) }
    }
}

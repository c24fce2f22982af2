//! Dependency tracking: numbers that record which bits of A they were computed from.
//!
//! A program uses either a value's low digit (when it prints the value or takes it modulo 8) or the whole
//! value (as a shift amount). So a value has two sets of dependencies: one for its low digit, and one for the
//! other digits. As long as the bits in a set do not change, neither does that part of the value.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::machine::{A, B, C, RegisterValue};

/// How many of A's leading zero bits are tracked individually. All higher bits are tracked as one.
const TRACKED_ZEROS: u64 = 16;
const DIGIT_BITS: u64 = 3;

/// What a value depends on: bits of A, and registers B and C, all as they were at the start of the pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Reads {
    /// Bits read at a fixed position.
    pub direct: BigUint,
    /// Bits read at a position that depends on other bits.
    pub selected: BigUint,
    /// Bits that decide a jump.
    pub tested: BigUint,
    pub b: bool,
    pub c: bool,
}

impl Reads {
    pub fn with(mut self, other: &Self) -> Self {
        self.direct |= &other.direct;
        self.selected |= &other.selected;
        self.tested |= &other.tested;
        self.b |= other.b;
        self.c |= other.c;
        self
    }
}

/// The highest tracked bit, which also represents all bits above it.
pub(super) fn last_bit(a: &BigUint) -> u64 {
    a.bits() + TRACKED_ZEROS
}

/// A number, and what it depends on.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Tracked {
    pub number: BigUint,
    pub low_digit: Reads,
    rest: Reads,
    /// The number's position within the pass's initial A, if the number is just that A shifted right.
    window: Option<BitWindow>,
}

#[derive(Clone, PartialEq)]
struct BitWindow {
    offset: u64,
    last_bit: u64,
    /// What the shift amounts that add up to `offset` depend on.
    offset_reads: Reads,
}

impl BitWindow {
    /// The mask of the bits of A that lie from `low` to `high` in the window, both included.
    fn mask(&self, low: u64, high: u64) -> BigUint {
        let place = |bit: u64| self.offset.saturating_add(bit).min(self.last_bit);
        (BigUint::from(2u8) << place(high)) - (BigUint::from(1u8) << place(low))
    }

    fn reads(&self, low: u64, high: u64) -> Reads {
        let mut reads = self.offset_reads.clone();
        if reads == Reads::default() {
            reads.direct = self.mask(low, high);
        } else {
            reads.selected |= self.mask(low, high);
        }
        reads
    }
}

impl Tracked {
    /// The registers at the start of a pass, each depending on itself.
    pub fn registers(numbers: &[BigUint; 3]) -> [Self; 3] {
        let carried = |number: &BigUint, reads: Reads| Self {
            number: number.clone(),
            low_digit: reads.clone(),
            rest: reads,
            window: None,
        };
        let whole = BitWindow {
            offset: 0,
            last_bit: last_bit(&numbers[A]),
            offset_reads: Reads::default(),
        };
        [
            Self::through(numbers[A].clone(), whole),
            carried(&numbers[B], Reads { b: true, ..Reads::default() }),
            carried(&numbers[C], Reads { c: true, ..Reads::default() }),
        ]
    }

    /// The bits that decide whether A is 0: its highest 1, or all bits if it has none.
    pub fn zero_test(&self) -> Reads {
        let window = self.window();
        let tested = match self.number.bits() {
            0 => window.mask(0, u64::MAX),
            length => window.mask(length - 1, length - 1),
        };
        Reads { tested, ..Reads::default() }.with(&window.offset_reads)
    }

    fn through(number: BigUint, window: BitWindow) -> Self {
        let low_digit = window.reads(0, DIGIT_BITS - 1);
        let rest = window.reads(DIGIT_BITS, u64::MAX);
        Self { number, low_digit, rest, window: Some(window) }
    }

    fn window(&self) -> &BitWindow {
        self.window.as_ref().expect("only A is shifted or tested, and only a shift changes A")
    }
}

impl RegisterValue for Tracked {
    fn literal(number: u8) -> Self {
        Self { number: number.into(), ..Self::default() }
    }

    fn modulo_8(&self) -> Self {
        let low_digit = self.low_digit.clone();
        Self { number: self.number.modulo_8(), low_digit, ..Self::default() }
    }

    fn xor(&self, other: &Self) -> Self {
        Self {
            number: self.number.xor(&other.number),
            low_digit: self.low_digit.clone().with(&other.low_digit),
            rest: self.rest.clone().with(&other.rest),
            window: None,
        }
    }

    fn shift_right(&self, amount: &Self) -> Self {
        let mut window = self.window().clone();
        window.offset = window.offset.saturating_add(amount.number.to_u64().unwrap_or(u64::MAX));
        window.offset_reads = window.offset_reads.with(&amount.low_digit).with(&amount.rest);
        Self::through(self.number.shift_right(&amount.number), window)
    }

    fn is_positive(&self) -> Option<bool> {
        self.number.is_positive()
    }
}

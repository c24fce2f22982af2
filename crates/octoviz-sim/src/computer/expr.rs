//! Expressions over the registers, simplified as they are built.
//!
//! An expression is a set of terms xored with a constant. Xor is its own inverse, so adding a term
//! twice removes it, and that is how the two `^ 7` of a typical program cancel.

use std::collections::BTreeSet;
use std::fmt;

use super::machine::RegisterValue;

/// The most terms in a readable expression. A limit is needed because each instruction can double the size.
const MAX_TERMS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Expr {
    terms: BTreeSet<Term>,
    constant: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Modulo8(Expr),
    Register(usize),
    Shift(Expr, Expr),
    /// Stands in for an expression that has grown too large. Any expression that contains it is too large too.
    TooLarge,
}

impl Expr {
    pub fn register(which: usize) -> Self {
        Self::of(Term::Register(which))
    }

    pub fn is_too_large(&self) -> bool {
        self.size() > MAX_TERMS
    }

    pub fn reads(&self, which: usize) -> bool {
        self.terms.iter().any(|term| match term {
            Term::Register(register) => *register == which,
            Term::Modulo8(inner) => inner.reads(which),
            Term::Shift(value, amount) => value.reads(which) || amount.reads(which),
            Term::TooLarge => true,
        })
    }

    /// The value and the amount, if this is a shift by a constant.
    pub fn as_constant_shift(&self) -> Option<(&Self, u64)> {
        match self.only_term()? {
            Term::Shift(value, amount) if amount.terms.is_empty() => Some((value, amount.constant)),
            _ => None,
        }
    }

    fn of(term: Term) -> Self {
        Self { terms: [term].into(), constant: 0 }.capped()
    }

    fn number(constant: u64) -> Self {
        Self { constant, ..Self::default() }
    }

    fn capped(self) -> Self {
        if self.is_too_large() {
            Self { terms: [Term::TooLarge].into(), constant: 0 }
        } else {
            self
        }
    }

    fn only_term(&self) -> Option<&Term> {
        self.terms.first().filter(|_| self.terms.len() == 1 && self.constant == 0)
    }

    fn size(&self) -> usize {
        let size = |term: &Term| match term {
            Term::Register(_) => 1,
            Term::Modulo8(inner) => 1 + inner.size(),
            Term::Shift(value, amount) => 1 + value.size() + amount.size(),
            Term::TooLarge => MAX_TERMS + 1,
        };
        self.terms.iter().map(size).sum()
    }

    /// The expression as an operand, in brackets unless it is a number, a register or `A%8`.
    fn operand(&self) -> String {
        match self.only_term() {
            Some(term) => term.operand(),
            None if self.terms.is_empty() => self.to_string(),
            None => format!("({self})"),
        }
    }
}

impl Term {
    fn operand(&self) -> String {
        let text = self.to_string();
        if text.contains(' ') { format!("({text})") } else { text }
    }
}

impl RegisterValue for Expr {
    fn literal(number: u8) -> Self {
        Self::number(number.into())
    }

    fn modulo_8(&self) -> Self {
        if self.terms.iter().all(|term| matches!(term, Term::Modulo8(_))) {
            self.clone()
        } else {
            Self::of(Term::Modulo8(self.clone()))
        }
    }

    fn xor(&self, other: &Self) -> Self {
        if self.is_too_large() || other.is_too_large() {
            return Self::of(Term::TooLarge);
        }
        Self { terms: &self.terms ^ &other.terms, constant: self.constant ^ other.constant }
            .capped()
    }

    fn shift_right(&self, amount: &Self) -> Self {
        match (self.as_constant_shift(), amount.terms.is_empty()) {
            _ if *amount == Self::default() || *self == Self::default() || self.is_too_large() => {
                self.clone()
            }
            _ if self == amount => Self::default(),
            (Some((value, first)), true) => {
                Self::of(Term::Shift(value.clone(), Self::number(first + amount.constant)))
            }
            _ => Self::of(Term::Shift(self.clone(), amount.clone())),
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(term) = self.only_term() {
            return term.fmt(f);
        }
        let constant =
            (self.constant != 0 || self.terms.is_empty()).then(|| self.constant.to_string());
        f.write_str(
            &self.terms.iter().map(Term::operand).chain(constant).collect::<Vec<_>>().join(" ^ "),
        )
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register(which) => f.write_str(["A", "B", "C"][*which]),
            Self::Modulo8(inner) if matches!(inner.only_term(), Some(Self::Register(_))) => {
                write!(f, "{inner}%8")
            }
            Self::Modulo8(inner) => write!(f, "{} % 8", inner.operand()),
            Self::Shift(value, amount) => write!(f, "{} >> {}", value.operand(), amount.operand()),
            Self::TooLarge => f.write_str("..."),
        }
    }
}

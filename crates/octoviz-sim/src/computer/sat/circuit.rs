//! Logic gates over unknown bits. Constants are folded away, and equal gates are shared.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Not;

/// The output of a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire(u32);

impl Wire {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn constant(value: bool) -> Self {
        Self(value.into())
    }

    /// The index of its gate.
    pub fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_inverted(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn inverted_if(self, invert: bool) -> Self {
        Self(self.0 ^ u32::from(invert))
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gate {
    False,
    Unknown,
    And(Wire, Wire),
    Xor(Wire, Wire),
    Choose { when: Wire, then: Wire, otherwise: Wire },
}

/// All the gates built so far. Each reads only earlier ones.
pub struct Circuit {
    gates: RefCell<Vec<Gate>>,
    outputs: RefCell<HashMap<Gate, Wire>>,
}

impl Circuit {
    pub fn new() -> Self {
        Self { gates: vec![Gate::False].into(), outputs: RefCell::default() }
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder(Some(self))
    }

    pub fn size(&self) -> usize {
        self.gates.borrow().len()
    }

    pub fn gate(&self, index: usize) -> Gate {
        self.gates.borrow()[index]
    }

    fn push(&self, gate: Gate) -> Wire {
        let output = Wire(2 * self.size() as u32);
        self.gates.borrow_mut().push(gate);
        output
    }
}

/// Adds gates to a circuit. The default has no circuit, and can only combine constants.
#[derive(Clone, Copy, Default)]
pub struct Builder<'c>(Option<&'c Circuit>);

impl<'c> Builder<'c> {
    /// Whichever of the two has a circuit.
    pub fn join(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }

    /// A new bit, which the solver is free to choose.
    pub fn unknown(self) -> Wire {
        self.circuit().push(Gate::Unknown)
    }

    /// A new bit that can be set only if `allowed` is.
    pub fn unknown_if(self, allowed: Wire) -> Wire {
        if allowed == Wire::FALSE { Wire::FALSE } else { self.and(allowed, self.unknown()) }
    }

    pub fn and(self, one: Wire, other: Wire) -> Wire {
        let (low, high) = (one.min(other), one.max(other));
        if low == Wire::FALSE || low == !high {
            Wire::FALSE
        } else if low == Wire::TRUE || low == high {
            high
        } else {
            self.shared(Gate::And(low, high))
        }
    }

    pub fn or(self, one: Wire, other: Wire) -> Wire {
        !self.and(!one, !other)
    }

    pub fn xor(self, one: Wire, other: Wire) -> Wire {
        // Inverting an input inverts the output, so all four forms share a gate.
        let upright = |wire: Wire| wire.inverted_if(wire.is_inverted());
        let (low, high) = (upright(one.min(other)), upright(one.max(other)));
        let output = if low == high {
            Wire::FALSE
        } else if low == Wire::FALSE {
            high
        } else {
            self.shared(Gate::Xor(low, high))
        };
        output.inverted_if(one.is_inverted() != other.is_inverted())
    }

    pub fn choose(self, when: Wire, then: Wire, otherwise: Wire) -> Wire {
        match (when, then, otherwise) {
            (Wire::TRUE, ..) => then,
            (Wire::FALSE, ..) => otherwise,
            _ if then == otherwise => then,
            (_, Wire::FALSE, _) => self.and(!when, otherwise),
            (_, Wire::TRUE, _) => self.or(when, otherwise),
            (.., Wire::FALSE) => self.and(when, then),
            (.., Wire::TRUE) => self.or(!when, then),
            _ => self.shared(Gate::Choose { when, then, otherwise }),
        }
    }

    /// Whether any of `wires` is set. The fold starts at the last wire, so shifts of one number share gates.
    pub fn any(self, wires: &[Wire]) -> Wire {
        wires.iter().rfold(Wire::FALSE, |any, &wire| self.or(any, wire))
    }

    fn shared(self, gate: Gate) -> Wire {
        let circuit = self.circuit();
        *circuit.outputs.borrow_mut().entry(gate).or_insert_with(|| circuit.push(gate))
    }

    fn circuit(self) -> &'c Circuit {
        self.0.expect("a wire that is not constant comes with its circuit")
    }
}

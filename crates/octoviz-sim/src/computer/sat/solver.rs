//! Runs the SAT solver on a circuit, within a budget of work and of memory.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::circuit::{Circuit, Gate, Wire};

/// The most gates that a circuit may have, and the most of them that may be encoded as clauses.
const MAX_GATES: usize = 1_500_000;
const MAX_VARIABLES: u32 = 250_000;
/// A unit of work is one propagation. These are the costs of other operations, in that unit.
const WORK_PER_GATE: u64 = 2;
const WORK_PER_CONFLICT: u64 = 100;
/// Bounds on the conflicts in one *turn*: a run of the solver, after which its work is deducted from the budget.
const FEWEST_CONFLICTS_PER_TURN: u64 = 100;
const MOST_CONFLICTS_PER_TURN: u64 = 20_000;

/// The work or the memory that was allowed is used up.
pub struct OverBudget;

pub struct Solver<'c> {
    pub circuit: &'c Circuit,
    sat: batsat::Solver<Turn>,
    /// The variable of each gate that has been encoded.
    variables: Vec<Option<Lit>>,
    work_left: &'c mut u64,
}

/// Interrupts the solver when the count of conflicts runs out.
struct Turn {
    conflicts_left: u64,
}

impl Callbacks for Turn {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

impl<'c> Solver<'c> {
    pub fn new(circuit: &'c Circuit, work_left: &'c mut u64) -> Self {
        let sat = batsat::Solver::new(SolverOpts::default(), Turn { conflicts_left: 0 });
        Self { circuit, sat, variables: Vec::new(), work_left }
    }

    /// Deducts `work` from the budget, along with the cost of the gates built since the last call.
    pub fn spend(&mut self, work: u64) -> Result<(), OverBudget> {
        let new_gates = (self.circuit.size() - self.variables.len()) as u64;
        self.variables.resize(self.circuit.size(), None);
        let work = work + new_gates * WORK_PER_GATE;
        *self.work_left = self.work_left.checked_sub(work).ok_or(OverBudget)?;
        if self.circuit.size() > MAX_GATES { Err(OverBudget) } else { Ok(()) }
    }

    /// Makes `wire` true in every later query.
    pub fn require(&mut self, wire: Wire) -> Result<(), OverBudget> {
        let literal = self.encode(wire)?;
        self.add(&[&[literal]]);
        Ok(())
    }

    /// Whether the unknown bits can be set so that `wire` is true.
    pub fn is_possible(&mut self, wire: Wire) -> Result<bool, OverBudget> {
        let literal = self.encode(wire)?;
        loop {
            // Between two conflicts, the solver may deduce a value for every variable.
            let affordable = *self.work_left / u64::from(self.sat.num_vars());
            self.sat.cb_mut().conflicts_left =
                affordable.clamp(FEWEST_CONFLICTS_PER_TURN, MOST_CONFLICTS_PER_TURN);
            let before = self.work_done();
            let result = self.sat.solve_limited(&[literal]);
            self.spend(self.work_done() - before)?;
            if result != lbool::UNDEF {
                return Ok(result == lbool::TRUE);
            }
        }
    }

    /// The values of `wires` in the model that [`Self::is_possible`] has just found.
    pub fn example(&self, wires: &[Wire]) -> Vec<bool> {
        let is_set = |literal| self.sat.value_lit(literal) == lbool::TRUE;
        wires.iter().map(|&wire| self.literal(wire).is_some_and(is_set)).collect()
    }

    fn work_done(&self) -> u64 {
        self.sat.num_propagations() + self.sat.num_conflicts() * WORK_PER_CONFLICT
    }

    fn literal(&self, wire: Wire) -> Option<Lit> {
        self.variables[wire.gate()].map(|literal| literal ^ wire.is_inverted())
    }

    /// Encodes as clauses the gates that `wire` depends on, inputs first.
    fn encode(&mut self, wire: Wire) -> Result<Lit, OverBudget> {
        self.spend(0)?;
        let mut pending = vec![wire];
        loop {
            if let Some(literal) = self.literal(wire) {
                return Ok(literal);
            }
            if self.sat.num_vars() >= MAX_VARIABLES {
                return Err(OverBudget);
            }
            let next = pending.pop().expect("the wire itself is pending until it has a literal");
            if let Err(input) = self.define(next.gate()) {
                pending.extend([next, input]);
            }
        }
    }

    /// Gives a gate its variable and clauses, or returns an input that has no variable yet.
    fn define(&mut self, index: usize) -> Result<(), Wire> {
        let input = |wire| self.literal(wire).ok_or(wire);
        match self.circuit.gate(index) {
            Gate::False => {
                let out = self.new_variable(index);
                self.add(&[&[!out]]);
            }
            Gate::Unknown => _ = self.new_variable(index),
            Gate::And(x, y) => {
                let (x, y) = (input(x)?, input(y)?);
                let out = self.new_variable(index);
                self.add(&[&[!out, x], &[!out, y], &[out, !x, !y]]);
            }
            Gate::Xor(x, y) => {
                let (x, y) = (input(x)?, input(y)?);
                let out = self.new_variable(index);
                self.add(&[&[!out, x, y], &[!out, !x, !y], &[out, !x, y], &[out, x, !y]]);
            }
            Gate::Choose { when, then, otherwise } => {
                let (when, x, y) = (input(when)?, input(then)?, input(otherwise)?);
                let out = self.new_variable(index);
                self.add(&[&[!when, !x, out], &[!when, x, !out]]);
                self.add(&[&[when, !y, out], &[when, y, !out]]);
                // These are redundant, but let the output propagate before `when` is known.
                self.add(&[&[!x, !y, out], &[x, y, !out]]);
            }
        }
        Ok(())
    }

    fn new_variable(&mut self, gate: usize) -> Lit {
        let literal = Lit::new(self.sat.new_var_default(), true);
        self.variables[gate] = Some(literal);
        literal
    }

    fn add(&mut self, clauses: &[&[Lit]]) {
        for clause in clauses {
            self.sat.add_clause_reuse(&mut clause.to_vec());
        }
    }
}

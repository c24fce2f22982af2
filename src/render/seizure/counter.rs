//! Counts flashes as WCAG 2.2 defines them, in a fixed set of *spots* (pixels, or cells of one colour).
//!
//! A flash is a pair of opposing *transitions*. There are two rules for what a transition is:
//!
//! - General: relative luminance changes by 0.1 or more, and the darker side is under 0.8.
//! - Red: the colour changes to or from a saturated red, in which `R / (R + G + B)` is 0.8 or more, and
//!   moves by over 0.2 in the CIE 1976 UCS diagram.
//!
//! A change may be spread over several frames. So a spot makes a transition when its colour is far
//! enough from *any* colour that it has shown since its last transition.

use std::collections::{HashMap, VecDeque};

use palette::{FromColor, Xyz};

use crate::color::Rgb;

/// Three flashes a second are allowed. A spot with this many transitions in one second *strobes*.
pub(super) const TOO_MANY_TRANSITIONS: u16 = 7;

const LEAST_LUMINANCE_CHANGE: f32 = 0.1;
const DARKER_BELOW: f32 = 0.8;
const SATURATED_SHARE: f32 = 0.8;
const LEAST_CHROMATICITY_CHANGE: f32 = 0.2;
/// Black has no chromaticity, so it is given that of the greys.
const GREY_CHROMATICITY: (f32, f32) = (0.1978, 0.4683);

/// What the rules measure in a colour.
#[derive(Clone, Copy)]
struct Measures {
    luminance: f32,
    is_saturated_red: bool,
    chromaticity: (f32, f32),
}

impl Measures {
    fn of(colour: Rgb) -> Self {
        let linear = colour.into_linear::<f32>();
        let Xyz { x, y, z, .. } = Xyz::from_color(linear);
        let sum = x + 15.0 * y + 3.0 * z;
        let red_share = linear.red / (linear.red + linear.green + linear.blue);
        let is_black = sum == 0.0;
        Self {
            luminance: y,
            is_saturated_red: !is_black && red_share >= SATURATED_SHARE,
            chromaticity: if is_black { GREY_CHROMATICITY } else { (4.0 * x / sum, 9.0 * y / sum) },
        }
    }
}

/// Whether going from the first colour to the second is a transition upwards: to light, or to red.
type Rule = fn(Measures, Measures) -> bool;

fn brightens(from: Measures, to: Measures) -> bool {
    to.luminance - from.luminance >= LEAST_LUMINANCE_CHANGE && from.luminance < DARKER_BELOW
}

fn reddens(from: Measures, to: Measures) -> bool {
    let (u, v) = (to.chromaticity.0 - from.chromaticity.0, to.chromaticity.1 - from.chromaticity.1);
    to.is_saturated_red && (u * u + v * v).sqrt() > LEAST_CHROMATICITY_CHANGE
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Direction {
    Up,
    Down,
}

/// The part of a spot's history that decides its future transitions.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    last_transition: Option<Direction>,
    /// For each colour of the palette, the transition that showing it next would make.
    triggers: Vec<Option<Direction>>,
}

/// One rule as a state machine, built as its states are reached. A spot then costs one lookup a frame.
struct Machine {
    rule: Rule,
    colours: Vec<Measures>,
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    /// A row for each state and a column for each colour. An entry is twice the offset of the next
    /// state's row, plus 1 if the step is a transition.
    steps: Vec<u32>,
}

impl Machine {
    const UNKNOWN: u32 = u32::MAX;

    fn new(colours: Vec<Measures>, rule: Rule) -> Self {
        let first = State { last_transition: None, triggers: vec![None; colours.len()] };
        let mut machine =
            Self { rule, colours, states: Vec::new(), numbers: HashMap::new(), steps: Vec::new() };
        machine.row_of(first);
        machine
    }

    /// The offset in `steps` of a state's row, which is added if the state is new.
    fn row_of(&mut self, state: State) -> usize {
        let number = *self.numbers.entry(state.clone()).or_insert(self.states.len());
        if number == self.states.len() {
            self.states.push(state);
            self.steps.resize(self.states.len() * self.colours.len(), Self::UNKNOWN);
        }
        number * self.colours.len()
    }

    /// Fills in one entry of `steps`, and returns it.
    #[cold]
    fn add_step(&mut self, entry: usize) -> u32 {
        let mut state = self.states[entry / self.colours.len()].clone();
        let index = entry % self.colours.len();
        let transition = state.triggers[index];
        if transition.is_some() {
            state.last_transition = transition;
            state.triggers.fill(None);
        }
        let shown = self.colours[index];
        for (trigger, &next) in state.triggers.iter_mut().zip(&self.colours) {
            if state.last_transition != Some(Direction::Up) && (self.rule)(shown, next) {
                *trigger = Some(Direction::Up);
            } else if state.last_transition != Some(Direction::Down) && (self.rule)(next, shown) {
                *trigger = Some(Direction::Down);
            }
        }
        self.steps[entry] = 2 * self.row_of(state) as u32 + u32::from(transition.is_some());
        self.steps[entry]
    }
}

/// Counts the transitions of one rule within a sliding window of frames.
pub(super) struct FlashCounter {
    machine: Machine,
    /// For each spot, the last entry of the machine's `steps` that it took.
    steps: Vec<u32>,
    /// For each frame in the window, 1 for each spot that made a transition and 0 for the others.
    window: VecDeque<Vec<u8>>,
    /// For each spot, its transitions in the window.
    counts: Vec<u16>,
}

impl FlashCounter {
    /// A counter for each rule that these colours could break.
    pub fn for_palette(palette: &[Rgb], spots: usize) -> Vec<Self> {
        let colours: Vec<_> = palette.iter().copied().map(Measures::of).collect();
        let mut counters = Vec::new();
        for rule in [brightens as Rule, reddens] {
            if colours.iter().any(|&from| colours.iter().any(|&to| rule(from, to))) {
                counters.push(Self {
                    machine: Machine::new(colours.clone(), rule),
                    steps: vec![0; spots],
                    window: VecDeque::new(),
                    counts: vec![0; spots],
                });
            }
        }
        counters
    }

    /// Adds a frame to the window, given as the palette index of each spot.
    pub fn push(&mut self, indices: &[u8]) {
        for (step, &index) in self.steps.iter_mut().zip(indices) {
            let entry = (*step / 2) as usize + usize::from(index);
            *step = match self.machine.steps[entry] {
                Machine::UNKNOWN => self.machine.add_step(entry),
                known => known,
            };
        }
        let transitions: Vec<u8> = self.steps.iter().map(|step| (step % 2) as u8).collect();
        for (count, &transition) in self.counts.iter_mut().zip(&transitions) {
            *count += u16::from(transition);
        }
        self.window.push_back(transitions);
    }

    /// Removes the oldest frame from the window.
    pub fn pop(&mut self) {
        let transitions = self.window.pop_front().unwrap_or_default();
        for (count, transition) in self.counts.iter_mut().zip(transitions) {
            *count -= u16::from(transition);
        }
    }

    /// How many spots strobe, if the window is one second long.
    pub fn strobing(&self) -> u32 {
        self.counts.iter().map(|&count| u32::from(count >= TOO_MANY_TRANSITIONS)).sum()
    }
}

//! Counts flashes as WCAG 2.3.1 does, in spots of a picture that each have one colour at a time.
//!
//! A flash is a pair of opposing *transitions*, and a spot that has more than three flashes within a
//! second *strobes*. There are two kinds of transition, each measured from the last peak or trough:
//!
//! - General: relative luminance changes by 0.1 or more, and the darker side is under 0.8.
//! - Red: `(R - G - B) * 320`, taken as 0 if negative, changes by over 20, and on either side
//!   `R / (R + G + B)` is 0.8 or more. These channels are linear.

use std::collections::VecDeque;

use palette::{IntoColor, LinLuma};

use crate::color::Rgb;

pub(super) const SECOND_MS: u64 = 1000;
/// Three flashes, and the start of a fourth.
pub(super) const TOO_MANY_TRANSITIONS: u8 = 7;

/// Levels are whole numbers, of which this is 1.0.
const FULL: u16 = 60_000;
const LEAST_LUMINANCE_CHANGE: u16 = FULL / 10;
const DARKER_BELOW: u16 = FULL / 10 * 8;
const LEAST_RED_CHANGE: u16 = FULL / (320 / 20);
const SATURATED_SHARE: f32 = 0.8;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    General,
    Red,
}

impl Rule {
    /// The rules that some pair of these colours could break.
    pub fn for_palette(palette: &[Rgb]) -> &'static [Self] {
        let has_red = palette.iter().any(|&colour| is_saturated(Self::Red.level(colour)));
        if has_red { &[Self::General, Self::Red] } else { &[Self::General] }
    }

    /// What the rule measures. The lowest bit of a red level says whether the colour is saturated.
    fn level(self, colour: Rgb) -> u16 {
        let linear = colour.into_linear::<f32>();
        let whole = |share: f32| (share * f32::from(FULL)).round() as u16;
        match self {
            Self::General => {
                let grey: LinLuma = linear.into_color();
                whole(grey.luma)
            }
            Self::Red => {
                let others = linear.green + linear.blue;
                let saturated = linear.red / (linear.red + others) >= SATURATED_SHARE;
                whole((linear.red - others).max(0.0)) / 2 * 2 + u16::from(saturated)
            }
        }
    }

    fn is_transition(self, lower: u16, higher: u16) -> bool {
        let change = higher - lower;
        match self {
            Self::General => change >= LEAST_LUMINANCE_CHANGE && lower < DARKER_BELOW,
            Self::Red => change > LEAST_RED_CHANGE && (is_saturated(lower) || is_saturated(higher)),
        }
    }
}

fn is_saturated(red_level: u16) -> bool {
    red_level % 2 == 1
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Up,
    Down,
}

#[derive(Clone, Copy)]
struct Spot {
    /// The extremes since the last transition.
    lowest: u16,
    highest: u16,
    last_direction: Option<Direction>,
    /// Those in the last second.
    transitions: u8,
}

impl Spot {
    const UNSEEN: Self =
        Self { lowest: u16::MAX, highest: 0, last_direction: None, transitions: 0 };

    /// Takes the next level, and says whether that makes a transition.
    fn change_to(&mut self, level: u16, rule: Rule) -> bool {
        self.lowest = self.lowest.min(level);
        self.highest = self.highest.max(level);
        let last = self.last_direction;
        let direction = if last != Some(Direction::Up) && rule.is_transition(self.lowest, level) {
            Direction::Up
        } else if last != Some(Direction::Down) && rule.is_transition(level, self.highest) {
            Direction::Down
        } else {
            return false;
        };
        self.last_direction = Some(direction);
        self.lowest = level;
        self.highest = level;
        true
    }
}

/// The spots that made a transition when a frame appeared.
struct Transitions {
    time_ms: u64,
    spots: Vec<u32>,
}

/// Counts the flashes of one rule as frames go by.
pub(super) struct FlashCounter {
    rule: Rule,
    /// By palette index.
    levels: Vec<u16>,
    spots: Vec<Spot>,
    last_second: VecDeque<Transitions>,
    strobing: usize,
}

impl FlashCounter {
    pub fn new(palette: &[Rgb], rule: Rule) -> Self {
        let levels = palette.iter().map(|&colour| rule.level(colour)).collect();
        Self { rule, levels, spots: Vec::new(), last_second: VecDeque::new(), strobing: 0 }
    }

    /// Takes each spot's palette index in a frame that appears at `time_ms`. Returns how many strobe.
    pub fn see(&mut self, indices: &[u8], time_ms: u64) -> usize {
        self.spots.resize(indices.len(), Spot::UNSEEN);
        while let Some(old) =
            self.last_second.pop_front_if(|old| old.time_ms + SECOND_MS <= time_ms)
        {
            for place in old.spots {
                let spot = &mut self.spots[place as usize];
                self.strobing -= usize::from(spot.transitions == TOO_MANY_TRANSITIONS);
                spot.transitions -= 1;
            }
        }

        let mut changed = Vec::new();
        for (place, (spot, &index)) in self.spots.iter_mut().zip(indices).enumerate() {
            if spot.change_to(self.levels[usize::from(index)], self.rule) {
                spot.transitions += 1;
                self.strobing += usize::from(spot.transitions == TOO_MANY_TRANSITIONS);
                changed.push(place as u32);
            }
        }
        self.last_second.push_back(Transitions { time_ms, spots: changed });
        self.strobing
    }
}

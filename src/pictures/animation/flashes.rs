//! Counts flashes as WCAG 2.3.1 does, in spots of a picture that each have one colour at a time.
//!
//! A *swing* is a change in relative luminance of 0.1 or more from the last peak or trough, where the
//! darker side is under 0.8. Two opposing swings are a flash, and more than three flashes within a
//! second are too many. A spot that has had that many *strobes*.

use std::collections::VecDeque;

use palette::{IntoColor, LinLuma};

use crate::color::Rgb;

pub(super) const SECOND_MS: u64 = 1000;
/// Three flashes, and the start of a fourth.
pub(super) const TOO_MANY_SWINGS: u8 = 7;

/// Relative luminance is counted in these parts of white.
const WHITE: u16 = 60_000;
const LEAST_SWING: u16 = WHITE / 10;
const DARKER_BELOW: u16 = WHITE / 10 * 8;

#[derive(Clone, Copy, PartialEq)]
enum Swing {
    Up,
    Down,
}

#[derive(Clone, Copy)]
struct Spot {
    /// The extremes since the last swing.
    darkest: u16,
    lightest: u16,
    last_swing: Option<Swing>,
    /// The swings in the last second.
    swings: u8,
}

impl Spot {
    const UNSEEN: Self = Self { darkest: WHITE, lightest: 0, last_swing: None, swings: 0 };

    /// Takes the next luminance, and says whether that makes a swing.
    fn swings_to(&mut self, luminance: u16) -> bool {
        self.darkest = self.darkest.min(luminance);
        self.lightest = self.lightest.max(luminance);
        let differ =
            |darker: u16, lighter: u16| lighter - darker >= LEAST_SWING && darker < DARKER_BELOW;
        let swing = if self.last_swing != Some(Swing::Up) && differ(self.darkest, luminance) {
            Swing::Up
        } else if self.last_swing != Some(Swing::Down) && differ(luminance, self.lightest) {
            Swing::Down
        } else {
            return false;
        };
        self.last_swing = Some(swing);
        self.darkest = luminance;
        self.lightest = luminance;
        true
    }
}

/// The spots that swung when a frame appeared.
struct Change {
    time_ms: u64,
    spots: Vec<u32>,
}

/// Watches the frames of an animation go by.
pub(super) struct FlashCounter {
    /// By palette index.
    luminances: Vec<u16>,
    spots: Vec<Spot>,
    last_second: VecDeque<Change>,
    strobing: usize,
}

impl FlashCounter {
    pub fn new(palette: &[Rgb]) -> Self {
        let luminance = |colour: &Rgb| {
            let grey: LinLuma = colour.into_linear::<f32>().into_color();
            (grey.luma * f32::from(WHITE)).round() as u16
        };
        Self {
            luminances: palette.iter().map(luminance).collect(),
            spots: Vec::new(),
            last_second: VecDeque::new(),
            strobing: 0,
        }
    }

    /// Takes each spot's palette index in a frame that appears at `time_ms`. Returns how many strobe.
    pub fn see(&mut self, indices: &[u8], time_ms: u64) -> usize {
        self.spots.resize(indices.len(), Spot::UNSEEN);
        while let Some(old) =
            self.last_second.pop_front_if(|old| old.time_ms + SECOND_MS <= time_ms)
        {
            for place in old.spots {
                let spot = &mut self.spots[place as usize];
                self.strobing -= usize::from(spot.swings == TOO_MANY_SWINGS);
                spot.swings -= 1;
            }
        }

        let mut swung = Vec::new();
        for (place, (spot, &index)) in self.spots.iter_mut().zip(indices).enumerate() {
            if spot.swings_to(self.luminances[usize::from(index)]) {
                spot.swings += 1;
                self.strobing += usize::from(spot.swings == TOO_MANY_SWINGS);
                swung.push(place as u32);
            }
        }
        self.last_second.push_back(Change { time_ms, spots: swung });
        self.strobing
    }
}

//! Notices flashing that is unsafe to watch.
//!
//! WCAG 2.3.1 allows three flashes in any second, or any number in a small enough area. Here a flash
//! of the picture is a frame in which half the octopuses or more light up.

use crate::Encoding;

/// WCAG's safe area: a quarter of 341 by 256 pixels.
pub(super) const SAFE_PIXELS: u64 = 341 * 256 / 4;
const SAFE_FLASHES: usize = 3;
const SECOND_MS: u64 = 1000;

/// Watches the frames of an animation go by.
#[derive(Default)]
pub(super) struct Flicker {
    frames: u64,
    lit: bool,
    /// The frames of the first few flashes, which follow the last few when the animation loops.
    first: Vec<u64>,
    last: Vec<u64>,
    /// The fewest frames from one flash to the third after it.
    tightest: Option<u64>,
}

impl Flicker {
    pub fn see(&mut self, flashes: usize, cells: usize) {
        let lit = 2 * flashes >= cells;
        if lit && !self.lit {
            if self.first.len() < SAFE_FLASHES {
                self.first.push(self.frames);
            }
            self.flash(self.frames);
        }
        (self.lit, self.frames) = (lit, self.frames + 1);
    }

    fn flash(&mut self, frame: u64) {
        if self.last.len() == SAFE_FLASHES {
            let span = frame - self.last.remove(0);
            self.tightest = Some(self.tightest.map_or(span, |tightest| tightest.min(span)));
        }
        self.last.push(frame);
    }

    /// Whether an animation of `frames`, whose cavern covers `pixels`, is unsafe.
    pub fn ends_unsafe(mut self, frames: u64, pixels: u64, encoding: &Encoding) -> bool {
        let delay = u64::from(encoding.delay_ms);
        let replays =
            encoding.plays.map_or(u16::MAX, |plays| plays.get() - 1).min(SAFE_FLASHES as u16);
        if frames > 1 && self.frames == frames {
            let lap =
                frames - 1 + encoding.hold_ms.map_or(1, |hold| u64::from(hold).div_ceil(delay));
            let first = std::mem::take(&mut self.first);
            for replay in 1..=u64::from(replays) {
                first.iter().for_each(|frame| self.flash(replay * lap + frame));
            }
        }
        pixels / 2 > SAFE_PIXELS && self.tightest.is_some_and(|span| span * delay < SECOND_MS)
    }
}

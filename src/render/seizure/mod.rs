//! Finds the shortest frame delay at which a moving picture passes WCAG's test for seizure risk.
//!
//! By WCAG's criterion 2.3.1, a picture is unsafe if more than a small area strobes within the same second.
//! [`counter`] defines strobing. The frames are examined once, through a sliding window of one second.
//! Whenever too large an area strobes, the delay is raised, so that the window holds fewer frames. Frames
//! that passed at the shorter delay also pass at the longer one, so the check never has to start again.

mod counter;

use std::collections::VecDeque;

use counter::{FlashCounter, TOO_MANY_TRANSITIONS};

use crate::color::Rgb;
use crate::encode::DELAY_STEP_MS;
use crate::{Encoding, Report};

const SECOND_MS: u64 = 1000;
/// The check assumes that the transitions of a spot (a pixel or a cell) depend only on this much of its history.
pub const SETTLING_MS: u64 = 2 * SECOND_MS;
/// The check gives up after this much work, which takes about a second. Simulating a cell for one
/// generation counts as 1, and watching a spot for one frame as `SPOT_WORK`.
const MOST_WORK: u64 = 1_000_000_000;
const SPOT_WORK: u64 = 4;

/// WCAG's safe area: a quarter of 341 by 256 pixels.
const SAFE_PIXELS: usize = 341 * 256 / 4;
/// The number of spots to aim for in a sample. A frame with fewer than twice as many is checked in full.
const USUAL_SAMPLES: usize = 1 << 14;
/// A very large frame gets more samples, so that each stands for no more pixels than this.
const PIXELS_PER_SAMPLE: usize = 64;
/// An upper limit on the sample, which bounds the memory of the check.
const MOST_SAMPLES: usize = 1 << 18;
/// A sampled area must be under the safe one by this many standard deviations of the sampling error.
const MARGIN: f64 = 3.0;
/// The fractional part of the golden ratio in 64 bits, whose multiples scatter evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The frames of a moving picture, as the check needs them.
pub struct Footage<'a> {
    /// The number of spots in a frame. A spot is a pixel, or a cell if cells are plain squares.
    pub spots: usize,
    pub pixels_per_spot: usize,
    /// The cost of producing a frame, in the units of `MOST_WORK`.
    pub work_per_frame: u64,
    pub palette: &'a [Rgb],
}

pub struct WatchedFrame {
    indices: Vec<u8>,
    delay_ms: Option<u16>,
    is_last: bool,
}

impl WatchedFrame {
    /// Keeps the palette indices in `all` at the positions in `sample`. A `delay_ms` of `None` is the usual delay.
    pub fn new(all: &[u8], sample: &[usize], delay_ms: Option<u16>, is_last: bool) -> Self {
        let is_whole = sample.len() == all.len();
        let indices =
            if is_whole { all.into() } else { sample.iter().map(|&at| all[at]).collect() };
        Self { indices, delay_ms, is_last }
    }
}

/// The result of the check. The default is a pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verdict {
    /// `None` for a pass. Otherwise, the picture is safe when no frame's delay is shorter than this.
    pub safe_delay_ms: Option<u16>,
    /// Whether the check gave up before it had found the picture unsafe.
    is_unfinished: bool,
}

impl Verdict {
    /// The slower delay that replaces the one in `usual`, if any. Timing that the user gave is never replaced.
    pub fn slower_delay_ms(self, usual: &Encoding) -> Option<u16> {
        self.safe_delay_ms.filter(|_| !usual.is_timing_given)
    }

    /// Adds a note if the picture was slowed down, or a warning if it could not be.
    pub fn add_to(self, report: &mut Report, usual: &Encoding) {
        let Some(safe_ms) = self.safe_delay_ms else { return };
        let flashing = "more than three times a second, which can cause seizures (WCAG 2.3.1)";
        let problem = match (self.is_unfinished, usual.is_timing_given) {
            (true, _) => format!("it is too long to check whether it flashes {flashing}"),
            (false, true) => format!("much of the picture flashes {flashing}"),
            (false, false) => format!("otherwise much of the picture would flash {flashing}"),
        };
        if usual.is_timing_given {
            report.may_strobe = true;
            report.warnings.push(format!("{problem}; --delay {safe_ms} is slow enough"));
        } else {
            let usual_ms = usual.delay_ms;
            report.notes.push(format!(
                "slowed to {safe_ms} ms a frame: {problem}; --delay {usual_ms} overrides this"
            ));
        }
    }
}

/// Whether a picture of this many pixels could fail the check. If not, no frames need be painted to check it.
pub fn could_strobe(pixels: usize, encoding: &Encoding) -> bool {
    pixels > SAFE_PIXELS && encoding.delay_ms < always_safe_delay_ms(encoding.hold_ms)
}

/// Checks the frames as they play with this `encoding`, including the pause on the last frame and the jump back
/// to the start of a loop. `play` is given the spots to watch, and returns the frames of one play-through.
pub fn check<Frames: Iterator<Item = WatchedFrame>>(
    footage: &Footage,
    encoding: &Encoding,
    play: impl FnOnce(Vec<usize>) -> Frames,
) -> Verdict {
    let always_safe_ms = always_safe_delay_ms(encoding.hold_ms);
    let (spots, most_strobing) = sample(footage);
    let mut window = Window {
        counters: FlashCounter::for_palette(footage.palette, spots.len()),
        frames: VecDeque::new(),
        encoding,
        shortest_ms: None,
    };
    let frame_work = footage.work_per_frame.saturating_add(SPOT_WORK * spots.len() as u64);
    let (mut work, mut opening, mut opening_ms) = (0u64, Vec::new(), 0);
    let always_safe =
        |is_unfinished| Verdict { safe_delay_ms: Some(always_safe_ms), is_unfinished };
    for frame in play(spots) {
        work = work.saturating_add(frame_work);
        if work > MOST_WORK {
            return always_safe(window.shortest_ms.is_none());
        }
        let frame_ms = window.watch(&frame, most_strobing);
        if window.shortest_ms >= Some(always_safe_ms) {
            return always_safe(false);
        }
        if opening_ms <= SETTLING_MS {
            opening_ms += frame_ms;
            opening.push(frame);
        }
    }
    // When the picture loops, only the jump from its end to its start is new, so replay just the first frames.
    let replays = encoding.plays.map_or(usize::MAX, |plays| usize::from(plays.get()) - 1);
    let mut replayed_ms = 0;
    for frame in std::iter::repeat_n(&opening, replays).flatten() {
        replayed_ms += window.watch(frame, most_strobing);
        if replayed_ms > SETTLING_MS || window.shortest_ms >= Some(always_safe_ms) {
            break;
        }
    }
    Verdict { safe_delay_ms: window.shortest_ms, is_unfinished: false }
}

/// The delay at which a second has too few frames to strobe. The worst case is a loop of two frames, in which
/// every other frame lasts for `hold_ms` instead.
fn always_safe_delay_ms(hold_ms: Option<u16>) -> u16 {
    let pair_ms = (SECOND_MS as u16).div_ceil(TOO_MANY_TRANSITIONS / 2);
    let rest_ms = pair_ms.saturating_sub(hold_ms.unwrap_or(pair_ms));
    rest_ms.max(pair_ms / 2).next_multiple_of(DELAY_STEP_MS)
}

/// The spots to watch, and how many of them may strobe at once.
fn sample(footage: &Footage) -> (Vec<usize>, f64) {
    let (all, area) = (footage.spots, footage.pixels_per_spot);
    let usual_spacing = (all / USUAL_SAMPLES).min(PIXELS_PER_SAMPLE / area);
    let spacing = usual_spacing.max(all.div_ceil(MOST_SAMPLES));
    // One spot from each run of `spacing`, at an irregular place so as not to line up with the cells.
    let scrambled = |run: usize| ((run as u64).pow(2).wrapping_mul(GOLDEN_RATIO) >> 32) as usize;
    let spots = (0..all / spacing).map(|run| run * spacing + scrambled(run) % spacing).collect();
    let safe = SAFE_PIXELS as f64 / (area * spacing) as f64;
    let variance = safe * (1.0 - 1.0 / spacing as f64);
    (spots, safe - MARGIN * variance.sqrt())
}

/// The frames that appeared less than a second before the newest.
struct Window<'a> {
    counters: Vec<FlashCounter>,
    /// The timing of each frame, without its pixels. The counters hold the frames' transitions.
    frames: VecDeque<WatchedFrame>,
    encoding: &'a Encoding,
    /// No frame is shorter than this, once the picture has had to slow down.
    shortest_ms: Option<u16>,
}

impl Window<'_> {
    /// Adds the newest frame, and slows down until few enough spots strobe. Returns the frame's delay.
    fn watch(&mut self, frame: &WatchedFrame, most_strobing: f64) -> u64 {
        for counter in &mut self.counters {
            counter.push(&frame.indices);
        }
        let frame_ms = self.delay_ms(frame);
        self.frames.push_back(WatchedFrame { indices: Vec::new(), ..*frame });
        self.drop_old_frames();
        let always_safe_ms = always_safe_delay_ms(self.encoding.hold_ms);
        while f64::from(self.strobing()) > most_strobing {
            if self.slow_down() >= always_safe_ms {
                break;
            }
        }
        frame_ms
    }

    /// Raises the shortest delay by one step, and returns it.
    fn slow_down(&mut self) -> u16 {
        let current_ms = self.shortest_ms.unwrap_or(self.encoding.delay_ms);
        let slower_ms = (current_ms + 1).next_multiple_of(DELAY_STEP_MS);
        self.shortest_ms = Some(slower_ms);
        self.drop_old_frames();
        slower_ms
    }

    fn drop_old_frames(&mut self) {
        let mut age_ms: u64 = self.frames.iter().rev().skip(1).map(|old| self.delay_ms(old)).sum();
        while age_ms >= SECOND_MS
            && let Some(oldest) = self.frames.pop_front()
        {
            age_ms -= self.delay_ms(&oldest);
            self.counters.iter_mut().for_each(FlashCounter::pop);
        }
    }

    fn delay_ms(&self, frame: &WatchedFrame) -> u64 {
        let own_ms = frame.delay_ms.unwrap_or(self.encoding.delay_ms);
        let hold_ms = self.encoding.hold_ms.filter(|_| frame.is_last);
        hold_ms.unwrap_or(own_ms.max(self.shortest_ms.unwrap_or(0))).into()
    }

    fn strobing(&self) -> u32 {
        self.counters.iter().map(FlashCounter::strobing).max().unwrap_or(0)
    }
}

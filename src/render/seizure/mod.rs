//! The one check, for every picture that moves, for flashing that can cause seizures.
//!
//! By WCAG 2.3.1, a picture is unsafe if more than a small area strobes within the same second.
//! [`counter`] says what strobing is. Watching every pixel would take longer than encoding it, so a
//! sample is watched first. Only if that leaves the verdict in doubt is the whole of each frame.

mod counter;

use counter::{FlashCounter, Rule, SECOND_MS, TOO_MANY_TRANSITIONS};

use crate::Encoding;
use crate::color::Rgb;
use crate::report::Flashing;

/// WCAG's safe area: a quarter of 341 by 256 pixels.
const SAFE_PIXELS: usize = 341 * 256 / 4;
/// The safe area then has 170 samples, which measure it to within about a tenth.
const PIXELS_PER_SAMPLE: usize = 128;
/// Only a frame of over 128 million pixels has its samples further apart.
const MOST_SAMPLES: usize = 1_000_000;
/// A sample is believed if it is this many times over or under the safe area.
const DOUBT: usize = 2;
/// It is also believed if whole frames have more spots than this, which would take too much memory.
const MOST_SPOTS: usize = 1_500_000;
/// A spot's transitions depend on what went before. After this long, they no longer do.
pub const SETTLING_MS: u64 = 2 * SECOND_MS;
/// The fractional part of the golden ratio in 64 bits, whose multiples scatter evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The delay that is advised where this much work shows it to be safe.
const USUAL_ADVICE_MS: u16 = 100;
const QUICK_WORK: u64 = 300_000;

/// Across and down.
pub type Pixel = (usize, usize);

/// The frames of a moving picture, for the check to watch.
pub trait Footage {
    /// The width and height of the area that changes.
    fn size(&self) -> (usize, usize);

    /// The pixels that one index of a whole frame stands for.
    fn pixels_per_index(&self) -> usize {
        1
    }

    fn palette(&self) -> &[Rgb];

    /// What it takes to make a frame, in cells simulated or pixels painted.
    fn work_per_frame(&self) -> u64;

    /// One play. Each frame has the indices of the `sample`, in any fixed order, or else all of them.
    fn play(&self, sample: Option<&[Pixel]>) -> impl Iterator<Item = WatchedFrame>;
}

pub struct WatchedFrame {
    /// Of the palette.
    pub indices: Vec<u8>,
    /// How long it shows, if for longer than the usual delay.
    pub delay_ms: Option<u16>,
    pub is_last: bool,
}

/// What has been seen of a picture so far.
pub struct Viewing {
    counters: Vec<FlashCounter>,
    encoding: Encoding,
    time_ms: u64,
    /// When each play that is over ended.
    ends_ms: Vec<u64>,
    /// The most spots that have strobed at once.
    most_strobing: usize,
}

impl Viewing {
    pub fn new(palette: &[Rgb], encoding: &Encoding) -> Self {
        let rules = Rule::for_palette(palette);
        let counters = rules.iter().map(|&rule| FlashCounter::new(palette, rule)).collect();
        let encoding = encoding.clone();
        Self { counters, encoding, time_ms: 0, ends_ms: Vec::new(), most_strobing: 0 }
    }

    pub fn see(&mut self, frame: &WatchedFrame) {
        for counter in &mut self.counters {
            self.most_strobing = self.most_strobing.max(counter.see(&frame.indices, self.time_ms));
        }
        let hold_ms = self.encoding.hold_ms.filter(|_| frame.is_last);
        self.time_ms += u64::from(hold_ms.or(frame.delay_ms).unwrap_or(self.encoding.delay_ms));
        if frame.is_last {
            self.ends_ms.push(self.time_ms);
        }
    }

    /// Whether there is nothing new to see. Later plays bring nothing but the seam between them.
    fn is_over(&self) -> bool {
        self.encoding.plays.is_some_and(|plays| self.ends_ms.len() >= plays.get().into())
            || self.ends_ms.first().is_some_and(|end_ms| self.time_ms > end_ms + SETTLING_MS)
    }

    /// Watches the rest, and returns the most spots that strobe at once, or the first count over
    /// `enough`. It gives up with `None` rather than do more than `work`.
    fn finish(
        mut self,
        footage: &impl Footage,
        sample: Option<&[Pixel]>,
        enough: usize,
        mut work: u64,
    ) -> Option<usize> {
        while !self.is_over() {
            for frame in footage.play(sample) {
                work =
                    work.checked_sub(footage.work_per_frame().max(frame.indices.len() as u64))?;
                self.see(&frame);
                if self.most_strobing > enough || self.is_over() {
                    return Some(self.most_strobing);
                }
            }
        }
        Some(self.most_strobing)
    }
}

/// Whether frames of this size could strobe at this pace. If not, there is no need to paint them.
pub fn is_possible((width, height): (usize, usize), encoding: &Encoding) -> bool {
    width * height > SAFE_PIXELS && !is_too_slow_to_strobe(encoding.delay_ms, encoding.hold_ms)
}

/// The verdict, or `None` if a pass over the frames would take more than `work`. A picture that is dear
/// to paint can show the [`sample`] of its first play to a `viewing` as it is written, and pass that.
pub fn check(
    footage: &impl Footage,
    encoding: &Encoding,
    viewing: Option<Viewing>,
    work: u64,
) -> Option<Flashing> {
    if !is_unsafe(footage, encoding, viewing, work)? {
        return Some(Flashing::Safe);
    }
    let slower = Encoding { delay_ms: USUAL_ADVICE_MS, ..encoding.clone() };
    let mut safe_delay_ms = USUAL_ADVICE_MS;
    if encoding.delay_ms >= USUAL_ADVICE_MS
        || is_unsafe(footage, &slower, None, QUICK_WORK) != Some(false)
    {
        while !is_too_slow_to_strobe(safe_delay_ms, encoding.hold_ms) {
            safe_delay_ms += 10;
        }
    }
    Some(Flashing::Unsafe { safe_delay_ms })
}

fn is_unsafe(
    footage: &impl Footage,
    encoding: &Encoding,
    viewing: Option<Viewing>,
    work: u64,
) -> Option<bool> {
    let (width, height) = footage.size();
    let new_viewing = || Viewing::new(footage.palette(), encoding);
    let spacing = spacing(width * height);
    if footage.pixels_per_index() < spacing {
        let sample = sample((width, height));
        let enough = DOUBT * SAFE_PIXELS / spacing;
        let viewing = viewing.unwrap_or_else(new_viewing);
        let area = viewing.finish(footage, Some(&sample), enough, work)? * spacing;
        let is_in_doubt = (SAFE_PIXELS / DOUBT..=SAFE_PIXELS * DOUBT).contains(&area);
        if !is_in_doubt || width * height / footage.pixels_per_index() > MOST_SPOTS {
            return Some(area > SAFE_PIXELS);
        }
    }
    let safe_spots = SAFE_PIXELS / footage.pixels_per_index();
    Some(new_viewing().finish(footage, None, safe_spots, work)? > safe_spots)
}

/// Whether no second holds enough frames for too many transitions. In a loop of two, every other is held.
fn is_too_slow_to_strobe(delay_ms: u16, hold_ms: Option<u16>) -> bool {
    let pair_ms = u64::from(delay_ms) + u64::from(hold_ms.unwrap_or(delay_ms).min(delay_ms));
    pair_ms * u64::from(TOO_MANY_TRANSITIONS / 2) >= SECOND_MS
}

/// The pixels that each sample stands for.
fn spacing(pixels: usize) -> usize {
    PIXELS_PER_SAMPLE.max(pixels / MOST_SAMPLES)
}

/// One pixel of each equal run, at an irregular place, so as not to line up with a grid.
pub fn sample((width, height): (usize, usize)) -> Vec<Pixel> {
    let spacing = spacing(width * height);
    let mut pixels = Vec::new();
    for run in 0..width * height / spacing {
        let scrambled = (run as u64).pow(2).wrapping_mul(GOLDEN_RATIO) >> 32;
        let pixel = run * spacing + scrambled as usize % spacing;
        pixels.push((pixel % width, pixel / width));
    }
    pixels
}

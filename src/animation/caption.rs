//! The strip under the cavern: the generation, its flashes, and a chart of them all.

use std::collections::BTreeMap;
use std::ops::Range;

use octoviz_sim::cavern::Simulation;
use tiny_skia::{FillRule, Mask};

use super::plan::Plan;
use super::timeline::Shot;
use super::{Length, Options};
use crate::color::{Rgb, mix};
use crate::look::Shades;
use crate::text::{Face, Font, place};
use crate::words::{counted, grouped};

/// A narrower picture is widened to this, to leave room for the words.
const MIN_WIDTH: usize = 200;
/// However long the animation, the chart holds no more bars than this.
const MAX_BARS: u64 = 4096;

/// The caption's own colours follow the style's in the palette: the background, steps up to the
/// ink, and the chart's bars to come and gone by.
const INK_STEPS: u8 = 3;
const TO_COME: u8 = INK_STEPS + 1;
const GONE_BY: u8 = INK_STEPS + 2;

/// A poster of one generation has nothing to chart.
pub(super) fn has_chart(options: &Options) -> bool {
    options.caption && options.length != Length::Generations(0)
}

/// The most flashes in each stretch of generations.
pub(super) fn chart(plan: &Plan) -> Vec<usize> {
    let generations = charted(plan);
    let mut bars = vec![0; generations.min(MAX_BARS) as usize];
    let (mut simulation, count) = (Simulation::new(&plan.first), bars.len() as u64);
    bars[0] = plan.first_flashes();
    for generation in 1..generations {
        let bar = &mut bars[(generation * count / generations) as usize];
        *bar = simulation.advance().max(*bar);
    }
    bars
}

fn charted(plan: &Plan) -> u64 {
    plan.generations().end() - plan.start + 1
}

/// The width and height of the strip under a cavern `width` pixels wide.
pub(super) fn size(width: usize, has_chart: bool) -> (usize, usize) {
    let width = width.max(MIN_WIDTH);
    (width, if has_chart { unit(width) * 6 } else { unit(width) * 5 / 2 })
}

/// The font size, which all else is measured in.
fn unit(width: usize) -> usize {
    (width / 28).clamp(10, 48)
}

/// Paints the strips of one animation.
pub(super) struct Caption<'a> {
    plan: &'a Plan,
    width: usize,
    unit: usize,
    /// The palette index of the background.
    base: u8,
    /// Each character's ink steps, in a box `advance` wide and two units high.
    letters: BTreeMap<char, Vec<u8>>,
    advance: usize,
    /// The strip with the chart drawn, all of it still to come.
    blank: Vec<u8>,
}

impl<'a> Caption<'a> {
    /// Adds its colours to `palette`.
    pub fn new(
        plan: &'a Plan,
        chart: Option<&[usize]>,
        cavern_width: usize,
        shades: &Shades,
        palette: &mut Vec<Rgb>,
    ) -> Self {
        let (base, background, ink) = (palette.len() as u8, shades.background(), shades.ink());
        palette.extend(
            (0..=INK_STEPS)
                .map(|step| mix(background, ink, f32::from(step) / f32::from(INK_STEPS))),
        );
        let bar = mix(shades.0[9], ink, 0.25);
        palette.extend([mix(background, bar, 0.4), bar]);

        let (width, height) = size(cavern_width, chart.is_some());
        let unit = unit(width);
        let longest = format!(
            "generation {}  {}",
            grouped(plan.end),
            counted(plan.first.energies().len() as u64, "flash")
        );
        let advance = (unit * 3).div_ceil(5).min((width - 2 * unit) / (longest.len() + 2));
        let letters =
            (' '..='~').map(|letter| (letter, rasterise(letter, advance, unit))).collect();
        let blank = vec![base; width * height];
        let mut caption = Self { plan, width, unit, base, letters, advance, blank };
        if let Some(bars) = chart {
            caption.blank = caption.draw_chart(bars);
        }
        caption
    }

    /// Puts the `cavern`, which is `cavern_width` pixels wide, above its caption.
    pub fn frame(&self, shot: &Shot, cavern: Vec<u8>, cavern_width: usize) -> Vec<u8> {
        let mut pixels = cavern;
        if cavern_width < self.width {
            let mut wider = vec![self.base; pixels.len() / cavern_width * self.width];
            for (to, from) in wider.chunks_mut(self.width).zip(pixels.chunks(cavern_width)) {
                to[(self.width - cavern_width) / 2..][..cavern_width].copy_from_slice(from);
            }
            pixels = wider;
        }
        let top = pixels.len();
        pixels.extend_from_slice(&self.blank);
        let strip = &mut pixels[top..];

        let now = self.bar_of(shot.generation).end;
        for line in strip.chunks_mut(self.width) {
            line[..now].iter_mut().for_each(|pixel| {
                *pixel += u8::from(*pixel == self.base + TO_COME) * (GONE_BY - TO_COME)
            });
        }
        let flashes = counted(shot.flashes as u64, "flash");
        self.write(strip, &format!("generation {}", grouped(shot.generation)), self.unit, 0);
        self.write(strip, &flashes, self.width - self.unit - flashes.len() * self.advance, 0);
        pixels
    }

    /// The columns of a generation's bar.
    fn bar_of(&self, generation: u64) -> Range<usize> {
        let (before, span) = (generation - self.plan.start, (self.width - 2 * self.unit) as u64);
        let x = |bars: u64| self.unit + (bars * span).div_ceil(charted(self.plan)) as usize;
        x(before)..x(before + 1)
    }

    fn draw_chart(&self, bars: &[usize]) -> Vec<u8> {
        let mut strip = self.blank.clone();
        let Self { width, unit, base, plan, .. } = *self;
        let (span, tallest, floor) = (width - 2 * unit, unit * 7 / 4, unit * 4);
        let mut column = |x: usize, rows: Range<usize>, index: u8| {
            rows.for_each(|y| strip[y * width + x] = base + index)
        };
        for x in 0..span {
            let first = x * bars.len() / span;
            let flashes = bars[first..((x + 1) * bars.len() / span).max(first + 1)]
                .iter()
                .max()
                .unwrap_or(&0);
            let height = (flashes * tallest).div_ceil(plan.first.energies().len());
            column(unit + x, floor - height..floor + unit.div_ceil(12), TO_COME);
        }
        if let Some(sync) = plan.sync.filter(|sync| plan.generations().contains(sync)) {
            let (bar, label) = (self.bar_of(sync), format!("sync at {}", grouped(sync)));
            let x = bar.start.midpoint(bar.end);
            (x..x + unit.div_ceil(12))
                .for_each(|x| column(x, floor - tallest..floor + unit * 6 / 5, INK_STEPS));
            let left =
                x.checked_sub(label.len() * self.advance + unit / 3).filter(|&left| left >= unit);
            self.write(&mut strip, &label, left.unwrap_or(x + unit / 2), floor - unit / 2);
        }
        strip
    }

    /// Writes `text` in a box whose top left is at `(x, y)`.
    fn write(&self, strip: &mut [u8], text: &str, x: usize, y: usize) {
        for (place, letter) in text
            .chars()
            .enumerate()
            .filter_map(|(place, letter)| Some((place, self.letters.get(&letter)?)))
        {
            for (line, steps) in
                strip.chunks_mut(self.width).skip(y).zip(letter.chunks(self.advance))
            {
                let inked = line
                    .iter_mut()
                    .skip(x + place * self.advance)
                    .zip(steps)
                    .filter(|&(_, &step)| step > 0);
                inked.for_each(|(pixel, step)| *pixel = self.base + step);
            }
        }
    }
}

/// The ink steps of a letter that is `advance` pixels wide.
fn rasterise(letter: char, advance: usize, unit: usize) -> Vec<u8> {
    let size = advance as f32 / Font::new(Face::Mono, 1.0).width("0");
    let mut mask = Mask::new(advance as u32, 2 * unit as u32).expect("a letter has a size");
    let glyphs = [Face::Mono.glyph(letter)];
    for (glyph, transform) in place(&glyphs, size, (0.0, (unit * 8 / 5) as f32)) {
        if let Some(outline) = &glyph.outline {
            mask.fill_path(outline, FillRule::Winding, true, transform);
        }
    }
    mask.data()
        .iter()
        .map(|&cover| (f32::from(cover) / 255.0 * f32::from(INK_STEPS) + 0.7) as u8)
        .collect()
}

//! The words and chart beside the cavern: the generation, its flashes, and the cavern's fate.
//!
//! Lengths are in units of the font size, from the top of the caption.

use std::ops::Range;

use super::bars::Axis;
use super::layout::Block;
use super::outlook::Outlook;
use super::palette::{BACKGROUND, Palette, Ramp};
use super::plan::{Pace, Plan};
use super::surface::{Lettering, Surface};
use super::timeline::{Moment, Shot};
use super::tones::Tones;
use crate::color::mix;
use crate::words::{counted, grouped};

const STATUS_BASELINE: f32 = 1.3;
const CHART_TOP: f32 = 1.9;
const CHART_FLOOR: f32 = 4.2;
const LABEL_BASELINE: f32 = 5.4;
const LABEL_BASELINE_WITHOUT_CHART: f32 = 2.55;
const LABEL_SIZE: f32 = 0.84;
/// The least room between two labels.
const LABEL_GAP: f32 = 0.8;
const RULE_WIDTH: f32 = 1.0 / 16.0;
const TICK_LENGTH: f32 = 0.3;
/// The room above a bar for its count, and the gap under that.
const COUNT_ROOM: f32 = 0.8;
const COUNT_GAP: f32 = 0.2;
/// A chart of no more generations than this labels them all.
const FEW_GENERATIONS: u64 = 12;

/// The inks of words.
#[derive(Clone, Copy)]
pub(super) struct WordInks {
    pub text: Ramp,
    pub muted: Ramp,
    pub accent: Ramp,
}

impl WordInks {
    pub fn new(tones: &Tones, palette: &mut Palette) -> Self {
        let inks = &tones.look.inks;
        let [text, muted, accent] =
            [inks.text, inks.muted, inks.accent].map(|ink| palette.ramp(BACKGROUND, ink));
        Self { text, muted, accent }
    }
}

/// The chart, as it looks where the animation has been. The backdrop has it as it looks before.
struct Chart {
    axis: Axis,
    rows: Range<usize>,
    gone_by: Surface,
    now: Surface,
}

/// Paints the captions of one animation.
pub(super) struct Caption<'a> {
    plan: &'a Plan,
    block: Block,
    unit: f32,
    inks: WordInks,
    status: Lettering<'a>,
    labels: Lettering<'a>,
    chart: Option<Chart>,
}

impl<'a> Caption<'a> {
    pub fn new(
        plan: &'a Plan,
        block: Block,
        unit: usize,
        tones: &'a Tones,
        inks: WordInks,
    ) -> Self {
        let (unit, room) = (unit as f32, block.width as f32);
        let longest = longest_status(plan);
        let fate = fate(plan.told()).unwrap_or_default();
        Self {
            plan,
            block,
            unit,
            inks,
            status: Lettering::fitting(tones.look.sans(unit), &longest, room),
            labels: Lettering::fitting(tones.look.sans(LABEL_SIZE * unit), &fate, room),
            chart: None,
        }
    }

    /// Draws all that does not change, for a caption without a chart.
    pub fn draw_fate(&self, backdrop: &mut Surface) {
        if let Some(fate) = fate(self.plan.told()) {
            let place = (self.block.left as f32, self.y(LABEL_BASELINE_WITHOUT_CHART));
            self.labels.write(backdrop, &fate, place, self.inks.muted);
        }
    }

    /// Draws all that does not change. `counts` are those of [`count_flashes`](super::bars::count_flashes).
    pub fn draw_chart(
        &mut self,
        backdrop: &mut Surface,
        counts: &[Vec<usize>],
        tones: &Tones,
        palette: &mut Palette,
    ) {
        let axis = Axis::new(self.plan, self.columns(), self.unit);
        let rows = self.y(CHART_TOP) as usize..self.y(CHART_FLOOR) as usize;
        self.draw_axis(backdrop, &axis, palette.add(tones.look.inks.faint, 1.0));
        self.draw_labels(backdrop, &axis);

        let bars = axis.bars(counts);
        let marks_sync = self.plan.told().sync().is_some();
        let most = bars.iter().map(|&(_, flashes)| flashes).max().unwrap_or(0).max(1);
        let widest_count = self.labels.width(&grouped(most as u64));
        let has_counts = axis
            .bar_width
            .is_some_and(|width| width as f32 + COUNT_GAP * self.unit >= widest_count);
        let tallest = rows.len() - if has_counts { (COUNT_ROOM * self.unit) as usize } else { 0 };
        let top = |flashes: usize| rows.end - (flashes * tallest).div_ceil(most);
        if has_counts {
            for (columns, flashes) in &bars {
                let middle = (columns.start + columns.end) as f32 / 2.0;
                let place = (middle, top(*flashes) as f32 - COUNT_GAP * self.unit);
                self.labels.write_centred(
                    backdrop,
                    &grouped(*flashes as u64),
                    place,
                    self.inks.muted,
                );
            }
        }
        let draw = |surface: &mut Surface, usual: u8, full: u8| {
            for (columns, flashes) in &bars {
                let index = if marks_sync && *flashes == self.plan.cells() { full } else { usual };
                surface.fill(columns.clone(), top(*flashes)..rows.end, index);
            }
        };
        let bar = tones.of_disc(8);
        let lit = palette.add(bar, 1.0);
        let accent = self.inks.accent.solid();
        let mut gone_by = backdrop.clone();
        let mut now = backdrop.clone();
        let to_come = palette.add(mix(tones.background(), bar, 0.4), 0.4);
        if self.plan.frames == 1 {
            draw(backdrop, lit, accent);
        } else {
            draw(backdrop, to_come, to_come);
        }
        draw(&mut gone_by, lit, accent);
        draw(&mut now, self.inks.text.solid(), accent);
        self.chart = Some(Chart { axis, rows, gone_by, now });
    }

    /// Adds what belongs to one frame.
    pub fn paint(&self, shot: &Shot, surface: &mut Surface) {
        let columns = self.columns();
        if let Some(Chart { axis, rows, gone_by, now }) = &self.chart
            && let Some(bar) = axis.bar(shot.generation)
        {
            surface.copy(gone_by, columns.start..bar.start, rows.clone());
            surface.copy(now, bar.clone(), rows.clone());
            // A thin bar needs a tick to be found, and a wide one only its stretch of the axis.
            let length = if bar.len() as f32 > self.unit / 2.0 { RULE_WIDTH } else { TICK_LENGTH };
            let tick = rows.end..rows.end + (length * self.unit).ceil() as usize;
            surface.fill(bar, tick, self.inks.text.solid());
        }

        let baseline = self.y(STATUS_BASELINE);
        if self.plan.counts_generations() {
            let generation = format!("generation {}", grouped(shot.generation));
            self.status.write(
                surface,
                &generation,
                (columns.start as f32, baseline),
                self.inks.text,
            );
        }
        let words = happening(self.plan, shot.moment, shot.flashes);
        let is_full = shot.flashes == self.plan.cells() && self.plan.told().sync().is_some();
        let ink = if is_full { self.inks.accent } else { self.inks.muted };
        self.status.write(
            surface,
            &words,
            (columns.end as f32 - self.status.width(&words), baseline),
            ink,
        );
    }

    fn columns(&self) -> Range<usize> {
        self.block.left..self.block.left + self.block.width
    }

    fn y(&self, units: f32) -> f32 {
        (self.block.top as f32 + units * self.unit).round()
    }

    /// A line under each stretch, and dots across each break.
    fn draw_axis(&self, backdrop: &mut Surface, axis: &Axis, index: u8) {
        let floor = self.y(CHART_FLOOR) as usize;
        let rule = (RULE_WIDTH * self.unit).ceil() as usize;
        for stretch in &axis.stretches {
            backdrop.fill(stretch.columns.clone(), floor..floor + rule, index);
        }
        for pair in axis.stretches.windows(2) {
            let middle = pair[0].columns.end.midpoint(pair[1].columns.start) as f32;
            self.status.write_centred(backdrop, "…", (middle, floor as f32), self.inks.muted);
        }
    }

    /// The fate, and then as many generations as there is room for.
    fn draw_labels(&self, backdrop: &mut Surface, axis: &Axis) {
        let middle_of =
            |generation| axis.bar(generation).map(|bar| (bar.start + bar.end) as f32 / 2.0);
        let columns = self.columns();
        let mut labels = Vec::new();
        // A full flash that is not on the chart has no place under it.
        let place = self.plan.told().sync().map_or(Some(columns.end as f32), middle_of);
        if let (Some(fate), Some(middle)) = (fate(self.plan.told()), place) {
            labels.push((fate, middle, self.inks.accent));
        }
        if self.plan.counts_generations() {
            for generation in labelled_generations(axis) {
                labels.extend(
                    middle_of(generation)
                        .map(|middle| (grouped(generation), middle, self.inks.muted)),
                );
            }
        }

        let mut taken: Vec<Range<f32>> = Vec::new();
        for (text, middle, ink) in labels {
            let width = self.labels.width(&text);
            let left =
                (middle - width / 2.0).min(columns.end as f32 - width).max(columns.start as f32);
            if taken.iter().all(|other| left + width < other.start || other.end < left) {
                self.labels.write(backdrop, &text, (left, self.y(LABEL_BASELINE)), ink);
                taken.push(left - LABEL_GAP * self.unit..left + width + LABEL_GAP * self.unit);
            }
        }
    }
}

/// The generations worth a label, the most useful first.
fn labelled_generations(axis: &Axis) -> Vec<u64> {
    let mut generations: Vec<_> =
        axis.stretches.iter().map(|stretch| *stretch.generations.start()).collect();
    let last = &axis.stretches[axis.stretches.len() - 1].generations;
    generations.push(*last.end());
    if axis.stretches.len() == 1 && last.end() - last.start() <= FEW_GENERATIONS {
        generations.extend(last.clone());
    }
    generations
}

fn longest_status(plan: &Plan) -> String {
    let moment = match plan.pace {
        Pace::Stages => Moment::Wave { number: 88, flashes: plan.cells() },
        _ => Moment::Settled,
    };
    format!("generation {}   {}", grouped(plan.end()), happening(plan, moment, plan.cells()))
}

/// Words like those that the captions have, to see whether a font can set them.
pub(super) fn sample(plan: &Plan) -> String {
    format!("0123456789{}{}", longest_status(plan), fate(plan.told()).unwrap_or_default())
}

fn fate(outlook: Outlook) -> Option<String> {
    match outlook {
        Outlook::Synchronises(sync) => Some(format!("all flash at {}", grouped(sync))),
        Outlook::Repeats { period } => {
            Some(format!("never synchronises: period {}", grouped(period)))
        }
        Outlook::Unknown => None,
    }
}

/// What is going on in a frame, in which so many have `flashed` so far.
pub(super) fn happening(plan: &Plan, moment: Moment, flashed: usize) -> String {
    match moment {
        Moment::Gain => "all gain 1".into(),
        Moment::Wave { number, flashes } if plan.pace == Pace::Stages => {
            format!("wave {number}: {}", counted(flashes as u64, "flash"))
        }
        Moment::Settled if plan.pace == Pace::Stages && flashed > 0 => {
            format!("{} reset to 0", grouped(flashed as u64))
        }
        Moment::Skip { .. } => String::new(),
        _ => counted(flashed as u64, "flash"),
    }
}

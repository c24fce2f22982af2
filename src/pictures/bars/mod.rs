//! The flashes of each generation as scene items, for the chart and for the strip under an animation.
//!
//! Each generation has a bar if there is room. Otherwise generations are grouped, and a line joins the
//! peak of each group.

mod axis;
mod callouts;
mod stretch;

use std::ops::{Range, RangeInclusive};

pub use axis::round_step;
use axis::{Axis, length};
pub use callouts::{Callouts, Finding};
use stretch::Count;
pub use stretch::Stretch;
use tiny_skia::{PathBuilder, Rect};

use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::SMALL;
use crate::page::{Hotspot, PIXEL, Unit};
use crate::scene::{Item, Line, Point};
use crate::words::{capitalised, counted, grouped};

/// The least width of a generation, in points, for it to have a bar clear of its neighbours' bars.
const NARROWEST_SLOT: f32 = 2.5;
const TALL_PLOT: f32 = 60.0;
/// A tall plot keeps its bars down to this width. They overlap, but their peaks still stand apart.
const NARROWEST_SLOT_IF_TALL: f32 = 0.4;
/// A bar fills this share of its generation's width, within limits in points.
const BAR_SHARE: f32 = 0.76;
const NARROWEST_BAR: f32 = 1.0;
const WIDEST_BAR: f32 = 44.0;
/// A bar's value is written at least this far above the baseline, so that it clears a live figure's playhead.
const LOWEST_COUNT: f32 = 5.0;
const BREAK_WIDTH: f32 = 20.0;
const TICK: f32 = 4.0;
const BETWEEN_TICK_LABELS: f32 = 36.0;
pub const PEAK_LINE: Line = Line::solid(1.5);

/// How the flashes are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Bars, or a line if the bars would be too thin.
    Bars,
    Line,
    LineOnLogarithmicAxis,
}

#[derive(Clone, Copy)]
pub struct BarColours {
    pub bar: Rgb,
    /// The line through the peaks, and the area under it.
    pub line: Rgb,
    pub area: Rgb,
    /// The colours that replace `bar` or `line`, and `area`, once the cavern has synchronised or begun its cycle.
    pub accent: Rgb,
    pub accent_area: Rgb,
}

impl BarColours {
    pub fn shown(look: &ResolvedLook) -> Self {
        let ResolvedLook { inks, shades, .. } = look;
        // The PIL theme's flash is black like the page, and its energy 9 is too close to its accent.
        let (bar, accent) = match shades.of_energy(0) {
            flash if flash == inks.page => (inks.line, inks.accent),
            flash => (shades.of_energy(9), flash),
        };
        let accent_area = inks.tint(inks.accent);
        Self { bar, line: inks.muted, area: shades.of_energy(1), accent, accent_area }
    }

    /// For the generations that an animation has not reached.
    pub fn to_come(look: &ResolvedLook) -> Self {
        let (faint, band) = (look.inks.faint, look.inks.band);
        Self { bar: faint, line: faint, area: band, accent: faint, accent_area: band }
    }
}

/// One generation, or a group of them.
struct Bar {
    generations: RangeInclusive<u64>,
    peak: Count,
}

/// A label under the baseline: a generation with its tick, or the generations on both sides of a break.
#[derive(Clone)]
struct AxisLabel {
    x: f32,
    text: String,
    has_tick: bool,
}

/// Stretches of generations side by side, with a break between each and the next.
pub struct Bars {
    pub area: Rect,
    /// The number of flashes at the top of the area.
    pub ceiling: u64,
    form: Form,
    /// The width of one generation on a linear axis.
    slot: f32,
    /// Whether generations are grouped and drawn as a line, instead of as bars.
    pub has_line: bool,
    parts: Vec<(Axis, Vec<Bar>)>,
}

impl Bars {
    /// The height of the ticks and their numbers, under the area.
    pub const FOOT: f32 = 21.0;

    pub fn new(form: Form, stretches: &[Stretch], area: Rect, ceiling: u64) -> Self {
        let count: u64 = stretches.iter().map(|stretch| length(&stretch.generations)).sum();
        let gap = BREAK_WIDTH.min(area.width() / (4 * stretches.len()) as f32);
        let slot = (area.width() - gap * (stretches.len() - 1) as f32) / count as f32;
        let narrowest =
            if area.height() < TALL_PLOT { NARROWEST_SLOT } else { NARROWEST_SLOT_IF_TALL };
        let has_line = form != Form::Bars || slot < narrowest;

        let mut parts = Vec::new();
        let mut left = area.left();
        for stretch in stretches {
            let right = left + slot * length(&stretch.generations) as f32;
            let axis = Axis {
                generations: stretch.generations.clone(),
                across: left..right,
                is_logarithmic: form == Form::LineOnLogarithmicAxis,
            };
            let groups = if has_line {
                axis.groups()
            } else {
                stretch.generations.clone().map(|generation| generation..=generation).collect()
            };
            let bar = |generations| Bar { peak: stretch.peak(&generations), generations };
            parts.push((axis, groups.into_iter().map(bar).collect()));
            left = right + gap;
        }
        Self { area, ceiling: ceiling.max(1), form, slot, has_line, parts }
    }

    /// The horizontal range that a generation covers, if it is on the chart.
    pub fn span(&self, generation: u64) -> Option<Range<f32>> {
        self.parts.iter().find_map(|(axis, _)| axis.span(generation))
    }

    /// The top of a generation's bar, or the point on the line above it.
    pub fn top(&self, generation: u64) -> Option<Point> {
        let x = self.middle(generation)?;
        let part = self.parts.iter().find(|(axis, _)| axis.generations.contains(&generation))?;
        Some((x, height_at(&self.outline(part), x)))
    }

    /// What a bar or the line stands for, such as `peak flashes in each 10 generations`.
    pub fn meaning(&self, unit: &Unit) -> String {
        let group = length(&self.parts[0].1[0].generations);
        match self.form {
            _ if !self.has_line => format!("flashes in each {unit}"),
            Form::Bars if group > 1 => format!("peak flashes in each {}", unit.counted(group)),
            // The size of the groups varies, or would reveal the number of generations.
            _ => "peak flashes".into(),
        }
    }

    pub fn y(&self, flashes: u64) -> f32 {
        self.area.bottom() - flashes as f32 / self.ceiling as f32 * self.area.height()
    }

    /// The bars or the line. From generation `accent_from` on, they are drawn in the accent colours.
    pub fn items(&self, colours: BarColours, accent_from: Option<u64>) -> Vec<Item> {
        let is_accented = |generation| accent_from.is_some_and(|from| generation >= from);
        let mut items = Vec::new();
        if !self.has_line {
            for (accented, colour) in [(false, colours.bar), (true, colours.accent)] {
                let mut path = PathBuilder::new();
                let peaks = self.peaks().filter(|peak| is_accented(peak.generation) == accented);
                for bar in peaks.filter_map(|peak| self.bar(peak)) {
                    path.push_rect(bar);
                }
                items.extend(path.finish().map(|path| Item::path(path, colour)));
            }
        }
        for part @ (axis, _) in self.parts.iter().filter(|_| self.has_line) {
            let Range { start: left, end: right } = axis.across;
            let turn = match accent_from {
                Some(from) if from <= *axis.generations.start() => left,
                Some(from) => axis.span(from).map_or(right, centre),
                None => right,
            };
            let outline = self.outline(part);
            items.extend(self.line(&outline, left..turn, colours.line, colours.area));
            items.extend(self.line(&outline, turn..right, colours.accent, colours.accent_area));
        }
        items
    }

    /// The baseline of each stretch and an ellipsis in each break, with numbered ticks if `labelled`.
    pub fn axis(&self, look: &ResolvedLook, labelled: bool) -> Vec<Item> {
        let (inks, font, floor) = (&look.inks, look.sans(SMALL), self.area.bottom());
        let mut items = Vec::new();
        for (axis, _) in &self.parts {
            let ends = [(axis.across.start, floor), (axis.across.end, floor)];
            items.push(Item::polyline(&ends, Line::solid(1.0), inks.line));
        }
        let mut breaks = Vec::new();
        for [(before, _), (after, _)] in self.parts.array_windows() {
            let x = before.across.end.midpoint(after.across.start);
            let ends = [before.generations.end(), after.generations.start()];
            let text = ends.map(|&generation| grouped(generation)).join(" … ");
            breaks.push(AxisLabel { x, text, has_tick: false });
            let dot = |aside: f32| Item::rounded((x + aside, floor), (2.0, 2.0), 1.0, inks.muted);
            items.extend([-4.5, 0.0, 4.5].map(dot));
        }
        if !labelled {
            return items;
        }

        let last = *self.parts[self.parts.len() - 1].0.generations.end();
        let tick = |generation: u64| AxisLabel {
            x: self.middle(generation).unwrap_or(self.area.left()),
            text: grouped(generation),
            has_tick: true,
        };
        let first = &self.parts[0].0;
        let labels = if breaks.is_empty() {
            let spacing = font.width(&grouped(last)) + BETWEEN_TICK_LABELS;
            first.ticks(spacing).into_iter().map(tick).collect()
        } else {
            [vec![tick(*first.generations.start())], breaks, vec![tick(last)]].concat()
        };
        let mut free_from = f32::MIN;
        for AxisLabel { x, text, has_tick } in labels {
            let width = font.width(&text);
            let left = (x - width / 2.0).min(self.area.right() - width).max(self.area.left());
            if left >= free_from {
                if has_tick {
                    let tick = [(x, floor), (x, floor + TICK)];
                    items.push(Item::polyline(&tick, Line::solid(1.0), inks.line));
                }
                items.push(Item::text(&text, font, (left, floor + TICK + 10.0), inks.muted));
                free_from = left + width + SMALL;
            }
        }
        items
    }

    /// Each bar's value, in the `SMALL + 3` points above it. None is drawn if `ceiling` would be too wide to fit.
    pub fn counts(&self, look: &ResolvedLook) -> Vec<Item> {
        let font = look.sans(SMALL);
        let mut items = Vec::new();
        for Count { generation, flashes } in self.peaks() {
            let span = self.span(generation).expect("a peak is charted");
            if self.has_line || font.width(&grouped(self.ceiling)) + 3.0 > span.end - span.start {
                return Vec::new();
            }
            let top = self.y(flashes).min(self.area.bottom() - LOWEST_COUNT);
            let at = (centre(span), top - SMALL / 2.0 - 2.5);
            items.push(Item::label(&grouped(flashes), font, at, look.inks.muted));
        }
        items
    }

    /// A full-height hotspot for each bar or group, named after the generation of its peak. Bars that
    /// are too thin to point at share one.
    pub fn hotspots(&self, unit: &Unit) -> Vec<Hotspot> {
        let together = if self.has_line { 1 } else { (NARROWEST_SLOT / self.slot).ceil() as usize };
        let mut hotspots = Vec::new();
        for bars in self.parts.iter().flat_map(|(_, bars)| bars.chunks(together)) {
            let (first, last) =
                (*bars[0].generations.start(), *bars[bars.len() - 1].generations.end());
            let peaks = bars.iter().rev().map(|bar| bar.peak);
            let peak = peaks.max_by_key(|peak| peak.flashes).expect("a chunk has a bar");
            let x = self.span(first).expect("a bar is charted").start;
            let width = self.span(last).expect("a bar is charted").end - x;
            let generation = capitalised(&unit.numbered(peak.generation));
            let mut details = vec![format!("{generation}: {}", counted(peak.flashes, "flash"))];
            if first < last {
                details.push(format!("The peak of {}", unit.span(first, last)));
            }
            let (corner, size) = ((x, self.area.top()), (width, self.area.height()));
            hotspots.push(Hotspot::new(corner, size, &peak.generation.to_string(), details));
        }
        hotspots
    }

    fn peaks(&self) -> impl Iterator<Item = Count> {
        self.parts.iter().flat_map(|(_, bars)| bars).map(|bar| bar.peak)
    }

    fn middle(&self, generation: u64) -> Option<f32> {
        self.span(generation).map(centre)
    }

    /// A generation's bar, or `None` if it has no flashes. All bars have the same width in pixels.
    fn bar(&self, Count { generation, flashes }: Count) -> Option<Rect> {
        let snapped = |x: f32| (x / PIXEL).round() * PIXEL;
        let width = snapped(self.slot * BAR_SHARE).clamp(NARROWEST_BAR, WIDEST_BAR);
        let left = snapped(self.middle(generation)? - width / 2.0);
        let top = self.y(flashes).min(self.area.bottom() - 1.0);
        Rect::from_ltrb(left, top, left + width, self.area.bottom()).filter(|_| flashes > 0)
    }

    /// The top of each bar, or the peak of each group.
    fn outline(&self, (axis, bars): &(Axis, Vec<Bar>)) -> Vec<Point> {
        let top = |peak: Count| Some((centre(axis.span(peak.generation)?), self.y(peak.flashes)));
        bars.iter().filter_map(|bar| top(bar.peak)).collect()
    }

    /// The part of the `outline` within the horizontal range `across`, with the area under it filled.
    fn line(&self, outline: &[Point], across: Range<f32>, ink: Rgb, fill: Rgb) -> Vec<Item> {
        if across.is_empty() {
            return Vec::new();
        }
        let Range { start: left, end: right } = across;
        let mut points = vec![(left, height_at(outline, left))];
        points.extend(outline.iter().filter(|&&(x, _)| left < x && x < right));
        points.push((right, height_at(outline, right)));
        let line = Item::polyline(&points, PEAK_LINE, ink);
        points.extend([(right, self.area.bottom()), (left, self.area.bottom())]);
        vec![Item::polygon(&points, fill), line]
    }
}

fn centre(span: Range<f32>) -> f32 {
    span.start.midpoint(span.end)
}

/// The y of a polyline at `x`. Beyond its ends, this is the y of the nearest end.
fn height_at(points: &[Point], x: f32) -> f32 {
    let next = points.partition_point(|point| point.0 < x);
    let (before, after) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
    if before.0 == after.0 {
        return after.1;
    }
    before.1 + (after.1 - before.1) * (x - before.0) / (after.0 - before.0)
}

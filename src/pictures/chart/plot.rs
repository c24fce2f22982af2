//! Draws a series: its axes, its bars, and the mark where the cavern's end begins.

use std::ops::Range;

use octoviz_sim::cavern::Fate;
use tiny_skia::{PathBuilder, Rect};

use super::axis::{Axis, round_step};
use super::series::Series;
use crate::color::{Rgb, mix};
use crate::look::Look;
use crate::page::{Entry, Room};
use crate::scene::{Item, Line, Point};
use crate::text::Font;
use crate::words::grouped;

const TEXT_SIZE: f32 = 12.0;
const MARK_SIZE: f32 = 13.0;
/// The plot's height as a share of the width, within a least and a most.
const ASPECT: f32 = 0.36;
const HEIGHTS: Range<f32> = 170.0..420.0;
/// The room above the plot, for the mark's label, and below it, for the generations.
const HEAD: f32 = 28.0;
const FOOT: f32 = 40.0;
/// Between a label and what it labels.
const GAP: f32 = 7.0;
const TICK: f32 = 4.0;
const BETWEEN_TICK_LABELS: f32 = 36.0;
/// Generations share a bar where each would have less width than this.
const NARROWEST_BAR: f32 = 1.0;
/// Bars this wide or more keep a share of their width clear.
const SPACED_BAR: f32 = 2.5;
const BAR_SHARE: f32 = 0.78;
/// Bars lie on whole pixels at the usual scale.
const SNAP: f32 = 0.5;
/// A bar for this many generations holds whole periods, so that its average means something.
const AVERAGED: usize = 10;
const SWATCH: f32 = 12.0;

pub(super) struct Plot<'a> {
    series: &'a Series,
    look: &'a Look,
    room: Room,
    /// With the labels above and below.
    pub height: f32,
    /// The box that the bars stand in.
    area: Rect,
    /// The flashes at its top.
    ceiling: u64,
    axis: Axis,
    /// The indices of the generations in each bar.
    bars: Vec<Range<usize>>,
}

impl<'a> Plot<'a> {
    pub fn new(series: &'a Series, look: &'a Look, room: Room) -> Self {
        let peak = u64::from(series.flashes.iter().copied().max().unwrap_or(0));
        let ceiling = round_step(peak).min(series.cells.into());
        let axis_width = (look.sans(TEXT_SIZE).width(&grouped(ceiling)) + GAP).ceil();
        let usual = (room.width * ASPECT).clamp(HEIGHTS.start, HEIGHTS.end).round() + HEAD + FOOT;
        let height = room.height.unwrap_or(usual);
        let top = (room.top + HEAD).round();
        let area = Rect::from_xywh(
            room.left + axis_width,
            top,
            room.width - axis_width,
            (height - HEAD - FOOT).floor(),
        );
        let area = area.expect("a page has room for a plot");
        let axis = Axis::new(series);
        let bars = axis.bars(NARROWEST_BAR / area.width());
        Self { series, look, room, height, area, ceiling, axis, bars }
    }

    pub fn items(&self) -> Vec<Item> {
        let mut items = self.flash_axis();
        items.extend(self.bars());
        items.extend(self.generation_axis());
        items.extend(self.mark());
        items
    }

    /// Bars need explaining only where generations share them.
    pub fn legend(&self) -> Vec<Entry<'_>> {
        let swatch = |meaning: String, colour: Rgb| {
            Entry::new(meaning, SWATCH, move |at| {
                vec![Item::rounded(at, (SWATCH, SWATCH), 2.0, colour)]
            })
        };
        let sharing = self.bars[self.bars.len().saturating_sub(2)].len();
        let most = match self.axis.is_logarithmic {
            true => "the most, where generations share a bar".into(),
            false => format!("the most in each {} generations", grouped(sharing as u64)),
        };
        let ink = self.ink(self.is_in_end(self.series.flashes.len() / 2));
        match sharing {
            1 => Vec::new(),
            ..AVERAGED => vec![swatch(most, ink)],
            _ => vec![swatch(most, self.paler(ink)), swatch("their average".into(), ink)],
        }
    }

    /// The left edge of the generation at `index` in the series.
    fn x(&self, index: f64) -> f32 {
        self.area.left() + self.axis.place(index) * self.area.width()
    }

    fn y(&self, flashes: f32) -> f32 {
        self.area.bottom() - flashes / self.ceiling as f32 * self.area.height()
    }

    fn font(&self) -> Font<'_> {
        self.look.sans(TEXT_SIZE)
    }

    fn is_in_end(&self, index: usize) -> bool {
        self.series.end().is_some_and(|end| self.series.first + index as u64 >= end)
    }

    fn ink(&self, is_in_end: bool) -> Rgb {
        let Look { inks, shades, .. } = self.look;
        // The PIL version's greys have no hue to tell their brightest from the accent by.
        match is_in_end {
            true => inks.accent,
            false if shades.of_energy(0) == inks.page => inks.line,
            false => mix(shades.of_energy(8), inks.text, 0.15),
        }
    }

    fn paler(&self, ink: Rgb) -> Rgb {
        mix(self.look.inks.page, ink, 0.4)
    }

    fn flash_axis(&self) -> Vec<Item> {
        let inks = &self.look.inks;
        let mut levels = vec![0, self.ceiling];
        if self.ceiling.is_multiple_of(2) {
            levels.push(self.ceiling / 2);
        }
        let mut items =
            vec![Item::text("flashes", self.font(), (self.room.left, self.label_y()), inks.muted)];
        for level in levels {
            let y = self.y(level as f32);
            let rule = [(self.area.left(), y), (self.area.right(), y)];
            items.push(Item::polyline(&rule, Line::solid(0.75), inks.faint));
            items.push(Item::text_to(
                &grouped(level),
                self.font(),
                (self.area.left() - GAP, y),
                inks.muted,
            ));
        }
        items
    }

    fn generation_axis(&self) -> Vec<Item> {
        let Series { first, .. } = *self.series;
        let (inks, floor) = (&self.look.inks, self.area.bottom());
        let label_width = self.font().width(&grouped(self.series.last()));
        let most_gaps = self.area.width() / (label_width + BETWEEN_TICK_LABELS);
        let base = [(self.area.left(), floor), (self.area.right(), floor)];
        let mut items = vec![Item::polyline(&base, Line::solid(1.0), inks.line)];

        for generation in self.axis.ticks(most_gaps as u64) {
            let x = generation
                .checked_sub(first)
                .map_or(self.area.left(), |index| self.x(index as f64 + 0.5));
            items.push(Item::polyline(
                &[(x, floor), (x, floor + TICK)],
                Line::solid(1.0),
                inks.line,
            ));
            items.push(self.label_near(
                &grouped(generation),
                self.font(),
                (x, floor + TICK + 1.5 * GAP),
                inks.muted,
            ));
        }
        let name = if self.axis.is_logarithmic {
            "generation, on a logarithmic scale"
        } else {
            "generation"
        };
        let name_at = (self.area.left().midpoint(self.area.right()), floor + FOOT - GAP);
        items.push(Item::label(name, self.font(), name_at, inks.muted));
        items
    }

    /// One path for each colour of bar.
    fn bars(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for in_end in [false, true] {
            let (mut pale, mut solid) = (PathBuilder::new(), PathBuilder::new());
            for indices in self.bars.iter().filter(|bar| self.is_in_end(bar.end - 1) == in_end) {
                let flashes = &self.series.flashes[indices.clone()];
                let peak = flashes.iter().copied().max().unwrap_or(0) as f32;
                if flashes.len() < AVERAGED {
                    self.add_bar(&mut solid, indices, peak);
                    continue;
                }
                let total: u64 = flashes.iter().map(|&count| u64::from(count)).sum();
                self.add_bar(&mut pale, indices, peak);
                self.add_bar(&mut solid, indices, total as f32 / flashes.len() as f32);
            }
            let ink = self.ink(in_end);
            items.extend(pale.finish().map(|path| Item::path(path, self.paler(ink))));
            items.extend(solid.finish().map(|path| Item::path(path, ink)));
        }
        items
    }

    fn add_bar(&self, path: &mut PathBuilder, indices: &Range<usize>, flashes: f32) {
        if flashes == 0.0 {
            return;
        }
        let snapped = |x: f32| (x / SNAP).round() * SNAP;
        let (from, to) = (self.x(indices.start as f64), self.x(indices.end as f64));
        let mut left = snapped(from);
        let mut width = (snapped(to) - left).max(SNAP);
        if to - from >= SPACED_BAR && !self.axis.is_logarithmic && indices.len() < AVERAGED {
            width = snapped((to - from) * BAR_SHARE);
            left = snapped((from + to - width) / 2.0);
        }
        let top = self.y(flashes);
        if let Some(bar) = Rect::from_ltrb(left, top, left + width, self.area.bottom()) {
            path.push_rect(bar);
        }
    }

    /// A pointer and a label where the end begins, or a bracket over the cycle.
    fn mark(&self) -> Vec<Item> {
        let (Some(fate), Some(end)) = (self.series.fate, self.series.end()) else {
            return Vec::new();
        };
        let is_shown =
            end <= self.series.last() && (end >= self.series.first || fate.sync.is_none());
        if !is_shown {
            return Vec::new();
        }
        let ink = self.look.inks.accent;
        let index = end.saturating_sub(self.series.first) as f64;
        let (low, high) = (self.area.top() - TICK, self.area.top() - 2.0 * TICK - 1.0);
        let (pointer, x) = if fate.sync.is_some() {
            let x = self.x(index + 0.5);
            (Item::polygon(&[(x, low), (x - TICK, high), (x + TICK, high)], ink), x)
        } else {
            let (left, right) = (self.x(index), self.area.right());
            let bracket = [(left, low), (left, high), (right, high)];
            (Item::polyline(&bracket, Line::solid(1.5), ink), left.midpoint(right))
        };
        vec![pointer, self.mark_label(&fate, x)]
    }

    /// The longest wording that fits beside the name of the axis.
    fn mark_label(&self, fate: &Fate, x: f32) -> Item {
        let (start, period) = (grouped(fate.cycle.start), grouped(fate.cycle.period));
        let (long, short) = match fate.sync.map(grouped) {
            Some(sync) => (
                format!("all {} flash at {sync}", grouped(self.series.cells.into())),
                format!("all flash at {sync}"),
            ),
            None => (format!("repeats every {period} from {start}"), format!("period {period}")),
        };
        let font = self.look.sans_bold(MARK_SIZE);
        let leftmost = self.room.left + self.font().width("flashes") + 2.0 * GAP;
        let text = if leftmost + font.width(&long) <= self.area.right() { long } else { short };
        let x = x.max(leftmost + font.width(&text) / 2.0);
        self.label_near(&text, font, (x, self.label_y()), self.look.inks.accent)
    }

    fn label_y(&self) -> f32 {
        self.area.top() - HEAD + GAP
    }

    /// Text centred on a point, or as near to it as stays in the room.
    fn label_near(&self, text: &str, font: Font, (x, y): Point, ink: Rgb) -> Item {
        let half = font.width(text) / 2.0;
        let x = x.min(self.area.right() + GAP - half).max(self.room.left + half);
        Item::label(text, font, (x, y), ink)
    }
}

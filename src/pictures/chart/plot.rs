//! Lays out one plot, or several under each other on shared axes, with their labels and legend.

use std::ops::Range;

use tiny_skia::Rect;

use super::series::Series;
use crate::color::Rgb;
use crate::look::ResolvedLook;
use crate::page::sizes::{LABEL, SMALL};
use crate::page::{Entry, Hotspot, PageOptions, Room};
use crate::pictures::bars::{BarColours, Bars, Callouts, Finding, Form, PEAK_LINE, round_step};
use crate::scene::{Item, Line, Point};
use crate::words::{counted, grouped};

/// The height of a single plot, as a share of the width and as a range in points.
const ASPECT: f32 = 0.36;
const HEIGHTS: Range<f32> = 190.0..420.0;
/// The height of one line of labels.
const ROW: f32 = 18.0;
/// The gap between a label and what it names.
const GAP: f32 = 7.0;
/// The share of the page's height that marks may take.
const MARKS_SHARE: f32 = 0.45;
/// A plot needs this height to have numbers on its vertical axis.
const NUMBERED_HEIGHT: f32 = 60.0;
/// The horizontal axis is logarithmic if the chart has at least `LONG` generations, and a quarter or more of
/// its series have their turning point within the first `SQUEEZED` fraction of those generations.
const LONG: u64 = 2000;
const SQUEEZED: f64 = 0.03;
/// When generation numbers are hidden, more bars than this become a line, so that readers cannot count them.
const FEW_BARS: u64 = 20;
/// The legend's sample of a line, relative to its centre.
const ZIGZAG: [Point; 4] = [(-8.0, 4.0), (-2.0, -2.0), (3.0, 1.0), (8.0, -4.0)];

/// The axes that all plots of a chart share.
pub(super) struct Axes<'a> {
    /// The series, which all span the same generations.
    all: &'a [Series],
    pub look: &'a ResolvedLook,
    pub options: &'a PageOptions,
    form: Form,
    pub hides_generations: bool,
    /// Grids of different sizes are plotted by the share of octopuses that flash.
    pub is_by_share: bool,
}

/// The bars or the line of one series.
pub(super) struct Plot<'a> {
    series: &'a Series,
    pub bars: Bars,
}

impl<'a> Axes<'a> {
    pub fn new(all: &'a [Series], look: &'a ResolvedLook, options: &'a PageOptions) -> Self {
        let hides_generations = all.iter().any(|series| series.hides_generations);
        let length = all[0].length();
        let is_squeezed = |end| (end as f64) < SQUEEZED * length as f64;
        let squeezed = all.iter().filter(|series| series.end().is_some_and(is_squeezed)).count();
        let form = if hides_generations && length > FEW_BARS {
            Form::Line
        } else if all[0].first() == 1 && length >= LONG && 4 * squeezed >= all.len() {
            Form::LineOnLogarithmicAxis
        } else {
            Form::Bars
        };
        let is_by_share = all.iter().any(|series| series.cells != all[0].cells);
        Self { all, look, options, form, hides_generations, is_by_share }
    }

    /// The usual height of a single plot on a page of this width.
    pub fn usual_height(width: f32) -> f32 {
        (width * ASPECT).clamp(HEIGHTS.start, HEIGHTS.end).round()
    }

    /// The width of the vertical axis's labels.
    pub fn gutter(&self) -> f32 {
        let font = self.look.sans(SMALL);
        let title = if self.options.bare { 0.0 } else { font.width(self.vertical_title()) };
        let top = self.level_label(self.ceiling(&self.all[0]), &self.all[0]);
        (title.max(font.width(&top)) + GAP).ceil()
    }

    /// The height of the horizontal axis's labels.
    pub fn foot(&self) -> f32 {
        Bars::FOOT + if self.options.bare { 0.0 } else { ROW }
    }

    pub fn plot(&self, index: usize, across: &Range<f32>, top: f32, height: f32) -> Plot<'a> {
        let series = &self.all[index];
        let area = Rect::from_ltrb(across.start, top.round(), across.end, (top + height).round());
        let area = area.expect("a page has room for a plot");
        let stretches = std::slice::from_ref(&series.stretch);
        Plot { series, bars: Bars::new(self.form, stretches, area, self.ceiling(series)) }
    }

    /// A plot's data, grid lines and baseline. Only the last plot labels the horizontal axis.
    pub fn items(&self, plot: &Plot, has_gutter: bool) -> Vec<Item> {
        let (look, colours) = (self.look, self.colours(plot.series));
        let bars = plot.bars.items(colours, plot.series.end());
        // Grid lines go over the area under a line, but under the line itself and under bars.
        let is_area = |item: &Item| [colours.area, colours.accent_area].contains(&item.colour);
        let (mut items, on_top): (Vec<_>, _) = bars.into_iter().partition(is_area);
        let area = plot.bars.area;
        items.extend(self.vertical_axis(plot, has_gutter && area.height() >= NUMBERED_HEIGHT));
        items.extend(on_top);
        let is_last = self.all.last().is_some_and(|last| std::ptr::eq(last, plot.series));
        items.extend(plot.bars.axis(look, is_last && !self.hides_generations));
        if is_last && !self.options.bare {
            let at = (area.left().midpoint(area.right()), area.bottom() + Bars::FOOT + ROW / 2.0);
            let title = self.horizontal_title(plot);
            items.push(Item::label(&title, look.sans(LABEL), at, look.inks.muted));
        }
        items
    }

    /// The height of the labels above a plot.
    pub fn head(&self, plot: &Plot, finding: Option<&Finding>, room: Room) -> f32 {
        (plot.bars.area.top() - self.callouts(plot, finding, room).top).ceil()
    }

    /// The labels above a plot.
    pub fn callouts(&self, plot: &Plot, finding: Option<&Finding>, room: Room) -> Callouts {
        let Plot { series, bars } = plot;
        let top = bars.area.top() - MARKS_SHARE * room.max_height();
        let within = Rect::from_ltrb(bars.area.left(), top, room.right(), bars.area.top());
        let within = within.expect("a page has room for a plot");
        let shown =
            format!("the chart shows {}", self.options.unit.span(series.first(), series.last()));
        let outside = if self.hides_generations { "it is not on the chart" } else { &shown };
        bars.callouts(&self.options.marks, finding, self.look, within, outside)
    }

    /// The legend. `plot` is any of the chart's plots, and tells whether they have bars or a line.
    pub fn legend(&self, plot: &Plot) -> Vec<Entry<'a>> {
        let (unit, has_line) = (&self.options.unit, plot.bars.has_line);
        let entry = |meaning: String, ink: Rgb| {
            Entry::new(meaning, 16.0, move |(x, y): Point| {
                let zigzag = ZIGZAG.map(|(dx, dy)| (x + dx, y + dy));
                let bar = Item::rounded((x, y), (6.0, 14.0), 0.0, ink);
                vec![if has_line { Item::polyline(&zigzag, PEAK_LINE, ink) } else { bar }]
            })
        };
        let mut entries = Vec::new();
        let starts_plain = |series: &Series| series.end().is_none_or(|end| end > series.first());
        if self.all.iter().any(starts_plain) {
            let BarColours { line, bar, .. } = BarColours::shown(self.look);
            entries.push(entry(plot.bars.meaning(unit), if has_line { line } else { bar }));
        }
        for (synchronises, meaning) in [(true, "synchronised"), (false, "stuck in a cycle")] {
            let is_shown = |series: &&Series| {
                series.shown_fate().is_some_and(|fate| fate.sync.is_some() == synchronises)
            };
            if let Some(series) = self.all.iter().find(is_shown) {
                entries.push(entry(meaning.into(), self.colours(series).accent));
            }
        }
        if plot.bars.ceiling == plot.series.cells {
            let meaning = match self.is_by_share {
                true => format!("all flash in one {unit}"),
                false => format!("all {}", counted(plot.bars.ceiling, "octopus")),
            };
            let ink = self.look.inks.line;
            entries.push(Entry::new(meaning, 16.0, move |(x, y): Point| {
                vec![Item::polyline(&[(x - 8.0, y), (x + 8.0, y)], Line::dotted(1.0), ink)]
            }));
        }
        entries
    }

    /// A plot's hotspots. It has none if generation numbers are hidden, as counting them reveals the answer.
    pub fn hotspots(&self, plot: &Plot) -> Vec<Hotspot> {
        if self.hides_generations { Vec::new() } else { plot.bars.hotspots(&self.options.unit) }
    }

    /// In a comparison, a cycle takes the second colour, to tell it from synchronisation.
    fn colours(&self, series: &Series) -> BarColours {
        let (mut colours, inks) = (BarColours::shown(self.look), &self.look.inks);
        if self.all.len() > 1 && series.fate.is_some_and(|fate| fate.sync.is_none()) {
            colours.accent = inks.second;
            colours.accent_area = inks.tint(inks.second);
        }
        colours
    }

    /// The top of the vertical axis: a full flash, except that a single plot with no fate shown is scaled to fit.
    fn ceiling(&self, series: &Series) -> u64 {
        match self.all {
            [_] if series.shown_fate().is_none() => {
                round_step(series.stretch.most()).min(series.cells)
            }
            _ => series.cells,
        }
    }

    fn level_label(&self, flashes: u64, series: &Series) -> String {
        if self.is_by_share {
            format!("{}%", 100 * flashes / series.cells)
        } else {
            grouped(flashes)
        }
    }

    fn vertical_title(&self) -> &'static str {
        if self.is_by_share { "flash" } else { "flashes" }
    }

    fn horizontal_title(&self, plot: &Plot) -> String {
        let unit = &self.options.unit;
        match self.form {
            Form::LineOnLogarithmicAxis => format!("{unit} (logarithmic scale)"),
            _ if self.hides_generations => format!("{}, in order", unit.plural()),
            // A card has no legend to explain the line.
            _ if self.options.is_card() && plot.bars.has_line => {
                format!("{unit} (the line shows {})", plot.bars.meaning(unit))
            }
            _ => unit.to_string(),
        }
    }

    /// The top grid line. `is_numbered` adds the axis's labels, and a line at half height if that is a whole count.
    fn vertical_axis(&self, plot: &Plot, is_numbered: bool) -> Vec<Item> {
        let (inks, font) = (&self.look.inks, self.look.sans(SMALL));
        let Plot { series, bars: bars @ Bars { area, ceiling, .. } } = plot;
        let rule = |y, line, ink| Item::polyline(&[(area.left(), y), (area.right(), y)], line, ink);
        let label = |text: &str, y| Item::text_to(text, font, (area.left() - GAP, y), inks.muted);
        let mut items = vec![match *ceiling == series.cells {
            true => rule(area.top(), Line::dotted(1.0), inks.line),
            false => rule(area.top(), Line::solid(0.75), inks.faint),
        }];
        if !is_numbered {
            return items;
        }
        let mut levels = vec![0, *ceiling];
        if ceiling.is_multiple_of(2) && !self.is_by_share {
            levels.push(ceiling / 2);
            items.push(rule(bars.y(ceiling / 2), Line::solid(0.75), inks.faint));
        }
        items.extend(
            levels.iter().map(|&level| label(&self.level_label(level, series), bars.y(level))),
        );
        if !self.options.bare {
            items.push(label(self.vertical_title(), area.top() + SMALL + 2.0));
        }
        items
    }
}

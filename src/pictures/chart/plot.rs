//! Lays out a series: its axes, its bars, the labels on them, and the writer's marks.

use std::ops::Range;

use tiny_skia::Rect;

use super::series::Series;
use crate::look::ResolvedLook;
use crate::page::sizes::{LABEL, SMALL};
use crate::page::{Entry, Mark, PageOptions, Room};
use crate::pictures::bars::{BarColours, Bars, Form, PEAK_LINE, round_step};
use crate::scene::{Item, Line, Point};
use crate::words::{counted, grouped};

/// The height of the bars as a share of the width, within a least and a most.
const ASPECT: f32 = 0.36;
const HEIGHTS: Range<f32> = 190.0..420.0;
/// A line of labels above or below the bars.
const ROW: f32 = 18.0;
/// Between a label and what it labels.
const GAP: f32 = 7.0;
/// The axis is logarithmic if the chart is this long, and all before the cavern's end would
/// otherwise be squeezed into this share of it.
const LONG: u64 = 2000;
const SQUEEZED: f64 = 0.03;
/// Where generations are hidden, more bars than this become a line, so that none can be counted.
const FEW_BARS: u64 = 20;

/// A label above the bars.
struct Label {
    text: String,
    across: Range<f32>,
}

pub(super) struct Plot<'a> {
    series: &'a Series,
    look: &'a ResolvedLook,
    options: &'a PageOptions,
    form: Form,
    /// With the labels above and below.
    pub height: f32,
    /// The box that the bars stand in.
    area: Rect,
    /// The flashes at its top.
    ceiling: u64,
    pub bars: Bars,
}

impl<'a> Plot<'a> {
    pub fn new(
        series: &'a Series,
        look: &'a ResolvedLook,
        options: &'a PageOptions,
        room: Room,
    ) -> Self {
        let ceiling = round_step(series.stretch.most()).min(series.cells);
        let is_squeezed = |end| (end as f64) < SQUEEZED * series.length() as f64;
        let form = if series.hides_generations && series.length() > FEW_BARS {
            Form::Line
        } else if series.first() == 1
            && series.length() >= LONG
            && series.end().is_some_and(is_squeezed)
        {
            Form::LineOnLogarithmicAxis
        } else {
            Form::Bars
        };
        let left = room.left + (look.sans(SMALL).width(&grouped(ceiling)) + GAP).ceil();
        let usual = (room.width * ASPECT).clamp(HEIGHTS.start, HEIGHTS.end).round();
        let foot = Bars::FOOT + if options.bare { 0.0 } else { ROW };
        let under = |head: f32| {
            let height = room.height.unwrap_or(head + usual + foot);
            let (top, bottom) = ((room.top + head).round(), (room.top + height - foot).floor());
            let area = Rect::from_ltrb(left, top, room.left + room.width, bottom);
            let area = area.expect("a page has room for a plot");
            let bars = Bars::in_form(form, std::slice::from_ref(&series.stretch), area, ceiling);
            Self { series, look, options, form, height, area, ceiling, bars }
        };
        // The labels lie where they do whatever the height, so a trial says how many rows they need.
        let trial = under(ROW);
        let rows = if options.bare { 0.0 } else { 1.0 + f32::from(trial.fate_is_raised()) };
        under(rows * ROW + trial.lift())
    }

    pub fn items(&self) -> Vec<Item> {
        let inks = &self.look.inks;
        let colours = BarColours::shown(self.look);
        let bars = self.bars.items(colours, self.series.end());
        // The rules go under bars and under a line, but over the area that a line has below it.
        let is_area = |item: &Item| [colours.area, colours.accent_area].contains(&item.colour);
        let (mut items, on_top): (Vec<_>, _) = bars.into_iter().partition(is_area);
        items.extend(self.flash_axis());
        items.extend(on_top);
        items.extend(self.bars.axis(self.look, SMALL, !self.series.hides_generations));
        items.extend(self.bars.counts(self.look, SMALL));
        if self.options.bare {
            return items;
        }

        let unit = &self.options.unit;
        let name = match self.form {
            Form::LineOnLogarithmicAxis => format!("{unit}, on a logarithmic scale"),
            _ if self.series.hides_generations => format!("{}, in order", unit.plural()),
            // A card has no legend.
            _ if self.options.is_card() && self.bars.has_line => {
                format!("{unit} (the line joins the peaks)")
            }
            _ => unit.to_string(),
        };
        let font = self.look.sans(LABEL);
        let middle = self.area.left().midpoint(self.area.right());
        let y = self.area.bottom() + Bars::FOOT + ROW / 2.0;
        items.push(Item::label(&name, font, (middle, y), inks.muted));

        let low = self.area.top() - self.lift();
        let top_line = self.top_line_label();
        let start = (top_line.across.start, low - ROW / 2.0 - 0.5);
        items.push(Item::text(&top_line.text, font, start, inks.muted));
        if let Some(Label { text, across }) = self.fate_label() {
            let raised = if self.fate_is_raised() { ROW } else { 0.0 };
            let font = self.look.sans_bold(LABEL);
            items.push(Item::text(&text, font, (across.start, start.1 - raised), inks.accent));
            if let Some((x, y)) = self.series.end().and_then(|end| self.bars.top(end)) {
                let (base, tip) = (low + 0.5, low + 5.0);
                items.push(Item::polygon(
                    &[(x, tip), (x - 4.0, base), (x + 4.0, base)],
                    inks.accent,
                ));
                let foot = if self.bars.has_line { y } else { tip };
                let stem = [(x, base - raised), (x, foot)];
                items.push(Item::polyline(&stem, Line::solid(1.0), inks.accent));
            }
        }
        items
    }

    /// Only a line needs explaining.
    pub fn legend(&self) -> Vec<Entry<'_>> {
        if !self.bars.has_line {
            return Vec::new();
        }
        let unit = &self.options.unit;
        let meaning = if self.form == Form::Bars && self.bars.group_size() > 1 {
            format!("the most at once in each {}", unit.counted(self.bars.group_size()))
        } else {
            "the peaks: most flashes at once".into()
        };
        let colours = BarColours::shown(self.look);
        let is_all_accent = self.series.end().is_some_and(|end| end <= self.series.first());
        let ink = if is_all_accent { colours.accent } else { colours.line };
        vec![Entry::new(meaning, 20.0, move |(x, y): Point| {
            let points =
                [(x - 9.0, y + 4.0), (x - 2.0, y - 2.0), (x + 3.0, y + 1.0), (x + 9.0, y - 4.0)];
            vec![Item::polyline(&points, PEAK_LINE, ink)]
        })]
    }

    /// The writer's marks, and those that have no place, with the reason.
    pub fn callouts(&self) -> (Vec<Item>, Vec<(&'a Mark, String)>) {
        let span = self.options.unit.span(self.series.first(), self.series.last());
        let outside = match self.series.hides_generations {
            true => "it is not on the chart".into(),
            false => format!("the chart shows {span}"),
        };
        self.bars.callouts(&self.options.marks, self.look, self.area, &outside)
    }

    /// The rules across the area, with their numbers.
    fn flash_axis(&self) -> Vec<Item> {
        let inks = &self.look.inks;
        let mut levels = vec![0, self.ceiling];
        if self.ceiling.is_multiple_of(2) {
            levels.push(self.ceiling / 2);
        }
        let mut items = Vec::new();
        for level in levels {
            let y = self.bars.y(level);
            let rule = [(self.area.left(), y), (self.area.right(), y)];
            items.push(match level == self.series.cells {
                true => Item::polyline(&rule, Line::dotted(1.0), inks.line),
                false => Item::polyline(&rule, Line::solid(0.75), inks.faint),
            });
            let end = (self.area.left() - GAP, y);
            items.push(Item::text_to(&grouped(level), self.look.sans(SMALL), end, inks.muted));
        }
        items
    }

    /// The room that is kept between the top line and the labels, for a pointer or the bars' counts.
    fn lift(&self) -> f32 {
        if self.bars.counts(self.look, SMALL).is_empty() { GAP } else { GAP + SMALL + 2.0 }
    }

    /// Where the synchronisation or the cycle begins, if that is on the chart.
    fn turning_point(&self) -> Option<f32> {
        self.bars.top(self.series.end()?).map(|(x, _)| x)
    }

    /// What the top line means, at whichever end of it is clear of the turning point.
    fn top_line_label(&self) -> Label {
        let (flashes, cells) = (counted(self.ceiling, "flash"), self.series.cells);
        let wordings = if self.ceiling == cells {
            [format!("{flashes}: every octopus at once"), format!("{flashes}: all"), flashes]
        } else {
            let (all, number) = (counted(cells, "octopus"), grouped(cells));
            [format!("{flashes}, among {all}"), format!("{flashes} of {number}"), flashes]
        };
        let (left, right) = (self.area.left(), self.area.right());
        let mut labels = Vec::new();
        for text in wordings {
            let width = self.look.sans(LABEL).width(&text);
            if width <= self.area.width() {
                labels.push(Label { text: text.clone(), across: left..left + width });
                labels.push(Label { text, across: right - width..right });
            }
        }
        let is_clear = |Label { across, .. }: &Label| {
            self.turning_point().is_none_or(|x| x < across.start - GAP || x > across.end + GAP)
        };
        labels.swap_remove(labels.iter().position(is_clear).unwrap_or(0))
    }

    /// How the cavern ends, over the turning point, and beside the other label if it can be.
    fn fate_label(&self) -> Option<Label> {
        let fate = self.series.fate?;
        let (start, period) = (grouped(fate.cycle.start), grouped(fate.cycle.period));
        let unit = &self.options.unit;
        let wordings = match fate.sync.map(grouped) {
            _ if self.series.end()? > self.series.last() => return None,
            Some(_) if self.turning_point().is_none() => {
                [format!("all flash every {}", unit.counted(10)), "all flash".into()]
            }
            Some(sync) => [format!("all flash at {sync}, then every 10"), format!("all at {sync}")],
            None => [
                format!("from {start}, it repeats every {}", unit.counted(fate.cycle.period)),
                format!("repeats every {period}"),
            ],
        };
        let font = self.look.sans_bold(LABEL);
        let text = wordings.into_iter().find(|text| font.width(text) <= self.area.width())?;
        let width = font.width(&text);
        let x = self.turning_point().unwrap_or(self.area.right());
        let centred = (x - width / 2.0).clamp(self.area.left(), self.area.right() - width);
        let other = self.top_line_label().across;
        let aside = match other.start < x {
            true => centred.max(other.end + 2.0 * GAP),
            false => centred.min(other.start - 2.0 * GAP - width),
        };
        let fits = aside >= self.area.left() && aside + width <= self.area.right() + 0.01;
        let left = if fits && (aside - centred).abs() <= width / 2.0 { aside } else { centred };
        Some(Label { text, across: left..left + width })
    }

    /// Whether the two labels would meet, so that the fate needs a row of its own.
    fn fate_is_raised(&self) -> bool {
        let other = self.top_line_label().across;
        self.fate_label().is_some_and(|fate| {
            fate.across.start < other.end + GAP && other.start < fate.across.end + GAP
        })
    }
}

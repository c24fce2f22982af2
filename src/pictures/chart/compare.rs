//! Several caverns in one chart: a slim plot for each, on shared axes, with its name and its fate.

use octoviz_sim::cavern::Cavern;

use super::plot::Axes;
use super::series::{ChartOptions, Series};
use crate::Refusal;
use crate::look::ResolvedLook;
use crate::page::sizes::LABEL;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions};
use crate::render::Figure;
use crate::scene::Item;
use crate::text::Font;
use crate::words::{counted, grouped, one_line};

/// The least and the most height of one cavern's row, in points.
const MIN_ROW: f32 = 15.0;
const MAX_ROW: f32 = 170.0;
/// A row at least this tall has its labels above the plot, and a shorter row has them on either side. A phone
/// has little width to spare for labels, so its threshold is lower.
const TALL_ROW: f32 = 104.0;
const TALL_ROW_ON_A_PHONE: f32 = 48.0;
const LABEL_HEIGHT: f32 = 22.0;
const LABEL_GAP: f32 = 10.0;
/// The share of the width that a name or a fate may take beside a plot, and that a name may take above one.
const SHARE_BESIDE: f32 = 0.24;
const SHARE_ABOVE: f32 = 0.45;

/// A cavern for `chart --compare`, with the name of its panel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedCavern {
    pub(crate) name: String,
    pub(crate) cavern: Cavern,
}

impl NamedCavern {
    /// The name is drawn on one line, and shortened in the middle if it is too long.
    pub fn new(name: &str, cavern: Cavern) -> Self {
        Self { name: one_line(name).unwrap_or_else(|| "unnamed".into()), cavern }
    }
}

pub fn comparison(caverns: &[&NamedCavern], options: &ChartOptions) -> Result<Figure, Refusal> {
    options.check()?;
    let (names, all) = rows(caverns, options)?;
    Figure::plan(&options.page, |look, page| draw(&names, &all, look, page))
}

/// The names and series, from top to bottom. Two caverns keep the given order, to show a before and after.
/// Three or more are sorted: those that synchronise, soonest first, then those that cycle, then the rest.
pub(super) fn rows<'a>(
    caverns: &[&'a NamedCavern],
    options: &ChartOptions,
) -> Result<(Vec<&'a str>, Vec<Series>), Refusal> {
    let all =
        Series::on_shared_axis(&Vec::from_iter(caverns.iter().map(|it| &it.cavern)), options)?;
    let mut rows = Vec::from_iter(caverns.iter().map(|named| named.name.as_str()).zip(all));
    if rows.len() > 2 {
        rows.sort_by_key(|(_, series)| match series.shown_fate() {
            Some(fate) => (false, fate.sync.is_none(), series.end()),
            None => (true, true, None),
        });
    }
    Ok(rows.into_iter().unzip())
}

pub(super) fn draw(
    names: &[&str],
    all: &[Series],
    look: &ResolvedLook,
    options: &PageOptions,
) -> Result<Drawn, Refusal> {
    let (axes, unit) = (Axes::new(all, look, options), &options.unit);
    let (bold, plain) = (look.sans_bold(LABEL), look.sans(LABEL));
    let heading = heading(all, &axes);
    let mut page = PageBuilder::new(look, options, CardWords::Above);
    page.heading(&heading);
    let room = page.room();
    let (left, right) = (room.left, room.right());
    // The plots' width is not known yet, so reserve the longer legend: that of a plot with a line.
    page.reserve_legend(page.legend_rows(&axes.legend(&axes.plot(0, &(0.0..1.0), 0.0, 1.0))));
    let available = page.room().max_height() - axes.foot();

    // With marks, labels go beside the plots: the marks' leader lines would cross labels above the first plot.
    let tall_row = if page.is_narrow() { TALL_ROW_ON_A_PHONE } else { TALL_ROW };
    let is_above = options.marks.is_empty() && available / all.len() as f32 >= tall_row;
    let name_room = room.width * if is_above { SHARE_ABOVE } else { SHARE_BESIDE };
    let names = Vec::from_iter(names.iter().map(|name| shortened(name, bold, name_room)));
    let name_width = bold.widest(&names) + LABEL_GAP;
    let has_gutter = is_above && available / all.len() as f32 >= TALL_ROW;
    let indent = if has_gutter { axes.gutter() } else { 0.0 };
    let fate_room = if is_above { room.width - indent - name_width } else { name_room };
    // Choose one level of wording for all the fates: the longest at which every fate has room.
    let wordings = Vec::from_iter(all.iter().map(|series| fate_wordings(series, all, &axes)));
    let nth = |level: usize| Vec::from_iter(wordings.iter().map(|words| words[level].clone()));
    let fates = (0..2).map(nth).find(|fates| plain.widest(fates) <= fate_room).unwrap_or(nth(2));
    let across = match is_above {
        true => left + indent..right,
        false => left + name_width..right - plain.widest(&fates) - LABEL_GAP,
    };

    let head = axes.head(&axes.plot(0, &across, room.top, MAX_ROW), None, page.room());
    let row = ((available - head) / all.len() as f32).min(MAX_ROW).floor();
    if row < MIN_ROW {
        let (most, count) = (((available - head) / MIN_ROW) as usize, all.len());
        let why = format!(
            "this page has room to compare {most} caverns, not {count}; the blog and phone presets hold more"
        );
        return Err(Refusal::contradiction("preset", why));
    }
    let gap = (row / 5.0).min(14.0).round();
    let label_height = if is_above { LABEL_HEIGHT } else { 0.0 };

    let (mut items, mut hotspots) = (Vec::new(), Vec::new());
    let mut alt = format!("A chart that compares the flashes of {} caverns.", all.len());
    let top_of = |index: usize| room.top + head + index as f32 * row + label_height;
    let plot = |index| axes.plot(index, &across, top_of(index), row - gap - label_height);
    let plots = Vec::from_iter((0..all.len()).map(plot));
    for (index, (series, plot)) in all.iter().zip(&plots).enumerate() {
        let top = top_of(index);
        items.extend(axes.items(plot, has_gutter));
        if index == 0 {
            let callouts = axes.callouts(plot, None, page.room());
            page.refusal = callouts.refusal;
            items.extend(callouts.items);
        } else {
            for mark in &options.marks {
                items.extend(plot.bars.highlight(mark.number(), 0.0, look.inks.text, &look.inks));
            }
        }

        let y = if is_above { top - LABEL_HEIGHT / 2.0 } else { top + (row - gap) / 2.0 };
        items.push(Item::text(&names[index], bold, (left + indent, y), look.inks.text));
        if fates[index].is_empty() {
            alt += &format!(" {}.", names[index]);
        } else {
            let ink = match series.shown_fate().map(|fate| fate.sync) {
                Some(Some(_)) => look.inks.accent,
                Some(None) => look.inks.second,
                None => look.inks.muted,
            };
            items.push(Item::text_to(&fates[index], plain, (right, y), ink));
            alt += &format!(" {}: {}.", names[index], wordings[index][0]);
        }
        for mut spot in axes.hotspots(plot) {
            spot.details.insert(0, names[index].clone());
            hotspots.push(spot);
        }
    }
    let placement = page.draw(items, head + all.len() as f32 * row - gap + axes.foot());
    page.legend(axes.legend(&plots[0]));
    let measure = if axes.is_by_share { ", as a share of its octopuses" } else { "" };
    let meaning = plots[0].bars.meaning(unit);
    page.caption(&format!("{heading}. Each panel shows one cavern’s {meaning}{measure}."));
    let hotspots = hotspots.into_iter().map(|spot| spot.placed(placement)).collect();
    Ok(Drawn { hotspots, ..page.finish(alt) })
}

/// A cavern's fate in three wordings, longest first. If no panel shows a fate, they give its total flashes.
fn fate_wordings(series: &Series, all: &[Series], axes: &Axes) -> [String; 3] {
    let unit = &axes.options.unit;
    match series.shown_fate().map(|fate| (fate.sync, fate.cycle.period)) {
        Some((Some(sync), _)) => [
            format!("synchronises in {}", unit.numbered(sync)),
            format!("synchronises at {}", grouped(sync)),
            format!("at {}", grouped(sync)),
        ],
        Some((None, period)) => [
            format!("never synchronises: repeats every {}", unit.counted(period)),
            "never synchronises".into(),
            "never".into(),
        ],
        None if axes.hides_generations => Default::default(),
        None if all.iter().any(|other| other.shown_fate().is_some()) => [
            format!("not synchronised by {}", unit.numbered(series.last())),
            "not yet synchronised".into(),
            "not yet".into(),
        ],
        None => {
            let total = counted(series.stretch.total, "flash");
            [total.clone(), total, grouped(series.stretch.total)]
        }
    }
}

/// The default heading, which says which caverns synchronise, and how many generations apart.
fn heading(all: &[Series], axes: &Axes) -> String {
    let (unit, count) = (&axes.options.unit, all.len());
    let fates = Vec::from_iter(all.iter().filter_map(Series::shown_fate));
    let syncs = Vec::from_iter(fates.iter().filter_map(|fate| fate.sync));
    let (Some(&first), Some(&last)) = (syncs.iter().min(), syncs.iter().max()) else {
        let span = unit.span(all[0].first(), all[0].last());
        return match count {
            _ if axes.hides_generations => format!("Flashes in each {unit} of {count} caverns"),
            _ if fates.len() < count => format!("Flashes of {count} caverns in {span}"),
            2 => "Neither cavern ever synchronises".into(),
            _ => format!("None of the {count} caverns ever synchronises"),
        };
    };
    let when = match syncs.len() {
        _ if first == last => format!("in {}", unit.numbered(first)),
        2 => format!("in {} {} and {}", unit.plural(), grouped(first), grouped(last)),
        _ => format!("between {} {} and {}", unit.plural(), grouped(first), grouped(last)),
    };
    match (syncs.len(), count) {
        _ if fates.len() < count => {
            let by = unit.numbered(all[0].last());
            format!("{} of {count} caverns synchronised by {by}", syncs.len())
        }
        (1, 2) => "One cavern synchronises; the other never does".into(),
        (2, 2) if first == last => format!("Both caverns synchronise {when}"),
        (2, 2) => format!("Both caverns synchronise, {} apart", unit.counted(last - first)),
        (1, _) => format!("Only 1 of {count} caverns synchronises, {when}"),
        (some, _) if some < count => format!("{some} of {count} caverns synchronise, {when}"),
        _ => format!("All {count} caverns synchronise, {when}"),
    }
}

/// `name`, with an ellipsis in place of its middle if it is wider than `width`. Both ends are kept,
/// because similar names often differ only at one of them.
fn shortened(name: &str, font: Font, width: f32) -> String {
    let characters = Vec::from_iter(name.chars());
    // No character is narrower than 2 points, which bounds the work for a very long name.
    let mut kept = characters.len().min(width as usize / 2);
    loop {
        let (start, end) =
            (&characters[..kept.div_ceil(2)], &characters[characters.len() - kept / 2..]);
        let ellipsis = (kept < characters.len()).then_some(&'…');
        let text = String::from_iter(start.iter().chain(ellipsis).chain(end));
        if kept == 0 || font.width(&text) <= width {
            return text;
        }
        kept -= 1;
    }
}

//! A chart of the flashes in each generation, with the synchronisation or the cycle labelled.

mod compare;
mod plot;
mod series;
#[cfg(test)]
mod tests;

pub use compare::{NamedCavern, comparison};
use octoviz_sim::cavern::Cavern;
use plot::Axes;
pub use series::ChartOptions;
use series::Series;

use crate::error::Refusal;
use crate::look::ResolvedLook;
use crate::page::sizes::SMALL;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions, Unit};
use crate::pictures::fate;
use crate::render::Figure;
use crate::words::{capitalised, counted, grouped};

pub fn figure(cavern: &Cavern, options: &ChartOptions) -> Result<Figure, Refusal> {
    options.check()?;
    let series = Series::new(cavern, options)?;
    Figure::plan(&options.page, |look, page| Ok(draw(cavern, &series, look, page)))
}

fn draw(cavern: &Cavern, series: &Series, look: &ResolvedLook, options: &PageOptions) -> Drawn {
    let axes = Axes::new(std::slice::from_ref(series), look, options);
    let (heading, facts) = words(series, options);
    let mut page = PageBuilder::new(look, options, CardWords::Above);
    page.heading(&heading);

    // The sizes of the legend and the labels depend only on the plot's width, so measure them on a
    // trial plot, and give the real one the height that is left.
    let room = page.room();
    let across = room.left + axes.gutter()..room.right();
    let usual_height = Axes::usual_height(room.width);
    let trial = axes.plot(0, &across, room.top, usual_height);
    let legend = axes.legend(&trial);
    page.reserve_legend(page.legend_rows(&legend));
    let finding = fate_label(series, &options.unit).filter(|_| !options.bare);
    let head = axes.head(&trial, finding.as_ref(), page.room()).max(SMALL / 2.0).ceil();
    let available = page.room().max_height() - head - axes.foot();
    let height = if room.height.is_some() { available } else { available.min(usual_height) };

    let plot = axes.plot(0, &across, room.top + head, height.floor());
    let mut items = axes.items(&plot, true);
    let callouts = axes.callouts(&plot, finding.as_ref(), page.room());
    page.refusal = callouts.refusal;
    items.extend(callouts.items);
    items.extend(plot.bars.counts(look));
    let placement = page.draw(items, head + height.floor() + axes.foot());
    page.legend(legend);

    let (unit, grid) = (&options.unit, fate::grid_in_words(cavern));
    let facts = String::from_iter(facts.iter().map(|fact| format!(" {fact}.")));
    let (meaning, cells) = (plot.bars.meaning(unit), counted(series.cells, "octopus"));
    let alt = format!("A chart of the {meaning} of {grid}.{facts}");
    page.caption(&format!("{}, among {cells}.{facts}", capitalised(&meaning)));
    let hotspots = axes.hotspots(&plot).into_iter().map(|spot| spot.placed(placement)).collect();
    Drawn { hotspots, ..page.finish(alt) }
}

/// The heading, and the sentences for the caption and the alt text. They state only what is drawn.
fn words(series: &Series, options: &PageOptions) -> (String, Vec<String>) {
    let unit = &options.unit;
    if series.hides_generations || options.bare {
        return (format!("How many octopuses flash in each {unit}"), Vec::new());
    }
    let span = unit.span(series.first(), series.last());
    let mut heading = format!("{} in {span}", counted(series.stretch.total, "flash"));
    let most = grouped(series.stretch.most());
    let mut facts = vec![format!("It shows {heading}, at most {most} at once")];
    if let Some(fate) = series.shown_fate() {
        let begins_here = fate::turning_point(&fate) >= series.first();
        if begins_here || fate.sync.is_none() {
            heading = fate::in_words(&fate, unit);
            facts.insert(0, heading.clone());
        }
        if begins_here && fate.sync.is_none() {
            facts.insert(1, format!("That starts in {}", unit.numbered(fate.cycle.start)));
        }
    }
    (heading, facts)
}

/// The generation in which the synchronisation or the cycle begins on this chart, and its label.
fn fate_label(series: &Series, unit: &Unit) -> Option<(u64, String)> {
    let fate = series.shown_fate()?;
    let (start, period) = (fate::turning_point(&fate), unit.counted(fate.cycle.period));
    let words = match fate.sync {
        _ if start < series.first() => return None,
        Some(_) => format!("all flash in {}, then every {period}", unit.numbered(start)),
        None => format!("from {}, it repeats every {period}", unit.numbered(start)),
    };
    Some((start, words))
}

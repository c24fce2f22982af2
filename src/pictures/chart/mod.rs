//! The flashes of each generation as a chart, with the synchronisation or the cycle labelled.

mod plot;
mod series;
#[cfg(test)]
mod tests;

use octoviz_sim::cavern::{Cavern, Fate};
use plot::Plot;
pub use series::ChartOptions;
use series::Series;

use crate::error::Refusal;
use crate::look::ResolvedLook;
use crate::page::{CardWords, Drawn, PageBuilder, PageOptions};
use crate::pictures::fate;
use crate::render::Figure;
use crate::words::{counted, grouped};

pub fn figure(cavern: &Cavern, options: &ChartOptions) -> Result<Figure, Refusal> {
    options.check()?;
    let series = Series::new(cavern, options)?;
    Figure::plan(&options.page, |look, page| Ok(draw(cavern, &series, look, page)))
}

fn draw(cavern: &Cavern, series: &Series, look: &ResolvedLook, options: &PageOptions) -> Drawn {
    let unit = &options.unit;
    let total = if series.hides_generations {
        format!("How many octopuses flash in each {unit}")
    } else {
        let span = unit.span(series.first(), series.last());
        format!("{} in {span}", counted(series.stretch.total, "flash"))
    };
    let finding = series.fate.map(|fate| fate::in_words(&fate, unit));
    // A heading states only what the chart shows.
    let shows_the_end = series.end().is_some_and(|end| end <= series.last());

    let mut page = PageBuilder::new(look, options, CardWords::Above);
    page.heading(finding.as_ref().filter(|_| shows_the_end).unwrap_or(&total));
    page.reserve_legend(1);
    let plot = Plot::new(series, look, options, page.room());
    let mut items = plot.items();
    let (callouts, unplaced) = plot.callouts();
    items.extend(callouts);
    for (mark, why) in unplaced {
        page.unplaced(mark, &why);
    }
    let placement = page.draw(items, plot.height);
    page.legend(plot.legend());

    let grid = fate::grid_in_words(cavern);
    let mut alt = format!("A chart of the flashes in each {unit} of {grid}.");
    page.caption(&if plot.bars.has_line {
        format!("The line joins the peaks: the {} in which most octopuses flash.", unit.plural())
    } else {
        format!("Each bar counts the octopuses that flash in one {unit}.")
    });
    page.caption(&format!("The cavern has {}.", counted(series.cells, "octopus")));
    let mut facts = Vec::from_iter(finding);
    if let Some(Fate { sync: None, cycle, .. }) = series.fate {
        facts.push(format!("That starts in {}", unit.numbered(cycle.start)));
    }
    if !series.hides_generations {
        let most = grouped(series.stretch.most());
        facts.insert(0, format!("It shows {total}, at most {most} at once"));
    }
    for fact in facts {
        page.caption(&format!("{fact}."));
        alt += &format!(" {fact}.");
    }

    let mut drawn = page.finish(alt);
    // Even without their names, the number of hotspots would reveal the answer.
    if !series.hides_generations {
        let hotspots = plot.bars.hotspots(unit);
        drawn.hotspots = hotspots.into_iter().map(|spot| spot.placed(placement)).collect();
    }
    drawn
}

//! The flashes of each generation as a bar chart, with the synchronisation or the cycle marked.

mod axis;
mod plot;
mod series;
#[cfg(test)]
mod tests;

use octoviz_sim::cavern::Cavern;

use plot::Plot;
use series::Series;

use crate::Error;
use crate::look::Look;
use crate::page::{CardWords, Drawn, Page, PageOptions};
use crate::pictures::animation::Length;
use crate::pictures::fate;
use crate::render::Figure;
use crate::words::{counted, grouped};

/// What a chart shows.
#[derive(Clone, Debug)]
pub struct Options {
    pub length: Length,
    /// The generation before the first that is plotted.
    pub start: u64,
    pub max_generations: Option<u64>,
    pub page: PageOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self { length: Length::Auto, start: 0, max_generations: None, page: PageOptions::default() }
    }
}

impl Options {
    /// Refuses options that are wrong whatever the cavern.
    pub fn check(&self) -> Result<(), Error> {
        if let Length::Generations(length) = self.length {
            series::check_length(self.start, length, series::MAX_LENGTH)?;
        }
        self.page.check()
    }
}

pub fn figure(cavern: &Cavern, options: &Options) -> Result<Figure, Error> {
    options.check()?;
    let series = Series::new(cavern, options)?;
    Figure::new(&options.page, |look| Ok(draw(cavern, &series, look, &options.page)))
}

fn draw(cavern: &Cavern, series: &Series, look: &Look, options: &PageOptions) -> Drawn {
    let mut page = Page::new(look, options, CardWords::Above);
    let total = format!(
        "{} in generations {} to {}",
        counted(series.flashes.iter().map(|&flashes| u64::from(flashes)).sum(), "flash"),
        grouped(series.first),
        grouped(series.last())
    );
    let mut alt = format!(
        "A bar chart of the flashes in each generation of {}: {total}.",
        fate::grid_in_words(cavern)
    );
    match &series.fate {
        Some(fate) => {
            page.heading(&fate::in_words(fate));
            alt += &format!(" {}.", fate::in_words(fate));
        }
        None => page.heading(&total),
    }

    let plot = Plot::new(series, look, page.room());
    page.draw(plot.items(), plot.height);
    page.legend(plot.legend());
    page.finish(alt)
}

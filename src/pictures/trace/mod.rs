//! One run of a Day 17 program, in four views: the staircase, the machine running, the listing, and A's
//! digits over their outputs. The *staircase* is a table with a row for each pass, in which A gets shorter
//! from row to row. An *official* program has the form that Advent of Code gives as puzzle input.

mod answer;
mod columns;
mod machine;
mod options;
mod prose;
mod run;
mod script;
mod staircase;
mod steps;
mod table;
#[cfg(test)]
mod tests;

use answer::AnswerStrip;
use machine::RunningMachine;
pub use options::{Pace, TraceOptions, TraceView};
pub use run::{ChoiceOfA, TracedRun};
use script::Script;
use staircase::Staircase;
use steps::SteppedStaircase;

use crate::Picture;
use crate::error::Refusal;
use crate::look::ResolvedLook;
use crate::page::{CardWords, Drawn, Motion, PageBuilder};
use crate::render::Figure;

pub fn picture(run: &TracedRun, options: &TraceOptions) -> Result<Picture, Refusal> {
    options.check()?;
    let figure = Figure::plan(&options.page, |look, page| {
        Ok(draw(run, &TraceOptions { page: page.clone(), ..*options }, look))
    })?;
    Ok(Picture::new(figure))
}

fn draw(run: &TracedRun, options: &TraceOptions, look: &ResolvedLook) -> Drawn {
    let page = |words| PageBuilder::new(look, &options.page, words);
    match options.view {
        TraceView::Passes => staircase(run, options, page(CardWords::Beside)),
        TraceView::Machine => machine(run, options, page(CardWords::Above)),
        TraceView::Listing => listing(run, page(CardWords::Above)),
        TraceView::Answer => answer(run, options, page(CardWords::Above)),
    }
}

fn staircase(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    page.heading(&prose::heading(run));
    for paragraph in prose::caption(run) {
        page.caption(&paragraph);
    }
    // The legend's entries depend on the table's columns, so lay the table out once to measure the legend.
    let rows = page.legend_rows(&Staircase::new(run, &page).legend());
    page.reserve_legend(rows);
    let staircase = Staircase::new(run, &page);
    staircase.table.check_marks(run, &mut page);

    let mut items = staircase.backdrop();
    if !options.page.moves() {
        items.extend(staircase.table.rows.iter().flat_map(|row| staircase.row(row)));
        items.extend(staircase.remarks());
    }
    let placement = page.draw(items, staircase.table.height());
    page.legend(staircase.legend());
    let mut drawn = finish(run, options, page, prose::staircase_alt(run));
    drawn.hotspots = staircase.hotspots().into_iter().map(|spot| spot.placed(placement)).collect();
    if options.page.moves() {
        let steps = SteppedStaircase::new(&staircase, options, placement);
        for (row, hotspot) in drawn.hotspots.iter_mut().enumerate() {
            hotspot.first_frame = steps.frames.partition_point(|frame| frame.step < row) as u64;
        }
        drawn.motion = Some(Box::new(steps));
    }
    drawn
}

fn machine(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    page.heading(prose::machine_heading(run));
    page.caption(&prose::subject(run));
    let mut machine = RunningMachine::new(run, Script::new(run, options), &mut page);
    let mut items = machine.labels();
    if !options.page.moves() {
        items.extend(machine.groups(machine.frames() - 1).concat());
    }
    machine.placement = page.draw(items, machine.height());
    let motion = options.page.moves().then(|| Box::new(machine) as _);
    Drawn { motion, ..finish(run, options, page, prose::machine_alt(run)) }
}

fn answer(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    let heading = prose::answer_heading(run, options.page.no_answer);
    page.heading(&heading);
    let strip = AnswerStrip::new(run, &mut page);
    let (items, height) = strip.items();
    let placement = page.draw(items, height);
    let description = strip.description();
    page.caption(&description);
    let hotspots = strip.hotspots().into_iter().map(|spot| spot.placed(placement)).collect();
    let alt = format!("{heading}. {description}").replace("?.", "?");
    Drawn { hotspots, ..finish(run, options, page, alt) }
}

fn listing(run: &TracedRun, mut page: PageBuilder) -> Drawn {
    page.heading(&prose::listing_heading(run));
    if let Some(mark) = page.options.marks.first() {
        page.unplaced(mark, "a listing shows no passes");
    }
    if let Some(formula) = prose::formula(run) {
        page.caption(&formula);
    }
    page.listing_within(&run.computer, page.room().max_height());
    page.finish(prose::listing_alt(run))
}

/// Finishes the page, adding the listing under the drawing if `--listing` is given.
fn finish(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder, alt: String) -> Drawn {
    if !options.listing {
        return page.finish(alt);
    }
    page.listing(&run.computer);
    page.finish(alt + " Below it, each instruction is listed with its result as a formula.")
}

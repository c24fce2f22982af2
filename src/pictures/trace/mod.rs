//! One run of a Day 17 program: as a staircase of its passes, as the machine running, as its
//! listing, or as a strip of A's digits over what they print.

mod answer;
mod columns;
mod live;
mod machine;
mod options;
mod prose;
mod run;
mod script;
mod staircase;
mod table;
#[cfg(test)]
mod tests;

use answer::AnswerStrip;
use machine::RunningMachine;
pub use options::{TraceOptions, TraceView};
pub use run::{ChoiceOfA, TracedRun};
pub use script::MachinePace;
use script::Script;
use staircase::Staircase;

use crate::Picture;
use crate::error::Refusal;
use crate::look::ResolvedLook;
use crate::page::{CardWords, Drawn, PageBuilder};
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
        TraceView::Listing => listing(run, options, page(CardWords::Above)),
        TraceView::Answer => answer(run, options, page(CardWords::Above)),
        TraceView::Passes if options.page.moves() && !options.page.is_live() => {
            machine(run, options, page(CardWords::Above))
        }
        TraceView::Passes => staircase(run, options, page(CardWords::Beside)),
    }
}

fn staircase(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    page.heading(&prose::heading(run));
    for paragraph in prose::caption(run) {
        page.caption(&paragraph);
    }
    let rows =
        page.legend_rows(&Staircase::new(run, page.room(), page.look, &options.page).legend());
    page.reserve_legend(rows);
    let staircase = Staircase::new(run, page.room(), page.look, &options.page);
    for (mark, why) in staircase.unplaced() {
        page.unplaced(mark, &why);
    }
    let placement = page.draw(staircase.items(), staircase.height());
    page.legend(staircase.legend());
    let hotspots: Vec<_> =
        staircase.hotspots().into_iter().map(|spot| spot.placed(placement)).collect();
    let motion =
        options.page.is_live().then(|| live::add_machine(run, options, &mut page, &hotspots));
    Drawn { hotspots, motion, ..finish(run, options, page, prose::staircase_alt(run)) }
}

fn machine(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    page.heading(prose::machine_heading(run));
    page.caption(&prose::subject(run));
    let script = Script::new(run, options.pace, &options.page);
    let mut machine = RunningMachine::new(run, script, page.room(), page.look, &options.page);
    for (mark, why) in machine.unplaced(&options.page.marks) {
        page.unplaced(mark, why);
    }
    machine.placement = page.draw(machine.labels(), machine.height());
    Drawn { motion: Some(Box::new(machine)), ..finish(run, options, page, prose::machine_alt(run)) }
}

fn answer(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    page.heading(&prose::answer_heading(run, options.page.no_answer));
    let strip = AnswerStrip::new(run, page.room(), page.look, &options.page);
    for (mark, why) in strip.unplaced() {
        page.unplaced(mark, why);
    }
    let (items, height) = strip.items();
    let placement = page.draw(items, height);
    let description = strip.description();
    page.caption(&description);
    let hotspots = strip.hotspots().into_iter().map(|spot| spot.placed(placement)).collect();
    let alt = format!("{}. {description}", prose::answer_heading(run, options.page.no_answer));
    Drawn { hotspots, ..finish(run, options, page, alt.replace("?.", "?")) }
}

fn listing(run: &TracedRun, options: &TraceOptions, mut page: PageBuilder) -> Drawn {
    page.heading(&prose::listing_heading(run));
    for mark in &options.page.marks {
        page.unplaced(mark, "a listing shows no passes");
    }
    if let Some(formula) = prose::formula(run) {
        page.caption(&formula);
    }
    page.listing_alone(&run.computer);
    page.finish(prose::listing_alt(run))
}

/// Adds the listing, if it is asked for too.
fn finish(
    run: &TracedRun,
    options: &TraceOptions,
    mut page: PageBuilder,
    mut alt: String,
) -> Drawn {
    if options.listing {
        page.listing(&run.computer);
        alt += " Below it, the instructions are listed with the result of each, as a formula.";
    }
    page.finish(alt)
}

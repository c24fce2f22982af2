//! One run of a Day 17 program, a pass at a time: as a staircase of A's bits, or as the machine running.

mod columns;
mod listing;
mod machine;
mod prose;
mod run;
mod script;
mod staircase;
mod table;
#[cfg(test)]
mod tests;

pub use run::{Origin, Run};
pub use script::Pace;

use crate::look::Look;
use crate::page::{CardWords, Drawn, Page, PageOptions};
use crate::render::Figure;
use crate::{Error, Picture};
use machine::Machine;
use script::Script;
use staircase::Staircase;
use table::Table;

/// The most lines of the formula of a pass.
const MAX_FORMULA_LINES: usize = 6;

/// How to draw a run.
#[derive(Clone, Debug)]
pub struct Options {
    pub page: PageOptions,
    /// Add the instructions, with the registers after each as formulas.
    pub listing: bool,
    pub pace: Pace,
}

impl Options {
    /// Refuses what is wrong whatever the run.
    pub fn check(&self) -> Result<(), Error> {
        self.page.check()?;
        if self.listing && self.page.is_card() {
            return Err(Error::Contradiction("a card has no room for a listing"));
        }
        if self.page.moves() { self.pace.check(&self.page.encoding) } else { Ok(()) }
    }
}

pub fn picture(run: &Run, options: &Options) -> Result<Picture, Error> {
    options.check()?;
    Ok(Picture::new(Figure::new(&options.page, |look| Ok(draw(run, options, look)))?))
}

fn draw(run: &Run, options: &Options, look: &Look) -> Drawn {
    let page = Page::new(look, &options.page, CardWords::Beside);
    if options.page.moves() { moving(run, options, page) } else { still(run, options, page) }
}

fn still(run: &Run, options: &Options, mut page: Page) -> Drawn {
    page.heading(prose::heading(run));
    for paragraph in prose::explanation(run) {
        page.caption(&paragraph);
    }
    page.caption(&prose::subject(run));
    let table = Table::new(run, page.room(), page.look);
    let staircase = Staircase { run, look: page.look, options: &options.page, table: &table };
    page.draw(staircase.items(), table.height());
    page.legend(staircase.legend());
    if let Some(fault) = prose::fault(run) {
        page.caption(&fault);
    }
    if options.listing {
        listing::add(&mut page, &run.computer, &options.page);
    } else if let Some(formula) = run.computer.formula()
        && let lines = formula.lines()
        && lines.len() <= MAX_FORMULA_LINES
    {
        page.caption("One pass, as formulas (^ is xor, and >> drops low bits):");
        for line in lines {
            page.code(&line);
        }
    }
    page.finish(prose::still_alt(run, options.listing))
}

fn moving(run: &Run, options: &Options, mut page: Page) -> Drawn {
    page.heading(prose::moving_heading(run));
    page.caption(&prose::subject(run));
    let script = Script::new(run, options.pace, &options.page.encoding);
    let machine = Machine::new(run, script, page.room(), page.look);
    page.draw(machine.labels(), machine.height());
    if options.listing {
        listing::add(&mut page, &run.computer, &options.page);
    }
    Drawn {
        motion: Some(Box::new(machine)),
        ..page.finish(prose::moving_alt(run, options.listing))
    }
}

//! A panel for each stage of one generation: before, the gain of 1, each wave, and after.

use std::ops::Range;

use octoviz_sim::cavern::{Cavern, Octopus};

use super::options::{FilmstripOptions, When};
use super::panel::{MAX_PANELS, Panel, PanelMaker, Strip};
use crate::Refusal;
use crate::page::Mark;
use crate::pictures::cascade::{next_cascade, small_cascade};
use crate::pictures::window::Window;
use crate::pictures::{cells, fate};
use crate::words::{capitalised, counted, grouped};

/// The panels other than waves: before, the gain of 1, and after.
const OTHER_PANELS: usize = 3;
const RULE: &str = "Every octopus gains 1. Those past 9 flash together, as one wave, and give 1 to their eight neighbours, which may set off the next wave. None flashes twice, and all that flashed return to 0.";

pub(super) fn strip(cavern: &Cavern, options: &FilmstripOptions) -> Result<Strip, Refusal> {
    let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
    let unit = &options.page.unit;
    // Unless `--at` fixes the generation, show the latest marked generation, if there is one.
    let marked = options.page.marks.iter().map(Mark::number).filter(|&at| at < u64::MAX).max();
    let usual = marked.map_or(first_flash(cavern), When::Generation);
    let moment = options.at.as_ref().map_or(usual, |at| at.0[0]);
    let (generation, crop) = match (moment, marked) {
        (When::Cascade, None | Some(0)) => {
            let (generation, window) = small_cascade(cavern);
            (generation, Some(window))
        }
        (When::Cascade, Some(marked)) => (marked, next_cascade(&cavern.after(marked - 1, limit)?)),
        // A cycle may start at generation 0, which has no waves.
        _ => (moment.generation(cavern, limit)?.max(1), None),
    };
    let whole = Window::whole(cavern);
    let window = crop.unwrap_or(whole.clone());
    let before = cavern.after(generation - 1, limit)?;
    let mut omissions = Vec::new();
    let wave_sizes = if window == whole {
        before.clone().waves().collect()
    } else {
        let span = |range: &Range<usize>| format!("{} to {}", range.start + 1, range.end);
        let (rows, columns) = (span(&window.rows), span(&window.columns));
        omissions.push(format!("Part of the grid: rows {rows}, columns {columns}."));
        waves_within(&before, &window)
    };
    let flashes = wave_sizes.iter().sum::<usize>() as u64;

    let gives_the_answer = moment.is_answer() || fate::is_synchronised(&before.after(1, 1)?);
    let subject = match options.page.no_answer && gives_the_answer {
        true => format!("One {unit}"),
        false => capitalised(&unit.numbered(generation)),
    };
    let kind = if moment == When::Cascade { "a cascade of " } else { "" };
    let heading = match wave_sizes.len() as u64 {
        0 => format!("{subject}: every octopus gains 1, and none flashes"),
        waves => {
            format!("{subject}: {kind}{} in {}", counted(flashes, "flash"), counted(waves, "wave"))
        }
    };
    let caption = format!("One {unit} of the cavern, wave by wave. {heading}. {RULE}");
    let summary =
        format!("One {unit}, wave by wave, of {}. {heading}.", fate::grid_in_words(cavern));

    let shown = wave_sizes.len().min(MAX_PANELS - OTHER_PANELS);
    if shown < wave_sizes.len() {
        let (before, after) = (shown - 1, wave_sizes.len());
        omissions.push(format!("The waves between {before} and {after} are left out."));
    }
    let maker = PanelMaker::new(cavern, window.clone(), shown + OTHER_PANELS, &options.page);
    let mut panels = panels(&maker, before, generation, &wave_sizes, shown);
    if moment == When::Cascade && options.page.is_card() && panels.len() > 4 && marked.is_none() {
        // A card has room for one row of large panels, so it leaves out "Before" and "After".
        panels.remove(0);
        panels.pop();
    } else if moment == When::Cascade && panels.len() % 2 == 1 {
        // An even number of panels fills the rows. Drop "Before", which is just the next panel minus 1.
        panels.remove(0);
    }
    Ok(Strip { heading, caption, summary, panels, window, is_cascade: true, omissions })
}

/// The generation in which the octopus with the most energy flashes.
fn first_flash(cavern: &Cavern) -> When {
    let fullest = cavern.energies().iter().max().expect("a cavern has an octopus");
    When::Generation(u64::from(10 - fullest))
}

/// The flashes of each wave inside a window, up to the last wave that has any there.
fn waves_within(before: &Cavern, window: &Window) -> Vec<usize> {
    let mut waves = before.clone().waves();
    let mut sizes = Vec::new();
    while waves.next().is_some() {
        let inside = window.cells(before.columns());
        sizes.push(inside.filter(|&cell| waves.octopuses()[cell] == Octopus::Flashing).count());
    }
    sizes.truncate(sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1));
    sizes
}

/// A panel for each stage. Only `shown` of the waves get a panel: the first `shown - 1`, and the last.
fn panels(
    maker: &PanelMaker,
    before: Cavern,
    generation: u64,
    wave_sizes: &[usize],
    shown: usize,
) -> Vec<Panel> {
    // The previous generation's flashes are drawn as plain zeros, so that they do not distract.
    let resting = |cell| Octopus::Resting(before.energies()[cell]);
    let first = maker.panel("Before".into(), "energies 0 to 9".into(), resting);
    let mut panels = vec![Panel { generation: Some(generation - 1), ..first }];
    let mut waves = before.waves();
    let passing = match wave_sizes.first() {
        None => "none is past 9".into(),
        Some(1) => "one is past 9".into(),
        Some(&count) => format!("{} are past 9", grouped(count as u64)),
    };
    let gained = maker.panel("All gain 1".into(), passing, |cell| waves.octopuses()[cell]);
    if wave_sizes.is_empty() {
        panels.push(Panel { generation: Some(generation), ..gained });
        return panels;
    }
    panels.push(gained);

    for (number, &flashes) in (1..).zip(wave_sizes) {
        waves.next();
        if number < shown || number == wave_sizes.len() {
            let (name, detail) = (format!("Wave {number}"), counted(flashes as u64, "flash"));
            let mut panel = maker.panel(name, detail, |cell| waves.octopuses()[cell]);
            if panel.squares.block == 1 {
                panel.gains = maker.cells().map(|cell| cells::gain(&waves, cell)).collect();
            }
            panels.push(panel);
        }
    }
    // Waves outside the window may still be to come.
    waves.by_ref().for_each(drop);
    let flashes = wave_sizes.iter().sum::<usize>() as u64;
    let detail =
        format!("{} {} to 0", grouped(flashes), if flashes == 1 { "returns" } else { "return" });
    panels.push(maker.after("After".into(), detail, waves.cavern(), generation));
    panels
}

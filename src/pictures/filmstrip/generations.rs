//! A panel for each chosen generation.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use octoviz_sim::cavern::{Cavern, Fate};

use super::options::{FilmstripOptions, When};
use super::panel::{PanelMaker, Strip};
use crate::Refusal;
use crate::page::Mark;
use crate::pictures::fate;
use crate::pictures::window::Window;
use crate::words::{capitalised, counted, grouped};

/// The default generations, best first, when the fate is unknown or hidden. The puzzle itself uses 10 and 100.
const WITHOUT_A_FATE: [u64; 3] = [100, 10, 50];

pub(super) fn strip(cavern: &Cavern, options: &FilmstripOptions) -> Result<Strip, Refusal> {
    let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
    let (no_answer, unit) = (options.page.no_answer, &options.page.unit);
    let moments = options.at.as_ref().map_or(&[][..], |at| &at.0);
    let fate = match options.at {
        Some(_) if moments.iter().any(|moment| moment.is_answer()) => Some(cavern.fate(limit)?),
        None if !no_answer => fate::search_briefly(cavern, options.max_generations).ok(),
        _ => None,
    };
    let generations = match options.at {
        Some(_) => {
            moments.iter().map(|it| it.generation(cavern, limit)).collect::<Result<_, _>>()?
        }
        None => default_generations(cavern, fate, &options.page.marks),
    };
    let is_answer = |index: usize| moments.get(index).copied().is_some_and(When::is_answer);

    let maker = PanelMaker::new(cavern, Window::whole(cavern), generations.len(), &options.page);
    let mut panels = Vec::new();
    // Equal states are found by hash, to avoid keeping a copy of each large cavern.
    let (hasher, mut seen) = (RandomState::new(), Vec::new());
    let mut gives_the_answer = false;
    let mut latest = (0, cavern.clone());
    for (index, &generation) in generations.iter().enumerate() {
        // Generations usually ascend, so continue from the previous one where possible.
        let state = match generation.checked_sub(latest.0) {
            Some(later) => latest.1.after(later, limit)?,
            None => cavern.after(generation, limit)?,
        };
        let name = capitalised(&unit.numbered(generation));
        let mut panel = maker.after(name, flashes_in_words(&state, generation), &state, generation);
        let hash = hasher.hash_one(state.energies());
        if !no_answer && let Some(earlier) = seen.iter().position(|&(other, _)| other == hash) {
            panel.same_as = Some(earlier);
            panel.detail = format!("same as {}", unit.numbered(seen[earlier].1));
        }
        seen.push((hash, generation));
        gives_the_answer |= !is_answer(index) && fate::is_synchronised(&state);
        panels.push(panel);
        latest = (generation, state);
    }
    for (index, panel) in panels.iter_mut().enumerate() {
        // If a panel given by number is synchronised, any other number could reveal the answer, so only 0 stays.
        if no_answer && (is_answer(index) || (gives_the_answer && generations[index] > 0)) {
            // Name it relative to the previous panel, or the first panel relative to the second.
            let neighbour = generations.get(if index == 0 { 1 } else { index - 1 });
            panel.name = match neighbour.map(|other| generations[index].cmp(other)) {
                Some(Ordering::Less) => "Earlier".into(),
                Some(Ordering::Greater) => "Later".into(),
                Some(Ordering::Equal) | None => format!("One {unit}"),
            };
        }
    }

    let mut heading = match panels.len() {
        1 => format!("One {unit} of the cavern"),
        _ => format!("The cavern, as the {} pass", unit.plural()),
    };
    let count = counted(panels.len() as u64, "panel");
    let is_shown = |fate: &Fate| !no_answer && generations.contains(&fate::turning_point(fate));
    let mut finding = String::new();
    if let Some(fate) = fate.filter(is_shown) {
        heading = fate::in_words(&fate, unit);
        finding = format!(" {heading}.");
    }
    let summary =
        format!("{count} of {}, coloured by energy.{finding}", fate::grid_in_words(cavern));
    let caption = format!(
        "{summary} In each {unit} every octopus gains 1 energy, and one that passes 9 flashes, gives 1 \
         to its eight neighbours and returns to 0."
    );
    let (window, omissions) = (maker.window, Vec::new());
    Ok(Strip { heading, caption, summary, panels, window, is_cascade: false, omissions })
}

/// The start, the marked generations, and the fate if it is known: the first full flash, or the start of the
/// cycle and its first repeat. Other generations are then added until every row of panels is full.
fn default_generations(cavern: &Cavern, fate: Option<Fate>, marks: &[Mark]) -> Vec<u64> {
    // A mark whose number overflows reads as `u64::MAX`. It gets no panel, and so is refused.
    let marked = marks.iter().map(Mark::number).filter(|&number| number < u64::MAX);
    let mut chosen = BTreeSet::from_iter(marked.chain([0]));
    let mut on_the_way = Vec::from(WITHOUT_A_FATE);
    if let Some(fate) = fate {
        let end = fate::turning_point(&fate);
        chosen.insert(end);
        chosen.extend(fate.sync.is_none().then_some(end + fate.cycle.period));
        // An early panel and a late one show how the patches that flash together grow. Each panel takes the
        // generation with the most flashes out of ten in a row, since that one shows the largest patch.
        let busiest = |from: u64| {
            let counts = (1..end.min(from + 11)).zip(fate::flashes(cavern)).skip(from as usize);
            counts.min_by_key(|&(_, flashes)| Reverse(flashes)).map(|(generation, _)| generation)
        };
        on_the_way =
            [(end / 8).min(10), 3 * end / 5, end / 3].into_iter().filter_map(busiest).collect();
    }
    // These numbers of panels fill rows of two on a phone, and rows of three or four in a blog's column.
    let count = if matches!(chosen.len(), 5 | 6) { 6 } else { chosen.len().next_multiple_of(4) };
    let mut extras = on_the_way.into_iter().chain(1..);
    while chosen.len() < count {
        chosen.extend(extras.next());
    }
    chosen.into_iter().collect()
}

fn flashes_in_words(state: &Cavern, generation: u64) -> String {
    let energies = state.energies();
    match energies.iter().filter(|&&energy| energy == 0).count() as u64 {
        _ if generation == 0 => "the start".into(),
        0 => "no flashes".into(),
        flashes @ 2.. if flashes == energies.len() as u64 => {
            format!("all {} flash", grouped(flashes))
        }
        flashes => counted(flashes, "flash"),
    }
}

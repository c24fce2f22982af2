//! A panel for each chosen generation.

use std::hash::{BuildHasher, RandomState};

use octoviz_sim::cavern::{Cavern, Fate};

use super::grid::Window;
use super::moments::When;
use super::options::FilmstripOptions;
use super::panel::{PanelMaker, Strip, is_in_step};
use crate::Refusal;
use crate::pictures::fate;
use crate::words::{capitalised, counted, grouped};

/// The generations of a story whose end is unknown or withheld. The puzzle itself looks at 10 and 100.
const WITHOUT_AN_END: [u64; 4] = [0, 10, 50, 100];

pub(super) fn strip(cavern: &Cavern, options: &FilmstripOptions) -> Result<Strip, Refusal> {
    let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
    let (no_answer, unit) = (options.page.no_answer, &options.page.unit);
    let moments = match &options.at {
        Some(at) => at.0.clone(),
        None if no_answer => story(None),
        None => story(fate::search_briefly(cavern, options.max_generations).ok()),
    };

    let maker = PanelMaker::new(cavern, Window::whole(cavern), moments.len(), &options.page);
    let mut panels = Vec::new();
    // A large cavern is not kept, so equal ones are found by their hashes.
    let (hasher, mut seen) = (RandomState::new(), Vec::new());
    let mut gives_the_answer = false;
    let mut latest = (0, cavern.clone());
    for &moment in &moments {
        let generation = moment.generation(cavern, limit)?;
        // Generations mostly ascend, so each is run on from the one before.
        let state = match generation.checked_sub(latest.0) {
            Some(later) => latest.1.after(later, limit)?,
            None => cavern.after(generation, limit)?,
        };
        let name = capitalised(&unit.numbered(generation));
        let mut panel =
            maker.at_rest(name, flashes_in_words(&state, generation), &state, generation);
        let hash = hasher.hash_one(state.energies());
        if !no_answer && let Some(earlier) = seen.iter().position(|&(other, _)| other == hash) {
            panel.same_as = Some(earlier);
            panel.detail = format!("same as {}", unit.numbered(seen[earlier].1));
        }
        seen.push((hash, generation));
        gives_the_answer |= !moment.is_answer() && is_in_step(&state);
        panels.push(panel);
        latest = (generation, state);
    }
    for (index, (panel, moment)) in panels.iter_mut().zip(&moments).enumerate() {
        // The numbers of the panels beside a full flash would give it away as surely as its own.
        if no_answer && (gives_the_answer || moment.is_answer()) {
            panel.name = if index == 0 && moments.len() > 1 { "Earlier" } else { "Later" }.into();
        }
    }

    let mut heading = match panels.len() {
        1 => format!("One {unit} of the cavern"),
        _ => format!("The cavern, as the {} pass", unit.plural()),
    };
    let count = counted(panels.len() as u64, "panel");
    let mut summary = format!("{count} of {}, coloured by energy.", fate::grid_in_words(cavern));
    if !no_answer && moments.iter().any(|moment| moment.is_answer()) {
        heading = fate::in_words(&cavern.fate(limit)?, unit);
        summary = format!("{summary} {heading}.");
    }
    let explanation = format!(
        "In each {unit}, every octopus gains 1 energy. One that passes 9 flashes, gives 1 to its \
         eight neighbours, and returns to 0."
    );
    let window = maker.window;
    Ok(Strip {
        heading,
        explanation,
        summary,
        panels,
        window,
        is_cascade: false,
        omissions: Vec::new(),
    })
}

/// The start, generations on the way, and the end if it is known: the first full flash, or a
/// generation that comes back and its return.
fn story(fate: Option<Fate>) -> Vec<When> {
    let Some(fate) = fate else { return WITHOUT_AN_END.map(When::Generation).into() };
    let end = fate::turning_point(&fate);
    // Order forms early, so the early panels are closer together.
    let (early, late) = if end > 100 { (10, 100) } else { (end / 8, end / 3) };
    let (mut on_the_way, ending) = match fate.sync {
        Some(_) => (vec![0, early, late], vec![When::Sync]),
        None => (vec![0, early], vec![When::Cycle, When::Generation(end + fate.cycle.period)]),
    };
    on_the_way.dedup();
    on_the_way.retain(|&generation| generation < end);
    on_the_way.into_iter().map(When::Generation).chain(ending).collect()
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

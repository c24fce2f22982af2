//! A panel for each chosen generation.

use octoviz_sim::cavern::{Cavern, Fate, Octopus};

use super::Options;
use super::moments::Moment;
use super::panel::{Panel, Strip, thinning};
use crate::Error;
use crate::pictures::fate;
use crate::words::{counted, grouped};

/// The generations that the puzzle itself looks at.
const MILESTONES: [u64; 3] = [0, 10, 100];
const RULE: &str = "In each generation, every octopus gains 1 energy. One that passes 9 flashes, gives 1 to its eight neighbours, and returns to 0.";

pub(super) fn strip(cavern: &Cavern, options: &Options) -> Result<Strip, Error> {
    let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
    let no_answer = options.page.no_answer;
    let moments = match &options.at {
        Some(at) => at.0.clone(),
        None if no_answer => story(None),
        None => story(fate::search_briefly(cavern, options.max_generations).ok()),
    };

    let mut panels = Vec::new();
    let mut latest = (0, cavern.clone());
    for &moment in &moments {
        let generation = moment.generation(cavern, limit)?;
        // Generations mostly ascend, so each is run on from the one before.
        let state = match generation.checked_sub(latest.0) {
            Some(later) => latest.1.after(later, limit)?,
            None => cavern.after(generation, limit)?,
        };
        panels.push(panel(&state, generation, moment, no_answer));
        latest = (generation, state);
    }

    let mut heading = match panels.len() {
        1 => "One generation of the cavern".into(),
        _ => "The cavern, as the generations pass".into(),
    };
    let mut summary = format!(
        "{} of {}, coloured by energy.",
        counted(panels.len() as u64, "panel"),
        fate::grid_in_words(cavern)
    );
    let shows_the_end = moments.iter().any(|moment| matches!(moment, Moment::Sync | Moment::Cycle));
    if shows_the_end && !no_answer {
        heading = fate::in_words(&cavern.fate(limit)?, &options.page.unit);
        summary = format!("{summary} {heading}.");
    }
    let omissions = Vec::from_iter(thinning(cavern));
    Ok(Strip { heading, explanation: RULE.into(), summary, panels, is_cascade: false, omissions })
}

/// The start, two generations on the way, and the end if it is known.
fn story(fate: Option<Fate>) -> Vec<Moment> {
    let (end, last) = match fate {
        Some(Fate { sync: Some(sync), .. }) => (sync, Moment::Sync),
        Some(Fate { cycle, .. }) => (cycle.start, Moment::Cycle),
        None => return MILESTONES.map(Moment::Generation).into(),
    };
    let mut on_the_way = Vec::from(MILESTONES);
    if on_the_way.iter().any(|&generation| generation >= end) {
        // Order forms early, so the panels are spaced as the milestones are.
        on_the_way = vec![0, end / 8, end / 3];
        on_the_way.dedup();
        on_the_way.retain(|&generation| generation < end);
    }
    on_the_way.into_iter().map(Moment::Generation).chain([last]).collect()
}

fn panel(state: &Cavern, generation: u64, moment: Moment, no_answer: bool) -> Panel {
    let energies = state.energies();
    // At the start, an energy of 0 is no flash.
    let has_flashed = |energy: u8| energy == 0 && generation > 0;
    let flashes = energies.iter().filter(|&&energy| has_flashed(energy)).count() as u64;
    let name = match moment {
        Moment::Sync | Moment::Cycle if no_answer => "Later".into(),
        _ => format!("Generation {}", grouped(generation)),
    };
    let detail = match flashes {
        _ if generation == 0 => "the start".into(),
        0 => "no flashes".into(),
        2.. if flashes == energies.len() as u64 => format!("all {} flash", grouped(flashes)),
        _ => counted(flashes, "flash"),
    };
    Panel::new(name, detail, state, |cell| match energies[cell] {
        energy if has_flashed(energy) => Octopus::Flashing,
        energy => Octopus::Resting(energy),
    })
}

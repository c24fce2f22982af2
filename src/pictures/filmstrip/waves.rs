//! A panel for each stage of one generation: before, the gain of 1, each wave, and after.

use octoviz_sim::cavern::{Cavern, Octopus};

use super::moments::Moment;
use super::panel::{MAX_PANELS, Panel, Strip, thinning};
use super::{Moments, Options};
use crate::Error;
use crate::pictures::fate;
use crate::words::{counted, grouped};

/// The panels that are no wave: before, the gain, and after.
const OTHER_PANELS: usize = 3;
const RULE: &str = "Every octopus gains 1. Those past 9 flash together, as one wave, and give 1 to their eight neighbours, which may set off the next wave.";

pub(super) fn check(at: &Moments) -> Result<(), Error> {
    match at.0[..] {
        [Moment::Generation(0)] => {
            Err(Error::Contradiction("generation 0 is the start, and has no waves: the first is 1"))
        }
        [_] => Ok(()),
        _ => {
            Err(Error::Contradiction("waves are shown for one generation, not for a list of them"))
        }
    }
}

pub(super) fn strip(cavern: &Cavern, options: &Options) -> Result<Strip, Error> {
    let limit = options.max_generations.unwrap_or_else(|| cavern.default_limit());
    let moment = options.at.as_ref().map_or(first_cascade(cavern), |at| at.0[0]);
    // A cycle may start at generation 0, which has no waves.
    let generation = moment.generation(cavern, limit)?.max(1);
    let before = cavern.after(generation - 1, limit)?;
    let wave_sizes: Vec<_> = before.clone().waves().collect();
    let flashes = wave_sizes.iter().sum::<usize>() as u64;

    let subject = match moment {
        Moment::Sync | Moment::Cycle if options.page.no_answer => "A later generation".into(),
        _ => format!("Generation {}", grouped(generation)),
    };
    let heading = match wave_sizes.len() as u64 {
        0 => format!("{subject}: every octopus gains 1, and none flashes"),
        waves => format!("{subject}: {} in {}", counted(flashes, "flash"), counted(waves, "wave")),
    };
    let summary =
        format!("One generation of {}, wave by wave. {heading}.", fate::grid_in_words(cavern));

    let shown = wave_sizes.len().min(MAX_PANELS - OTHER_PANELS);
    let mut omissions = Vec::from_iter(thinning(cavern));
    if shown < wave_sizes.len() {
        omissions.push(format!(
            "The waves between {} and {} are left out.",
            shown - 1,
            wave_sizes.len()
        ));
    }
    let panels = panels(before, &wave_sizes, shown);
    Ok(Strip { heading, explanation: RULE.into(), summary, panels, is_cascade: true, omissions })
}

/// The generation in which the fullest octopus flashes.
fn first_cascade(cavern: &Cavern) -> Moment {
    let fullest = cavern.energies().iter().max().expect("a cavern has an octopus");
    Moment::Generation(u64::from(10 - fullest))
}

/// The stages, with `shown` of the waves: the first ones, and the last.
fn panels(before: Cavern, wave_sizes: &[usize], shown: usize) -> Vec<Panel> {
    let at_rest = |name: &str, detail: String, cavern: &Cavern| {
        Panel::new(name.into(), detail, cavern, |cell| Octopus::Resting(cavern.energies()[cell]))
    };
    let mut panels = vec![at_rest("Before", "energies 0 to 9".into(), &before)];
    let mut waves = before.waves();
    let passing = match wave_sizes.first() {
        None => "none passes 9".into(),
        Some(1) => "1 passes 9".into(),
        Some(&count) => format!("{} pass 9", grouped(count as u64)),
    };
    panels.push(Panel::new("All gain 1".into(), passing, waves.cavern(), |cell| {
        waves.octopuses()[cell]
    }));

    for number in 1..=wave_sizes.len() {
        let flashes = waves.next().expect("the waves were counted") as u64;
        if number < shown || number == wave_sizes.len() {
            let (name, detail) = (format!("Wave {number}"), counted(flashes, "flash"));
            panels.push(Panel::new(name, detail, waves.cavern(), |cell| waves.octopuses()[cell]));
        }
    }
    if !wave_sizes.is_empty() {
        let flashes = wave_sizes.iter().sum::<usize>() as u64;
        let verb = if flashes == 1 { "returns" } else { "return" };
        panels.push(at_rest("After", format!("{} {verb} to 0", grouped(flashes)), waves.cavern()));
    }
    panels
}

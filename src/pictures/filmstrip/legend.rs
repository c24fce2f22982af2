//! The legend of a filmstrip, which lists only the kinds of tile that its panels have.

use octoviz_sim::cavern::Octopus::{self, Charged, Flashing, Resting};

use super::grid::state;
use super::panel::Strip;
use crate::look::ResolvedLook;
use crate::page::{Entry, Unit};
use crate::pictures::cells::{CASCADE_STATES, Tiles};

pub(super) fn entries<'a>(
    strip: &Strip,
    look: &'a ResolvedLook,
    cell: f32,
    unit: &Unit,
) -> Vec<Entry<'a>> {
    let is_drawn = |wanted: Octopus| {
        let mut octopuses = strip.panels.iter().flat_map(|panel| &panel.squares.octopuses);
        octopuses.any(|&octopus| state(octopus) == state(wanted))
    };
    let tiles = Tiles { look, is_cascade: strip.is_cascade };
    let has_numbers = tiles.has_numbers(cell);
    let mut entries = Vec::new();

    // The lowest, the middle and the highest of the energies that are drawn stand for all of them.
    let mut energies = Vec::from_iter((1..=9).filter(|&energy| is_drawn(Resting(energy))));
    if let [lowest, _, _, .., highest] = energies[..] {
        energies = vec![lowest, energies[energies.len() / 2], highest];
    }
    let samples = Vec::from_iter(energies.iter().map(|&energy| Resting(energy)));
    let mut energy = match energies[..] {
        [lowest, .., highest] if !has_numbers => format!("energy {lowest} to {highest}"),
        [only] if !has_numbers => format!("energy {only}"),
        _ => "energy".into(),
    };
    if !strip.is_cascade {
        energy += &format!(": +1 each {unit}");
    }
    if !samples.is_empty() {
        entries.push(tiles.entry(&samples, 0, cell, &energy));
    }

    let states: &[_] = match strip.is_cascade {
        true => &CASCADE_STATES,
        false => &[(Flashing, "flashed: +1 to its neighbours")],
    };
    for &(octopus, meaning) in states.iter().filter(|(octopus, _)| is_drawn(*octopus)) {
        entries.push(tiles.entry(&[octopus], 0, cell, meaning));
    }
    if strip.is_cascade && has_numbers && is_drawn(Flashing) {
        entries.push(Tiles { look, is_cascade: false }.entry(&[Flashing], 0, cell, "reset"));
        if strip.panels.iter().any(|panel| panel.gains.iter().any(|&gain| gain > 0)) {
            let sample = samples.first().unwrap_or(&Charged(10));
            entries.push(tiles.entry(&[*sample], 1, cell, "gains 1 per flashing neighbour"));
        }
    }
    entries
}

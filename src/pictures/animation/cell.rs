//! What a cell of a frame shows, as one byte: `kind + KINDS * gain`, where `gain` is drawn as `+1`, `+2`, …
//!
//! The kinds from 1 to 9 are energies.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::Octopus;

/// The octopus flashed in this generation. The kind is 0, like the energy, so energies need no conversion.
pub(super) const FLASH: u8 = 0;
/// An energy of 0 that is not drawn as a flash, as in generation 0.
pub(super) const UNLIT: u8 = 10;
/// No octopus: beyond the edge of the cavern.
pub(super) const OUTSIDE: u8 = 11;
/// The octopus's energy is not shown, because the frame stands for skipped generations.
pub(super) const HIDDEN: u8 = 12;

// The rest are for a generation that is shown stage by stage.

/// The octopus flashes in this wave.
pub(super) const FLASHING: u8 = 13;
/// The octopus flashed in an earlier wave.
pub(super) const FLASHED: u8 = 14;
/// The octopus flashed, and the generation has ended.
pub(super) const RESET: u8 = 15;
/// The octopus's energy is past 9, so it flashes in the next wave.
pub(super) const CHARGED: RangeInclusive<u8> = 16..=23;

pub(super) const KINDS: usize = *CHARGED.end() as usize + 1;

/// The kind for an octopus in the middle of a generation. Its energy is at most 9 + 8, from eight neighbours.
pub(super) fn of_octopus(octopus: Octopus) -> u8 {
    match octopus {
        Octopus::Resting(energy) => energy,
        Octopus::Charged(energy) => CHARGED.start() + (energy - 10),
        Octopus::Flashing => FLASHING,
        Octopus::Flashed => FLASHED,
    }
}

/// The octopus that a kind shows.
pub(super) fn octopus(kind: u8) -> Octopus {
    match kind {
        UNLIT => Octopus::Resting(0),
        FLASH | FLASHING | RESET => Octopus::Flashing,
        FLASHED => Octopus::Flashed,
        _ if CHARGED.contains(&kind) => Octopus::Charged(kind - CHARGED.start() + 10),
        energy => Octopus::Resting(energy),
    }
}

pub(super) fn with_gain(kind: u8, gain: u8) -> u8 {
    kind + KINDS as u8 * gain
}

pub(super) fn kind(cell: u8) -> u8 {
    cell % KINDS as u8
}

pub(super) fn gain(cell: u8) -> u8 {
    cell / KINDS as u8
}

/// Whether a cell lights its surroundings. Such a cell has no gain, so its byte is its kind.
pub(super) fn shines(cell: u8) -> bool {
    matches!(cell, FLASH | FLASHING | FLASHED | RESET)
}

//! What a cell of a frame shows, as one byte: its kind, plus [`KINDS`] for each 1 that it is shown to gain.
//!
//! The kinds from 1 to 9 are energies.

use std::ops::RangeInclusive;

use octoviz_sim::cavern::Octopus;

/// It flashed in this generation. A cavern's own energy of 0 means this, so its bytes need no change.
pub(super) const FLASH: u8 = 0;
/// An energy of 0 in generation 0, which no flash has caused.
pub(super) const UNLIT: u8 = 10;
/// No octopus: beyond the edge of the cavern.
pub(super) const OUTSIDE: u8 = 11;
/// Its energy is not shown, while generations are skipped.
pub(super) const HIDDEN: u8 = 12;

// The rest are for a generation that is shown stage by stage.

/// It flashes in this wave.
pub(super) const FLASHING: u8 = 13;
/// It flashed in an earlier wave.
pub(super) const FLASHED: u8 = 14;
/// It flashed, and the generation has ended.
pub(super) const RESET: u8 = 15;
/// It is past 9, and flashes in the next wave.
pub(super) const CHARGED: RangeInclusive<u8> = 16..=23;

pub(super) const KINDS: usize = *CHARGED.end() as usize + 1;

/// An octopus in the middle of a generation. From 9, all eight neighbours at once bring it to 17.
pub(super) fn of_octopus(octopus: Octopus) -> u8 {
    match octopus {
        Octopus::Resting(energy) => energy,
        Octopus::Charged(energy) => CHARGED.start() + (energy - 10),
        Octopus::Flashing => FLASHING,
        Octopus::Flashed => FLASHED,
    }
}

/// The reverse, for any kind that shows an octopus.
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

/// Whether it lights its surroundings. One that does gains nothing.
pub(super) fn shines(cell: u8) -> bool {
    matches!(cell, FLASH | FLASHING | FLASHED | RESET)
}

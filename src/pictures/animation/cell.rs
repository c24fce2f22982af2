//! What a cell of a frame shows, as one byte. From 1 to 9, that is its energy.

use std::ops::RangeInclusive;

/// It flashed in this generation. A cavern's own energy of 0 means this, so its bytes need no change.
pub(super) const FLASH: u8 = 0;
/// An energy of 0 in generation 0, which no flash has caused.
pub(super) const UNLIT: u8 = 10;
/// No octopus: beyond the edge of the cavern.
pub(super) const OUTSIDE: u8 = 11;
/// Its energy is not shown, while generations are skipped.
pub(super) const VEILED: u8 = 12;

// The rest are for a generation that is shown stage by stage.

/// It flashes in this wave.
pub(super) const FRONT: u8 = 13;
/// It flashed in an earlier wave.
pub(super) const SPENT: u8 = 14;
/// It flashed, and the generation has ended.
pub(super) const RESET: u8 = 15;
/// It is past 9, and flashes in the next wave.
pub(super) const CHARGED: RangeInclusive<u8> = 16..=23;

pub(super) const KINDS: usize = *CHARGED.end() as usize + 1;

/// An energy of 10 or more. From 9, all eight neighbours at once bring it to 17.
pub(super) fn charged(energy: u8) -> u8 {
    CHARGED.start() + (energy - 10)
}

/// The number that stands in a cell, if any does.
pub(super) fn energy(cell: u8) -> Option<u8> {
    match cell {
        FLASH | UNLIT | RESET => Some(0),
        1..=9 => Some(cell),
        _ if CHARGED.contains(&cell) => Some(cell - CHARGED.start() + 10),
        _ => None,
    }
}

/// Whether it lights its surroundings.
pub(super) fn shines(cell: u8) -> bool {
    matches!(cell, FLASH | FRONT | SPENT | RESET)
}

//! Greedy LZW by cells, in several frames at once.
//!
//! Each step of LZW waits on two dependent loads. Stepping several frames in turn, each in its own
//! lane, fills that wait. Once a table freezes the frames part, and its lanes are rows (`frozen.rs`).

use std::array::{from_mut, from_ref};

use super::FullTable;
use super::frozen::LineCodes;
use super::lane::{self, Lane, LaneState, is_frozen};
use super::table::first_slot;
use crate::encode::Frame;

/// How many frames are stepped together.
pub const LANES: usize = 4;

/// Compresses frames of one shape and scale.
pub struct CellEncoder {
    lanes: [Lane; LANES],
    lines: Option<LineCodes>,
}

impl CellEncoder {
    pub fn new(colours: usize, scale: usize, full_table: FullTable) -> Self {
        let may_freeze = full_table == FullTable::Kept;
        Self { lanes: std::array::from_fn(|_| Lane::new(colours, scale, may_freeze)), lines: None }
    }

    /// The image data of each frame.
    pub fn compress(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let mut data = Vec::with_capacity(frames.len());
        for group in frames.chunks(LANES) {
            let mut states = [lane::START; LANES];
            let parted_at =
                group.try_into().map_or(0, |group| learn(&mut self.lanes, &mut states, group, 0));
            for ((lane, mut state), frame) in self.lanes.iter_mut().zip(states).zip(group) {
                let mut line = parted_at;
                while line < frame.region().height as usize {
                    line = if is_frozen(state) {
                        lane.encode_frozen(
                            &mut state,
                            frame,
                            line,
                            self.lines.get_or_insert_with(LineCodes::new),
                        )
                    } else {
                        learn(from_mut(lane), from_mut(&mut state), from_ref(frame), line)
                    };
                }
                data.push(lane.close(state));
            }
        }
        data
    }
}

/// Steps the frames from `line` on, until they end or a table freezes. Returns the next line.
fn learn<const N: usize>(
    lanes: &mut [Lane; N],
    states: &mut [LaneState; N],
    frames: &[Frame; N],
    mut line: usize,
) -> usize {
    let Frame { columns, scale, .. } = frames[0];
    let mut first_slots = vec![[0; N]; columns];
    for index in line / scale..frames[0].rows().len() {
        let rows = frames.each_ref().map(|frame| frame.row(index));
        for (lane, row) in rows.iter().enumerate() {
            for (slots, &colour) in first_slots.iter_mut().zip(*row) {
                slots[lane] = first_slot(colour);
            }
        }
        let (changes, mut new_cells) = (rows.map(lane::changes), columns);
        while line < (index + 1) * scale {
            for lane in 0..N {
                lanes[lane].expect_line(states[lane], columns * scale, new_cells, changes[lane]);
            }
            walk(lanes, states, &first_slots, scale);
            (line, new_cells) = (line + 1, 0);
            if states.iter().copied().any(is_frozen) {
                return line;
            }
        }
    }
    line
}

/// Steps every lane along one line. Kept out of line so that the states stay in registers.
#[inline(never)]
fn walk<const N: usize>(
    lanes: &mut [Lane; N],
    states: &mut [LaneState; N],
    first_slots: &[[u16; N]],
    scale: usize,
) {
    let (mut phrases, mut nexts) = (states.map(|state| state.0), states.map(|state| state.1));
    for first_slots in first_slots {
        for lane in 0..N {
            let slot = first_slots[lane] + phrases[lane] as u16;
            (phrases[lane], nexts[lane]) = lanes[lane].step(slot.into(), nexts[lane], scale);
        }
    }
    *states = std::array::from_fn(|lane| (phrases[lane], nexts[lane]));
}

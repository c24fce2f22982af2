//! LZW for a grid of flat cells in up to 16 colours, without building its pixels.
//!
//! Two things make it fast:
//!
//! - Each LZW step waits for two dependent loads. To hide that latency, two frames are encoded at
//!   once, each in its own [`Lane`], and the inner loop takes one step in each.
//! - A full (*frozen*) table always gives the same codes for the same line of pixels. So only one line of
//!   a row of cells is then encoded, and its codes are copied for the row's other lines.

use std::{array, mem};

use super::lane::{self, COLOURS, Lane, Run, State};
use crate::encode::{Frame, edges};

/// How many frames are encoded at once.
pub const LANES: usize = 2;
/// A batch usually has at least this many runs. Batches are long because a batch's end cuts a phrase short.
const BATCH_RUNS: usize = 1024;
/// A line with fewer runs than this is not worth copying, since copying cuts its last phrase short.
const COPIED_RUNS: usize = 12;
/// A frozen table is cleared early if a row's codes outnumber its runs by more than this, which shows that
/// the picture has runs that the table never learnt.
const WASTED_CODES: usize = 100;

/// Compresses frames that all have the same scale.
pub struct CellEncoder {
    lanes: [Lane; LANES],
}

impl CellEncoder {
    pub fn new(scale: usize) -> Self {
        Self { lanes: array::from_fn(|_| Lane::new(scale)) }
    }

    /// The image data of each frame.
    pub fn compress(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let idle = [lane::run(frames[0].scale, 0); BATCH_RUNS];
        let mut data = Vec::with_capacity(frames.len());
        for group in frames.chunks(LANES) {
            let mut feeds: Vec<_> = group.iter().map(Feed::new).collect();
            let mut states = [State::IDLE; LANES];
            loop {
                let mut runs = [&idle[..]; LANES];
                let mut busy = false;
                for (index, feed) in feeds.iter_mut().enumerate() {
                    if feed.refill(&mut self.lanes[index], &mut states[index]) {
                        runs[index] = &feed.batch[feed.taken..];
                        busy = true;
                    }
                }
                if !busy {
                    break;
                }
                let taken = step_together(&mut self.lanes, &mut states, runs);
                for feed in &mut feeds {
                    feed.taken += taken;
                }
            }
            data.extend(self.lanes[..group.len()].iter_mut().map(Lane::finish));
        }
        data
    }
}

/// Steps both lanes until one has no more `runs`, and returns how many each took.
/// It is not inlined, so that the states stay in registers.
#[inline(never)]
fn step_together(
    [first, second]: &mut [Lane; LANES],
    states: &mut [State; LANES],
    runs: [&[Run]; LANES],
) -> usize {
    let mut current = *states;
    for (&first_run, &second_run) in runs[0].iter().zip(runs[1]) {
        current = [first.step(current[0], first_run), second.step(current[1], second_run)];
    }
    *states = current;
    runs[0].len().min(runs[1].len())
}

/// Turns a frame into batches of runs for its lane.
struct Feed<'a> {
    rows: std::slice::ChunksExact<'a, u8>,
    scale: usize,
    /// The runs of one line of the current row, and how many of its lines are not yet in a batch.
    line: Vec<Run>,
    lines_left: usize,
    batch: Vec<Run>,
    /// How many runs of the batch the lane has taken.
    taken: usize,
}

impl<'a> Feed<'a> {
    fn new(frame: &'a Frame) -> Self {
        let (line, batch) = (Vec::new(), Vec::new());
        Self { rows: frame.rows(), scale: frame.scale, line, lines_left: 0, batch, taken: 0 }
    }

    /// Starts the next batch if the lane has finished this one. Returns false once the frame has ended.
    fn refill(&mut self, lane: &mut Lane, state: &mut State) -> bool {
        if self.taken < self.batch.len() {
            return true;
        }
        if !self.batch.is_empty() {
            lane.end_phrase(*state);
            self.copy_line(lane);
            self.batch.clear();
        }
        while self.batch.len() < BATCH_RUNS && (self.lines_left > 0 || self.next_row()) {
            if lane.is_frozen() && self.line.len() >= COPIED_RUNS && self.lines_left > 1 {
                if self.batch.is_empty() {
                    lane.mark();
                    self.append_line();
                }
                break;
            }
            self.append_line();
        }
        *state = self.batch.first().map_or(State::IDLE, |&run| lane.start_phrase(run));
        self.taken = 1;
        !self.batch.is_empty()
    }

    /// If the batch was a single line that followed [`Lane::mark`], copies its codes for the rest of its row.
    fn copy_line(&mut self, lane: &mut Lane) {
        let Some(codes) = lane.take_codes_since_mark() else { return };
        if codes.saturating_sub(self.line.len()) * self.scale > WASTED_CODES {
            return lane.clear();
        }
        self.lines_left -= lane.repeat(codes, self.lines_left);
    }

    fn append_line(&mut self) {
        let mut line = &self.line[..];
        // A run continues into the next line, unless its length might overflow.
        if let Some(last) = self.batch.last_mut()
            && *last < Run::MAX / 2
            && *last % COLOURS as Run == line[0] % COLOURS as Run
        {
            *last += line[0] - line[0] % COLOURS as Run;
            line = &line[1..];
        }
        self.batch.extend_from_slice(line);
        self.lines_left -= 1;
    }

    /// Finds the runs of the next row. Returns false if there is none.
    fn next_row(&mut self) -> bool {
        let Some(row) = self.rows.next() else { return false };
        let (scale, mut start) = (self.scale, 0);
        let mut run_up_to = move |end: usize| {
            lane::run((end - mem::replace(&mut start, end)) * scale, row[end - 1])
        };
        self.line.clear();
        edges::find(row, &mut self.line, &mut run_up_to);
        self.line.push(run_up_to(row.len()));
        self.lines_left = self.scale;
        true
    }
}

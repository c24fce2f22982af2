//! GIF's LZW, by whichever way suits the frames.
//!
//! | Frames | Way |
//! |---|---|
//! | Large cells, or few | `runs.rs` |
//! | Other cells of up to 16 colours | `greedy.rs`, with its `lane.rs`, `table.rs` and `frozen.rs` |
//! | Any pixels | `plain.rs` |
//! | To be as small as can be | one of those, and then `search.rs` |

mod bits;
mod frozen;
mod greedy;
mod lane;
mod plain;
mod runs;
mod search;
mod table;
#[cfg(test)]
mod tests;

use greedy::Cells;
pub use greedy::LANES;
use plain::Dictionary;
use runs::Runs;

use super::Frame;

/// Whether frames of this many colours may be compressed by cells, and so best in groups of [`LANES`].
pub fn steps_by_cells(colours: usize) -> bool {
    colours <= table::COLOURS
}

/// Turns frames into GIF image data. Its tables are made when first needed, and then kept.
#[derive(Default)]
pub struct Compressor {
    colours: usize,
    optimize: bool,
    runs: Option<Runs>,
    cells: Option<Box<Cells>>,
    dictionary: Option<Dictionary>,
}

impl Compressor {
    pub fn new(colours: usize, optimize: bool) -> Self {
        Self { colours, optimize, ..Self::default() }
    }

    /// There must be a frame. With few colours, all frames must have one shape.
    pub fn compress(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let colours = self.colours;
        let mut data: Vec<_> = if runs::suit(&frames[0]) {
            let runs = self.runs.get_or_insert_with(|| Runs::new(colours));
            frames.iter().map(|frame| runs.compress(frame)).collect()
        } else if steps_by_cells(colours) {
            self.cells
                .get_or_insert_with(|| Box::new(Cells::new(colours, frames[0].scale)))
                .compress(frames)
        } else {
            frames.iter().map(|frame| self.dictionary().compress(&frame.pixels())).collect()
        };
        if self.optimize {
            frames
                .iter()
                .zip(&mut data)
                .for_each(|(frame, data)| search::improve(frame, self.dictionary(), data));
        }
        data
    }

    fn dictionary(&mut self) -> &mut Dictionary {
        self.dictionary.get_or_insert_with(|| Dictionary::new(bits::code_size(self.colours)))
    }
}

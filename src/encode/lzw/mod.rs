//! GIF's LZW compression, with one encoder for each kind of frame. A *phrase* is a sequence of pixels that has
//! a code in the table, and a *run* is a sequence of pixels of one colour.
//!
//! | Frames | Encoder |
//! |---|---|
//! | Very large cells, or only a few | `squares.rs` |
//! | Other grids of flat cells, in up to 16 colours | `cells.rs`, with `lane.rs` |
//! | Drawn pictures, and cells of one pixel | `drawn.rs`, with `dictionary.rs` |
//! | Any frame under `--optimize` | One of the above, then `search.rs` |
//!
//! Every encoder clears its table no later than [`bits::CLEAR_BY`], or stb_image would reject the frame.

mod bits;
mod cells;
mod dictionary;
mod drawn;
mod lane;
mod search;
mod squares;
#[cfg(test)]
mod tests;

use cells::CellEncoder;
pub use cells::LANES;
use dictionary::FEW_SLOTS;
use drawn::RunEncoder;
use search::SearchEncoder;
use squares::SquareEncoder;

use super::{Effort, Frame, Header};

/// Whether the frames suit `cells.rs`, which is fastest when given [`LANES`] frames at a time.
pub fn uses_lanes(header: &Header) -> bool {
    header.plain_squares && header.scale > 1 && header.palette.len() <= lane::COLOURS
}

/// Turns frames into GIF image data. Each encoder is created on first use, and then reused.
#[derive(Default)]
pub struct LzwEncoder {
    colours: usize,
    uses_lanes: bool,
    squares: Option<SquareEncoder>,
    cells: Option<Box<CellEncoder>>,
    drawn: Option<RunEncoder<FEW_SLOTS>>,
    search: Option<SearchEncoder>,
}

impl LzwEncoder {
    pub fn new(colours: usize, uses_lanes: bool) -> Self {
        Self { colours, uses_lanes, ..Self::default() }
    }

    /// The image data of each frame. There must be at least one, and all must have the same scale.
    pub fn compress(&mut self, frames: &[Frame], effort: Effort) -> Vec<Vec<u8>> {
        let mut data = self.compress_quickly(frames);
        if effort == Effort::Thorough {
            let code_size = bits::code_size(self.colours);
            let search = self.search.get_or_insert_with(|| SearchEncoder::new(code_size));
            for (frame, data) in frames.iter().zip(&mut data) {
                let searched = search.compress(frame, data.len());
                if searched.len() < data.len() {
                    *data = searched;
                }
            }
        }
        data
    }

    fn compress_quickly(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let colours = self.colours;
        if squares::suit(&frames[0]) {
            let squares = self.squares.get_or_insert_with(|| SquareEncoder::new(colours));
            frames.iter().map(|frame| squares.compress(frame)).collect()
        } else if self.uses_lanes {
            let new = || Box::new(CellEncoder::new(frames[0].scale));
            self.cells.get_or_insert_with(new).compress(frames)
        } else {
            let drawn = self.drawn.get_or_insert_with(|| RunEncoder::new(bits::code_size(colours)));
            frames.iter().map(|frame| drawn.compress(frame)).collect()
        }
    }
}

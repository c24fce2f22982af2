//! GIF's LZW, by whichever encoder suits the frames.
//!
//! | Frames | Encoder |
//! |---|---|
//! | Large cells, or few | `squares.rs` |
//! | Other cells of up to 16 colours | `greedy.rs`, with its `lane.rs`, `table.rs` and `frozen.rs` |
//! | Drawn pictures | `drawn.rs`, with `dictionary.rs` |
//! | To be as small as can be | one of those, and then `search.rs` |

mod bits;
mod dictionary;
mod drawn;
mod frozen;
mod greedy;
mod lane;
mod search;
mod squares;
mod table;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod textbook;

use bits::CODES;
use dictionary::FEW_SLOTS;
use drawn::RunEncoder;
use greedy::CellEncoder;
pub use greedy::LANES;
use search::SearchEncoder;
use squares::SquareEncoder;

use super::{Effort, Frame, Header};

/// Whether the frames are compressed by cells, and so best in groups of [`LANES`].
pub fn steps_by_cells(header: &Header) -> bool {
    header.plain_squares && header.palette.len() <= table::COLOURS
}

/// How long a full table stays in use. GIF89a sets no limit, but some decoders do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FullTable {
    /// It is cleared at once, which every decoder reads.
    Cleared,
    /// stb_image goes on numbering codes, and stops at twice as many as the table holds.
    KeptBriefly,
    Kept,
}

impl FullTable {
    /// The table must be cleared when the first free code, were it endless, gets this far.
    fn last_code(self) -> usize {
        match self {
            Self::Cleared => CODES,
            Self::KeptBriefly => 2 * CODES,
            Self::Kept => usize::MAX,
        }
    }
}

/// Turns frames into GIF image data. Its tables are made when first needed, and then kept.
pub struct LzwEncoder {
    colours: usize,
    by_cells: bool,
    full_table: FullTable,
    squares: Option<SquareEncoder>,
    cells: Option<Box<CellEncoder>>,
    drawn: Option<RunEncoder<FEW_SLOTS>>,
    search: Option<SearchEncoder>,
}

impl LzwEncoder {
    /// `by_cells` is as [`steps_by_cells`] says.
    pub fn new(colours: usize, by_cells: bool, full_table: FullTable, effort: Effort) -> Self {
        let search = (effort == Effort::Thorough)
            .then(|| SearchEncoder::new(bits::code_size(colours), full_table.last_code()));
        Self { colours, by_cells, full_table, squares: None, cells: None, drawn: None, search }
    }

    /// There must be a frame. By cells, they must have one shape, and are best in groups of [`LANES`].
    pub fn compress(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let mut data = self.compress_greedily(frames);
        if let Some(search) = &mut self.search {
            for (frame, data) in frames.iter().zip(&mut data) {
                let searched = search.compress(frame, data.len());
                if searched.len() < data.len() {
                    *data = searched;
                }
            }
        }
        data
    }

    fn compress_greedily(&mut self, frames: &[Frame]) -> Vec<Vec<u8>> {
        let Self { colours, full_table, .. } = *self;
        if squares::suit(&frames[0]) {
            let squares =
                self.squares.get_or_insert_with(|| SquareEncoder::new(colours, full_table));
            frames.iter().map(|frame| squares.compress(frame)).collect()
        } else if self.by_cells {
            let new = || Box::new(CellEncoder::new(colours, frames[0].scale, full_table));
            self.cells.get_or_insert_with(new).compress(frames)
        } else {
            let drawn = self.drawn.get_or_insert_with(|| RunEncoder::new(bits::code_size(colours)));
            frames.iter().map(|frame| drawn.compress(frame)).collect()
        }
    }
}

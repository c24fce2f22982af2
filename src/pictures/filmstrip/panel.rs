//! What a filmstrip shows and says, before any of it has a place.

use octoviz_sim::cavern::{Cavern, Octopus};

use super::grid::{Squares, Window};
use crate::page::PageOptions;

pub(super) const MAX_PANELS: usize = 48;
/// The most squares along a panel's side, and in all panels together.
const MAX_SIDE: usize = 660;
const MAX_SQUARES: usize = 1_800_000;

pub(super) struct Strip {
    pub heading: String,
    /// The cavern's rule, for the caption.
    pub explanation: String,
    /// What the alt text opens with.
    pub summary: String,
    pub panels: Vec<Panel>,
    /// The part of the cavern that they show.
    pub window: Window,
    /// Whether the panels are the stages of one generation.
    pub is_cascade: bool,
    /// A sentence for each thing that is left out.
    pub omissions: Vec<String>,
}

pub(super) struct Panel {
    pub name: String,
    pub detail: String,
    /// The generation that it shows, if it shows a whole one.
    pub generation: Option<u64>,
    /// The index of an earlier panel with the same energies.
    pub same_as: Option<usize>,
    pub squares: Squares,
    /// What each square gained from the latest wave. It is empty but for a wave, drawn cell by cell.
    pub gains: Vec<u8>,
}

impl Strip {
    pub fn alt(&self) -> String {
        let mut sentences = vec![self.summary.clone()];
        for Panel { name, detail, .. } in &self.panels {
            sentences.push(format!("{name}: {detail}."));
        }
        sentences.extend(self.omissions.iter().cloned());
        sentences.join(" ")
    }
}

/// Makes the panels of one strip.
pub(super) struct PanelMaker {
    pub window: Window,
    /// The columns of the whole cavern.
    columns: usize,
    block: usize,
}

impl PanelMaker {
    pub fn new(cavern: &Cavern, window: Window, panels: usize, page: &PageOptions) -> Self {
        let side = MAX_SIDE.min((MAX_SQUARES / panels).isqrt());
        // Markup spends some 25 bytes on a square.
        let block = window.longer_side().div_ceil(if page.encoding.format.has_pixels() {
            side
        } else {
            side / 2
        });
        Self { window, columns: cavern.columns(), block }
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + use<> {
        self.window.cells(self.columns)
    }

    pub fn panel(&self, name: String, detail: String, octopus: impl Fn(usize) -> Octopus) -> Panel {
        let octopuses = self.cells().map(octopus).collect();
        let squares = Squares { columns: self.window.columns.len(), octopuses, block: 1 };
        let squares = squares.merged(self.block);
        Panel { name, detail, generation: None, same_as: None, squares, gains: Vec::new() }
    }

    /// The cavern as a `generation` leaves it. At the start, an energy of 0 is no flash.
    pub fn at_rest(&self, name: String, detail: String, cavern: &Cavern, generation: u64) -> Panel {
        let panel = self.panel(name, detail, |cell| match cavern.energies()[cell] {
            0 if generation > 0 => Octopus::Flashing,
            energy => Octopus::Resting(energy),
        });
        Panel { generation: Some(generation), ..panel }
    }
}

/// Whether all have one energy, as they do from the first full flash on. The number of such a
/// generation gives the answer away.
pub(super) fn is_in_step(cavern: &Cavern) -> bool {
    cavern.energies().windows(2).all(|pair| pair[0] == pair[1])
}

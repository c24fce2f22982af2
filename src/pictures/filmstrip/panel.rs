//! The content of a filmstrip, before layout.

use octoviz_sim::cavern::{Cavern, Octopus};

use super::grid::Squares;
use crate::page::PageOptions;
use crate::pictures::window::Window;

pub(super) const MAX_PANELS: usize = 48;
/// The most squares along a panel's side, and in all panels together.
const MAX_SIDE: usize = 660;
const MAX_SQUARES: usize = 1_800_000;

pub(super) struct Strip {
    pub heading: String,
    pub caption: String,
    /// The first sentences of the alt text.
    pub summary: String,
    pub panels: Vec<Panel>,
    /// The part of the cavern that the panels show.
    pub window: Window,
    /// Whether the panels are the stages of one generation.
    pub is_cascade: bool,
    /// A sentence for each thing that is left out.
    pub omissions: Vec<String>,
}

pub(super) struct Panel {
    pub name: String,
    pub detail: String,
    /// The generation whose result it shows, or `None` for a stage within a generation.
    pub generation: Option<u64>,
    /// The index of an earlier panel with the same energies.
    pub same_as: Option<usize>,
    pub squares: Squares,
    /// What each square gained from the latest wave. Empty unless this is a wave with unmerged squares.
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

pub(super) struct PanelMaker {
    pub window: Window,
    /// The columns of the whole cavern.
    columns: usize,
    block: usize,
}

impl PanelMaker {
    pub fn new(cavern: &Cavern, window: Window, panels: usize, page: &PageOptions) -> Self {
        let side = MAX_SIDE.min((MAX_SQUARES / panels).isqrt());
        // SVG and HTML take about 25 bytes for each square, so they get fewer.
        let side = if page.encoding.format.has_pixels() { side } else { side / 2 };
        let block = window.longer_side().div_ceil(side);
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

    /// The cavern after `generation`. An energy of 0 is drawn as a flash, except at the start.
    pub fn after(&self, name: String, detail: String, cavern: &Cavern, generation: u64) -> Panel {
        let panel = self.panel(name, detail, |cell| match cavern.energies()[cell] {
            0 if generation > 0 => Octopus::Flashing,
            energy => Octopus::Resting(energy),
        });
        Panel { generation: Some(generation), ..panel }
    }
}

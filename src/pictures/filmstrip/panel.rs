//! What a filmstrip shows and says, before any of it has a place.

use octoviz_sim::cavern::{Cavern, Octopus};

pub(super) const MAX_PANELS: usize = 48;
/// A page has no room for more cells than this along a panel's side, so larger grids are thinned.
const MAX_SIDE: usize = 160;

pub(super) struct Strip {
    pub heading: String,
    pub explanation: String,
    /// What the alt text opens with.
    pub summary: String,
    pub panels: Vec<Panel>,
    /// Whether the panels are the stages of one generation.
    pub is_cascade: bool,
    /// A sentence for each thing that is left out.
    pub omissions: Vec<String>,
}

pub(super) struct Panel {
    pub name: String,
    pub detail: String,
    pub columns: usize,
    /// Row by row.
    pub octopuses: Vec<Octopus>,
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

impl Panel {
    /// A panel of a grid like `cavern`, whose `octopus` at each cell is asked for only if it is drawn.
    pub fn new(
        name: String,
        detail: String,
        cavern: &Cavern,
        octopus: impl Fn(usize) -> Octopus,
    ) -> Self {
        let stride = stride(cavern);
        let mut octopuses = Vec::new();
        for row in (0..cavern.rows()).step_by(stride) {
            for column in (0..cavern.columns()).step_by(stride) {
                octopuses.push(octopus(row * cavern.columns() + column));
            }
        }
        Self { name, detail, columns: cavern.columns().div_ceil(stride), octopuses }
    }

    pub fn rows(&self) -> usize {
        self.octopuses.len() / self.columns
    }
}

/// One row and one column in this many are drawn.
fn stride(cavern: &Cavern) -> usize {
    cavern.rows().max(cavern.columns()).div_ceil(MAX_SIDE)
}

/// Says that the grid is thinned, if it is.
pub(super) fn thinning(cavern: &Cavern) -> Option<String> {
    match stride(cavern) {
        1 => None,
        stride => {
            Some(format!("One row and one column in {stride} are drawn; the counts are of all."))
        }
    }
}

//! The forms that a node is drawn in, and how large each is, in points.

use super::view::Role;
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, SMALL};
use crate::scene::Point;

/// The height of a node with two lines.
pub(super) const BOX_HEIGHT: f32 = 34.0;
/// The width that a dot takes in a row with room to spare, and the dot's diameter as a share of that width.
pub(super) const DOT_PITCH: f32 = 8.5;
const DOT_SHARE: f32 = 0.72;
/// The least diameter of a dot. It keeps a solution visible, even if the dot then touches its neighbours.
const SMALLEST_DOT: f32 = 2.2;
/// Dots that are closer than this would blur together, so only the tree's edges into them are drawn.
pub(super) const LEAST_DOT_PITCH: f32 = 4.2;

/// The height of a cross or an ellipsis under a node.
pub(super) const ENDING_HEIGHT: f32 = 10.0;
/// The size of a tag (the one or two letters that name a repeated branch), and its width with its pointer.
pub(super) const TAG_SIZE: (f32, f32) = (15.0, 13.0);
pub(super) const NAME_WIDTH: f32 = TAG_SIZE.0 + 4.0;
/// The width that the backtrack arrow takes beside its nodes.
pub(super) const ARROW_WIDTH: f32 = 15.0;

#[derive(Clone, Debug)]
pub(super) struct NodeLabel {
    pub name: String,
    /// The node's second line, which says what the candidate printed.
    pub printed: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum SymbolForm {
    Labelled(NodeLabel),
    /// A node with no text. `pitch` is the width that it takes in its row.
    Dot {
        pitch: f32,
    },
    /// A tag that stands for a copy of the branch with this name.
    Reference(String),
}

/// Whether and how a node's second line says what it printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PrintedLine {
    None,
    /// `→3`.
    Short,
    /// `prints 3`.
    Words,
}

/// The sizes of one picture's symbols.
#[derive(Clone, Copy, Debug)]
pub(super) struct SymbolSizes {
    pub disc: f32,
    pub text: f32,
    /// The extra width and height of the nodes on the answer's path.
    pub growth: f32,
    /// The space between neighbours.
    pub gap: f32,
    /// The width of a monospaced character, in ems.
    advance: f32,
    pub printed: PrintedLine,
    /// Whether a dead end is drawn as just a cross, which saves the height of a cross below it.
    pub is_compact: bool,
    /// Whether the tree grows to the right. It is laid out as if it grew down, and then transposed.
    pub is_sideways: bool,
}

impl SymbolSizes {
    /// Sizes that suit discs of this diameter.
    pub fn new(look: &ResolvedLook, disc: f32, printed: PrintedLine) -> Self {
        Self {
            disc,
            text: (disc / 2.0 + 3.0).clamp(SMALL, EMPHASIS + 1.0),
            growth: 2.0,
            gap: (disc / 2.0 - 6.0).max(2.0),
            advance: look.mono_bold(1.0).width("0"),
            printed,
            is_compact: false,
            is_sideways: false,
        }
    }

    /// The sizes for a sideways tree whose rows are `pitch` apart. The answer's discs are large enough to be
    /// read in a link preview.
    pub fn sideways(look: &ResolvedLook, pitch: f32) -> Self {
        let disc = (pitch - 6.0).clamp(15.0, 18.0);
        let growth = (pitch * 0.7 - disc).clamp(2.0, 14.0);
        let usual = Self::new(look, disc, PrintedLine::None);
        Self { growth, is_compact: true, is_sideways: true, ..usual }
    }

    pub fn has_boxes(&self) -> bool {
        self.printed != PrintedLine::None
    }

    /// Converts a point between layout and page coordinates, in either direction.
    pub fn transposed(&self, (x, y): Point) -> Point {
        if self.is_sideways { (y, x) } else { (x, y) }
    }

    /// The width and height of a symbol.
    pub fn size(&self, form: &SymbolForm, role: Role) -> (f32, f32) {
        let label = match form {
            SymbolForm::Labelled(label) => label,
            SymbolForm::Dot { pitch } => {
                let diameter = (pitch * DOT_SHARE).max(SMALLEST_DOT);
                return (diameter, diameter);
            }
            SymbolForm::Reference(_) => return TAG_SIZE,
        };
        let growth = if role == Role::Answer { self.growth } else { 0.0 };
        let padded =
            |text: &str, size| text.chars().count() as f32 * self.advance * size + self.disc / 2.0;
        let width = if label.name.len() > 1 { padded(&label.name, self.text) } else { self.disc };
        match &label.printed {
            Some(printed) => (width.max(padded(printed, SMALL)) + growth, BOX_HEIGHT + growth),
            None => (width + growth, self.disc + growth),
        }
    }

    /// The width of a symbol, with the space that it keeps clear.
    pub fn width_taken(&self, form: &SymbolForm, role: Role) -> f32 {
        match form {
            SymbolForm::Dot { pitch } => *pitch,
            _ => self.size(form, role).0 + self.gap,
        }
    }
}

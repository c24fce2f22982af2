//! The forms that a node is drawn in, and how large each is, in points.

use std::ops::Range;

use super::view::Role;
use crate::look::ResolvedLook;
use crate::page::sizes::{EMPHASIS, SMALL};
use crate::scene::Point;

/// On both sides of a label together, inside its pill.
const LABEL_PADDING: f32 = 9.0;
/// The height of a node with two lines.
pub(super) const BOX_HEIGHT: f32 = 34.0;
const DOT_GAP: f32 = 2.5;
const TRIANGLE: f32 = 14.0;

/// The height of what hangs under a node.
pub(super) const CROSS_HEIGHT: f32 = 10.0;
pub(super) const TAG_HEIGHT: f32 = 13.0;
pub(super) const REFERENCE_HEIGHT: f32 = TAG_HEIGHT + 2.0;
pub(super) const CUT_HEIGHT: f32 = 15.0;
pub(super) const COUNT_HEIGHT: f32 = 13.0;
/// A tag holds two letters at most. Beside a node, it takes a little more.
pub(super) const TAG_WIDTH: f32 = 15.0;
pub(super) const NAME_WIDTH: f32 = TAG_WIDTH + 4.0;
/// The least height in which edges bend from one layer to the next.
pub(super) const BEND_HEIGHT: f32 = 12.0;
/// What the arrow of the first backtrack takes beside its nodes.
pub(super) const ARROW_WIDTH: f32 = 15.0;

#[derive(Clone, Debug)]
pub(super) struct NodeLabel {
    pub name: String,
    /// A second line, with what it printed.
    pub printed: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum SymbolForm {
    Labelled(NodeLabel),
    Dot,
    /// Whole subtrees that stand side by side, drawn as one triangle and their count.
    Fold(Range<usize>),
}

/// The sizes of one picture's symbols.
#[derive(Clone, Copy, Debug)]
pub(super) struct SymbolSizes {
    pub disc: f32,
    pub text: f32,
    pub dot: f32,
    /// How much larger the answer's nodes are.
    pub growth: f32,
    /// Between neighbours.
    pub gap: f32,
    /// The width of a monospaced character, in ems.
    pub advance: f32,
    /// Whether nodes say what they printed.
    pub two_lines: bool,
    /// Whether nodes spell out "prints", and room is kept for the annotations beside them.
    pub has_words: bool,
    /// Whether layers are so close that nothing hangs under a node.
    pub is_compact: bool,
    /// Whether the tree grows to the right. It is laid out as if it grew down, and then transposed.
    pub is_sideways: bool,
}

impl SymbolSizes {
    /// From the most generous to the least.
    pub fn choices(look: &ResolvedLook, two_lines: bool) -> [Self; 3] {
        let roomy = Self {
            disc: 22.0,
            text: EMPHASIS,
            dot: 6.0,
            growth: 2.0,
            gap: 5.0,
            advance: look.mono_bold(1.0).width("0"),
            two_lines,
            has_words: true,
            is_compact: false,
            is_sideways: false,
        };
        let tight = Self { disc: 18.0, text: 12.0, gap: 3.0, ..roomy };
        [roomy, tight, Self { has_words: false, ..tight }]
    }

    /// For a page of fixed height, whose layers are `pitch` apart.
    pub fn compact(look: &ResolvedLook, pitch: f32, is_sideways: bool) -> Self {
        let [_, _, terse] = Self::choices(look, false);
        let disc = (pitch - 6.0).clamp(14.0, 18.0);
        let growth = (pitch * 0.7 - disc).clamp(2.0, 14.0);
        let (text, dot) = ((disc - 6.0).max(SMALL), (pitch / 6.5).clamp(6.0, 7.0));
        Self { disc, text, dot, growth, is_compact: true, is_sideways, ..terse }
    }

    /// Where a point of the layout is on the page, and the other way round.
    pub fn transposed(&self, (x, y): Point) -> Point {
        if self.is_sideways { (y, x) } else { (x, y) }
    }

    /// How far the tallest node extends above and below its layer's centre line.
    pub fn half_height(&self) -> f32 {
        (if self.two_lines { BOX_HEIGHT } else { self.disc } + self.growth) / 2.0
    }

    /// The distance between layers that leaves room for any symbol.
    pub fn least_pitch(&self) -> f32 {
        2.0 * self.half_height() + REFERENCE_HEIGHT + BEND_HEIGHT
    }

    /// The width and height of a symbol.
    pub fn size(&self, form: &SymbolForm, role: Role) -> (f32, f32) {
        let label = match form {
            SymbolForm::Labelled(label) => label,
            SymbolForm::Dot => return (self.dot, self.dot),
            SymbolForm::Fold(_) => return (TRIANGLE, TRIANGLE),
        };
        let growth = if role == Role::Answer { self.growth } else { 0.0 };
        let width = (self.text_width(&label.name, self.text) + LABEL_PADDING).max(self.disc);
        match &label.printed {
            Some(printed) => {
                let width = width.max(self.text_width(printed, SMALL) + LABEL_PADDING);
                (width + growth, BOX_HEIGHT + growth)
            }
            None => (width + growth, self.disc + growth),
        }
    }

    /// The width of a symbol with what hangs under it, and the space that it keeps clear.
    pub fn width_taken(&self, form: &SymbolForm, role: Role) -> f32 {
        let (width, _) = self.size(form, role);
        match form {
            SymbolForm::Dot => width + DOT_GAP,
            SymbolForm::Fold(nodes) if !self.is_compact => {
                width.max(self.text_width(&fold_count(nodes), SMALL)) + self.gap
            }
            SymbolForm::Fold(_) | SymbolForm::Labelled(_) => width + self.gap,
        }
    }

    fn text_width(&self, text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * self.advance * size
    }
}

pub(super) fn fold_count(nodes: &Range<usize>) -> String {
    format!("+{}", abbreviated(nodes.len()))
}

/// A count in at most four characters.
pub(super) fn abbreviated(count: usize) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}
